// Search over kinds, fields, guides and Go types. `src/render/search/` writes the index.
//
// An *entry* is a field name with a description, and every place where that pair stands. A *term*
// is a word that entries have. Both come in *shards*, and a search loads only those that it needs:
//
//   words of the query -> terms-N.js -> the best entries -> entries-N.js -> results

/**
 * The content of `index.js`. A record's number is its position in its list.
 * @typedef {object} Index
 * @property {Kind[]} kinds
 * @property {[kindNumber: number, version: string][]} pages
 * @property {Guide[]} guides
 * @property {GoType[]} [types]
 * @property {[firstTerm: string, bytes: number][]} terms The shards of terms, in order.
 * @property {[firstEntry: number, bytes: number][]} entries The shards of entries, in order.
 */

/**
 * The records of the index. Lists of rising numbers are stored as the gaps between them.
 * @typedef {[group: string, name: string, version: string, aliases: string[],
 *   summary: string]} Kind
 * @typedef {[title: string, heading: string, url: string, words: string]} Guide
 * @typedef {[name: string, importPath: string, url: string, summary: string]} GoType
 * @typedef {[term: string, postingGaps: number[]]} Term
 * @typedef {[name: string, summary: string, paths: EntryPath[]]} Entry
 * @typedef {[path: string, pageGaps: number[]]} EntryPath
 */

/**
 * Where a result leads. The path of a kind itself is empty.
 * @typedef {{ kind: Kind, version: string, path: string }} Place
 */

/**
 * @typedef {object} Result
 * @property {number} score
 * @property {string} name
 * @property {string} summary
 * @property {Place[]} places The best comes first. A guide or a type has none.
 * @property {string} [url] Only a guide or a type has one.
 * @property {string} [importPath] Only a type has one.
 */
