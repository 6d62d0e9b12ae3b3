// Switches between the light and the dark colour scheme.
import { PREFERS_DARK, currentScheme, systemScheme } from "../shared/scheme.js";
import { saveChoice } from "../shared/storage.js";

/** `templates/scripts.html` reads this key before the page is drawn. */
const SCHEME_KEY = "crdbook-scheme";

export function setUpScheme() {
  document.querySelector(".scheme")?.addEventListener("click", switchScheme);
  chooseLogo();
}

function switchScheme() {
  const next = currentScheme() === "dark" ? "light" : "dark";

  // Switching back to the system's scheme follows the system again.
  const choice = next === systemScheme() ? "" : next;
  document.documentElement.dataset.scheme = choice;
  chooseLogo();
  saveChoice(SCHEME_KEY, choice);
}

/** By itself, a `picture` follows only the system's scheme. */
function chooseLogo() {
  const { scheme } = document.documentElement.dataset;
  const chosen = scheme === "dark" ? "all" : "not all";
  const media = scheme ? chosen : PREFERS_DARK;
  document.querySelector(".brand source")?.setAttribute("media", media);
}
