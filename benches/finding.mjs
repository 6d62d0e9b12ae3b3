// How often search finds what a reader has in mind, and how much it downloads for that.
//
//   node benches/finding.mjs SITE [SEED]
//
// The engine runs in Node, on the site's index. With SHOW_MISSES=1, each query that misses is printed.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { gzipSync } from "node:zlib";
import { Random } from "../tests/e2e/support/random.js";
import { createEngine } from "../themes/scripts/engine/search.js";
import { readCatalog } from "./finding/catalog.mjs";
import { FAMILIES } from "./finding/families.mjs";

/** @import { Result } from "../themes/scripts/engine/records.js" */
/** @import { Family } from "./finding/families.mjs" */

const QUERIES_PER_FAMILY = 500;
/** One query in this many is typed key by key, to weigh all that it loads. */
const WEIGHED_EVERY = 20;
const BYTES_PER_KIB = 1024;
const READER = { hiddenChannels: [], currentKind: null };

const [site, seed = "1"] = process.argv.slice(2);
const catalog = readCatalog(site);
const kindsByFolder = new Map(catalog.kinds.map((kind) => [kind.folder, kind]));
console.log(
  `${catalog.kinds.length} kinds and ${catalog.fields.length} fields, with the seed ${seed}`,
);

/** @type {Map<string, { content: unknown, gzippedBytes: number }>} */
const shards = new Map();
/** @type {Set<string>} */
let loaded = new Set();
const search = await createEngine(async (name) => {
  loaded.add(name);
  return readShard(name).content;
});
const loadedAtStart = [...loaded];

for (const family of FAMILIES) {
  await measure(family);
}

/** @param {string} name */
function readShard(name) {
  if (!shards.has(name)) {
    const text = fs.readFileSync(path.join(site, "search", `${name}.js`), "utf8");
    const content = vm.compileFunction(`return ${text}`, ["crdbookShard"])((_, given) => given);
    shards.set(name, { content, gzippedBytes: gzipSync(text).length });
  }
  return shards.get(name);
}

/** @param {Family} family */
async function measure({ title, among, draw, isPasted }) {
  const random = new Random(`${seed} ${title}`);
  let hits = 0;
  const weights = [];

  for (let asked = 0; asked < QUERIES_PER_FAMILY; asked++) {
    let question = null;
    while (!question) question = draw(random, catalog);
    const { query, isRight } = question;
    if (asked % WEIGHED_EVERY === 0) weights.push(await weigh(query, isPasted));

    const { results } = await search(query, READER);
    if (results.slice(0, among).map(inCatalog).some(isRight)) {
      hits += 1;
    } else if (process.env.SHOW_MISSES) {
      console.log(`  "${query}" found ${results[0]?.sort} ${results[0]?.name}`);
    }
  }

  const share = ((100 * hits) / QUERIES_PER_FAMILY).toFixed(1);
  const place = among === 1 ? "first" : `in the first ${among}`;
  console.log(`${title}: ${share}% ${place}, and at most ${Math.max(...weights)} KiB`);
}

/**
 * What a reader with an empty cache downloads, from a host that compresses.
 * @param {string} query
 * @param {boolean} isPasted
 */
async function weigh(query, isPasted) {
  loaded = new Set(loadedAtStart);
  for (let length = isPasted ? query.length : 1; length <= query.length; length++) {
    await search(query.slice(0, length), READER);
  }

  const engine = gzipSync(fs.readFileSync(path.join(site, "search", "engine.js"))).length;
  const bytes = [...loaded].reduce((sum, name) => sum + readShard(name).gzippedBytes, engine);
  return Math.round(bytes / BYTES_PER_KIB);
}

/**
 * The kind and the field to which a result leads. A field of another version has no description.
 * @param {Result} result
 */
function inCatalog({ name, places: [place] }) {
  if (!place) return {};

  const [group, kindName, , , , , project] = place.kind;
  const kind = kindsByFolder.get([project, group, kindName].filter(Boolean).join("/"));
  if (!kind || !place.path) return { kind };
  return {
    kind,
    field: kind.fields.find((one) => one.path === place.path) ?? { path: place.path, name },
  };
}
