// Tells which words of a query a text has, for all results but fields, whose texts are in the index.
import { wordsOf } from "../shared/words.js";
import { commonStartOf, pairsIn, stemOf } from "./query.js";

/** @import { Query } from "./query.js" */
/** @import { TextMatch } from "./reading.js" */

/**
 * Only the start of a word matches.
 * @param {Query} query
 * @param {string} text
 * @returns {TextMatch}
 */
export function matchText({ words, stems, sought }, text) {
  const lowerCase = text.toLowerCase();
  const match = { words: 0, whole: 0, inFacts: 0, pairs: 0 };

  /** @type {string[] | undefined} */
  let ownWords;
  for (const [position, stem] of stems.entries()) {
    // This test is quick, and nearly always fails.
    if (!(sought & (1 << position)) || !lowerCase.includes(commonStartOf(stem))) continue;

    ownWords ??= wordsOf(text);
    if (ownWords.some((own) => stemOf(own) === stem)) match.whole |= 1 << position;
    if (ownWords.some((own) => own.startsWith(words[position]))) match.words |= 1 << position;
  }
  match.words |= match.whole;
  if (match.words) match.pairs = pairsIn(lowerCase, words, " ");
  return match;
}
