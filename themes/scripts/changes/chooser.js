// Connects the form above the history to its lines, and says what the choice has left.
import { formatCount } from "../shared/counts.js";
import { setUpDropdown } from "../shared/dropdown.js";
import { controls, currentChoice, isEverything, readAddress, writeAddress } from "./choice.js";
import { countShown, showChosenLines } from "./lines.js";

/** @import { Choice } from "./choice.js" */

const IMPACTS = ["breaking", "risky", "compatible", "docs"];

export function setUpChooser() {
  const { form, kindMenu, resetButton, outcome } = controls();
  form.hidden = false;
  const unknown = readAddress();
  showChoice();
  keepChoiceInLinks();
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
  keepChoiceInLinks();
}

/** The page of another channel has the same releases. */
function keepChoiceInLinks() {
  for (const link of document.querySelectorAll(".title .versions a")) {
    if (link instanceof HTMLAnchorElement) link.search = location.search;
  }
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
function describeOutcome(choice) {
  const { from, to, range, upgrade } = choice;
  if (range.length === 0) return `${to} does not come after ${from}.`;

  // Words that were changed on the way are shown, but need not differ between the two ends.
  const impacts = IMPACTS.filter((impact) => !upgrade || impact !== "docs");
  const counts = impacts
    .map((impact) => ({ impact, count: countShown(document, impact, choice) }))
    .filter(({ count }) => count > 0)
    .map(({ impact, count }) => `${formatCount(count)} ${impact}`);
  const subject = upgrade ? `From ${from} to ${to}` : `In all releases up to ${to}`;
  return `${subject}: ${counts.join(", ") || describeNothing(choice)}.`;
}

/** @param {Choice} choice */
function describeNothing(choice) {
  if (choice.isBreakingOnly) return "no breaking changes";
  return countShown(document, "docs", choice) > 0 ? "only words change" : "no changes";
}
