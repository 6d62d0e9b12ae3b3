// What every finder needs. All their scores are on one scale, since the results share one list.
/* exported CHARACTERS_PER_POINT, wordsOf, bestFirst, sum */

const MAX_WORDS = 6;

/** Of two equal names the shorter wins: this many characters cost one point. */
const CHARACTERS_PER_POINT = 100;

/** The index of a list item in a pasted path, as in `conditions[0].reason`. */
const LIST_INDEX = /\[\d*\]/g;
/** A character of a script that has no spaces, such as Chinese. Each counts as a word. */
const UNSPACED_CHARACTER = /[^\0-\u2e7f]/gu;
const BETWEEN_WORDS = /[^\p{Alphabetic}\p{N}]+/u;

/** @param {string} text */
function wordsOf(text) {
  return text
    .toLowerCase()
    .replace(LIST_INDEX, "")
    .replace(UNSPACED_CHARACTER, " $& ")
    .split(BETWEEN_WORDS)
    .filter(Boolean)
    .slice(0, MAX_WORDS);
}

/** @param {Result[]} results */
function bestFirst(results) {
  return [...results].sort((a, b) => b.score - a.score);
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
