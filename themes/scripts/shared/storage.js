// Keeps a reader's choices from one page to the next.

/** @param {string} key */
export function loadChoice(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function saveChoice(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // Storage is off, so the choice holds for this page only.
  }
}
