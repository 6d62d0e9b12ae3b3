// Finds kinds.
/* global CHARACTERS_PER_POINT, bestFirst, sum */
/* exported findKinds */

const MAX_KINDS = 8;

/** What a word is worth to a kind, by where the kind has it. */
const KIND_SCORES = {
  wholeName: 1000,
  startOfName: 90,
  inName: 60,
  versionOrGroup: 30,
  inSummary: 4,
};
/** What any word is worth at most, once one of them is only in the kind's summary. */
const MAX_LOOSE_KIND_SCORE = 20;

/**
 * @param {Index} index
 * @param {string[]} words
 * @returns {Result[]}
 */
function findKinds(index, words) {
  const pagesOfNamedVersions = index.pages.filter(([, version]) => words.includes(version));

  const results = [];
  for (const [kindNumber, kind] of index.kinds.entries()) {
    const namedVersions = pagesOfNamedVersions
      .filter(([owner]) => owner === kindNumber)
      .map(([, version]) => version);

    const wordScores = kindWordScores(kind, namedVersions, words);
    if (wordScores.includes(0)) continue;

    const [, name, mainVersion, , summary] = kind;
    const place = { kind, version: namedVersions[0] ?? mainVersion, path: "" };
    results.push({ score: kindScore(kind, wordScores), name, summary, places: [place] });
  }

  return bestFirst(results).slice(0, MAX_KINDS);
}

/**
 * What each word is worth to the kind. A word that it lacks gets 0.
 * @param {Kind} kind
 * @param {string[]} namedVersions The kind's versions that are among the words.
 * @param {string[]} words
 */
function kindWordScores([group, name, , aliases, summary], namedVersions, words) {
  const lowerName = name.toLowerCase();
  const allNames = [lowerName, ...aliases];
  const groupParts = group.split(".");

  // "backup plan" names BackupPlan.
  if (allNames.includes(words.join(""))) return [KIND_SCORES.wholeName];

  return words.map((word) => {
    if (allNames.includes(word)) return KIND_SCORES.wholeName;
    if (lowerName.startsWith(word)) return KIND_SCORES.startOfName;
    if (lowerName.includes(word)) return KIND_SCORES.inName;
    if (namedVersions.includes(word)) return KIND_SCORES.versionOrGroup;
    if (groupParts.some((part) => part.startsWith(word))) return KIND_SCORES.versionOrGroup;
    if (summary.toLowerCase().includes(word)) return KIND_SCORES.inSummary;
    return 0;
  });
}

/**
 * @param {Kind} kind
 * @param {number[]} wordScores
 */
function kindScore([group, name], wordScores) {
  // An exact name with other words after it is more often the way to one of the kind's fields.
  const isLoose = wordScores.includes(KIND_SCORES.inSummary);
  const ceiling = isLoose ? MAX_LOOSE_KIND_SCORE : Infinity;
  const total = sum(wordScores.map((score) => Math.min(score, ceiling)));

  return total - (name.length + group.length) / CHARACTERS_PER_POINT;
}
