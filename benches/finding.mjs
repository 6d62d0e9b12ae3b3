// How often search finds what a reader has in mind, in Chromium.
// Run `tests/e2e/run installed.test.js` once, to install it.
//
//   node benches/finding.mjs SITE [SEED]
//
// With SHOW_MISSES=1, it prints each query that misses.
import path from "node:path";
import { host, launch } from "../tests/e2e/support/browser.js";
import { Random } from "../tests/e2e/support/random.js";
import { readCatalog } from "./finding/catalog.mjs";
import { FAMILIES } from "./finding/families.mjs";
import { gzippedKib, timeSearch } from "./support.mjs";

/** @import { Family } from "./finding/families.mjs" */

const QUERIES_PER_FAMILY = 300;
/** One query in this many starts with an empty cache and is typed key by key, to weigh it. */
const WEIGHED_EVERY = 20;

const [site, seed = "1"] = process.argv.slice(2);
const catalog = readCatalog(site);
const kindsByFolder = new Map(catalog.kinds.map((kind) => [kind.folder, kind]));
console.log(
  `${catalog.kinds.length} kinds and ${catalog.fields.length} fields, with the seed ${seed}`,
);

const root = await host(path.resolve(site));
const browser = await launch();
const page = await browser.newPage();
/** @type {string[]} */
let requested = [];
page.on("request", (request) => requested.push(request.url()));

for (const family of FAMILIES) {
  await measure(family);
}
await browser.close();

/** @param {Family} family */
async function measure({ title, among, draw, isPasted }) {
  const random = new Random(`${seed} ${title}`);
  let hits = 0;
  const weights = [];
  const times = [];

  for (let asked = 0; asked < QUERIES_PER_FAMILY; asked++) {
    let question = null;
    while (!question) question = draw(random, catalog);
    const { query, isRight } = question;

    if (asked % WEIGHED_EVERY === 0) weights.push(await weigh(query, isPasted));
    times.push(await page.evaluate(timeSearch, query));

    const links = await page.$$eval("dialog a", (all) => all.map((link) => link.href));
    if (links.slice(0, among).map(foundAt).some(isRight)) {
      hits += 1;
    } else if (process.env.SHOW_MISSES) {
      console.log(`  "${query}" found ${links[0]?.slice(root.length)}`);
    }
  }

  const share = ((100 * hits) / QUERIES_PER_FAMILY).toFixed(1);
  const median = times.sort((a, b) => a - b)[QUERIES_PER_FAMILY / 2];
  const place = among === 1 ? "first" : `in the first ${among}`;
  console.log(`${title}: ${share}% ${place}, ${median} ms, at most ${Math.max(...weights)} KiB`);
}

/**
 * @param {string} query
 * @param {boolean} isPasted
 */
async function weigh(query, isPasted) {
  await page.goto(`${root}index.html`);
  requested = [];
  await page.locator(".open-search").click();

  for (let length = 1; length < query.length && !isPasted; length++) {
    await page.evaluate(timeSearch, query.slice(0, length));
  }
  await page.evaluate(timeSearch, `${query} `);
  return gzippedKib(requested, root, site);
}

/**
 * The kind and the field to which a link leads. A field that the catalog lacks has only its path.
 * @param {string} link
 */
function foundAt(link) {
  const [address, fragment] = link.slice(root.length).split("#");
  const kind = kindsByFolder.get(address.split("/").slice(0, -2).join("/"));
  if (!kind || !fragment) return { kind };

  const fieldPath = decodeURIComponent(fragment);
  const field = kind.fields.find((one) => one.path === fieldPath) ?? { path: fieldPath, name: "" };
  return { kind, field };
}
