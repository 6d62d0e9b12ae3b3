// `crdbook serve` adds this to every page, under any theme. It reloads the page after a save, and
// shows errors and warnings.
"use strict";

/**
 * What the server says of its latest build.
 * @typedef {object} ServerState
 * @property {string} build Changes when there are new pages.
 * @property {string | null} error
 * @property {string[]} warnings The first ones.
 * @property {number} warning_count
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
  /** A page that says "not found" or shows an error leaves the saved view for the real one. */
  const isStandIn = document.currentScript?.hasAttribute("data-stand-in");
  const filterInput = /** @type {HTMLInputElement | null} */ (document.querySelector(".filter"));
  const overlay = createOverlay();
  const warningsBox = createWarningsBox();

  function start() {
    const savedView = sessionStorage.getItem(VIEW_KEY);
    if (savedView && !isStandIn) {
      sessionStorage.removeItem(VIEW_KEY);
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
      if (!isStandIn) saveView();
      location.reload();
      return;
    }

    if (state.error && isAboutThisPage(state)) {
      showError(state.error);
    } else {
      overlay.remove();
    }
    if (state.warnings.length > 0 && !warningsBox.isConnected) showWarnings(state);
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

  // Warnings

  /** @param {ServerState} state */
  function showWarnings({ warnings, warning_count: count }) {
    const title = document.createElement("summary");
    title.textContent = count === 1 ? "1 warning" : `${count} warnings`;
    title.style.cursor = "pointer";

    const text = document.createElement("div");
    text.textContent = warnings.join("\n\n");
    text.style.cssText = "margin: 0.5rem 0; white-space: pre-wrap";

    warningsBox.append(title, text);
    document.body.append(warningsBox);
  }

  /** It starts closed, since a page with warnings can still be read. */
  function createWarningsBox() {
    const box = document.createElement("details");
    box.id = ".crdbook-warnings";
    box.style.cssText = `
      position: fixed;
      z-index: 98;
      inset: auto 1rem 1rem auto;
      max-width: min(52rem, 100vw - 2rem);
      max-height: 60vh;
      padding: 0.35rem 0.85rem;
      overflow: auto;
      border-left: 4px solid #f0b866;
      border-radius: 8px;
      background: #241b0e;
      color: #ffe9c4;
      font: 0.8125rem/1.6 ui-monospace, monospace;
      box-shadow: 0 4px 20px #0004;
    `;
    return box;
  }

  // Keeping the reader's place

  function saveView() {
    const anchor = firstElementInWindow();

    /** @type {View} */
    const view = {
      folds: Object.fromEntries(namedFolds().map(({ name, fold }) => [name, fold.open])),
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

    for (const { name, fold } of namedFolds()) {
      fold.open = view.folds[name] ?? fold.open;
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

  /** Gives each fold a name that survives an edit. Folds that would share one are counted. */
  function namedFolds() {
    /** @type {Map<string, number>} */
    const counts = new Map();
    return [...document.querySelectorAll("details")].map((fold) => {
      // The title of a field's own fold has a number in it, which an edit may change.
      const title = fold.parentElement?.id ? "" : fold.firstElementChild?.textContent;
      const label = `${fold.closest("[id]")?.id} ${fold.className} ${title}`;
      const count = (counts.get(label) ?? 0) + 1;
      counts.set(label, count);
      return { name: `${label} ${count}`, fold };
    });
  }

  start();
})();
