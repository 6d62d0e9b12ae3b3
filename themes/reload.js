// `crdbook serve` adds this to every page, under any theme. It reloads the page after a save, or
// shows the error.
"use strict";

/**
 * What the server says of its latest build.
 * @typedef {object} ServerState
 * @property {string} build Changes when there are new pages.
 * @property {string | null} error
 * @property {string[]} [only_in] The folders that the error is about. Without it, all pages are.
 */

/**
 * What the reader was looking at before a reload.
 * @typedef {object} View
 * @property {Record<string, boolean>} folds Whether each fold was open, by its name.
 * @property {string} anchor The id of the first element in the window, or "" at the page's top.
 * @property {number} offset How far below the window's top that element was.
 * @property {number} y The scroll position, in case an edit removes that element.
 * @property {string} filter
 */

(() => {
  // Polling holds no connection open. A browser allows six to one host, and a reader may have more
  // tabs.
  const POLL_INTERVAL_MS = 250;
  const POLL_INTERVAL_WHILE_STOPPED_MS = 1000;
  /** For this long after `load`, the browser may still move to its own idea of the position. */
  const SCROLL_SETTLES_MS = 500;
  const VIEW_KEY = `crdbook-view:${location.pathname}`;

  const shownBuild = document.currentScript?.dataset.build;
  const filterInput = /** @type {HTMLInputElement | null} */ (document.querySelector(".filter"));
  const overlay = createOverlay();

  function start() {
    const savedView = sessionStorage.getItem(VIEW_KEY);
    sessionStorage.removeItem(VIEW_KEY);
    if (savedView) {
      // By `load`, the browser has done its own scrolling to the address's fragment.
      addEventListener("load", () => restoreView(JSON.parse(savedView)));
    }

    poll();
  }

  // Following the server

  async function poll() {
    const state = await fetchState();
    if (!state) {
      setTimeout(poll, POLL_INTERVAL_WHILE_STOPPED_MS);
      return;
    }

    if (state.build !== shownBuild) {
      saveView();
      location.reload();
      return;
    }

    if (state.error && isAboutThisPage(state)) {
      showError(state.error);
    } else {
      overlay.remove();
    }
    setTimeout(poll, POLL_INTERVAL_MS);
  }

  /** @returns {Promise<ServerState | null>} Null while the server is stopped. */
  async function fetchState() {
    try {
      const response = await fetch("/.crdbook/state.json");
      return await response.json();
    } catch {
      return null;
    }
  }

  // Errors

  /** @param {ServerState} state */
  function isAboutThisPage({ only_in: folders }) {
    return !folders || folders.some((folder) => location.pathname.includes(`/${folder}`));
  }

  /** @param {string} error */
  function showError(error) {
    // Writing the same text again would clear the reader's selection, and repeat the alert.
    if (overlay.isConnected && overlay.textContent === error) return;

    overlay.textContent = error;
    document.body.append(overlay);
  }

  /** The box that shows an error. It has its own style, since no theme knows of it. */
  function createOverlay() {
    const box = document.createElement("pre");
    box.id = ".crdbook-error";
    box.role = "alert";
    box.tabIndex = 0;
    box.style.cssText = `
      position: fixed;
      z-index: 99;
      inset: auto 1rem 1rem;
      max-height: 60vh;
      margin: 0;
      padding: 1rem 1.25rem;
      overflow: auto;
      border-left: 4px solid #ff6b60;
      border-radius: 8px;
      background: #1f1315;
      color: #ffe3e0;
      font: 0.875rem/1.6 ui-monospace, monospace;
      white-space: pre-wrap;
      box-shadow: 0 8px 40px #0006;
    `;
    return box;
  }

  // Keeping the reader's place

  function saveView() {
    const folds = [...document.querySelectorAll("details")];
    const anchor = firstElementInWindow();

    /** @type {View} */
    const view = {
      folds: Object.fromEntries(folds.map((fold) => [nameOfFold(fold), fold.open])),
      anchor: anchor && scrollY > 0 ? anchor.id : "",
      offset: anchor?.getBoundingClientRect().top ?? 0,
      y: scrollY,
      filter: filterInput?.value ?? "",
    };

    sessionStorage.setItem(VIEW_KEY, JSON.stringify(view));
    history.scrollRestoration = "manual";
  }

  /** @param {View} view */
  function restoreView(view) {
    if (filterInput && view.filter) {
      filterInput.value = view.filter;
      filterInput.dispatchEvent(new Event("input"));
    }

    for (const fold of document.querySelectorAll("details")) {
      fold.open = view.folds[nameOfFold(fold)] ?? fold.open;
    }

    const anchor = document.getElementById(view.anchor);
    if (anchor) {
      scrollTo(0, scrollY + anchor.getBoundingClientRect().top - view.offset);
    } else {
      scrollTo(0, view.y);
    }
    setTimeout(leaveScrollingToBrowser, SCROLL_SETTLES_MS);
  }

  function leaveScrollingToBrowser() {
    const isReloadingAgain = Boolean(sessionStorage.getItem(VIEW_KEY));
    history.scrollRestoration = isReloadingAgain ? "manual" : "auto";
  }

  function firstElementInWindow() {
    const elements = [...document.querySelectorAll("main [id]")];
    return elements.find(
      (element) => element.checkVisibility() && element.getBoundingClientRect().top >= 0,
    );
  }

  /**
   * A name that survives an edit: the path of the fold's field, or else the fold's title.
   * @param {HTMLDetailsElement} fold
   */
  function nameOfFold(fold) {
    return fold.parentElement?.id || (fold.firstElementChild?.textContent ?? "");
  }

  start();
})();
