// Bundled from crdbook's themes/scripts/site/, which has the comments.
"use strict";
(() => {
  // shared/dropdown.js
  function setUpDropdown(dropdown) {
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

  // shared/copy.js
  var CONFIRMATION_MS = 1200;
  async function copyText(button, text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      const area = document.createElement("textarea");
      area.value = text;
      button.after(area);
      area.select();
      document.execCommand("copy");
      area.remove();
      button.focus();
    }
    button.dataset.label ??= button.textContent ?? "";
    button.textContent = "Copied";
    setTimeout(() => {
      button.textContent = button.dataset.label ?? "";
    }, CONFIRMATION_MS);
  }

  // shared/dom.js
  function targetOf({ target }, selector) {
    return target instanceof Element ? target.closest(selector) : null;
  }
  function createElement(tag, attributes, ...children) {
    const created = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      created.setAttribute(name, value);
    }
    created.append(...children);
    return created;
  }

  // site/copying.js
  function setUpCopying() {
    makeAddressesAbsolute();
    addCopyButtons();
  }
  function makeAddressesAbsolute() {
    for (const address of document.querySelectorAll(".address")) {
      address.textContent = new URL(address.textContent ?? "", location.href).href;
    }
  }
  function addCopyButtons() {
    for (const block of document.querySelectorAll(".card pre, .prose pre, .witness pre")) {
      const button = createElement("button", { class: "copy" }, "Copy");
      button.addEventListener("click", () => copyText(button, textToCopy(block)));
      const holder = createElement("div", { class: "copyable" });
      block.replaceWith(holder);
      holder.append(block, button);
    }
  }
  function textToCopy(block) {
    const commands = [...block.querySelectorAll(".hl-command")];
    const parts = commands.length > 0 ? commands : [block];
    return parts.map((part) => part.textContent).join("");
  }

  // shared/storage.js
  function saveChoice(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {
    }
  }

  // site/scheme.js
  var SCHEME_KEY = "crdbook-scheme";
  function setUpScheme() {
    document.querySelector(".scheme")?.addEventListener("click", switchScheme);
    chooseLogo();
  }
  function switchScheme() {
    const html = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const current = html.dataset.scheme || system;
    const next = current === "dark" ? "light" : "dark";
    const choice = next === system ? "" : next;
    html.dataset.scheme = choice;
    chooseLogo();
    saveChoice(SCHEME_KEY, choice);
  }
  function chooseLogo() {
    const { scheme } = document.documentElement.dataset;
    const chosen = scheme === "dark" ? "all" : "not all";
    const media = scheme ? chosen : "(prefers-color-scheme: dark)";
    document.querySelector(".brand source")?.setAttribute("media", media);
  }

  // shared/once.js
  function once(make) {
    let value;
    return () => value ??= make();
  }

  // site/sidebar.js
  var SIDEBAR_EDGE_PX = 40;
  var sidebar = once(() => document.querySelector(".sidebar"));
  var menuButton = once(() => (
    /** @type {HTMLElement | null} */
    document.querySelector(".menu")
  ));
  function setUpMenu() {
    closeMenu();
    menuButton()?.addEventListener("click", toggleMenu);
    addEventListener("keydown", closeMenuOnEscape);
    document.querySelector(".outline")?.addEventListener("click", closeMenuOnLink);
  }
  function toggleMenu(event) {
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
    const link = document.querySelector(".outline [aria-current]") ?? document.querySelector(".outline a") ?? sidebar()?.querySelector("a[aria-current]") ?? sidebar()?.querySelector("a");
    if (link instanceof HTMLElement) link.focus();
  }
  function closeMenu() {
    sidebar()?.classList.remove("open");
    menuButton()?.setAttribute("aria-expanded", "false");
  }
  function closeMenuOnLink(event) {
    if (targetOf(event, "a")) closeMenu();
  }
  function closeMenuOnEscape(event) {
    if (event.key !== "Escape" || !isMenuOpen()) return;
    menuButton()?.focus();
    closeMenu();
  }
  function scrollSidebarToCurrentPage() {
    const pane = sidebar();
    const link = pane?.querySelector("[aria-current]");
    if (!pane || !link) return;
    const fromTop = link.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    if (fromTop > pane.clientHeight - SIDEBAR_EDGE_PX) {
      pane.scrollTop += fromTop - pane.clientHeight / 2;
    }
  }

  // site/main.js
  setUpScheme();
  setUpMenu();
  for (const picker of document.querySelectorAll(".picker")) setUpDropdown(picker);
  setUpCopying();
  addEventListener("DOMContentLoaded", scrollSidebarToCurrentPage);
})();
