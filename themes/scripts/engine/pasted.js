// Cuts what was typed into words. From a pasted error, manifest or address, it takes what names a place.
import { withoutListIndices, wordsOf } from "../shared/words.js";

/** A mask has a bit for each word and hint. Of a longer text, the start and the end count. */
const MAX_WORDS = 22;
const MAX_HINTS = 8;
const WORDS_FROM_START = 4;
/** The patterns are slow on a long text, which names its kind and its field near its ends. */
const CHARACTERS_FROM_EACH_END = 1500;

const GROUP = String.raw`(?:(?<group>[a-z0-9.-]+)/)?`;
const VERSION = String.raw`(?<version>v\d\w*)`;
const KIND = String.raw`(?<kind>[A-Za-z]\w*)`;
const ADDRESS = String.raw`(?:^|/)(?:(?<project>[\w-]+)/)?(?<group>[a-z0-9.-]+)/`;

/** The ways in which kubectl, Helm, the server, a manifest and the site's addresses name a kind. */
const KIND_PATTERNS = [
  String.raw`${GROUP}${VERSION}, Kind=${KIND}`,
  String.raw`\b${KIND}(?:\.(?<group>[a-z0-9.-]+))? "[^"]*" (?:is invalid|is forbidden|not found|already exists)`,
  String.raw`resource(?: type)? "${KIND}(?:\.(?<group>[a-z0-9.-]+))?"`,
  String.raw`\b${KIND}"? in version "${GROUP}${VERSION}`,
  String.raw`ValidationError\(${KIND}`,
  String.raw`(?:^|[\s{,])"?kind"?: *["']?${KIND}`,
  String.raw`${ADDRESS}${KIND}/${VERSION}`,
  String.raw`${ADDRESS}(?<kind>[A-Z]\w*)(?:/?$|/index|/?#)`,
].map((pattern) => new RegExp(pattern));
/** The last part of any other address says what was wanted. */
const OTHER_ADDRESS = /^(\S+)\/([^/\s]+)\/$/;
const API_VERSION = new RegExp(String.raw`apiVersion"?: *["']?${GROUP}${VERSION}`);

/** A map's key, or the key of a list's item, may stand in brackets. */
const IN_BRACKETS = /\[.*?\]/g;
const STEPS = String.raw`(?:\.[\w-]+|\[[^\]]*\])*`;
const PATH = String.raw`\.?(?<path>[\w-]+${STEPS})`;
const PATH_IN_TEXT = new RegExp(String.raw`(?<![\w.])\.?(?:spec|status)${STEPS}`, "g");

/** The ways in which they name the field that is at fault. */
const PATH_PATTERNS = [
  String.raw`ValidationError\(\w+${PATH}\)(?:: \w+ (?:required )?field "(?<name>[^"]+)")?`,
  String.raw`unknown field "${PATH}`,
  String.raw`is invalid:\s*\[?(?:\* )?(?!patch:)${PATH}:`,
  String.raw`: \.${PATH}: `,
  String.raw`/\S*#${PATH}`,
].map((pattern) => new RegExp(pattern));

/**
 * @typedef {object} Request
 * @property {string} text What the words were cut from, in lower case.
 * @property {string[]} words What a result should have.
 * @property {string[]} hints Words that may tell which of several kinds is meant.
 * @property {string} [kind] The name of the kind that the text is about.
 * @property {string} [group]
 * @property {boolean} isAboutField Whether the words are a path that the text blames.
 */

/**
 * @param {string} typed
 * @returns {Request}
 */
export function requestOf(typed) {
  // An error may be quoted in a log, and may itself quote a manifest.
  const text = withoutMiddle(typed).replace(/\\+"/g, '"');
  const named = firstMatch(KIND_PATTERNS, text);
  const { project, kind, group, version } = { ...text.match(API_VERSION)?.groups, ...named };
  const path = blamedPath(text);

  const api = [project, group, version].join(" ");
  if (path) {
    const hints = kind ? api : text.replace(path, "");
    return { ...cut(path.replace(IN_BRACKETS, ""), hints), kind, group, isAboutField: true };
  }
  if (kind) return { ...cut(kind, api), kind, group, isAboutField: false };

  const [, folders, last] = text.match(OTHER_ADDRESS) ?? [];
  if (last) return { ...cut(last, folders), isAboutField: false };
  return { ...cut(version ? api : withoutListIndices(text), ""), isAboutField: false };
}

/** @param {string} text */
function withoutMiddle(text) {
  if (text.length <= 2 * CHARACTERS_FROM_EACH_END) return text;
  return `${text.slice(0, CHARACTERS_FROM_EACH_END)} ${text.slice(-CHARACTERS_FROM_EACH_END)}`;
}

/**
 * @param {string} text
 * @param {string} hints
 */
function cut(text, hints) {
  return {
    text: text.toLowerCase(),
    words: shortened(wordsOf(text), MAX_WORDS),
    hints: shortened(wordsOf(hints), MAX_HINTS),
  };
}

/**
 * What the first pattern that fits has captured.
 * @param {RegExp[]} patterns
 * @param {string} text
 * @returns {Record<string, string>}
 */
function firstMatch(patterns, text) {
  const groups = patterns.map((pattern) => text.match(pattern)?.groups).find(Boolean) ?? {};
  return Object.fromEntries(Object.entries(groups).filter(([, value]) => value));
}

/**
 * The path in an error, or in a sentence about a path. The index has nothing below `metadata`.
 * @param {string} text
 */
function blamedPath(text) {
  const { path = "", name } = firstMatch(PATH_PATTERNS, text);
  if (/^metadata\b/.test(path)) return "";
  if (name) return `${path}.${name}`;
  if (path.includes(".")) return path;

  // A rule on `spec` is reported there, and its message may name the field that it is about.
  const mentions = [...text.matchAll(PATH_IN_TEXT)].map(([mention]) => mention.replace(/^\./, ""));
  const below = mentions.find((mention) => mention.startsWith(`${path || "spec"}.`));
  const isSentence = /: | is | must /.test(text);
  return below && isSentence ? below : path;
}

/**
 * @param {string[]} words
 * @param {number} most
 */
function shortened(words, most) {
  if (words.length <= most) return words;
  return [...words.slice(0, WORDS_FROM_START), ...words.slice(WORDS_FROM_START - most)];
}
