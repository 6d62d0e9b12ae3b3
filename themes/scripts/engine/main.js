// The code that ranks. `search.js` loads it as it loads a shard of the index.
import { hiddenChannels } from "../shared/channels.js";
import { createEngine } from "./search.js";

/** @import { PageSearch, Reader, ShardLoader } from "./records.js" */

/**
 * @param {ShardLoader} loadShard
 * @returns {Promise<PageSearch>}
 */
async function createPageSearch(loadShard) {
  const engine = await createEngine(loadShard);
  return (typed) => engine(typed, readerOfPage());
}

/** @returns {Reader} */
function readerOfPage() {
  const currentKind = document.querySelector("[data-kind]")?.getAttribute("data-kind") ?? null;
  const currentProject = document.documentElement.dataset.project;
  return { hiddenChannels: hiddenChannels(), currentKind, currentProject };
}

Reflect.get(window, "crdbookShard")("engine", createPageSearch);
