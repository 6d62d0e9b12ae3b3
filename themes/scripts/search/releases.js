// Finds the release that is nearest to the one in a wrong address, and that has the wanted page.

/**
 * The content of `releases.js`.
 * @typedef {object} ReleasePages
 * @property {[name: string, folder: string][]} releases The oldest comes first.
 * @property {Record<string, number[]>} pages The numbers of the releases with each `GROUP/Kind/VERSION`.
 */

/** @typedef {{ release: string, path: string, page: string }} Offer `path` starts at the root. */

const ADDRESS = /^(?:releases\/(?<folder>[^/]+)\/?)?(?<page>.*?)\/?(?:index\.(?:html|md))?$/;

/**
 * Offers the nearest release with the page itself, and the nearest with its kind. Failing both, an
 * address in a release gets the home page of the nearest one.
 * @param {ReleasePages} known
 * @param {string} path It starts at the root of the project.
 * @returns {Offer[]}
 */
export function offersFor(known, path) {
  const { folder, page = "" } = path.match(ADDRESS)?.groups ?? {};
  const steps = page.split("/");

  /** @type {Map<number, Offer>} */
  const offers = new Map();
  for (const wanted of [steps.slice(0, 3), steps.slice(0, 2)]) {
    const having = releasesWith(known, wanted);
    const number = nearest(known, [...having.keys()], folder);
    if (number === undefined || offers.has(number)) continue;

    offers.set(number, createOffer(known, number, having.get(number) ?? ""));
  }
  if (offers.size > 0 || !folder) return [...offers.values()];

  const number = nearest(known, Object.values(known.pages).flat(), folder);
  return number === undefined ? [] : [createOffer(known, number, "")];
}

/**
 * @param {ReleasePages} known
 * @param {number} number
 * @param {string} page
 */
function createOffer({ releases }, number, page) {
  const [release, folder] = releases[number];
  const path = ["releases", folder, page, "index.html"].filter(Boolean).join("/");
  return { release, path, page };
}

/**
 * The releases that have a page at these steps, each with the page as it is really spelled.
 * @param {ReleasePages} known
 * @param {string[]} steps
 */
function releasesWith({ pages }, steps) {
  /** @type {Map<number, string>} */
  const found = new Map();
  for (const [page, numbers] of Object.entries(pages)) {
    const start = page.split("/").slice(0, steps.length).join("/");
    if (start.toLowerCase() !== steps.join("/").toLowerCase()) continue;

    for (const number of numbers) {
      found.set(number, start);
    }
  }
  return found;
}

/**
 * One of the same minor line is nearest, and of two that are equally near, the newer.
 * @param {ReleasePages} known
 * @param {number[]} numbers
 * @param {string | undefined} folder Without one, the newest is nearest.
 * @returns {number | undefined}
 */
function nearest({ releases }, numbers, folder) {
  const newestFirst = [...new Set(numbers)].sort((a, b) => b - a);
  if (!folder) return newestFirst[0];

  const folders = releases.map(([, own]) => own);
  const ofLine = newestFirst.filter((number) => lineOf(folders[number]) === lineOf(folder));
  const position = positionAmong(folders, folder);
  const distanceOf = (/** @type {number} */ number) => Math.abs(number - position);
  return (ofLine.length > 0 ? ofLine : newestFirst).sort(
    (a, b) => distanceOf(a) - distanceOf(b),
  )[0];
}

/**
 * Gives `1.4` for `v1.4.2`, and for `1.4`.
 * @param {string} folder
 */
function lineOf(folder) {
  return folder.match(/\d+\.\d+/)?.[0] ?? folder;
}

/**
 * A release that the site does not know stands between those that it does.
 * @param {string[]} folders
 * @param {string} folder
 */
function positionAmong(folders, folder) {
  if (folders.includes(folder)) return folders.indexOf(folder);

  const numbersOf = (/** @type {string} */ name) => name.replace(/^\D*/, "");
  const isOlder = (/** @type {string} */ own) =>
    numbersOf(own).localeCompare(numbersOf(folder), "en", { numeric: true }) < 0;
  return folders.findLastIndex(isOlder) + 0.5;
}
