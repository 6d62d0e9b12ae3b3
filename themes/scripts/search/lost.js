// On the page for a wrong address, lists the pages that are nearest to it.
import { createElement } from "../shared/dom.js";
import { runSearch } from "./loader.js";
import { addressOf, createResultOption } from "./options.js";
import { searchRoot } from "./scope.js";

/** @import { Place, Result } from "../engine/records.js" */

const NEAREST_PAGES = 4;
/** These parts of an address are the site's own, and say nothing of what was wanted. */
const FRAMEWORK =
  /(?<=^|^[^/]+\/)(releases\/[^/]+|guides|types|schemas)\/|(index)?\.(html|md|json)$/g;

/** @param {Element} holder */
export async function listNearestPages(holder) {
  const siteRoot = new URL(searchRoot() || ".", location.href).pathname;
  const path = location.pathname.slice(siteRoot.length);
  const words = `${path.replace(FRAMEWORK, "")} ${location.hash}`;

  const isInHub = "hub" in document.documentElement.dataset;
  const owners = isInHub ? await kindsAt(path) : [];
  if (owners.length === 1) {
    location.replace(addressOf(owners[0].places[0]) + location.hash);
    return;
  }

  const results = owners.length > 0 ? owners : (await runSearch(decodeURIComponent(words))).results;
  const list = createElement("ul", {});
  for (const result of results.slice(0, Math.max(NEAREST_PAGES, owners.length))) {
    const link = createResultOption(result);
    link.removeAttribute("role");
    link.removeAttribute("tabindex");
    list.append(createElement("li", {}, link));
  }
  holder.append(list);
  holder.toggleAttribute("hidden", results.length === 0);
}

/**
 * Finds the kind in each project that would have the page, if the path started with that project.
 * @param {string} path Such as `GROUP/Kind/` or `GROUP/Kind/VERSION/index.html`.
 * @returns {Promise<Result[]>}
 */
async function kindsAt(path) {
  const parts = path.replace(/\/?(index\.html)?$/, "").split("/");
  if (parts.length < 2 || parts.length > 3) return [];

  const address = parts.join("/").toLowerCase();
  const isAtAddress = (/** @type {Place} */ { kind: [group, name], version }) =>
    [group, name, version].slice(0, parts.length).join("/").toLowerCase() === address;

  const { results } = await runSearch(parts.join(" "));
  return results.filter(({ sort, places }) => sort === "kind" && isAtAddress(places[0]));
}
