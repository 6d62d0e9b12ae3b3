// Search over kinds and fields. `src/render/search.rs` writes the index and describes it.
"use strict";

/**
 * @typedef {[group: string, name: string, version: string, aliases: string[], summary: string]} Kind
 * @typedef {[term: string, gaps: number[]]} Term
 * @typedef {[name: string, summary: string, places: [path: string, gaps: number[]][]]} Entry
 * @typedef {object} Index
 * @property {Kind[]} kinds
 * @property {[kind: number, version: string][]} pages
 * @property {[title: string, heading: string, url: string, words: string][]} guides
 * @property {[first: string, bytes: number][]} terms
 * @property {[first: number, bytes: number][]} entries
 * @typedef {{ kind: Kind, version: string, path: string }} Place
 * @typedef {{ score: number, name: string, summary: string, places: Place[], url?: string }} Result
 */

(() => {
  const home = document.documentElement.dataset.home ?? "";
  const currentKind = document.querySelector("[data-kind]")?.getAttribute("data-kind");
  const MOST_RESULTS = 40;
  const MOST_KINDS = 8;
  const MOST_OF_ONE_NAME = 5;
  const MOST_PLACES = 200;
  const MOST_WORDS = 6;
  /** Before compression. With the terms, this bounds what one search downloads. */
  const ENTRY_BUDGET_BYTES = 400_000;
  /** By where a term stands: the whole name, in the name, in the path or kind, in the description. */
  const WHOLE_TERM = [100, 40, 14, 5];
  const START_OF_TERM = [30, 20, 7, 2];

  // Shards are scripts, since a page on file:// may not fetch.

  /** @type {Map<string, Promise<unknown>>} */
  const shards = new Map();
  /** @type {Map<string, (data: unknown) => void>} */
  const waiting = new Map();
  Object.assign(window, { crdbookShard: (/** @type {string} */ name, /** @type {unknown} */ data) => waiting.get(name)?.(data) });

  /**
   * @param {string} name
   * @param {number} [size] Keeps a cached shard of an earlier build from being taken for this one.
   */
  function load(name, size) {
    const loading =
      shards.get(name) ??
      new Promise((resolve, reject) => {
        waiting.set(name, resolve);
        const script = Object.assign(document.createElement("script"), { src: `${home}search/${name}.js${size ? `?${size}` : ""}` });
        script.onerror = () => {
          shards.delete(name);
          reject(new Error(`cannot load ${name}`));
        };
        document.head.append(script);
      });
    shards.set(name, loading);
    return loading;
  }

  /** @param {number[]} gaps */
  function fromGaps(gaps) {
    let sum = 0;
    return gaps.map((gap) => (sum += gap));
  }

  // Ranking

  /** @param {string} query */
  const wordsOf = (query) =>
    query.toLowerCase().replace(/\[\d*\]/g, "").replace(/[^\0-\u2e7f]/gu, " $& ").split(/[^\p{Alphabetic}\p{N}]+/u).filter(Boolean).slice(0, MOST_WORDS);

  /**
   * The score of each entry that has a term that starts with the word.
   * @param {Index} index
   * @param {string} word
   */
  async function scoresFor(index, word) {
    const first = Math.max(0, index.terms.findLastIndex(([term]) => term <= word));
    const numbers = [first, first + 1].filter((number) => index.terms[number] && (number === first || index.terms[number][0].startsWith(word)));
    const loaded = await Promise.all(numbers.map((number) => load(`terms-${number}`, index.terms[number][1])));
    /** @type {Map<number, number>} */
    const scores = new Map();
    for (const [term, gaps] of /** @type {Term[][]} */ (loaded).flat()) {
      if (!term.startsWith(word)) continue;
      const worth = term === word ? WHOLE_TERM : START_OF_TERM;
      for (const posting of fromGaps(gaps)) {
        scores.set(posting >> 2, Math.max(scores.get(posting >> 2) ?? 0, worth[posting & 3]));
      }
    }
    return scores;
  }

  /**
   * Entries that have all the words, best first. People end a query with the name that they are after.
   * @param {Index} index
   * @param {string[]} words
   */
  async function candidates(index, words) {
    const [last, ...others] = (await Promise.all(words.map((word) => scoresFor(index, word)))).reverse();
    const complete = [...last].filter(([entry]) => others.every((scores) => scores.has(entry)));
    /** @type {(entry: number) => number} */
    const rest = (entry) => others.reduce((sum, scores) => sum + Math.min(scores.get(entry) ?? 0, WHOLE_TERM[1]), 0);
    return complete.map(([entry, score]) => ({ entry, score: score + rest(entry) })).sort((a, b) => b.score - a.score || a.entry - b.entry);
  }

  /**
   * @param {Index} index
   * @param {string[]} words
   * @returns {Promise<Result[]>}
   */
  async function findFields(index, words) {
    /** @type {Set<number>} */
    const wanted = new Set();
    const chosen = [];
    let bytes = 0;
    for (const candidate of await candidates(index, words)) {
      const shard = index.entries.findLastIndex(([first]) => first <= candidate.entry);
      if (!wanted.has(shard) && (bytes += index.entries[shard][1]) > ENTRY_BUDGET_BYTES && wanted.size > 0) break;
      wanted.add(shard);
      if (chosen.push({ ...candidate, shard }) === 1000) break;
    }
    const results = chosen.map(async ({ entry, score, shard }) => {
      const [first, size] = index.entries[shard];
      const [name, summary, paths] = /** @type {Entry[]} */ (await load(`entries-${shard}`, size))[entry - first];
      const places = paths.flatMap(([path, pages]) =>
        fromGaps(pages).map((page) => {
          const place = { kind: index.kinds[index.pages[page][0]], version: index.pages[page][1], path };
          return { ...place, fit: fit(place, words) };
        }),
      );
      places.sort((a, b) => b.fit - a.fit);
      return { score: score + places[0].fit, name, summary, places };
    });
    return Promise.all(results);
  }

  /**
   * Prefers a place that has the words, then one on this page, then a shallow one outside `status`.
   * @param {Place} place
   * @param {string[]} words
   */
  function fit({ kind: [group, name], path }, words) {
    const whole = `${name}.${path}`.toLowerCase();
    const names = whole.split(".");
    const found = words.filter((word) => whole.includes(word)).length + words.filter((word) => names.includes(word)).length / 2;
    return 10 * found + (`${group}/${name}` === currentKind ? 4 : 0) - (path.startsWith("status") ? 2 : 0) - names.length / 4;
  }

  /**
   * @param {Index} index
   * @param {string[]} words
   * @returns {Result[]}
   */
  function findKinds(index, words) {
    const versionWords = index.pages.filter(([, version]) => words.includes(version));
    const results = index.kinds.flatMap((kind, number) => {
      const [group, name, version, aliases, summary] = kind;
      const names = [name.toLowerCase(), ...aliases];
      const parts = group.split(".");
      const versions = versionWords.filter(([owner]) => owner === number).map(([, named]) => named);
      /** @param {string} word */
      const worth = (word) => {
        if (names.includes(word)) return 1000;
        if (names[0].includes(word)) return names[0].startsWith(word) ? 90 : 60;
        if (versions.includes(word)) return 30;
        if (parts.some((part) => part.startsWith(word))) return 30;
        return summary.toLowerCase().includes(word) ? 4 : 0;
      };
      const scores = names.includes(words.join("")) ? [1000] : words.map(worth);
      // An exact name with other words after it is more often the way to one of the kind's fields.
      const ceiling = scores.some((score) => score < 30) ? 20 : Infinity;
      const score = scores.reduce((sum, one) => sum + Math.min(one, ceiling), 0) - (name.length + group.length) / 100;
      return scores.includes(0) ? [] : [{ score, name, summary, places: [{ kind, version: versions[0] ?? version, path: "" }] }];
    });
    return results.sort((a, b) => b.score - a.score).slice(0, MOST_KINDS);
  }

  /**
   * @param {Index} index
   * @param {string[]} words
   * @returns {Result[]}
   */
  function findGuides(index, words) {
    const results = index.guides.flatMap(([title, heading, url, text]) => {
      const named = wordsOf(heading || title);
      /** @type {number[]} */
      const scores = words.map((word) => (named.some((one) => one.startsWith(word)) ? 50 : ` ${text}`.includes(` ${word}`) ? 3 : 0));
      return scores.includes(0) ? [] : [{ score: scores.reduce((sum, one) => sum + one), name: title, summary: heading, places: [], url }];
    });
    return results.sort((a, b) => b.score - a.score).slice(0, MOST_OF_ONE_NAME);
  }

  /** @param {string} query */
  async function search(query) {
    const index = /** @type {Index} */ (await load("index"));
    const words = wordsOf(query);
    if (words.length === 0) return [];
    /** @type {Map<string, number>} */
    const seen = new Map();
    const fields = (await findFields(index, words)).sort((a, b) => b.score - a.score).map((result) => {
      seen.set(result.name, (seen.get(result.name) ?? 0) + 1);
      // Further fields of one name go after all others.
      return (seen.get(result.name) ?? 0) > MOST_OF_ONE_NAME ? { ...result, score: result.score / 1000 } : result;
    });
    return [...findKinds(index, words), ...findGuides(index, words), ...fields].sort((a, b) => b.score - a.score).slice(0, MOST_RESULTS);
  }

  // The dialog

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Record<string, string>} attributes
   * @param {(Node | string)[]} children
   */
  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  const label = "Search kinds, fields and descriptions";
  const input = element("input", { role: "combobox", "aria-label": label, "aria-controls": ".results", "aria-expanded": "false", placeholder: label, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const list = element("div", { role: "listbox", id: ".results", "aria-label": "Results" });
  const status = element("p", { role: "status" });
  const dialog = element("dialog", { class: "search", "aria-label": "Search" }, input, list, status);
  let selected = 0;

  /**
   * @param {Place} place
   * @param {string} name
   * @param {string} summary
   */
  function option({ kind: [group, kind], version, path }, name, summary) {
    const href = `${home}${group}/${kind}/${version}/index.html${path && `#${encodeURIComponent(path)}`}`;
    const own = path ? path.slice(path.length - name.replace(/[.\\]/g, "\\$&").length) : kind;
    const shown = element("span", { class: "path" }, path && `${kind}.${path.slice(0, path.length - own.length)}`, element("b", {}, own));
    return element("a", { role: "option", tabindex: "-1", href }, element("span", { class: "place" }, `${group}/${version}`), shown, element("span", { class: "gist" }, summary));
  }

  /** @param {Result} result */
  function options({ name, summary, url, places: [best, ...others] }) {
    if (url) {
      const title = element("span", { class: "path guide" }, element("b", {}, name), summary && ` › ${summary}`);
      return [element("a", { role: "option", tabindex: "-1", href: home + url }, element("span", { class: "place" }, "Guide"), title)];
    }
    if (others.length === 0) return [option(best, name, summary)];
    const more = element("div", { role: "option", class: "more" }, `Also in ${others.length.toLocaleString("en")} other place${others.length > 1 ? "s" : ""}`);
    more.addEventListener("click", () => {
      const position = [...list.children].indexOf(more);
      more.replaceWith(...others.slice(0, MOST_PLACES).map((place) => option(place, name, "")));
      if (others.length > MOST_PLACES) status.textContent = `Showing ${MOST_PLACES} of them. Add a kind to your search to find the rest.`;
      select(position);
      input.focus();
    });
    return [option(best, name, summary), more];
  }

  /** @param {number} position */
  function select(position) {
    const all = [...list.children];
    selected = (position + all.length) % all.length;
    all.forEach((item, number) => {
      item.id = `.result-${number}`;
      item.setAttribute("aria-selected", String(number === selected));
    });
    all[selected]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-expanded", String(all.length > 0));
    input.setAttribute("aria-activedescendant", all[selected]?.id ?? "");
    list.hidden = all.length === 0;
  }

  async function update() {
    const query = input.value;
    const results = await search(query).catch(() => null);
    if (query !== input.value) return;
    list.replaceChildren(...(results ?? []).flatMap(options));
    list.hidden = false;
    select(0);
    const advice = results?.length ? "↑ ↓ to choose, Enter to open, Esc to close" : "Nothing found.";
    status.textContent = !results ? "The search index did not load." : query.trim() ? advice : "Type a kind, a field, or a few words.";
    dialog.dataset.query = query;
  }

  function open() {
    if (!dialog.isConnected) document.body.append(dialog);
    dialog.showModal();
    input.select();
    select(selected || 0);
    update();
  }

  /** @type {Promise<void>} */
  let updated = Promise.resolve();
  input.addEventListener("input", () => (updated = update()));
  input.addEventListener("keydown", async (event) => {
    if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (event.key !== "Enter") return select(selected + (event.key === "ArrowDown" ? 1 : -1));
    await updated;
    /** @type {HTMLElement | undefined} */ (list.children[selected])?.click();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target instanceof Element && target.closest("a"))) dialog.close();
  });
  document.querySelector(".open-search")?.addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea, [contenteditable]");
    if (dialog.open || !((event.key === "/" && !isTyping) || (event.key === "k" && (event.ctrlKey || event.metaKey)))) return;
    event.preventDefault();
    open();
  });
})();
