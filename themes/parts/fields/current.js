// Knows which field the reader is at, and tells the parts that follow the reader.
/* global tree, treeToolbar, foldOf, childrenOf */
/* exported ROUNDING_PX, currentField, setUpCurrentField, onCurrentField, chooseField, updateCurrentField,
   scrollFieldTo */

/** A field that starts this near below the toolbar counts as the one that the reader is in. */
const READING_LINE_PX = 24;
/** Positions are fractions of a pixel, so two edges that touch may differ by this much. */
const ROUNDING_PX = 1;
/** A field that the reader chose stays the current one until they scroll this far. */
const CHOICE_LASTS_PX = 80;

/** @type {HTMLElement | null} It is null above the first field. */
let currentField = null;
/** @type {{ field: HTMLElement, top: number } | null} With its place in the window at that time. */
let chosen = null;
/** @type {((field: HTMLElement | null) => void)[]} */
const followers = [];

function setUpCurrentField() {
  addEventListener("scroll", updateCurrentField, { passive: true });
  tree.addEventListener("click", chooseClickedField);
}

/** @param {(field: HTMLElement | null) => void} follower */
function onCurrentField(follower) {
  followers.push(follower);
}

/**
 * The last fields of a page never reach the toolbar, so a click or a link can choose one too.
 * @param {HTMLElement} field
 */
function chooseField(field) {
  chosen = { field, top: field.getBoundingClientRect().top };
  updateCurrentField();
}

/** @param {Event} event */
function chooseClickedField({ target }) {
  // A link chooses the field that it leads to, and a sample belongs to no field.
  if (!(target instanceof Element) || target.closest("a, .usage")) return;

  const field = target.closest(".field:not(.brief)");
  if (field instanceof HTMLElement) chooseField(field);
}

function updateCurrentField() {
  if (chosen && !isWhereItWas(chosen)) chosen = null;

  const edge = treeToolbar.getBoundingClientRect().bottom;
  const hasReachedFields = tree.getBoundingClientRect().top < edge - ROUNDING_PX;
  const field =
    chosen?.field ?? (hasReachedFields ? fieldAtLine(null, edge + READING_LINE_PX) : null);
  if (field === currentField) return;

  currentField = field;
  for (const follower of followers) {
    follower(field);
  }
}

/** @param {{ field: HTMLElement, top: number }} choice */
function isWhereItWas({ field, top }) {
  const distance = Math.abs(field.getBoundingClientRect().top - top);
  return !field.hidden && field.checkVisibility() && distance < CHOICE_LASTS_PX;
}

/**
 * The innermost field at a height of the window.
 * @param {HTMLElement | null} parent The field in which to look, or null for the whole tree.
 * @param {number} line
 * @returns {HTMLElement | null}
 */
function fieldAtLine(parent, line) {
  const shown = childrenOf(parent).filter((child) => child.matches(":not(.brief, [hidden])"));
  const field = shown.findLast(
    (child) => child.checkVisibility() && child.getBoundingClientRect().top <= line,
  );
  if (!field) return parent;

  return foldOf(field)?.open ? fieldAtLine(field, line) : field;
}

/**
 * Scrolls until the field starts at this height of the window, and makes it the current one.
 * @param {HTMLElement} field
 * @param {number} top
 */
function scrollFieldTo(field, top) {
  scrollBy(0, field.getBoundingClientRect().top - top);
  chooseField(field);
}
