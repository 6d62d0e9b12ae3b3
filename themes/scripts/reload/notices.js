// Shows the errors and warnings of a build. They have their own style, since no theme knows of them.
import { counted } from "../shared/counts.js";
import { createElement } from "../shared/dom.js";
import { once } from "../shared/once.js";

const ERROR_STYLE = `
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

const WARNINGS_STYLE = `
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

const errorBox = once(() =>
  createStyled("pre", ERROR_STYLE, { id: ".crdbook-error", role: "alert", tabindex: "0" }),
);
/** It starts closed, since a page with warnings can still be read. */
const warningsBox = once(() =>
  createStyled("details", WARNINGS_STYLE, { id: ".crdbook-warnings" }),
);
const stoppedBox = once(() => {
  const style = `${WARNINGS_STYLE} inset: auto auto 1rem 1rem;`;
  const box = createStyled("div", style, { id: ".crdbook-stopped", role: "status" });
  box.textContent = "The preview has stopped. This page reloads when crdbook serve runs again.";
  return box;
});

export function showStopped() {
  if (!stoppedBox().isConnected) document.body.append(stoppedBox());
}

export function hideStopped() {
  stoppedBox().remove();
}

/** @param {string} error */
export function showError(error) {
  const box = errorBox();
  // Writing the same text again would clear the reader's selection, and repeat the alert.
  if (box.isConnected && box.textContent === error) return;

  box.textContent = error;
  document.body.append(box);
}

export function hideError() {
  errorBox().remove();
}

/**
 * @param {string[]} warnings The first ones.
 * @param {number} count
 */
export function showWarnings(warnings, count) {
  const box = warningsBox();
  if (box.isConnected) return;

  const title = createStyled("summary", "cursor: pointer");
  title.textContent = counted(count, "warning");
  const text = createStyled("div", "margin: 0.5rem 0; white-space: pre-wrap");
  text.textContent = warnings.join("\n\n");

  box.append(title, text);
  document.body.append(box);
}

/**
 * A theme's content security policy may forbid the attribute `style`, but not this way to set it.
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} style
 * @param {Record<string, string>} attributes
 */
function createStyled(tag, style, attributes = {}) {
  const element = createElement(tag, attributes);
  element.style.cssText = style;
  return element;
}
