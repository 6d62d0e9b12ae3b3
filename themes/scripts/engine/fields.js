// Finds fields.
import { guessEntries } from "./guesses.js";
import { bestFirst, countBits } from "./order.js";
import { createPlaceRanking } from "./places.js";
import { pairsIn } from "./query.js";
import { isLarge, loadEntry, shardOfEntry } from "./shards.js";

/** @import { Candidate } from "./guesses.js" */
/** @import { KindMatch } from "./owners.js" */
/** @import { PlaceRanking, RankedPlace } from "./places.js" */
/** @import { Query } from "./query.js" */
/** @import { Index, Place, Result } from "./records.js" */

// How much one search downloads and ranks
const MAX_CANDIDATES = 200;
const LARGE_SHARD_BYTES = 30_000;
const LONGEST_START = 3;
const MAX_CANDIDATES_OF_START = 60;
const SHARDS_PER_ROUND = 4;
/**
 * A round loads shards only if the next candidate may come among so many first results. The second
 * round fills the top of the list, and the last is only for a better first result.
 */
const PLACES_BY_ROUND = [1, 3, 1];
/** A guess lacks the tie-breaks, so one that is this little better than a result is no better. */
const SAME_GUESS = 0.05;
/** A candidate with less than this share of the best score gets no shard loaded for it. */
const LEAST_SHARE_FOR_SHARD = 0.85;

/** Scores that differ by less than this differ only in a few levels of depth. */
const SAME_SCORE = 0.015;
const MAX_FIELDS_OF_ONE_NAME = 5;
/** Dividing by this puts a result after the others, and keeps the order among its like. */
const REPEATED_NAME_DIVISOR = 1000;

/**
 * @param {Query} query
 * @param {KindMatch[]} kindMatches By kind number.
 * @returns {Promise<Result[]>}
 */
export async function findFields(query, kindMatches) {
  // One letter says too little to choose among the fields of a large catalog.
  const isOneLetter = /^[a-z]$/.test(query.words.join(""));
  if (isOneLetter && isLarge(query.index)) return [];

  const rankPlaces = createPlaceRanking(query, kindMatches);
  let waiting = withoutCostlyStarts(query, await guessEntries(query, kindMatches));
  /** @type {Result[]} */
  let results = [];

  for (const places of PLACES_BY_ROUND) {
    if (!mayImprove(waiting, results[places - 1])) break;

    const inOrder = results[0]?.missing ? surestFirst(query, waiting) : waiting;
    const chosen = withinFewShards(query.index, inOrder);
    const loading = [...chosen].map((candidate) => loadFieldResults(query, candidate, rankPlaces));

    results = bestFirst([...results, ...(await Promise.all(loading)).flat()]);
    waiting = waiting.filter((candidate) => !chosen.has(candidate));
  }
  return demoteRepeatedNames(results);
}

/**
 * After two or three letters, the reader types on before thousands of places could be ranked.
 * @param {Query} query
 * @param {Candidate[]} candidates
 */
function withoutCostlyStarts({ index, words }, candidates) {
  if (words.join("").length > LONGEST_START || !isLarge(index)) return candidates;
  const leading = candidates.slice(0, MAX_CANDIDATES_OF_START);
  return leading.filter((one) => one.isSpelled || !isInLargeShard(index, one));
}

/**
 * @param {Index} index
 * @param {Candidate} candidate
 */
function isInLargeShard(index, { entryNumber }) {
  const [, bytes] = index.entries[shardOfEntry(index, entryNumber)];
  return bytes >= LARGE_SHARD_BYTES;
}

/**
 * @param {Candidate[]} waiting The best comes first.
 * @param {Result | undefined} rival
 */
function mayImprove([next], rival) {
  if (!next || !rival) return Boolean(next);

  const discounted = { ...next, score: next.score - SAME_GUESS };
  return bestFirst([rival, discounted])[0] === discounted;
}

/**
 * Where the guesses have misled, those that have the words themselves are the better bet.
 * @param {Query} query
 * @param {Candidate[]} candidates
 */
function surestFirst({ required }, candidates) {
  const ownWords = (/** @type {Candidate} */ { text }) => countBits(text.words & required);
  return candidates.toSorted((a, b) => ownWords(b) - ownWords(a));
}

/**
 * The leading candidates, and those further down that are in the same shards.
 * @param {Index} index
 * @param {Candidate[]} candidates The best comes first.
 */
function withinFewShards(index, candidates) {
  const leading = candidates.slice(0, MAX_CANDIDATES);
  if (!isLarge(index)) return new Set(leading);

  const shards = new Set();
  const chosen = leading.filter((candidate) => {
    const shardNumber = shardOfEntry(index, candidate.entryNumber);

    // A field with thousands of places is below nearly every name, so it fits nearly any query.
    const isWorthItsSize =
      !isInLargeShard(index, candidate) || shards.size === 0 || candidate.isSpelled;
    const isGood = candidate.score >= leading[0].score * LEAST_SHARE_FOR_SHARD;
    if (shards.size < SHARDS_PER_ROUND && isGood && isWorthItsSize) shards.add(shardNumber);
    return shards.has(shardNumber);
  });
  return new Set(chosen);
}

/**
 * @param {Query} query
 * @param {Candidate} candidate
 * @param {PlaceRanking} rankPlaces
 * @returns {Promise<Result[]>} None if it did not load, or the reader hides all its places.
 */
async function loadFieldResults(query, candidate, rankPlaces) {
  const entry = await loadEntry(query.index, candidate.entryNumber).catch(() => null);
  if (!entry) {
    query.lacksShards = true;
    return [];
  }

  const [name, summary] = entry;
  const pairs = pairsIn(summary.toLowerCase(), query.words, " ");
  const ranked = rankPlaces(entry, { ...candidate.text, pairs });
  const leaders = leadingPlaces(ranked);
  const otherPlaces = ranked.filter((one) => !leaders.includes(one)).map(({ place }) => place);

  return leaders.map(({ score, missing, place }, position) => ({
    sort: "field",
    score,
    missing,
    name,
    summary,
    places: position === leaders.length - 1 ? [place, ...otherPlaces] : [place],
  }));
}

/**
 * The places that get a result of their own. That is the best one and, where the query has a name
 * that several services have, the best in each of those.
 * @param {RankedPlace[]} ranked
 */
function leadingPlaces(ranked) {
  const leaders = ranked.slice(0, 1);
  const serviceOf = (/** @type {Place} */ { kind: [group, , , , , , project] }) =>
    `${project} ${group.split(".")[0]}`;

  for (const other of ranked) {
    const [best] = ranked;
    const isAsGood = other.missing === best.missing && best.score - other.score < SAME_SCORE;
    if (!isAsGood || !other.isPageNamed || leaders.length === MAX_FIELDS_OF_ONE_NAME) break;

    const isNew = leaders.every(({ place }) => serviceOf(place) !== serviceOf(other.place));
    if (isNew) leaders.push(other);
  }
  return leaders;
}

/**
 * Keeps a common name, such as `name`, from filling the list.
 * @param {Result[]} fields Best first.
 */
function demoteRepeatedNames(fields) {
  const results = [];
  /** @type {Map<string, number>} */
  const countPerName = new Map();

  for (const field of fields) {
    const count = (countPerName.get(field.name) ?? 0) + 1;
    countPerName.set(field.name, count);

    if (count > MAX_FIELDS_OF_ONE_NAME) {
      results.push({ ...field, score: field.score / REPEATED_NAME_DIVISOR });
    } else {
      results.push(field);
    }
  }
  return results;
}
