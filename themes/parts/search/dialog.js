// The dialog, and its keys.
/* global search, createTypeOption, createGuideOption, createPlaceOption, element */

const MAX_OTHER_PLACES = 200;

const INPUT_LABEL = "Search kinds, fields and descriptions";
const WARM_UP_QUERY = "spec name";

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
const dialog = element(
  "dialog",
  { class: "search", "aria-label": "Search" },
  input,
  list,
  statusLine,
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
  const results = await search(WARM_UP_QUERY).catch(() => []);
  for (const result of results) {
    createOptions(result);
  }
}

/** @param {Event} event */
function closeDialogOnClick({ target }) {
  const isOnBackdrop = target === dialog;
  const isOnLink = target instanceof Element && target.closest("a") !== null;

  if (isOnBackdrop || isOnLink) dialog.close();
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
  const results = await search(query).catch(() => null);

  // The reader has typed on, and a later update will show that.
  if (query !== input.value) return;

  list.replaceChildren(...(results ?? []).flatMap(createOptions));
  list.hidden = false;
  selectOption(0);
  statusLine.textContent = statusMessage(query, results);

  // Tests and benchmarks wait for this.
  dialog.dataset.query = query;
}

/**
 * @param {string} query
 * @param {Result[] | null} results Null if the search failed.
 */
function statusMessage(query, results) {
  if (!results) return "The search index did not load.";
  if (!query.trim()) return "Type a kind, a field, or a few words.";
  if (results.length === 0) return "Nothing found.";
  return "↑ ↓ to choose, Enter to open, Esc to close";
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

/**
 * One option for the result, and a second that unfolds its other places if it has any.
 * @param {Result} result
 * @returns {HTMLElement[]}
 */
function createOptions({ name, summary, url, importPath, places }) {
  if (url && importPath) return [createTypeOption(name, importPath, summary, url)];
  if (url) return [createGuideOption(name, summary, url)];

  const [bestPlace, ...otherPlaces] = places;
  const option = createPlaceOption(bestPlace, name, summary);
  if (otherPlaces.length === 0) return [option];

  return [option, createMoreOption(otherPlaces, name)];
}

/**
 * @param {Place[]} places
 * @param {string} name
 */
function createMoreOption(places, name) {
  const noun = places.length > 1 ? "places" : "place";
  const label = `Also in ${places.length} other ${noun}`;

  const option = element("div", { role: "option", class: "more" }, label);
  option.addEventListener("click", () => replaceWithPlaces(option, places, name));
  return option;
}

/**
 * @param {HTMLElement} moreOption
 * @param {Place[]} places
 * @param {string} name
 */
function replaceWithPlaces(moreOption, places, name) {
  const position = [...list.children].indexOf(moreOption);
  const shown = places.slice(0, MAX_OTHER_PLACES);
  moreOption.replaceWith(...shown.map((place) => createPlaceOption(place, name, "")));

  if (places.length > shown.length) {
    const advice = "Add a kind to your search to find the rest.";
    statusLine.textContent = `Showing ${shown.length} of them. ${advice}`;
  }

  selectOption(position);
  input.focus();
}

start();
