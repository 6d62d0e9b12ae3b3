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
