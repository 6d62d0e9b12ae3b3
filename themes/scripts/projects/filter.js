// Filters the list of projects by their words, and by what an upgrade would bring.
import { counted } from "../shared/counts.js";
import { findElement, findElements } from "../shared/dom.js";
import { hasAllWords } from "./words.js";

/** @param {HTMLFormElement} form */
export function setUpProjectFilter(form) {
  // `site.js` has brought back the choices of an earlier visit.
  applyFilter(form);

  form.addEventListener("input", () => applyFilter(form));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;
}

/** @param {HTMLFormElement} form */
function controlsOf(form) {
  return /** @type {HTMLInputElement[]} */ (findElements("[name]", form));
}

/** @param {HTMLFormElement} form */
function choicesIn(form) {
  return Object.fromEntries(controlsOf(form).map(({ name, value }) => [name, value]));
}

/** @param {HTMLFormElement} form */
function applyFilter(form) {
  const { words, state } = choicesIn(form);
  const rows = findElements(".project-list tbody tr");
  for (const row of rows) {
    const hasState = !state || (row.dataset.state ?? "").split(" ").includes(state);
    const text = `${row.dataset.words} ${findElement("th", row).textContent}`;
    row.hidden = !hasState || !hasAllWords(text, words);
  }

  const shown = rows.filter((row) => !row.hidden);
  findElement(".tally", form).textContent = words || state ? counted(shown.length, "project") : "";
}
