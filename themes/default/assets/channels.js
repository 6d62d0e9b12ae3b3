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
    return [...new Set(unticked.map((box) => box.getAttribute("value") ?? ""))];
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

  // shared/counts.js
  function formatCount(count) {
    return count.toLocaleString("en");
  }
  function counted(count, noun) {
    return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
  }

  // channels/counts.js
  var COUNTED = ":scope > .field, :scope > dl > div, :scope > ul > li[data-scope]";
  var COUNT = /^[\d,]+ ((?:known )?\w+?)s?\b/;
  function updateCounts() {
    const parts = findElements("details [data-channels]");
    for (const fold of new Set(parts.map((part) => part.closest("details")))) {
      const members = fold ? findElements(COUNTED, fold) : [];
      const summary = fold?.querySelector("summary");
      if (summary && members.length > 0) recount(summary, members.filter(isShown).length);
    }
    updateExtent();
  }
  function isShown(part) {
    return !part.classList.contains("off-channel");
  }
  function recount(summary, count) {
    const label = (summary.querySelector(".quiet") ?? summary).lastChild;
    if (label?.nodeValue)
      label.nodeValue = label.nodeValue.replace(COUNT, (_, noun) => counted(count, noun));
  }
  function updateExtent() {
    const extent = document.querySelector(".extent");
    if (!(extent instanceof HTMLElement)) return;
    const lists = findElements(".kinds tbody, .directory ul").map((list) => [...list.children]);
    const shown = lists.map((kinds) => kinds.filter(isShown)).filter((kinds) => kinds.length > 0);
    const inWords = `${counted(shown.flat().length, "kind")} in ${counted(shown.length, "group")}`;
    extent.dataset.whole ??= extent.textContent ?? "";
    extent.textContent = lists.flat().every(isShown) ? extent.dataset.whole : inWords;
  }

  // channels/choice.js
  function setUpChoice() {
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
    return (
      /** @type {HTMLInputElement[]} */
      findElements(".channel-choice input")
    );
  }
  function choose({ value, checked }) {
    for (const box of allBoxes()) {
      if (box.value === value) box.checked = checked;
    }
    showChosen();
    saveChoice(storageKey(), hiddenChannels().join(" "));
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
    updateCounts();
    document.dispatchEvent(new Event(CHANNELS_CHANGED));
  }

  // channels/main.js
  if (document.querySelector(".channel-choice")) setUpChoice();
})();
