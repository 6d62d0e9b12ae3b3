// What every page has: the colour scheme, the menu, the release picker and copy buttons.
"use strict";

/**
 * Copies text, and says so on the button for a moment. It is global, since `fields.js` calls it.
 * @param {HTMLElement} button
 * @param {string} text
 */
async function crdbookCopy(button, text) {
  const CONFIRMATION_MS = 1200;

  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page on plain http has no clipboard API, but it may copy a selection.
    const area = document.createElement("textarea");
    area.value = text;
    button.after(area);
    area.select();
    document.execCommand("copy");
    area.remove();
    button.focus();
  }

  // The label is kept on the button, since a second click may come while it still says "Copied".
  button.dataset.label ??= button.textContent ?? "";
  button.textContent = "Copied";
  setTimeout(() => {
    button.textContent = button.dataset.label ?? "";
  }, CONFIRMATION_MS);
}

(() => {
  /** `templates/scripts.html` reads this key before the page is drawn. */
  const SCHEME_KEY = "crdbook-scheme";
  /** A link that starts this near to the sidebar's lower edge counts as out of view. */
  const SIDEBAR_EDGE_PX = 40;

  const menuButton = /** @type {HTMLElement | null} */ (document.querySelector(".menu"));
  const sidebar = document.querySelector(".sidebar");
  const picker = /** @type {HTMLDetailsElement | null} */ (document.querySelector(".picker"));

  function start() {
    document.querySelector(".scheme")?.addEventListener("click", switchScheme);
    chooseLogo();

    closeMenu();
    menuButton?.addEventListener("click", toggleMenu);
    addEventListener("keydown", closePopupsOnEscape);
    addEventListener("click", closePickerOnClickOutside);
    // A link of the outline stays on the page, which the open menu would cover.
    document.querySelector(".outline")?.addEventListener("click", closeMenuOnLink);

    // By then the other scripts have added their parts to the sidebar.
    addEventListener("DOMContentLoaded", scrollSidebarToCurrentPage);
    makeAddressesAbsolute();
    addCopyButtons();
  }

  // The colour scheme

  function switchScheme() {
    const html = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const current = html.dataset.scheme || system;
    const next = current === "dark" ? "light" : "dark";

    // Switching back to the system's scheme follows the system again.
    const choice = next === system ? "" : next;
    html.dataset.scheme = choice;
    chooseLogo();

    try {
      localStorage.setItem(SCHEME_KEY, choice);
    } catch {
      // Storage is off, so the choice holds for this page only.
    }
  }

  /** By itself, a `picture` follows only the system's scheme. */
  function chooseLogo() {
    const { scheme } = document.documentElement.dataset;
    const chosen = scheme === "dark" ? "all" : "not all";
    const media = scheme ? chosen : "(prefers-color-scheme: dark)";
    document.querySelector(".brand source")?.setAttribute("media", media);
  }

  // The menu, the sidebar and the release picker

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
    return sidebar?.classList.contains("open") ?? false;
  }

  function openMenu() {
    sidebar?.classList.add("open");
    menuButton?.setAttribute("aria-expanded", "true");

    const link =
      document.querySelector(".outline [aria-current]") ??
      document.querySelector(".outline a") ??
      sidebar?.querySelector("a[aria-current]") ??
      sidebar?.querySelector("a");
    if (link instanceof HTMLElement) link.focus();
  }

  function closeMenu() {
    sidebar?.classList.remove("open");
    menuButton?.setAttribute("aria-expanded", "false");
  }

  /** @param {Event} event */
  function closeMenuOnLink({ target }) {
    if (target instanceof Element && target.closest("a")) closeMenu();
  }

  /**
   * Closes the menu and the picker, and gives the focus back to what opened them.
   * @param {KeyboardEvent} event
   */
  function closePopupsOnEscape(event) {
    if (event.key !== "Escape") return;

    if (isMenuOpen()) menuButton?.focus();
    closeMenu();

    if (picker?.open) {
      picker.querySelector("summary")?.focus();
      picker.open = false;
    }
  }

  /** @param {Event} event */
  function closePickerOnClickOutside(event) {
    if (picker && !event.composedPath().includes(picker)) {
      picker.open = false;
    }
  }

  function scrollSidebarToCurrentPage() {
    if (!sidebar) return;

    const link = /** @type {HTMLElement | null} */ (sidebar.querySelector("[aria-current]"));
    if (!link) return;

    const fromTop = link.getBoundingClientRect().top - sidebar.getBoundingClientRect().top;
    if (fromTop > sidebar.clientHeight - SIDEBAR_EDGE_PX) {
      sidebar.scrollTop += fromTop - sidebar.clientHeight / 2;
    }
  }

  // Text to copy

  /** Completes the addresses that readers copy. Only the browser knows where the site is hosted. */
  function makeAddressesAbsolute() {
    for (const address of document.querySelectorAll(".address")) {
      address.textContent = new URL(address.textContent ?? "", location.href).href;
    }
  }

  function addCopyButtons() {
    for (const block of document.querySelectorAll(".card pre, .prose pre, .witness pre")) {
      const button = document.createElement("button");
      button.className = "copy";
      button.textContent = "Copy";
      button.addEventListener("click", () => crdbookCopy(button, textToCopy(block)));

      const holder = document.createElement("div");
      holder.className = "copyable";
      block.replaceWith(holder);
      holder.append(block, button);
    }
  }

  /**
   * Of a console session, the reader wants the commands without their prompts and their output.
   * @param {Element} block
   */
  function textToCopy(block) {
    const commands = [...block.querySelectorAll(".hl-command")];
    const parts = commands.length > 0 ? commands : [block];
    return parts.map((part) => part.textContent).join("");
  }

  start();
})();
