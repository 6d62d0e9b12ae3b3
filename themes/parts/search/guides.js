// Finds the sections of guides.
/* global wordsOf, bestFirst, sum */
/* exported findGuides */

const MAX_GUIDES = 5;

/** What a word is worth to a section of a guide. */
const GUIDE_SCORES = {
  inHeading: 50,
  inText: 3,
};

/**
 * @param {Index} index
 * @param {string[]} words
 * @returns {Result[]}
 */
function findGuides(index, words) {
  const results = [];
  for (const guide of index.guides) {
    const wordScores = guideWordScores(guide, words);
    if (wordScores.includes(0)) continue;

    const [title, heading, url] = guide;
    results.push({ score: sum(wordScores), name: title, summary: heading, places: [], url });
  }

  return bestFirst(results).slice(0, MAX_GUIDES);
}

/**
 * What each word is worth to a section of a guide. A word that it lacks gets 0.
 * @param {Guide} guide
 * @param {string[]} words
 */
function guideWordScores([title, heading, , text], words) {
  const headingWords = wordsOf(heading || title);

  return words.map((word) => {
    if (headingWords.some((own) => own.startsWith(word))) return GUIDE_SCORES.inHeading;
    // With the spaces, only the start of a word matches.
    if (` ${text}`.includes(` ${word}`)) return GUIDE_SCORES.inText;
    return 0;
  });
}
