// Finds and loads the shards of the index.

/** @import { Entry, Guide, Index, IndexContents, ShardLoader, TermRecord, WordClass } from "./records.js" */

/** A search may load all the entries of an index that has no more shards of them than this. */
const SHARDS_OF_SMALL_INDEX = 48;

/**
 * @param {ShardLoader} loadShard
 * @returns {Promise<Index>}
 */
export async function loadIndex(loadShard) {
  // Kinds and fields are worth finding even if the guides do not load.
  const loadingGuides = loadShard("guides").catch(() => []);
  const [contents, guides] = await Promise.all([loadShard("index"), loadingGuides]);
  return {
    .../** @type {IndexContents} */ (contents),
    guides: /** @type {Guide[]} */ (guides),
    loadShard,
  };
}

/** @param {Index} index */
export function isLarge(index) {
  return index.entries.length > SHARDS_OF_SMALL_INDEX;
}

/**
 * The terms that have so many characters.
 * @param {Index} index
 * @param {number} length
 */
export async function loadWordsOfLength(index, length) {
  const loading = [];
  for (const [number, [firstLength, bytes]] of index.words.entries()) {
    const [lengthOfNext = Infinity] = index.words[number + 1] ?? [];
    if (firstLength <= length && length <= lengthOfNext) {
      loading.push(index.loadShard(`words-${number}`, bytes));
    }
  }

  const classes = /** @type {WordClass[][]} */ (await Promise.all(loading));
  return classes.flat().filter(([own]) => own === length);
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
  return shardOfKey(index.terms, term);
}

/**
 * @param {Index} index
 * @param {number} entryNumber
 */
export function shardOfEntry(index, entryNumber) {
  return shardOfKey(index.entries, entryNumber);
}

/**
 * The last shard that does not start after the key, or else the first.
 * @template {string | number} Key
 * @param {[firstKey: Key, bytes: number][]} shards
 * @param {Key} key
 */
function shardOfKey(shards, key) {
  let low = 0;
  let high = shards.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (shards[middle][0] <= key) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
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
