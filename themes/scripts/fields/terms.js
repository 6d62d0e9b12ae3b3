// Reads what the reader typed into the filter, and tells which fields it matches.
import { CAPITAL_STARTS_WORD, withoutListIndices } from "../shared/words.js";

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

/** A pasted line of a manifest, such as `- caFile: /etc/ca.pem`. Its key is captured. */
const YAML_LINE = /^(?:- )?["']?([\w./-]+)["']?:(?:\s.*)?$/;
const REGULAR_EXPRESSION = /^\/(.+)\/$/;
const PATTERN_SYMBOL = /[\\^$.*+?()[\]{}|]/g;
/** A word of this length may be made of the starts of two, as "regex" is of RegularExpression. */
const ABBREVIATION = /^[a-z]{5,12}$/i;

/**
 * @param {string} typed
 * @returns {Term[]}
 */
export function termsOf(typed) {
  const text = typed.trim();
  const pattern = regularExpressionIn(text);
  if (pattern) return [{ patterns: [pattern], bodyPatterns: [pattern], steps: [] }];

  const key = text.match(YAML_LINE)?.[1];
  if (key) return [{ ...termOf(key), bodyPatterns: [] }];

  const words = withoutListIndices(text).split(/\s+/);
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
  const literal = word.replace(PATTERN_SYMBOL, "\\$&");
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
  // Only between two letters that have a case can a match start in the middle of a word.
  const start = `(?<!\\p{Cased})|(?!\\p{Cased})|${CAPITAL_STARTS_WORD.source}`;
  // The word is tried first, since it rules out nearly every place.
  return new RegExp(`(?=${inAnyCase})(?:${start})${inAnyCase}`, "gu");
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
 * @param {FieldText} text
 * @param {Term[]} terms
 */
export function matchesTerms(text, terms) {
  const isOwn = terms.map(
    (term) => isIn(text.name, term) || isInBody(text, term) || endsAt(text, term),
  );
  if (!isOwn.includes(true)) return false;

  return terms.every((term, position) => isOwn[position] || isAbove(text, term));
}

/**
 * @param {FieldText} text
 * @param {Term[]} terms
 */
export function hasTermInName(text, terms) {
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
