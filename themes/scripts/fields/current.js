// Knows which field the reader is at, and tells the modules that follow the reader.
import { CHANNELS_CHANGED } from "../shared/channels.js";
import { targetOf } from "../shared/dom.js";
import { ancestorsOf, childrenOf, foldOf, tree, treeToolbar } from "./tree.js";

/** A field that starts this near below the toolbar counts as the one that the reader is in. */
const READING_LINE_PX = 24;
/** Positions are fractions of a pixel, so two edges that touch may differ by this much. */
export const ROUNDING_PX = 1;
/** A field that the reader chose stays the current one until they scroll this far. */
const CHOICE_LASTS_PX = 80;

/** @type {HTMLElement | null} It is null above the first field. */
export let currentField = null;
/** @type {{ field: HTMLElement, top: number } | null} With its place in the window at that time. */
let chosen = null;
/** Where the current field and the toolbar's edge were when the reader last moved, and how wide the window was. */
const lastSeen = { top: 0, height: 0, edge: 0, width: 0 };
/** @type {((field: HTMLElement | null) => void)[]} */
const followers = [];

export function setUpCurrentField() {
  lastSeen.width = innerWidth;
  addEventListener("scroll", updateCurrentField, { passive: true });
  tree().addEventListener("click", chooseClickedField);

  // A phone's window changes its height whenever its address bar slides.
  addEventListener("resize", () => {
    if (innerWidth !== lastSeen.width) returnToPlace();
  });
  document.addEventListener(CHANNELS_CHANGED, returnToPlace);
}

/** @param {(field: HTMLElement | null) => void} follower */
export function onCurrentField(follower) {
  followers.push(follower);
}

/**
 * The last fields of a page never reach the toolbar, so a click or a link can choose one too.
 * @param {HTMLElement} field
 */
export function chooseField(field) {
  chosen = { field, top: field.getBoundingClientRect().top };
  updateCurrentField();
}

/** @param {Event} event */
function chooseClickedField(event) {
  // A link chooses the field that it leads to, and a sample belongs to no field.
  if (targetOf(event, "a, .usage")) return;

  const field = targetOf(event, ".field:not(.brief)");
  if (field) chooseField(field);
}

export function updateCurrentField() {
  // The page has been laid out anew, and the event that says so is yet to come.
  if (innerWidth !== lastSeen.width) {
    returnToPlace();
    return;
  }
  if (chosen && !isWhereItWas(chosen)) chosen = null;

  const edge = treeToolbar().getBoundingClientRect().bottom;
  const hasReachedFields = tree().getBoundingClientRect().top < edge - ROUNDING_PX;
  const field =
    chosen?.field ?? (hasReachedFields ? fieldAtLine(null, edge + READING_LINE_PX) : null);
  lastSeen.top = field?.getBoundingClientRect().top ?? 0;
  lastSeen.height = field?.offsetHeight ?? 0;
  lastSeen.edge = edge;
  if (field === currentField) return;

  currentField = field;
  for (const follower of followers) {
    follower(field);
  }
}

/** @param {{ field: HTMLElement, top: number }} choice */
function isWhereItWas({ field, top }) {
  const distance = Math.abs(field.getBoundingClientRect().top - top);
  return isShown(field) && distance < CHOICE_LASTS_PX;
}

/** @param {HTMLElement} field */
function isShown(field) {
  return !field.hidden && field.checkVisibility();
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
export function scrollFieldTo(field, top) {
  scrollBy(0, field.getBoundingClientRect().top - top);
  chooseField(field);
}

/**
 * Makes a change that moves the fields, and leaves the current one where it is in the window.
 * @param {() => void} change
 */
export function keepingPlace(change) {
  updateCurrentField();
  change();
  returnToPlace();
}

/** If the current field has been folded away or hidden, the nearest one above it takes its place. */
function returnToPlace() {
  lastSeen.width = innerWidth;
  const field = currentField && [...ancestorsOf(currentField), currentField].findLast(isShown);
  if (!field) {
    updateCurrentField();
    return;
  }

  // The reader may have been further into the field than it now is long.
  const heightToReachReader = lastSeen.edge + READING_LINE_PX - lastSeen.top;
  const isStillThere = field.offsetHeight >= Math.min(heightToReachReader, lastSeen.height);
  if (field === currentField && isStillThere) {
    scrollFieldTo(field, lastSeen.top);
  } else {
    field.scrollIntoView();
    chooseField(field);
  }
}
