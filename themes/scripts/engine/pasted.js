// Cuts a query into words. From a pasted manifest or error, it takes what names a place.
import { withoutListIndices, wordsOf } from "../shared/words.js";

/** A mask has a bit for each word. Of a longer query, the start and the end count. */
const MAX_WORDS = 28;
const WORDS_FROM_START = 4;

/** These capture a kind, and its group if they name one. */
const KIND_IN_ERROR = /\b([A-Z]\w*(?:\.[a-z0-9.-]+)?) (?:"[^"]*" is invalid|in version ")/;
const KIND_IN_MANIFEST = /(?:^|[\s{,])"?kind"?: *["']?(\w+)/;
const API_VERSION = /apiVersion"?: *["']?([\w./-]+)/;
/** A path within a sentence. A map's key may stand in brackets. */
const PATH_IN_TEXT = /(?<![\w.])\.?(?:spec|status)(?:\.[\w-]+|\[[^\]\s]*\])*/g;
const PATH_IN_ERROR = /(?:is invalid: *\[?(?:\* )?|unknown field \\?")([\w.[\]-]+)/;

/** @param {string} typed */
export function wordsOfQuery(typed) {
  const text = placeInError(typed) || placeInManifest(typed) || typed;
  const words = wordsOf(withoutListIndices(text));
  if (words.length <= MAX_WORDS) return words;

  return [...words.slice(0, WORDS_FROM_START), ...words.slice(WORDS_FROM_START - MAX_WORDS)];
}

/**
 * The kind and the path in an API server's error, or in a sentence about a path.
 * @param {string} text
 */
function placeInError(text) {
  const kind = text.match(KIND_IN_ERROR)?.[1] ?? "";
  const blamed = text.match(PATH_IN_ERROR)?.[1] ?? "";
  const paths = [...text.matchAll(PATH_IN_TEXT)].map(([path]) => path.replace(/\[.*?\]/g, ""));

  // A rule on `spec` is reported there, and its message may name the field that it is about.
  const below = paths.find((path) => path.startsWith(`${blamed || "spec"}.`));
  const isSentence = /: | is | must /.test(text);
  const path = (blamed.includes(".") ? blamed : below) ?? blamed;
  return kind || blamed || (isSentence && below) ? `${kind} ${path}` : "";
}

/** @param {string} text */
function placeInManifest(text) {
  const kind = text.match(KIND_IN_MANIFEST)?.[1];
  const apiVersion = text.match(API_VERSION)?.[1];
  return kind || apiVersion ? `${apiVersion ?? ""} ${kind ?? ""}` : "";
}
