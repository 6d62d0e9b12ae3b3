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
