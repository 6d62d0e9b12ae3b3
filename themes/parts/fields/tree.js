// The fields of a kind's page, and the parts of one field.
//
// A field's id is its path. Its head comes first, and its *fold*, if it has fields, comes last:
//
//   <div class="field" id="spec.tls">
//     <div class="head"><a class="name" href="#spec.tls">tls</a> ...</div>
//     ... its description and rules ...
//     <details><summary>2 fields</summary> ... its fields ...</details>
//   </div>
/* exported tree, treeToolbar, fields, folds, trail, kindLink, tally, headOf, nameLinkOf, foldOf,
   parentOf, ancestorsOf, childrenOf, bodyOf, fieldWithPath, isRequired, createElement */

const tree = /** @type {HTMLElement} */ (document.querySelector(".tree"));
const treeToolbar = /** @type {HTMLElement} */ (document.querySelector(".toolbar"));

/** Every field, with parents before their children. */
const fields = /** @type {HTMLElement[]} */ ([...tree.querySelectorAll(".field")]);
const folds = [...tree.querySelectorAll("details")];
const trail = /** @type {HTMLElement} */ (treeToolbar.querySelector(".trail"));
const kindLink = trail.children[0];
const tally = /** @type {HTMLElement} */ (treeToolbar.querySelector(".tally"));

/** @param {Element} field */
function headOf(field) {
  return /** @type {HTMLElement} */ (field.firstElementChild);
}

/** @param {Element} field */
function nameLinkOf(field) {
  return /** @type {HTMLAnchorElement} */ (headOf(field).firstElementChild);
}

/** @param {Element} field */
function foldOf(field) {
  const last = field.lastElementChild;
  return last instanceof HTMLDetailsElement ? last : null;
}

/**
 * @param {Element} field
 * @returns {HTMLElement | null}
 */
function parentOf(field) {
  return field.parentElement?.closest(".field") ?? null;
}

/**
 * The fields above this one, outermost first.
 * @param {Element} field
 * @returns {HTMLElement[]}
 */
function ancestorsOf(field) {
  const parent = parentOf(field);
  return parent ? [...ancestorsOf(parent), parent] : [];
}

/**
 * The fields right below this one, or those of the object itself.
 * @param {Element | null} field
 */
function childrenOf(field) {
  const container = field ? foldOf(field) : tree;
  const children = /** @type {HTMLElement[]} */ ([...(container?.children ?? [])]);
  return children.filter((child) => child.classList.contains("field"));
}

/**
 * The field's description and facts, without its head and the fields below it.
 * @param {Element} field
 */
function bodyOf(field) {
  return [...field.children].filter((part) => part !== headOf(field) && part !== foldOf(field));
}

/** @param {string} path */
function fieldWithPath(path) {
  const found = document.getElementById(path);
  return found?.matches(".field") ? found : null;
}

/**
 * Whether the field is required, be it only as one of a choice.
 * @param {Element} field
 */
function isRequired(field) {
  return field.classList.contains("brief") || headOf(field).querySelector(".required") !== null;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
function createElement(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}
