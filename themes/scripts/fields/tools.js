// A field's tools. One set of buttons follows the pointer and the focus, so that thousands of
// fields need none of their own.
import { copyText } from "../shared/copy.js";
import { createElement, targetOf } from "../shared/dom.js";
import { once } from "../shared/once.js";
import { chooseField, currentField, onCurrentField } from "./current.js";
import { closeFolds, openFolds } from "./folding.js";
import { fieldAsMarkdown } from "./markdown.js";
import { goToOutline, hasOutline } from "./outline.js";
import { hasUsagePanel, toggleUsageBelow } from "./panel.js";
import { allFields, foldOf, headOf, nameLinkOf, tree, treeToolbar } from "./tree.js";

const tools = once(() => createElement("span", { class: "tools" }));
const subtreeButton = once(() => createButton("", toggleSubtree));
/** @type {HTMLElement} The field that the tools act on. */
let activeField;

export function setUpTools() {
  addMarkdownButtonToToolbar();

  activeField = allFields()[0];
  tools().append(
    subtreeButton(),
    createButton("Copy path", (button) => copyText(button, activeField.id)),
    createButton("Copy link", (button) => copyText(button, nameLinkOf(activeField).href)),
    createMarkdownButton(() => activeField),
  );
  if (hasUsagePanel()) {
    const usageButton = createButton("Usage", () => toggleUsageBelow(activeField));
    usageButton.className = "usage-here";
    tools().append(usageButton);
  }
  if (hasOutline()) {
    const outlineButton = createButton("To the outline", goToOutline);
    outlineButton.className = "to-outline";
    tools().append(outlineButton);
  }

  tree().addEventListener("pointermove", moveTools);
  tree().addEventListener("focusin", moveTools);
  tree().addEventListener("click", moveTools);
  // A `toggle` event does not bubble.
  tree().addEventListener("toggle", () => requestAnimationFrame(updateSubtreeButton), {
    capture: true,
  });
}

/**
 * @param {string} label
 * @param {(button: HTMLElement) => void} onClick
 */
function createButton(label, onClick) {
  const button = createElement("button", { type: "button" }, label);
  button.addEventListener("click", () => onClick(button));
  return button;
}

/**
 * The style sheet shows this button among the tools only in a narrow window. In a wide one, they
 * would no longer fit beside many fields' names, and the toolbar has it for the current field.
 * @param {() => HTMLElement | null} chosenField
 */
function createMarkdownButton(chosenField) {
  const button = createButton("Copy as Markdown", () => {
    const field = chosenField();
    if (field) copyText(button, fieldAsMarkdown(field));
  });
  button.className = "copy-markdown";
  return button;
}

function addMarkdownButtonToToolbar() {
  const button = createMarkdownButton(() => currentField);
  button.title = "Copies the field that the path below names";
  button.disabled = currentField === null;
  onCurrentField((field) => {
    button.disabled = field === null;
  });
  treeToolbar().querySelector(".controls")?.append(button);
}

/** @param {Event} event */
function moveTools(event) {
  const field = targetOf(event, ".field");
  if (!field || field.classList.contains("brief")) return;

  const hasTools = tools().parentElement === headOf(field);
  if (hasTools || !attractsTools(event, field)) return;

  activeField = field;
  placeTools(headOf(field));
}

/**
 * Where the tools would need a line of their own, they float, so that nothing on the page moves.
 * @param {HTMLElement} head
 */
function placeTools(head) {
  const height = head.offsetHeight;
  tools().className = "tools";
  head.append(tools());
  updateSubtreeButton();
  // After a tap they stay, and would cover the text for good.
  if (head.offsetHeight === height || matchMedia("(hover: none)").matches) return;

  const roomAbove = head.getBoundingClientRect().top - treeToolbar().getBoundingClientRect().bottom;
  tools().classList.add(roomAbove > tools().offsetHeight ? "above" : "below");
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
  chooseField(activeField);
  const subtree = activeField.querySelectorAll("details");
  if (hasClosedFold(activeField)) {
    openFolds(subtree);
  } else {
    closeFolds(subtree);
  }

  updateSubtreeButton();
}

function updateSubtreeButton() {
  subtreeButton().hidden = !foldOf(activeField);
  subtreeButton().textContent = hasClosedFold(activeField) ? "Expand all" : "Fold all";
}

/** @param {HTMLElement} field */
function hasClosedFold(field) {
  return field.querySelector("details:not([open])") !== null;
}
