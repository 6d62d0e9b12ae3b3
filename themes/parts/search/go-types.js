// Finds Go types.
/* global CHARACTERS_PER_POINT, bestFirst */
/* exported findTypes */

const MAX_TYPES = 4;

/** What the whole query is worth to a Go type. A field of the very same name comes first. */
const TYPE_SCORES = {
  wholeName: 99,
  inName: 15,
};

/**
 * @param {Index} index
 * @param {string[]} words
 * @returns {Result[]}
 */
function findTypes(index, words) {
  const results = [];
  for (const [name, importPath, url, summary] of index.types ?? []) {
    const lowerName = name.toLowerCase();
    if (!words.every((word) => lowerName.includes(word))) continue;

    const isWholeName = lowerName === words.join("");
    const score = isWholeName
      ? TYPE_SCORES.wholeName * words.length
      : TYPE_SCORES.inName - name.length / CHARACTERS_PER_POINT;
    results.push({ score, name, summary, places: [], url, importPath });
  }

  return bestFirst(results).slice(0, MAX_TYPES);
}
