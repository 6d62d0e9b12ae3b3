// Follows the builds of the server.
import { hideError, hideStopped, showError, showStopped, showWarnings } from "./notices.js";
import { saveView } from "./view.js";

/**
 * What the server says of its latest build.
 * @typedef {object} ServerState
 * @property {string} build Changes when there are new pages.
 * @property {string | null} error
 * @property {string[]} warnings The first ones.
 * @property {number} warning_count
 * @property {string[]} [only_in] The folders that the error is about. Without it, all pages are.
 */

// Polling holds no connection open. A browser allows six to one host, and a reader may have more
// tabs.
const POLL_INTERVAL_MS = 250;
const POLL_INTERVAL_WHILE_STOPPED_MS = 1000;

/** @param {{ build: string | undefined, isStandIn: boolean }} page */
export async function poll(page) {
  const state = await fetchState();
  if (!state) {
    showStopped();
    setTimeout(poll, POLL_INTERVAL_WHILE_STOPPED_MS, page);
    return;
  }

  hideStopped();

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

/** @returns {Promise<ServerState | null>} Null while the server is stopped. */
async function fetchState() {
  try {
    const response = await fetch("/.crdbook/state.json");
    return await response.json();
  } catch {
    return null;
  }
}

/** @param {ServerState} state */
function isAboutThisPage({ only_in: folders }) {
  return !folders || folders.some((folder) => location.pathname.includes(`/${folder}`));
}
