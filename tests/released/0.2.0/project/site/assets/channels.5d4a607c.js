// Lets a reader hide what only a channel has. The choice holds for the whole site.
//
// Each such part of a page names its channels: <li data-channels="alpha beta">.
"use strict";

(() => {
  const choice = /** @type {HTMLElement} */ (document.querySelector(".channel-choice"));
  // A theme's own sidebar may lack it.
  if (!choice) return;

  // Several sites often share one host, and with it the browser's storage.
  const siteRoot = new URL(document.documentElement.dataset.root || ".", location.href);
  const STORAGE_KEY = `crdbook-hidden-channels ${siteRoot.pathname}`;

  const boxes = [...choice.querySelectorAll("input")];

  function start() {
    const hidden = storedNames();
    for (const box of boxes) {
      box.checked = !hidden.includes(box.value);
    }
    choice.hidden = false;
    showChosen();

    choice.addEventListener("change", () => {
      showChosen();
      store();
    });
  }

  function hiddenNames() {
    return boxes.filter((box) => !box.checked).map((box) => box.value);
  }

  function showChosen() {
    const hidden = hiddenNames();
    for (const part of document.querySelectorAll("[data-channels]")) {
      const channels = part.getAttribute("data-channels")?.split(" ") ?? [];
      const isOff = channels.every((name) => hidden.includes(name));
      part.classList.toggle("off-channel", isOff);
    }
    const shownKind = document.querySelector(".kinds tbody tr:not(.off-channel)");
    document.querySelector(".all-hidden")?.toggleAttribute("hidden", shownKind !== null);

    // The filter of a kind's fields must count anew.
    document.dispatchEvent(new Event("crdbook-channels"));
  }

  function storedNames() {
    try {
      return localStorage.getItem(STORAGE_KEY)?.split(" ") ?? [];
    } catch {
      return [];
    }
  }

  function store() {
    try {
      localStorage.setItem(STORAGE_KEY, hiddenNames().join(" "));
    } catch {
      // Storage is off, so the choice holds for this page only.
    }
  }

  start();
})();
