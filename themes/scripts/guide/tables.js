// Lets the keyboard scroll a table that is wider than the page.

export function setUpTables() {
  const sizes = new ResizeObserver(makeWideOnesFocusable);
  for (const table of document.querySelectorAll(".prose table")) {
    sizes.observe(table);
  }
}

/** @param {ResizeObserverEntry[]} changes */
function makeWideOnesFocusable(changes) {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth) {
      target.setAttribute("tabindex", "0");
    } else {
      target.removeAttribute("tabindex");
    }
  }
}
