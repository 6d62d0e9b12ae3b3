// Finds kinds, and the groups that they are in.
import { counted } from "../shared/counts.js";
import { wordsOf } from "../shared/words.js";
import { matchName, wordsOfProject } from "./names.js";
import { CHARACTERS_PER_POINT, countBits } from "./order.js";
import { allWords, isHidden, prominenceOfProject } from "./query.js";

/** @import { KindMatch } from "./names.js" */
/** @import { Query } from "./query.js" */
/** @import { Kind, Result } from "./records.js" */

/** What a word is worth to a kind, by where the kind has it. */
const KIND_SCORES = {
  spellsName: 70,
  wordOfName: 55,
  startOfWord: 40,
  spellsService: 50,
  versionOrGroup: 18,
  inName: 6,
  inSummary: 4,
};
/** A kind that is named in full comes before a field of the same name. */
const NAMED_KIND_BONUS = 80;
/** A group comes after a kind of the same name, and before a field. */
const GROUP_SCORE = 140;

/**
 * @param {Query} query
 * @param {KindMatch[]} kindMatches By kind number.
 * @returns {Result[]}
 */
export function findKinds(query, kindMatches) {
  const namedPages = query.index.pages.filter(([, version]) => query.runs.has(version));

  /** @type {Result[]} */
  const results = [];
  for (const [kindNumber, kind] of query.index.kinds.entries()) {
    const [group, name, mainVersion, , summary, channels] = kind;
    const version = namedPages.find(([owner]) => owner === kindNumber)?.[1] ?? mainVersion;
    const match = kindMatches[kindNumber];

    const scores = kindWordScores(query, kind, match, version);
    const missing = scores.reduce((mask, score, at) => (score ? mask : mask | (1 << at)), 0);
    const isNamed = match.name.runs.length > 0;
    // A kind that lacks some of the words is worth showing only if the others name it.
    if ((missing && !isNamed) || isHidden(query, channels)) continue;

    const total = scores.reduce((sum, score) => sum + score, 0);
    const isAllSaid = scores.every((score) => score === 0 || score > KIND_SCORES.inName);
    const bonus = isNamed && isAllSaid ? NAMED_KIND_BONUS : 0;
    const brevity = -(name.length + group.length) / CHARACTERS_PER_POINT;
    const score = total + bonus + brevity + prominenceOfProject(query, kind);
    const places = [{ kind, version, path: "", channels }];
    results.push({ sort: "kind", score, missing, name, summary, places });
  }
  return results;
}

/**
 * What each word is worth to the kind. A word that it lacks gets 0.
 * @param {Query} query
 * @param {Kind} kind
 * @param {KindMatch} match
 * @param {string} version
 */
function kindWordScores(query, [, kindName, , , summary], { name, service, domain }, version) {
  const inGroup = service.start | domain | matchName(query, version).whole;
  const forName = name.runs.at(-1) ?? 0;

  return query.words.map((word, position) => {
    const bit = 1 << position;
    if (bit & forName) return KIND_SCORES.spellsName;
    if (bit & (service.runs[0] ?? 0)) return KIND_SCORES.spellsService;
    // Once the name is spelled, the same word again must be about something else.
    if (!forName && bit & name.whole) return KIND_SCORES.wordOfName;
    if (!forName && bit & name.start) return KIND_SCORES.startOfWord;
    if (bit & inGroup) return KIND_SCORES.versionOrGroup;
    if (!forName && kindName.toLowerCase().includes(word)) return KIND_SCORES.inName;
    return hasWordStartingWith(summary, word) ? KIND_SCORES.inSummary : 0;
  });
}

/**
 * @param {string} text
 * @param {string} word
 */
function hasWordStartingWith(text, word) {
  // The first test is quick, and nearly always fails.
  return text.toLowerCase().includes(word) && wordsOf(text).some((own) => own.startsWith(word));
}

/**
 * @param {Query} query
 * @param {KindMatch[]} kindMatches By kind number.
 * @returns {Result[]}
 */
export function findGroups(query, kindMatches) {
  /** @type {Map<string, { name: string, project?: string, words: number, kinds: number }>} */
  const groups = new Map();
  for (const [kindNumber, [name, , , , , channels, project]] of query.index.kinds.entries()) {
    const { service, domain } = kindMatches[kindNumber];
    if (service.runs.length === 0 || isHidden(query, channels)) continue;

    const key = `${project}/${name}`;
    const kinds = (groups.get(key)?.kinds ?? 0) + 1;
    const ofProject = wordsOfProject(query, project);
    const words = ofProject ? ofProject | service.whole : service.runs[0];
    groups.set(key, { name, project, words: words | domain, kinds });
  }

  return [...groups.values()].map(({ name, project, words, kinds }) => ({
    sort: "group",
    score: GROUP_SCORE + countBits(words) - name.length / CHARACTERS_PER_POINT,
    missing: allWords(query) & ~words,
    name,
    summary: counted(kinds, "kind"),
    places: [],
    url: `${name}/index.html`,
    project,
  }));
}
