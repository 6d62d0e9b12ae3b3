"use strict";
(() => {
if (!document.querySelector(".tree") || !document.querySelector(".toolbar")) return;

// The fields of a kind's page, and the parts of one field.
//
// A field's id is its path. Its head comes first, and its *fold*, if it has fields, comes last:
//
//   <div class="field" id="spec.tls">
//     <div class="head"><a class="name" href="#spec.tls">tls</a> ...</div>
//     ... its description and rules ...
//     <details><summary>2 fields</summary> ... its fields ...</details>
//   </div>
/* exported tree, treeToolbar, fields, folds, trail, kindLink, tally, headOf, nameLinkOf, foldOf,
   parentOf, ancestorsOf, childrenOf, bodyOf, fieldWithPath, isRequired, createElement */

const tree = /** @type {HTMLElement} */ (document.querySelector(".tree"));
const treeToolbar = /** @type {HTMLElement} */ (document.querySelector(".toolbar"));

/** Every field, with parents before their children. */
const fields = /** @type {HTMLElement[]} */ ([...tree.querySelectorAll(".field")]);
const folds = [...tree.querySelectorAll("details")];
const trail = /** @type {HTMLElement} */ (treeToolbar.querySelector(".trail"));
const kindLink = trail.children[0];
const tally = /** @type {HTMLElement} */ (treeToolbar.querySelector(".tally"));

/** @param {Element} field */
function headOf(field) {
  return /** @type {HTMLElement} */ (field.firstElementChild);
}

/** @param {Element} field */
function nameLinkOf(field) {
  return /** @type {HTMLAnchorElement} */ (headOf(field).firstElementChild);
}

/** @param {Element} field */
function foldOf(field) {
  const last = field.lastElementChild;
  return last instanceof HTMLDetailsElement ? last : null;
}

/**
 * @param {Element} field
 * @returns {HTMLElement | null}
 */
function parentOf(field) {
  return field.parentElement?.closest(".field") ?? null;
}

/**
 * The fields above this one, outermost first.
 * @param {Element} field
 * @returns {HTMLElement[]}
 */
function ancestorsOf(field) {
  const parent = parentOf(field);
  return parent ? [...ancestorsOf(parent), parent] : [];
}

/**
 * The fields right below this one, or those of the object itself.
 * @param {Element | null} field
 */
function childrenOf(field) {
  const container = field ? foldOf(field) : tree;
  const children = /** @type {HTMLElement[]} */ ([...(container?.children ?? [])]);
  return children.filter((child) => child.classList.contains("field"));
}

/**
 * The field's description and facts, without its head and the fields below it.
 * @param {Element} field
 */
function bodyOf(field) {
  return [...field.children].filter((part) => part !== headOf(field) && part !== foldOf(field));
}

/** @param {string} path */
function fieldWithPath(path) {
  const found = document.getElementById(path);
  return found?.matches(".field") ? found : null;
}

/**
 * Whether the field is required, be it only as one of a choice.
 * @param {Element} field
 */
function isRequired(field) {
  return field.classList.contains("brief") || headOf(field).querySelector(".required") !== null;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
function createElement(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// Knows which field the reader is at, and tells the parts that follow the reader.
/* global tree, treeToolbar, foldOf, childrenOf */
/* exported ROUNDING_PX, currentField, setUpCurrentField, onCurrentField, chooseField, updateCurrentField,
   scrollFieldTo */

/** A field that starts this near below the toolbar counts as the one that the reader is in. */
const READING_LINE_PX = 24;
/** Positions are fractions of a pixel, so two edges that touch may differ by this much. */
const ROUNDING_PX = 1;
/** A field that the reader chose stays the current one until they scroll this far. */
const CHOICE_LASTS_PX = 80;

/** @type {HTMLElement | null} It is null above the first field. */
let currentField = null;
/** @type {{ field: HTMLElement, top: number } | null} With its place in the window at that time. */
let chosen = null;
/** @type {((field: HTMLElement | null) => void)[]} */
const followers = [];

function setUpCurrentField() {
  addEventListener("scroll", updateCurrentField, { passive: true });
  tree.addEventListener("click", chooseClickedField);
}

/** @param {(field: HTMLElement | null) => void} follower */
function onCurrentField(follower) {
  followers.push(follower);
}

/**
 * The last fields of a page never reach the toolbar, so a click or a link can choose one too.
 * @param {HTMLElement} field
 */
function chooseField(field) {
  chosen = { field, top: field.getBoundingClientRect().top };
  updateCurrentField();
}

/** @param {Event} event */
function chooseClickedField({ target }) {
  // A link chooses the field that it leads to, and a sample belongs to no field.
  if (!(target instanceof Element) || target.closest("a, .usage")) return;

  const field = target.closest(".field:not(.brief)");
  if (field instanceof HTMLElement) chooseField(field);
}

function updateCurrentField() {
  if (chosen && !isWhereItWas(chosen)) chosen = null;

  const edge = treeToolbar.getBoundingClientRect().bottom;
  const hasReachedFields = tree.getBoundingClientRect().top < edge - ROUNDING_PX;
  const field =
    chosen?.field ?? (hasReachedFields ? fieldAtLine(null, edge + READING_LINE_PX) : null);
  if (field === currentField) return;

  currentField = field;
  for (const follower of followers) {
    follower(field);
  }
}

/** @param {{ field: HTMLElement, top: number }} choice */
function isWhereItWas({ field, top }) {
  const distance = Math.abs(field.getBoundingClientRect().top - top);
  return !field.hidden && field.checkVisibility() && distance < CHOICE_LASTS_PX;
}

/**
 * The innermost field at a height of the window.
 * @param {HTMLElement | null} parent The field in which to look, or null for the whole tree.
 * @param {number} line
 * @returns {HTMLElement | null}
 */
function fieldAtLine(parent, line) {
  const shown = childrenOf(parent).filter((child) => child.matches(":not(.brief, [hidden])"));
  const field = shown.findLast(
    (child) => child.checkVisibility() && child.getBoundingClientRect().top <= line,
  );
  if (!field) return parent;

  return foldOf(field)?.open ? fieldAtLine(field, line) : field;
}

/**
 * Scrolls until the field starts at this height of the window, and makes it the current one.
 * @param {HTMLElement} field
 * @param {number} top
 */
function scrollFieldTo(field, top) {
  scrollBy(0, field.getBoundingClientRect().top - top);
  chooseField(field);
}

// Opens and closes folds, for the toolbar and for printing.
/* global treeToolbar, folds, foldOf, ancestorsOf, updateCurrentField */
/* exported setUpFolding, openFolds, closeFolds, openWayTo, setUpPrinting */

function setUpFolding() {
  treeToolbar.querySelector(".expand-all")?.addEventListener("click", () => openFolds(folds));
  treeToolbar.querySelector(".fold-all")?.addEventListener("click", () => closeFolds(folds));
}

/** @param {Iterable<HTMLDetailsElement>} chosen */
function openFolds(chosen) {
  for (const fold of chosen) {
    fold.open = true;
  }
  updateCurrentField();
}

/** @param {Iterable<HTMLDetailsElement>} chosen */
function closeFolds(chosen) {
  for (const fold of chosen) {
    fold.open = false;
  }
  updateCurrentField();
}

/**
 * Opens the folds above a field, so that it can be seen.
 * @param {HTMLElement} field
 */
function openWayTo(field) {
  for (const ancestor of ancestorsOf(field)) {
    foldOf(ancestor)?.setAttribute("open", "");
  }
}

function setUpPrinting() {
  /** @type {HTMLDetailsElement[]} */
  let openedForPrint = [];

  addEventListener("beforeprint", () => {
    openedForPrint = [...document.querySelectorAll("details")].filter((fold) => !fold.open);
    openFolds(openedForPrint);
  });
  addEventListener("afterprint", () => closeFolds(openedForPrint));
}

// The trail, which names the path that the reader is in.
/* global trail, kindLink, nameLinkOf, ancestorsOf, createElement, onCurrentField */
/* exported setUpTrail */

function setUpTrail() {
  onCurrentField((field) => {
    const steps = field ? [...ancestorsOf(field), field] : [];
    trail.replaceChildren(kindLink, ...steps.map(createTrailLink));
  });
}

/** @param {Element} field */
function createTrailLink(field) {
  const { href, text } = nameLinkOf(field);
  return createElement("a", { href, text });
}

// The outline: a compact tree of the fields' names, which opens along the reader's way.
//
// A list is made only when it is first opened, since a page may have thousands of fields.
/* global headOf, nameLinkOf, foldOf, ancestorsOf, childrenOf, fieldWithPath, createElement,
   onCurrentField */
/* exported setUpOutline */

/** The current entry is kept this far from the outline's edges. */
const OUTLINE_MARGIN_PX = 48;

const outline = /** @type {HTMLElement | null} */ (document.querySelector(".outline"));

/** @type {Map<HTMLElement, HTMLLIElement>} */
const outlineEntries = new Map();
/** @type {Set<HTMLElement>} These stay open when the reader moves on. */
const keptOpen = new Set();
/** @type {HTMLElement[]} */
let openedOnTheWay = [];

function setUpOutline() {
  // A theme's own frame may lack it.
  if (!outline) return;

  outline.append(createOutlineList(null));
  const spec = fieldWithPath("spec");
  if (spec && foldOf(spec)) toggleEntryForGood(spec);
  onCurrentField((field) => followInOutline(field, outline));

  // On a phone the outline is in the menu.
  const opener = document.querySelector(".open-outline");
  const menu = /** @type {HTMLElement | null} */ (document.querySelector(".menu"));
  opener?.toggleAttribute("hidden", !menu);
  opener?.addEventListener("click", () => menu?.click());
}

/** @param {HTMLElement | null} parent */
function createOutlineList(parent) {
  const fields = childrenOf(parent).filter((field) => !field.classList.contains("brief"));
  const list = document.createElement("ul");
  list.append(...fields.map(createOutlineEntry));
  return list;
}

/** @param {HTMLElement} field */
function createOutlineEntry(field) {
  const entry = document.createElement("li");
  const link = /** @type {HTMLAnchorElement} */ (nameLinkOf(field).cloneNode(true));
  link.className = "";
  link.classList.toggle("needed", Boolean(headOf(field).querySelector(".required:not(.choice)")));
  link.classList.toggle("outdated", Boolean(headOf(field).querySelector(".deprecated")));
  entry.append(link);

  if (foldOf(field)) {
    const toggle = createElement("button", { type: "button", ariaExpanded: "false" });
    toggle.ariaLabel = `Fields of ${link.text}`;
    toggle.addEventListener("click", () => toggleEntryForGood(field));
    entry.prepend(toggle);
  }
  if (field.dataset.channels) {
    entry.dataset.channels = field.dataset.channels;
    entry.classList.toggle("off-channel", field.classList.contains("off-channel"));
  }

  outlineEntries.set(field, entry);
  return entry;
}

/** @param {HTMLElement} field */
function toggleEntryForGood(field) {
  const isOpen = outlineEntries.get(field)?.firstElementChild?.ariaExpanded === "true";
  if (isOpen) {
    keptOpen.delete(field);
  } else {
    keptOpen.add(field);
  }
  setEntryOpen(field, !isOpen);
}

/**
 * @param {HTMLElement} field
 * @param {boolean} isOpen
 */
function setEntryOpen(field, isOpen) {
  const entry = outlineEntries.get(field);
  const toggle = entry?.querySelector(":scope > button");
  if (!entry || !toggle) return;

  toggle.ariaExpanded = String(isOpen);
  if (isOpen && !entry.querySelector("ul")) entry.append(createOutlineList(field));
  entry.querySelector("ul")?.toggleAttribute("hidden", !isOpen);
}

/**
 * @param {HTMLElement | null} field
 * @param {HTMLElement} pane
 */
function followInOutline(field, pane) {
  const way = field ? [...ancestorsOf(field), field] : [];
  for (const left of openedOnTheWay) {
    if (!way.includes(left) && !keptOpen.has(left)) setEntryOpen(left, false);
  }
  for (const step of way) {
    setEntryOpen(step, true);
  }
  openedOnTheWay = way;

  pane.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const link = field && outlineEntries.get(field)?.querySelector("a");
  if (!link) return;

  link.ariaCurrent = "location";
  keepInPane(link, pane);
}

/**
 * `scrollIntoView` could move the page too.
 * @param {Element} link
 * @param {HTMLElement} pane
 */
function keepInPane(link, pane) {
  const box = link.getBoundingClientRect();
  const paneBox = pane.getBoundingClientRect();
  const isInView =
    box.top > paneBox.top + OUTLINE_MARGIN_PX && box.bottom < paneBox.bottom - OUTLINE_MARGIN_PX;
  if (!isInView) pane.scrollTop += box.top - paneBox.top - paneBox.height / 3;
}

// Writes the YAML from the root down to a field that no sample sets.
/* global headOf, nameLinkOf, ancestorsOf, childrenOf, bodyOf, createElement */
/* exported createSkeleton */

const MOST_OPTIONAL_FIELDS = 8;
/** The lists and maps in a type such as "list of map of string". */
const CONTAINER = /\b(list|map) of /g;
/** A key or a string that any reader of YAML takes for text without quotes. */
const PLAIN_TEXT = /^(?!(y|n|yes|no|on|off|true|false|null)$)[a-z_][\w./-]*$/i;

/**
 * The required fields on the way are there too, with placeholders for their values.
 * @param {HTMLElement} target
 */
function createSkeleton(target) {
  const code = document.createDocumentFragment();
  const way = [...ancestorsOf(target), target];
  const shown = childrenOf(null).filter((field) => way.includes(field) || isStandard(field));

  for (const field of shown) {
    writeField(field, "", way, code);
  }
  return code;
}

/** @param {HTMLElement} field */
function isStandard(field) {
  return ["apiVersion", "kind", "metadata"].includes(field.id);
}

/**
 * @param {HTMLElement} field
 * @param {string} lead The indentation, with the dashes of any items that start on this line.
 * @param {HTMLElement[]} way
 * @param {DocumentFragment} code
 */
function writeField(field, lead, way, code) {
  const { href, text: name } = nameLinkOf(field);
  const className = field === way.at(-1) ? "hl-tag subject" : "hl-tag";
  code.append(lead, createElement("a", { href, text: asYaml(name), className }), ":");

  if (field.id === "metadata" && !way.includes(field)) {
    code.append("\n  ", createElement("span", { className: "hl-tag", textContent: "name" }), ": ");
    code.append(createPlaceholder("<name>"), "\n");
    return;
  }

  const indent = " ".repeat(lead.length);
  const inner = writeContainers(field, indent, code);
  const children = childrenToShow(field, way);
  if (children.length === 0) {
    code.append(inner.isNewLine ? `\n${inner.lead}` : " ", createValue(field, way), "\n");
    return;
  }

  code.append("\n");
  const firstLead = inner.isNewLine ? inner.lead : `${inner.lead}  `;
  for (const [position, child] of children.entries()) {
    writeField(child, position === 0 ? firstLead : " ".repeat(firstLead.length), way, code);
  }

  // The rows do not tell which fields of a choice go together, so the reader is told of the others.
  const others = childrenOf(field).filter((child) => isChoice(child) && !children.includes(child));
  if (others.length > 0) {
    const names = others.map((child) => asYaml(nameLinkOf(child).text)).join(", ");
    const remark = createPlaceholder(`# The choice is also about: ${names}`);
    code.append(" ".repeat(firstLead.length), remark, "\n");
  }
}

/** @param {HTMLElement} field */
function isChoice(field) {
  return headOf(field).querySelector(".choice") !== null;
}

/**
 * Writes a key for each map around the field's value. The dashes of lists go into the lead.
 * @param {HTMLElement} field
 * @param {string} indent That of the field's own key.
 * @param {DocumentFragment} code
 * @returns {{ lead: string, isNewLine: boolean }} Whether the value needs a new line with that lead.
 */
function writeContainers(field, indent, code) {
  let lead = indent;
  let isNewLine = false;
  for (const [, container] of typeOf(field).matchAll(CONTAINER)) {
    if (container === "list") {
      lead += "- ";
      isNewLine = true;
    } else {
      const keyLead = isNewLine ? lead : `${lead}  `;
      code.append(`\n${keyLead}`, createPlaceholder("<key>"), ":");
      lead = " ".repeat(keyLead.length);
      isNewLine = false;
    }
  }
  return { lead, isNewLine };
}

/**
 * The next field on the way, and those that are required. Of a choice, one is shown.
 * @param {HTMLElement} field
 * @param {HTMLElement[]} way
 */
function childrenToShow(field, way) {
  const children = childrenOf(field);
  const choices = children.filter(isChoice);
  const choice = choices.find((child) => way.includes(child)) ?? choices[0];

  const needed = children.filter(
    (child) =>
      way.includes(child) ||
      child === choice ||
      headOf(child).querySelector(".required:not(.choice)"),
  );
  if (needed.length > 0 || field !== way.at(-1)) return needed;

  // A bare `{}` would say nothing about the field that the reader is at.
  const current = children.filter((child) => !headOf(child).querySelector(".deprecated"));
  return current.slice(0, MOST_OPTIONAL_FIELDS);
}

/** @param {HTMLElement} field */
function typeOf(field) {
  return headOf(field).querySelector(".type")?.textContent ?? "";
}

/**
 * The field's one value, a value that its row names, or else its type as a placeholder.
 * @param {HTMLElement} field
 * @param {HTMLElement[]} way
 */
function createValue(field, way) {
  if (isStandard(field)) {
    const value = field.querySelector("code")?.textContent ?? "";
    return createElement("span", { className: "hl-string", textContent: value });
  }

  const type = typeOf(field);
  const isContainer = type.search(CONTAINER) >= 0;
  const preset = isContainer ? null : headOf(field).querySelector(".default code");
  const allowed = bodyOf(field).flatMap((part) => [...part.querySelectorAll(".allowed code")]);
  const json = (allowed.find((value) => namesTheWay(value, way)) ?? preset ?? allowed[0])
    ?.textContent;
  if (json) {
    const isText = json.startsWith('"');
    const textContent = isText ? asYaml(JSON.parse(json)) : json;
    return createElement("span", { className: isText ? "hl-string" : "hl-constant", textContent });
  }

  // "list of Hostname (string)" holds strings.
  const innermost = type.split("(").at(-1)?.replaceAll(")", "").replace(CONTAINER, "") ?? "";
  const isObject = childrenOf(field).length > 0 || innermost.endsWith("object");
  return createPlaceholder(isObject ? "{}" : `<${innermost}>`);
}

/**
 * In a union, `type: RequestMirror` goes with the field `requestMirror`.
 * @param {Element} value
 * @param {HTMLElement[]} way
 */
function namesTheWay(value, way) {
  const json = value.textContent?.toLowerCase();
  return way.some((field) => json === JSON.stringify(nameLinkOf(field).text.toLowerCase()));
}

/** @param {string} textContent */
function createPlaceholder(textContent) {
  return createElement("span", { className: "hl-comment", textContent });
}

/** @param {string} text */
function asYaml(text) {
  return PLAIN_TEXT.test(text) ? text : JSON.stringify(text);
}

// The panel beside the fields. It shows the current field in use, or a whole manifest.
/* global headOf, currentField, onCurrentField, chooseField, createSkeleton */
/* exported setUpPanel, hasUsagePanel, toggleUsageBelow */

const panel = /** @type {HTMLElement} */ (document.querySelector(".manifests"));
const usage = /** @type {HTMLElement} */ (document.querySelector(".usage"));
const samples = /** @type {HTMLElement} */ (document.querySelector(".samples"));
const usageTab = /** @type {HTMLButtonElement} */ (document.querySelector(".show-usage"));
const samplesTab = /** @type {HTMLButtonElement} */ (document.querySelector(".show-samples"));

/** Whether the reader has turned to the whole manifests. Scrolling must not take those away. */
let prefersSamples = false;

/** A theme's own templates may lack it. */
function hasUsagePanel() {
  return Boolean(panel && usage && samples && usageTab && samplesTab);
}

function setUpPanel() {
  if (!hasUsagePanel()) return;

  usageTab.addEventListener("click", () => choosePane({ wantsSamples: false }));
  samplesTab.addEventListener("click", () => choosePane({ wantsSamples: true }));
  samples.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("pre a")) prefersSamples = true;
  });
  usageTab.parentElement?.removeAttribute("hidden");

  setUpChooser();
  onCurrentField(updatePanel);
  updatePanel();
}

function setUpChooser() {
  const chooser = samples.querySelector("select");
  if (!chooser) return;

  const showChosen = () => {
    for (const [position, sample] of samples.querySelectorAll("figure").entries()) {
      sample.hidden = position !== chooser.selectedIndex;
    }
  };
  chooser.addEventListener("change", showChosen);
  chooser.hidden = false;
  showChosen();
}

/** @param {{ wantsSamples: boolean }} choice */
function choosePane({ wantsSamples }) {
  prefersSamples = wantsSamples;
  updatePanel();
}

function updatePanel() {
  // On a narrow screen the panel is above the fields, where a change would shift them.
  const isBeside = getComputedStyle(usageTab.parentElement ?? panel).display !== "none";
  if (!isBeside) return;

  const field = prefersSamples ? null : currentField;
  if (field) fillUsage(field);
  samples.before(usage);
  usage.hidden = !field;
  samples.hidden = Boolean(field);

  usageTab.disabled = !currentField;
  usageTab.ariaPressed = String(Boolean(field));
  samplesTab.ariaPressed = String(!field);
}

/** @param {HTMLElement} field */
function fillUsage(field) {
  const caption = usage.querySelector("figcaption");
  const code = usage.querySelector("code");

  const templates = [...panel.querySelectorAll("template")];
  const template = templates.find(({ dataset }) => dataset.field === field.id);
  if (template) {
    const [source, yaml] = document.importNode(template.content, true).children;
    caption?.replaceChildren(...source.childNodes);
    code?.replaceChildren(...yaml.childNodes);
  } else {
    caption?.replaceChildren("Where it goes, from the schema");
    code?.replaceChildren(createSkeleton(field));
  }

  // In a long excerpt, the field may be far down.
  const block = usage.querySelector("pre");
  const subject = usage.querySelector(".subject");
  if (block && subject instanceof HTMLElement) {
    requestAnimationFrame(() => block.scrollTo(0, subject.offsetTop - block.clientHeight / 2));
  }
}

/**
 * Shows the usage within the field, for screens that have no room beside it.
 * @param {HTMLElement} field
 */
function toggleUsageBelow(field) {
  const isThere = usage.parentElement === field;
  if (isThere) {
    samples.before(usage);
  } else {
    fillUsage(field);
    headOf(field).after(usage);
  }
  usage.hidden = isThere;
  chooseField(field);
}

// A field's tools. One set of buttons follows the pointer and the focus, so that thousands of
// fields need none of their own.
/* global tree, fields, headOf, nameLinkOf, foldOf, openFolds, closeFolds, hasUsagePanel,
   toggleUsageBelow, crdbookCopy */
/* exported setUpTools */

const tools = document.createElement("span");
const subtreeButton = createButton("", toggleSubtree);
/** The field that the tools act on. */
let activeField = fields[0];

function setUpTools() {
  tools.className = "tools";
  tools.append(
    subtreeButton,
    createButton("Copy path", (button) => crdbookCopy(button, activeField.id)),
    createButton("Copy link", (button) => crdbookCopy(button, nameLinkOf(activeField).href)),
  );
  if (hasUsagePanel()) {
    const usageButton = createButton("Usage", () => toggleUsageBelow(activeField));
    usageButton.className = "usage-here";
    tools.append(usageButton);
  }

  tree.addEventListener("pointermove", moveTools);
  tree.addEventListener("focusin", moveTools);
  tree.addEventListener("click", moveTools);
  // A `toggle` event does not bubble.
  tree.addEventListener("toggle", () => requestAnimationFrame(updateSubtreeButton), {
    capture: true,
  });
}

/**
 * @param {string} label
 * @param {(button: HTMLElement) => void} onClick
 */
function createButton(label, onClick) {
  const button = document.createElement("button");
  button.type = "button";
  button.textContent = label;
  button.addEventListener("click", () => onClick(button));
  return button;
}

/** @param {Event} event */
function moveTools(event) {
  const field = event.target instanceof Element ? event.target.closest(".field") : null;
  if (!(field instanceof HTMLElement) || field.classList.contains("brief")) return;

  const hasTools = tools.parentElement === headOf(field);
  if (hasTools || !attractsTools(event, field)) return;

  activeField = field;
  headOf(field).append(tools);
  updateSubtreeButton();
}

/**
 * Whether the event is a move of the mouse, or the focus or a tap on the field's name. If the tools
 * followed every touch, they could shift the page under the finger.
 * @param {Event} event
 * @param {HTMLElement} field
 */
function attractsTools(event, field) {
  if (event instanceof PointerEvent && event.pointerType === "mouse") return true;
  return event.type !== "pointermove" && event.target === nameLinkOf(field);
}

function toggleSubtree() {
  const subtree = activeField.querySelectorAll("details");
  if (hasClosedFold(activeField)) {
    openFolds(subtree);
  } else {
    closeFolds(subtree);
  }

  updateSubtreeButton();
}

function updateSubtreeButton() {
  subtreeButton.hidden = !foldOf(activeField);
  subtreeButton.textContent = hasClosedFold(activeField) ? "Expand all" : "Fold all";
}

/** @param {HTMLElement} field */
function hasClosedFold(field) {
  return field.querySelector("details:not([open])") !== null;
}

// Reads what the reader typed into the filter, and tells which fields it matches.
/* global kindLink, nameLinkOf, parentOf, bodyOf */
/* exported termsOf, matchesTerms, hasTermInName */

/**
 * One word of the filter.
 * @typedef {object} Term
 * @property {RegExp[]} patterns A name has the word if any of them matches.
 * @property {RegExp[]} bodyPatterns The same for a description and facts.
 * @property {string[]} steps Its parts in lower case, if it has dots. They may be names on a path.
 */

/**
 * @typedef {object} FieldText
 * @property {string} name
 * @property {string} body The description and the facts.
 * @property {string[]} above The names of the kind and of the fields above, in lower case.
 */

/** The index of a list item in a pasted path, as in `conditions[0].reason`. */
const ITEM_INDEX = /\[[\d*]*\]/g;
/** A pasted line of a manifest, such as `- caFile: /etc/ca.pem`. Its key is captured. */
const YAML_LINE = /^(?:- )?["']?([\w./-]+)["']?:(?:\s.*)?$/;
const REGULAR_EXPRESSION = /^\/(.+)\/$/;
/** A word of this length may be made of the starts of two, as "regex" is of RegularExpression. */
const ABBREVIATION = /^[a-z]{5,12}$/i;

/** @type {Map<HTMLElement, FieldText>} Spares reading every field again at each key. */
const fieldTexts = new Map();

/**
 * @param {string} typed
 * @returns {Term[]}
 */
function termsOf(typed) {
  const text = typed.trim();
  const pattern = regularExpressionIn(text);
  if (pattern) return [{ patterns: [pattern], bodyPatterns: [pattern], steps: [] }];

  const key = text.match(YAML_LINE)?.[1];
  if (key) return [{ ...termOf(key), bodyPatterns: [] }];

  const words = text.replace(ITEM_INDEX, "").split(/\s+/);
  return words.filter(Boolean).map(termOf);
}

/** @param {string} text */
function regularExpressionIn(text) {
  const source = text.match(REGULAR_EXPRESSION)?.[1];
  try {
    return source ? new RegExp(source, "gi") : null;
  } catch {
    // It is still being typed, or was meant as it stands.
    return null;
  }
}

/**
 * @param {string} word
 * @returns {Term}
 */
function termOf(word) {
  const literal = word.replace(/[^\w\s]/g, (symbol) => (symbol < "\x80" ? `\\${symbol}` : symbol));
  const abbreviations = ABBREVIATION.test(word) ? [abbreviationPattern(word.toLowerCase())] : [];
  const patterns = [new RegExp(literal, "gi"), ...abbreviations];
  const bodyPatterns = [wordStartPattern(literal), ...abbreviations];

  const steps = word.includes(".") ? word.toLowerCase().split(".").filter(Boolean) : [];
  return { patterns, bodyPatterns, steps };
}

/**
 * Finds "port" in "ports" and in "targetPort", but not in "Support".
 * @param {string} literal
 */
function wordStartPattern(literal) {
  const inAnyCase = literal.replace(/\p{L}/gu, (c) => `[${c.toLowerCase()}${c.toUpperCase()}]`);
  return new RegExp(`(?:(?<![a-zA-Z])|(?![a-z]))${inAnyCase}`, "g");
}

/**
 * Gives `[rR]eg[a-z]+Ex` and `[rR]e[a-z]+Gex` for "regex".
 * @param {string} word
 */
function abbreviationPattern(word) {
  const first = `(?:\\b${word[0]}|${word[0].toUpperCase()})`;
  const splits = [];
  for (let length = 2; length <= word.length - 2; length++) {
    const second = word[length].toUpperCase() + word.slice(length + 1);
    splits.push(`${first}${word.slice(1, length)}[a-z]+${second}`);
  }
  return new RegExp(splits.join("|"), "g");
}

/**
 * Whether the field has all the terms. They may be further up its path, but one of them must be
 * about this very field. So "tls ca" finds `tls.ca`, and "tls" does not find all below `tls`.
 * @param {HTMLElement} field
 * @param {Term[]} terms
 */
function matchesTerms(field, terms) {
  const text = textOf(field);
  const isOwn = terms.map(
    (term) => isIn(text.name, term) || isInBody(text, term) || endsAt(text, term),
  );
  if (!isOwn.includes(true)) return false;

  return terms.every((term, position) => isOwn[position] || isAbove(text, term));
}

/**
 * @param {HTMLElement} field
 * @param {Term[]} terms
 */
function hasTermInName(field, terms) {
  const text = textOf(field);
  return terms.some((term) => isIn(text.name, term) || endsAt(text, term));
}

/**
 * @param {string} text
 * @param {Term} term
 */
function isIn(text, { patterns }) {
  return patterns.some((pattern) => text.search(pattern) >= 0);
}

/**
 * @param {FieldText} text
 * @param {Term} term
 */
function isInBody({ body }, { bodyPatterns }) {
  return bodyPatterns.some((pattern) => body.search(pattern) >= 0);
}

/**
 * Whether the term is a path to this field. It may skip fields, and give only a part of each name.
 * @param {FieldText} text
 * @param {Term} term
 */
function endsAt({ name, above }, { steps }) {
  const last = steps.at(-1);
  if (!last || !name.toLowerCase().includes(last)) return false;
  return hasInOrder(above, steps.slice(0, -1));
}

/**
 * @param {FieldText} text
 * @param {Term} term
 */
function isAbove({ above }, term) {
  if (term.steps.length > 0) return hasInOrder(above, term.steps);
  return above.some((name) => isIn(name, term));
}

/**
 * @param {string[]} names
 * @param {string[]} steps
 */
function hasInOrder(names, steps) {
  let found = 0;
  for (const name of names) {
    if (found < steps.length && name.includes(steps[found])) found += 1;
  }
  return found === steps.length;
}

/**
 * @param {HTMLElement} field
 * @returns {FieldText}
 */
function textOf(field) {
  const known = fieldTexts.get(field);
  if (known) return known;

  const parent = parentOf(field);
  const parentText = parent ? textOf(parent) : { name: kindLink.textContent ?? "", above: [] };
  const name = nameLinkOf(field).text;
  const text = {
    name,
    body: bodyOf(field)
      .map((part) => part.textContent)
      .join(" "),
    above: [...parentText.above, parentText.name.toLowerCase()],
  };

  fieldTexts.set(field, text);
  return text;
}

// Marks the words that the filter matched. Highlights leave the page's elements as they are.
/* global nameLinkOf, bodyOf, hasTermInName */
/* exported markMatches */

/** Marks in more fields than this would slow down typing, and nobody reads that far. */
const MOST_MARKED_FIELDS = 100;

/**
 * @param {HTMLElement[]} matches
 * @param {Term[]} terms
 */
function markMatches(matches, terms) {
  const bodyPatterns = terms.flatMap((term) => term.bodyPatterns);
  const namePatterns = terms.flatMap((term) => [...term.patterns, ...patternsOfSteps(term)]);

  const ranges = [];
  for (const field of matches.slice(0, MOST_MARKED_FIELDS)) {
    const inBody = bodyOf(field).flatMap((part) => rangesIn(part, bodyPatterns));
    ranges.push(...rangesIn(nameLinkOf(field), namePatterns), ...inBody);

    // The reader should see why a field matched, even if the word is in a folded part.
    if (inBody.length > 0 && !hasTermInName(field, terms)) {
      const fold = inBody[0].startContainer.parentElement?.closest("details");
      if (fold && field.contains(fold)) fold.open = true;
    }
  }

  // An older browser filters without marks.
  if (CSS.highlights) CSS.highlights.set("crdbook-match", new Highlight(...ranges));
}

/** @param {Term} term */
function patternsOfSteps({ steps }) {
  const plainSteps = steps.slice(-1).filter((step) => /^\w+$/.test(step));
  return plainSteps.map((step) => new RegExp(step, "gi"));
}

/**
 * A word may run over several text nodes, as it does in a name that can be broken.
 * @param {Element} part
 * @param {RegExp[]} patterns
 */
function rangesIn(part, patterns) {
  const text = part.textContent ?? "";
  const found = patterns.flatMap((pattern) => [...text.matchAll(pattern)]);

  return found
    .filter(([word]) => word.length > 1)
    .map(({ 0: word, index }) => {
      const start = pointAt(part, index + 1);
      const end = pointAt(part, index + word.length);
      return new StaticRange({
        startContainer: start.node,
        startOffset: start.offset - 1,
        endContainer: end.node,
        endOffset: end.offset,
      });
    });
}

/**
 * The place after so many characters of an element's text.
 * @param {Element} part
 * @param {number} characters
 */
function pointAt(part, characters) {
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  let offset = characters;
  while (walker.nextNode()) {
    const length = walker.currentNode.textContent?.length ?? 0;
    if (offset <= length) break;
    offset -= length;
  }
  return { node: walker.currentNode, offset };
}

// Shows some fields under their parents, and hides the rest.
//
// It touches only the fields on the way to a match and their children. All that is further down is
// hidden with those, and a page may have thousands of fields.
/* global foldOf, ancestorsOf, childrenOf */
/* exported showOnly, showAllFields */

/** @type {HTMLElement[]} The fields that the last sifting has changed. */
let siftedFields = [];

/**
 * @param {HTMLElement[]} matches
 * @param {Set<HTMLElement>} widened The fields of which the reader has asked to see all children.
 */
function showOnly(matches, widened) {
  const wanted = new Set([...matches, ...widened]);
  const leads = new Set([...wanted].flatMap(ancestorsOf));
  const parents = new Set([null, ...leads, ...widened]);
  const changed = new Set([...parents].flatMap(childrenOf));

  for (const field of siftedFields.filter((earlier) => !changed.has(earlier))) {
    showWhole(field);
  }
  siftedFields = [...changed];

  for (const parent of parents) {
    const children = childrenOf(parent);
    for (const field of children) {
      const isShown = wanted.has(field) || leads.has(field) || (parent && widened.has(parent));
      field.toggleAttribute("hidden", !isShown);
      field.classList.toggle("context", leads.has(field) && !wanted.has(field));
      foldOf(field)?.toggleAttribute("open", parents.has(field));
      if (!parents.has(field)) setSifted(field, false);
    }
    const hidesSome = children.some((field) => field.hidden);
    if (parent) setSifted(parent, hidesSome);
  }
}

function showAllFields() {
  for (const field of siftedFields) {
    showWhole(field);
  }
  siftedFields = [];
}

/** @param {HTMLElement} field */
function showWhole(field) {
  field.toggleAttribute("hidden", false);
  field.classList.toggle("context", false);
  setSifted(field, false);
}

/**
 * Where the filter hides some of a fold's fields, its toggle offers them all.
 * @param {HTMLElement} field
 * @param {boolean} isSifted
 */
function setSifted(field, isSifted) {
  const fold = foldOf(field);
  const summary = fold?.firstElementChild;
  if (!fold || !(summary instanceof HTMLElement)) return;
  if (fold.classList.contains("sifted") === isSifted) return;

  fold.classList.toggle("sifted", isSifted);
  summary.dataset.label ??= summary.textContent ?? "";
  summary.textContent = isSifted ? `Show all ${summary.dataset.label}` : summary.dataset.label;
}

// The filter by words, and "Required only".
/* global tree, treeToolbar, fields, folds, tally, parentOf, ancestorsOf, isRequired, createElement,
   ROUNDING_PX, currentField, updateCurrentField, scrollFieldTo, openWayTo, termsOf,
   matchesTerms, hasTermInName, markMatches, showOnly, showAllFields */
/* exported filterInput, requiredOnly, unfiltered, setUpFilters, applyFilters, clearFilters,
   revealDespiteFilter */

/** Laying out more matches than this would hold up typing. A button shows the rest. */
const FIRST_MATCHES = 40;

const filterInput = /** @type {HTMLInputElement} */ (treeToolbar.querySelector(".filter"));
const requiredOnly = /** @type {HTMLInputElement} */ (treeToolbar.querySelector(".required-only"));
const moreMatches = createElement("button", { type: "button", className: "more-matches" });

/**
 * How the page was before the reader began to filter. It is null while no filter is on.
 * @type {{ openFolds: Set<HTMLDetailsElement>, field: HTMLElement | null, top: number } | null}
 */
let unfiltered = null;
/** @type {HTMLElement | null} The field that was current once the matches were first shown. */
let firstInView = null;
/** @type {Set<HTMLElement>} The fields whose children show whether or not they match. */
const widened = new Set();
let showsAllMatches = false;

function setUpFilters() {
  filterInput.addEventListener("input", onFilterChange);
  requiredOnly.addEventListener("change", onFilterChange);
  filterInput.addEventListener("focus", () => setTimeout(warmUpFilter), { once: true });

  moreMatches.hidden = true;
  moreMatches.addEventListener("click", () => {
    showsAllMatches = true;
    keepingPlace(applyFilters);
  });
  tree.after(moreMatches);
  tree.addEventListener("click", widenOnClick);

  document.addEventListener("crdbook-channels", () => {
    if (unfiltered) applyFilters();
  });
}

/** Reading all fields takes a moment, which the reader needs anyway to reach for the keys. */
function warmUpFilter() {
  const terms = termsOf("e");
  const { matches } = findMatches(terms);
  formatCount(firstOf(matches, terms).length);
}

function onFilterChange() {
  widened.clear();
  showsAllMatches = false;
  if (!isFilterSet()) {
    returnToWholePage();
    return;
  }

  applyFilters();
  // Keep the start of the results in view, however short the page has become.
  const gap = tree.getBoundingClientRect().top - treeToolbar.getBoundingClientRect().bottom;
  if (gap < -ROUNDING_PX) scrollBy(0, gap);
  updateCurrentField();
  firstInView = currentField;
}

function isFilterSet() {
  return filterInput.value.trim() !== "" || requiredOnly.checked;
}

/** Stays at the match to which the reader went, or else goes back to where they were before. */
function returnToWholePage() {
  const hasMoved = currentField !== firstInView || currentField?.matches(":target");
  const field = hasMoved ? currentField : unfiltered?.field;
  const top = hasMoved ? currentField?.getBoundingClientRect().top : unfiltered?.top;

  applyFilters();
  if (field && top !== undefined) {
    openWayTo(field);
    scrollFieldTo(field, top);
  }
  updateCurrentField();
}

function clearFilters() {
  filterInput.value = "";
  requiredOnly.checked = false;
  widened.clear();
  applyFilters();
}

function applyFilters() {
  if (!isFilterSet()) {
    removeFilters();
    return;
  }

  unfiltered ??= {
    openFolds: new Set(folds.filter((fold) => fold.open)),
    field: currentField,
    top: currentField?.getBoundingClientRect().top ?? 0,
  };
  const terms = termsOf(filterInput.value);
  const { matches, total } = findMatches(terms);
  const shown = showsAllMatches || terms.length === 0 ? matches : firstOf(matches, terms);

  showOnly(shown, widened);
  markMatches(shown, terms);
  tally.textContent = `${formatCount(matches.length)} of ${formatCount(total)} fields`;
  moreMatches.textContent = `Show all ${formatCount(matches.length)} matches`;
  moreMatches.hidden = shown.length === matches.length;
  document.querySelector(".no-match")?.toggleAttribute("hidden", matches.length > 0);
}

function removeFilters() {
  if (!unfiltered) return;

  showAllFields();
  for (const fold of folds) {
    fold.toggleAttribute("open", unfiltered.openFolds.has(fold));
  }
  unfiltered = null;

  markMatches([], []);
  tally.textContent = "";
  moreMatches.hidden = true;
  document.querySelector(".no-match")?.setAttribute("hidden", "");
}

/** @param {Term[]} terms Empty when "Required only" is the only filter. */
function findMatches(terms) {
  const hasHiddenChannel = tree.querySelector(".off-channel") !== null;
  const shown = fields.filter((field) => !hasHiddenChannel || !field.closest(".off-channel"));
  const matches = shown.filter(
    (field) =>
      (terms.length === 0 || matchesTerms(field, terms)) &&
      (!requiredOnly.checked || isAlwaysRequired(field)),
  );
  return { matches, total: shown.length };
}

/**
 * Whether every manifest with a `spec` must set the field, or choose between it and others.
 * @param {HTMLElement} field
 */
function isAlwaysRequired(field) {
  return [...ancestorsOf(field), field].every((step) => isRequired(step) || step.id === "spec");
}

/**
 * The matches to show at first: those by name before the others, and shallow ones before deep ones.
 * @param {HTMLElement[]} matches
 * @param {Term[]} terms
 */
function firstOf(matches, terms) {
  if (matches.length <= FIRST_MATCHES) return matches;

  const ranked = matches.map((field) => ({
    field,
    isByName: Number(hasTermInName(field, terms)),
    depth: field.id.split(".").length,
  }));
  ranked.sort((a, b) => b.isByName - a.isByName || a.depth - b.depth);
  return ranked.slice(0, FIRST_MATCHES).map(({ field }) => field);
}

/** @param {number} count */
function formatCount(count) {
  return count.toLocaleString("en");
}

/** @param {Event} event */
function widenOnClick(event) {
  const summary = event.target instanceof Element && event.target.closest(".sifted > summary");
  const field = summary && parentOf(summary);
  if (!field) return;

  // The click would close the fold.
  event.preventDefault();
  widened.add(field);
  keepingPlace(applyFilters);
}

/**
 * Shows a field that the filter hides, with its siblings, and leaves the filter on.
 * @param {HTMLElement} field
 */
function revealDespiteFilter(field) {
  if (!field.closest("[hidden]")) return;

  const parent = parentOf(field);
  if (parent) {
    widened.add(parent);
    applyFilters();
  } else {
    clearFilters();
  }
}

/** @param {() => void} change */
function keepingPlace(change) {
  const field = currentField;
  const top = field?.getBoundingClientRect().top ?? 0;
  change();
  if (field) scrollFieldTo(field, top);
}

// Follows a link to a field, and keeps the field in links to other versions.
/* global tree, fields, tally, foldOf, bodyOf, currentField, onCurrentField, chooseField, openWayTo,
   unfiltered, clearFilters */
/* exported setUpLinks, followAddress, markAddressedField */

function setUpLinks() {
  onCurrentField(keepFieldInLinks);
  addEventListener("click", followLinkToOwnAddress);
}

/**
 * A link to the very address that the page has causes no `hashchange`.
 * @param {MouseEvent} event
 */
function followLinkToOwnAddress(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (link?.href !== location.href || !addressedField() || opensElsewhere) return;

  event.preventDefault();
  followAddress();
}

/** Shows the field that the address names or, where this version lacks it, the nearest one above. */
function followAddress() {
  const path = addressedPath();
  if (path.startsWith(".changed.")) scrollToChange(path);

  const field = addressedField();
  if (field?.closest("[hidden]")) clearFilters();
  markAddressedField();
  if (!field) return;

  openWayTo(field);
  foldOf(field)?.setAttribute("open", "");
  const rest = bodyOf(field).find((part) => part.matches(".rest"));
  rest?.querySelector("details")?.setAttribute("open", "");

  field.scrollIntoView();
  chooseField(field);
}

/** The browser marks the field that the address names, but not one that stands in for it. */
function markAddressedField() {
  const field = addressedField();
  const isStandIn = field !== undefined && field.id !== addressedPath();

  tree.querySelector(".nearest")?.classList.remove("nearest");
  field?.classList.toggle("nearest", isStandIn);
  // While a filter is on, the tally counts its matches.
  if (!unfiltered) {
    tally.textContent = isStandIn ? "Not in this version: showing its parent" : "";
  }
  keepFieldInLinks();
}

function addressedField() {
  const path = addressedPath();
  return fields.findLast(({ id }) => path === id || path.startsWith(`${id}.`));
}

function addressedPath() {
  const fragment = location.hash.slice(1);
  try {
    return decodeURIComponent(fragment);
  } catch {
    // It is not percent-encoded after all.
    return fragment;
  }
}

/** Makes the links to other versions and releases lead to the reader's field there. */
function keepFieldInLinks() {
  // The ids of the page's own parts start with a dot, as in `.history`.
  const addressed = addressedPath().startsWith(".") ? "" : location.hash;
  // The next version may have the field for which this one only stands in.
  const field = currentField?.classList.contains("nearest") ? null : currentField;
  const hash = field ? encodeURIComponent(field.id) : addressed;

  for (const link of document.querySelectorAll("a.keeps-field")) {
    if (link instanceof HTMLAnchorElement) link.hash = hash;
  }
}

/**
 * Not every browser opens a fold for a link. And a theme's own history may lack the line's id.
 * @param {string} id
 */
function scrollToChange(id) {
  const line = document.getElementById(id);
  line?.closest("details")?.setAttribute("open", "");
  (line ?? document.getElementById(".history"))?.scrollIntoView();
}

// Brings the reader back to their place after a reload, Back or Forward.
//
// A browser restores only a number of pixels, which means nothing once the folds are closed again.
// So each entry of the history gets a key, under which its view is kept in the tab's storage.
/* global folds, fieldWithPath, currentField, updateCurrentField, scrollFieldTo, openWayTo,
   filterInput, requiredOnly, unfiltered, applyFilters, clearFilters, revealDespiteFilter,
   followAddress, markAddressedField */
/* exported setUpMemory */

/**
 * @typedef {object} PageView
 * @property {boolean[]} folds Whether each is open, apart from what a filter does to them.
 * @property {string} filter
 * @property {boolean} isRequiredOnly
 * @property {string} path The current field's, or "" above the fields.
 * @property {number} top That field's place in the window.
 * @property {number} y The scroll position, for where there is no such field.
 */

/** The key of the entry that the page shows. */
let viewKey = "";

function setUpMemory() {
  // A click comes before the jump that it causes, and so sees the place that is being left.
  addEventListener("click", savePlaceBeforeLink, { capture: true });
  addEventListener("pagehide", savePageView);
  addEventListener("hashchange", enterEntry);
  addEventListener("popstate", () => {
    // An entry has no key yet if a link has just made it.
    if (history.state?.crdbookView) savePageView();
  });

  enterEntry();
}

/** @param {Event} event */
function savePlaceBeforeLink({ target }) {
  if (target instanceof Element && target.closest("a")) savePageView();
}

function enterEntry() {
  viewKey = history.state?.crdbookView ?? `crdbook-entry ${Date.now()} ${Math.random()}`;
  history.replaceState({ ...history.state, crdbookView: viewKey }, "");

  const view = loadPageView();
  if (view) {
    restorePageView(view);
  } else {
    followAddress();
  }
}

function savePageView() {
  updateCurrentField();

  /** @type {PageView} */
  const view = {
    folds: folds.map((fold) => unfiltered?.openFolds.has(fold) ?? fold.open),
    filter: filterInput.value,
    isRequiredOnly: requiredOnly.checked,
    path: currentField?.id ?? "",
    top: currentField?.getBoundingClientRect().top ?? 0,
    y: scrollY,
  };
  try {
    sessionStorage.setItem(viewKey, JSON.stringify(view));
    history.scrollRestoration = "manual";
  } catch {
    // Storage is off or full, so the address alone says where the reader was.
  }
}

/** @returns {PageView | null} */
function loadPageView() {
  try {
    return JSON.parse(sessionStorage.getItem(viewKey) ?? "null");
  } catch {
    return null;
  }
}

/** @param {PageView} view */
function restorePageView(view) {
  clearFilters();
  // The site may have been published anew, with other fields.
  if (view.folds.length === folds.length) {
    for (const [position, fold] of folds.entries()) {
      fold.toggleAttribute("open", view.folds[position]);
    }
  }

  filterInput.value = view.filter;
  requiredOnly.checked = view.isRequiredOnly;
  applyFilters();
  markAddressedField();

  const field = fieldWithPath(view.path);
  if (field) {
    revealDespiteFilter(field);
    openWayTo(field);
    scrollFieldTo(field, view.top);
  } else {
    scrollTo(0, view.y);
    updateCurrentField();
  }
}

// Connects the other parts to the page.
/* global setUpCurrentField, setUpTrail, setUpOutline, setUpPanel, setUpFolding, setUpPrinting,
   setUpTools, setUpFilters, setUpLinks, setUpMemory */

setUpCurrentField();
setUpTrail();
setUpOutline();
setUpPanel();
setUpFilters();
setUpFolding();
setUpTools();
setUpLinks();
setUpPrinting();
// This goes to the addressed field, which all the others must be ready to follow.
setUpMemory();
})();
