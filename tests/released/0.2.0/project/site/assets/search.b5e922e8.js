"use strict";
(() => {
// Loads the files of the search. A page on file:// may not fetch, so each is a script that calls
// `crdbookShard`.
/* exported home, loadShard, runSearch */

const SHARD_TIMEOUT_MS = 15_000;

/** The way from this page to the root of its site or release. */
const home = document.documentElement.dataset.home ?? "";

/** @type {Map<string, Promise<unknown>>} The shards that are loaded or on their way. */
const shards = new Map();
/** @type {Map<string, (content: unknown) => void>} */
const shardReceivers = new Map();

/** @type {Engine | null} */
let engine = null;

/**
 * The code that ranks is loaded with the index, since most visits need neither.
 * @param {string} typed
 */
async function runSearch(typed) {
  engine ??= await startEngine();
  return engine(typed);
}

async function startEngine() {
  const [create] = await Promise.all([loadShard("engine"), loadShard("index")]);
  return /** @type {(load: typeof loadShard) => Engine} */ (create)(loadShard);
}

/**
 * @param {string} name
 * @param {number} [bytes] Keeps a cached shard of an earlier build from being taken for this one.
 */
function loadShard(name, bytes) {
  const known = shards.get(name);
  if (known) return known;

  const loading = new Promise((resolve, reject) => {
    const fail = () => reject(new Error(`cannot load ${name}`));
    shardReceivers.set(name, resolve);

    const script = document.createElement("script");
    const query = bytes ? `?${bytes}` : "";
    script.src = `${home}search/${name}.js${query}`;
    script.onerror = fail;
    // A sound shard has been received by then, and this does nothing.
    script.onload = fail;
    setTimeout(fail, SHARD_TIMEOUT_MS);
    document.head.append(script);
  });
  // The next search tries again.
  loading.catch(() => shards.delete(name));

  shards.set(name, loading);
  return loading;
}

/**
 * @param {string} name
 * @param {unknown} content
 */
function receiveShard(name, content) {
  const receive = shardReceivers.get(name);
  if (receive) receive(content);
}

Object.assign(window, { crdbookShard: receiveShard });

// Makes the links that the list of results shows.
/* global home */
/* exported createResultOption, createPlaceOption, element */

/**
 * The link to a result, which for a field is its best place.
 * @param {Result} result
 */
function createResultOption({ sort, name, summary, places, url, importPath }) {
  if (places.length > 0) return createPlaceOption(places[0], name, summary);

  const option = element("a", { role: "option", tabindex: "-1", href: home + url });
  if (sort === "guide") {
    const afterTitle = summary ? ` › ${summary}` : "";
    option.append(
      element("span", { class: "place" }, "Guide"),
      element("span", { class: "path guide" }, element("b", {}, name), afterTitle),
    );
  } else {
    option.append(
      element("span", { class: "place" }, sort === "type" ? `Type in ${importPath}` : "API group"),
      element("span", { class: "path" }, element("b", {}, name)),
      element("span", { class: "gist" }, summary),
    );
  }
  return option;
}

/**
 * @param {Place} place
 * @param {string} name
 * @param {string} summary
 */
function createPlaceOption(place, name, summary) {
  const { kind, version, path, channels } = place;
  const [group, kindName] = kind;
  const fragment = path ? `#${encodeURIComponent(path)}` : "";
  const href = `${home}${group}/${kindName}/${version}/index.html${fragment}`;

  return element(
    "a",
    { role: "option", tabindex: "-1", href },
    element("span", { class: "place" }, `${group}/${version}`),
    createPathLabel(place, name),
    ...channels.flatMap((channel) => [" ", element("span", { class: "channel" }, channel)]),
    element("span", { class: "gist" }, summary),
  );
}

/**
 * The kind and the path, with the last name in bold. A long one is broken only after a dot.
 * @param {Place} place
 * @param {string} name
 */
function createPathLabel({ kind: [, kindName], path }, name) {
  if (!path) return element("span", { class: "path" }, element("b", {}, kindName));

  // A path escapes the dots and backslashes within a name.
  const escapedName = name.replace(/[.\\]/g, "\\$&");
  const nameStart = path.length - escapedName.length;
  const steps = `${kindName}.${path.slice(0, nameStart)}`.split(/(?<=\.)/);

  return element(
    "span",
    { class: "path" },
    ...steps.flatMap((step) => [step, element("wbr", {})]),
    element("b", {}, path.slice(nameStart)),
  );
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function element(tag, attributes, ...children) {
  const created = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    created.setAttribute(name, value);
  }
  created.append(...children);
  return created;
}

// Lays out the results, with an option wherever there is more to unfold.
/* global createResultOption, createPlaceOption, element */
/* exported createOptions, describeAnswer */

const RESULTS_AT_FIRST = 20;
/** More kinds than this would push the fields out of sight. */
const KINDS_AT_FIRST = 8;
const OPTIONS_PER_UNFOLDING = 200;

/**
 * @param {Result[]} results
 * @returns {HTMLElement[]}
 */
function createOptions(results) {
  const kinds = results.filter(({ sort }) => sort === "kind");
  const furtherKinds = kinds.slice(KINDS_AT_FIRST);
  const isFurther = new Set(furtherKinds);
  const listed = results.filter((result) => !isFurther.has(result));

  /** @param {Result} result */
  const optionsOfListed = (result) => {
    const options = optionsOf(result);
    if (furtherKinds.length > 0 && result === kinds[KINDS_AT_FIRST - 1]) {
      const label = `${KINDS_AT_FIRST} of ${kinds.length} kinds. Show the others`;
      options.push(createMoreOption(label, furtherKinds, optionsOf));
    }
    return options;
  };

  const options = listed.slice(0, RESULTS_AT_FIRST).flatMap(optionsOfListed);
  const rest = listed.slice(RESULTS_AT_FIRST);
  if (rest.length > 0) options.push(createMoreOption("Show more results", rest, optionsOfListed));
  return options;
}

/**
 * One option for the result, and a second that unfolds its other places if it has any.
 * @param {Result} result
 * @returns {HTMLElement[]}
 */
function optionsOf(result) {
  const option = createResultOption(result);
  const otherPlaces = result.places.slice(1);
  if (otherPlaces.length === 0) return [option];

  const noun = otherPlaces.length > 1 ? "places" : "place";
  const label = `Also in ${otherPlaces.length.toLocaleString("en")} other ${noun}`;
  const optionsOfPlace = (/** @type {Place} */ place) => [
    createPlaceOption(place, result.name, ""),
  ];
  return [option, createMoreOption(label, otherPlaces, optionsOfPlace)];
}

/**
 * An option that a click replaces with those of the items.
 * @template Item
 * @param {string} label
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement[]} optionsOfItem
 * @returns {HTMLElement}
 */
function createMoreOption(label, items, optionsOfItem) {
  const option = element("div", { role: "option", class: "more" }, label);
  option.addEventListener("click", () => {
    const options = items.slice(0, OPTIONS_PER_UNFOLDING).flatMap(optionsOfItem);
    const rest = items.slice(OPTIONS_PER_UNFOLDING);
    if (rest.length > 0) {
      options.push(
        createMoreOption(`${rest.length.toLocaleString("en")} more`, rest, optionsOfItem),
      );
    }
    option.replaceWith(...options);
  });
  return option;
}

/**
 * Says how the results differ from what was asked for. It is empty if they do not.
 * @param {Answer} answer
 */
function describeAnswer({ results, missingWords, correction, lacksShards }) {
  if (lacksShards) return "A part of the search index did not load, so results may be missing.";
  if (results.length === 0) return "Nothing found.";
  if (correction) return `Searched for “${correction.meant}” in place of “${correction.typed}”.`;
  if (missingWords.length === 0) return "";

  const lacked = missingWords.map((word) => `“${word}”`).join(", ");
  return `Nothing matches every word. The best match lacks ${lacked}.`;
}

// The dialog, and its keys.
/* global runSearch, createOptions, describeAnswer, element */

/** A search that takes longer than this says that it is loading. */
const LOADING_NOTICE_MS = 200;

const INPUT_LABEL = "Search kinds, fields and descriptions";
const WARM_UP_QUERY = "timeout";

const input = element("input", {
  role: "combobox",
  "aria-label": INPUT_LABEL,
  "aria-controls": ".results",
  "aria-expanded": "false",
  placeholder: INPUT_LABEL,
  autocomplete: "off",
  autocapitalize: "off",
  spellcheck: "false",
});
const list = element("div", { role: "listbox", id: ".results", "aria-label": "Results" });
const statusLine = element("p", { role: "status" });
const closeButton = element("button", { type: "button" }, "Close");
const dialog = element(
  "dialog",
  { class: "search", "aria-label": "Search" },
  element("div", { class: "query" }, input, closeButton),
  statusLine,
  list,
  element("p", { class: "keys" }, "↑ ↓ to choose, Enter to open, Esc to close"),
);

let selectedPosition = 0;
/** Touching the scroll position forces a layout, so it is reset only after a scroll. */
let hasListScrolled = false;
let latestUpdate = Promise.resolve();

function start() {
  document.querySelector(".open-search")?.addEventListener("click", openDialog);
  addEventListener("keydown", openDialogOnShortcut);

  input.addEventListener("input", startUpdate);
  input.addEventListener("keydown", onKeyInDialog);
  list.addEventListener("scroll", () => {
    hasListScrolled = true;
  });
  list.addEventListener("click", selectUnfolded, { capture: true });
  dialog.addEventListener("click", closeDialogOnClick);
}

/** @param {KeyboardEvent} event */
function openDialogOnShortcut(event) {
  const isSlash = event.key === "/" && !isTextField(event.target);
  const isControlK = event.key === "k" && (event.ctrlKey || event.metaKey);

  if (!dialog.open && (isSlash || isControlK)) {
    event.preventDefault();
    openDialog();
  }
}

/**
 * Whether the reader may be typing there.
 * @param {EventTarget | null} target
 */
function isTextField(target) {
  // For a moment after the dialog has closed, its input still has the focus.
  if (target === input) return false;

  const selector = "input:not([type=checkbox]), textarea, [contenteditable]";
  return target instanceof Element && target.matches(selector);
}

function openDialog() {
  if (!dialog.isConnected) {
    document.body.append(dialog);
    warmUp();
  }

  dialog.showModal();
  input.select();
  selectOption(selectedPosition);
  startUpdate();
}

/** While the reader reaches for the keys, a search that nobody sees gets this code compiled. */
async function warmUp() {
  const answer = await runSearch(WARM_UP_QUERY).catch(() => null);
  createOptions(answer?.results ?? []);
}

/** @param {Event} event */
function closeDialogOnClick({ target }) {
  const isOnBackdrop = target === dialog;
  const isOnLink = target instanceof Element && target.closest("a") !== null;

  if (isOnBackdrop || isOnLink || target === closeButton) dialog.close();
}

/** @param {KeyboardEvent} event */
function onKeyInDialog(event) {
  // An input method needs these keys itself.
  if (event.isComposing) return;

  if (event.key === "ArrowDown") {
    event.preventDefault();
    selectOption(selectedPosition + 1);
  } else if (event.key === "ArrowUp") {
    event.preventDefault();
    selectOption(selectedPosition - 1);
  } else if (event.key === "Enter") {
    event.preventDefault();
    openSelectedOption();
  }
}

async function openSelectedOption() {
  // A quick typist presses Enter before the results are there.
  await latestUpdate;

  const option = list.children[selectedPosition];
  if (option instanceof HTMLElement) option.click();
}

function startUpdate() {
  latestUpdate = updateResults();
}

async function updateResults() {
  const query = input.value;
  const loadingNotice = setTimeout(showLoading, LOADING_NOTICE_MS, query);
  const answer = await runSearch(query).catch(() => null);
  clearTimeout(loadingNotice);

  // The reader has typed on, and a later update will show that.
  if (query !== input.value) return;

  list.replaceChildren(...createOptions(answer?.results ?? []));
  list.ariaBusy = "false";
  selectOption(0);
  statusLine.textContent = statusMessage(query, answer);

  // Tests and benchmarks wait for this.
  dialog.dataset.query = query;
}

/** @param {string} query */
function showLoading(query) {
  if (query !== input.value) return;

  list.ariaBusy = "true";
  statusLine.textContent = "Loading…";
}

/**
 * @param {string} query
 * @param {Answer | null} answer Null if the search failed.
 */
function statusMessage(query, answer) {
  if (!answer) return "The search index did not load. Type on to try again.";
  if (!query.trim()) return "Type a kind, a field or a few words, or paste a path or an error.";
  return describeAnswer(answer);
}

/**
 * Selects the first of the options that a click on "more" has put in its place.
 * @param {Event} event
 */
function selectUnfolded({ target }) {
  if (!(target instanceof Element) || !target.matches(".more")) return;

  // This listener runs while the clicked option is still in the list.
  const position = [...list.children].indexOf(target);
  setTimeout(() => selectOption(position));
  input.focus();
}

/** @param {number} position One step past either end of the list leads to its other end. */
function selectOption(position) {
  const options = [...list.children];
  const hasOptions = options.length > 0;
  selectedPosition = hasOptions ? (position + options.length) % options.length : 0;

  for (const [number, option] of options.entries()) {
    option.id = `.result-${number}`;
    option.setAttribute("aria-selected", String(number === selectedPosition));
  }
  scrollToSelectedOption();

  input.setAttribute("aria-expanded", String(hasOptions));
  input.setAttribute("aria-activedescendant", options[selectedPosition]?.id ?? "");
  list.hidden = !hasOptions;
}

function scrollToSelectedOption() {
  if (selectedPosition > 0) {
    list.children[selectedPosition].scrollIntoView({ block: "nearest" });
  } else if (hasListScrolled) {
    list.scrollTop = 0;
  }
  hasListScrolled = false;
}

start();

// On the page for a wrong address, lists the pages that are nearest to it.
/* global home, runSearch, createResultOption, element */

const NEAREST_PAGES = 4;
/** These parts of an address are the site's own, and say nothing of what was wanted. */
const FRAMEWORK = /^releases\/[^/]+\/|^(guides|types|schemas)\/|(index)?\.(html|md|json)$/g;

/** @param {Element} holder */
async function listNearestPages(holder) {
  const siteRoot = new URL(home || ".", location.href).pathname;
  const path = location.pathname.slice(siteRoot.length).replace(FRAMEWORK, "");
  const { results } = await runSearch(decodeURIComponent(`${path} ${location.hash}`));

  const list = element("ul", {});
  for (const result of results.slice(0, NEAREST_PAGES)) {
    const link = createResultOption(result);
    link.removeAttribute("role");
    link.removeAttribute("tabindex");
    list.append(element("li", {}, link));
  }
  holder.append(list);
  holder.toggleAttribute("hidden", results.length === 0);
}

const nearestPages = document.querySelector(".nearest-pages");
// Without suggestions, the page still offers the way home.
if (nearestPages) listNearestPages(nearestPages).catch(() => {});
})();
