/**
 * Makes a `details` close as a menu does: on Escape, and on a click elsewhere.
 * @param {Element | null} dropdown
 */
export function setUpDropdown(dropdown) {
  if (!(dropdown instanceof HTMLDetailsElement)) return;

  addEventListener("click", (event) => {
    if (!event.composedPath().includes(dropdown)) dropdown.open = false;
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !dropdown.open) return;

    dropdown.open = false;
    dropdown.querySelector("summary")?.focus();
  });
}
