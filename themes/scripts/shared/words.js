// Splits text into words. The search index is written in Rust, which must split alike, so the tests
// of both read `tests/words.json`.

/** The place before the `K` of `kmsKey` and the `F` of `CAFile`, but not before the `P` of `IPs`. */
export const CAPITAL_STARTS_WORD =
  /(?<=\P{Upper})(?=\p{Upper})|(?=\p{Upper}(?!s(?!\p{Lower}))\p{Lower})/u;

const SEPARATOR = /[^\p{Alphabetic}\p{N}]+/u;
/** A character of a script that has no spaces, such as Chinese. Each counts as a word. */
const UNSPACED_CHARACTER = /[^\0-\u2e7f]/gu;
/** The index of a list item in a pasted path, as in `conditions[0].reason`. */
const LIST_INDEX = /\[[\d*]*\]/g;

/**
 * Gives `kms`, `key` and `id` for "kms key id", `kms_key_id` and `kmsKeyId` alike.
 * @param {string} text
 */
export function wordsOf(text) {
  return text
    .replace(UNSPACED_CHARACTER, " $& ")
    .split(SEPARATOR)
    .filter(Boolean)
    .flatMap((run) => run.split(CAPITAL_STARTS_WORD))
    .map((word) => word.toLowerCase());
}

/** @param {string} typed */
export function withoutListIndices(typed) {
  return typed.replace(LIST_INDEX, "");
}
