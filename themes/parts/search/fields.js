// Finds fields.
/* global loadTerms, shardOfEntry, fromGaps, bestFirst, loadFieldResult, wordMasks */
/* exported findFields */

/**
 * The entries that have one word of the query.
 * @typedef {object} WordHits
 * @property {number[]} entryNumbers
 * @property {Uint8Array} scores By entry number. An entry that lacks the word has 0.
 */

/**
 * An entry that has every word of the query, and that may not be loaded yet.
 * @typedef {{ entryNumber: number, score: number }} Candidate
 */

const MAX_FIELDS_OF_ONE_NAME = 5;

// How much one search downloads and ranks
const MAX_ENTRY_SHARDS = 4;
const MAX_CANDIDATES_PER_SHARD = 150;
const MAX_CANDIDATES = MAX_ENTRY_SHARDS * MAX_CANDIDATES_PER_SHARD;

/**
 * What a word is worth to a field, by where the field has it: as its whole name, in its name, in
 * its path or kind, or in its description. This is the order of `Found` in `terms.rs`.
 */
const TERM_SCORES = {
  whole: [100, 40, 14, 5],
  start: [30, 20, 7, 2],
};
/** People end a query with the name that they are after, so earlier words get at most this. */
const MAX_EARLIER_WORD_SCORE = 40;
/** Dividing by this puts a result after the others, and keeps the order among its like. */
const REPEATED_NAME_DIVISOR = 1000;

/** A posting is an entry's number times this, plus where that entry has the term. */
const POSTINGS_PER_ENTRY = 4;

/**
 * @param {Index} index
 * @param {string[]} words
 * @returns {Promise<Result[]>}
 */
async function findFields(index, words) {
  // One letter says too little to choose among the fields of a large catalog.
  const isOneLetter = /^[a-z]$/.test(words.join(""));
  if (isOneLetter && index.entries.length > MAX_ENTRY_SHARDS) return [];

  const hitsPerWord = await Promise.all(words.map((word) => findWord(index, word)));
  const candidates = withinFewShards(index, rankCandidates(hitsPerWord));

  const kindMasks = index.kinds.map(([, name]) => wordMasks(name, words));
  const results = await Promise.all(
    candidates.map((candidate) => loadFieldResult(index, candidate, words, kindMasks)),
  );

  return demoteRepeatedNames(bestFirst(results));
}

/**
 * The entries that have a term that starts with the word, each with the score of its best term.
 * @param {Index} index
 * @param {string} word
 * @returns {Promise<WordHits>}
 */
async function findWord(index, word) {
  const terms = await loadTermsStartingWith(index, word);

  const entryNumbers = [];
  const scores = new Uint8Array(entryCountBound(index));
  for (const [term, postingGaps] of terms) {
    const termScores = term === word ? TERM_SCORES.whole : TERM_SCORES.start;

    for (const posting of fromGaps(postingGaps)) {
      const entryNumber = Math.floor(posting / POSTINGS_PER_ENTRY);
      const where = posting % POSTINGS_PER_ENTRY;

      if (scores[entryNumber] === 0) entryNumbers.push(entryNumber);
      scores[entryNumber] = Math.max(scores[entryNumber], termScores[where]);
    }
  }

  return { entryNumbers, scores };
}

/**
 * Looks in the shard where the word would stand, and in the next if such terms run on there.
 * @param {Index} index
 * @param {string} word
 */
async function loadTermsStartingWith(index, word) {
  if (index.terms.length === 0) return [];

  const lastBefore = index.terms.findLastIndex(([firstTerm]) => firstTerm <= word);
  const shardNumber = Math.max(0, lastBefore);
  const loading = [loadTerms(index, shardNumber)];

  const [firstTermOfNext] = index.terms[shardNumber + 1] ?? [];
  if (firstTermOfNext?.startsWith(word)) {
    loading.push(loadTerms(index, shardNumber + 1));
  }

  const terms = (await Promise.all(loading)).flat();
  return terms.filter(([term]) => term.startsWith(word));
}

/**
 * A number above that of any entry. The last shard has fewer entries than bytes.
 * @param {Index} index
 */
function entryCountBound(index) {
  const [firstEntry, bytes] = index.entries.at(-1) ?? [0, 0];
  return firstEntry + bytes;
}

/**
 * The entries that have all the words, best first. Equals keep the order of the index.
 * @param {WordHits[]} hitsPerWord
 * @returns {Candidate[]}
 */
function rankCandidates(hitsPerWord) {
  // Only an entry with the rarest word can have them all.
  const rarest = hitsPerWord.reduce((a, b) =>
    b.entryNumbers.length < a.entryNumbers.length ? b : a,
  );

  // There are many entries and few scores, so grouping is quicker than sorting.
  /** @type {Map<number, Candidate[]>} */
  const byScore = new Map();
  for (const entryNumber of Uint32Array.from(rarest.entryNumbers).sort()) {
    if (hitsPerWord.some(({ scores }) => scores[entryNumber] === 0)) continue;

    const score = entryScore(entryNumber, hitsPerWord);
    const equals = byScore.get(score) ?? [];
    if (equals.length < MAX_CANDIDATES) {
      equals.push({ entryNumber, score });
      byScore.set(score, equals);
    }
  }

  const groups = [...byScore.values()];
  return groups.sort((a, b) => b[0].score - a[0].score).flat();
}

/**
 * @param {number} entryNumber
 * @param {WordHits[]} hitsPerWord
 */
function entryScore(entryNumber, hitsPerWord) {
  const lastWord = hitsPerWord.at(-1);

  let total = 0;
  for (const hits of hitsPerWord) {
    const score = hits.scores[entryNumber];
    total += hits === lastWord ? score : Math.min(score, MAX_EARLIER_WORD_SCORE);
  }
  return total;
}

/**
 * The leading candidates, up to the first that would need one shard too many.
 * @param {Index} index
 * @param {Candidate[]} candidates
 */
function withinFewShards(index, candidates) {
  const chosen = [];
  /** @type {Map<number, number>} */
  const countPerShard = new Map();

  for (const candidate of candidates) {
    const shardNumber = shardOfEntry(index, candidate.entryNumber);
    const isNewShard = !countPerShard.has(shardNumber);
    if (isNewShard && countPerShard.size === MAX_ENTRY_SHARDS) break;

    const count = countPerShard.get(shardNumber) ?? 0;
    if (count < MAX_CANDIDATES_PER_SHARD) {
      chosen.push(candidate);
      countPerShard.set(shardNumber, count + 1);
    }
  }
  return chosen;
}

/**
 * Keeps a common name, such as `name`, from filling the list.
 * @param {Result[]} fields Best first.
 */
function demoteRepeatedNames(fields) {
  const results = [];
  /** @type {Map<string, number>} */
  const countPerName = new Map();

  for (const field of fields) {
    const count = (countPerName.get(field.name) ?? 0) + 1;
    countPerName.set(field.name, count);

    if (count > MAX_FIELDS_OF_ONE_NAME) {
      results.push({ ...field, score: field.score / REPEATED_NAME_DIVISOR });
    } else {
      results.push(field);
    }
  }
  return results;
}
