// Chooses the best of the places where a field stands.
/* global loadEntry, fromGaps */
/* exported loadFieldResult, wordMasks */

/**
 * Which words of the query a path or a kind's name has. Bit N of a mask stands for word N.
 * @typedef {object} WordMasks
 * @property {number} anywhere
 * @property {number} asWholeName
 */

/** What makes one place of a field better than another. */
const PLACE_SCORES = {
  perWord: 10,
  perWholeName: 5,
  onCurrentKind: 4,
  inStatus: -2,
  perLevel: -0.25,
};

/** As `group/Kind`, on the page of a kind. */
const currentKind = document.querySelector("[data-kind]")?.getAttribute("data-kind");

/**
 * A candidate with its places. The best of them comes first, and adds to the score.
 * @param {Index} index
 * @param {Candidate} candidate
 * @param {string[]} words
 * @param {WordMasks[]} kindMasks By kind number.
 * @returns {Promise<Result>}
 */
async function loadFieldResult(index, candidate, words, kindMasks) {
  const [name, summary, paths] = await loadEntry(index, candidate.entryNumber);

  /** @type {Place[]} */
  const places = [];
  let bestScore = -Infinity;
  for (const [path, pageGaps] of paths) {
    const pathMasks = wordMasks(path, words);
    const pathScore = prominenceScore(path);

    for (const pageNumber of fromGaps(pageGaps)) {
      const [kindNumber, version] = index.pages[pageNumber];
      const kind = index.kinds[kindNumber];
      const score =
        pathScore + wordsScore(pathMasks, kindMasks[kindNumber]) + currentKindScore(kind);

      if (score > bestScore) {
        bestScore = score;
        places.unshift({ kind, version, path });
      } else {
        places.push({ kind, version, path });
      }
    }
  }

  return { score: candidate.score + bestScore, name, summary, places };
}

/**
 * Prefers a shallow place outside `status`.
 * @param {string} path
 */
function prominenceScore(path) {
  const depthScore = path.split(".").length * PLACE_SCORES.perLevel;
  const statusScore = path.startsWith("status") ? PLACE_SCORES.inStatus : 0;
  return depthScore + statusScore;
}

/**
 * Prefers a place whose path or kind has the words. A word that both have counts once.
 * @param {WordMasks} inPath
 * @param {WordMasks} inKind
 */
function wordsScore(inPath, inKind) {
  const wordCount = countBits(inPath.anywhere | inKind.anywhere);
  const wholeNameCount = countBits(inPath.asWholeName | inKind.asWholeName);
  return wordCount * PLACE_SCORES.perWord + wholeNameCount * PLACE_SCORES.perWholeName;
}

/**
 * Prefers a place in the kind that the reader is looking at.
 * @param {Kind} kind
 */
function currentKindScore([group, name]) {
  return `${group}/${name}` === currentKind ? PLACE_SCORES.onCurrentKind : 0;
}

/**
 * Masks keep a search quick where a field has thousands of places.
 * @param {string} path Or the name of a kind.
 * @param {string[]} words
 * @returns {WordMasks}
 */
function wordMasks(path, words) {
  const text = path.toLowerCase();
  const names = text.split(".");

  const masks = { anywhere: 0, asWholeName: 0 };
  for (const [position, word] of words.entries()) {
    const bit = 1 << position;
    if (text.includes(word)) masks.anywhere |= bit;
    if (names.includes(word)) masks.asWholeName |= bit;
  }
  return masks;
}

/** @param {number} mask */
function countBits(mask) {
  let count = 0;
  for (let rest = mask; rest > 0; rest >>= 1) {
    count += rest & 1;
  }
  return count;
}
