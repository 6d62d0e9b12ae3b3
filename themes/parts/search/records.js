// Search over kinds, fields, guides and Go types. `src/render/search/` writes the index.
//
// An *entry* is a field name with a description, and every place where that pair stands. A *term*
// is a word that entries have. Both come in *shards*, and a search loads only those that it needs:
//
//   words of the query -> terms-N.js -> the best entries -> entries-N.js -> their best places
//
// A *mask* is a set of the query's words, in which bit N stands for word N. The scores of all
// sorts of results are on one scale, since they share one list.

/**
 * The content of `index.js`. A record's number is its position in its list.
 * @typedef {object} Index
 * @property {Kind[]} kinds
 * @property {[kindNumber: number, version: string][]} pages
 * @property {Guide[]} guides
 * @property {GoType[]} [types]
 * @property {[firstTerm: string, bytes: number][]} terms The shards of terms, in order.
 * @property {[firstEntry: number, bytes: number][]} entries The shards of entries, in order.
 * @property {number} entryCount
 */

/**
 * The records of the index. Lists of rising numbers are stored as the gaps between them. `channels`
 * are those that have something which the main set lacks.
 * @typedef {[group: string, name: string, version: string, aliases: string[], summary: string,
 *   channels: string[]]} Kind
 * @typedef {[title: string, heading: string, url: string, words: string]} Guide
 * @typedef {[name: string, importPath: string, url: string, summary: string]} GoType
 * @typedef {[term: string, postingGaps: number[], gapsOfEntriesByFacts: number[]]} TermRecord
 * @typedef {[name: string, summary: string, paths: EntryPath[]]} Entry
 * @typedef {[path: string, pageGaps: number[], channels: string[]]} EntryPath
 */

/**
 * One search, with all that its finders share.
 * @typedef {object} Query
 * @property {Index} index
 * @property {string[]} words
 * @property {Map<string, number[]>} runs The masks of neighbouring words, by those words joined.
 * @property {Map<string, NameMatch>} names Spares matching a name twice.
 * @property {string[]} hiddenChannels
 * @property {boolean} lacksShards Whether a part of the index failed to load.
 */

/**
 * Where a result leads. The path of a kind itself is empty.
 * @typedef {{ kind: Kind, version: string, path: string, channels: string[] }} Place
 */

/**
 * @typedef {object} Result
 * @property {"kind" | "group" | "field" | "guide" | "type"} sort
 * @property {number} score
 * @property {number} missing The mask of the words that it lacks.
 * @property {string} name
 * @property {string} summary
 * @property {Place[]} places The best comes first. Only a kind or a field has any.
 * @property {string} [url] The other sorts have this.
 * @property {string} [importPath] Only a type has one.
 */

/**
 * A word with a slip, and the one that was searched in its place.
 * @typedef {{ typed: string, meant: string }} Correction
 */

/**
 * @typedef {object} Answer
 * @property {Result[]} results The best comes first.
 * @property {string[]} missingWords Those that the best result lacks.
 * @property {Correction | null} correction
 * @property {boolean} lacksShards
 */

/** @typedef {(typed: string) => Promise<Answer>} Engine */
