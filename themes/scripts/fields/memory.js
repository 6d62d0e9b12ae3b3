// Brings the reader back to their place after a reload, Back or Forward.
//
// A browser restores only a number of pixels, which means nothing once the folds are closed again.
// So each entry of the history keeps its view.
import { targetOf } from "../shared/dom.js";
import { keyOfEntry, loadForEntry, saveForEntry } from "../shared/visits.js";
import { currentField, scrollFieldTo, updateCurrentField } from "./current.js";
import {
  applyFilters,
  clearFilters,
  filterInput,
  requiredOnly,
  revealDespiteFilter,
  unfiltered,
} from "./filters.js";
import { openWayTo } from "./folding.js";
import { followAddress, markAddressedField } from "./links.js";
import { allFolds, fieldWithPath } from "./tree.js";

/**
 * @typedef {object} PageView
 * @property {boolean[]} folds Whether each is open, apart from what a filter does to them.
 * @property {string} filter
 * @property {boolean} isRequiredOnly
 * @property {string} path The current field's, or "" above the fields.
 * @property {number} top That field's place in the window.
 * @property {number} y The scroll position, for where there is no such field.
 */

/** The key of the entry that the page shows. */
let viewKey = "";

export function setUpMemory() {
  // A click comes before the jump that it causes, and so sees the place that is being left.
  addEventListener("click", savePlaceBeforeLink, { capture: true });
  addEventListener("pagehide", savePageView);
  addEventListener("hashchange", enterEntry);
  addEventListener("popstate", (event) => {
    // An entry has no state yet if a link has just made it.
    if (event.state) savePageView();
  });

  enterEntry();
}

/** @param {Event} event */
function savePlaceBeforeLink(event) {
  if (targetOf(event, "a")) savePageView();
}

function enterEntry() {
  viewKey = keyOfEntry();

  /** @type {PageView | null} */
  const view = loadForEntry(viewKey, "fields");
  if (view) {
    restorePageView(view);
  } else {
    followAddress();
  }
}

function savePageView() {
  updateCurrentField();

  /** @type {PageView} */
  const view = {
    folds: allFolds().map((fold) => unfiltered?.openFolds.has(fold) ?? fold.open),
    filter: filterInput().value,
    isRequiredOnly: requiredOnly().checked,
    path: currentField?.id ?? "",
    top: currentField?.getBoundingClientRect().top ?? 0,
    y: scrollY,
  };
  // Without storage, the address alone says where the reader was.
  if (saveForEntry(viewKey, "fields", view)) history.scrollRestoration = "manual";
}

/** @param {PageView} view */
function restorePageView(view) {
  clearFilters();
  // The site may have been published anew, with other fields.
  if (view.folds.length === allFolds().length) {
    for (const [position, fold] of allFolds().entries()) {
      fold.toggleAttribute("open", view.folds[position]);
    }
  }

  filterInput().value = view.filter;
  requiredOnly().checked = view.isRequiredOnly;
  applyFilters();
  markAddressedField();

  const field = fieldWithPath(view.path);
  if (field) {
    revealDespiteFilter(field);
    openWayTo(field);
    scrollFieldTo(field, view.top);
  } else {
    scrollTo(0, view.y);
    updateCurrentField();
  }
}
