// Chromium, and a static host that behaves as GitHub Pages does.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";
import { run } from "./programs.js";

const SITE_PREFIX = "/owner/project/";
const CONTENT_TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};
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
