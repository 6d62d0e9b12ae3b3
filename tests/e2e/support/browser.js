// Chromium, and a static host that behaves as GitHub Pages does.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { run } from "./programs.js";

const SITE_PREFIX = "/owner/project/";
const CONTENT_TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};
const QUOTED_NODES = 3;
const QUOTED_HTML_CHARACTERS = 200;
const LOCAL_URL = /^(file:|data:|http:\/\/127\.0\.0\.1:)/;

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? run("which", ["chromium"]).trim(),
    args: ["--disable-background-networking", "--disable-component-update"],
  });
}

/** Serves the folder under a sub-path only, and returns its address. */
export async function host(site) {
  const server = http.createServer((request, response) => respond(site, request, response));
  server.listen(0, "127.0.0.1");
  // The server ends with the process, and must not keep it alive.
  server.unref();

  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}${SITE_PREFIX}`;
}

function respond(site, request, response) {
  const found = findFile(site, request.url);
  const file = found ?? path.join(site, "404.html");
  const contentType = CONTENT_TYPES[path.extname(file)] ?? "text/plain";

  response.writeHead(found ? 200 : 404, { "Content-Type": contentType });
  response.end(fs.readFileSync(file));
}

/** The site's file at this address, or null. */
function findFile(site, url) {
  const { pathname } = new URL(url, "http://127.0.0.1");
  if (!pathname.startsWith(SITE_PREFIX)) return null;

  const name = decodeURIComponent(pathname.slice(SITE_PREFIX.length));
  const file = path.join(site, name, pathname.endsWith("/") ? "index.html" : "");
  return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? file : null;
}

/** A page that ends with the test, and fails it on a script error or a request to another host. */
export async function visit(t, browser, url, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });

  const faults = [];
  context.on("weberror", (webError) => faults.push(webError.error().message));
  context.on("request", (request) => {
    if (!LOCAL_URL.test(request.url())) faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });

  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** The head of a field's row. */
export function field(page, fieldPath) {
  return page.locator(`[id=${JSON.stringify(fieldPath)}] > .head`);
}

/** Waits until the field's name is in the window, and nothing covers it. */
export function comesIntoView(page, fieldPath) {
  return page.waitForFunction((id) => {
    const INSET_PX = 2;

    const name = document.getElementById(id)?.querySelector(".name");
    if (!name) return false;

    const { x, y, height } = name.getBoundingClientRect();
    return document.elementFromPoint(x + INSET_PX, y + height / 2) === name;
  }, fieldPath);
}

/** The paths of the fields that are neither folded away nor filtered out. */
export function shownFields(page) {
  return page.$$eval(".field", (rows) =>
    rows.filter((row) => !row.hidden && row.checkVisibility()).map((row) => row.id),
  );
}

export async function shownFieldsBelow(page, parent) {
  const shown = await shownFields(page);
  return shown.filter((id) => id.startsWith(`${parent}.`));
}

export function clipboardText(page) {
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}

/** Opens the search, enters the query, and returns the paths of the results. */
export async function search(page, query) {
  // After a link was followed, the text of the page is there before its scripts have run.
  await page.waitForLoadState();
  await page.keyboard.press("Control+k");
  await page.locator("dialog .query input").fill(query);
  await page.waitForSelector(`dialog[data-query=${JSON.stringify(query)}]`);

  return page.locator("dialog .path").allTextContents();
}

export function filterBy(page, text) {
  return page.getByLabel("Filter fields").fill(text);
}

/** How far below the window's top a field starts, in whole pixels. */
export function topOf(page, fieldPath) {
  return page.evaluate(
    (id) => Math.round(document.getElementById(id).getBoundingClientRect().top),
    fieldPath,
  );
}

/** Scrolls to a field without a click, and asserts that the page has taken note. */
export async function scrollToField(page, fieldPath) {
  const current = await page.evaluate(async (id) => {
    document.getElementById(id).scrollIntoView();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return document.querySelector(".trail a:last-child").hash;
  }, fieldPath);
  assert.equal(current, `#${fieldPath}`);
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());

  const messages = [];
  for (const { id, nodes } of violations) {
    for (const { html, failureSummary } of nodes.slice(0, QUOTED_NODES)) {
      messages.push(`${id}: ${html.slice(0, QUOTED_HTML_CHARACTERS)} ${failureSummary}`);
    }
  }
  assert.deepEqual(messages, [], [page.url(), ...messages].join("\n"));
}
