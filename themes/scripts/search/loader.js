// Loads the files of the search. A page on file:// may not fetch, so each is a script that calls
// `crdbookShard`.

/** @import { PageSearch, ShardLoader } from "../engine/records.js" */

const SHARD_TIMEOUT_MS = 15_000;

/** @type {Map<string, Promise<unknown>>} The shards that are loaded or on their way. */
const shards = new Map();
/** @type {Map<string, (content: unknown) => void>} */
const shardReceivers = new Map();

/** @type {PageSearch | null} */
let engine = null;

/** The way from this page to the root of its site or release. */
export function home() {
  return document.documentElement.dataset.home ?? "";
}

/**
 * The code that ranks is loaded with the index, since most visits need neither.
 * @param {string} typed
 */
export async function runSearch(typed) {
  engine ??= await startEngine();
  return engine(typed);
}

async function startEngine() {
  const [create] = await Promise.all([loadShard("engine"), loadShard("index")]);
  return /** @type {(load: ShardLoader) => Promise<PageSearch>} */ (create)(loadShard);
}

/**
 * @param {string} name
 * @param {number} [bytes] Keeps a cached shard of an earlier build from being taken for this one.
 */
function loadShard(name, bytes) {
  const known = shards.get(name);
  if (known) return known;

  const loading = new Promise((resolve, reject) => {
    const fail = () => reject(new Error(`cannot load ${name}`));
    shardReceivers.set(name, resolve);

    const script = document.createElement("script");
    const query = bytes ? `?${bytes}` : "";
    script.src = `${home()}search/${name}.js${query}`;
    script.onerror = fail;
    // A sound shard has been received by then, and this does nothing.
    script.onload = fail;
    setTimeout(fail, SHARD_TIMEOUT_MS);
    document.head.append(script);
  });
  // The next search tries again.
  loading.catch(() => shards.delete(name));

  shards.set(name, loading);
  return loading;
}

/**
 * @param {string} name
 * @param {unknown} content
 */
export function receiveShard(name, content) {
  const receive = shardReceivers.get(name);
  if (receive) receive(content);
}
