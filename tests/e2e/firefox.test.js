// Deep links, reload and Back in Firefox, which restores a page in its own way.
//
// Playwright drives only its own build of Firefox, so this uses Puppeteer.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { host, scrollToField, topOf } from "./support/browser.js";
import { run } from "./support/programs.js";
import { SERVER, buildServerSite } from "./support/server-site.js";

const CA_FILE = "spec.remoteWrite.tlsConfig.caFile";
/** Firefox may still move to its own idea of the position for a moment after a load. */
const SETTLING_MS = 400;

const root = await host(buildServerSite());
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? run("which", ["firefox-esr"]).trim(),
  defaultViewport: { width: 1440, height: 900 },
});
after(() => browser.close());

async function open(t, fragment = "") {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });

  await page.goto(root + SERVER + fragment);
  return page;
}

/** Waits until the field is the reader's, and returns where it has come to rest. */
async function restingTopOf(page, fieldPath) {
  const isCurrent = (id) => document.querySelector(".trail a:last-child")?.hash === `#${id}`;
  await page.waitForFunction(isCurrent, {}, fieldPath);
  await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));

  assert.ok(await page.evaluate(isCurrent, fieldPath), `the page has moved on from ${fieldPath}`);
  return topOf(page, fieldPath);
}

/** Firefox scrolls by whole pixels, and a field may start between two. */
async function assertRestsAt(page, fieldPath, expected) {
  const top = await restingTopOf(page, fieldPath);
  assert.ok(Math.abs(top - expected) <= 1, `${fieldPath} is at ${top}, and not at ${expected}`);
}

/** Clicks without scrolling, as a reader does with a link that is in view. */
function click(page, selector) {
  return page.$eval(selector, (link) => link.click());
}

test("a deep link unfolds its field, just below the toolbar", async (t) => {
  const page = await open(t, `#${CA_FILE}`);

  const top = await restingTopOf(page, CA_FILE);

  const edge = await page.$eval(".toolbar", (bar) => bar.getBoundingClientRect().bottom);
  assert.ok(top >= edge && top < edge + 20, `it is at ${top}, and the toolbar ends at ${edge}`);
});

test("a reload keeps a place that the address does not name", async (t) => {
  const page = await open(t, "#spec.match");
  await click(page, ".expand-all");
  await scrollToField(page, CA_FILE);
  const top = await topOf(page, CA_FILE);

  await page.reload();

  await assertRestsAt(page, CA_FILE, top);
});

test("a reload keeps the match and the filter", async (t) => {
  const page = await open(t);
  await page.type(".filter", "caFile");
  await click(page, `.tree a[href="#${CA_FILE}"]`);
  const top = await restingTopOf(page, CA_FILE);

  await page.reload();

  await assertRestsAt(page, CA_FILE, top);
  assert.equal(await page.$eval(".filter", (input) => input.value), "caFile");
});

test("Back returns to the reader's place, from within the page and from another", async (t) => {
  const page = await open(t, `#${CA_FILE}`);
  await scrollToField(page, "spec.part42");
  const top = await topOf(page, "spec.part42");

  await click(page, '.outline a[href="#spec.zone3"]');
  await restingTopOf(page, "spec.zone3");
  await page.evaluate(() => history.back());
  await assertRestsAt(page, "spec.part42", top);

  await Promise.all([page.waitForNavigation(), click(page, ".brand")]);
  await page.evaluate(() => history.back());
  await assertRestsAt(page, "spec.part42", top);
});
