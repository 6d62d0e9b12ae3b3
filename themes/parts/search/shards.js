// Loads the index. A page on file:// may not fetch, so a shard is a script that calls
// `crdbookShard`.
/* exported home, loadIndex, loadTerms, loadEntry, shardOfEntry, fromGaps */

/** The way from this page to the root of its site or release. */
const home = document.documentElement.dataset.home ?? "";

/** @type {Map<string, Promise<unknown>>} The shards that are loaded or on their way. */
const shards = new Map();
/** @type {Map<string, (content: unknown) => void>} */
const shardReceivers = new Map();

function loadIndex() {
  return /** @type {Promise<Index>} */ (loadShard("index"));
}

/**
 * @param {Index} index
 * @param {number} shardNumber
 */
function loadTerms(index, shardNumber) {
  const [, bytes] = index.terms[shardNumber];
  return /** @type {Promise<Term[]>} */ (loadShard(`terms-${shardNumber}`, bytes));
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
 * @param {string} name
 * @param {number} [bytes] Keeps a cached shard of an earlier build from being taken for this one.
 */
function loadShard(name, bytes) {
  const known = shards.get(name);
  if (known) return known;

  const loading = new Promise((resolve, reject) => {
    shardReceivers.set(name, resolve);

    const script = document.createElement("script");
    const query = bytes ? `?${bytes}` : "";
    script.src = `${home}search/${name}.js${query}`;
    script.onerror = () => {
      // The next search tries again.
      shards.delete(name);
      reject(new Error(`cannot load ${name}`));
    };
    document.head.append(script);
  });

  shards.set(name, loading);
  return loading;
}

/**
 * @param {string} name
 * @param {unknown} content
 */
function receiveShard(name, content) {
  const receive = shardReceivers.get(name);
  if (receive) receive(content);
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

Object.assign(window, { crdbookShard: receiveShard });
