// The sidebar, which on a narrow screen is a menu. A theme may leave out either.
import { targetOf } from "../shared/dom.js";
import { once } from "../shared/once.js";

/** A link that starts this near to the sidebar's lower edge counts as out of view. */
const SIDEBAR_EDGE_PX = 40;

const sidebar = once(() => document.querySelector(".sidebar"));
const menuButton = once(() => /** @type {HTMLElement | null} */ (document.querySelector(".menu")));

export function setUpMenu() {
  closeMenu();
  menuButton()?.addEventListener("click", toggleMenu);
  addEventListener("keydown", closeMenuOnEscape);
  // A link of the outline stays on the page, which the open menu would cover.
  document.querySelector(".outline")?.addEventListener("click", closeMenuOnLink);
}

/** @param {Event} event */
function toggleMenu(event) {
  // The button is a link to the sidebar, for readers without script.
  event.preventDefault();

  if (isMenuOpen()) {
    closeMenu();
  } else {
    openMenu();
  }
}

function isMenuOpen() {
  return sidebar()?.classList.contains("open") ?? false;
}

function openMenu() {
  sidebar()?.classList.add("open");
  menuButton()?.setAttribute("aria-expanded", "true");

  const link =
    document.querySelector(".outline [aria-current]") ??
    document.querySelector(".outline a") ??
    sidebar()?.querySelector("a[aria-current]") ??
    sidebar()?.querySelector("a");
  if (link instanceof HTMLElement) link.focus();
}

function closeMenu() {
  sidebar()?.classList.remove("open");
  menuButton()?.setAttribute("aria-expanded", "false");
}

/** @param {Event} event */
function closeMenuOnLink(event) {
  if (targetOf(event, "a")) closeMenu();
}

/** @param {KeyboardEvent} event */
function closeMenuOnEscape(event) {
  if (event.key !== "Escape" || !isMenuOpen()) return;

  menuButton()?.focus();
  closeMenu();
}

export function scrollSidebarToCurrentPage() {
  const pane = sidebar();
  const link = pane?.querySelector("[aria-current]");
  if (!pane || !link) return;

  const fromTop = link.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  if (fromTop > pane.clientHeight - SIDEBAR_EDGE_PX) {
    pane.scrollTop += fromTop - pane.clientHeight / 2;
  }
}
