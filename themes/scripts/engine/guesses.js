// Guesses the score of each entry from the terms alone, by the model of `reading.js`.
//
// The terms say that some place of an entry has a word above it, but not which place. So a guess may
// be too good, until the entry is loaded.
//
// A few shards are loaded for the best guesses, and more only while a guess could still beat the
// results.
import { SHARE_IF_CUT, SHARE_IF_SCATTERED, isSpelled, takeWords } from "./names.js";
import { bestFirst, countBits } from "./order.js";
import { namesAboveKind } from "./owners.js";
import { NO_TEXT, gainOfOwnName, read, worthOfName, worthOfText, worthOfWord } from "./reading.js";
import { shardOfTerm } from "./shards.js";
import {
  findHits,
  findTermsStartingWith,
  isInParent,
  isWholeName,
  visitPostings,
} from "./terms.js";

/** @import { Taking } from "./names.js" */
/** @import { KindMatch } from "./owners.js" */
/** @import { Query } from "./query.js" */
/** @import { TextMatch } from "./reading.js" */
/** @import { Hits } from "./terms.js" */

/** The terms do not say how long a name above an entry is, so these shares of it count as typed. */
const SHARE_OF_NAME_ABOVE = 0.4;
const SHARE_OF_SPELLED_NAME = 0.85;
/** A name that many groups have, such as Cluster, says too little to load them all. */
const MAX_SHARDS_OF_KINDS = 3;
/** A field's own name is looked for among this many words at the end of a long query. */
const MAX_WORDS_OF_NAME = 12;

/**
 * @typedef {object} Candidate
 * @property {number} entryNumber
 * @property {number} score
 * @property {number} missing
 * @property {TextMatch} text
 * @property {boolean} isSpelled Whether its whole name was typed.
 */

/**
 * What is known of the entries before any is loaded.
 * @typedef {object} Evidence
 * @property {Hits} hits
 * @property {Map<number, Taking>} spellings The words that spell an entry's name, or its start.
 * @property {Map<number, number>} spelledParents The words that together spell a parent's name.
 * @property {Map<number, number>} inKinds The words that name one of an entry's kinds, and its group.
 */

/**
 * The entries that lack the fewest words. The best comes first.
 * @param {Query} query
 * @param {KindMatch[]} kindMatches By kind number.
 * @returns {Promise<Candidate[]>}
 */
export async function guessEntries(query, kindMatches) {
  const [hits, { spellings, spelledParents }, inKinds] = await Promise.all([
    findHits(query),
    findSpellings(query),
    findEntriesOfKinds(query, kindMatches),
  ]);
  const evidence = { hits, spellings, spelledParents, inKinds };
  const onOnePage = createPageLimit(query, kindMatches);

  /** @type {{ entryNumber: number, missing: number }[]} */
  let fullest = [];
  let fewestMissing = countBits(query.required) - 1;
  for (const entryNumber of query.scope ? inKinds.keys() : query.index.nameLengths.keys()) {
    const inEntry = hits.own[entryNumber] | (spellings.get(entryNumber)?.mask ?? 0);
    const inParents = hits.inParent[entryNumber] | (spelledParents.get(entryNumber) ?? 0);
    const lacking = query.required & ~(inEntry | inParents);
    const inPages = hits.inPage[entryNumber] | (inKinds.get(entryNumber) ?? 0);
    const missing = lacking & ~onOnePage(lacking & inPages);

    const count = countBits(missing);
    if (count < fewestMissing) {
      fullest = [];
      fewestMissing = count;
    }
    if (count === fewestMissing) fullest.push({ entryNumber, missing });
  }

  const candidates = fullest.map(({ entryNumber, missing }) => {
    const text = {
      words: hits.own[entryNumber],
      whole: hits.ownWhole[entryNumber],
      inFacts: hits.inFacts[entryNumber],
      pairs: 0,
    };
    const score = guessScore(query, evidence, entryNumber, text);
    return {
      entryNumber,
      missing,
      text,
      score,
      isSpelled: spellings.get(entryNumber)?.share === 1,
    };
  });
  return bestFirst(candidates);
}

/**
 * A field that every kind has is below all their names, but in each place below those of only one.
 * @param {Query} query
 * @param {KindMatch[]} kindMatches
 * @returns {(words: number) => number} Gives the most of the words that the names of one page have.
 */
function createPageLimit(query, kindMatches) {
  const wordsOfPages = new Set([0]);
  for (const [kindNumber, version] of query.index.pages) {
    if (query.scope?.has(kindNumber) === false) continue;

    const match = kindMatches[kindNumber];
    const names = [match.name, ...namesAboveKind(query, match, version)];
    wordsOfPages.add(names.reduce((mask, name) => mask | (name?.words ?? 0), 0));
  }

  /** @type {Map<number, number>} */
  const limits = new Map();
  return (words) => {
    let most = limits.get(words);
    if (most === undefined) {
      const onPages = [...wordsOfPages].map((ofPage) => ofPage & words);
      most = onPages.reduce((best, one) => (countBits(one) > countBits(best) ? one : best));
      limits.set(words, most);
    }
    return most;
  };
}

/**
 * @param {Query} query
 * @param {Evidence} evidence
 * @param {number} entryNumber
 * @param {TextMatch} text
 */
