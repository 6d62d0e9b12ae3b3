// The dialog, and its keys.
import { showChannels } from "../shared/channels.js";
import { createElement, targetOf } from "../shared/dom.js";
import { once } from "../shared/once.js";
import { remember } from "../shared/visits.js";
import { channelsOf, createOptions, describeAnswer } from "./listing.js";
import { runSearch } from "./loader.js";
import { createScopeChoice, searchRoot } from "./scope.js";

/** @import { Answer } from "../engine/records.js" */

/** A search that takes longer than this says that it is loading. */
const LOADING_NOTICE_MS = 200;

const INPUT_LABEL = "Search kinds, fields and descriptions";
const WARM_UP_QUERY = "timeout";

const dialogParts = once(createDialog);

let selectedPosition = 0;
/** Touching the scroll position forces a layout, so it is reset only after a scroll. */
let hasListScrolled = false;
let latestUpdate = Promise.resolve();

export function setUpDialog() {
  const { dialog, input, list } = dialogParts();
  document.querySelector(".open-search")?.addEventListener("click", openDialog);
  addEventListener("keydown", openDialogOnShortcut);

  input.value = remember("search", () => input.value) ?? "";
  input.addEventListener("input", startUpdate);
  input.addEventListener("keydown", onKeyInDialog);
  list.addEventListener("scroll", () => {
    hasListScrolled = true;
  });
  list.addEventListener("click", selectUnfolded, { capture: true });
  dialog.addEventListener("click", closeDialogOnClick);
}

function createDialog() {
  const input = createElement("input", {
    role: "combobox",
    "aria-label": INPUT_LABEL,
    "aria-controls": ".results",
    "aria-expanded": "false",
    placeholder: INPUT_LABEL,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const list = createElement("div", { role: "listbox", id: ".results", "aria-label": "Results" });
  const statusLine = createElement("p", { role: "status" });
  const closeButton = createElement("button", { type: "button" }, "Close");
  const dialog = createElement(
    "dialog",
    { class: "search", "aria-label": "Search" },
    createElement("div", { class: "query" }, input, closeButton),
    ...createScopeChoice(onScopeChange),
    statusLine,
    list,
    createElement("p", { class: "keys" }, "↑ ↓ to choose, Enter to open, Esc to close"),
  );
  return { dialog, input, list, statusLine, closeButton };
}

/** @param {KeyboardEvent} event */
function openDialogOnShortcut(event) {
  const isSlash = event.key === "/" && !isTextField(event.target);
  const isControlK = event.key === "k" && (event.ctrlKey || event.metaKey);

  if (!dialogParts().dialog.open && (isSlash || isControlK)) {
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
  if (target === dialogParts().input) return false;

  const selector = "input:not([type=checkbox]), textarea, [contenteditable]";
  return target instanceof Element && target.matches(selector);
}

function openDialog() {
  const { dialog, input } = dialogParts();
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
function closeDialogOnClick(event) {
  const { dialog, closeButton } = dialogParts();
  const isOnBackdrop = event.target === dialog;

  if (isOnBackdrop || targetOf(event, "a") || event.target === closeButton) dialog.close();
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

  const option = dialogParts().list.children[selectedPosition];
  if (option instanceof HTMLElement) option.click();
}

function onScopeChange() {
  dialogParts().input.focus();
  startUpdate();
}

function startUpdate() {
  latestUpdate = updateResults();
}

async function updateResults() {
  const { dialog, input, list, statusLine } = dialogParts();
  const query = input.value;
  const root = searchRoot();
  const loadingNotice = setTimeout(showLoading, LOADING_NOTICE_MS, query);
  const answer = await runSearch(query).catch(() => null);
  clearTimeout(loadingNotice);

  // The reader has typed on or changed the scope, and a later update will show that.
  if (query !== input.value || root !== searchRoot()) return;

  list.replaceChildren(...createOptions(answer?.results ?? []));
  list.ariaBusy = "false";
  selectOption(0);
  statusLine.textContent = statusMessage(query, answer);
  if (answer?.hiddenResults.length) statusLine.append(" ", createShowButton(answer));

  // Tests and benchmarks wait for this.
  dialog.dataset.query = query;
}

/** @param {Answer} answer */
function createShowButton({ hiddenResults }) {
  const button = createElement("button", { type: "button" }, "Show");
  button.addEventListener("click", () => {
    showChannels(channelsOf(hiddenResults));
    onScopeChange();
  });
  return button;
}

/** @param {string} query */
function showLoading(query) {
  const { input, list, statusLine } = dialogParts();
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

  const { input, list } = dialogParts();
  // This listener runs while the clicked option is still in the list.
  const position = [...list.children].indexOf(target);
  setTimeout(() => selectOption(position));
  input.focus();
}

/** @param {number} position One step past either end of the list leads to its other end. */
function selectOption(position) {
  const { input, list } = dialogParts();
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
  const { list } = dialogParts();
  if (selectedPosition > 0) {
    list.children[selectedPosition].scrollIntoView({ block: "nearest" });
  } else if (hasListScrolled) {
    list.scrollTop = 0;
  }
  hasListScrolled = false;
}
