// Tells which colour scheme the page has.

/** This media query holds if the reader's system prefers the dark scheme. */
export const PREFERS_DARK = "(prefers-color-scheme: dark)";

/** @returns {string} */
export function systemScheme() {
  return matchMedia(PREFERS_DARK).matches ? "dark" : "light";
}

/**
 * The reader's choice goes before the system's.
 * @returns {string}
 */
export function currentScheme() {
  return document.documentElement.dataset.scheme || systemScheme();
}
