// Filters the groups and kinds by their names and their scope.
import { CHANNELS_CHANGED } from "../shared/channels.js";
import { counted } from "../shared/counts.js";
import { findElement, findElements } from "../shared/dom.js";
import { once } from "../shared/once.js";

/** With more kinds than this left, the groups stay folded, so that their names can be scanned. */
const MOST_KINDS_UNFOLDED = 120;

const form = once(() => findElement(".kind-filter"));
const allGroups = once(
  () => /** @type {HTMLDetailsElement[]} */ (findElements("details[data-group]")),
);
const wordsInput = once(() => /** @type {HTMLInputElement} */ (findElement("input", form())));
const scopeChoice = once(() => /** @type {HTMLSelectElement} */ (findElement("select", form())));

export function setUpKindFilter() {
  // `site.js` has brought back the filter and the folds of an earlier visit.
  applyFilter();

  form().addEventListener("input", () => {
    const kindCount = applyFilter();
    unfoldMatches(kindCount);
  });
  document.addEventListener(CHANNELS_CHANGED, applyFilter);
  form().addEventListener("submit", (event) => event.preventDefault());
  form().hidden = false;
}

/** @returns {number} How many kinds match. */
function applyFilter() {
  const groups = allGroups();
  const words = wordsInput().value.toLowerCase().split(/\s+/).filter(Boolean);

  let kindCount = 0;
  for (const group of groups) {
    const matching = filterKinds(group, words);
    group.hidden = matching === 0;
    kindCount += matching;
  }

  const shown = groups.filter((group) => !group.hidden);
  const isFiltered = words.length > 0 || scopeChoice().value !== "";
  const outcome = `${counted(kindCount, "kind")} in ${counted(shown.length, "group")}`;
  findElement(".tally", form()).textContent = isFiltered ? outcome : "";
  return kindCount;
}

/** @param {number} kindCount */
function unfoldMatches(kindCount) {
  const hasWords = wordsInput().value.trim() !== "";
  for (const group of allGroups()) {
    group.open = !group.hidden && hasWords && kindCount <= MOST_KINDS_UNFOLDED;
  }
}

/**
 * Hides the group's kinds that do not match, and counts the others.
 * @param {HTMLElement} group
 * @param {string[]} words
 */
function filterKinds(group, words) {
  let matching = 0;
  for (const kind of group.querySelectorAll("li")) {
    const names = `${group.dataset.group} ${kind.querySelector("a")?.text}`.toLowerCase();
    const hasScope = scopeChoice().value === "" || kind.dataset.scope === scopeChoice().value;
    kind.hidden = !hasScope || !words.every((word) => names.includes(word));
    if (!kind.hidden && !kind.classList.contains("off-channel")) matching += 1;
  }
  return matching;
}
