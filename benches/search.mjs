// What a reader downloads and waits for, in Chromium. Run `tests/e2e/run installed.test.js` once, to install it.
//
//   node benches/search.mjs SITE PAGE QUERY...
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { host, launch } from "../tests/e2e/support/browser.js";

const KEY_INTERVAL_MS = 150;
const [site, address, ...queries] = process.argv.slice(2);
const root = await host(path.resolve(site));
const browser = await launch();

/** @param {string[]} urls */
function kibibytes(urls) {
  const files = urls.map((url) =>
    fs.readFileSync(path.join(site, decodeURIComponent(url.slice(root.length).split("?")[0]))),
  );
  return Math.round(files.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0) / 1024);
}

/**
 * Milliseconds until the results for this text are in the page.
 * @param {import("playwright-core").Page} page
 * @param {string} text
 */
function answer(page, text) {
  return page.evaluate(async (query) => {
    const [dialog, input] = [
      document.querySelector("dialog"),
      document.querySelector("dialog input"),
    ];
    const answered = new Promise((resolve) =>
      new MutationObserver(resolve).observe(dialog, { attributeFilter: ["data-query"] }),
    );
    const started = performance.now();
    input.value = query;
    input.dispatchEvent(new Event("input"));
    await answered;
    return Math.round(performance.now() - started);
  }, text);
}

/**
 * Enters the texts one after another, in a new browser context that has no shard yet.
 * @param {string[]} texts
 */
async function enter(texts) {
  const page = await (await browser.newContext()).newPage();
  /** @type {string[]} */
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  await page.goto(root + address);
  const own = kibibytes(requested.splice(0));
  await page.locator(".open-search").click();
  await page.waitForSelector("dialog[data-query='']");
  const times = [];
  for (const text of texts) {
    await page.waitForTimeout(times.length === 0 ? 500 : KEY_INTERVAL_MS);
    times.push(await answer(page, text));
  }
  await page.context().close();
  return { own, times, downloaded: kibibytes(requested) };
}

for (const [position, query] of queries.entries()) {
  const typed = await enter([...query].map((_, end) => query.slice(0, end + 1)));
  const pasted = await enter([query]);
  if (position === 0)
    console.log(`${address} with its styles and scripts: ${typed.own} KiB gzipped`);
  const median = typed.times.toSorted((a, b) => a - b)[typed.times.length >> 1];
  console.log(
    `"${query}" typed: median ${median} ms a key, last ${typed.times.at(-1)}, slowest ${Math.max(...typed.times)}, ${typed.downloaded} KiB; pasted: ${pasted.times[0]} ms, ${pasted.downloaded} KiB`,
  );
}
await browser.close();
