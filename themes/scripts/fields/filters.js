// The filter by words, and "Required only".
import { CHANNELS_CHANGED } from "../shared/channels.js";
import { formatCount } from "../shared/counts.js";
import { createElement, findElement, targetOf } from "../shared/dom.js";
import { once } from "../shared/once.js";
import {
  ROUNDING_PX,
  currentField,
  keepingPlace,
  scrollFieldTo,
  updateCurrentField,
} from "./current.js";
import { openWayTo } from "./folding.js";
import { markMatches } from "./marks.js";
import { showAllFields, showOnly } from "./sifting.js";
import { hasTermInName, matchesTerms, termsOf } from "./terms.js";
import { textOf } from "./texts.js";
import {
  allFields,
  allFolds,
  ancestorsOf,
  isRequired,
  parentOf,
  tally,
  tree,
  treeToolbar,
} from "./tree.js";

/** @import { Term } from "./terms.js" */

/** Laying out more matches than this would hold up typing. A button shows the rest. */
const FIRST_MATCHES = 40;

export const filterInput = once(() => findInput(".filter"));
export const requiredOnly = once(() => findInput(".required-only"));
const moreMatches = once(() => createElement("button", { type: "button", class: "more-matches" }));

/**
 * How the page was before the reader began to filter. It is null while no filter is on.
 * @type {{ openFolds: Set<HTMLDetailsElement>, field: HTMLElement | null, top: number } | null}
 */
export let unfiltered = null;
/** @type {HTMLElement | null} The field that was current once the matches were first shown. */
let firstInView = null;
/** @type {Set<HTMLElement>} The fields whose children show whether or not they match. */
const widened = new Set();
let showsAllMatches = false;
/** @type {HTMLElement[]} Those that the words match. Matches by name come first. */
let foundByWords = [];

export function setUpFilters() {
  filterInput().addEventListener("input", onFilterChange);
  requiredOnly().addEventListener("change", onFilterChange);
  filterInput().addEventListener("focus", () => setTimeout(warmUpFilter), { once: true });

  moreMatches().hidden = true;
  moreMatches().addEventListener("click", () => {
    showsAllMatches = true;
    keepingPlace(applyFilters);
  });
  tree().after(moreMatches());
  tree().addEventListener("click", widenOnClick);

  document.addEventListener(CHANNELS_CHANGED, () => {
    if (unfiltered) applyFilters();
  });
}

/** @param {string} selector */
function findInput(selector) {
  return /** @type {HTMLInputElement} */ (findElement(selector, treeToolbar()));
}

/** Reading all fields takes a moment, which the reader needs anyway to reach for the keys. */
function warmUpFilter() {
  const terms = termsOf("e");
  const { matches } = findMatches(terms);
  formatCount(firstOf(matches, terms).length);
}

function onFilterChange() {
  widened.clear();
  showsAllMatches = false;
  if (!isFilterSet()) {
    returnToWholePage();
    return;
  }

  applyFilters();
  // Keep the start of the results in view, however short the page has become.
  const gap = tree().getBoundingClientRect().top - treeToolbar().getBoundingClientRect().bottom;
  if (gap < -ROUNDING_PX) scrollBy(0, gap);
  updateCurrentField();
  firstInView = currentField;
}

function isFilterSet() {
  return filterInput().value.trim() !== "" || requiredOnly().checked;
}

/** Stays at the match to which the reader went, or else goes back to where they were before. */
function returnToWholePage() {
  const hasMoved = currentField !== firstInView || currentField?.matches(":target");
  const field = hasMoved ? currentField : unfiltered?.field;
  const top = hasMoved ? currentField?.getBoundingClientRect().top : unfiltered?.top;

  applyFilters();
  if (field && top !== undefined) {
    openWayTo(field);
    scrollFieldTo(field, top);
  }
  updateCurrentField();
}

export function clearFilters() {
  filterInput().value = "";
  requiredOnly().checked = false;
  widened.clear();
  applyFilters();
}

