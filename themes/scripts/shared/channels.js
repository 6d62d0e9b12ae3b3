// What other scripts need to know of the reader's choice of channels.
import { findElements } from "./dom.js";

/** The document gets this event when a channel has been hidden or shown. */
export const CHANNELS_CHANGED = "crdbook-channels";

export function hiddenChannels() {
  const unticked = findElements(".channel-choice input:not(:checked)");
  return [...new Set(unticked.map((box) => box.getAttribute("value") ?? ""))];
}

/** @param {string[]} names */
export function showChannels(names) {
  for (const box of findElements(".channel-choice input:not(:checked)")) {
    // A click on one box of a channel ticks its others too.
    const isWanted = names.includes(box.getAttribute("value") ?? "");
    if (isWanted && !box.matches(":checked")) box.click();
  }
}
