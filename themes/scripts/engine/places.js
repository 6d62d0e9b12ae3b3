// Ranks the places where a field stands.
//
// A field may stand in thousands of places, but few of them differ in the names that match the query.
// So the query is read once for each set of such names.
import { namesIn } from "../shared/paths.js";
import { isSpelled, matchName } from "./names.js";
import { bestFirst } from "./order.js";
import { namesAboveKind, prominenceOfGroup } from "./owners.js";
import { isHidden } from "./query.js";
import { TIE_BREAKS, read } from "./reading.js";
import { fromGaps } from "./shards.js";

/** @import { NameMatch } from "./names.js" */
/** @import { KindMatch } from "./owners.js" */
/** @import { Query } from "./query.js" */
/** @import { Reading, TextMatch } from "./reading.js" */
/** @import { Entry, Place } from "./records.js" */

/**
 * A stretch of the way to a field: the names of a page, or those of the field's parents.
 * @typedef {object} Way
 * @property {NameMatch[]} names Only those that match. The innermost comes first.
 * @property {string} key Equal for equal `names`.
 * @property {number} prominence
 */

/** @typedef {Reading & { place: Place, isPageNamed: boolean }} RankedPlace */

/**
 * Gives the entry's places that the reader can see. The best comes first.
 * @typedef {(entry: Entry, text: TextMatch) => RankedPlace[]} PlaceRanking
 */

/**
 * @param {Query} query
 * @param {KindMatch[]} kindMatches By kind number.
 * @returns {PlaceRanking}
 */
export function createPlaceRanking(query, kindMatches) {
  /** @type {Way[]} By page number. */
  const waysToPages = [];

  return ([ownName, , paths], text) => {
    const name = matchName(query, ownName);
    /** @type {Map<string, Map<string, Reading>>} By the keys of the parents, and of the page. */
    const readings = new Map();

    const ranked = [];
    for (const [path, pageGaps, channels] of paths) {
      if (isHidden(query.reader, channels)) continue;
      const parents = wayThroughParents(query, path);
      const byPage = readings.get(parents.key) ?? new Map();
      readings.set(parents.key, byPage);

      for (const pageNumber of fromGaps(pageGaps)) {
        const [kindNumber, version] = query.index.pages[pageNumber];
        if (query.scope?.has(kindNumber) === false) continue;
        const page = (waysToPages[pageNumber] ??= wayToPage(query, pageNumber, kindMatches));

        let reading = byPage.get(page.key);
        if (!reading) {
          const leading = [...parents.names, ...page.names];
          reading = read(query, { sort: "field", name, leading, text });
          byPage.set(page.key, reading);
        }

        ranked.push({
          score: reading.score + parents.prominence + page.prominence,
          missing: reading.missing,
          place: { kind: query.index.kinds[kindNumber], version, path, channels },
          isPageNamed: Boolean(query.scope) || page.names.some(isSpelled),
        });
      }
    }
    return bestFirst(ranked);
  };
}

/**
 * @param {Query} query
 * @param {string} path
 */
function wayThroughParents(query, path) {
  const names = namesIn(path);
  const matches = [];
  for (let depth = names.length - 2; depth >= 0; depth--) {
    const match = matchName(query, names[depth]);
    if (match) matches.push(match);
  }

  const inStatus = names[0] === "status" ? TIE_BREAKS.inStatus : 0;
  return createWay(matches, inStatus + (names.length - 1) * TIE_BREAKS.perLevel);
}

/**
 * @param {Query} query
 * @param {number} pageNumber
 * @param {KindMatch[]} kindMatches
 */
function wayToPage(query, pageNumber, kindMatches) {
  const [kindNumber, version] = query.index.pages[pageNumber];
  const kind = query.index.kinds[kindNumber];
  const [group, name] = kind;
  const onCurrent = `${group}/${name}` === query.reader.currentKind ? TIE_BREAKS.onCurrentKind : 0;

  const match = kindMatches[kindNumber];
  const matches = [match.name, ...namesAboveKind(query, match, version)];
  return createWay(matches, onCurrent + prominenceOfGroup(query, kind));
}

/**
 * @param {(NameMatch | null)[]} matches
 * @param {number} prominence
 * @returns {Way}
 */
function createWay(matches, prominence) {
  const names = matches.filter((match) => match !== null);
  return { names, key: names.map(({ name }) => name).join("/"), prominence };
}
