// The boxes that hide channels. The choice holds for the whole site.
//
// Each part of a page that only channels have names them: <li data-channels="alpha beta">.
import { CHANNELS_CHANGED, hiddenChannels } from "../shared/channels.js";
import { loadChoice, saveChoice } from "../shared/storage.js";

/** @param {Element} choice */
export function setUpChoice(choice) {
  const hidden = loadChoice(storageKey())?.split(" ") ?? [];
  for (const box of choice.querySelectorAll("input")) {
    box.checked = !hidden.includes(box.value);
  }
  choice.removeAttribute("hidden");
  showChosen();

  choice.addEventListener("change", () => {
    showChosen();
    saveChoice(storageKey(), hiddenChannels().join(" "));
  });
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

  // The filter of a kind's fields must count anew.
  document.dispatchEvent(new Event(CHANNELS_CHANGED));
}
