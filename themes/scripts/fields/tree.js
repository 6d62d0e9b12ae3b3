// The fields of a kind's page, and the parts of one field.
//
// A field's id is its path. Its head comes first, and its *fold*, if it has fields, comes last:
//
//   <div class="field" id="spec.tls">
//     <div class="head"><a class="name" href="#spec.tls">tls</a> ...</div>
//     ... its description and rules ...
//     <details><summary>2 fields</summary> ... its fields ...</details>
//   </div>
import { findElement, findElements } from "../shared/dom.js";
import { once } from "../shared/once.js";

export const tree = once(() => findElement(".tree"));
export const treeToolbar = once(() => findElement(".toolbar"));

/** Every field, with parents before their children. */
export const allFields = once(() => findElements(".field", tree()));
export const allFolds = once(() => [...tree().querySelectorAll("details")]);
export const trail = once(() => findElement(".trail", treeToolbar()));
export const kindLink = once(() => trail().children[0]);
export const tally = once(() => findElement(".tally", treeToolbar()));

/** @param {Element} field */
export function headOf(field) {
  return /** @type {HTMLElement} */ (field.firstElementChild);
}

/** @param {Element} field */
export function nameLinkOf(field) {
  return /** @type {HTMLAnchorElement} */ (headOf(field).firstElementChild);
}

/** @param {Element} field */
export function foldOf(field) {
  const last = field.lastElementChild;
  return last instanceof HTMLDetailsElement ? last : null;
}

/**
 * @param {Element} field
 * @returns {HTMLElement | null}
 */
export function parentOf(field) {
  return field.parentElement?.closest(".field") ?? null;
}

/**
 * The fields above this one, outermost first.
 * @param {Element} field
 * @returns {HTMLElement[]}
 */
export function ancestorsOf(field) {
  const parent = parentOf(field);
  return parent ? [...ancestorsOf(parent), parent] : [];
}

/**
 * The fields right below this one, or those of the object itself.
 * @param {Element | null} field
 */
export function childrenOf(field) {
  const container = field ? foldOf(field) : tree();
  const children = /** @type {HTMLElement[]} */ ([...(container?.children ?? [])]);
  return children.filter((child) => child.classList.contains("field"));
}

/**
 * The field's description and facts, without its head and the fields below it.
 * @param {Element} field
 */
export function bodyOf(field) {
  return [...field.children].filter((part) => part !== headOf(field) && part !== foldOf(field));
}

/** @param {string} path */
export function fieldWithPath(path) {
  const found = document.getElementById(path);
  return found?.matches(".field") ? found : null;
}

/**
 * Whether the field is required, be it only as one of a choice.
 * @param {Element} field
 */
export function isRequired(field) {
  return field.classList.contains("brief") || headOf(field).querySelector(".required") !== null;
}
