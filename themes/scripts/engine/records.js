// The records of the index, and those of an answer.

/**
 * The content of `index.js`. A record's number is its position in its list.
 * @typedef {object} IndexContents
 * @property {Kind[]} kinds
 * @property {[kindNumber: number, version: string][]} pages
 * @property {Project[]} [projects] Only the index of a site of many projects has these.
 * @property {GoType[]} [types] Left out if there are none, or too many.
 * @property {[firstTerm: string, bytes: number][]} terms The shards of terms, in order.
 * @property {[firstEntry: number, bytes: number][]} entries The shards of entries, in order.
 * @property {[firstLength: number, bytes: number][]} words The shards of words, in order.
 * @property {number[]} nameLengths For each entry, the letters and digits in its name.
 */

/**
 * Gives the content of a file of the index, by its name without `.js`.
 * @typedef {(name: string, bytes?: number) => Promise<unknown>} ShardLoader
 */

/** @typedef {IndexContents & { guides: Guide[], loadShard: ShardLoader }} Index */

/**
 * The records of the index. Lists of rising numbers are stored as the gaps between them. `channels`
 * are those that have something which the main set lacks. `project` is there only among many projects.
 * @typedef {[group: string, name: string, version: string, aliases: string[], summary: string,
 *   channels: string[], project?: string]} Kind
 * @typedef {[title: string, heading: string, url: string, words: string, project?: string]} Guide
 * @typedef {[name: string, importPath: string, url: string, summary: string, project?: string]} GoType
 * @typedef {[name: string, title: string, release: string, summary: string]} Project
 * @typedef {[term: string, postings: number[]]} TermRecord
 * @typedef {[length: number, commonness: number, words: string]} WordClass
 * @typedef {[name: string, summary: string, paths: EntryPath[]]} Entry
 * @typedef {[path: string, pageGaps: number[], channels: string[]]} EntryPath
 */

/**
 * Where a result leads. The path of a kind itself is empty.
 * @typedef {{ kind: Kind, version: string, path: string, channels: string[] }} Place
 */

/** @typedef {"kind" | "group" | "field" | "guide" | "type" | "project"} Sort */

/**
 * @typedef {object} Result
 * @property {Sort} sort
 * @property {number} score
 * @property {number} missing The mask of the words that it lacks.
 * @property {string} name
 * @property {string} summary
 * @property {Place[]} places The best comes first. Only a kind or a field has any.
 * @property {string} [url] The other sorts have this.
 * @property {string} [project] Among many projects, the one at whose root `url` starts.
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
 * @property {Result[]} hiddenResults Those in the channels that the reader has turned off.
 * @property {boolean} wantsKind Whether an error names no kind, and several have its field.
 * @property {boolean} lacksShards
 */

/**
 * What a search knows of the one who asks.
 * @typedef {object} Reader
 * @property {string[]} hiddenChannels
 * @property {string | null} currentKind As `group/Kind`, on the page of a kind.
 * @property {string} [currentProject]
 */

/** @typedef {(typed: string, reader: Reader) => Promise<Answer>} Engine */
/** @typedef {(typed: string) => Promise<Answer>} PageSearch An engine that knows its reader. */

export {};
