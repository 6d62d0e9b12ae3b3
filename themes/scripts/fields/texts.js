// Reads the text in which the filter looks.
import { bodyOf, kindLink, nameLinkOf, parentOf } from "./tree.js";

/** @import { FieldText } from "./terms.js" */

/** @type {Map<HTMLElement, FieldText>} Spares reading every field again at each key. */
const fieldTexts = new Map();

/**
 * @param {HTMLElement} field
 * @returns {FieldText}
 */
export function textOf(field) {
  const known = fieldTexts.get(field);
  if (known) return known;

  const parent = parentOf(field);
  const parentText = parent ? textOf(parent) : { name: kindLink().textContent ?? "", above: [] };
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
