// Tells how well the words of a query match a name, and how well they match a kind.
import { wordsOf } from "../shared/words.js";

/** @import { NameMatch, Query } from "./query.js" */
/** @import { Kind } from "./records.js" */

/**
 * @typedef {object} KindMatch
 * @property {NameMatch} name Its runs include those that spell a plural or a short name.
 * @property {NameMatch} service For the first part of its group, such as `rds`, and for its project.
 * @property {number} domain The words that are other parts of its group.
 */

/** @type {Map<string, { joined: string, words: string[] }>} */
const splitNames = new Map();

/**
 * @param {Query} query
 * @param {string} name
 * @returns {NameMatch}
 */
export function matchName(query, name) {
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
export function matchKind(query, [group, kindName, , aliases, , , project]) {
  const name = matchName(query, kindName);
  const aliasRuns = aliases.flatMap((alias) => query.runs.get(alias) ?? []);
  const firstDot = `${group}.`.indexOf(".");
  const service = matchName(query, group.slice(0, firstDot));

  return {
    name: aliasRuns.length > 0 ? { ...name, runs: [...name.runs, ...aliasRuns] } : name,
    service: project ? either(matchName(query, project), service) : service,
    domain: matchName(query, group.slice(firstDot)).whole,
  };
}

/**
 * @param {NameMatch} first
 * @param {NameMatch} second
 * @returns {NameMatch}
 */
function either(first, second) {
  return {
    runs: [...first.runs, ...second.runs],
    whole: first.whole | second.whole,
    start: first.start | second.start,
  };
}

/**
 * The words that spell the name of a project. They count for all that the project has.
 * @param {Query} query
 * @param {string | undefined} project
 */
export function wordsOfProject(query, project) {
  return project ? (matchName(query, project).runs[0] ?? 0) : 0;
}
