// Finds Go types.
import { matchName, wordsOfProject } from "./names.js";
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
  for (const [name, importPath, url, summary, project] of query.index.types ?? []) {
    const { runs, start } = matchName(query, name);
    const ofProject = wordsOfProject(query, project);
    const isWholeName = runs.some((run) => (run | ofProject) === allWords(query));
    if (!isWholeName && (start === 0 || (start | ofProject) !== allWords(query))) continue;

    const score = isWholeName
      ? TYPE_SCORES.wholeName + TYPE_SCORES.perWordOfWholeName * query.words.length
      : TYPE_SCORES.inName - name.length / CHARACTERS_PER_POINT;
    const found = { name, summary, url, importPath, project };
    results.push({ sort: "type", score, missing: 0, places: [], ...found });
  }

  return bestFirst(results).slice(0, MAX_TYPES);
}
