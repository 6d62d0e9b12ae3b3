// Shows some fields under their parents, and hides the rest.
//
// It touches only the fields on the way to a match and their children. All that is further down is
// hidden with those, and a page may have thousands of fields.
import { createElement } from "../shared/dom.js";
import { ancestorsOf, childrenOf, foldOf } from "./tree.js";

/** @type {HTMLElement[]} The fields that the last sifting has changed. */
let siftedFields = [];

/**
 * @param {HTMLElement[]} matches
 * @param {Set<HTMLElement>} widened The fields of which the reader has asked to see all children.
 */
export function showOnly(matches, widened) {
  const wanted = new Set([...matches, ...widened]);
  const leads = new Set([...wanted].flatMap(ancestorsOf));
  const parents = new Set([null, ...leads, ...widened]);
  const changed = new Set([...parents].flatMap(childrenOf));

  for (const field of siftedFields.filter((earlier) => !changed.has(earlier))) {
    showWhole(field);
  }
  siftedFields = [...changed];

  for (const parent of parents) {
    const children = childrenOf(parent);
    for (const field of children) {
      const isShown = wanted.has(field) || leads.has(field) || (parent && widened.has(parent));
      field.toggleAttribute("hidden", !isShown);
      field.classList.toggle("context", leads.has(field) && !wanted.has(field));
      foldOf(field)?.toggleAttribute("open", parents.has(field));
      if (!parents.has(field)) setSifted(field, false);
    }
    const hidesSome = children.some((field) => field.hidden);
    if (parent) setSifted(parent, hidesSome);
  }
}

export function showAllFields() {
  for (const field of siftedFields) {
    showWhole(field);
  }
  siftedFields = [];
}

/** @param {HTMLElement} field */
function showWhole(field) {
  field.toggleAttribute("hidden", false);
  field.classList.toggle("context", false);
  setSifted(field, false);
}

/**
 * Where the filter hides some of a fold's fields, its toggle offers them all.
 * @param {HTMLElement} field
 * @param {boolean} isSifted
 */
function setSifted(field, isSifted) {
  const fold = foldOf(field);
  const summary = fold?.firstElementChild;
  if (!fold || !(summary instanceof HTMLElement)) return;
  if (fold.classList.contains("sifted") === isSifted) return;

  fold.classList.toggle("sifted", isSifted);
  if (isSifted) {
    summary.prepend(createElement("span", { class: "offer" }, "Show all "));
  } else {
    summary.querySelector(".offer")?.remove();
  }
}
