// One search, with all that its finders share.

/** @import { NameMatch } from "./names.js" */
/** @import { Request } from "./pasted.js" */
/** @import { Index, Kind, Reader } from "./records.js" */

/** A result need not have these words. They count only where they spell a name, as in `forProvider`. */
const FILLERS = new Set(
  `a an and are as at be by can do does for from how i if in into is it its my of on or that the
   this to what when where which with`.split(/\s+/),
);

/** Each required word is looked up, so of a long query only these are required. */
const REQUIRED_FROM_START = 2;
const REQUIRED_FROM_END = 8;

/** A shorter word that ends in "s" is rather a name such as "rds". */
const SHORTEST_PLURAL = 4;
const PLURAL_ENDING = /((?<=ss)es|(?<!s)s)$/;

/**
 * @typedef {object} Query
 * @property {Index} index
 * @property {Reader} reader
 * @property {Request} request
 * @property {string[]} words The hints, and then the request's words.
 * @property {string[]} stems Each word without the ending of a plural.
 * @property {number} required The mask of the words that a result should have.
 * @property {number} sought Those that are looked up: the required ones, and the last, since a filler
 *   there may be the start of a word, as "in" is of "instance".
 * @property {number} joined The mask of those that were typed as one with the word before.
 * @property {Map<string, number[]>} runs The masks of neighbouring words, by those words joined.
 * @property {Set<number> | null} scope The numbers of the only kinds that are searched.
 * @property {Map<string, NameMatch | null>} names Spares matching a name twice.
 * @property {boolean} lacksShards Whether a part of the index failed to load.
 */

/**
 * @param {Index} index
 * @param {Request} request
 * @param {Reader} reader
 * @returns {Query}
 */
export function createQuery(index, request, reader) {
  const words = [...request.hints, ...request.words];
  const required = requiredAmong(request.words) << request.hints.length;
  return {
    index,
    reader,
    request,
    words,
    stems: words.map(stemOf),
    required,
    sought: required | (lastOf(request.words) << request.hints.length),
    joined: pairsIn(request.text.replace(/[-_]/g, ""), words, ""),
    runs: runsOf(words),
    scope: scopeOf(index, request),
    names: new Map(),
    lacksShards: false,
  };
}

/** @param {string} word */
export function stemOf(word) {
  const stem = word.replace(/ies$/, "y").replace(PLURAL_ENDING, "");
  return stem.length >= SHORTEST_PLURAL - 1 ? stem : word;
}

/**
 * The mask of the words that follow on the one before them in the text.
 * @param {string} text In lower case.
 * @param {string[]} words
 * @param {string} separator
 */
export function pairsIn(text, words, separator) {
  let mask = 0;
  for (let position = 1; position < words.length; position++) {
    if (text.includes(words[position - 1] + separator + words[position])) mask |= 1 << position;
  }
  return mask;
}

/**
 * What the singular and the plural of a word both start with.
 * @param {string} stem
 */
export function commonStartOf(stem) {
  return stem.length > SHORTEST_PLURAL ? stem.replace(/y$/, "") : stem;
}

/**
 * @param {string[]} words
 * @returns {number} Of words that are all fillers, the last is required.
 */
function requiredAmong(words) {
  const positions = [...words.keys()].filter((position) => !FILLERS.has(words[position]));
  if (positions.length === 0) return lastOf(words);

  let mask = 0;
  for (const position of [
    ...positions.slice(0, REQUIRED_FROM_START),
    ...positions.slice(-REQUIRED_FROM_END),
  ]) {
    mask |= 1 << position;
  }
  return mask;
}

/** @param {string[]} words */
function lastOf(words) {
  return words.length > 0 ? 1 << (words.length - 1) : 0;
}

/** @param {string[]} words */
function runsOf(words) {
  /** @type {Map<string, number[]>} */
  const runs = new Map();
  for (let first = 0; first < words.length; first++) {
    let joined = "";
    let mask = 0;
    for (let last = first; last < words.length; last++) {
      joined += words[last];
      mask |= 1 << last;
      runs.set(joined, [...(runs.get(joined) ?? []), mask]);
    }
  }
  return runs;
}

/**
 * The kinds of the name that an error or a manifest gives. Its group may be the very mistake.
 * @param {Index} index
 * @param {Request} request
 */
export function scopeOf({ kinds }, { kind, group }) {
  if (!kind) return null;

  const name = kind.toLowerCase();
  const isNamed = (/** @type {Kind} */ [, own, , aliases]) =>
    own.toLowerCase() === name || aliases.includes(name);
  const named = [...kinds.keys()].filter((number) => isNamed(kinds[number]));
  const inGroup = named.filter((number) => kinds[number][0] === group);
  return named.length > 0 ? new Set(inGroup.length > 0 ? inGroup : named) : null;
}

/**
 * Whether only channels have it that the reader has turned off.
 * @param {Reader} reader
 * @param {string[]} channels
 */
export function isHidden({ hiddenChannels }, channels) {
  return channels.length > 0 && channels.every((name) => hiddenChannels.includes(name));
}
