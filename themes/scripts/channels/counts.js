// Keeps counts such as "12 fields" true while a channel is hidden.
import { counted } from "../shared/counts.js";
import { findElements } from "../shared/dom.js";

/** What a fold's summary counts: fields, facts, rules or values, or the kinds of a group. */
const COUNTED = ":scope > .field, :scope > dl > div, :scope > ul > li[data-scope]";
/** A number with its noun, which may have an adjective. */
const COUNT = /^[\d,]+ ((?:known )?\w+?)s?\b/;

export function updateCounts() {
  const parts = findElements("details [data-channels]");
  for (const fold of new Set(parts.map((part) => part.closest("details")))) {
    const members = fold ? findElements(COUNTED, fold) : [];
    const summary = fold?.querySelector("summary");
    if (summary && members.length > 0) recount(summary, members.filter(isShown).length);
  }
  updateExtent();
}

/** @param {Element} part */
function isShown(part) {
  return !part.classList.contains("off-channel");
}

/**
 * @param {Element} summary
 * @param {number} count
 */
function recount(summary, count) {
  const label = (summary.querySelector(".quiet") ?? summary).lastChild;
  if (label?.nodeValue)
    label.nodeValue = label.nodeValue.replace(COUNT, (_, noun) => counted(count, noun));
}

/** The home page says how many kinds and groups there are. */
function updateExtent() {
  const extent = document.querySelector(".extent");
  if (!(extent instanceof HTMLElement)) return;

  const lists = findElements(".kinds tbody, .directory ul").map((list) => [...list.children]);
  const shown = lists.map((kinds) => kinds.filter(isShown)).filter((kinds) => kinds.length > 0);
  const inWords = `${counted(shown.flat().length, "kind")} in ${counted(shown.length, "group")}`;

  extent.dataset.whole ??= extent.textContent ?? "";
  extent.textContent = lists.flat().every(isShown) ? extent.dataset.whole : inWords;
}
