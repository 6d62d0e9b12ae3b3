// Tells which words of a query a name can take, and how much of the name they are.
import { wordsOf } from "../shared/words.js";
import { countBits } from "./order.js";
import { commonStartOf, stemOf } from "./query.js";

/** @import { Query } from "./query.js" */

/** Words count for less of a name if one is cut short, or if they do not spell it from its start. */
export const SHARE_IF_CUT = 0.8;
export const SHARE_IF_SCATTERED = 0.8;

/**
 * Some words of the query.
 * @typedef {object} Taking
 * @property {number} mask
 * @property {number} share How much of the name they are, from 0 to 1.
 */

/**
 * A word of the query that stands at the start of a word of the name.
 * @typedef {{ mask: number, start: number, end: number, isCut: boolean }} Part
 */

/**
 * @typedef {object} NameMatch
 * @property {string} name
 * @property {number} length That of the name without its separators.
 * @property {number} words The mask of all the words that it could take.
 * @property {Taking[]} spellings Neighbours that spell it or its start, as "kms key" does `kmsKeyId`.
 * @property {Part[]} parts
 */

/** @typedef {{ joined: string, starts: number[] }} SplitName `starts` ends with its length. */

/** @type {Map<string, SplitName>} */
const splitNames = new Map();

/**
 * @param {Query} query
 * @param {string} name
 * @returns {NameMatch | null} Null if the name has none of the words.
 */
export function matchName(query, name) {
  const known = query.names.get(name);
  if (known !== undefined) return known;

  const split = splitName(name);
  const spellings = spellingsOf(query, split);
  const parts = partsOf(query, split);
  const words = [...spellings, ...parts].reduce((all, { mask }) => all | mask, 0);
  const match = words ? { name, length: split.joined.length, words, spellings, parts } : null;

  query.names.set(name, match);
  return match;
}

/**
 * An alias, such as a plural or a short name, counts only if it is typed in full.
 * @param {Query} query
 * @param {string} name
 * @param {string[]} aliases In lower case.
 * @returns {NameMatch | null}
 */
export function matchNameOrAlias(query, name, aliases) {
  const match = matchName(query, name);
  if (!aliases.some((alias) => query.runs.has(alias))) return match;

  const masks = aliases.flatMap((alias) => query.runs.get(alias) ?? []);

  const { length = 0, words = 0, spellings = [], parts = [] } = match ?? {};
  return {
    name: `${name} ${aliases}`,
    length,
    words: masks.reduce((all, mask) => all | mask, words),
    spellings: [...spellings, ...masks.map((mask) => ({ mask, share: 1 }))],
    parts,
  };
}

/** @param {NameMatch | null} name */
export function isSpelled(name) {
  return name !== null && name.spellings.some(({ share }) => share === 1);
}

/**
 * The most that the name can make of the words that are free.
 * @param {NameMatch} name
 * @param {number} free
 * @returns {Taking | null}
 */
export function takeWords(name, free) {
  if (!(name.words & free)) return null;
  const valueOf = (/** @type {Taking} */ { mask, share }) => countBits(mask) * (1 + share);

  let best = takeParts(name, free);
  for (const spelling of name.spellings) {
    const isFree = (spelling.mask & free) === spelling.mask;
    if (isFree && valueOf(spelling) >= valueOf(best)) best = spelling;
  }
  return best.mask ? best : null;
}

/**
 * @param {NameMatch} name
 * @param {number} free
 * @returns {Taking}
 */
function takeParts({ parts, length }, free) {
  let mask = 0;
  let letters = 0;
  let covered = 0;
  let factor = SHARE_IF_SCATTERED;
  for (const part of parts) {
    if (part.start < covered || !(part.mask & free & ~mask)) continue;

    mask |= part.mask;
    letters += part.end - part.start;
    covered = part.end;
    if (part.isCut) factor = SHARE_IF_SCATTERED * SHARE_IF_CUT;
  }
  return { mask, share: mask ? (factor * letters) / length : 0 };
}

/** @param {string} name */
function splitName(name) {
  let split = splitNames.get(name);
  if (!split) {
    split = { joined: "", starts: [0] };
    for (const word of wordsOf(name)) {
      split.joined += word;
      split.starts.push(split.joined.length);
    }
    splitNames.set(name, split);
  }
  return split;
}

/**
 * @param {Query} query
 * @param {SplitName} name
 * @returns {Taking[]}
 */
function spellingsOf({ words, sought }, { joined, starts }) {
  const spellings = [];
  for (let first = 0; first < words.length; first++) {
    let end = 0;
    let mask = 0;
    for (let last = first; last < words.length && joined.startsWith(words[last], end); last++) {
      end += words[last].length;
      mask |= 1 << last;

      const share = end / joined.length;
      if (starts.includes(end)) {
        spellings.push({ mask, share });
      } else if (sought & (1 << last)) {
        spellings.push({ mask, share: share * SHARE_IF_CUT });
      }
    }
  }
  return spellings;
}

/**
 * Finds "key" and "keyid" in `kmsKeyId`, but not "ey". Of two equal words, the later comes first.
 * @param {Query} query
 * @param {SplitName} name
 * @returns {Part[]} In the order of the name.
 */
function partsOf({ words, stems, sought }, { joined, starts }) {
  const parts = [];
  for (const [number, start] of starts.entries()) {
    for (let position = words.length - 1; position >= 0; position--) {
      const mask = 1 << position;
      if (!(mask & sought) || !joined.startsWith(commonStartOf(stems[position]), start)) continue;

      const isSameWord = stemOf(joined.slice(start, starts[number + 1])) === stems[position];
      if (!isSameWord && !joined.startsWith(words[position], start)) continue;

      const end = isSameWord ? starts[number + 1] : start + words[position].length;
      parts.push({ mask, start, end, isCut: !starts.includes(end) });
    }
  }
  return parts;
}
