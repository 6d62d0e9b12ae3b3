// Shows the lines of the history that the reader has chosen, and counts them.
import { findElements } from "../shared/dom.js";
import { isEverything } from "./choice.js";

/** @import { Choice } from "./choice.js" */

/** @param {Choice} choice */
export function showChosenLines(choice) {
  const isChoosing = !isEverything(choice);

  for (const release of findElements(".release")) {
    const isInRange = !isChoosing || choice.range.includes(release.dataset.release ?? "");
    const groups = findElements(".impact-group", release);
    for (const group of groups) {
      showLines(group, isInRange, choice);
    }
    release.hidden = isChoosing && groups.every((group) => group.hidden);
    updateJumpLink(release);
  }
  for (const run of findElements(".unchanged")) {
    run.hidden = isChoosing;
  }
}

/**
 * @param {HTMLElement} group The lines of one release that have the same impact.
 * @param {boolean} isInRange
 * @param {Choice} choice
 */
function showLines(group, isInRange, { isBreakingOnly, kinds }) {
  const isWanted = isInRange && (!isBreakingOnly || group.dataset.impact === "breaking");
  for (const line of findElements(".changes > li", group)) {
    const hasKind = kinds.length === 0 || kinds.includes(line.dataset.kind ?? "");
    line.hidden = !isWanted || !hasKind;
  }

  const count = countLines(group, group.dataset.impact ?? "");
  group.hidden = count === 0;
  group.querySelector(".count")?.replaceChildren(String(count));
}

/**
 * @param {ParentNode} parent
 * @param {string} impact
 */
export function countLines(parent, impact) {
  return findElements(`[data-impact="${impact}"] .changes > li:not([hidden])`, parent).length;
}

/** @param {HTMLElement} release */
function updateJumpLink(release) {
  const hash = `#${release.querySelector("h2")?.id}`;
  const link = findElements(".jump a").find((link) => link.getAttribute("href") === hash);
  const count = countLines(release, "breaking");

  link?.toggleAttribute("hidden", release.hidden);
  link?.querySelector(".breaking")?.toggleAttribute("hidden", count === 0);
  link?.querySelector(".count")?.replaceChildren(String(count));
}
