// The chooser of the changes page: from which release to which, and which changes.
//
// The choice is in the address, as in `?from=v1.2.0&to=v1.5.0&only=breaking&kind=Widget`.
"use strict";

(() => {
  const form = /** @type {HTMLFormElement} */ (document.querySelector(".chooser"));
  // A history without a change has no chooser, and a theme's own list may lack what this needs.
  if (!form || !document.querySelector(".impact-group")) return;

  const IMPACTS = ["breaking", "risky", "compatible", "docs"];

  const from = /** @type {HTMLSelectElement} */ (form.querySelector("[name=from]"));
  const to = /** @type {HTMLSelectElement} */ (form.querySelector("[name=to]"));
  const breakingOnly = /** @type {HTMLInputElement} */ (form.querySelector("[name=only]"));
  const kindBoxes = /** @type {HTMLInputElement[]} */ (all(form, "[name=kind]"));
  const kindMenu = /** @type {HTMLDetailsElement | null} */ (form.querySelector(".kind-choice"));
  const resetButton = /** @type {HTMLElement} */ (form.querySelector("[type=reset]"));
  const outcome = /** @type {HTMLElement} */ (form.querySelector(".outcome"));

  /** Every release that can be chosen. The newest comes first. */
  const releases = [to.options[0], ...from.options].map((option) => option.value);

  function start() {
    form.hidden = false;
    const unknown = readAddress();
    showChoice();
    if (unknown.length > 0) {
      outcome.prepend(`This history has nothing about ${unknown.join(" or ")}. `);
    }
    // The lines above the one that the address names may just have gone.
    document.querySelector(":target")?.scrollIntoView();

    form.addEventListener("change", onChange);
    resetButton.addEventListener("click", showEverything);
    addEventListener("click", closeKindMenuOnClickOutside);
    addEventListener("keydown", closeKindMenuOnEscape);
  }

  /**
   * @param {ParentNode} parent
   * @param {string} selector
   */
  function all(parent, selector) {
    return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
  }

  // The choice

  /** Sets the controls as the address says, and returns the names in it that they lack. */
  function readAddress() {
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

  /**
   * No upgrade starts at the newest release, so only an address can ask for that one.
   * @param {HTMLSelectElement} select
   * @param {string} name
   */
  function choose(select, name) {
    if (![...select.options].some((option) => option.value === name)) {
      select.add(new Option(name), select === from ? 0 : null);
    }
    select.value = name;
  }

  function writeAddress() {
    const query = new URLSearchParams();
    // Both ends are named, so that the link means the same after the next release.
    if (hasRange()) {
      query.set("from", from.value);
      query.set("to", to.value);
    }
    if (breakingOnly.checked) query.set("only", "breaking");
    for (const kind of chosenKinds()) {
      query.append("kind", kind);
    }
    history.replaceState(null, "", query.size > 0 ? `?${query}` : location.pathname);
  }

  function hasRange() {
    return from.value !== releases.at(-1) || to.value !== releases[0];
  }

  function chosenKinds() {
    return kindBoxes.filter((box) => box.checked).map((box) => box.value);
  }

  function onChange() {
    showChoice();
    writeAddress();
  }

  /** @param {Event} event */
  function showEverything(event) {
    event.preventDefault();
    form.reset();
    onChange();
    from.focus();
  }

  /** @param {Event} event */
  function closeKindMenuOnClickOutside(event) {
    if (kindMenu && !event.composedPath().includes(kindMenu)) kindMenu.open = false;
  }

  /** @param {KeyboardEvent} event */
  function closeKindMenuOnEscape(event) {
    if (event.key !== "Escape" || !kindMenu?.open) return;

    kindMenu.open = false;
    kindMenu.querySelector("summary")?.focus();
  }

  // The lines

  function showChoice() {
    const kinds = chosenKinds();
    const isChoosing = hasRange() || breakingOnly.checked || kinds.length > 0;
    // A reader who runs a release has its changes already.
    const range = releases.slice(releases.indexOf(to.value), releases.indexOf(from.value));

    for (const release of all(document, ".release")) {
      const isInRange = !isChoosing || range.includes(release.dataset.release ?? "");
      const groups = all(release, ".impact-group");
      for (const group of groups) {
        showLines(group, isInRange, kinds);
      }
      release.hidden = isChoosing && groups.every((group) => group.hidden);
      updateJumpLink(release);
    }
    for (const run of all(document, ".unchanged")) {
      run.hidden = isChoosing;
    }

    resetButton.hidden = !isChoosing;
    kindMenu?.querySelector("summary")?.replaceChildren(describeKinds(kinds));
    outcome.textContent = isChoosing ? describeOutcome(range) : "";
  }

  /**
   * @param {HTMLElement} group The lines of one release that have the same impact.
   * @param {boolean} isInRange
   * @param {string[]} kinds With none, every kind is shown.
   */
  function showLines(group, isInRange, kinds) {
    const isWanted = isInRange && (!breakingOnly.checked || group.dataset.impact === "breaking");
    for (const line of all(group, ".changes > li")) {
      const hasKind = kinds.length === 0 || kinds.includes(line.dataset.kind ?? "");
      line.hidden = !isWanted || !hasKind;
    }

    const count = countLines(group, group.dataset.impact ?? "");
    group.hidden = count === 0;
    group.querySelector(".count")?.replaceChildren(String(count));
  }

  /**
   * @param {ParentNode} parent
   * @param {string} impact
   */
  function countLines(parent, impact) {
    return all(parent, `[data-impact="${impact}"] .changes > li:not([hidden])`).length;
  }

  /** @param {HTMLElement} release */
  function updateJumpLink(release) {
    const hash = `#${release.querySelector("h2")?.id}`;
    const link = all(document, ".jump a").find((link) => link.getAttribute("href") === hash);
    const count = countLines(release, "breaking");

    link?.toggleAttribute("hidden", release.hidden);
    link?.querySelector(".breaking")?.toggleAttribute("hidden", count === 0);
    link?.querySelector(".count")?.replaceChildren(String(count));
  }

  /** @param {string[]} kinds */
  function describeKinds(kinds) {
    if (kinds.length === 0) return "All kinds";
    return kinds.length === 1 ? kinds[0] : `${kinds.length} kinds`;
  }

  /** @param {string[]} range The releases after `from`, up to `to`. */
  function describeOutcome(range) {
    if (range.length === 0) return `${to.value} does not come after ${from.value}.`;

    const counts = IMPACTS.map((impact) => ({ impact, count: countLines(document, impact) }))
      .filter(({ count }) => count > 0)
      .map(({ impact, count }) => `${count.toLocaleString("en")} ${impact}`);
    const nothing = breakingOnly.checked ? "no breaking changes" : "no changes";
    return `From ${from.value} to ${to.value}: ${counts.join(", ") || nothing}.`;
  }

  start();
})();
