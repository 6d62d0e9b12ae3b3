// Finds the projects of a site that has many.
import { matchName } from "./names.js";
import { CHARACTERS_PER_POINT, bestFirst } from "./order.js";
import { allWords } from "./query.js";

/** @import { Query } from "./query.js" */
/** @import { Result } from "./records.js" */

const MAX_PROJECTS = 4;

/** What each word is worth to a project. One that is named in full comes before its groups. */
const PROJECT_SCORES = { spellsName: 145, startOfWord: 60, inSummary: 6 };

/**
 * @param {Query} query
 * @returns {Result[]}
 */
export function findProjects(query) {
  /** @type {Result[]} */
  const results = [];
  for (const [project, title, release, summary] of query.index.projects ?? []) {
    const perWord = scorePerWord(query, [project, title], summary);
    if (perWord === 0) continue;

    results.push({
      sort: "project",
      score: perWord * query.words.length - project.length / CHARACTERS_PER_POINT,
      missing: 0,
      name: `${title} ${release}`.trim(),
      summary,
      places: [],
      url: "index.html",
      project,
    });
  }
  return bestFirst(results).slice(0, MAX_PROJECTS);
}

/**
 * A project is a result only if it has every word.
 * @param {Query} query
 * @param {string[]} names
 * @param {string} summary
 */
function scorePerWord(query, names, summary) {
  const all = allWords(query);
  const matches = names.map((name) => matchName(query, name));
  if (matches.some(({ runs }) => runs.includes(all))) return PROJECT_SCORES.spellsName;
  if (matches.some(({ start }) => start === all)) return PROJECT_SCORES.startOfWord;

  const anywhere = matchName(query, [...names, summary].join(" ")).start;
  return anywhere === all ? PROJECT_SCORES.inSummary : 0;
}
