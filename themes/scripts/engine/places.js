// Ranks the places where a field stands.
import { matchName } from "./names.js";
import { CHARACTERS_PER_POINT, bestFirst, countBits } from "./order.js";
import { isHidden, prominenceOfProject } from "./query.js";
import { fromGaps } from "./shards.js";

/** @import { Candidate } from "./candidates.js" */
/** @import { KindMatch } from "./names.js" */
/** @import { NameMatch, Query } from "./query.js" */
/** @import { Entry, Kind } from "./records.js" */

/** What a word is worth to a place, by where the place has it. */
const PLACE_SCORES = {
  spellsField: 60,
  spellsKind: 60,
  spellsService: 50,
  spellsFieldAbove: 50,
  wordAbove: 18,
  startOfWordAbove: 10,
};

/** What makes one place better than another, beyond its words. */
const PLACE_BONUSES = {
  fieldIsSpelled: 40,
  fieldEndsQuery: 20,
  fieldIsAllOfSeveralWords: 35,
  kindIsSpelled: 30,
  onCurrentKind: 4,
  inStatus: -2,
  perLevel: -0.25,
};

/** A dot that is no part of a name. */
const BETWEEN_NAMES = /(?<!\\)\./;

/**
 * What a field's path has of the query, whatever kind it is in.
 * @typedef {object} PathMatch
 * @property {NameMatch} own
 * @property {NameMatch[]} above The innermost comes first.
 * @property {number} prominence
 */

/**
 * The entry's places that the reader can see, each with its score. The best comes first.
 * @param {Query} query
 * @param {Entry} entry
 * @param {Candidate} candidate
 * @param {KindMatch[]} kindMatches By kind number.
 */
export function rankPlaces(query, [name, , paths], candidate, kindMatches) {
  const ranked = [];
  for (const [path, pageGaps, channels] of paths) {
    if (isHidden(query, channels)) continue;
    const pathMatch = matchPath(query, path, name);

    for (const pageNumber of fromGaps(pageGaps)) {
      const [kindNumber, version] = query.index.pages[pageNumber];
      const kind = query.index.kinds[kindNumber];
      const inVersion = matchName(query, version).whole;

      const match = scorePlace(pathMatch, kindMatches[kindNumber], inVersion, candidate);
      const score = match.score + pathMatch.prominence + prominenceOfKind(query, kind);
      ranked.push({ ...match, score, place: { kind, version, path, channels } });
    }
  }
  return bestFirst(ranked);
}

/**
 * Prefers the kind and the project that the reader is looking at, and else the shorter group.
 * @param {Query} query
 * @param {Kind} kind
 */
function prominenceOfKind(query, kind) {
  const [group, name] = kind;
  const isCurrent = `${group}/${name}` === query.reader.currentKind;
  const nearness = (isCurrent ? PLACE_BONUSES.onCurrentKind : 0) + prominenceOfProject(query, kind);
  return nearness - group.length / CHARACTERS_PER_POINT;
}

/**
 * @param {Query} query
 * @param {string} path
 * @param {string} name The last on the path.
 * @returns {PathMatch}
 */
function matchPath(query, path, name) {
  const namesAbove = path.split(BETWEEN_NAMES).slice(0, -1).reverse();
  const statusBonus = path.startsWith("status") ? PLACE_BONUSES.inStatus : 0;

  return {
    own: matchName(query, name),
    above: namesAbove.map((above) => matchName(query, above)),
    prominence: namesAbove.length * PLACE_BONUSES.perLevel + statusBonus,
  };
}

/**
 * Gives each word to the one name that it spells, or else takes the best that it matches.
 *
 * People write from the outside in. So the field takes the last words that spell it, and the kind
 * the first.
 * @param {PathMatch} path
 * @param {KindMatch} kind
 * @param {number} inVersion
 * @param {Candidate} candidate
 */
function scorePlace(path, kind, inVersion, { ownScores }) {
  const forField = path.own.runs.at(-1) ?? 0;
  const forService = kind.service.runs.find((run) => !(run & forField)) ?? 0;
  const forKind =
    kind.name.runs.find((run) => !(run & (forField | forService))) ??
    kind.name.runs.find((run) => !(run & forField)) ??
    0;
  const forAbove = wordsSpellingPath(path.above, forField | forService | forKind);

  let score =
    countBits(forField) * PLACE_SCORES.spellsField +
    countBits(forKind) * PLACE_SCORES.spellsKind +
    countBits(forService & ~forKind) * PLACE_SCORES.spellsService +
    countBits(forAbove) * PLACE_SCORES.spellsFieldAbove;
  if (forField) score += PLACE_BONUSES.fieldIsSpelled;
  if (forField >> (ownScores.length - 1)) score += PLACE_BONUSES.fieldEndsQuery;
  if (forField > 1 && countBits(forField) === ownScores.length) {
    score += PLACE_BONUSES.fieldIsAllOfSeveralWords;
  }
  if (forKind) score += PLACE_BONUSES.kindIsSpelled;

  let whole = kind.domain | inVersion;
  let start = 0;
  for (const name of [kind.name, kind.service, ...path.above]) {
    whole |= name.whole;
    start |= name.start;
  }

  let missing = 0;
  const spelled = forField | forService | forKind | forAbove;
  for (const [position, ownScore] of ownScores.entries()) {
    const word = 1 << position;
    if (word & spelled) continue;

    const startScore = word & start ? PLACE_SCORES.startOfWordAbove : 0;
    const best = Math.max(ownScore, word & whole ? PLACE_SCORES.wordAbove : startScore);
    score += best;
    if (best === 0) missing |= word;
  }
  return { score, missing, isKindSpelled: forKind !== 0 };
}

/**
 * The words that spell names on the path, in the order of the path.
 * @param {NameMatch[]} above The innermost comes first.
 * @param {number} taken The words that spell something else.
 */
function wordsSpellingPath(above, taken) {
  let spelled = 0;
  for (const name of above) {
    const isBefore = (/** @type {number} */ run) => spelled === 0 || run < (spelled & -spelled);
    spelled |= name.runs.findLast((run) => !(run & taken) && isBefore(run)) ?? 0;
  }
  return spelled;
}
