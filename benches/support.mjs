// Times and weighs a search in the browser.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

const BYTES_PER_KIB = 1024;

/**
 * Milliseconds until the results for the query are in the page. This runs in the browser.
 * @param {string} query
 */
export async function timeSearch(query) {
  const dialog = document.querySelector("dialog");
  const input = dialog.querySelector("input");
  const answered = new Promise((resolve) => {
    new MutationObserver(resolve).observe(dialog, { attributeFilter: ["data-query"] });
  });

  const started = performance.now();
  input.value = query;
  input.dispatchEvent(new Event("input"));
  await answered;

  return Math.round(performance.now() - started);
}

/**
 * What these files weigh on a host that compresses them.
 * @param {string[]} urls
 * @param {string} root The address of the site.
 * @param {string} site Its folder.
 */
export function gzippedKib(urls, root, site) {
  let bytes = 0;
  for (const url of urls) {
    const [name] = url.slice(root.length).split("?");
    const content = fs.readFileSync(path.join(site, decodeURIComponent(name)));
    bytes += gzipSync(content).length;
  }
  return Math.round(bytes / BYTES_PER_KIB);
}
