// The reader's choice: from which release to which, and which changes.
//
// It is in the controls, and in the address: `?from=v1.2.0&to=v1.5.0&only=breaking&kind=Widget`.
import { findElement, findElements } from "../shared/dom.js";
import { once } from "../shared/once.js";

/**
 * @typedef {object} Choice
 * @property {string} from With none, the page shows each release's own changes.
 * @property {string} to
 * @property {string[]} range The releases after `from`, up to `to`.
 * @property {boolean} hasRange Whether the reader has chosen a release.
 * @property {Upgrade | null} upgrade
 * @property {boolean} isBreakingOnly
 * @property {string[]} kinds With none, every kind is shown.
 */

/**
 * The numbers of the two chosen releases. The oldest release has the number 0.
 * @typedef {{from: number, to: number}} Upgrade
 */

export const controls = once(() => {
  const form = /** @type {HTMLFormElement} */ (findElement(".chooser"));
  return {
    form,
    from: /** @type {HTMLSelectElement} */ (findElement("[name=from]", form)),
    to: /** @type {HTMLSelectElement} */ (findElement("[name=to]", form)),
    breakingOnly: /** @type {HTMLInputElement} */ (findElement("[name=only]", form)),
    kindBoxes: /** @type {HTMLInputElement[]} */ (findElements("[name=kind]", form)),
    kindMenu: form.querySelector(".kind-choice"),
    resetButton: findElement("[type=reset]", form),
    outcome: findElement(".outcome", form),
  };
});

/** Every release that can be chosen. The newest comes first. */
const allReleases = once(() => {
  const { from, to } = controls();
  return [to.options[0], ...from.options].map((option) => option.value).filter(Boolean);
});

/** @returns {Choice} */
export function currentChoice() {
  const { from, to, breakingOnly, kindBoxes } = controls();
  const releases = allReleases();
  const numberOf = (/** @type {string} */ name) => releases.length - 1 - releases.indexOf(name);
  const start = from.value ? releases.indexOf(from.value) : releases.length;
  return {
    from: from.value,
    to: to.value,
    // A reader who runs a release has its changes already.
    range: releases.slice(releases.indexOf(to.value), start),
    hasRange: from.value !== "" || to.value !== releases[0],
    upgrade: from.value ? { from: numberOf(from.value), to: numberOf(to.value) } : null,
    isBreakingOnly: breakingOnly.checked,
    kinds: kindBoxes.filter((box) => box.checked).map((box) => box.value),
  };
}

/** @param {Choice} choice */
export function isEverything({ hasRange, isBreakingOnly, kinds }) {
  return !hasRange && !isBreakingOnly && kinds.length === 0;
}

/** Sets the controls as the address says, and returns the names in it that they lack. */
export function readAddress() {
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

/**
 * No upgrade starts at the newest release, so only an address can ask for that one.
 * @param {HTMLSelectElement} select
 * @param {string} name
 */
function choose(select, name) {
  if (![...select.options].some((option) => option.value === name)) {
    select.add(new Option(name), select === controls().from ? 1 : null);
  }
  select.value = name;
}

/** @param {Choice} choice */
export function writeAddress({ from, to, hasRange, isBreakingOnly, kinds }) {
  const query = new URLSearchParams();
  // Both ends are named, so that the link means the same after the next release.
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
