// The one model by which all results are ranked.
//
// A result has a name of its own, names that lead to it, and a text. A *reading* of the query gives
// each word to one of these, and the best reading counts. A word in a name is worth more the more of
// that name was typed, and a word in the text the more of the others are there with it. Each name that
// a reading needs costs a little. A result whose own name was typed gains by its sort.
import { takeWords } from "./names.js";
import { bestFirst, countBits } from "./order.js";

/** @import { NameMatch, Taking } from "./names.js" */
/** @import { Query } from "./query.js" */
/** @import { Sort } from "./records.js" */

/** A word is worth 1 in a name that was typed in full, and this where hardly any of it was. */
const LEAST_IN_NAME = 0.4;
const COST_OF_NAME = 0.15;
/** Words that were typed as one, as in `RoleAlias` or `cert-manager`, are likely of one name. */
const COST_OF_PARTING = 1;

const IN_TEXT = { description: 0.2, facts: 0.3, perFurtherWord: 0.3, most: 0.8, ifCut: 0.2 };
/** Two neighbours of the query gain this where they are neighbours in the text too. */
const GAIN_OF_PAIR = 0.25;

const GAIN_OF_ANY_OWN_NAME = 0.5;
/** @type {Record<Sort, number>} */
const IMPORTANCE = { kind: 1.2, project: 1.1, group: 1, field: 0.5, type: 0.45, guide: 0.3 };

/** These only decide between results that have the same words in the same way. */
export const TIE_BREAKS = {
  onCurrentKind: 0.06,
  inCurrentProject: 0.03,
  perImportance: 0.15,
  inStatus: -0.03,
  perNameOutOfOrder: -0.1,
  perLevel: -0.004,
  perCharacter: -0.0001,
};

/**
 * The words of the query that a text has, as masks.
 * @typedef {object} TextMatch
 * @property {number} words
 * @property {number} whole Those that are more than the start of a word there.
 * @property {number} inFacts Those among a field's values, types and rules.
 * @property {number} pairs Those that follow there on the word before them.
 */

/** @type {TextMatch} */
export const NO_TEXT = { words: 0, whole: 0, inFacts: 0, pairs: 0 };

/**
 * @typedef {object} Subject
 * @property {Sort} sort
 * @property {NameMatch | null} name
 * @property {(NameMatch | null)[]} leading The innermost comes first.
 * @property {TextMatch} text
 */

/**
 * @typedef {object} Reading
 * @property {number} score
 * @property {number} missing The mask of the required words that the subject lacks.
 */

/**
 * @param {Query} query
 * @param {Subject} subject
 * @returns {Reading}
 */
export function read(query, { sort, name, leading, text }) {
  const everyWord = (1 << query.words.length) - 1;
  const names = [name, ...leading];
  const ways = [shareOutWords(names, everyWord)];

  // The own name may want a word that spells another, as `ScheduleGroup` does in the service Schedule.
  const own = name && takeWords(name, everyWord);
  if (own && own.mask !== ways[0][0]?.mask) {
    ways.push([own, ...shareOutWords(leading, everyWord & ~own.mask)]);
  }
  // The query may quote the text, though a name has one of its words too.
  if (countBits(text.words) > 1) {
    const quoted = text.words | text.pairs | (text.pairs >> 1);
    ways.push(shareOutWords(names, everyWord & ~quoted));
  }

  return bestFirst(ways.map((takings) => weigh(query, sort, takings, text)))[0];
}

/**
 * The text gets the words that no name has taken.
 * @param {Query} query
 * @param {Sort} sort
 * @param {(Taking | null)[]} takings That of the own name comes first.
 * @param {TextMatch} text
 * @returns {Reading}
 */
function weigh({ required, sought, joined }, sort, takings, text) {
  let score = TIE_BREAKS.perImportance * IMPORTANCE[sort];
  score += TIE_BREAKS.perNameOutOfOrder * countOutOfOrder(takings);
  let taken = 0;
  let borders = 0;
  for (const taking of takings) {
    if (!taking) continue;

    score += Math.max(0, worthOfName(taking));
    taken |= taking.mask;
    borders |= taking.mask ^ (taking.mask << 1);
  }
  score -= COST_OF_PARTING * countBits(borders & joined);

  const [own] = takings;
  if (own && own.mask & sought) {
    const shareInNames = countBits(taken & required) / countBits(required);
    score += gainOfOwnName(sort, own.share * shareInNames);
  }
  return { score: score + worthOfText(text, ~taken), missing: required & ~(taken | text.words) };
}

/** @param {Taking} taking */
export function worthOfName({ mask, share }) {
  return countBits(mask) * worthOfWord(share) - COST_OF_NAME;
}

/**
 * @param {Sort} sort
 * @param {number} fit It is 1 if the whole own name was typed, and every other word is in a name too.
 */
export function gainOfOwnName(sort, fit) {
  return GAIN_OF_ANY_OWN_NAME + IMPORTANCE[sort] * fit ** 2;
}

/** @param {number} share How much of its name was typed, from 0 to 1. */
export function worthOfWord(share) {
  return LEAST_IN_NAME + (1 - LEAST_IN_NAME) * share;
}

/**
 * @param {TextMatch} text
 * @param {number} free The words that it may take.
 */
export function worthOfText({ words, whole, inFacts, pairs }, free) {
  const taken = words & free;
  const forCompany = IN_TEXT.perFurtherWord * (countBits(taken) - 1);

  let worth = GAIN_OF_PAIR * countBits(pairs & free & (free << 1));
  for (let rest = taken; rest > 0; rest &= rest - 1) {
    const word = rest & -rest;
    const alone = inFacts & word ? IN_TEXT.facts : IN_TEXT.description;
    worth += Math.min(IN_TEXT.most, alone + forCompany) * (whole & word ? 1 : IN_TEXT.ifCut);
  }
  return worth;
}

/**
 * The name that is typed most fully takes its words first. Of two such, the longer or inner one does.
 * @param {(NameMatch | null)[]} names
 * @param {number} words
 * @returns {(Taking | null)[]} What each name has taken.
 */
function shareOutWords(names, words) {
  /** @type {(Taking | null)[]} */
  const takings = names.map(() => null);
  let free = words;

  while (free) {
    let best = { mask: 0, share: 0 };
    let winner = 0;
    for (const [number, name] of names.entries()) {
      const taking = name && !takings[number] ? takeWords(name, free) : null;
      if (!taking) continue;

      const lead = taking.share - best.share || countBits(taking.mask) - countBits(best.mask);
      if (lead > 0) {
        best = taking;
        winner = number;
      }
    }
    if (!best.mask) break;

    takings[winner] = best;
    free &= ~best.mask;
  }
  return takings;
}

/**
 * People mostly write from the outside in.
 * @param {(Taking | null)[]} takings That of the innermost name comes first.
 */
function countOutOfOrder(takings) {
  let count = 0;
  let inner = Infinity;
  for (const taking of takings) {
    if (!taking) continue;

    if (taking.mask > inner) count += 1;
    inner = taking.mask;
  }
  return count;
}
