// Search over kinds, fields, guides, Go types and projects. `src/site/search/` writes the index, and
// `reading.js` has the model that ranks.
//
// An *entry* is a field name with a description, and every place where that pair stands. A *term*
// is a word that entries have. Both come in *shards*, and a search loads only those that it needs:
//
//   words of the query -> terms-N.js -> the best entries -> entries-N.js -> their best places
//
// A *mask* is a set of the query's words, in which bit N stands for word N.
import { findFields } from "./fields.js";
import { findTypes } from "./go-types.js";
import { findGuides } from "./guides.js";
import { findGroups, findKinds } from "./kinds.js";
import { isSpelled } from "./names.js";
import { bestFirst, countBits } from "./order.js";
import { matchKind } from "./owners.js";
import { requestOf } from "./pasted.js";
import { findProjects } from "./projects.js";
import { createQuery, isHidden, scopeOf } from "./query.js";
import { isLarge, loadIndex } from "./shards.js";
import { guessCorrections } from "./slips.js";

/** @import { Request } from "./pasted.js" */
/** @import { Query } from "./query.js" */
/** @import { Answer, Correction, Engine, Index, Reader, Result, ShardLoader } from "./records.js" */

/** The start of a word may be just what was meant, so its correction must score this much more. */
const LEAD_OF_CORRECTION = 0.6;

/**
 * What one way to spell the query has found.
 * @typedef {object} Attempt
 * @property {Query} query
 * @property {Result[]} results
 * @property {number} missing The words that its best result lacks.
 * @property {number} score That of its best result.
 * @property {Correction | null} correction
 */

/**
 * @param {ShardLoader} loadShard
 * @returns {Promise<Engine>}
 */
export async function createEngine(loadShard) {
  const index = await loadIndex(loadShard);
  return (typed, reader) => search(index, typed, reader);
}

/**
 * @param {Index} index
 * @param {string} typed
 * @param {Reader} reader
 * @returns {Promise<Answer>}
 */
async function search(index, typed, reader) {
  const asTyped = await attempt(createQuery(index, requestFor(index, typed), reader), null);
  const { query, results, missing, correction } = await correctSlip(asTyped);

  return {
    results,
    missingWords: query.words.filter((_, position) => missing & (1 << position)),
    correction,
    hiddenResults: await findHidden(query, missing),
    wantsKind: wantsKind(query, results),
    lacksShards: query.lacksShards,
  };
}

/**
 * @param {Index} index
 * @param {string} typed
 * @returns {Request}
 */
function requestFor(index, typed) {
  const request = requestOf(typed);
  const { words, kind, isAboutField } = request;

  // The site may lack the kind of an error. A result then says that it lacks those words.
  if (kind && isAboutField && !scopeOf(index, request)) {
    return requestOf(`${kind} ${words.join(" ")}`);
  }
  if (kind || isAboutField) return request;

  // The first letter of a further word would load much, and the next key makes that useless.
  const isStartingWord = words.length > 1 && /[^a-z0-9][a-z]$/i.test(typed);
  return isStartingWord && isLarge(index) ? { ...request, words: words.slice(0, -1) } : request;
}

/**
 * The corrections of a slip compete with what was typed.
 * @param {Attempt} asTyped
 */
async function correctSlip(asTyped) {
  const { query, missing } = asTyped;
  // Without a shard, a word that is spelled well would look like a slip.
  if (query.lacksShards) return asTyped;

  const guesses = await guessCorrections(query, missing).catch(() => []);

  let best = asTyped;
  for (const { request, correction, isLikely } of guesses) {
    // Each guess loads shards, so a less likely one is tried only for want of an answer.
    if (!best.missing && !isLikely) break;

    const other = await attempt(createQuery(query.index, request, query.reader), correction);
    const isFuller = countBits(other.missing) < countBits(missing);
    if (isFuller || (!other.missing && other.score > asTyped.score + LEAD_OF_CORRECTION)) {
      [best] = bestFirst([best, other]);
    }
  }
  return best;
}

/**
 * @param {Query} query
 * @param {Correction | null} correction
 * @returns {Promise<Attempt>}
 */
async function attempt(query, correction) {
  const results = query.required ? await findAll(query) : [];
  const { missing = query.required, score = 0 } = results[0] ?? {};
  return { query, results, missing, score, correction };
}

/**
 * The results that lack the fewest words, best first.
 * @param {Query} query
 */
async function findAll(query) {
  const kindMatches = query.index.kinds.map((kind) => matchKind(query, kind));

  // The fields start first, so that their shards load while the rest is ranked.
  const loadingFields = findFields(query, kindMatches);
  const found = findKinds(query, kindMatches);
  if (!query.scope) {
    found.push(...findGroups(query, kindMatches), ...findProjects(query));
    found.push(...findGuides(query), ...findTypes(query));
  }

  // The kind that an error names is worth showing even if it has none of the words.
  const results = bestFirst([...found, ...(await loadingFields)]).filter(
    ({ missing }) => query.scope || missing !== query.required,
  );
  return results.filter(({ missing }) => countBits(missing) === countBits(results[0].missing));
}

/**
 * The results that the reader would see with every channel, and now does not.
 * @param {Query} query
 * @param {number} missing The words that the best visible result lacks.
 */
async function findHidden({ index, request, reader }, missing) {
  if (reader.hiddenChannels.length === 0) return [];

  const withAll = await attempt(
    createQuery(index, request, { ...reader, hiddenChannels: [] }),
    null,
  );
  if (countBits(withAll.missing) > countBits(missing)) return [];
  return withAll.results.filter(({ places: [best] }) => best && isHidden(reader, best.channels));
}

/**
 * Whether an error names no kind, and another kind has the very path of the first result.
 * @param {Query} query
 * @param {Result[]} results
 */
function wantsKind(query, results) {
  if (!query.request.isAboutField || query.scope) return false;

  const [best, ...others] = results.flatMap(({ places }) => places);
  if (!best || isSpelled(matchKind(query, best.kind).name)) return false;
  return others.some(({ kind, path }) => path === best.path && kind[1] !== best.kind[1]);
}
