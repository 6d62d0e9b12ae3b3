// Lays out the results, with an option wherever there is more to unfold.
import { counted, formatCount } from "../shared/counts.js";
import { createElement } from "../shared/dom.js";
import { createPlaceOption, createResultOption } from "./options.js";

/** @import { Answer, Place, Result } from "../engine/records.js" */

const RESULTS_AT_FIRST = 20;
/** More kinds than this would push the fields out of sight. */
const KINDS_AT_FIRST = 8;
const OPTIONS_PER_UNFOLDING = 200;

/**
 * @param {Result[]} results
 * @returns {HTMLElement[]}
 */
export function createOptions(results) {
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

  const label = `Also in ${counted(otherPlaces.length, "other place")}`;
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
  const option = createElement("div", { role: "option", class: "more" }, label);
  option.addEventListener("click", () => {
    const options = items.slice(0, OPTIONS_PER_UNFOLDING).flatMap(optionsOfItem);
    const rest = items.slice(OPTIONS_PER_UNFOLDING);
    if (rest.length > 0) {
      options.push(createMoreOption(`${formatCount(rest.length)} more`, rest, optionsOfItem));
    }
    option.replaceWith(...options);
  });
  return option;
}

/**
 * Says how the results differ from what was asked for. It is empty if they do not.
 * @param {Answer} answer
 */
export function describeAnswer(answer) {
  return `${describeMatch(answer)} ${describeHidden(answer.hiddenResults)}`.trim();
}

/** @param {Answer} answer */
function describeMatch({ results, missingWords, correction, wantsKind, lacksShards }) {
  if (lacksShards) return "A part of the search index did not load, so results may be missing.";
  if (results.length === 0) return "Nothing found.";

  const sentences = [];
  if (correction) {
    sentences.push(`Searched for “${correction.meant}” in place of “${correction.typed}”.`);
  }
  if (missingWords.length > 0) {
    const lacked = missingWords.map((word) => `“${word}”`).join(", ");
    sentences.push(`Nothing matches every word. The best match lacks ${lacked}.`);
  }
  if (wantsKind) sentences.push("Several kinds have this field. Add the name of yours.");
  return sentences.join(" ");
}

/** @param {Result[]} hiddenResults */
function describeHidden(hiddenResults) {
  if (hiddenResults.length === 0) return "";

  const names = channelsOf(hiddenResults).join(" or ");
  return `Hidden: ${counted(hiddenResults.length, "result")} in ${names}.`;
}

/** @param {Result[]} results */
export function channelsOf(results) {
  return [...new Set(results.flatMap(({ places }) => places[0].channels))];
}
