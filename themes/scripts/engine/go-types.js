// Finds Go types.
import { matchName } from "./names.js";
import { bestFirst } from "./order.js";
import { matchProject } from "./owners.js";
import { NO_TEXT, read } from "./reading.js";

/** @import { Query } from "./query.js" */
/** @import { Result } from "./records.js" */

const MAX_TYPES = 4;

/**
 * @param {Query} query
 * @returns {Result[]}
 */
export function findTypes(query) {
  /** @type {Result[]} */
  const results = [];
  for (const [name, importPath, url, summary, project] of query.index.types ?? []) {
    const match = matchName(query, name);
    if (!match) continue;

    const leading = [matchProject(query, project)];
    const reading = read(query, { sort: "type", name: match, leading, text: NO_TEXT });
    results.push({ sort: "type", ...reading, name, summary, places: [], url, importPath, project });
  }
  return bestFirst(results).slice(0, MAX_TYPES);
}
