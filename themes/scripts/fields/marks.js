// Marks the words that the filter matched. Highlights leave the page's elements as they are.
import { hasTermInName } from "./terms.js";
import { textOf } from "./texts.js";
import { bodyOf, nameLinkOf } from "./tree.js";

/** @import { Term } from "./terms.js" */

/** Marks in more fields than this would slow down typing, and nobody reads that far. */
const MOST_MARKED_FIELDS = 100;

/**
 * @param {HTMLElement[]} matches
 * @param {Term[]} terms
 */
export function markMatches(matches, terms) {
  const bodyPatterns = terms.flatMap((term) => term.bodyPatterns);
  const namePatterns = terms.flatMap((term) => [...term.patterns, ...patternsOfSteps(term)]);

  const ranges = [];
  for (const field of matches.slice(0, MOST_MARKED_FIELDS)) {
    const inBody = bodyOf(field).flatMap((part) => rangesIn(part, bodyPatterns));
    ranges.push(...rangesIn(nameLinkOf(field), namePatterns), ...inBody);

    // The reader should see why a field matched, even if the word is in a folded part.
    if (inBody.length > 0 && !hasTermInName(textOf(field), terms)) {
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
