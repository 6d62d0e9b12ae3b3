// One search, with all that its finders share.

/** @import { Index, Kind, Reader } from "./records.js" */

/** Of two equal results, that in the reader's own project comes first. */
const CURRENT_PROJECT_BONUS = 2;

/**
 * @typedef {object} Query
 * @property {Index} index
 * @property {Reader} reader
 * @property {string[]} words
 * @property {Map<string, number[]>} runs The masks of neighbouring words, by those words joined.
 * @property {Map<string, NameMatch>} names Spares matching a name twice.
 * @property {boolean} lacksShards Whether a part of the index failed to load.
 */

/**
 * The words of the query that a name has, as masks.
 * @typedef {object} NameMatch
 * @property {number[]} runs Each spells the whole name, as "kms key" spells `kmsKey`.
 * @property {number} whole The words that are words of the name.
 * @property {number} start Those with which the name or one of its words starts.
 */

/**
 * @param {Index} index
 * @param {string[]} words
 * @param {Reader} reader
 * @returns {Query}
 */
export function createQuery(index, words, reader) {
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

  return { index, reader, words, runs, names: new Map(), lacksShards: false };
}

/** @param {Query} query */
export function allWords(query) {
  return (1 << query.words.length) - 1;
}

/**
 * Whether only channels have it that the reader has turned off.
 * @param {Query} query
 * @param {string[]} channels
 */
export function isHidden({ reader }, channels) {
  return channels.length > 0 && channels.every((name) => reader.hiddenChannels.includes(name));
}

/**
 * @param {Query} query
 * @param {Kind} kind
 */
export function prominenceOfProject({ reader }, [, , , , , , project]) {
  return project && project === reader.currentProject ? CURRENT_PROJECT_BONUS : 0;
}
