// Bundled from crdbook's themes/scripts/reload/, which has the comments.
"use strict";
(() => {
  // shared/counts.js
  function formatCount(count) {
    return count.toLocaleString("en");
  }
  function counted(count, noun) {
    return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
  }

  // shared/dom.js
  function createElement(tag, attributes, ...children) {
    const created = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      created.setAttribute(name, value);
    }
    created.append(...children);
    return created;
  }

  // shared/once.js
  function once(make) {
    let value;
    return () => value ??= make();
  }

  // reload/notices.js
  var ERROR_STYLE = `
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
  var WARNINGS_STYLE = `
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
  var errorBox = once(
    () => createStyled("pre", ERROR_STYLE, { id: ".crdbook-error", role: "alert", tabindex: "0" })
  );
  var warningsBox = once(
    () => createStyled("details", WARNINGS_STYLE, { id: ".crdbook-warnings" })
  );
  function showError(error) {
    const box = errorBox();
    if (box.isConnected && box.textContent === error) return;
    box.textContent = error;
    document.body.append(box);
  }
  function hideError() {
    errorBox().remove();
  }
  function showWarnings(warnings, count) {
    const box = warningsBox();
    if (box.isConnected) return;
    const title = createStyled("summary", "cursor: pointer");
    title.textContent = counted(count, "warning");
    const text = createStyled("div", "margin: 0.5rem 0; white-space: pre-wrap");
    text.textContent = warnings.join("\n\n");
    box.append(title, text);
    document.body.append(box);
  }
  function createStyled(tag, style, attributes = {}) {
    const element = createElement(tag, attributes);
    element.style.cssText = style;
    return element;
  }

  // reload/view.js
  var SCROLL_SETTLES_MS = 500;
  var filterInput = once(
    () => (
      /** @type {HTMLInputElement | null} */
      document.querySelector(".filter")
    )
  );
  function viewKey() {
    return `crdbook-view:${location.pathname}`;
  }
  function restoreSavedView() {
    const savedView = sessionStorage.getItem(viewKey());
    if (!savedView) return;
    sessionStorage.removeItem(viewKey());
    addEventListener("load", () => restoreView(JSON.parse(savedView)));
  }
  function saveView() {
    const anchor = firstElementInWindow();
    const view = {
      folds: Object.fromEntries(namedFolds().map(({ name, fold }) => [name, fold.open])),
      anchor: anchor && scrollY > 0 ? anchor.id : "",
      offset: anchor?.getBoundingClientRect().top ?? 0,
      y: scrollY,
      filter: filterInput()?.value ?? ""
    };
    sessionStorage.setItem(viewKey(), JSON.stringify(view));
    history.scrollRestoration = "manual";
  }
  function restoreView(view) {
    const input = filterInput();
    if (input && view.filter) {
      input.value = view.filter;
      input.dispatchEvent(new Event("input"));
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
    const isReloadingAgain = Boolean(sessionStorage.getItem(viewKey()));
    history.scrollRestoration = isReloadingAgain ? "manual" : "auto";
  }
  function firstElementInWindow() {
    const elements = [...document.querySelectorAll("main [id]")];
    return elements.find(
      (element) => element.checkVisibility() && element.getBoundingClientRect().top >= 0
    );
  }
  function namedFolds() {
    const counts = /* @__PURE__ */ new Map();
    return [...document.querySelectorAll("details")].map((fold) => {
      const title = fold.parentElement?.id ? "" : fold.firstElementChild?.textContent;
      const label = `${fold.closest("[id]")?.id} ${fold.className} ${title}`;
      const count = (counts.get(label) ?? 0) + 1;
      counts.set(label, count);
      return { name: `${label} ${count}`, fold };
    });
  }

  // reload/polling.js
  var POLL_INTERVAL_MS = 250;
  var POLL_INTERVAL_WHILE_STOPPED_MS = 1e3;
  async function poll(page) {
    const state = await fetchState();
    if (!state) {
      setTimeout(poll, POLL_INTERVAL_WHILE_STOPPED_MS, page);
      return;
    }
    if (state.build !== page.build) {
      if (!page.isStandIn) saveView();
      location.reload();
      return;
    }
    if (state.error && isAboutThisPage(state)) {
      showError(state.error);
    } else {
      hideError();
    }
    if (state.warnings.length > 0) showWarnings(state.warnings, state.warning_count);
    setTimeout(poll, POLL_INTERVAL_MS, page);
  }
  async function fetchState() {
    try {
      const response = await fetch("/.crdbook/state.json");
      return await response.json();
    } catch {
      return null;
    }
  }
  function isAboutThisPage({ only_in: folders }) {
    return !folders || folders.some((folder) => location.pathname.includes(`/${folder}`));
  }

  // reload/main.js
  var script = (
    /** @type {HTMLElement} */
    document.currentScript
  );
  var isStandIn = script.hasAttribute("data-stand-in");
  if (!isStandIn) restoreSavedView();
  poll({ build: script.dataset.build, isStandIn });
})();
