// Finds the sections of guides.
import { matchName, wordsOfProject } from "./names.js";
import { bestFirst } from "./order.js";

/** @import { Query } from "./query.js" */
/** @import { Result } from "./records.js" */

const MAX_GUIDES = 5;

/** What a word is worth to a section of a guide. */
const GUIDE_SCORES = {
  inHeading: 50,
  spellsProject: 30,
  inText: 3,
};

/**
 * @param {Query} query
 * @returns {Result[]}
 */
export function findGuides(query) {
  /** @type {Result[]} */
  const results = [];
  for (const [title, heading, url, text, project] of query.index.guides) {
    const inHeading = matchName(query, heading || title).start;
    const ofProject = wordsOfProject(query, project);

    let score = 0;
    let missing = 0;
    for (const [position, word] of query.words.entries()) {
      if (inHeading & (1 << position)) {
        score += GUIDE_SCORES.inHeading;
      } else if (ofProject & (1 << position)) {
        score += GUIDE_SCORES.spellsProject;
      } else if (` ${text}`.includes(` ${word}`)) {
        // With the spaces, only the start of a word matches.
        score += GUIDE_SCORES.inText;
      } else {
        missing |= 1 << position;
      }
    }

    if (missing === 0 || inHeading) {
      results.push({
        sort: "guide",
        score,
        missing,
        name: title,
        summary: heading,
        places: [],
        url,
        project,
      });
    }
  }

  return bestFirst(results).slice(0, MAX_GUIDES);
}
