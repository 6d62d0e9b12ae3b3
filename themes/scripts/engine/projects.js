// Finds the projects of a site that has many.
import { matchName } from "./names.js";
import { bestFirst } from "./order.js";
import { read } from "./reading.js";
import { matchText } from "./texts.js";

/** @import { Query } from "./query.js" */
/** @import { Result } from "./records.js" */

const MAX_PROJECTS = 4;

/**
 * @param {Query} query
 * @returns {Result[]}
 */
export function findProjects(query) {
  /** @type {Result[]} */
  const results = [];
  for (const [project, title, release, summary] of query.index.projects ?? []) {
    const text = matchText(query, summary);
    const readings = [project, title].map((name) =>
      read(query, { sort: "project", name: matchName(query, name), leading: [], text }),
    );

    results.push({
      sort: "project",
      ...bestFirst(readings)[0],
      name: `${title} ${release}`.trim(),
      summary,
      places: [],
      url: "index.html",
      project,
    });
  }
  return bestFirst(results).slice(0, MAX_PROJECTS);
}
