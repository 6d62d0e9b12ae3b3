// `crdbook serve` adds this to every page, under any theme. It reloads the page after a save, or shows the error.
"use strict";

(() => {
  const build = document.currentScript?.dataset.build;
  const KEY = `crdbook-view:${location.pathname}`;
  // Polling holds no connection open. A browser allows six to one host, and a reader may have more tabs.
  const INTERVAL_MS = 250;

  /** @typedef {{ folds: Record<string, boolean>, anchor: string, offset: number, y: number, filter: string }} View */

  /** Each fold, by a name that survives an edit. */
  const folds = () =>
    [...document.querySelectorAll("details")].map((fold) => ({
      fold,
      name: fold.parentElement?.id || (fold.firstElementChild?.textContent ?? ""),
    }));
  const filter = /** @type {HTMLInputElement | null} */ (document.querySelector(".filter"));

  function saveView() {
    const anchor = [...document.querySelectorAll("main [id]")].find(
      (part) => part.checkVisibility() && part.getBoundingClientRect().top >= 0,
    );
    /** @type {View} */
    const view = {
      folds: Object.fromEntries(folds().map(({ fold, name }) => [name, fold.open])),
      anchor: scrollY > 0 ? (anchor?.id ?? "") : "",
      offset: anchor?.getBoundingClientRect().top ?? 0,
      y: scrollY,
      filter: filter?.value ?? "",
    };
    sessionStorage.setItem(KEY, JSON.stringify(view));
    history.scrollRestoration = "manual";
  }

  /** @param {View} view */
  function restoreView(view) {
    if (filter && view.filter) {
      filter.value = view.filter;
      filter.dispatchEvent(new Event("input"));
    }
    for (const { fold, name } of folds()) fold.open = view.folds[name] ?? fold.open;
    const anchor = document.getElementById(view.anchor);
    scrollTo(0, anchor ? scrollY + anchor.getBoundingClientRect().top - view.offset : view.y);
    // Not at once, or the browser would still move to its own idea of the position.
    setTimeout(
      () => (history.scrollRestoration = sessionStorage.getItem(KEY) ? "manual" : "auto"),
      500,
    );
  }

  const overlay = Object.assign(document.createElement("pre"), {
    id: ".crdbook-error",
    role: "alert",
    tabIndex: 0,
  });
  overlay.style.cssText = `position: fixed; z-index: 99; inset: auto 1rem 1rem; max-height: 60vh; margin: 0; padding: 1rem 1.25rem;
    overflow: auto; border-left: 4px solid #ff6b60; border-radius: 8px; background: #1f1315; color: #ffe3e0;
    font: 0.875rem/1.6 ui-monospace, monospace; white-space: pre-wrap; box-shadow: 0 8px 40px #0006;`;

  async function poll() {
    /** @type {{ build: string, error: string | null, only_in?: string[] } | null} Null while the server is stopped. */
    const state = await fetch("/.crdbook/state.json")
      .then((response) => response.json())
      .catch(() => null);
    if (state && state.build !== build) {
      saveView();
      return location.reload();
    }
    const isAboutThisPage =
      state?.only_in?.some((folder) => location.pathname.includes(`/${folder}`)) ?? true;
    if (state && !(state.error && isAboutThisPage)) overlay.remove();
    if (
      state?.error &&
      isAboutThisPage &&
      (!overlay.isConnected || overlay.textContent !== state.error)
    ) {
      overlay.textContent = state.error;
      document.body.append(overlay);
    }
    setTimeout(poll, state ? INTERVAL_MS : 4 * INTERVAL_MS);
  }

  const saved = sessionStorage.getItem(KEY);
  sessionStorage.removeItem(KEY);
  // By `load`, the browser has done its own scrolling to the address's fragment.
  if (saved) addEventListener("load", () => restoreView(JSON.parse(saved)));
  poll();
})();
