// Looks up which entries have a word.
import { commonStartOf, stemOf } from "./query.js";
import { loadTerms, shardOfTerm } from "./shards.js";

/** @import { Query } from "./query.js" */

/** Where an entry has a term. This is `Found` in `terms.rs`. */
const FOUND = { inDescription: 1, inFacts: 2, inName: 3, wholeName: 4, inParent: 5, inPage: 10 };
const WAYS_TO_BE_FOUND = 20;

/** The terms that start with a short word may fill more shards than are worth loading. */
const MAX_SHARDS_PER_WORD = 3;

/**
 * Where each entry has the words of the query. Each list holds a mask for each entry.
 * @typedef {object} Hits
 * @property {Int32Array} own In its name, facts or description.
 * @property {Int32Array} ownWhole Those of `own` that are more than the start of a term.
 * @property {Int32Array} inFacts
 * @property {Int32Array} inName
 * @property {Int32Array} inParent In the name of a parent, at any of its places.
 * @property {Int32Array} inPage In the name of a kind, version, group or project of any of them.
 */

/**
 * Finds the terms that start with each word that is sought.
 * @param {Query} query
 * @returns {Promise<Hits>}
 */
export async function findHits(query) {
  const createMasks = () => new Int32Array(query.index.nameLengths.length);
  const hits = {
    own: createMasks(),
    ownWhole: createMasks(),
    inFacts: createMasks(),
    inName: createMasks(),
    inParent: createMasks(),
    inPage: createMasks(),
  };

  const lookups = query.stems.map(async (stem, position) => {
    const word = query.sought & (1 << position);
    if (!word) return;

    for (const [term, postings] of await findTermsStartingWith(query, commonStartOf(stem))) {
      const whole = stemOf(term) === stem ? word : 0;
      if (!whole && !term.startsWith(query.words[position])) continue;

      visitPostings(postings, (entry, found) => {
        if (found >= FOUND.inPage) hits.inPage[entry] |= word;
        if (isInParent(found)) hits.inParent[entry] |= word;

        const inItself = found % FOUND.inParent;
        if (inItself === 0) return;

        hits.own[entry] |= word;
        hits.ownWhole[entry] |= whole;
        if (inItself === FOUND.inFacts) hits.inFacts[entry] |= word;
        if (inItself >= FOUND.inName) hits.inName[entry] |= word;
      });
    }
  });
  await Promise.all(lookups);
  return hits;
}

/**
 * @param {number[]} postings
 * @param {(entry: number, found: number) => void} visit `found` is a sum of values of `FOUND`.
 */
export function visitPostings(postings, visit) {
  let entry = 0;
  // An iterator would be slow here, since the first keys run this before it is compiled.
  for (let position = 0; position < postings.length; position++) {
    const found = postings[position] % WAYS_TO_BE_FOUND;
    entry += (postings[position] - found) / WAYS_TO_BE_FOUND;
    visit(entry, found);
  }
}

/** @param {number} found */
export function isInParent(found) {
  return found % FOUND.inPage >= FOUND.inParent;
}

/** @param {number} found */
export function isWholeName(found) {
  return found % FOUND.inParent === FOUND.wholeName;
}

/**
 * Loads the shard where the word would stand, and the next ones if its terms run on there.
 * @param {Query} query
 * @param {string} word
 */
export async function findTermsStartingWith(query, word) {
  const first = shardOfTerm(query.index, word);
  const following = query.index.terms.slice(first + 1, first + MAX_SHARDS_PER_WORD);
  const further = following.filter(([firstTerm]) => firstTerm.startsWith(word));

  const numbers = [first, ...further.map((_, position) => first + position + 1)];
  const shards = await Promise.all(numbers.map((number) => loadShardOfTerms(query, number)));
  return shards.flatMap((terms) => terms.filter(([term]) => term.startsWith(word)));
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
