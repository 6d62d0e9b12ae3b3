// Connects the form above the history to its lines, and says what the choice has left.
import { formatCount } from "../shared/counts.js";
import { setUpDropdown } from "../shared/dropdown.js";
import { controls, currentChoice, isEverything, readAddress, writeAddress } from "./choice.js";
import { countLines, showChosenLines } from "./lines.js";

/** @import { Choice } from "./choice.js" */

const IMPACTS = ["breaking", "risky", "compatible", "docs"];

export function setUpChooser() {
  const { form, kindMenu, resetButton, outcome } = controls();
  form.hidden = false;
  const unknown = readAddress();
  showChoice();
  if (unknown.length > 0) {
    outcome.prepend(`This history has nothing about ${unknown.join(" or ")}. `);
  }
  // The lines above the one that the address names may just have gone.
  document.querySelector(":target")?.scrollIntoView();

  form.addEventListener("change", onChange);
  resetButton.addEventListener("click", showEverything);
  setUpDropdown(kindMenu);
}

function onChange() {
  showChoice();
  writeAddress(currentChoice());
}

/** @param {Event} event */
function showEverything(event) {
  event.preventDefault();
  controls().form.reset();
  onChange();
  controls().from.focus();
}

function showChoice() {
  const { kindMenu, resetButton, outcome } = controls();
  const choice = currentChoice();
  showChosenLines(choice);

  resetButton.hidden = isEverything(choice);
  kindMenu?.querySelector("summary")?.replaceChildren(describeKinds(choice.kinds));
  outcome.textContent = isEverything(choice) ? "" : describeOutcome(choice);
}

/** @param {string[]} kinds */
function describeKinds(kinds) {
  if (kinds.length === 0) return "All kinds";
  return kinds.length === 1 ? kinds[0] : `${kinds.length} kinds`;
}

/** @param {Choice} choice */
function describeOutcome({ from, to, range, isBreakingOnly }) {
  if (range.length === 0) return `${to} does not come after ${from}.`;

  const counts = IMPACTS.map((impact) => ({ impact, count: countLines(document, impact) }))
    .filter(({ count }) => count > 0)
    .map(({ impact, count }) => `${formatCount(count)} ${impact}`);
  const nothing = isBreakingOnly ? "no breaking changes" : "no changes";
  return `From ${from} to ${to}: ${counts.join(", ") || nothing}.`;
}
