// Looks up which entries have a word.
import { fromGaps, loadTerms, shardOfTerm } from "./shards.js";

/** @import { Query } from "./query.js" */

/** Where an entry has a term. This is `Found` in `terms.rs`. */
export const FOUND = { wholeName: 0, inName: 1, inFacts: 2, above: 3, inDescription: 4 };
/** A posting is an entry's number times this, plus where that entry has the term. */
const POSTINGS_PER_ENTRY = 5;

/** What a word is worth to an entry, by where it is found, and by how much of the term it is. */
const TERM_SCORES = {
  whole: [40, 40, 18, 18, 5],
  start: [25, 25, 10, 10, 2],
};
/** A term among its values, Go types and rules is worth less when its places are ranked. */
export const FACT_SCORES = { whole: 14, start: 7 };
/** The terms that start with a short word may fill more shards than are worth loading. */
const MAX_SHARDS_PER_WORD = 3;

/**
 * The entries that have one word, by their numbers.
 * @typedef {object} WordHits
 * @property {Uint8Array} scores For the best term. An entry that lacks the word has 0.
 * @property {Uint8Array} ownScores The same, without the names above the entry.
 */

/**
 * Finds the entries that have a term that starts with the word.
 * @param {Query} query
 * @param {string} word
 * @returns {Promise<WordHits>}
 */
export async function findWord(query, word) {
  const terms = await loadTermsNear(query, word);
  const matching = terms.filter(([term]) => term.startsWith(word));

  const scores = new Uint8Array(query.index.entryCount);
  const ownScores = new Uint8Array(query.index.entryCount);
  for (const [term, postingGaps] of matching) {
    const extent = term === word ? "whole" : "start";
    const termScores = TERM_SCORES[extent];

    for (const posting of fromGaps(postingGaps)) {
      const entry = Math.floor(posting / POSTINGS_PER_ENTRY);
      const where = posting % POSTINGS_PER_ENTRY;

      scores[entry] = Math.max(scores[entry], termScores[where]);
      if (where !== FOUND.above) {
        const ownScore = where === FOUND.inFacts ? FACT_SCORES[extent] : termScores[where];
        ownScores[entry] = Math.max(ownScores[entry], ownScore);
      }
    }
  }
  return { scores, ownScores };
}

/**
 * The numbers of the entries that have this very term, in this one way.
 * @param {Query} query
 * @param {string} term
 * @param {number} where One of `FOUND`.
 */
export async function findEntriesOf(query, term, where) {
  const terms = await loadShardOfTerms(query, shardOfTerm(query.index, term));
  const [, postingGaps] = terms.find(([other]) => other === term) ?? ["", []];

  const postings = fromGaps(postingGaps).filter((one) => one % POSTINGS_PER_ENTRY === where);
  return postings.map((posting) => Math.floor(posting / POSTINGS_PER_ENTRY));
}

/**
 * Loads the shard where the word would stand, and the next ones if its terms run on there.
 * @param {Query} query
 * @param {string} word
 */
export async function loadTermsNear(query, word) {
  const first = shardOfTerm(query.index, word);
  const following = query.index.terms.slice(first + 1, first + MAX_SHARDS_PER_WORD);
  const further = following.filter(([firstTerm]) => firstTerm.startsWith(word));

  const numbers = [first, ...further.map((_, position) => first + position + 1)];
  const shards = await Promise.all(numbers.map((number) => loadShardOfTerms(query, number)));
  return shards.flat();
}

/**
 * @param {Query} query
 * @param {number} shardNumber
 */
async function loadShardOfTerms(query, shardNumber) {
  if (query.index.terms.length === 0) return [];

  try {
    return await loadTerms(query.index, shardNumber);
  } catch {
    query.lacksShards = true;
    return [];
  }
}
