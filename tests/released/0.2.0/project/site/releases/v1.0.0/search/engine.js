crdbookShard("engine", (loadShard) => {
"use strict";
// Search over kinds, fields, guides and Go types. `src/render/search/` writes the index.
//
// An *entry* is a field name with a description, and every place where that pair stands. A *term*
// is a word that entries have. Both come in *shards*, and a search loads only those that it needs:
//
//   words of the query -> terms-N.js -> the best entries -> entries-N.js -> their best places
//
// A *mask* is a set of the query's words, in which bit N stands for word N. The scores of all
// sorts of results are on one scale, since they share one list.

/**
 * The content of `index.js`. A record's number is its position in its list.
 * @typedef {object} Index
 * @property {Kind[]} kinds
 * @property {[kindNumber: number, version: string][]} pages
 * @property {Guide[]} guides
 * @property {GoType[]} [types]
 * @property {[firstTerm: string, bytes: number][]} terms The shards of terms, in order.
 * @property {[firstEntry: number, bytes: number][]} entries The shards of entries, in order.
 * @property {number} entryCount
 */

/**
 * The records of the index. Lists of rising numbers are stored as the gaps between them. `channels`
 * are those that have something which the main set lacks.
 * @typedef {[group: string, name: string, version: string, aliases: string[], summary: string,
 *   channels: string[]]} Kind
 * @typedef {[title: string, heading: string, url: string, words: string]} Guide
 * @typedef {[name: string, importPath: string, url: string, summary: string]} GoType
 * @typedef {[term: string, postingGaps: number[], gapsOfEntriesByFacts: number[]]} TermRecord
 * @typedef {[name: string, summary: string, paths: EntryPath[]]} Entry
 * @typedef {[path: string, pageGaps: number[], channels: string[]]} EntryPath
 */

/**
 * One search, with all that its finders share.
 * @typedef {object} Query
 * @property {Index} index
 * @property {string[]} words
 * @property {Map<string, number[]>} runs The masks of neighbouring words, by those words joined.
 * @property {Map<string, NameMatch>} names Spares matching a name twice.
 * @property {string[]} hiddenChannels
 * @property {boolean} lacksShards Whether a part of the index failed to load.
 */

/**
 * Where a result leads. The path of a kind itself is empty.
 * @typedef {{ kind: Kind, version: string, path: string, channels: string[] }} Place
 */

/**
 * @typedef {object} Result
 * @property {"kind" | "group" | "field" | "guide" | "type"} sort
 * @property {number} score
 * @property {number} missing The mask of the words that it lacks.
 * @property {string} name
 * @property {string} summary
 * @property {Place[]} places The best comes first. Only a kind or a field has any.
 * @property {string} [url] The other sorts have this.
 * @property {string} [importPath] Only a type has one.
 */

/**
 * A word with a slip, and the one that was searched in its place.
 * @typedef {{ typed: string, meant: string }} Correction
 */

/**
 * @typedef {object} Answer
 * @property {Result[]} results The best comes first.
 * @property {string[]} missingWords Those that the best result lacks.
 * @property {Correction | null} correction
 * @property {boolean} lacksShards
 */

/** @typedef {(typed: string) => Promise<Answer>} Engine */

// Finds and loads the shards of the index.
/* global loadShard */
/* exported isLarge, loadIndex, loadWords, loadTerms, loadEntry, shardOfEntry, fromGaps */

/** A search may load all the entries of an index that has no more shards of them than this. */
const SHARDS_OF_SMALL_INDEX = 24;

function loadIndex() {
  return /** @type {Promise<Index>} */ (loadShard("index"));
}

/** @param {Index} index */
function isLarge(index) {
  return index.entries.length > SHARDS_OF_SMALL_INDEX;
}

/** The names of all fields and the words in them, in lower case. */
async function loadWords() {
  return String(await loadShard("words")).split(" ");
}

/**
 * @param {Index} index
 * @param {number} shardNumber
 */
function loadTerms(index, shardNumber) {
  const [, bytes] = index.terms[shardNumber];
  return /** @type {Promise<TermRecord[]>} */ (loadShard(`terms-${shardNumber}`, bytes));
}

/**
 * @param {Index} index
 * @param {number} entryNumber
 */
async function loadEntry(index, entryNumber) {
  const shardNumber = shardOfEntry(index, entryNumber);
  const [firstEntry, bytes] = index.entries[shardNumber];

  const entries = /** @type {Entry[]} */ (await loadShard(`entries-${shardNumber}`, bytes));
  return entries[entryNumber - firstEntry];
}

/**
 * @param {Index} index
 * @param {number} entryNumber
 */
function shardOfEntry(index, entryNumber) {
  return index.entries.findLastIndex(([firstEntry]) => firstEntry <= entryNumber);
}

/**
 * Rising numbers from the gaps between them: 3, 1, 4 gives 3, 4, 8.
 * @param {number[]} gaps
 */
function fromGaps(gaps) {
  const numbers = [];
  let number = 0;
  for (const gap of gaps) {
    number += gap;
    numbers.push(number);
  }
  return numbers;
}

// Cuts a query into words. From a pasted manifest or error, it takes what names a place.
/* exported wordsOf, wordsOfQuery */

/** A mask has a bit for each word. Of a longer query, the start and the end count. */
const MAX_WORDS = 28;
const WORDS_FROM_START = 4;

/** The index of a list item in a pasted path, as in `conditions[0].reason`. */
const LIST_INDEX = /\[[\d*]*\]/g;
/** A character of a script that has no spaces, such as Chinese. Each counts as a word. */
const UNSPACED_CHARACTER = /[^\0-\u2e7f]/gu;
const BETWEEN_WORDS = /[^\p{Alphabetic}\p{N}]+/u;
/** As `text::words` has it: the `K` of `kmsKey`, the `F` of `CAFile`, but not the `P` of `IPs`. */
const WORD_START = /(?<=[^\p{Lu}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}(?!s(?!\p{Ll}))\p{Ll})/gu;

/** These capture a kind, and its group if they name one. */
const KIND_IN_ERROR = /\b([A-Z]\w*(?:\.[a-z0-9.-]+)?) (?:"[^"]*" is invalid|in version ")/;
const KIND_IN_MANIFEST = /(?:^|[\s{,])"?kind"?: *["']?(\w+)/;
const API_VERSION = /apiVersion"?: *["']?([\w./-]+)/;
/** A path within a sentence. A map's key may stand in brackets. */
const PATH_IN_TEXT = /(?<![\w.])\.?(?:spec|status)(?:\.[\w-]+|\[[^\]\s]*\])*/g;
const PATH_IN_ERROR = /(?:is invalid: *\[?(?:\* )?|unknown field \\?")([\w.[\]-]+)/;

/**
 * Gives `kms`, `key` and `id` for "kms key id", `kms_key_id` and `kmsKeyId` alike.
 * @param {string} text
 */
function wordsOf(text) {
  return text
    .replace(LIST_INDEX, "")
    .replace(WORD_START, " ")
    .toLowerCase()
    .replace(UNSPACED_CHARACTER, " $& ")
    .split(BETWEEN_WORDS)
    .filter(Boolean);
}

/** @param {string} typed */
function wordsOfQuery(typed) {
  const words = wordsOf(placeInError(typed) || placeInManifest(typed) || typed);
  if (words.length <= MAX_WORDS) return words;

  return [...words.slice(0, WORDS_FROM_START), ...words.slice(WORDS_FROM_START - MAX_WORDS)];
}

/**
 * The kind and the path in an API server's error, or in a sentence about a path.
 * @param {string} text
 */
function placeInError(text) {
  const kind = text.match(KIND_IN_ERROR)?.[1] ?? "";
  const blamed = text.match(PATH_IN_ERROR)?.[1] ?? "";
  const paths = [...text.matchAll(PATH_IN_TEXT)].map(([path]) => path.replace(/\[.*?\]/g, ""));

  // A rule on `spec` is reported there, and its message may name the field that it is about.
  const below = paths.find((path) => path.startsWith(`${blamed || "spec"}.`));
  const isSentence = /: | is | must /.test(text);
  const path = (blamed.includes(".") ? blamed : below) ?? blamed;
  return kind || blamed || (isSentence && below) ? `${kind} ${path}` : "";
}

/** @param {string} text */
function placeInManifest(text) {
  const kind = text.match(KIND_IN_MANIFEST)?.[1];
  const apiVersion = text.match(API_VERSION)?.[1];
  return kind || apiVersion ? `${apiVersion ?? ""} ${kind ?? ""}` : "";
}

// Tells how well the words of a query match a name, and how well they match a kind.
/* global wordsOf */
/* exported CHARACTERS_PER_POINT, createQuery, matchName, matchKind, allWords, countBits, isHidden,
   bestFirst */

/**
 * The words of the query that a name has, as masks.
 * @typedef {object} NameMatch
 * @property {number[]} runs Each spells the whole name, as "kms key" spells `kmsKey`.
 * @property {number} whole The words that are words of the name.
 * @property {number} start Those with which the name or one of its words starts.
 */

/**
 * @typedef {object} KindMatch
 * @property {NameMatch} name Its runs include those that spell a plural or a short name.
 * @property {NameMatch} service For the first part of its group, such as `rds`.
 * @property {number} domain The words that are other parts of its group.
 */

/** Of two equal names the shorter wins: this many characters cost one point. */
const CHARACTERS_PER_POINT = 100;

/** @type {Map<string, { joined: string, words: string[] }>} */
const splitNames = new Map();

/**
 * @param {Index} index
 * @param {string[]} words
 * @returns {Query}
 */
function createQuery(index, words) {
  /** @type {Map<string, number[]>} */
  const runs = new Map();
  for (let first = 0; first < words.length; first++) {
    let joined = "";
    let mask = 0;
    for (let last = first; last < words.length; last++) {
      joined += words[last];
      mask |= 1 << last;
      runs.set(joined, [...(runs.get(joined) ?? []), mask]);
    }
  }

  const unticked = document.querySelectorAll(".channel-choice input:not(:checked)");
  const hiddenChannels = [...unticked].map((box) => box.getAttribute("value") ?? "");
  return { index, words, runs, names: new Map(), hiddenChannels, lacksShards: false };
}

/**
 * @param {Query} query
 * @param {string} name
 * @returns {NameMatch}
 */
function matchName(query, name) {
  const known = query.names.get(name);
  if (known) return known;

  const { joined, words } = splitName(name);
  const match = { runs: query.runs.get(joined) ?? [], whole: 0, start: 0 };
  for (const [position, word] of query.words.entries()) {
    if (!joined.includes(word)) continue;

    if (words.includes(word)) match.whole |= 1 << position;
    if (startsAtAWord(words, word)) match.start |= 1 << position;
  }

  query.names.set(name, match);
  return match;
}

/** @param {string} name */
function splitName(name) {
  let split = splitNames.get(name);
  if (!split) {
    const words = wordsOf(name);
    split = { joined: words.join(""), words };
    splitNames.set(name, split);
  }
  return split;
}

/**
 * Holds for "key" and "keyid" in `kmsKeyId`, but not for "ey".
 * @param {string[]} words
 * @param {string} typed
 */
function startsAtAWord(words, typed) {
  return words.some((_, position) => words.slice(position).join("").startsWith(typed));
}

/**
 * @param {Query} query
 * @param {Kind} kind
 * @returns {KindMatch}
 */
function matchKind(query, [group, kindName, , aliases]) {
  const name = matchName(query, kindName);
  const aliasRuns = aliases.flatMap((alias) => query.runs.get(alias) ?? []);
  const firstDot = `${group}.`.indexOf(".");

  return {
    name: aliasRuns.length > 0 ? { ...name, runs: [...name.runs, ...aliasRuns] } : name,
    service: matchName(query, group.slice(0, firstDot)),
    domain: matchName(query, group.slice(firstDot)).whole,
  };
}

/** @param {Query} query */
function allWords(query) {
  return (1 << query.words.length) - 1;
}

/** @param {number} mask */
function countBits(mask) {
  let count = 0;
  for (let rest = mask; rest > 0; rest &= rest - 1) {
    count += 1;
  }
  return count;
}

/**
 * Whether only channels have it that the reader has turned off.
 * @param {Query} query
 * @param {string[]} channels
 */
function isHidden(query, channels) {
  return channels.length > 0 && channels.every((name) => query.hiddenChannels.includes(name));
}

/**
 * Puts those first that lack the fewest words, and then the higher scores.
 * @template {{ missing: number, score: number }} Ranked
 * @param {Ranked[]} list
 */
function bestFirst(list) {
  return list.toSorted((a, b) => countBits(a.missing) - countBits(b.missing) || b.score - a.score);
}

// Looks up which entries have a word.
/* global loadTerms, fromGaps */
/* exported FOUND, FACT_SCORES, findWord, findEntriesOf, shardOfTerm, loadTermsNear */

/** Where an entry has a term. This is `Found` in `terms.rs`. */
const FOUND = { wholeName: 0, inName: 1, aboveOrInFacts: 2, inDescription: 3 };
/** A posting is an entry's number times this, plus where that entry has the term. */
const POSTINGS_PER_ENTRY = 4;

/** What a word is worth to an entry, by where it is found, and by how much of the term it is. */
const TERM_SCORES = {
  whole: [40, 40, 18, 5],
  start: [25, 25, 10, 2],
};
/** The same for a term among its values, Go types and rules. */
const FACT_SCORES = { whole: 14, start: 7 };
/** The terms that start with a short word may fill more shards than are worth loading. */
const MAX_SHARDS_PER_WORD = 3;

/**
 * The entries that have one word, by their numbers.
 * @typedef {object} WordHits
 * @property {Uint8Array} scores For the best term. An entry that lacks the word has 0.
 * @property {Uint8Array} ownScores The same, without the names above the entry.
 */

/**
 * Finds the entries that have a term that starts with the word.
 * @param {Query} query
 * @param {string} word
 * @returns {Promise<WordHits>}
 */
async function findWord(query, word) {
  const terms = await loadTermsNear(query, word);
  const matching = terms.filter(([term]) => term.startsWith(word));

  const scores = new Uint8Array(query.index.entryCount);
  const ownScores = new Uint8Array(query.index.entryCount);
  for (const [term, postingGaps, factGaps] of matching) {
    const extent = term === word ? "whole" : "start";
    const termScores = TERM_SCORES[extent];

    for (const entry of fromGaps(factGaps)) {
      ownScores[entry] = Math.max(ownScores[entry], FACT_SCORES[extent]);
    }
    for (const posting of fromGaps(postingGaps)) {
      const entry = Math.floor(posting / POSTINGS_PER_ENTRY);
      const where = posting % POSTINGS_PER_ENTRY;

      scores[entry] = Math.max(scores[entry], termScores[where]);
      if (where !== FOUND.aboveOrInFacts) {
        ownScores[entry] = Math.max(ownScores[entry], termScores[where]);
      }
    }
  }
  return { scores, ownScores };
}

/**
 * The numbers of the entries that have this very term, in this one way.
 * @param {Query} query
 * @param {string} term
 * @param {number} where One of `FOUND`.
 */
async function findEntriesOf(query, term, where) {
  const terms = await loadShardOfTerms(query, shardOfTerm(query.index, term));
  const [, postingGaps] = terms.find(([other]) => other === term) ?? ["", []];

  const postings = fromGaps(postingGaps).filter((one) => one % POSTINGS_PER_ENTRY === where);
  return postings.map((posting) => Math.floor(posting / POSTINGS_PER_ENTRY));
}

/**
 * @param {Index} index
 * @param {string} term
 */
function shardOfTerm(index, term) {
  const lastBefore = index.terms.findLastIndex(([firstTerm]) => firstTerm <= term);
  return Math.max(0, lastBefore);
}

/**
 * Loads the shard where the word would stand, and the next ones if its terms run on there.
 * @param {Query} query
 * @param {string} word
 */
async function loadTermsNear(query, word) {
  const first = shardOfTerm(query.index, word);
  const following = query.index.terms.slice(first + 1, first + MAX_SHARDS_PER_WORD);
  const further = following.filter(([firstTerm]) => firstTerm.startsWith(word));

  const numbers = [first, ...further.map((_, position) => first + position + 1)];
  const shards = await Promise.all(numbers.map((number) => loadShardOfTerms(query, number)));
  return shards.flat();
}

/**
 * @param {Query} query
 * @param {number} shardNumber
 */
async function loadShardOfTerms(query, shardNumber) {
  if (query.index.terms.length === 0) return [];

  try {
    return await loadTerms(query.index, shardNumber);
  } catch {
    query.lacksShards = true;
    return [];
  }
}

// Chooses the entries that are worth loading, from what the terms alone say of them.
/* global isLarge, shardOfEntry, matchName, allWords, countBits, bestFirst, FOUND, findWord, findEntriesOf,
   shardOfTerm */
/* exported NOT_LOOKED_UP, findCandidates */

/**
 * @typedef {object} Candidate
 * @property {number} entryNumber
 * @property {number} score A guess, since its places are not known yet.
 * @property {number} missing
 * @property {number[]} ownScores What each word is worth for its name, facts and description.
 */

// How much one search downloads and ranks
const MAX_WORDS_FROM_START = 2;
const MAX_WORDS_FROM_END = 8;
const MAX_SHARDS_OF_KINDS = 3;
const MAX_ENTRY_SHARDS = 6;
const MAX_CANDIDATES = 300;
const LARGE_SHARD_BYTES = 40_000;
/** A candidate with less than this share of the best score gets no shard loaded for it. */
const LEAST_SHARE_FOR_SHARD = 0.8;

/** The score of a word in the middle of a long query, which gets the benefit of the doubt. */
const NOT_LOOKED_UP = 1;

/** These mirror the scores of places, so that a good guess is a good result. */
const GUESSES = {
  perWordOfWholeName: 20,
  wholeName: 40,
  endsQuery: 20,
  isWholeQuery: 120,
  perWordOfKind: 45,
  kind: 30,
};

/**
 * @param {Query} query
 * @param {KindMatch[]} kindMatches By kind number.
 * @returns {Promise<Candidate[]>}
 */
async function findCandidates(query, kindMatches) {
  const positions = positionsToLookUp(query);
  const [hits, nameBonuses, kindBonuses] = await Promise.all([
    Promise.all(positions.map((position) => findWord(query, query.words[position]))),
    bonusesForWholeNames(query, positions),
    bonusesForNamedKinds(query, kindMatches),
  ]);

  // The index does not say which entries are in a version, or under a domain such as `k8s.io`.
  let optional = 0;
  for (const { domain } of kindMatches) {
    optional |= domain;
  }
  for (const [, version] of query.index.pages) {
    optional |= matchName(query, version).whole;
  }

  const ranked = [];
  let fewestMissing = Infinity;
  for (let entryNumber = 0; entryNumber < query.index.entryCount; entryNumber++) {
    let score = 0;
    let missing = 0;
    for (let number = 0; number < hits.length; number++) {
      score += hits[number].scores[entryNumber];
      if (hits[number].scores[entryNumber] === 0) missing |= 1 << positions[number];
    }
    if (score === 0) continue;

    missing &= ~optional;
    fewestMissing = Math.min(fewestMissing, countBits(missing));
    score += nameBonuses[entryNumber] + kindBonuses[entryNumber];
    if (countBits(missing) === fewestMissing) ranked.push({ entryNumber, score, missing });
  }

  const best = ranked.filter(({ missing }) => countBits(missing) === fewestMissing);
  return withinFewShards(query.index, bestFirst(best), nameBonuses).map((candidate) => ({
    ...candidate,
    ownScores: query.words.map(
      (_, position) =>
        hits[positions.indexOf(position)]?.ownScores[candidate.entryNumber] ?? NOT_LOOKED_UP,
    ),
  }));
}

/** @param {Query} query */
function positionsToLookUp({ words }) {
  const firstOfEnd = words.length - MAX_WORDS_FROM_END;
  return [...words.keys()].filter((at) => at < MAX_WORDS_FROM_START || at >= firstOfEnd);
}

/**
 * A bonus for each entry whose whole name some neighbouring words spell.
 * @param {Query} query
 * @param {number[]} positions Those of the words that are looked up.
 */
async function bonusesForWholeNames(query, positions) {
  const bonuses = new Uint16Array(query.index.entryCount);
  const lastWord = 1 << (query.words.length - 1);

  const lookups = [...query.runs].map(async ([joined, masks]) => {
    const mask = masks.at(-1) ?? 0;
    const startsAtLookedUp = positions.some((position) => (mask & -mask) === 1 << position);
    if (!startsAtLookedUp && !(mask & lastWord)) return;

    const bonus =
      GUESSES.wholeName +
      GUESSES.perWordOfWholeName * countBits(mask) +
      (mask & lastWord ? GUESSES.endsQuery : 0) +
      (mask === allWords(query) ? GUESSES.isWholeQuery : 0);
    for (const entryNumber of await findEntriesOf(query, joined, FOUND.wholeName)) {
      bonuses[entryNumber] = bonus;
    }
  });
  await Promise.all(lookups);
  return bonuses;
}

/**
 * A bonus for each entry of the kinds that the query names most fully.
 * @param {Query} query
 * @param {KindMatch[]} kindMatches
 */
async function bonusesForNamedKinds(query, kindMatches) {
  const named = [];
  for (const [kindNumber, { name, service }] of kindMatches.entries()) {
    const words = (name.runs[0] ?? 0) | (service.runs[0] ?? 0);
    if (name.runs.length === 0 || words === allWords(query)) continue;

    const score = GUESSES.kind + GUESSES.perWordOfKind * countBits(words);
    const hasService = service.runs.length > 0;
    named.push({ term: `#${String(kindNumber).padStart(5, "0")}`, score, missing: 0, hasService });
  }

  const inService = named.filter(({ hasService }) => hasService);
  const chosen = bestFirst(inService.length > 0 ? inService : named);
  const shards = [...new Set(chosen.map(({ term }) => shardOfTerm(query.index, term)))];

  const bonuses = new Uint16Array(query.index.entryCount);
  // A name that many groups have, such as Cluster, says too little to load them all.
  if (shards.length > MAX_SHARDS_OF_KINDS && inService.length === 0) return bonuses;

  const lookups = chosen.map(async ({ term, score }) => {
    for (const entryNumber of await findEntriesOf(query, term, FOUND.aboveOrInFacts)) {
      bonuses[entryNumber] = Math.max(bonuses[entryNumber], score);
    }
  });
  await Promise.all(lookups);
  return bonuses;
}

/**
 * The leading candidates, and those further down that are in the same shards.
 * @template {{ entryNumber: number, score: number }} Ranked
 * @param {Index} index
 * @param {Ranked[]} candidates The best comes first.
 * @param {Uint16Array} nameBonuses
 */
function withinFewShards(index, candidates, nameBonuses) {
  if (!isLarge(index)) return candidates.slice(0, MAX_CANDIDATES);

  const chosen = [];
  const shards = new Set();
  for (const candidate of candidates.slice(0, MAX_CANDIDATES)) {
    const shardNumber = shardOfEntry(index, candidate.entryNumber);
    const [, bytes] = index.entries[shardNumber];

    // A field with thousands of places is below nearly every name, so it matches nearly any query.
    const isWorthItsSize =
      bytes < LARGE_SHARD_BYTES || shards.size === 0 || nameBonuses[candidate.entryNumber] > 0;
    const isGood = candidate.score >= candidates[0].score * LEAST_SHARE_FOR_SHARD;
    if (shards.size < MAX_ENTRY_SHARDS && isGood && isWorthItsSize) shards.add(shardNumber);
    if (shards.has(shardNumber)) chosen.push(candidate);
  }
  return chosen;
}

// Ranks the places where a field stands.
/* global CHARACTERS_PER_POINT, fromGaps, matchName, countBits, isHidden, bestFirst */
/* exported rankPlaces */

/** What a word is worth to a place, by where the place has it. */
const PLACE_SCORES = {
  spellsField: 60,
  spellsKind: 60,
  spellsService: 50,
  spellsFieldAbove: 50,
  wordAbove: 18,
  startOfWordAbove: 10,
};

/** What makes one place better than another, beyond its words. */
const PLACE_BONUSES = {
  fieldIsSpelled: 40,
  fieldEndsQuery: 20,
  fieldIsAllOfSeveralWords: 35,
  kindIsSpelled: 30,
  onCurrentKind: 4,
  inStatus: -2,
  perLevel: -0.25,
};

/** A dot that is no part of a name. */
const BETWEEN_NAMES = /(?<!\\)\./;

/** As `group/Kind`, on the page of a kind. */
const currentKind = document.querySelector("[data-kind]")?.getAttribute("data-kind");

/**
 * What a field's path has of the query, whatever kind it is in.
 * @typedef {object} PathMatch
 * @property {NameMatch} own
 * @property {NameMatch[]} above The innermost comes first.
 * @property {number} prominence
 */

/**
 * The entry's places that the reader can see, each with its score. The best comes first.
 * @param {Query} query
 * @param {Entry} entry
 * @param {Candidate} candidate
 * @param {KindMatch[]} kindMatches By kind number.
 */
function rankPlaces(query, [name, , paths], candidate, kindMatches) {
  const ranked = [];
  for (const [path, pageGaps, channels] of paths) {
    if (isHidden(query, channels)) continue;
    const pathMatch = matchPath(query, path, name);

    for (const pageNumber of fromGaps(pageGaps)) {
      const [kindNumber, version] = query.index.pages[pageNumber];
      const kind = query.index.kinds[kindNumber];
      const inVersion = matchName(query, version).whole;

      const match = scorePlace(pathMatch, kindMatches[kindNumber], inVersion, candidate);
      const score = match.score + pathMatch.prominence + prominenceOfKind(kind);
      ranked.push({ ...match, score, place: { kind, version, path, channels } });
    }
  }
  return bestFirst(ranked);
}

/**
 * Prefers the kind that the reader is looking at, and else the shorter group.
 * @param {Kind} kind
 */
function prominenceOfKind([group, name]) {
  const isCurrent = `${group}/${name}` === currentKind;
  return (isCurrent ? PLACE_BONUSES.onCurrentKind : 0) - group.length / CHARACTERS_PER_POINT;
}

/**
 * @param {Query} query
 * @param {string} path
 * @param {string} name The last on the path.
 * @returns {PathMatch}
 */
function matchPath(query, path, name) {
  const namesAbove = path.split(BETWEEN_NAMES).slice(0, -1).reverse();
  const statusBonus = path.startsWith("status") ? PLACE_BONUSES.inStatus : 0;

  return {
    own: matchName(query, name),
    above: namesAbove.map((above) => matchName(query, above)),
    prominence: namesAbove.length * PLACE_BONUSES.perLevel + statusBonus,
  };
}

/**
 * Gives each word to the one name that it spells, or else takes the best that it matches.
 *
 * People write from the outside in. So the field takes the last words that spell it, and the kind
 * the first.
 * @param {PathMatch} path
 * @param {KindMatch} kind
 * @param {number} inVersion
 * @param {Candidate} candidate
 */
function scorePlace(path, kind, inVersion, { ownScores }) {
  const forField = path.own.runs.at(-1) ?? 0;
  const forService = kind.service.runs.find((run) => !(run & forField)) ?? 0;
  const forKind =
    kind.name.runs.find((run) => !(run & (forField | forService))) ??
    kind.name.runs.find((run) => !(run & forField)) ??
    0;
  const forAbove = wordsSpellingPath(path.above, forField | forService | forKind);

  let score =
    countBits(forField) * PLACE_SCORES.spellsField +
    countBits(forKind) * PLACE_SCORES.spellsKind +
    countBits(forService & ~forKind) * PLACE_SCORES.spellsService +
    countBits(forAbove) * PLACE_SCORES.spellsFieldAbove;
  if (forField) score += PLACE_BONUSES.fieldIsSpelled;
  if (forField >> (ownScores.length - 1)) score += PLACE_BONUSES.fieldEndsQuery;
  if (forField > 1 && countBits(forField) === ownScores.length) {
    score += PLACE_BONUSES.fieldIsAllOfSeveralWords;
  }
  if (forKind) score += PLACE_BONUSES.kindIsSpelled;

  let whole = kind.domain | inVersion;
  let start = 0;
  for (const name of [kind.name, kind.service, ...path.above]) {
    whole |= name.whole;
    start |= name.start;
  }

  let missing = 0;
  const spelled = forField | forService | forKind | forAbove;
  for (const [position, ownScore] of ownScores.entries()) {
    const word = 1 << position;
    if (word & spelled) continue;

    const startScore = word & start ? PLACE_SCORES.startOfWordAbove : 0;
    const best = Math.max(ownScore, word & whole ? PLACE_SCORES.wordAbove : startScore);
    score += best;
    if (best === 0) missing |= word;
  }
  return { score, missing, isKindSpelled: forKind !== 0 };
}

/**
 * The words that spell names on the path, in the order of the path.
 * @param {NameMatch[]} above The innermost comes first.
 * @param {number} taken The words that spell something else.
 */
function wordsSpellingPath(above, taken) {
  let spelled = 0;
  for (const name of above) {
    const isBefore = (/** @type {number} */ run) => spelled === 0 || run < (spelled & -spelled);
    spelled |= name.runs.findLast((run) => !(run & taken) && isBefore(run)) ?? 0;
  }
  return spelled;
}

// Finds fields.
/* global isLarge, loadEntry, bestFirst, FACT_SCORES, NOT_LOOKED_UP, findCandidates, rankPlaces */
/* exported findFields */

const MAX_FIELDS_OF_ONE_NAME = 5;
/** Dividing by this puts a result after the others, and keeps the order among its like. */
const REPEATED_NAME_DIVISOR = 1000;

/** So many words, all among an entry's facts, are the message of one of its rules. */
const WORDS_OF_MESSAGE = 4;
const MESSAGE_SCORE_PER_WORD = 50;

/**
 * @param {Query} query
 * @param {KindMatch[]} kindMatches By kind number.
 * @returns {Promise<Result[]>}
 */
async function findFields(query, kindMatches) {
  // One letter says too little to choose among the fields of a large catalog.
  const isOneLetter = /^[a-z]$/.test(query.words.join(""));
  if (isOneLetter && isLarge(query.index)) return [];

  const candidates = await findCandidates(query, kindMatches);
  const results = await Promise.all(
    candidates.map((candidate) => loadFieldResults(query, candidate, kindMatches)),
  );
  return demoteRepeatedNames(bestFirst(results.flat()));
}

/**
 * @param {Query} query
 * @param {Candidate} candidate
 * @param {KindMatch[]} kindMatches
 * @returns {Promise<Result[]>} None if it did not load, or the reader hides all its places.
 */
async function loadFieldResults(query, candidate, kindMatches) {
  const entry = await loadEntry(query.index, candidate.entryNumber).catch(() => null);
  if (!entry) {
    query.lacksShards = true;
    return [];
  }

  const ranked = rankPlaces(query, entry, candidate, kindMatches);
  const leaders = leadingPlaces(ranked);
  const otherPlaces = ranked.filter((one) => !leaders.includes(one)).map(({ place }) => place);

  const [name, summary] = entry;
  return leaders.map(({ score, missing, place }, position) => ({
    sort: "field",
    score: Math.max(score, messageScore(candidate)),
    missing,
    name,
    summary,
    places: position === leaders.length - 1 ? [place, ...otherPlaces] : [place],
  }));
}

/**
 * The places that get a result of their own. That is the best one and, where the query names a kind
 * that several services have, the best in each of those.
 * @param {ReturnType<typeof rankPlaces>} ranked
 */
function leadingPlaces(ranked) {
  const leaders = ranked.slice(0, 1);
  const serviceOf = (/** @type {Place} */ { kind: [group] }) => group.split(".")[0];

  for (const other of ranked) {
    const isAsGood = other.missing === ranked[0].missing && other.score > ranked[0].score - 1;
    if (!isAsGood || !other.isKindSpelled || leaders.length === MAX_FIELDS_OF_ONE_NAME) break;

    const isNew = leaders.every(({ place }) => serviceOf(place) !== serviceOf(other.place));
    if (isNew) leaders.push(other);
  }
  return leaders;
}

/** @param {Candidate} candidate */
function messageScore({ ownScores }) {
  const lookedUp = ownScores.filter((score) => score !== NOT_LOOKED_UP);
  const isMessage =
    lookedUp.length >= WORDS_OF_MESSAGE &&
    lookedUp.every((score) => score >= FACT_SCORES.whole) &&
    lookedUp.filter((score) => score === FACT_SCORES.whole).length >= WORDS_OF_MESSAGE - 1;
  return isMessage ? ownScores.length * MESSAGE_SCORE_PER_WORD : 0;
}

/**
 * Keeps a common name, such as `name`, from filling the list.
 * @param {Result[]} fields Best first.
 */
function demoteRepeatedNames(fields) {
  const results = [];
  /** @type {Map<string, number>} */
  const countPerName = new Map();

  for (const field of fields) {
    const count = (countPerName.get(field.name) ?? 0) + 1;
    countPerName.set(field.name, count);

    if (count > MAX_FIELDS_OF_ONE_NAME) {
      results.push({ ...field, score: field.score / REPEATED_NAME_DIVISOR });
    } else {
      results.push(field);
    }
  }
  return results;
}

// Finds kinds, and the groups that they are in.
/* global CHARACTERS_PER_POINT, wordsOf, matchName, allWords, countBits, isHidden */
/* exported findKinds, findGroups */

/** What a word is worth to a kind, by where the kind has it. */
const KIND_SCORES = {
  spellsName: 70,
  wordOfName: 55,
  startOfWord: 40,
  spellsService: 50,
  versionOrGroup: 18,
  inName: 6,
  inSummary: 4,
};
/** A kind that is named in full comes before a field of the same name. */
const NAMED_KIND_BONUS = 80;
/** A group comes after a kind of the same name, and before a field. */
const GROUP_SCORE = 140;

/**
 * @param {Query} query
 * @param {KindMatch[]} kindMatches By kind number.
 * @returns {Result[]}
 */
function findKinds(query, kindMatches) {
  const namedPages = query.index.pages.filter(([, version]) => query.runs.has(version));

  /** @type {Result[]} */
  const results = [];
  for (const [kindNumber, kind] of query.index.kinds.entries()) {
    const [group, name, mainVersion, , summary, channels] = kind;
    const version = namedPages.find(([owner]) => owner === kindNumber)?.[1] ?? mainVersion;
    const match = kindMatches[kindNumber];

    const scores = kindWordScores(query, kind, match, version);
    const missing = scores.reduce((mask, score, at) => (score ? mask : mask | (1 << at)), 0);
    const isNamed = match.name.runs.length > 0;
    // A kind that lacks some of the words is worth showing only if the others name it.
    if ((missing && !isNamed) || isHidden(query, channels)) continue;

    const total = scores.reduce((sum, score) => sum + score, 0);
    const isAllSaid = scores.every((score) => score === 0 || score > KIND_SCORES.inName);
    const bonus = isNamed && isAllSaid ? NAMED_KIND_BONUS : 0;
    const score = total + bonus - (name.length + group.length) / CHARACTERS_PER_POINT;
    const places = [{ kind, version, path: "", channels }];
    results.push({ sort: "kind", score, missing, name, summary, places });
  }
  return results;
}

/**
 * What each word is worth to the kind. A word that it lacks gets 0.
 * @param {Query} query
 * @param {Kind} kind
 * @param {KindMatch} match
 * @param {string} version
 */
function kindWordScores(query, [, kindName, , , summary], { name, service, domain }, version) {
  const inGroup = service.start | domain | matchName(query, version).whole;
  const forName = name.runs.at(-1) ?? 0;

  return query.words.map((word, position) => {
    const bit = 1 << position;
    if (bit & forName) return KIND_SCORES.spellsName;
    if (bit & (service.runs[0] ?? 0)) return KIND_SCORES.spellsService;
    // Once the name is spelled, the same word again must be about something else.
    if (!forName && bit & name.whole) return KIND_SCORES.wordOfName;
    if (!forName && bit & name.start) return KIND_SCORES.startOfWord;
    if (bit & inGroup) return KIND_SCORES.versionOrGroup;
    if (!forName && kindName.toLowerCase().includes(word)) return KIND_SCORES.inName;
    return hasWordStartingWith(summary, word) ? KIND_SCORES.inSummary : 0;
  });
}

/**
 * @param {string} text
 * @param {string} word
 */
function hasWordStartingWith(text, word) {
  // The first test is quick, and nearly always fails.
  return text.toLowerCase().includes(word) && wordsOf(text).some((own) => own.startsWith(word));
}

/**
 * @param {Query} query
 * @param {KindMatch[]} kindMatches By kind number.
 * @returns {Result[]}
 */
function findGroups(query, kindMatches) {
  /** @type {Map<string, { words: number, kinds: number }>} */
  const groups = new Map();
  for (const [kindNumber, [group, , , , , channels]] of query.index.kinds.entries()) {
    const { service, domain } = kindMatches[kindNumber];
    if (service.runs.length === 0 || isHidden(query, channels)) continue;

    const kinds = (groups.get(group)?.kinds ?? 0) + 1;
    groups.set(group, { words: service.runs[0] | domain, kinds });
  }

  return [...groups].map(([name, { words, kinds }]) => ({
    sort: "group",
    score: GROUP_SCORE + countBits(words) - name.length / CHARACTERS_PER_POINT,
    missing: allWords(query) & ~words,
    name,
    summary: `${kinds} kind${kinds === 1 ? "" : "s"}`,
    places: [],
    url: `${name}/index.html`,
  }));
}

// Finds Go types.
/* global CHARACTERS_PER_POINT, matchName, allWords, bestFirst */
/* exported findTypes */

const MAX_TYPES = 4;

/** What a Go type is worth. A field of the very same name comes first. */
const TYPE_SCORES = {
  perWordOfWholeName: 60,
  wholeName: 50,
  inName: 15,
};

/**
 * @param {Query} query
 * @returns {Result[]}
 */
function findTypes(query) {
  /** @type {Result[]} */
  const results = [];
  for (const [name, importPath, url, summary] of query.index.types ?? []) {
    const { runs, start } = matchName(query, name);
    const isWholeName = runs.includes(allWords(query));
    if (!isWholeName && start !== allWords(query)) continue;

    const score = isWholeName
      ? TYPE_SCORES.wholeName + TYPE_SCORES.perWordOfWholeName * query.words.length
      : TYPE_SCORES.inName - name.length / CHARACTERS_PER_POINT;
    results.push({ sort: "type", score, missing: 0, name, summary, places: [], url, importPath });
  }

  return bestFirst(results).slice(0, MAX_TYPES);
}

// Finds the sections of guides.
/* global matchName, bestFirst */
/* exported findGuides */

const MAX_GUIDES = 5;

/** What a word is worth to a section of a guide. */
const GUIDE_SCORES = {
  inHeading: 50,
  inText: 3,
};

/**
 * @param {Query} query
 * @returns {Result[]}
 */
function findGuides(query) {
  /** @type {Result[]} */
  const results = [];
  for (const [title, heading, url, text] of query.index.guides) {
    const inHeading = matchName(query, heading || title).start;

    let score = 0;
    let missing = 0;
    for (const [position, word] of query.words.entries()) {
      if (inHeading & (1 << position)) {
        score += GUIDE_SCORES.inHeading;
      } else if (` ${text}`.includes(` ${word}`)) {
        // With the spaces, only the start of a word matches.
        score += GUIDE_SCORES.inText;
      } else {
        missing |= 1 << position;
      }
    }

    if (missing === 0 || inHeading) {
      results.push({
        sort: "guide",
        score,
        missing,
        name: title,
        summary: heading,
        places: [],
        url,
      });
    }
  }

  return bestFirst(results).slice(0, MAX_GUIDES);
}

// Guesses what was meant by a word with one slip: a letter wrong, missing, extra or swapped.
/* global loadWords, wordsOf, createQuery, countBits, loadTermsNear */
/* exported guessCorrections */

/** Nearly any two shorter words are one slip apart. */
const SHORTEST_CORRECTED = 3;
/** Each guess costs a search. */
const MAX_GUESSES = 3;
/** A word that nothing has is far more likely the slip than one that some name has. */
const UNKNOWN_WORD_SCORE = 100;
const LACKED_WORD_SCORE = 5;

/** @type {Set<string> | null} The names of fields, kinds and groups, and the words in them. */
let knownNames = null;

/**
 * Lists queries that differ from this one by one slip. The likeliest comes first.
 * @param {Query} query
 * @param {number} missing The words that the best result lacks.
 * @returns {Promise<{ words: string[], correction: Correction, score: number }[]>}
 */
async function guessCorrections(query, missing) {
  knownNames ??= await loadKnownNames(query.index);
  const names = knownNames;

  const guesses = [];
  for (const [position, word] of query.words.entries()) {
    if (word.length < SHORTEST_CORRECTED) continue;

    const isLacked = Boolean(missing & (1 << position));
    const isUnknown = !names.has(word);
    // A word of a description has no place among the names, but it stands near its misspelling.
    const neighbours = isUnknown ? await loadTermsNear(query, word) : [];
    const others = [...names, ...neighbours.map(([term]) => term)];

    for (const correction of new Set(others.filter((other) => isOneSlipApart(word, other)))) {
      const words = query.words.with(position, correction);
      const score =
        (isUnknown ? UNKNOWN_WORD_SCORE : 0) +
        (isLacked ? LACKED_WORD_SCORE : 0) +
        longestNameAround(createQuery(query.index, words), position, names);
      guesses.push({ words, correction: { typed: word, meant: correction }, score });
    }
  }
  return guesses.sort((a, b) => b.score - a.score).slice(0, MAX_GUESSES);
}

/** @param {Index} index */
async function loadKnownNames(index) {
  const names = new Set(await loadWords());
  const titles = index.guides.map(([title, heading]) => `${title} ${heading}`);
  const ofKinds = index.kinds.flatMap(([group, name]) => [group.split(".")[0], name]);

  for (const words of [...new Set([...ofKinds, ...titles])].map(wordsOf)) {
    for (const word of [...words, words.join("")]) {
      names.add(word);
    }
  }
  return names;
}

/**
 * A correction is likelier where it completes a long name, as "key" does in "kms key id".
 * @param {Query} query
 * @param {number} position
 * @param {Set<string>} names
 */
function longestNameAround(query, position, names) {
  let longest = 0;
  for (const [joined, masks] of query.runs) {
    const mask = masks.find((run) => run & (1 << position));
    if (mask && names.has(joined)) longest = Math.max(longest, joined.length + countBits(mask));
  }
  return longest;
}

/**
 * @param {string} typed
 * @param {string} meant
 */
function isOneSlipApart(typed, meant) {
  if (typed === meant || Math.abs(typed.length - meant.length) > 1) return false;

  let at = 0;
  while (typed[at] === meant[at]) at += 1;

  const isWrong = typed.slice(at + 1) === meant.slice(at + 1);
  const isExtra = typed.slice(at + 1) === meant.slice(at);
  const isMissing = typed.slice(at) === meant.slice(at + 1);
  const isSwapped =
    typed[at] === meant[at + 1] &&
    typed[at + 1] === meant[at] &&
    typed.slice(at + 2) === meant.slice(at + 2);
  return isWrong || isExtra || isMissing || isSwapped;
}

// Puts what all the finders found into one list.
/* global isLarge, loadIndex, wordsOfQuery, createQuery, matchKind, allWords, countBits, bestFirst,
   findFields, findKinds, findGroups, findTypes, findGuides, guessCorrections */
/* exported search */

/**
 * Where nothing has every word, a slip is corrected. Failing that, the best partial matches count.
 * @param {string} typed
 * @returns {Promise<Answer>}
 */
async function search(typed) {
  const index = await loadIndex();
  const words = wordsOfQuery(typed);
  // The first letter of a further word would load much, and the next key makes that useless.
  const isStartingWord = words.length > 1 && words.at(-1)?.length === 1 && /[a-z]$/i.test(typed);
  if (isStartingWord && isLarge(index)) words.pop();

  const query = createQuery(index, words);
  const results = query.words.length > 0 ? await findAll(query) : [];
  const missing = results[0]?.missing ?? allWords(query);

  // Without a shard, a word that is spelled well would look like a slip.
  const corrected = missing && !query.lacksShards ? await searchCorrected(query, missing) : null;
  if (corrected) return corrected;

  const missingWords = query.words.filter((_, position) => missing & (1 << position));
  return { results, missingWords, correction: null, lacksShards: query.lacksShards };
}

/**
 * @param {Query} query
 * @param {number} missing
 * @returns {Promise<Answer | null>}
 */
async function searchCorrected(query, missing) {
  const guesses = await guessCorrections(query, missing).catch(() => []);

  /** @type {Answer | null} */
  let best = null;
  for (const { words, correction, score } of guesses) {
    // Each guess loads shards, so a less likely one is tried only for want of an answer.
    if (best && score < guesses[0].score) break;

    const guess = createQuery(query.index, words);
    const results = await findAll(guess);

    const isComplete = results[0]?.missing === 0;
    if (isComplete && (!best || results[0].score > best.results[0].score)) {
      best = { results, missingWords: [], correction, lacksShards: guess.lacksShards };
    }
  }
  return best;
}

/**
 * The results that lack the fewest words, best first.
 * @param {Query} query
 */
async function findAll(query) {
  const kindMatches = query.index.kinds.map((kind) => matchKind(query, kind));

  // The fields start first, so that their shards load while the rest is ranked.
  const loadingFields = findFields(query, kindMatches);
  const others = [
    ...findKinds(query, kindMatches),
    ...findGroups(query, kindMatches),
    ...findGuides(query),
    ...findTypes(query),
  ];

  const results = bestFirst([...others, ...(await loadingFields)]);
  return results.filter(({ missing }) => countBits(missing) === countBits(results[0].missing));
}

return search;
});
