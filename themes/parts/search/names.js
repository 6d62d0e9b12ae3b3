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
