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
  function findElements(selector, parent = document) {
    return (
      /** @type {HTMLElement[]} */
      [...parent.querySelectorAll(selector)]
    );
  }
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
      const url = new URL(address.textContent ?? "", location.href);
      const isOnDisk = url.protocol === "file:";
      if (isOnDisk) address.closest(".only-on-host")?.remove();
      address.textContent = isOnDisk && address.matches(".for-shell") ? decodeURIComponent(url.pathname).replaceAll("'", "'\\''") : url.href.replaceAll("'", "%27");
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

  // site/header.js
  function setUpHeaderLinks() {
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
    addEventListener("load", fitLinks);
  }

  // shared/visits.js
  function keyOfEntry() {
    if (!history.state?.crdbookView) {
      const crdbookView = `crdbook-entry ${Date.now()} ${Math.random()}`;
      history.replaceState({ ...history.state, crdbookView }, "");
    }
    return String(history.state.crdbookView);
  }
  function remember(name, read) {
    addEventListener("hashchange", keyOfEntry);
    addEventListener("pagehide", () => saveForEntry(keyOfEntry(), name, read()));
    return loadForEntry(keyOfEntry(), name);
  }
  function saveForEntry(key, name, value) {
    try {
      sessionStorage.setItem(`${key} ${name}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
  function loadForEntry(key, name) {
    try {
      return JSON.parse(sessionStorage.getItem(`${key} ${name}`) ?? "null");
    } catch {
      return null;
    }
  }

  // site/memory.js
  var KEPT_ELSEWHERE = ".fields *, .chooser *";
  function setUpMemory() {
    const folds = (
      /** @type {HTMLDetailsElement[]} */
      findElements(`main details:not(${KEPT_ELSEWHERE}), .sidebar details`)
    );
    const controls = (
      /** @type {HTMLInputElement[]} */
      findElements(`main :is(select, [type=search]):not(${KEPT_ELSEWHERE})`)
    );
    const earlier = remember("page", () => ({
      folds: folds.map(({ open }) => open),
      values: controls.map(({ value }) => value)
    }));
    if (earlier?.folds.length !== folds.length || earlier.values.length !== controls.length) return;
    for (const [position, fold] of folds.entries()) {
      fold.open = earlier.folds[position];
    }
    for (const [position, control] of controls.entries()) {
      const usual = control.value;
      control.value = earlier.values[position];
      if (control.value !== earlier.values[position]) control.value = usual;
    }
  }

  // shared/scheme.js
  var PREFERS_DARK = "(prefers-color-scheme: dark)";
  function systemScheme() {
    return matchMedia(PREFERS_DARK).matches ? "dark" : "light";
  }
  function currentScheme() {
    return document.documentElement.dataset.scheme || systemScheme();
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
    const next = currentScheme() === "dark" ? "light" : "dark";
    const choice = next === systemScheme() ? "" : next;
    document.documentElement.dataset.scheme = choice;
    chooseLogo();
    saveChoice(SCHEME_KEY, choice);
  }
  function chooseLogo() {
    const { scheme } = document.documentElement.dataset;
    const chosen = scheme === "dark" ? "all" : "not all";
    const media = scheme ? chosen : PREFERS_DARK;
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
  setUpMemory();
  setUpScheme();
  setUpMenu();
  for (const picker of document.querySelectorAll(".picker")) setUpDropdown(picker);
  setUpHeaderLinks();
  setUpCopying();
  addEventListener("DOMContentLoaded", scrollSidebarToCurrentPage);
})();
