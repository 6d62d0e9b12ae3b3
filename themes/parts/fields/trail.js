// The trail, which names the path that the reader is in.
/* global tree, treeToolbar, trail, kindLink, nameLinkOf, foldOf */
/* exported setUpTrail, updateTrail */

/** A field that starts this near below the toolbar counts as the one that the reader is in. */
const READING_LINE_PX = 16;

function setUpTrail() {
  addEventListener("scroll", () => requestAnimationFrame(updateTrail), { passive: true });
}

function updateTrail() {
  const readingLine = treeToolbar.getBoundingClientRect().bottom + READING_LINE_PX;
  const steps = fieldsAtLine(tree, readingLine);

  const path = steps.at(-1)?.id ?? "";
  if (trail.dataset.path === path) return;

  trail.dataset.path = path;
  trail.replaceChildren(kindLink, ...steps.map(createTrailLink));
}

/**
 * The nested fields at a height of the window, outermost first.
 * @param {Element} container The tree, or a fold.
 * @param {number} line
 * @returns {Element[]}
 */
function fieldsAtLine(container, line) {
  const children = [...container.querySelectorAll(":scope > .field:not([hidden], .off-channel)")];
  const field = children.findLast((child) => child.getBoundingClientRect().top <= line);
  if (!field) return [];

  const fold = foldOf(field);
  return fold?.open ? [field, ...fieldsAtLine(fold, line)] : [field];
}

/** @param {Element} field */
function createTrailLink(field) {
  const { href, text } = nameLinkOf(field);
  const link = document.createElement("a");
  link.href = href;
  link.text = text;
  return link;
}