export function applyFilters() {
  if (!isFilterSet()) {
    removeFilters();
    return;
  }

  unfiltered ??= {
    openFolds: new Set(allFolds().filter((fold) => fold.open)),
    field: currentField,
    top: currentField?.getBoundingClientRect().top ?? 0,
  };
  const terms = termsOf(filterInput().value);
  const { matches, total } = findMatches(terms);
  const shown = showsAllMatches || terms.length === 0 ? matches : firstOf(matches, terms);

  foundByWords = terms.length > 0 ? byRank(shown, terms) : [];
  showOnly(shown, widened);
  markMatches(shown, terms);
  tally().textContent = `${formatCount(matches.length)} of ${formatCount(total)} fields`;
  moreMatches().textContent = `Show all ${formatCount(matches.length)} matches`;
  moreMatches().hidden = shown.length === matches.length;
  document.querySelector(".no-match")?.toggleAttribute("hidden", matches.length > 0);
}

function removeFilters() {
  if (!unfiltered) return;

  showAllFields();
  for (const fold of allFolds()) {
    fold.toggleAttribute("open", unfiltered.openFolds.has(fold));
  }
  unfiltered = null;
  foundByWords = [];

  markMatches([], []);
  tally().textContent = "";
  moreMatches().hidden = true;
  document.querySelector(".no-match")?.setAttribute("hidden", "");
}

/** @param {Term[]} terms Empty when "Required only" is the only filter. */
function findMatches(terms) {
  const hasHiddenChannel = tree().querySelector(".off-channel") !== null;
  const shown = allFields().filter((field) => !hasHiddenChannel || !field.closest(".off-channel"));
  const matches = shown.filter(
    (field) =>
      (terms.length === 0 || matchesTerms(textOf(field), terms)) &&
      (!requiredOnly().checked || isAlwaysRequired(field)),
  );
  return { matches, total: shown.length };
}

/**
 * Whether every manifest with a `spec` must set the field, or choose between it and others.
 * @param {HTMLElement} field
 */
function isAlwaysRequired(field) {
  return [...ancestorsOf(field), field].every((step) => isRequired(step) || step.id === "spec");
}

/**
 * The matches to show at first.
 * @param {HTMLElement[]} matches
 * @param {Term[]} terms
 */
function firstOf(matches, terms) {
  return matches.length <= FIRST_MATCHES ? matches : byRank(matches, terms).slice(0, FIRST_MATCHES);
}

/**
 * Puts matches by name before the others, and shallow ones before deep ones.
 * @param {HTMLElement[]} matches
 * @param {Term[]} terms
 */
function byRank(matches, terms) {
  const ranked = matches.map((field) => ({
    field,
    isByName: Number(hasTermInName(textOf(field), terms)),
    depth: field.id.split(".").length,
  }));
  ranked.sort((a, b) => b.isByName - a.isByName || a.depth - b.depth);
  return ranked.map(({ field }) => field);
}

/** The field that the reader is after. Filtered, that is the best match, until they go to another. */
export function wantedField() {
  const hasMoved = currentField !== firstInView && currentField !== null;
  const isChosen = hasMoved && !currentField?.classList.contains("context");
  if (isChosen) return currentField;

  const inCurrent = foundByWords.find((match) => hasMoved && currentField?.contains(match));
  return inCurrent ?? foundByWords[0] ?? currentField;
}

/** @param {Event} event */
function widenOnClick(event) {
  const summary = targetOf(event, ".sifted > summary");
  const field = summary && parentOf(summary);
  if (!field) return;

  // The click would close the fold.
  event.preventDefault();
  widened.add(field);
  keepingPlace(applyFilters);
}

/**
 * Shows a field that the filter hides, with its siblings, and leaves the filter on.
 * @param {HTMLElement} field
 */
export function revealDespiteFilter(field) {
  if (!field.closest("[hidden]")) return;

  const parent = parentOf(field);
  if (parent) {
    widened.add(parent);
    applyFilters();
  } else {
    clearFilters();
  }
}
