// Writes the YAML from the root down to a field that no sample sets.
import { createElement } from "../shared/dom.js";
import { once } from "../shared/once.js";
import { namesIn, pathOf } from "../shared/paths.js";
import { compose } from "./composing.js";
import { ancestorsOf, childrenOf, fieldWithPath, headOf, nameLinkOf } from "./tree.js";
import { linesOf } from "./yaml-lines.js";

/** @import { PagePlans } from "./composing.js" */
/** @import { Line } from "./yaml-lines.js" */

const MOST_SUGGESTED_FIELDS = 8;
const CLASSES = { text: "hl-string", constant: "hl-constant", placeholder: "hl-comment" };

/** @type {() => PagePlans | null} A theme's own template may lack them. */
const pagePlans = once(() =>
  JSON.parse(document.querySelector("script.plans")?.textContent ?? "null"),
);

/**
 * @param {HTMLElement} target
 * @returns {(Node | string)[] | null}
 */
export function createExcerpt(target) {
  const page = pagePlans();
  if (!page) return null;

  const { lines, faults } = linesAround(page, target);
  const warnings = faults.map((fault) => `#   ${fault}`);
  if (faults.length > 0)
    warnings.unshift("# WARNING: crdbook found no valid way to set this field.");

  return [
    ...warnings.flatMap((text) => [createElement("span", { class: "hl-comment" }, text), "\n"]),
    ...lines.flatMap((line) => partsOf(line, target)),
  ];
}

/**
 * @param {PagePlans} page
 * @param {HTMLElement} target
 */
function linesAround(page, target) {
  const marked = [...ancestorsOf(target), target].findLast((field) => field.dataset.channels);
  const [channel] = marked?.dataset.channels?.split(" ") ?? [];
  const usual = childrenOf(target).filter(
    (child) => !child.dataset.channels && !headOf(child).querySelector(".deprecated"),
  );
  const suggested = usual
    .slice(0, MOST_SUGGESTED_FIELDS)
    .flatMap(({ id }) => namesIn(id).slice(-1));

  const linesFor = (/** @type {string[]} */ names, /** @type {string[]} */ suggested) => {
    const { manifest, root, faults } = compose(page, names, { channel, suggested });
    return { lines: linesOf(manifest, root, page.plans), faults };
  };
  const own = linesFor(namesIn(target.id), suggested);

  // Where rules look at its fields, only one of them can be shown.
  const isBare = own.lines.some(
    ({ names, value }) => value === "{}" && names && pathOf(names) === target.id,
  );
  const withChild = isBare && usual.length > 0 ? linesFor(namesIn(usual[0].id), []) : null;
  return withChild?.faults.length === 0 ? withChild : own;
}

/**
 * @param {Line} line
 * @param {HTMLElement} target
 */
function partsOf({ lead, key, names, value, sort = "text" }, target) {
  /** @type {(Node | string)[]} */
  const parts = [lead];
  if (key)
    parts.push(
      createKey(key, names ? fieldWithPath(pathOf(names)) : null, target),
      value ? ": " : ":",
    );
  if (value) parts.push(createElement("span", { class: CLASSES[sort] }, value));
  return [...parts, "\n"];
}

/**
 * @param {string} key
 * @param {HTMLElement | null} field
 * @param {HTMLElement} target
 */
function createKey(key, field, target) {
  if (!field) return createElement("span", { class: "hl-tag" }, key);

  const className = field === target ? "hl-tag subject" : "hl-tag";
  return createElement("a", { href: nameLinkOf(field).href, class: className }, key);
}
