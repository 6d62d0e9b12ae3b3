// Finds Go types.
import { matchName } from "./names.js";
import { CHARACTERS_PER_POINT, bestFirst } from "./order.js";
import { allWords } from "./query.js";

/** @import { Query } from "./query.js" */
/** @import { Result } from "./records.js" */

const MAX_TYPES = 4;

/** What a Go type is worth. A field of the very same name comes first. */
const TYPE_SCORES = {
  perWordOfWholeName: 60,
  wholeName: 50,
  inName: 15,
};

/**
 * @param {Query} query
 * @returns {Result[]}
 */
export function findTypes(query) {
  /** @type {Result[]} */
  const results = [];
  for (const [name, importPath, url, summary] of query.index.types ?? []) {
    const { runs, start } = matchName(query, name);
    const isWholeName = runs.includes(allWords(query));
    if (!isWholeName && start !== allWords(query)) continue;

    const score = isWholeName
      ? TYPE_SCORES.wholeName + TYPE_SCORES.perWordOfWholeName * query.words.length
      : TYPE_SCORES.inName - name.length / CHARACTERS_PER_POINT;
    results.push({ sort: "type", score, missing: 0, name, summary, places: [], url, importPath });
  }

  return bestFirst(results).slice(0, MAX_TYPES);
}
