const CONFIRMATION_MS = 1200;

/**
 * Copies text, and says so on the button for a moment.
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copyText(button, text) {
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
