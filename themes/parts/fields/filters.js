// The filter by words, and "Required only".
/* global tree, treeToolbar, fields, folds, kindLink, tally, headOf, nameLinkOf, foldOf, parentOf,
   ancestorsOf, isRequired, updateTrail */
/* exported foldsBeforeFilter, setUpFilters, clearFilters */

/** Positions are fractions of a pixel, so two edges that touch may differ by this much. */
const ROUNDING_PX = 1;
/** The index of a list item in a pasted path, as in `conditions[0].reason`. */
const ITEM_INDEX = /\[\d*\]/g;

const filterInput = /** @type {HTMLInputElement} */ (treeToolbar.querySelector(".filter"));
const requiredOnly = /** @type {HTMLInputElement} */ (treeToolbar.querySelector(".required-only"));

/**
 * Which folds were open before the reader began to filter. It is null while no filter is on.
 * @type {Map<HTMLDetailsElement, boolean> | null}
 */
let foldsBeforeFilter = null;

/** @type {Map<HTMLElement, string>} Spares reading every field again at each key. */
const ownTexts = new Map();

function setUpFilters() {
  filterInput.addEventListener("input", onFilterChange);
  requiredOnly.addEventListener("change", onFilterChange);
  document.addEventListener("crdbook-channels", () => {
    if (foldsBeforeFilter) applyFilters();
  });
}

function onFilterChange() {
  applyFilters();

  // Keep the start of the results in view, however short the page has become.
  const gap = tree.getBoundingClientRect().top - treeToolbar.getBoundingClientRect().bottom;
  if (gap < -ROUNDING_PX) scrollBy(0, gap);
}

function clearFilters() {
  filterInput.value = "";
  requiredOnly.checked = false;
  applyFilters();
}

function applyFilters() {
  const words = filterWords();
  const isFiltering = words.length > 0 || requiredOnly.checked;
  const shown = fields.filter((field) => !field.closest(".off-channel"));
  const matches = isFiltering ? shown.filter((field) => passesFilters(field, words)) : shown;

  if (isFiltering) {
    foldsBeforeFilter ??= new Map(folds.map((fold) => [fold, fold.open]));
    showOnly(new Set(matches));
    tally.textContent = `${formatCount(matches.length)} of ${formatCount(shown.length)} fields`;
  } else {
    showAll();
    foldsBeforeFilter = null;
    tally.textContent = "";
  }

  document.querySelector(".no-match")?.toggleAttribute("hidden", matches.length > 0);
  updateTrail();
}

function filterWords() {
  const text = filterInput.value.toLowerCase().replace(ITEM_INDEX, "");
  return text.split(/\s+/).filter(Boolean);
}

/** @param {number} count */
function formatCount(count) {
  return count.toLocaleString("en");
}

/**
 * @param {HTMLElement} field
 * @param {string[]} words Empty when "Required only" is the only filter.
 */
function passesFilters(field, words) {
  if (words.length === 0) return isAlwaysRequired(field);
  if (requiredOnly.checked && !isRequired(field)) return false;
  return hasWords(field, words);
}

/**
 * Whether every manifest with a `spec` must set the field.
 * @param {HTMLElement} field
 */
function isAlwaysRequired(field) {
  return [...ancestorsOf(field), field].every((step) => isRequired(step) || step.id === "spec");
}

/**
 * Whether the field has all the words. They may be further up its path, but one of them must be
 * about this very field. So "tls ca" finds `tls.ca`, and "tls" does not find all below `tls`.
 * @param {HTMLElement} field
 * @param {string[]} words
 */
function hasWords(field, words) {
  const text = ownTextOf(field);
  const path = `${kindLink.textContent}.${field.id}`.toLowerCase();
  const lastStep = `.${nameLinkOf(field).text}`;
  const parentPath = path.slice(0, -lastStep.length);

  const hasAll = words.every((word) => text.includes(word) || path.includes(word));
  const hasOneOfItsOwn = words.some(
    (word) => text.includes(word) || (path.includes(word) && !parentPath.includes(word)),
  );
  return hasAll && hasOneOfItsOwn;
}

/**
 * The field's name, description and rules in lower case, without the fields below it.
 * @param {HTMLElement} field
 */
function ownTextOf(field) {
  const known = ownTexts.get(field);
  if (known !== undefined) return known;

  const body = [...field.children].filter(
    (part) => part !== headOf(field) && part !== foldOf(field),
  );
  const texts = [nameLinkOf(field), ...body].map((part) => part.textContent);
  const text = texts.join(" ").toLowerCase();

  ownTexts.set(field, text);
  return text;
}

/**
 * Shows the matches under their parents, and hides the rest.
 * @param {Set<HTMLElement>} matches
 */
function showOnly(matches) {
  const ancestors = new Set([...matches].flatMap(ancestorsOf));
  const browsable = browsableFields(matches, ancestors);

  for (const field of fields) {
    const isMatch = matches.has(field);
    const leadsToMatch = ancestors.has(field);
    const isBrowsable = browsable.has(field);

    field.hidden = !isMatch && !leadsToMatch && !isBrowsable;
    field.classList.toggle("context", leadsToMatch && !isMatch);

    const fold = foldOf(field);
    if (fold) {
      fold.open = leadsToMatch;
      fold.hidden = !leadsToMatch && !isBrowsable;
      fold.classList.toggle("sifted", leadsToMatch);
    }
  }
}

/**
 * The fields that the reader can still unfold: each match that has no match below it, and all of
 * its fields. With "Required only" there are none, since optional fields would show.
 * @param {Set<HTMLElement>} matches
 * @param {Set<HTMLElement>} ancestors The fields above the matches.
 */
function browsableFields(matches, ancestors) {
  /** @type {Set<HTMLElement>} */
  const browsable = new Set();
  if (requiredOnly.checked) return browsable;

  for (const field of fields) {
    const parent = parentOf(field);
    const isDeepestMatch = matches.has(field) && !ancestors.has(field);
    if (isDeepestMatch || (parent && browsable.has(parent))) {
      browsable.add(field);
    }
  }
  return browsable;
}

/** Undoes `showOnly`. */
function showAll() {
  for (const field of fields) {
    field.hidden = false;
    field.classList.remove("context");

    const fold = foldOf(field);
    if (fold) {
      fold.open = foldsBeforeFilter?.get(fold) ?? fold.open;
      fold.hidden = false;
      fold.classList.remove("sifted");
    }
  }
}