function guessScore(query, evidence, entryNumber, text) {
  const inKind = evidence.inKinds.get(entryNumber) ?? 0;
  const inParent = evidence.hits.inParent[entryNumber];
  const above = inKind ? inParent : inParent | evidence.hits.inPage[entryNumber];
  const spelled = inKind | (evidence.spelledParents.get(entryNumber) ?? 0);
  const own = guessOwnName(query, evidence, entryNumber);

  const worthOfRest = (/** @type {number} */ free) =>
    countBits(free & spelled) * worthOfWord(SHARE_OF_SPELLED_NAME) +
    countBits(free & above & ~spelled) * worthOfWord(SHARE_OF_NAME_ABOVE) +
    worthOfText(text, free & ~above & ~spelled);

  const byOwnName = own.mask ? worthOfName(own) + gainOfOwnName("field", own.share) : 0;
  const asQuote = worthOfText(text, text.words) + worthOfRest(~text.words);
  return Math.max(byOwnName + worthOfRest(~own.mask), asQuote);
}

/**
 * @param {Query} query
 * @param {Evidence} evidence
 * @param {number} entryNumber
 * @returns {Taking}
 */
function guessOwnName({ words, index }, { hits, spellings }, entryNumber) {
  const mask = hits.inName[entryNumber];
  const spelling = spellings.get(entryNumber);
  if (spelling && (spelling.share === 1 || countBits(spelling.mask) >= countBits(mask))) {
    return spelling;
  }

  let letters = 0;
  for (const [position, word] of words.entries()) {
    const isRepeated = words.indexOf(word) < position;
    if (mask & (1 << position) && !isRepeated) letters += word.length;
  }
  const factor = SHARE_IF_SCATTERED * (mask & ~hits.ownWhole[entryNumber] ? SHARE_IF_CUT : 1);
  return { mask, share: factor * Math.min(1, letters / index.nameLengths[entryNumber]) };
}

/**
 * The entries whose names start with some neighbouring words, and those below a name that several spell.
 * @param {Query} query
 */
async function findSpellings(query) {
  const firstOfName = Math.max(query.request.hints.length, query.words.length - MAX_WORDS_OF_NAME);

  /** @type {Map<number, Taking>} */
  const spellings = new Map();
  /** @type {Map<number, number>} */
  const spelledParents = new Map();
  const lookups = [...query.runs].map(async ([joined, masks]) => {
    const mask = masks[masks.length - 1];
    if ((mask & -mask) < 1 << firstOfName || !(mask & query.sought)) return;

    for (const [term, postings] of await findTermsStartingWith(query, joined)) {
      // Where the words of a name end is not known yet, so a start counts as scattered words do.
      const share = term === joined ? 1 : (SHARE_IF_SCATTERED * joined.length) / term.length;
      const maySpellParent = share === 1 && countBits(mask) > 1;
      visitPostings(postings, (entry, found) => {
        if (isWholeName(found) && share > (spellings.get(entry)?.share ?? 0)) {
          spellings.set(entry, { mask, share });
        }
        if (maySpellParent && isInParent(found)) {
          spelledParents.set(entry, mask | (spelledParents.get(entry) ?? 0));
        }
      });
    }
  });
  await Promise.all(lookups);
  return { spellings, spelledParents };
}

/**
 * The entries of the kinds that the query names, each with the words that do so.
 * @param {Query} query
 * @param {KindMatch[]} kindMatches
 */
async function findEntriesOfKinds(query, kindMatches) {
  /** @type {Map<number, number>} */
  const wordsByEntry = new Map();
  const lookups = namedKinds(query, kindMatches).map(async ({ term, words }) => {
    for (const [, postings] of await findTermsStartingWith(query, term)) {
      visitPostings(postings, (entry) => {
        const isBetter = countBits(words) >= countBits(wordsByEntry.get(entry) ?? 0);
        if (isBetter) wordsByEntry.set(entry, words);
      });
    }
  });
  await Promise.all(lookups);
  return wordsByEntry;
}

/**
 * The kinds of the query's scope, or else those that it names most fully.
 * @param {Query} query
 * @param {KindMatch[]} kindMatches
 */
function namedKinds(query, kindMatches) {
  const named = [];
  for (const [number, match] of kindMatches.entries()) {
    if (!(query.scope ? query.scope.has(number) : isSpelled(match.name))) continue;

    const [, , version] = query.index.kinds[number];
    const leading = [match.name, ...namesAboveKind(query, match, version)];
    const reading = read(query, { sort: "field", name: null, leading, text: NO_TEXT });
    let words = 0;
    for (const name of leading) {
      const taking = name && takeWords(name, ~words);
      if (taking?.share === 1) words |= taking.mask;
    }
    named.push({ ...reading, words, term: `#${String(number).padStart(5, "0")}` });
  }
  if (query.scope) return named;

  // Where the words name a kind and no more, nothing tells its fields apart.
  const shards = new Set();
  return bestFirst(named).filter(({ term, words }) => {
    if (!(query.sought & ~words)) return false;

    const shard = shardOfTerm(query.index, term);
    if (shards.size < MAX_SHARDS_OF_KINDS) shards.add(shard);
    return shards.has(shard);
  });
}
