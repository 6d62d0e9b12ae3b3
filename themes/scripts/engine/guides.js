// Finds the sections of guides.
import { matchName } from "./names.js";
import { bestFirst } from "./order.js";
import { matchProject } from "./owners.js";
import { read } from "./reading.js";
import { matchText } from "./texts.js";

/** @import { Query } from "./query.js" */
/** @import { Result } from "./records.js" */

const MAX_GUIDES = 5;

/**
 * @param {Query} query
 * @returns {Result[]}
 */
export function findGuides(query) {
  /** @type {Result[]} */
  const results = [];
  for (const [title, heading, url, terms, project] of query.index.guides) {
    const name = matchName(query, heading || title);
    // Its terms are sorted, so their order says nothing.
    const text = { ...matchText(query, terms), pairs: 0 };
    if (!name && !text.words) continue;

    const leading = [heading ? matchName(query, title) : null, matchProject(query, project)];
    const reading = read(query, { sort: "guide", name, leading, text });
    const found = { name: title, summary: heading, url, project };
    results.push({ sort: "guide", ...reading, ...found, places: [] });
  }
  return bestFirst(results).slice(0, MAX_GUIDES);
}
