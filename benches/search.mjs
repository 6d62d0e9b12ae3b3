// What a reader downloads and waits for, in Chromium.
// Run `tests/e2e/run installed.test.js` once, to install it.
//
//   node benches/search.mjs SITE PAGE QUERY...
//
// Each query is typed into the search, and into the page's filter if it has one.
import path from "node:path";
import { host, launch } from "../tests/e2e/support/browser.js";
import { gzippedKib, timeSearch } from "./support.mjs";

/** How long a reader takes from opening the search to the first key. */
const FIRST_KEY_DELAY_MS = 500;
const KEY_INTERVAL_MS = 150;

/**
 * @typedef {object} Measurement
 * @property {number} pageKib The page with its styles and scripts.
 * @property {number} searchKib All that the search downloaded.
 * @property {number[]} times Milliseconds until the results, for each text.
 */

const [site, address, ...queries] = process.argv.slice(2);
const root = await host(path.resolve(site));
const browser = await launch();

for (const [position, query] of queries.entries()) {
  const typed = await measure(prefixesOf(query));
  const pasted = await measure([query]);

  if (position === 0) {
    console.log(`${address} with its styles and scripts: ${typed.pageKib} KiB gzipped`);
  }
  console.log(`"${query}" typed: ${describeTyped(typed)}; pasted: ${describePasted(pasted)}`);

  const filterTimes = await measureFilter([...prefixesOf(query), ""]);
  if (filterTimes.length > 0) {
    console.log(`"${query}" in the filter: slowest key ${Math.max(...filterTimes)} ms`);
  }
}

await browser.close();

/**
 * What the input holds after each key: "tls" gives "t", "tl" and "tls".
 * @param {string} query
 */
function prefixesOf(query) {
  return [...query].map((_, position) => query.slice(0, position + 1));
}

/**
 * Enters the texts one after another, in a new browser context that has no shard yet.
 * @param {string[]} texts
 * @returns {Promise<Measurement>}
 */
async function measure(texts) {
  const context = await browser.newContext();
  const page = await context.newPage();
  /** @type {string[]} */
  let requested = [];
  page.on("request", (request) => requested.push(request.url()));

  await page.goto(root + address);
  const pageKib = gzippedKib(requested, root, site);
  requested = [];

  await page.locator(".open-search").click();
  await page.waitForSelector("dialog[data-query='']");

  const times = [];
  for (const text of texts) {
    await page.waitForTimeout(times.length === 0 ? FIRST_KEY_DELAY_MS : KEY_INTERVAL_MS);
    times.push(await page.evaluate(timeSearch, text));
  }

  await context.close();
  return { pageKib, searchKib: gzippedKib(requested, root, site), times };
}

/**
 * The milliseconds for each text, in a page that was just loaded.
 * @param {string[]} texts
 */
async function measureFilter(texts) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(root + address);

  const times = [];
  const filter = page.locator(".toolbar .filter");
  if ((await filter.count()) > 0) {
    await filter.click();
    for (const text of texts) {
      await page.waitForTimeout(times.length === 0 ? FIRST_KEY_DELAY_MS : KEY_INTERVAL_MS);
      times.push(await filter.evaluate(timeFilter, text));
    }
  }

  await page.close();
  return times;
}

/**
 * Milliseconds until the filtered page has been drawn. This runs in the browser.
 * @param {HTMLInputElement} input
 * @param {string} text
 */
async function timeFilter(input, text) {
  const started = performance.now();
  input.value = text;
  input.dispatchEvent(new Event("input"));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

  return Math.round(performance.now() - started);
}

/** @param {Measurement} measurement */
function describeTyped({ times, searchKib }) {
  const sorted = times.toSorted((a, b) => a - b);
  const median = sorted[Math.floor(sorted.length / 2)];
  const slowest = sorted.at(-1);
  const last = times.at(-1);

  return `median ${median} ms a key, last ${last}, slowest ${slowest}, ${searchKib} KiB`;
}

/** @param {Measurement} measurement */
function describePasted({ times, searchKib }) {
  return `${times[0]} ms, ${searchKib} KiB`;
}
