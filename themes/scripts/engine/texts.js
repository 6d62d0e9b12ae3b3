// Tells which words of a query a text has, for all results but fields, whose texts are in the index.
import { commonStartOf, pairsIn, stemOf } from "./query.js";

/** @import { Query } from "./query.js" */
/** @import { TextMatch } from "./reading.js" */

const IN_WORD = /[a-z0-9]/;

/**
 * Only the start of a word matches.
 * @param {Query} query
 * @param {string} text
 * @returns {TextMatch}
 */
export function matchText({ words, stems, sought }, text) {
  const lowerCase = text.toLowerCase();
  const match = { words: 0, whole: 0, inFacts: 0, pairs: 0 };

  for (const [position, stem] of stems.entries()) {
    const word = sought & (1 << position);
    for (const own of word ? wordsStartingWith(lowerCase, commonStartOf(stem)) : []) {
      if (stemOf(own) === stem) match.whole |= word;
      if (own.startsWith(words[position])) match.words |= word;
    }
  }
  match.words |= match.whole;
  if (match.words) match.pairs = pairsIn(lowerCase, words, " ");
  return match;
}

/**
 * To split thousands of texts into all their words would hold up the first keys.
 * @param {string} text
 * @param {string} start
 */
function wordsStartingWith(text, start) {
  const found = [];
  for (let at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
    if (IN_WORD.test(text.charAt(at - 1))) continue;

    let end = at + start.length;
    while (IN_WORD.test(text.charAt(end))) end += 1;
    found.push(text.slice(at, end));
  }
  return found;
}
