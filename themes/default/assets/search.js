// Search over kinds, fields, guides and Go types. `src/render/search/` writes the index.
//
// An *entry* is a field name with a description, and every place where that pair stands. A *term*
// is a word that entries have. Both come in *shards*, and a search loads only those that it needs:
//
//   words of the query -> terms-N.js -> the best entries -> entries-N.js -> results
"use strict";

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
 * The entries that have one word of the query.
 * @typedef {object} WordHits
 * @property {number[]} entryNumbers
 * @property {Uint8Array} scores By entry number. An entry that lacks the word has 0.
 */

/**
 * An entry that has every word of the query, and that may not be loaded yet.
 * @typedef {{ entryNumber: number, score: number }} Candidate
 */

/**
 * Which words of the query a path or a kind's name has. Bit N of a mask stands for word N.
 * @typedef {object} WordMasks
 * @property {number} anywhere
 * @property {number} asWholeName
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

(() => {
  // How much is shown

  const MAX_RESULTS = 20;
  const MAX_KINDS = 8;
  const MAX_GUIDES = 5;
  const MAX_TYPES = 4;
  const MAX_FIELDS_OF_ONE_NAME = 5;
  const MAX_OTHER_PLACES = 200;

  // How much one search downloads and ranks

  const MAX_WORDS = 6;
  const MAX_ENTRY_SHARDS = 4;
  const MAX_CANDIDATES_PER_SHARD = 150;
  const MAX_CANDIDATES = MAX_ENTRY_SHARDS * MAX_CANDIDATES_PER_SHARD;

  // Scores. Kinds, fields and guides are on one scale, since they share one list.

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

  /** What makes one place of a field better than another. */
  const PLACE_SCORES = {
    perWord: 10,
    perWholeName: 5,
    onCurrentKind: 4,
    inStatus: -2,
    perLevel: -0.25,
  };

  /** What a word is worth to a kind, by where the kind has it. */
  const KIND_SCORES = {
    wholeName: 1000,
    startOfName: 90,
    inName: 60,
    versionOrGroup: 30,
    inSummary: 4,
  };
  /** What any word is worth at most, once one of them is only in the kind's summary. */
  const MAX_LOOSE_KIND_SCORE = 20;
  /** Of two equal kinds the shorter wins: this many characters cost one point. */
  const CHARACTERS_PER_POINT = 100;

  /** What a word is worth to a section of a guide. */
  const GUIDE_SCORES = {
    inHeading: 50,
    inText: 3,
  };

  /** What the whole query is worth to a Go type. A field of the very same name comes first. */
  const TYPE_SCORES = {
    wholeName: 99,
    inName: 15,
  };

  /** The way from this page to the root of its site or release. */
  const home = document.documentElement.dataset.home ?? "";
  /** As `group/Kind`, on the page of a kind. */
  const currentKind = document.querySelector("[data-kind]")?.getAttribute("data-kind");

  function start() {
    Object.assign(window, { crdbookShard: receiveShard });

    document.querySelector(".open-search")?.addEventListener("click", openDialog);
    addEventListener("keydown", openDialogOnShortcut);

    input.addEventListener("input", startUpdate);
    input.addEventListener("keydown", onKeyInDialog);
    list.addEventListener("scroll", () => {
      hasListScrolled = true;
    });
    dialog.addEventListener("click", closeDialogOnClick);
  }

  // Loading. A page on file:// may not fetch, so a shard is a script that calls `crdbookShard`.

  /** @type {Map<string, Promise<unknown>>} The shards that are loaded or on their way. */
  const shards = new Map();
  /** @type {Map<string, (content: unknown) => void>} */
  const shardReceivers = new Map();

  function loadIndex() {
    return /** @type {Promise<Index>} */ (loadShard("index"));
  }

  /**
   * @param {Index} index
   * @param {number} shardNumber
   */
  function loadTerms(index, shardNumber) {
    const [, bytes] = index.terms[shardNumber];
    return /** @type {Promise<Term[]>} */ (loadShard(`terms-${shardNumber}`, bytes));
  }

  /**
   * @param {Index} index
   * @param {number} entryNumber
   */
  async function loadEntry(index, entryNumber) {
    const shardNumber = shardOfEntry(index, entryNumber);
    const [firstEntry, bytes] = index.entries[shardNumber];

    const entries = /** @type {Entry[]} */ (await loadShard(`entries-${shardNumber}`, bytes));
    return entries[entryNumber - firstEntry];
  }

  /**
   * @param {Index} index
   * @param {number} entryNumber
   */
  function shardOfEntry(index, entryNumber) {
    return index.entries.findLastIndex(([firstEntry]) => firstEntry <= entryNumber);
  }

  /**
   * @param {string} name
   * @param {number} [bytes] Keeps a cached shard of an earlier build from being taken for this one.
   */
  function loadShard(name, bytes) {
    const known = shards.get(name);
    if (known) return known;

    const loading = new Promise((resolve, reject) => {
      shardReceivers.set(name, resolve);

      const script = document.createElement("script");
      const query = bytes ? `?${bytes}` : "";
      script.src = `${home}search/${name}.js${query}`;
      script.onerror = () => {
        // The next search tries again.
        shards.delete(name);
        reject(new Error(`cannot load ${name}`));
      };
      document.head.append(script);
    });

    shards.set(name, loading);
    return loading;
  }

  /**
   * @param {string} name
   * @param {unknown} content
   */
  function receiveShard(name, content) {
    const receive = shardReceivers.get(name);
    if (receive) receive(content);
  }

  /**
   * Rising numbers from the gaps between them: 3, 1, 4 gives 3, 4, 8.
   * @param {number[]} gaps
   */
  function fromGaps(gaps) {
    const numbers = [];
    let number = 0;
    for (const gap of gaps) {
      number += gap;
      numbers.push(number);
    }
    return numbers;
  }

  // Searching

  /** The index of a list item in a pasted path, as in `conditions[0].reason`. */
  const LIST_INDEX = /\[\d*\]/g;
  /** A character of a script that has no spaces, such as Chinese. Each counts as a word. */
  const UNSPACED_CHARACTER = /[^\0-\u2e7f]/gu;
  const BETWEEN_WORDS = /[^\p{Alphabetic}\p{N}]+/u;

  /**
   * The results for a query, best first.
   * @param {string} query
   * @returns {Promise<Result[]>}
   */
  async function search(query) {
    const index = await loadIndex();
    const words = wordsOf(query);
    if (words.length === 0) return [];

    // The fields start first, so that their shards load while the rest is ranked.
    const loadingFields = findFields(index, words);
    const kinds = findKinds(index, words);
    const guides = findGuides(index, words);
    const types = findTypes(index, words);
    const fields = await loadingFields;

    return bestFirst([...kinds, ...guides, ...types, ...fields]).slice(0, MAX_RESULTS);
  }

  /** @param {string} text */
  function wordsOf(text) {
    return text
      .toLowerCase()
      .replace(LIST_INDEX, "")
      .replace(UNSPACED_CHARACTER, " $& ")
      .split(BETWEEN_WORDS)
      .filter(Boolean)
      .slice(0, MAX_WORDS);
  }

  /** @param {Result[]} results */
  function bestFirst(results) {
    return [...results].sort((a, b) => b.score - a.score);
  }

  /** @param {number[]} numbers */
  function sum(numbers) {
    return numbers.reduce((total, number) => total + number, 0);
  }

  // Finding fields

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
   * A candidate with its places. The best of them comes first, and adds to the score.
   * @param {Index} index
   * @param {Candidate} candidate
   * @param {string[]} words
   * @param {WordMasks[]} kindMasks By kind number.
   * @returns {Promise<Result>}
   */
  async function loadFieldResult(index, candidate, words, kindMasks) {
    const [name, summary, paths] = await loadEntry(index, candidate.entryNumber);

    /** @type {Place[]} */
    const places = [];
    let bestScore = -Infinity;
    for (const [path, pageGaps] of paths) {
      const pathMasks = wordMasks(path, words);
      const pathScore = prominenceScore(path);

      for (const pageNumber of fromGaps(pageGaps)) {
        const [kindNumber, version] = index.pages[pageNumber];
        const kind = index.kinds[kindNumber];
        const score =
          pathScore + wordsScore(pathMasks, kindMasks[kindNumber]) + currentKindScore(kind);

        if (score > bestScore) {
          bestScore = score;
          places.unshift({ kind, version, path });
        } else {
          places.push({ kind, version, path });
        }
      }
    }

    return { score: candidate.score + bestScore, name, summary, places };
  }

  /**
   * Prefers a shallow place outside `status`.
   * @param {string} path
   */
  function prominenceScore(path) {
    const depthScore = path.split(".").length * PLACE_SCORES.perLevel;
    const statusScore = path.startsWith("status") ? PLACE_SCORES.inStatus : 0;
    return depthScore + statusScore;
  }

  /**
   * Prefers a place whose path or kind has the words. A word that both have counts once.
   * @param {WordMasks} inPath
   * @param {WordMasks} inKind
   */
  function wordsScore(inPath, inKind) {
    const wordCount = countBits(inPath.anywhere | inKind.anywhere);
    const wholeNameCount = countBits(inPath.asWholeName | inKind.asWholeName);
    return wordCount * PLACE_SCORES.perWord + wholeNameCount * PLACE_SCORES.perWholeName;
  }

  /**
   * Prefers a place in the kind that the reader is looking at.
   * @param {Kind} kind
   */
  function currentKindScore([group, name]) {
    return `${group}/${name}` === currentKind ? PLACE_SCORES.onCurrentKind : 0;
  }

  /**
   * Masks keep a search quick where a field has thousands of places.
   * @param {string} path Or the name of a kind.
   * @param {string[]} words
   * @returns {WordMasks}
   */
  function wordMasks(path, words) {
    const text = path.toLowerCase();
    const names = text.split(".");

    const masks = { anywhere: 0, asWholeName: 0 };
    for (const [position, word] of words.entries()) {
      const bit = 1 << position;
      if (text.includes(word)) masks.anywhere |= bit;
      if (names.includes(word)) masks.asWholeName |= bit;
    }
    return masks;
  }

  /** @param {number} mask */
  function countBits(mask) {
    let count = 0;
    for (let rest = mask; rest > 0; rest >>= 1) {
      count += rest & 1;
    }
    return count;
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

  // Finding kinds

  /**
   * @param {Index} index
   * @param {string[]} words
   * @returns {Result[]}
   */
  function findKinds(index, words) {
    const pagesOfNamedVersions = index.pages.filter(([, version]) => words.includes(version));

    const results = [];
    for (const [kindNumber, kind] of index.kinds.entries()) {
      const namedVersions = pagesOfNamedVersions
        .filter(([owner]) => owner === kindNumber)
        .map(([, version]) => version);

      const wordScores = kindWordScores(kind, namedVersions, words);
      if (wordScores.includes(0)) continue;

      const [, name, mainVersion, , summary] = kind;
      const place = { kind, version: namedVersions[0] ?? mainVersion, path: "" };
      results.push({ score: kindScore(kind, wordScores), name, summary, places: [place] });
    }

    return bestFirst(results).slice(0, MAX_KINDS);
  }

  /**
   * What each word is worth to the kind. A word that it lacks gets 0.
   * @param {Kind} kind
   * @param {string[]} namedVersions The kind's versions that are among the words.
   * @param {string[]} words
   */
  function kindWordScores([group, name, , aliases, summary], namedVersions, words) {
    const lowerName = name.toLowerCase();
    const allNames = [lowerName, ...aliases];
    const groupParts = group.split(".");

    // "backup plan" names BackupPlan.
    if (allNames.includes(words.join(""))) return [KIND_SCORES.wholeName];

    return words.map((word) => {
      if (allNames.includes(word)) return KIND_SCORES.wholeName;
      if (lowerName.startsWith(word)) return KIND_SCORES.startOfName;
      if (lowerName.includes(word)) return KIND_SCORES.inName;
      if (namedVersions.includes(word)) return KIND_SCORES.versionOrGroup;
      if (groupParts.some((part) => part.startsWith(word))) return KIND_SCORES.versionOrGroup;
      if (summary.toLowerCase().includes(word)) return KIND_SCORES.inSummary;
      return 0;
    });
  }

  /**
   * @param {Kind} kind
   * @param {number[]} wordScores
   */
  function kindScore([group, name], wordScores) {
    // An exact name with other words after it is more often the way to one of the kind's fields.
    const isLoose = wordScores.includes(KIND_SCORES.inSummary);
    const ceiling = isLoose ? MAX_LOOSE_KIND_SCORE : Infinity;
    const total = sum(wordScores.map((score) => Math.min(score, ceiling)));

    return total - (name.length + group.length) / CHARACTERS_PER_POINT;
  }

  // Finding Go types

  /**
   * @param {Index} index
   * @param {string[]} words
   * @returns {Result[]}
   */
  function findTypes(index, words) {
    const results = [];
    for (const [name, importPath, url, summary] of index.types ?? []) {
      const lowerName = name.toLowerCase();
      if (!words.every((word) => lowerName.includes(word))) continue;

      const isWholeName = lowerName === words.join("");
      const score = isWholeName
        ? TYPE_SCORES.wholeName * words.length
        : TYPE_SCORES.inName - name.length / CHARACTERS_PER_POINT;
      results.push({ score, name, summary, places: [], url, importPath });
    }

    return bestFirst(results).slice(0, MAX_TYPES);
  }

  // Finding guides

  /**
   * @param {Index} index
   * @param {string[]} words
   * @returns {Result[]}
   */
  function findGuides(index, words) {
    const results = [];
    for (const guide of index.guides) {
      const wordScores = guideWordScores(guide, words);
      if (wordScores.includes(0)) continue;

      const [title, heading, url] = guide;
      results.push({ score: sum(wordScores), name: title, summary: heading, places: [], url });
    }

    return bestFirst(results).slice(0, MAX_GUIDES);
  }

  /**
   * What each word is worth to a section of a guide. A word that it lacks gets 0.
   * @param {Guide} guide
   * @param {string[]} words
   */
  function guideWordScores([title, heading, , text], words) {
    const headingWords = wordsOf(heading || title);

    return words.map((word) => {
      if (headingWords.some((own) => own.startsWith(word))) return GUIDE_SCORES.inHeading;
      // With the spaces, only the start of a word matches.
      if (` ${text}`.includes(` ${word}`)) return GUIDE_SCORES.inText;
      return 0;
    });
  }

  // The dialog

  const INPUT_LABEL = "Search kinds, fields and descriptions";
  const WARM_UP_QUERY = "spec name";

  const input = element("input", {
    role: "combobox",
    "aria-label": INPUT_LABEL,
    "aria-controls": ".results",
    "aria-expanded": "false",
    placeholder: INPUT_LABEL,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const list = element("div", { role: "listbox", id: ".results", "aria-label": "Results" });
  const status = element("p", { role: "status" });
  const dialog = element(
    "dialog",
    { class: "search", "aria-label": "Search" },
    input,
    list,
    status,
  );

  let selectedPosition = 0;
  /** Touching the scroll position forces a layout, so it is reset only after a scroll. */
  let hasListScrolled = false;
  let latestUpdate = Promise.resolve();

  /** @param {KeyboardEvent} event */
  function openDialogOnShortcut(event) {
    const isSlash = event.key === "/" && !isTextField(event.target);
    const isControlK = event.key === "k" && (event.ctrlKey || event.metaKey);

    if (!dialog.open && (isSlash || isControlK)) {
      event.preventDefault();
      openDialog();
    }
  }

  /**
   * Whether the reader may be typing there.
   * @param {EventTarget | null} target
   */
  function isTextField(target) {
    // For a moment after the dialog has closed, its input still has the focus.
    if (target === input) return false;

    const selector = "input:not([type=checkbox]), textarea, [contenteditable]";
    return target instanceof Element && target.matches(selector);
  }

  function openDialog() {
    if (!dialog.isConnected) {
      document.body.append(dialog);
      warmUp();
    }

    dialog.showModal();
    input.select();
    selectOption(selectedPosition);
    startUpdate();
  }

  /** While the reader reaches for the keys, a search that nobody sees gets this code compiled. */
  async function warmUp() {
    const results = await search(WARM_UP_QUERY).catch(() => []);
    for (const result of results) {
      createOptions(result);
    }
  }

  /** @param {Event} event */
  function closeDialogOnClick({ target }) {
    const isOnBackdrop = target === dialog;
    const isOnLink = target instanceof Element && target.closest("a") !== null;

    if (isOnBackdrop || isOnLink) dialog.close();
  }

  /** @param {KeyboardEvent} event */
  function onKeyInDialog(event) {
    // An input method needs these keys itself.
    if (event.isComposing) return;

    if (event.key === "ArrowDown") {
      event.preventDefault();
      selectOption(selectedPosition + 1);
    } else if (event.key === "ArrowUp") {
      event.preventDefault();
      selectOption(selectedPosition - 1);
    } else if (event.key === "Enter") {
      event.preventDefault();
      openSelectedOption();
    }
  }

  async function openSelectedOption() {
    // A quick typist presses Enter before the results are there.
    await latestUpdate;

    const option = list.children[selectedPosition];
    if (option instanceof HTMLElement) option.click();
  }

  function startUpdate() {
    latestUpdate = updateResults();
  }

  async function updateResults() {
    const query = input.value;
    const results = await search(query).catch(() => null);

    // The reader has typed on, and a later update will show that.
    if (query !== input.value) return;

    list.replaceChildren(...(results ?? []).flatMap(createOptions));
    list.hidden = false;
    selectOption(0);
    status.textContent = statusMessage(query, results);

    // Tests and benchmarks wait for this.
    dialog.dataset.query = query;
  }

  /**
   * @param {string} query
   * @param {Result[] | null} results Null if the search failed.
   */
  function statusMessage(query, results) {
    if (!results) return "The search index did not load.";
    if (!query.trim()) return "Type a kind, a field, or a few words.";
    if (results.length === 0) return "Nothing found.";
    return "↑ ↓ to choose, Enter to open, Esc to close";
  }

  /** @param {number} position One step past either end of the list leads to its other end. */
  function selectOption(position) {
    const options = [...list.children];
    const hasOptions = options.length > 0;
    selectedPosition = hasOptions ? (position + options.length) % options.length : 0;

    for (const [number, option] of options.entries()) {
      option.id = `.result-${number}`;
      option.setAttribute("aria-selected", String(number === selectedPosition));
    }
    scrollToSelectedOption();

    input.setAttribute("aria-expanded", String(hasOptions));
    input.setAttribute("aria-activedescendant", options[selectedPosition]?.id ?? "");
    list.hidden = !hasOptions;
  }

  function scrollToSelectedOption() {
    if (selectedPosition > 0) {
      list.children[selectedPosition].scrollIntoView({ block: "nearest" });
    } else if (hasListScrolled) {
      list.scrollTop = 0;
    }
    hasListScrolled = false;
  }

  // The options of the list

  /**
   * One option for the result, and a second that unfolds its other places if it has any.
   * @param {Result} result
   * @returns {HTMLElement[]}
   */
  function createOptions({ name, summary, url, importPath, places }) {
    if (url && importPath) return [createTypeOption(name, importPath, summary, url)];
    if (url) return [createGuideOption(name, summary, url)];

    const [bestPlace, ...otherPlaces] = places;
    const option = createPlaceOption(bestPlace, name, summary);
    if (otherPlaces.length === 0) return [option];

    return [option, createMoreOption(otherPlaces, name)];
  }

  /**
   * @param {string} name
   * @param {string} importPath
   * @param {string} summary
   * @param {string} url
   */
  function createTypeOption(name, importPath, summary, url) {
    return element(
      "a",
      { role: "option", tabindex: "-1", href: home + url },
      element("span", { class: "place" }, `Type in ${importPath}`),
      element("span", { class: "path" }, element("b", {}, name)),
      element("span", { class: "gist" }, summary),
    );
  }

  /**
   * @param {string} title
   * @param {string} heading
   * @param {string} url
   */
  function createGuideOption(title, heading, url) {
    const afterTitle = heading ? ` › ${heading}` : "";

    return element(
      "a",
      { role: "option", tabindex: "-1", href: home + url },
      element("span", { class: "place" }, "Guide"),
      element("span", { class: "path guide" }, element("b", {}, title), afterTitle),
    );
  }

  /**
   * @param {Place} place
   * @param {string} name
   * @param {string} summary
   */
  function createPlaceOption(place, name, summary) {
    const { kind, version, path } = place;
    const [group, kindName] = kind;
    const fragment = path ? `#${encodeURIComponent(path)}` : "";
    const href = `${home}${group}/${kindName}/${version}/index.html${fragment}`;

    return element(
      "a",
      { role: "option", tabindex: "-1", href },
      element("span", { class: "place" }, `${group}/${version}`),
      createPathLabel(place, name),
      element("span", { class: "gist" }, summary),
    );
  }

  /**
   * The kind and the path, with the last name in bold.
   * @param {Place} place
   * @param {string} name
   */
  function createPathLabel({ kind: [, kindName], path }, name) {
    if (!path) return element("span", { class: "path" }, element("b", {}, kindName));

    // A path escapes the dots and backslashes within a name.
    const escapedName = name.replace(/[.\\]/g, "\\$&");
    const nameStart = path.length - escapedName.length;

    return element(
      "span",
      { class: "path" },
      `${kindName}.${path.slice(0, nameStart)}`,
      element("b", {}, path.slice(nameStart)),
    );
  }

  /**
   * @param {Place[]} places
   * @param {string} name
   */
  function createMoreOption(places, name) {
    const noun = places.length > 1 ? "places" : "place";
    const label = `Also in ${places.length} other ${noun}`;

    const option = element("div", { role: "option", class: "more" }, label);
    option.addEventListener("click", () => replaceWithPlaces(option, places, name));
    return option;
  }

  /**
   * @param {HTMLElement} moreOption
   * @param {Place[]} places
   * @param {string} name
   */
  function replaceWithPlaces(moreOption, places, name) {
    const position = [...list.children].indexOf(moreOption);
    const shown = places.slice(0, MAX_OTHER_PLACES);
    moreOption.replaceWith(...shown.map((place) => createPlaceOption(place, name, "")));

    if (places.length > shown.length) {
      const advice = "Add a kind to your search to find the rest.";
      status.textContent = `Showing ${shown.length} of them. ${advice}`;
    }

    selectOption(position);
    input.focus();
  }

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Record<string, string>} attributes
   * @param {(Node | string)[]} children
   */
  function element(tag, attributes, ...children) {
    const created = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      created.setAttribute(name, value);
    }
    created.append(...children);
    return created;
  }

  start();
})();
