// The boxes that hide channels. The choice holds for the whole site.
//
// Each part of a page that only channels have names them: <li data-channels="alpha beta">.
import { CHANNELS_CHANGED, hiddenChannels } from "../shared/channels.js";
import { findElements } from "../shared/dom.js";
import { loadChoice, saveChoice } from "../shared/storage.js";
import { updateCounts } from "./counts.js";

/** The sidebar has a box for each channel, and so has the toolbar of fields that differ by channel. */
export function setUpChoice() {
  const hidden = loadChoice(storageKey())?.split(" ") ?? [];
  for (const box of allBoxes()) {
    box.checked = !hidden.includes(box.value);
    box.addEventListener("change", () => choose(box));
  }

  const hasChannelFields = document.querySelector(".tree [data-channels]") !== null;
  for (const choice of findElements(".channel-choice")) {
    choice.hidden = choice.matches(".toolbar *") && !hasChannelFields;
  }
  showChosen();
}

function allBoxes() {
  return /** @type {HTMLInputElement[]} */ (findElements(".channel-choice input"));
}

/** @param {HTMLInputElement} clicked */
function choose({ value, checked }) {
  for (const box of allBoxes()) {
    if (box.value === value) box.checked = checked;
  }
  showChosen();
  saveChoice(storageKey(), hiddenChannels().join(" "));
}

/** Several sites often share one host, and with it the browser's storage. */
function storageKey() {
  const siteRoot = new URL(document.documentElement.dataset.root || ".", location.href);
  return `crdbook-hidden-channels ${siteRoot.pathname}`;
}

function showChosen() {
  const hidden = hiddenChannels();
  for (const part of document.querySelectorAll("[data-channels]")) {
    const channels = part.getAttribute("data-channels")?.split(" ") ?? [];
    const isOff = channels.every((name) => hidden.includes(name));
    part.classList.toggle("off-channel", isOff);
  }
  const shownKind = document.querySelector(".kinds tbody tr:not(.off-channel)");
  document.querySelector(".all-hidden")?.toggleAttribute("hidden", shownKind !== null);
  updateCounts();

  // The filter of a kind's fields must count anew.
  document.dispatchEvent(new Event(CHANNELS_CHANGED));
}
