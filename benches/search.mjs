// What a reader downloads and waits for, in Chromium. Run `tests/e2e/run installed.test.js` once, to install it.
//
//   node benches/search.mjs SITE PAGE QUERY...
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { host, launch } from "../tests/e2e/support/browser.js";

const [site, address, ...queries] = process.argv.slice(2);
const root = await host(path.resolve(site));
const browser = await launch();

/** @param {string[]} urls */
function kibibytes(urls) {
  const files = urls.map((url) => fs.readFileSync(path.join(site, decodeURIComponent(url.slice(root.length).split("?")[0]))));
  return Math.round(files.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0) / 1024);
}

// Each query gets a new browser context, so that it pays for every shard that it needs.
for (const [position, query] of queries.entries()) {
  const page = await (await browser.newContext()).newPage();
  /** @type {string[]} */
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  await page.goto(root + address, { waitUntil: "networkidle" });
  const own = requested.splice(0);
  if (position === 0) console.log(`${address} with its styles and scripts: ${kibibytes(own)} KiB gzipped`);
  await page.keyboard.press("/");
  await page.waitForSelector("dialog[data-query='']");
  const milliseconds = await page.evaluate(async (text) => {
    const [dialog, input] = [document.querySelector("dialog"), document.querySelector("dialog input")];
    const answered = new Promise((resolve) => new MutationObserver(resolve).observe(dialog, { attributeFilter: ["data-query"] }));
    const started = performance.now();
    input.value = text;
    input.dispatchEvent(new Event("input"));
    await answered;
    return Math.round(performance.now() - started);
  }, query);
  const [first] = await page.locator("dialog .path").allTextContents();
  console.log(`"${query}": ${milliseconds} ms, ${kibibytes(requested)} KiB gzipped, first ${first}`);
  await page.context().close();
}
await browser.close();
