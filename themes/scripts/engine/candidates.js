// Chooses the entries that are worth loading, from what the terms alone say of them.
import { matchName } from "./names.js";
import { bestFirst, countBits } from "./order.js";
import { allWords } from "./query.js";
import { isLarge, shardOfEntry, shardOfTerm } from "./shards.js";
import { FOUND, findEntriesOf, findWord } from "./terms.js";

/** @import { KindMatch } from "./names.js" */
/** @import { Query } from "./query.js" */
/** @import { Index } from "./records.js" */

/**
 * @typedef {object} Candidate
 * @property {number} entryNumber
 * @property {number} score A guess, since its places are not known yet.
 * @property {number} missing
 * @property {number[]} ownScores What each word is worth for its name, facts and description.
 */

// How much one search downloads and ranks
const MAX_WORDS_FROM_START = 2;
const MAX_WORDS_FROM_END = 8;
const MAX_SHARDS_OF_KINDS = 3;
const MAX_ENTRY_SHARDS = 6;
const MAX_CANDIDATES = 300;
const LARGE_SHARD_BYTES = 40_000;
/** A candidate with less than this share of the best score gets no shard loaded for it. */
const LEAST_SHARE_FOR_SHARD = 0.8;

/** The score of a word in the middle of a long query, which gets the benefit of the doubt. */
export const NOT_LOOKED_UP = 1;

/** These mirror the scores of places, so that a good guess is a good result. */
const GUESSES = {
  perWordOfWholeName: 20,
  wholeName: 40,
  endsQuery: 20,
  isWholeQuery: 120,
  perWordOfKind: 45,
  kind: 30,
};

/**
 * @param {Query} query
 * @param {KindMatch[]} kindMatches By kind number.
 * @returns {Promise<Candidate[]>}
 */
export async function findCandidates(query, kindMatches) {
  const positions = positionsToLookUp(query);
  const [hits, nameBonuses, kindBonuses] = await Promise.all([
    Promise.all(positions.map((position) => findWord(query, query.words[position]))),
    bonusesForWholeNames(query, positions),
    bonusesForNamedKinds(query, kindMatches),
  ]);

  // The index does not say which entries are in a version, or under a domain such as `k8s.io`.
  let optional = 0;
  for (const { domain } of kindMatches) {
    optional |= domain;
  }
  for (const [, version] of query.index.pages) {
    optional |= matchName(query, version).whole;
  }

  const ranked = [];
  let fewestMissing = Infinity;
  for (let entryNumber = 0; entryNumber < query.index.entryCount; entryNumber++) {
    let score = 0;
    let missing = 0;
    for (let number = 0; number < hits.length; number++) {
      score += hits[number].scores[entryNumber];
      if (hits[number].scores[entryNumber] === 0) missing |= 1 << positions[number];
    }
    if (score === 0) continue;

    missing &= ~optional;
    fewestMissing = Math.min(fewestMissing, countBits(missing));
    score += nameBonuses[entryNumber] + kindBonuses[entryNumber];
    if (countBits(missing) === fewestMissing) ranked.push({ entryNumber, score, missing });
  }

  const best = ranked.filter(({ missing }) => countBits(missing) === fewestMissing);
  return withinFewShards(query.index, bestFirst(best), nameBonuses).map((candidate) => ({
    ...candidate,
    ownScores: query.words.map(
      (_, position) =>
        hits[positions.indexOf(position)]?.ownScores[candidate.entryNumber] ?? NOT_LOOKED_UP,
    ),
  }));
}

/** @param {Query} query */
function positionsToLookUp({ words }) {
  const firstOfEnd = words.length - MAX_WORDS_FROM_END;
  return [...words.keys()].filter((at) => at < MAX_WORDS_FROM_START || at >= firstOfEnd);
}

/**
 * A bonus for each entry whose whole name some neighbouring words spell.
 * @param {Query} query
 * @param {number[]} positions Those of the words that are looked up.
 */
async function bonusesForWholeNames(query, positions) {
  const bonuses = new Uint16Array(query.index.entryCount);
  const lastWord = 1 << (query.words.length - 1);

  const lookups = [...query.runs].map(async ([joined, masks]) => {
    const mask = masks.at(-1) ?? 0;
    const startsAtLookedUp = positions.some((position) => (mask & -mask) === 1 << position);
    if (!startsAtLookedUp && !(mask & lastWord)) return;

    const bonus =
      GUESSES.wholeName +
      GUESSES.perWordOfWholeName * countBits(mask) +
      (mask & lastWord ? GUESSES.endsQuery : 0) +
      (mask === allWords(query) ? GUESSES.isWholeQuery : 0);
    for (const entryNumber of await findEntriesOf(query, joined, FOUND.wholeName)) {
      bonuses[entryNumber] = bonus;
    }
  });
  await Promise.all(lookups);
  return bonuses;
}

/**
 * A bonus for each entry of the kinds that the query names most fully.
 * @param {Query} query
 * @param {KindMatch[]} kindMatches
 */
async function bonusesForNamedKinds(query, kindMatches) {
  const named = [];
  for (const [kindNumber, { name, service }] of kindMatches.entries()) {
    const words = (name.runs[0] ?? 0) | (service.runs[0] ?? 0);
    if (name.runs.length === 0 || words === allWords(query)) continue;

    const score = GUESSES.kind + GUESSES.perWordOfKind * countBits(words);
    const hasService = service.runs.length > 0;
    named.push({ term: `#${String(kindNumber).padStart(5, "0")}`, score, missing: 0, hasService });
  }

  const inService = named.filter(({ hasService }) => hasService);
  const chosen = bestFirst(inService.length > 0 ? inService : named);
  const shards = [...new Set(chosen.map(({ term }) => shardOfTerm(query.index, term)))];

  const bonuses = new Uint16Array(query.index.entryCount);
  // A name that many groups have, such as Cluster, says too little to load them all.
  if (shards.length > MAX_SHARDS_OF_KINDS && inService.length === 0) return bonuses;

  const lookups = chosen.map(async ({ term, score }) => {
    for (const entryNumber of await findEntriesOf(query, term, FOUND.above)) {
      bonuses[entryNumber] = Math.max(bonuses[entryNumber], score);
    }
  });
  await Promise.all(lookups);
  return bonuses;
}

/**
 * The leading candidates, and those further down that are in the same shards.
 * @template {{ entryNumber: number, score: number }} Ranked
 * @param {Index} index
 * @param {Ranked[]} candidates The best comes first.
 * @param {Uint16Array} nameBonuses
 */
function withinFewShards(index, candidates, nameBonuses) {
  if (!isLarge(index)) return candidates.slice(0, MAX_CANDIDATES);

  const chosen = [];
  const shards = new Set();
  for (const candidate of candidates.slice(0, MAX_CANDIDATES)) {
    const shardNumber = shardOfEntry(index, candidate.entryNumber);
    const [, bytes] = index.entries[shardNumber];

    // A field with thousands of places is below nearly every name, so it matches nearly any query.
    const isWorthItsSize =
      bytes < LARGE_SHARD_BYTES || shards.size === 0 || nameBonuses[candidate.entryNumber] > 0;
    const isGood = candidate.score >= candidates[0].score * LEAST_SHARE_FOR_SHARD;
    if (shards.size < MAX_ENTRY_SHARDS && isGood && isWorthItsSize) shards.add(shardNumber);
    if (shards.has(shardNumber)) chosen.push(candidate);
  }
  return chosen;
}
