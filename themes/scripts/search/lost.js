// On the page for a wrong address, lists the pages that are nearest to it.
import { createElement } from "../shared/dom.js";
import { loadShard, runSearch } from "./loader.js";
import { addressOf, createResultOption } from "./options.js";
import { offersFor } from "./releases.js";
import { searchRoot } from "./scope.js";

/** @import { Place, Result } from "../engine/records.js" */
/** @import { Offer, ReleasePages } from "./releases.js" */

const NEAREST_PAGES = 4;
/** These parts of an address are the site's own, and say nothing of what was wanted. */
const FRAMEWORK =
  /(?<=^|^[^/]+\/)(releases\/[^/]+\/?|(guides|types|schemas)\/)|(index)?\.(html|md|json)$/g;
const IN_RELEASE = /^([^/]+\/)?releases\//;

/** @param {Element} holder */
export async function listNearestPages(holder) {
  const siteRoot = new URL(searchRoot() || ".", location.href).pathname;
  const path = decodeURIComponent(location.pathname.slice(siteRoot.length));

  const isInHub = "hub" in document.documentElement.dataset;
  const owners = isInHub ? await kindsAt(path) : [];
  if (owners.length === 1) {
    location.replace(addressOf(owners[0].places[0]) + location.hash);
    return;
  }

  const project = isInHub ? path.slice(0, path.indexOf("/") + 1) : "";
  const links = owners.length > 0 ? owners.map(createLink) : await nearestLinks(path, project);
  holder.append(createElement("ul", {}, ...links.map((link) => createElement("li", {}, link))));
  holder.toggleAttribute("hidden", links.length === 0);
}

/**
 * @param {string} path
 * @param {string} project The start of the path that names a project, if the site has many.
 */
async function nearestLinks(path, project) {
  const wanted =
    path.replace(FRAMEWORK, "").replace(/\/?$/, "/") + decodeURIComponent(location.hash);
  const [{ results }, offers] = await Promise.all([runSearch(wanted), findOffers(path, project)]);
  const found = results.slice(0, NEAREST_PAGES).map(createLink);
  const toReleases = (/** @type {Offer[]} */ chosen) =>
    chosen.map((offer) => createReleaseLink(offer, project));

  // Where today's pages have the kind, an old release matters only for a version that is gone.
  const [group, name] = results[0]?.places[0]?.kind ?? [];
  const kindFolder = `${project}${group}/${name}/`.toLowerCase();
  if (IN_RELEASE.test(path) || !path.toLowerCase().startsWith(kindFolder)) {
    const withPage = offers.filter(({ page }) => page);
    const withHome = offers.filter(({ page }) => !page);
    return [...toReleases(withPage), ...found, ...toReleases(withHome)];
  }
  const ofVersion = offers.filter(({ page }) => page.split("/").length === 3);
  return [found[0], ...toReleases(ofVersion), ...found.slice(1)];
}

/**
 * @param {string} path
 * @param {string} project
 */
async function findOffers(path, project) {
  // The start of the path may be no project at all.
  const known = await loadShard(`${searchRoot()}${project}search/releases.js`).catch(() => null);
  return known ? offersFor(/** @type {ReleasePages} */ (known), path.slice(project.length)) : [];
}

/** @param {Result} result */
function createLink(result) {
  const link = createResultOption(result);
  link.removeAttribute("role");
  link.removeAttribute("tabindex");
  return link;
}

/**
 * @param {Offer} offer
 * @param {string} project
 */
function createReleaseLink({ release, path, page }, project) {
  const [group, kind, version] = page.split("/");
  const gist = page ? "The nearest release that has this page." : "The nearest release with pages.";

  return createElement(
    "a",
    { href: searchRoot() + project + path + location.hash },
    createElement("span", { class: "place" }, [group, version].filter(Boolean).join("/")),
    createElement(
      "span",
      { class: "path" },
      createElement("b", {}, kind ? `${kind} in ${release}` : release),
    ),
    createElement("span", { class: "gist" }, gist),
  );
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

  const { results } = await runSearch(parts.join("/"));
  return results.filter(({ sort, places }) => sort === "kind" && isAtAddress(places[0]));
}
