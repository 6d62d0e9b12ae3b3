// How people type.
import { wordsOf } from "../../themes/scripts/shared/words.js";

/** @import { Random } from "../../tests/e2e/support/random.js" */

const SHORTEST_WORD_WITH_SLIP = 4;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/**
 * People type a name as it is, as words, in Terraform's style, or without its capitals.
 * @param {Random} random
 * @param {string} name
 */
export function asTyped(random, name) {
  const words = wordsOf(name).join(" ");
  return random.pick([name, words, words, words.replaceAll(" ", "_"), name.toLowerCase()]);
}

/**
 * Drops, doubles, replaces or swaps one letter of one word.
 * @param {Random} random
 * @param {string} query
 * @returns {string | null} Null if every word is short.
 */
export function withSlip(random, query) {
  const words = [...query.matchAll(/[A-Za-z][a-z]*/g)];
  const long = words.filter(([text]) => text.length >= SHORTEST_WORD_WITH_SLIP);
  if (long.length === 0) return null;

  const word = random.pick(long);
  const at = word.index + random.below(word[0].length - 1);
  const [letter, next] = query.slice(at, at + 2);
  const wrong = random.pick(LETTERS.filter((other) => other !== next));

  const slip = random.pick([letter, letter + next + next, letter + wrong, next + letter]);
  return query.slice(0, at) + slip + query.slice(at + 2);
}
