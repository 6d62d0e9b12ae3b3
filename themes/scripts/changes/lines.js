// Shows the lines of the history that the reader has chosen, and counts them.
import { findElements } from "../shared/dom.js";
import { isEverything } from "./choice.js";

/** @import { Choice, Upgrade } from "./choice.js" */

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
    updateJumpLink(release, choice);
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
function showLines(group, isInRange, choice) {
  const { isBreakingOnly, kinds, upgrade } = choice;
  const isWanted = isInRange && (!isBreakingOnly || group.dataset.impact === "breaking");
  for (const line of findElements(".changes > li", group)) {
    const hasKind = kinds.length === 0 || kinds.includes(line.dataset.kind ?? "");
    const isTrue = upgrade
      ? holdsFor(upgrade, line.dataset.spans)
      : !("forUpgrades" in line.dataset);
    line.hidden = !isWanted || !hasKind || !isTrue;
  }

  const count = countShown(group, group.dataset.impact ?? "", choice);
  group.hidden = count === 0;
  group.querySelector(".count")?.replaceChildren(String(count));
}

/**
 * @param {Upgrade} upgrade
 * @param {string | undefined} spans As in `0-2:3-5`: from any of 0 to 2, to any of 3 to 5.
 */
function holdsFor({ from, to }, spans) {
  if (spans === undefined) return true;

  return spans.split(" ").some((span) => {
    const [firstFrom, lastFrom, firstTo, lastTo] = span.split(/[-:]/).map(Number);
    return firstFrom <= from && from <= lastFrom && firstTo <= to && to <= lastTo;
  });
}

/**
 * Counts lines or, for an upgrade, each field and API version, as `crdbook diff` does.
 * @param {ParentNode} parent
 * @param {string} impact
 * @param {Choice} choice
 */
export function countShown(parent, impact, { upgrade }) {
  const lines = findElements(`[data-impact="${impact}"] .changes > li:not([hidden])`, parent);
  if (!upgrade) return lines.length;
  return lines.reduce((sum, line) => sum + Number(line.dataset.total ?? 1), 0);
}

/**
 * @param {HTMLElement} release
 * @param {Choice} choice
 */
function updateJumpLink(release, choice) {
  const hash = `#${release.querySelector("h2")?.id}`;
  const link = findElements(".jump a").find((link) => link.getAttribute("href") === hash);
  const count = countShown(release, "breaking", choice);

  link?.toggleAttribute("hidden", release.hidden);
  link?.querySelector(".breaking")?.toggleAttribute("hidden", count === 0);
  link?.querySelector(".count")?.replaceChildren(String(count));
}
