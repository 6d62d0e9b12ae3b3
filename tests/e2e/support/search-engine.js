// The engine of the search in Node, on an index that crdbook wrote.
import vm from "node:vm";
import { createEngine } from "../../../themes/scripts/engine/search.js";
import { read } from "./programs.js";

const ANY_READER = { hiddenChannels: [], currentKind: null };

/** Returns a function that searches the site. The shards whose names match `failing` do not load. */
export async function searchOf(site, { failing } = {}) {
  const engine = await createEngine(async (name) => {
    if (failing?.test(name)) throw new Error(`cannot load ${name}`);
    return readShard(site, name);
  });
  return (typed, reader) => engine(typed, { ...ANY_READER, ...reader });
}

/** A shard is a script that hands its content to `crdbookShard`. */
function readShard(site, name) {
  const run = vm.compileFunction(`return ${read(site, "search", `${name}.js`)}`, ["crdbookShard"]);
  return run((_, content) => content);
}

/** Names each result of an answer: `Widget`, `Widget.spec.size`, or its sort and its address. */
export function labelsOf({ results }) {
  return results.map(({ sort, url, places: [place] }) => {
    if (!place) return `${sort} ${url}`;

    const [, kindName] = place.kind;
    return place.path ? `${kindName}.${place.path}` : kindName;
  });
}
