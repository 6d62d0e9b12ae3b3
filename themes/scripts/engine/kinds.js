// Finds kinds, and the groups that they are in.
import { counted } from "../shared/counts.js";
import { bestFirst } from "./order.js";
import { namesAboveKind, prominenceOfGroup } from "./owners.js";
import { isHidden } from "./query.js";
import { NO_TEXT, TIE_BREAKS, read } from "./reading.js";
import { matchText } from "./texts.js";

/** @import { KindMatch } from "./owners.js" */
/** @import { Query } from "./query.js" */
/** @import { Kind, Result } from "./records.js" */

const MAX_GROUPS = 4;

/**
 * @param {Query} query
 * @param {KindMatch[]} kindMatches By kind number.
 * @returns {Result[]}
 */
export function findKinds(query, kindMatches) {
  const namedPages = query.index.pages.filter(([, version]) => query.runs.has(version));
  const namedVersions = new Map(namedPages);

  /** @type {Result[]} */
  const results = [];
  for (const [kindNumber, kind] of query.index.kinds.entries()) {
    const [, name, mainVersion, , summary, channels] = kind;
    if (query.scope?.has(kindNumber) === false || isHidden(query.reader, channels)) continue;

    const version = namedVersions.get(kindNumber) ?? mainVersion;
    const match = kindMatches[kindNumber];
    const leading = namesAboveKind(query, match, version);
    const text = matchTextOfKind(query, kind);
    if (!match.name && !leading.some(Boolean) && !text.words && !query.scope) continue;

    const { score, missing } = read(query, { sort: "kind", name: match.name, leading, text });
    const prominence = prominenceOfGroup(query, kind) + name.length * TIE_BREAKS.perCharacter;
    const places = [{ kind, version, path: "", channels }];
    results.push({ sort: "kind", score: score + prominence, missing, name, summary, places });
  }
  return results;
}

/**
 * A word within a word of its name, as "pool" is in Nodepool, counts as the start of one in its text.
 * @param {Query} query
 * @param {Kind} kind
 */
function matchTextOfKind(query, [, name, , , summary]) {
  const text = matchText(query, summary);
  for (const [position, word] of query.words.entries()) {
    if (name.toLowerCase().includes(word)) text.words |= query.sought & (1 << position);
  }
  return text;
}

/**
 * @param {Query} query
 * @param {KindMatch[]} kindMatches By kind number.
 * @returns {Result[]}
 */
export function findGroups(query, kindMatches) {
  /** @type {Map<string, { kind: Kind, match: KindMatch, count: number }>} */
  const groups = new Map();
  for (const [kindNumber, kind] of query.index.kinds.entries()) {
    const [group, , , , , channels, project] = kind;
    const match = kindMatches[kindNumber];
    if (!match.service || isHidden(query.reader, channels)) continue;

    const key = `${project}/${group}`;
    groups.set(key, { kind, match, count: (groups.get(key)?.count ?? 0) + 1 });
  }

  /** @type {Result[]} */
  const results = [];
  for (const { kind, match, count } of groups.values()) {
    const [name, , , , , , project] = kind;
    const leading = [match.domain, match.project];
    const reading = read(query, { sort: "group", name: match.service, leading, text: NO_TEXT });

    results.push({
      sort: "group",
      score: reading.score + prominenceOfGroup(query, kind),
      missing: reading.missing,
      name,
      summary: counted(count, "kind"),
      places: [],
      url: `${name}/index.html`,
      project,
    });
  }
  return bestFirst(results).slice(0, MAX_GROUPS);
}
