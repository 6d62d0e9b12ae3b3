// Lets the keyboard scroll a table that is wider than the page.

const tableSizes = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth) {
      target.setAttribute("tabindex", "0");
    } else {
      target.removeAttribute("tabindex");
    }
  }
});

for (const table of document.querySelectorAll(".prose table")) {
  tableSizes.observe(table);
}
