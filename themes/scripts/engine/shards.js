// Finds and loads the shards of the index.

/** @import { Entry, Index, IndexContents, ShardLoader, TermRecord } from "./records.js" */

/** A search may load all the entries of an index that has no more shards of them than this. */
const SHARDS_OF_SMALL_INDEX = 24;

/**
 * @param {ShardLoader} loadShard
 * @returns {Promise<Index>}
 */
export async function loadIndex(loadShard) {
  const contents = /** @type {IndexContents} */ (await loadShard("index"));
  return { ...contents, loadShard };
}

/** @param {Index} index */
export function isLarge(index) {
  return index.entries.length > SHARDS_OF_SMALL_INDEX;
}

/**
 * The names of all fields and the words in them, in lower case.
 * @param {Index} index
 */
export async function loadWords(index) {
  return String(await index.loadShard("words")).split(" ");
}

/**
 * @param {Index} index
 * @param {number} shardNumber
 */
export function loadTerms(index, shardNumber) {
  const [, bytes] = index.terms[shardNumber];
  return /** @type {Promise<TermRecord[]>} */ (index.loadShard(`terms-${shardNumber}`, bytes));
}

/**
 * @param {Index} index
 * @param {number} entryNumber
 */
export async function loadEntry(index, entryNumber) {
  const shardNumber = shardOfEntry(index, entryNumber);
  const [firstEntry, bytes] = index.entries[shardNumber];

  const entries = /** @type {Entry[]} */ (await index.loadShard(`entries-${shardNumber}`, bytes));
  return entries[entryNumber - firstEntry];
}

/**
 * @param {Index} index
 * @param {string} term
 */
export function shardOfTerm(index, term) {
  const lastBefore = index.terms.findLastIndex(([firstTerm]) => firstTerm <= term);
  return Math.max(0, lastBefore);
}

/**
 * @param {Index} index
 * @param {number} entryNumber
 */
export function shardOfEntry(index, entryNumber) {
  return index.entries.findLastIndex(([firstEntry]) => firstEntry <= entryNumber);
}

/**
 * Rising numbers from the gaps between them: 3, 1, 4 gives 3, 4, 8.
 * @param {number[]} gaps
 */
export function fromGaps(gaps) {
  const numbers = [];
  let number = 0;
  for (const gap of gaps) {
    number += gap;
    numbers.push(number);
  }
  return numbers;
}
