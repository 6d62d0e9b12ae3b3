// Follows a link to a field, and keeps the field in links to other versions.
/* global tree, fields, tally, foldOf, ancestorsOf, updateTrail, openFolds, foldsBeforeFilter,
   clearFilters */
/* exported setUpLinks */

function setUpLinks() {
  addEventListener("hashchange", () => followAddress({ scroll: true }));

  // After a reload or a step back, the browser restores the reader's own position.
  followAddress({ scroll: isNewVisit() });
}

function isNewVisit() {
  const arrivals = performance.getEntriesByType("navigation");
  const arrival = /** @type {PerformanceNavigationTiming | undefined} */ (arrivals[0]);
  return !arrival || arrival.type === "navigate";
}

/**
 * Shows the field that the address names or, where this version lacks it, the nearest one above.
 * @param {{ scroll: boolean }} options
 */
function followAddress({ scroll }) {
  const path = addressedPath();
  const field = fields.findLast(({ id }) => path === id || path.startsWith(`${id}.`));
  const isStandIn = field !== undefined && field.id !== path;

  keepFieldInLinks(path);
  tree.querySelector(".nearest")?.classList.remove("nearest");
  // While a filter is on, the tally counts its matches.
  if (!foldsBeforeFilter) {
    tally.textContent = isStandIn ? "Not in this version: showing its parent" : "";
  }
  if (scroll && path.startsWith(".changed.")) scrollToChange(path);
  if (!field) return;

  if (field.closest("[hidden]")) clearFilters();
  field.classList.toggle("nearest", isStandIn);
  if (scroll) scrollToField(field);
  updateTrail();
}

function addressedPath() {
  const fragment = location.hash.slice(1);
  try {
    return decodeURIComponent(fragment);
  } catch {
    // It is not percent-encoded after all.
    return fragment;
  }
}

/**
 * Makes the links to other versions and releases lead to the same field there.
 * @param {string} path
 */
function keepFieldInLinks(path) {
  // The ids of the page's own parts start with a dot, as in `.history`.
  const hash = path.startsWith(".") ? "" : location.hash;

  for (const link of document.querySelectorAll("a.keeps-field")) {
    if (link instanceof HTMLAnchorElement) link.hash = hash;
  }
}

/** @param {HTMLElement} field */
function scrollToField(field) {
  const foldsOnTheWay = [...ancestorsOf(field), field].map(foldOf);
  openFolds(foldsOnTheWay.filter((fold) => fold !== null));
  field.scrollIntoView();
}

/**
 * Not every browser opens a fold for a link. And a theme's own history may lack the line's id.
 * @param {string} id
 */
function scrollToChange(id) {
  const line = document.getElementById(id);
  line?.closest("details")?.setAttribute("open", "");
  (line ?? document.getElementById(".history"))?.scrollIntoView();
}
