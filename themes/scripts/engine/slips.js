// Guesses what was meant by a word with one slip: a letter wrong, missing, extra or swapped.
import { wordsOf } from "../shared/words.js";
import { loadWordsOfLength } from "./shards.js";
import { findTermsStartingWith } from "./terms.js";

/** @import { Request } from "./pasted.js" */
/** @import { Query } from "./query.js" */
/** @import { Correction, Index } from "./records.js" */

/** Nearly any two shorter words are one slip apart. */
const SHORTEST_CORRECTED = 3;
/** Each guess costs a search. */
const MAX_GUESSES = 4;

/**
 * A correction is likelier the more common its word is, if the best result lacks the word that it
 * replaces, and if it completes a name. Those within the margin of the likeliest all compete.
 */
const LIKELIHOODS = { lacked: 20, completesName: 10, margin: 1 };

/** @type {WeakMap<Index, Set<string>>} */
const wordsOutsideEntries = new WeakMap();

/** @typedef {{ request: Request, correction: Correction, isLikely: boolean }} Guess */

/**
 * Lists requests that differ from the query's by one slip. The likeliest comes first.
 * @param {Query} query
 * @param {number} missing The words that the best result lacks.
 * @returns {Promise<Guess[]>}
 */
export async function guessCorrections(query, missing) {
  const { hints, words } = query.request;
  const lookups = words.map(async (typed, position) => {
    const word = 1 << (hints.length + position);
    if (!(word & query.required) || typed.length < SHORTEST_CORRECTED) return [];
    if (!(await mayBeSlip(query, typed, position < words.length - 1 || Boolean(missing & word))))
      return [];

    const guesses = [];
    for (const [meant, commonness] of await findNeighbours(query.index, typed)) {
      const request = { ...query.request, words: words.with(position, meant) };
      const likelihood =
        commonness +
        (missing & word ? LIKELIHOODS.lacked : 0) +
        ((await completesName(query, words, position, meant)) ? LIKELIHOODS.completesName : 0);
      guesses.push({ request, correction: { typed, meant }, likelihood });
    }
    return guesses;
  });

  const guesses = (await Promise.all(lookups)).flat();
  guesses.sort((a, b) => b.likelihood - a.likelihood);
  return guesses.slice(0, MAX_GUESSES).map(({ request, correction, likelihood }) => ({
    request,
    correction,
    isLikely: likelihood >= guesses[0].likelihood - LIKELIHOODS.margin,
  }));
}

/**
 * A word that the catalog has is never a slip, and the start of one only if it is suspect.
 * @param {Query} query
 * @param {string} word
 * @param {boolean} isSuspect Whether the reader has typed on after it, or the best result lacks it.
 */
async function mayBeSlip(query, word, isSuspect) {
  const [firstTerm] = (await findTermsStartingWith(query, word))[0] ?? [];
  if (firstTerm === word || otherWords(query.index).has(word)) return false;
  return isSuspect || !firstTerm;
}

/**
 * Whether it follows the word before it in some name, as "key" does in `kmsKeyId`.
 * @param {Query} query
 * @param {string[]} words
 * @param {number} position
 * @param {string} meant
 */
async function completesName(query, words, position, meant) {
  if (position === 0) return false;

  const terms = await findTermsStartingWith(query, words[position - 1] + meant);
  return terms.length > 0;
}

/**
 * The words of the catalog that are one slip away, each with its commonness.
 * @param {Index} index
 * @param {string} typed
 */
async function findNeighbours(index, typed) {
  /** @type {Map<string, number>} */
  const neighbours = new Map();
  const lengths = [typed.length - 1, typed.length, typed.length + 1];
  const classes = await Promise.all(lengths.map((length) => loadWordsOfLength(index, length)));

  for (const [, commonness, words] of classes.flat()) {
    for (const word of words.split(" ")) {
      if (isOneSlipApart(typed, word)) neighbours.set(word, commonness);
    }
  }
  for (const word of otherWords(index)) {
    if (isOneSlipApart(typed, word) && !neighbours.has(word)) neighbours.set(word, 1);
  }
  return neighbours;
}

/**
 * The words of all that is no field.
 * @param {Index} index
 */
function otherWords(index) {
  let known = wordsOutsideEntries.get(index);
  if (known) return known;

  const names = new Set([
    ...index.kinds.flatMap(([group, name, , aliases]) => [group, name, ...aliases]),
    ...index.guides.flatMap(([title, heading]) => [title, heading]),
    ...(index.types ?? []).map(([name]) => name),
    ...(index.projects ?? []).flatMap(([name, title, , summary]) => [name, title, summary]),
  ]);
  known = new Set(index.guides.flatMap(([, , , terms]) => terms.split(" ")));
  for (const words of [...names].map(wordsOf)) {
    for (const word of [...words, words.join("")]) {
      known.add(word);
    }
  }

  wordsOutsideEntries.set(index, known);
  return known;
}

/**
 * @param {string} typed
 * @param {string} meant
 */
function isOneSlipApart(typed, meant) {
  if (typed === meant || Math.abs(typed.length - meant.length) > 1) return false;

  let at = 0;
  while (typed[at] === meant[at]) at += 1;

  const isWrong = typed.slice(at + 1) === meant.slice(at + 1);
  const isExtra = typed.slice(at + 1) === meant.slice(at);
  const isMissing = typed.slice(at) === meant.slice(at + 1);
  const isSwapped =
    typed[at] === meant[at + 1] &&
    typed[at + 1] === meant[at] &&
    typed.slice(at + 2) === meant.slice(at + 2);
  return isWrong || isExtra || isMissing || isSwapped;
}
