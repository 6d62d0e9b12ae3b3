// The outline: a compact tree of the fields' names, which opens along the reader's way.
//
// A list is made only when it is first opened, since a page may have thousands of fields.
//
// It follows from the rows of the page, so making it here adds nothing to the page or to a build.
import { createElement, findElement } from "../shared/dom.js";
import { onCurrentField } from "./current.js";
import { ancestorsOf, childrenOf, fieldWithPath, foldOf, headOf, nameLinkOf } from "./tree.js";

/** The current entry is kept this far from the outline's edges. */
const OUTLINE_MARGIN_PX = 48;

/** @type {Map<HTMLElement, HTMLLIElement>} */
const outlineEntries = new Map();
/** @type {Set<HTMLElement>} These stay open when the reader moves on. */
const keptOpen = new Set();
/** @type {HTMLElement[]} */
let openedOnTheWay = [];

export function setUpOutline() {
  const outline = document.querySelector(".outline");
  // A theme's own frame may lack it.
  if (!outline) return;

  outline.append(createOutlineList(null));
  const spec = fieldWithPath("spec");
  if (spec && foldOf(spec)) toggleEntryForGood(spec);
  onCurrentField((field) => followInOutline(field, outline));

  const opener = document.querySelector(".open-outline");
  opener?.toggleAttribute("hidden", !document.querySelector(".menu"));
  opener?.addEventListener("click", goToOutline);

  const skip = createElement("button", { type: "button", class: "skip" }, "Skip to the outline");
  skip.addEventListener("click", goToOutline);
  document.querySelector(".skip")?.after(skip);
}

export function hasOutline() {
  return document.querySelector(".outline") !== null;
}

/** The outline follows the fields in the page, so by keyboard it is hundreds of stops away. */
export function goToOutline() {
  const outline = findElement(".outline");
  // On a phone it is in the menu, which takes the focus there.
  if (!outline.checkVisibility()) {
    findElement(".menu")?.click();
    return;
  }

  const link = outline.querySelector("[aria-current]") ?? outline.querySelector("a");
  if (link instanceof HTMLElement) link.focus({ preventScroll: true });
}

/** @param {HTMLElement | null} parent */
function createOutlineList(parent) {
  const fields = childrenOf(parent).filter((field) => !field.classList.contains("brief"));
  return createElement("ul", {}, ...fields.map(createOutlineEntry));
}

/** @param {HTMLElement} field */
function createOutlineEntry(field) {
  const entry = document.createElement("li");
  const link = /** @type {HTMLAnchorElement} */ (nameLinkOf(field).cloneNode(true));
  link.className = "";
  link.classList.toggle("needed", Boolean(headOf(field).querySelector(".required:not(.choice)")));
  link.classList.toggle("outdated", Boolean(headOf(field).querySelector(".deprecated")));
  entry.append(link);

  if (foldOf(field)) {
    const toggle = createElement("button", { type: "button", "aria-expanded": "false" });
    toggle.ariaLabel = `Fields of ${link.text}`;
    toggle.addEventListener("click", () => toggleEntryForGood(field));
    entry.prepend(toggle);
  }
  if (field.dataset.channels) {
    entry.dataset.channels = field.dataset.channels;
    entry.classList.toggle("off-channel", field.classList.contains("off-channel"));
  }

  outlineEntries.set(field, entry);
  return entry;
}

/** @param {HTMLElement} field */
function toggleEntryForGood(field) {
  const isOpen = outlineEntries.get(field)?.firstElementChild?.ariaExpanded === "true";
  if (isOpen) {
    keptOpen.delete(field);
  } else {
    keptOpen.add(field);
  }
  setEntryOpen(field, !isOpen);
}

/**
 * @param {HTMLElement} field
 * @param {boolean} isOpen
 */
function setEntryOpen(field, isOpen) {
  const entry = outlineEntries.get(field);
  const toggle = entry?.querySelector(":scope > button");
  if (!entry || !toggle) return;

  toggle.ariaExpanded = String(isOpen);
  if (isOpen && !entry.querySelector("ul")) entry.append(createOutlineList(field));
  entry.querySelector("ul")?.toggleAttribute("hidden", !isOpen);
}

/**
 * @param {HTMLElement | null} field
 * @param {Element} pane
 */
function followInOutline(field, pane) {
  const way = field ? [...ancestorsOf(field), field] : [];
  for (const left of openedOnTheWay) {
    if (!way.includes(left) && !keptOpen.has(left)) setEntryOpen(left, false);
  }
  for (const step of way) {
    setEntryOpen(step, true);
  }
  openedOnTheWay = way;

  pane.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const link = field && outlineEntries.get(field)?.querySelector("a");
  if (!link) return;

  link.ariaCurrent = "location";
  keepInPane(link, pane);
}

/**
 * `scrollIntoView` could move the page too.
 * @param {Element} link
 * @param {Element} pane
 */
function keepInPane(link, pane) {
  const box = link.getBoundingClientRect();
  const paneBox = pane.getBoundingClientRect();
  const isInView =
    box.top > paneBox.top + OUTLINE_MARGIN_PX && box.bottom < paneBox.bottom - OUTLINE_MARGIN_PX;
  if (!isInView) pane.scrollTop += box.top - paneBox.top - paneBox.height / 3;
}
