// Keeps the reader's place over a reload.
import { once } from "../shared/once.js";

/**
 * What the reader was looking at before a reload.
 * @typedef {object} View
 * @property {Record<string, boolean>} folds Whether each fold was open, by its name.
 * @property {string} anchor The id of the first element in the window, or "" at the page's top.
 * @property {number} offset How far below the window's top that element was.
 * @property {number} y The scroll position, in case an edit removes that element.
 * @property {string} filter
 */

/** For this long after `load`, the browser may still move to its own idea of the position. */
const SCROLL_SETTLES_MS = 500;

const filterInput = once(
  () => /** @type {HTMLInputElement | null} */ (document.querySelector(".filter")),
);

function viewKey() {
  return `crdbook-view:${location.pathname}`;
}

export function restoreSavedView() {
  const savedView = sessionStorage.getItem(viewKey());
  if (!savedView) return;

  sessionStorage.removeItem(viewKey());
  // By `load`, the browser has done its own scrolling to the address's fragment.
  addEventListener("load", () => restoreView(JSON.parse(savedView)));
}

export function saveView() {
  const anchor = firstElementInWindow();

  /** @type {View} */
  const view = {
    folds: Object.fromEntries(namedFolds().map(({ name, fold }) => [name, fold.open])),
    anchor: anchor && scrollY > 0 ? anchor.id : "",
    offset: anchor?.getBoundingClientRect().top ?? 0,
    y: scrollY,
    filter: filterInput()?.value ?? "",
  };

  sessionStorage.setItem(viewKey(), JSON.stringify(view));
  history.scrollRestoration = "manual";
}

/** @param {View} view */
function restoreView(view) {
  const input = filterInput();
  if (input && view.filter) {
    input.value = view.filter;
    input.dispatchEvent(new Event("input"));
  }

  for (const { name, fold } of namedFolds()) {
    fold.open = view.folds[name] ?? fold.open;
  }

  const anchor = document.getElementById(view.anchor);
  if (anchor) {
    scrollTo(0, scrollY + anchor.getBoundingClientRect().top - view.offset);
  } else {
    scrollTo(0, view.y);
  }
  setTimeout(leaveScrollingToBrowser, SCROLL_SETTLES_MS);
}

function leaveScrollingToBrowser() {
  const isReloadingAgain = Boolean(sessionStorage.getItem(viewKey()));
  history.scrollRestoration = isReloadingAgain ? "manual" : "auto";
}

function firstElementInWindow() {
  const elements = [...document.querySelectorAll("main [id]")];
  return elements.find(
    (element) => element.checkVisibility() && element.getBoundingClientRect().top >= 0,
  );
}

/** Gives each fold a name that survives an edit. Folds that would share one are counted. */
function namedFolds() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return [...document.querySelectorAll("details")].map((fold) => {
    // The title of a field's own fold has a number in it, which an edit may change.
    const title = fold.parentElement?.id ? "" : fold.firstElementChild?.textContent;
    const label = `${fold.closest("[id]")?.id} ${fold.className} ${title}`;
    const count = (counts.get(label) ?? 0) + 1;
    counts.set(label, count);
    return { name: `${label} ${count}`, fold };
  });
}
