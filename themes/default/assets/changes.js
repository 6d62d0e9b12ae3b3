// Bundled from crdbook's themes/scripts/changes/, which has the comments.
"use strict";
(() => {
  // shared/counts.js
  function formatCount(count) {
    return count.toLocaleString("en");
  }

  // shared/dropdown.js
  function setUpDropdown(dropdown) {
    if (!(dropdown instanceof HTMLDetailsElement)) return;
    addEventListener("click", (event) => {
      if (!event.composedPath().includes(dropdown)) dropdown.open = false;
    });
    addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !dropdown.open) return;
      dropdown.open = false;
      dropdown.querySelector("summary")?.focus();
    });
  }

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

  // shared/once.js
  function once(make) {
    let value;
    return () => value ??= make();
  }

  // changes/choice.js
  var controls = once(() => {
    const form = (
      /** @type {HTMLFormElement} */
      findElement(".chooser")
    );
    return {
      form,
      from: (
        /** @type {HTMLSelectElement} */
        findElement("[name=from]", form)
      ),
      to: (
        /** @type {HTMLSelectElement} */
        findElement("[name=to]", form)
      ),
      breakingOnly: (
        /** @type {HTMLInputElement} */
        findElement("[name=only]", form)
      ),
      kindBoxes: (
        /** @type {HTMLInputElement[]} */
        findElements("[name=kind]", form)
      ),
      kindMenu: form.querySelector(".kind-choice"),
      resetButton: findElement("[type=reset]", form),
      outcome: findElement(".outcome", form)
    };
  });
  var allReleases = once(() => {
    const { from, to } = controls();
    return [to.options[0], ...from.options].map((option) => option.value).filter(Boolean);
  });
  function currentChoice() {
    const { from, to, breakingOnly, kindBoxes } = controls();
    const releases = allReleases();
    const numberOf = (name) => releases.length - 1 - releases.indexOf(name);
    const start = from.value ? releases.indexOf(from.value) : releases.length;
    return {
      from: from.value,
      to: to.value,
      // A reader who runs a release has its changes already.
      range: releases.slice(releases.indexOf(to.value), start),
      hasRange: from.value !== "" || to.value !== releases[0],
      upgrade: from.value ? { from: numberOf(from.value), to: numberOf(to.value) } : null,
      isBreakingOnly: breakingOnly.checked,
      kinds: kindBoxes.filter((box) => box.checked).map((box) => box.value)
    };
  }
  function isEverything({ hasRange, isBreakingOnly, kinds }) {
    return !hasRange && !isBreakingOnly && kinds.length === 0;
  }
  function readAddress() {
    const { from, to, breakingOnly, kindBoxes } = controls();
    const releases = allReleases();
    const query = new URLSearchParams(location.search);
    const kinds = query.getAll("kind");
    const unknown = kinds.filter((kind) => !kindBoxes.some((box) => box.value === kind));
    for (const select of [from, to]) {
      const name = query.get(select.name);
      if (name === null) continue;
      if (releases.includes(name)) {
        choose(select, name);
      } else {
        unknown.push(name);
      }
    }
    breakingOnly.checked = query.get("only") === "breaking";
    for (const box of kindBoxes) {
      box.checked = kinds.includes(box.value);
    }
    return unknown;
  }
  function choose(select, name) {
    if (![...select.options].some((option) => option.value === name)) {
      select.add(new Option(name), select === controls().from ? 1 : null);
    }
    select.value = name;
  }
  function writeAddress({ from, to, hasRange, isBreakingOnly, kinds }) {
    const query = new URLSearchParams();
    if (hasRange) {
      if (from) query.set("from", from);
      query.set("to", to);
    }
    if (isBreakingOnly) query.set("only", "breaking");
    for (const kind of kinds) {
      query.append("kind", kind);
    }
    history.replaceState(history.state, "", query.size > 0 ? `?${query}` : location.pathname);
  }

  // changes/lines.js
  function showChosenLines(choice) {
    const isChoosing = !isEverything(choice);
    for (const release of findElements(".release")) {
      const isInRange = !isChoosing || choice.range.includes(release.dataset.release ?? "");
      const groups = findElements(".impact-group", release);
      for (const group of groups) {
        showLines(group, isInRange, choice);
      }
      release.hidden = isChoosing && groups.every((group) => group.hidden);
      updateJumpLink(release, choice);
    }
    for (const run of findElements(".unchanged")) {
      run.hidden = isChoosing;
    }
  }
  function showLines(group, isInRange, choice) {
    const { isBreakingOnly, kinds, upgrade } = choice;
    const isWanted = isInRange && (!isBreakingOnly || group.dataset.impact === "breaking");
    for (const line of findElements(".changes > li", group)) {
      const hasKind = kinds.length === 0 || kinds.includes(line.dataset.kind ?? "");
      const isTrue = upgrade ? holdsFor(upgrade, line.dataset.spans) : !("forUpgrades" in line.dataset);
      line.hidden = !isWanted || !hasKind || !isTrue;
    }
    const count = countShown(group, group.dataset.impact ?? "", choice);
    group.hidden = count === 0;
    group.querySelector(".count")?.replaceChildren(String(count));
  }
  function holdsFor({ from, to }, spans) {
    if (spans === void 0) return true;
    return spans.split(" ").some((span) => {
      const [firstFrom, lastFrom, firstTo, lastTo] = span.split(/[-:]/).map(Number);
      return firstFrom <= from && from <= lastFrom && firstTo <= to && to <= lastTo;
    });
  }
  function countShown(parent, impact, { upgrade }) {
    const lines = findElements(`[data-impact="${impact}"] .changes > li:not([hidden])`, parent);
    if (!upgrade) return lines.length;
    return lines.reduce((sum, line) => sum + Number(line.dataset.total ?? 1), 0);
  }
  function updateJumpLink(release, choice) {
    const hash = `#${release.querySelector("h2")?.id}`;
    const link = findElements(".jump a").find((link2) => link2.getAttribute("href") === hash);
    const count = countShown(release, "breaking", choice);
    link?.toggleAttribute("hidden", release.hidden);
    link?.querySelector(".breaking")?.toggleAttribute("hidden", count === 0);
    link?.querySelector(".count")?.replaceChildren(String(count));
  }

  // changes/chooser.js
  var IMPACTS = ["breaking", "risky", "compatible", "docs"];
  function setUpChooser() {
    const { form, kindMenu, resetButton, outcome } = controls();
    form.hidden = false;
    const unknown = readAddress();
    showChoice();
    keepChoiceInLinks();
    if (unknown.length > 0) {
      outcome.prepend(`This history has nothing about ${unknown.join(" or ")}. `);
    }
    document.querySelector(":target")?.scrollIntoView();
    form.addEventListener("change", onChange);
    resetButton.addEventListener("click", showEverything);
    setUpDropdown(kindMenu);
  }
  function onChange() {
    showChoice();
    writeAddress(currentChoice());
    keepChoiceInLinks();
  }
  function keepChoiceInLinks() {
    for (const link of document.querySelectorAll(".title .versions a")) {
      if (link instanceof HTMLAnchorElement) link.search = location.search;
    }
  }
  function showEverything(event) {
    event.preventDefault();
    controls().form.reset();
    onChange();
    controls().from.focus();
  }
  function showChoice() {
    const { kindMenu, resetButton, outcome } = controls();
    const choice = currentChoice();
    showChosenLines(choice);
    resetButton.hidden = isEverything(choice);
    kindMenu?.querySelector("summary")?.replaceChildren(describeKinds(choice.kinds));
    outcome.textContent = isEverything(choice) ? "" : describeOutcome(choice);
  }
  function describeKinds(kinds) {
    if (kinds.length === 0) return "All kinds";
    return kinds.length === 1 ? kinds[0] : `${kinds.length} kinds`;
  }
  function describeOutcome(choice) {
    const { from, to, range, upgrade } = choice;
    if (range.length === 0) return `${to} does not come after ${from}.`;
    const impacts = IMPACTS.filter((impact) => !upgrade || impact !== "docs");
    const counts = impacts.map((impact) => ({ impact, count: countShown(document, impact, choice) })).filter(({ count }) => count > 0).map(({ impact, count }) => `${formatCount(count)} ${impact}`);
    const subject = upgrade ? `From ${from} to ${to}` : `In all releases up to ${to}`;
    return `${subject}: ${counts.join(", ") || describeNothing(choice)}.`;
  }
  function describeNothing(choice) {
    if (choice.isBreakingOnly) return "no breaking changes";
    return countShown(document, "docs", choice) > 0 ? "only words change" : "no changes";
  }

  // changes/main.js
  if (document.querySelector(".chooser")) setUpChooser();
})();
