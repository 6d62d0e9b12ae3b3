// Bundled from crdbook's themes/scripts/directory/, which has the comments.
"use strict";
(() => {
  // shared/dom.js
  function findElement(selector, parent = document) {
    return (
      /** @type {HTMLElement} */
      parent.querySelector(selector)
    );
  }
  function findElements(selector, parent = document) {
    return (
      /** @type {HTMLElement[]} */
      [...parent.querySelectorAll(selector)]
    );
  }

  // shared/channels.js
  var CHANNELS_CHANGED = "crdbook-channels";

  // shared/counts.js
  function formatCount(count) {
    return count.toLocaleString("en");
  }
  function counted(count, noun) {
    return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
  }

  // shared/once.js
  function once(make) {
    let value;
    return () => value ??= make();
  }

  // directory/filter.js
  var MOST_KINDS_UNFOLDED = 120;
  var form = once(() => findElement(".kind-filter"));
  var allGroups = once(
    () => (
      /** @type {HTMLDetailsElement[]} */
      findElements("details[data-group]")
    )
  );
  var wordsInput = once(() => (
    /** @type {HTMLInputElement} */
    findElement("input", form())
  ));
  var scopeChoice = once(() => (
    /** @type {HTMLSelectElement} */
    findElement("select", form())
  ));
  function setUpKindFilter() {
    applyFilter();
    form().addEventListener("input", () => {
      const kindCount = applyFilter();
      unfoldMatches(kindCount);
    });
    document.addEventListener(CHANNELS_CHANGED, applyFilter);
    form().addEventListener("submit", (event) => event.preventDefault());
    form().hidden = false;
  }
  function applyFilter() {
    const groups = allGroups();
    const words = wordsInput().value.toLowerCase().split(/\s+/).filter(Boolean);
    let kindCount = 0;
    for (const group of groups) {
      const matching = filterKinds(group, words);
      group.hidden = matching === 0;
      kindCount += matching;
    }
    const shown = groups.filter((group) => !group.hidden);
    const isFiltered = words.length > 0 || scopeChoice().value !== "";
    const outcome = `${counted(kindCount, "kind")} in ${counted(shown.length, "group")}`;
    findElement(".tally", form()).textContent = isFiltered ? outcome : "";
    return kindCount;
  }
  function unfoldMatches(kindCount) {
    const hasWords = wordsInput().value.trim() !== "";
    for (const group of allGroups()) {
      group.open = !group.hidden && hasWords && kindCount <= MOST_KINDS_UNFOLDED;
    }
  }
  function filterKinds(group, words) {
    let matching = 0;
    for (const kind of group.querySelectorAll("li")) {
      const names = `${group.dataset.group} ${kind.querySelector("a")?.text}`.toLowerCase();
      const hasScope = scopeChoice().value === "" || kind.dataset.scope === scopeChoice().value;
      kind.hidden = !hasScope || !words.every((word) => names.includes(word));
      if (!kind.hidden && !kind.classList.contains("off-channel")) matching += 1;
    }
    return matching;
  }

  // directory/main.js
  if (document.querySelector(".kind-filter")) setUpKindFilter();
})();
