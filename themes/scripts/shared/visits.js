// Keeps what the reader did on a page, for when a reload, Back or Forward brings them there again.
//
// Each entry of the history gets a key, under which its values are kept in the tab's storage.

/** Gives the entry that the page shows a key, if it has none yet. */
export function keyOfEntry() {
  if (!history.state?.crdbookView) {
    const crdbookView = `crdbook-entry ${Date.now()} ${Math.random()}`;
    history.replaceState({ ...history.state, crdbookView }, "");
  }
  return String(history.state.crdbookView);
}

/**
 * Saves a value whenever the reader leaves the page.
 * @template Value
 * @param {string} name
 * @param {() => Value} read
 * @returns {Value | null} What was saved at the last visit.
 */
export function remember(name, read) {
  // A link within the page makes a new entry, and a page that is being left can change none.
  addEventListener("hashchange", keyOfEntry);
  addEventListener("pagehide", () => saveForEntry(keyOfEntry(), name, read()));
  return loadForEntry(keyOfEntry(), name);
}

/**
 * @param {string} key
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} False if storage is off or full.
 */
export function saveForEntry(key, name, value) {
  try {
    sessionStorage.setItem(`${key} ${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} key
 * @param {string} name
 */
export function loadForEntry(key, name) {
  try {
    return JSON.parse(sessionStorage.getItem(`${key} ${name}`) ?? "null");
  } catch {
    return null;
  }
}
