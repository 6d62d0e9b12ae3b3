// Finds fields.
import { NOT_LOOKED_UP, findCandidates } from "./candidates.js";
import { bestFirst } from "./order.js";
import { rankPlaces } from "./places.js";
import { isLarge, loadEntry } from "./shards.js";
import { FACT_SCORES } from "./terms.js";

/** @import { Candidate } from "./candidates.js" */
/** @import { KindMatch } from "./names.js" */
/** @import { Query } from "./query.js" */
/** @import { Place, Result } from "./records.js" */

const MAX_FIELDS_OF_ONE_NAME = 5;
/** Dividing by this puts a result after the others, and keeps the order among its like. */
const REPEATED_NAME_DIVISOR = 1000;

/** So many words, all among an entry's facts, are the message of one of its rules. */
const WORDS_OF_MESSAGE = 4;
const MESSAGE_SCORE_PER_WORD = 50;

/**
 * @param {Query} query
 * @param {KindMatch[]} kindMatches By kind number.
 * @returns {Promise<Result[]>}
 */
export async function findFields(query, kindMatches) {
  // One letter says too little to choose among the fields of a large catalog.
  const isOneLetter = /^[a-z]$/.test(query.words.join(""));
  if (isOneLetter && isLarge(query.index)) return [];

  const candidates = await findCandidates(query, kindMatches);
  const results = await Promise.all(
    candidates.map((candidate) => loadFieldResults(query, candidate, kindMatches)),
  );
  return demoteRepeatedNames(bestFirst(results.flat()));
}

/**
 * @param {Query} query
 * @param {Candidate} candidate
 * @param {KindMatch[]} kindMatches
 * @returns {Promise<Result[]>} None if it did not load, or the reader hides all its places.
 */
async function loadFieldResults(query, candidate, kindMatches) {
  const entry = await loadEntry(query.index, candidate.entryNumber).catch(() => null);
  if (!entry) {
    query.lacksShards = true;
    return [];
  }

  const ranked = rankPlaces(query, entry, candidate, kindMatches);
  const leaders = leadingPlaces(ranked);
  const otherPlaces = ranked.filter((one) => !leaders.includes(one)).map(({ place }) => place);

  const [name, summary] = entry;
  return leaders.map(({ score, missing, place }, position) => ({
    sort: "field",
    score: Math.max(score, messageScore(candidate)),
    missing,
    name,
    summary,
    places: position === leaders.length - 1 ? [place, ...otherPlaces] : [place],
  }));
}

/**
 * The places that get a result of their own. That is the best one and, where the query names a kind
 * that several services have, the best in each of those.
 * @param {ReturnType<typeof rankPlaces>} ranked
 */
function leadingPlaces(ranked) {
  const leaders = ranked.slice(0, 1);
  const serviceOf = (/** @type {Place} */ { kind: [group, , , , , , project] }) =>
    `${project} ${group.split(".")[0]}`;

  for (const other of ranked) {
    const isAsGood = other.missing === ranked[0].missing && other.score > ranked[0].score - 1;
    if (!isAsGood || !other.isKindSpelled || leaders.length === MAX_FIELDS_OF_ONE_NAME) break;

    const isNew = leaders.every(({ place }) => serviceOf(place) !== serviceOf(other.place));
    if (isNew) leaders.push(other);
  }
  return leaders;
}

/** @param {Candidate} candidate */
function messageScore({ ownScores }) {
  const lookedUp = ownScores.filter((score) => score !== NOT_LOOKED_UP);
  const isMessage =
    lookedUp.length >= WORDS_OF_MESSAGE &&
    lookedUp.every((score) => score >= FACT_SCORES.whole) &&
    lookedUp.filter((score) => score === FACT_SCORES.whole).length >= WORDS_OF_MESSAGE - 1;
  return isMessage ? ownScores.length * MESSAGE_SCORE_PER_WORD : 0;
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
