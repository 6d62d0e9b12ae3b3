// Guesses what was meant by a word with one slip: a letter wrong, missing, extra or swapped.
import { wordsOf } from "../shared/words.js";
import { countBits } from "./order.js";
import { createQuery } from "./query.js";
import { loadWords } from "./shards.js";
import { loadTermsNear } from "./terms.js";

/** @import { Query } from "./query.js" */
/** @import { Correction, Index } from "./records.js" */

/** Nearly any two shorter words are one slip apart. */
const SHORTEST_CORRECTED = 3;
/** Each guess costs a search. */
const MAX_GUESSES = 3;
/** A word that nothing has is far more likely the slip than one that some name has. */
const UNKNOWN_WORD_SCORE = 100;
const LACKED_WORD_SCORE = 5;

/** @type {WeakMap<Index, Set<string>>} The names of fields, kinds and groups, and their words. */
const knownNames = new WeakMap();

/**
 * Lists queries that differ from this one by one slip. The likeliest comes first.
 * @param {Query} query
 * @param {number} missing The words that the best result lacks.
 * @returns {Promise<{ words: string[], correction: Correction, score: number }[]>}
 */
export async function guessCorrections(query, missing) {
  const names = knownNames.get(query.index) ?? (await loadKnownNames(query.index));
  knownNames.set(query.index, names);

  const guesses = [];
  for (const [position, word] of query.words.entries()) {
    if (word.length < SHORTEST_CORRECTED) continue;

    const isLacked = Boolean(missing & (1 << position));
    const isUnknown = !names.has(word);
    // A word of a description has no place among the names, but it stands near its misspelling.
    const neighbours = isUnknown ? await loadTermsNear(query, word) : [];
    const others = [...names, ...neighbours.map(([term]) => term)];

    for (const correction of new Set(others.filter((other) => isOneSlipApart(word, other)))) {
      const words = query.words.with(position, correction);
      const score =
        (isUnknown ? UNKNOWN_WORD_SCORE : 0) +
        (isLacked ? LACKED_WORD_SCORE : 0) +
        longestNameAround(createQuery(query.index, words, query.reader), position, names);
      guesses.push({ words, correction: { typed: word, meant: correction }, score });
    }
  }
  return guesses.sort((a, b) => b.score - a.score).slice(0, MAX_GUESSES);
}

/** @param {Index} index */
async function loadKnownNames(index) {
  const names = new Set(await loadWords(index));
  const titles = index.guides.map(([title, heading]) => `${title} ${heading}`);
  const ofKinds = index.kinds.flatMap(([group, name]) => [group.split(".")[0], name]);

  const ofProjects = (index.projects ?? []).map(([name]) => name);

  for (const words of [...new Set([...ofKinds, ...ofProjects, ...titles])].map(wordsOf)) {
    for (const word of [...words, words.join("")]) {
      names.add(word);
    }
  }
  return names;
}

/**
 * A correction is likelier where it completes a long name, as "key" does in "kms key id".
 * @param {Query} query
 * @param {number} position
 * @param {Set<string>} names
 */
function longestNameAround(query, position, names) {
  let longest = 0;
  for (const [joined, masks] of query.runs) {
    const mask = masks.find((run) => run & (1 << position));
    if (mask && names.has(joined)) longest = Math.max(longest, joined.length + countBits(mask));
  }
  return longest;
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
