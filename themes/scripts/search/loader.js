// Loads the files of the search. A page on file:// may not fetch, so each is a script that calls
// `crdbookShard`.
import { guidesRoot, searchRoot } from "./scope.js";

/** @import { PageSearch, ShardLoader } from "../engine/records.js" */

const SHARD_TIMEOUT_MS = 15_000;

/** @type {Map<string, Promise<unknown>>} The shards that are loaded or on their way, by their paths. */
const shards = new Map();
/** @type {Map<Element | null, (content: unknown) => void>} By the script that brings the shard. */
const shardReceivers = new Map();

/** @type {Map<string, PageSearch>} By the way to the root of each index. */
const engines = new Map();

/**
 * The code that ranks is loaded with the index, since most visits need neither.
 * @param {string} typed
 */
export async function runSearch(typed) {
  const root = searchRoot();
  const engine = engines.get(root) ?? (await startEngine(root));
  engines.set(root, engine);
  return engine(typed);
}

/** @param {string} root */
async function startEngine(root) {
  const rootOfGuides = guidesRoot();
  /** @type {ShardLoader} */
  const load = (name, bytes) =>
    loadShard(`${name === "guides" ? rootOfGuides : root}search/${name}.js`, bytes);
  const [create] = await Promise.all([load("engine"), load("index")]);
  return /** @type {(load: ShardLoader) => Promise<PageSearch>} */ (create)(load);
}

/**
 * @param {string} path
 * @param {number} [bytes] Keeps a cached shard of an earlier build from being taken for this one.
 */
export function loadShard(path, bytes) {
  const known = shards.get(path);
  if (known) return known;

  const loading = new Promise((resolve, reject) => {
    const fail = () => reject(new Error(`cannot load ${path}`));
    const script = document.createElement("script");
    shardReceivers.set(script, resolve);

    script.src = bytes ? `${path}?${bytes}` : path;
    script.onerror = fail;
    // A sound shard has been received by then, and this does nothing.
    script.onload = fail;
    setTimeout(fail, SHARD_TIMEOUT_MS);
    document.head.append(script);
  });
  // The next search tries again.
  loading.catch(() => shards.delete(path));

  shards.set(path, loading);
  return loading;
}

/**
 * Two indexes have shards of the same name, so the script that is running tells which this is.
 * @param {string} _name
 * @param {unknown} content
 */
export function receiveShard(_name, content) {
  shardReceivers.get(document.currentScript)?.(content);
}
