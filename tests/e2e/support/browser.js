// Chromium, and a static host that behaves as GitHub Pages does.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";
import { run } from "./programs.js";

export function launch() {
  const executablePath = process.env.CHROMIUM ?? run("which", ["chromium"]).trim();
  return chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-component-update"],
  });
}

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** Serves the folder under a sub-path only, with its 404.html for everything else. */
export async function host(site) {
  const prefix = "/owner/project/";
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const file = path.join(
      site,
      decodeURIComponent(pathname.slice(prefix.length)),
      pathname.endsWith("/") ? "index.html" : "",
    );
    const exists =
      pathname.startsWith(prefix) && fs.statSync(file, { throwIfNoEntry: false })?.isFile();
    const shown = exists ? file : path.join(site, "404.html");
    response
      .writeHead(exists ? 200 : 404, { "Content-Type": TYPES[path.extname(shown)] ?? "text/plain" })
      .end(fs.readFileSync(shown));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}${prefix}`;
}

/** A page that ends with the test, and fails it on a script error or a request to another host. */
export async function visit(test, browser, url, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on(
    "request",
    (request) =>
      /^(file:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
  );
  test.after(async () => {
    await context.close();
    if (faults.length > 0) throw new Error(faults.join("\n"));
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** The head of a field's row. */
export const field = (page, path) => page.locator(`[id=${JSON.stringify(path)}] > .head`);

/** Waits until the field's head is in the window, and nothing covers it. */
export function comesIntoView(page, path) {
  return page.waitForFunction((id) => {
    const name = document.getElementById(id)?.querySelector(".name");
    const { x, y, height } = name?.getBoundingClientRect() ?? {};
    return name && document.elementFromPoint(x + 2, y + height / 2) === name;
  }, path);
}
