// Puts what all the finders found into one list.
/* global loadIndex, wordsOf, bestFirst, findFields, findKinds, findTypes, findGuides */
/* exported search */

const MAX_RESULTS = 20;

/**
 * The results for a query, best first.
 * @param {string} query
 * @returns {Promise<Result[]>}
 */
async function search(query) {
  const index = await loadIndex();
  const words = wordsOf(query);
  if (words.length === 0) return [];

  // The fields start first, so that their shards load while the rest is ranked.
  const loadingFields = findFields(index, words);
  const kinds = findKinds(index, words);
  const guides = findGuides(index, words);
  const types = findTypes(index, words);
  const fields = await loadingFields;

  return bestFirst([...kinds, ...guides, ...types, ...fields]).slice(0, MAX_RESULTS);
}
