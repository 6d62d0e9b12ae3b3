// Bundled from crdbook's themes/scripts/channels/, which has the comments.
"use strict";
(() => {
  // shared/dom.js
  function findElements(selector, parent = document) {
    return (
      /** @type {HTMLElement[]} */
      [...parent.querySelectorAll(selector)]
    );
  }

  // shared/channels.js
  var CHANNELS_CHANGED = "crdbook-channels";
  function hiddenChannels() {
    const unticked = findElements(".channel-choice input:not(:checked)");
    return unticked.map((box) => box.getAttribute("value") ?? "");
  }

  // shared/storage.js
  function loadChoice(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  }
  function saveChoice(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {
    }
  }

  // channels/choice.js
  function setUpChoice(choice2) {
    const hidden = loadChoice(storageKey())?.split(" ") ?? [];
    for (const box of choice2.querySelectorAll("input")) {
      box.checked = !hidden.includes(box.value);
    }
    choice2.removeAttribute("hidden");
    showChosen();
    choice2.addEventListener("change", () => {
      showChosen();
      saveChoice(storageKey(), hiddenChannels().join(" "));
    });
  }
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
    document.dispatchEvent(new Event(CHANNELS_CHANGED));
  }

  // channels/main.js
  var choice = document.querySelector(".channel-choice");
  if (choice) setUpChoice(choice);
})();
