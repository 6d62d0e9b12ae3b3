// Search over kinds, fields, guides, Go types and projects. `src/site/search/` writes the index.
//
// An *entry* is a field name with a description, and every place where that pair stands. A *term*
// is a word that entries have. Both come in *shards*, and a search loads only those that it needs:
//
//   words of the query -> terms-N.js -> the best entries -> entries-N.js -> their best places
//
// A *mask* is a set of the query's words, in which bit N stands for word N. The scores of all
// sorts of results are on one scale, since they share one list.
import { findFields } from "./fields.js";
import { findTypes } from "./go-types.js";
import { findGuides } from "./guides.js";
import { findGroups, findKinds } from "./kinds.js";
import { matchKind } from "./names.js";
import { bestFirst, countBits } from "./order.js";
import { wordsOfQuery } from "./pasted.js";
import { findProjects } from "./projects.js";
import { allWords, createQuery } from "./query.js";
import { isLarge, loadIndex } from "./shards.js";
import { guessCorrections } from "./slips.js";

/** @import { Query } from "./query.js" */
/** @import { Answer, Engine, Index, Reader, ShardLoader } from "./records.js" */

/**
 * @param {ShardLoader} loadShard
 * @returns {Promise<Engine>}
 */
export async function createEngine(loadShard) {
  const index = await loadIndex(loadShard);
  return (typed, reader) => search(index, typed, reader);
}

/**
 * Where nothing has every word, a slip is corrected. Failing that, the best partial matches count.
 * @param {Index} index
 * @param {string} typed
 * @param {Reader} reader
 * @returns {Promise<Answer>}
 */
async function search(index, typed, reader) {
  const words = wordsOfQuery(typed);
  // The first letter of a further word would load much, and the next key makes that useless.
  const isStartingWord = words.length > 1 && words.at(-1)?.length === 1 && /[a-z]$/i.test(typed);
  if (isStartingWord && isLarge(index)) words.pop();

  const query = createQuery(index, words, reader);
  const results = query.words.length > 0 ? await findAll(query) : [];
  const missing = results[0]?.missing ?? allWords(query);

  // Without a shard, a word that is spelled well would look like a slip.
  const corrected = missing && !query.lacksShards ? await searchCorrected(query, missing) : null;
  if (corrected) return corrected;

  const missingWords = query.words.filter((_, position) => missing & (1 << position));
  return { results, missingWords, correction: null, lacksShards: query.lacksShards };
}

/**
 * @param {Query} query
 * @param {number} missing
 * @returns {Promise<Answer | null>}
 */
async function searchCorrected(query, missing) {
  const guesses = await guessCorrections(query, missing).catch(() => []);

  /** @type {Answer | null} */
  let best = null;
  for (const { words, correction, score } of guesses) {
    // Each guess loads shards, so a less likely one is tried only for want of an answer.
    if (best && score < guesses[0].score) break;

    const guess = createQuery(query.index, words, query.reader);
    const results = await findAll(guess);

    const isComplete = results[0]?.missing === 0;
    if (isComplete && (!best || results[0].score > best.results[0].score)) {
      best = { results, missingWords: [], correction, lacksShards: guess.lacksShards };
    }
  }
  return best;
}

/**
 * The results that lack the fewest words, best first.
 * @param {Query} query
 */
async function findAll(query) {
  const kindMatches = query.index.kinds.map((kind) => matchKind(query, kind));

  // The fields start first, so that their shards load while the rest is ranked.
  const loadingFields = findFields(query, kindMatches);
  const others = [
    ...findKinds(query, kindMatches),
    ...findGroups(query, kindMatches),
    ...findGuides(query),
    ...findTypes(query),
    ...findProjects(query),
  ];

  const results = bestFirst([...others, ...(await loadingFields)]);
  return results.filter(({ missing }) => countBits(missing) === countBits(results[0].missing));
}
