// Moves the links of the header that have no room there into a menu.
import { createElement } from "../shared/dom.js";
import { setUpDropdown } from "../shared/dropdown.js";

export function setUpHeaderLinks() {
  const list = document.querySelector(".top-links ul");
  if (!list) return;

  const overflow = createElement("ul", {});
  const summary = createElement("summary", {}, "More");
  const menu = createElement("details", { class: "picker", hidden: "" }, summary, overflow);
  list.after(menu);
  setUpDropdown(menu);

  const fitLinks = () => {
    list.append(...overflow.children);
    menu.hidden = list.scrollWidth <= list.clientWidth;
    while (list.scrollWidth > list.clientWidth && list.lastElementChild) {
      overflow.prepend(list.lastElementChild);
    }
  };
  fitLinks();
  addEventListener("resize", fitLinks);
  // The logo takes its room only once it has loaded.
  addEventListener("load", fitLinks);
}
