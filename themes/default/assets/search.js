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
  const MOST_RESULTS = 20;
  const MOST_KINDS = 8;
  const MOST_OF_ONE_NAME = 5;
  const MOST_PLACES = 200;
  const MOST_WORDS = 6;
  /** With the terms, these bound what one search downloads and ranks. */
  const MOST_SHARDS = 4;
  const MOST_CANDIDATES = 150;
  /** By where a term stands: the whole name, in the name, in the path or kind, in the description. */
  const WHOLE_TERM = [100, 40, 14, 5];
  const START_OF_TERM = [30, 20, 7, 2];

  // Shards are scripts, since a page on file:// may not fetch.

  /** @type {Map<string, Promise<unknown>>} */
  const shards = new Map();
  /** @type {Map<string, (data: unknown) => void>} */
  const waiting = new Map();
  Object.assign(window, {
    crdbookShard: (/** @type {string} */ name, /** @type {unknown} */ data) =>
      waiting.get(name)?.(data),
  });

  /**
   * @param {string} name
   * @param {number} [size] Keeps a cached shard of an earlier build from being taken for this one.
   */
  function load(name, size) {
    const loading =
      shards.get(name) ??
      new Promise((resolve, reject) => {
        waiting.set(name, resolve);
        const script = Object.assign(document.createElement("script"), {
          src: `${home}search/${name}.js${size ? `?${size}` : ""}`,
        });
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
    query
      .toLowerCase()
      .replace(/\[\d*\]/g, "")
      .replace(/[^\0-\u2e7f]/gu, " $& ")
      .split(/[^\p{Alphabetic}\p{N}]+/u)
      .filter(Boolean)
      .slice(0, MOST_WORDS);

  /**
   * The entries that have a term that starts with the word, and the score of every entry.
   * @param {Index} index
   * @param {string} word
   */
  async function scoresFor(index, word) {
    const first = Math.max(
      0,
      index.terms.findLastIndex(([term]) => term <= word),
    );
    const numbers = [first, first + 1].filter(
      (number) =>
        index.terms[number] && (number === first || index.terms[number][0].startsWith(word)),
    );
    const loaded = await Promise.all(
      numbers.map((number) => load(`terms-${number}`, index.terms[number][1])),
    );
    // The last shard has fewer entries than bytes.
    const [lastStart, lastBytes] = index.entries.at(-1) ?? [0, 0];
    const scores = new Uint8Array(lastStart + lastBytes);
    /** @type {number[]} */
    const found = [];
    for (const [term, gaps] of /** @type {Term[][]} */ (loaded).flat()) {
      if (!term.startsWith(word)) continue;
      const worth = term === word ? WHOLE_TERM : START_OF_TERM;
      let posting = 0;
      for (const gap of gaps) {
        posting += gap;
        if (scores[posting >> 2] === 0) found.push(posting >> 2);
        scores[posting >> 2] = Math.max(scores[posting >> 2], worth[posting & 3]);
      }
    }
    return { scores, found };
  }

  /**
   * Entries that have all the words, best first. People end a query with the name that they are after.
   * @param {Index} index
   * @param {string[]} words
   */
  async function candidates(index, words) {
    const all = await Promise.all(words.map((word) => scoresFor(index, word)));
    const [last, ...others] = all.map(({ scores }) => scores).reverse();
    const rarest = all.reduce((a, b) => (b.found.length < a.found.length ? b : a));
    /** @type {number[][]} */
    const byScore = [];
    for (const entry of Uint32Array.from(rarest.found).sort()) {
      if (last[entry] === 0 || others.some((scores) => scores[entry] === 0)) continue;
      const score = others.reduce(
        (sum, scores) => sum + Math.min(scores[entry], WHOLE_TERM[1]),
        last[entry],
      );
      (byScore[score] ??= []).push(entry);
    }
    return byScore
      .map((entries, score) =>
        entries.slice(0, MOST_SHARDS * MOST_CANDIDATES).map((entry) => ({ entry, score })),
      )
      .reverse()
      .flat();
  }

  /**
   * @param {Index} index
   * @param {string[]} words
   * @returns {Promise<Result[]>}
   */
  async function findFields(index, words) {
    /** @type {Map<number, number>} How many candidates each wanted shard has. */
    const counts = new Map();
    const chosen = [];
    for (const candidate of await candidates(index, words)) {
      const shard = index.entries.findLastIndex(([first]) => first <= candidate.entry);
      if (!counts.has(shard) && counts.size === MOST_SHARDS) break;
      counts.set(shard, (counts.get(shard) ?? 0) + 1);
      if ((counts.get(shard) ?? 0) <= MOST_CANDIDATES) chosen.push({ ...candidate, shard });
    }
    /** @type {(ReturnType<typeof wordsIn> & { isCurrent: boolean })[]} */
    const kinds = [];
    const results = chosen.map(async ({ entry, score, shard }) => {
      const [first, size] = index.entries[shard];
      const [name, summary, paths] = /** @type {Entry[]} */ (await load(`entries-${shard}`, size))[
        entry - first
      ];
      const ranked = paths.map(([path, pages]) => ({
        path,
        pages: fromGaps(pages),
        ...wordsIn(path, words),
      }));
      /** @type {(Place & { fit: number })[]} */
      const places = [];
      for (const { path, pages, found, exact, depth } of ranked) {
        for (const page of pages) {
          const [number, version] = index.pages[page];
          const kind = index.kinds[number];
          const ofKind = (kinds[number] ??= {
            ...wordsIn(kind[1], words),
            isCurrent: `${kind[0]}/${kind[1]}` === currentKind,
          });
          // Prefer a place that has the words, then one on this page, then a shallow one outside `status`.
          const fit =
            10 * BITS[found | ofKind.found] +
            5 * BITS[exact | ofKind.exact] +
            (ofKind.isCurrent ? 4 : 0) -
            (path.startsWith("status") ? 2 : 0) -
            depth / 4;
          const place = { kind, version, path, fit };
          if (fit > places[0]?.fit) places.unshift(place);
          else places.push(place);
        }
      }
      return { score: score + places[0].fit, name, summary, places };
    });
    return Promise.all(results);
  }

  /** How many bits each mask of words has. */
  const BITS = Array.from(
    { length: 1 << MOST_WORDS },
    (_, mask) => mask.toString(2).replaceAll("0", "").length,
  );

  /**
   * Masks of the words that are in the path, and of those that are one of its names.
   * @param {string} path
   * @param {string[]} words
   */
  function wordsIn(path, words) {
    const lower = path.toLowerCase();
    const names = lower.split(".");
    /** @param {(word: string) => boolean} has */
    const mask = (has) =>
      words.reduce((bits, word, position) => bits | (Number(has(word)) << position), 0);
    return {
      found: mask((word) => lower.includes(word)),
      exact: mask((word) => names.includes(word)),
      depth: names.length,
    };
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
      const score =
        scores.reduce((sum, one) => sum + Math.min(one, ceiling), 0) -
        (name.length + group.length) / 100;
      return scores.includes(0)
        ? []
        : [{ score, name, summary, places: [{ kind, version: versions[0] ?? version, path: "" }] }];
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
      const scores = words.map((word) =>
        named.some((one) => one.startsWith(word)) ? 50 : ` ${text}`.includes(` ${word}`) ? 3 : 0,
      );
      return scores.includes(0)
        ? []
        : [
            {
              score: scores.reduce((sum, one) => sum + one),
              name: title,
              summary: heading,
              places: [],
              url,
            },
          ];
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
    // One letter says too little to choose among the fields of a large catalog.
    const loading =
      /^[a-z]$/.test(words.join("")) && index.entries.length > MOST_SHARDS
        ? []
        : findFields(index, words);
    const others = [...findKinds(index, words), ...findGuides(index, words)];
    const fields = (await loading)
      .sort((a, b) => b.score - a.score)
      .map((result) => {
        seen.set(result.name, (seen.get(result.name) ?? 0) + 1);
        // Further fields of one name go after all others.
        return (seen.get(result.name) ?? 0) > MOST_OF_ONE_NAME
          ? { ...result, score: result.score / 1000 }
          : result;
      });
    return [...others, ...fields].sort((a, b) => b.score - a.score).slice(0, MOST_RESULTS);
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
  const input = element("input", {
    role: "combobox",
    "aria-label": label,
    "aria-controls": ".results",
    "aria-expanded": "false",
    placeholder: label,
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
  let selected = 0;
  // Touching the scroll position forces a layout, so do it only when needed.
  let hasScrolled = false;
  list.addEventListener("scroll", () => (hasScrolled = true));

  /**
   * @param {Place} place
   * @param {string} name
   * @param {string} summary
   */
  function option({ kind: [group, kind], version, path }, name, summary) {
    const href = `${home}${group}/${kind}/${version}/index.html${path && `#${encodeURIComponent(path)}`}`;
    const own = path ? path.slice(path.length - name.replace(/[.\\]/g, "\\$&").length) : kind;
    const shown = element(
      "span",
      { class: "path" },
      path && `${kind}.${path.slice(0, path.length - own.length)}`,
      element("b", {}, own),
    );
    return element(
      "a",
      { role: "option", tabindex: "-1", href },
      element("span", { class: "place" }, `${group}/${version}`),
      shown,
      element("span", { class: "gist" }, summary),
    );
  }

  /** @param {Result} result */
  function options({ name, summary, url, places: [best, ...others] }) {
    if (url) {
      const title = element(
        "span",
        { class: "path guide" },
        element("b", {}, name),
        summary && ` › ${summary}`,
      );
      return [
        element(
          "a",
          { role: "option", tabindex: "-1", href: home + url },
          element("span", { class: "place" }, "Guide"),
          title,
        ),
      ];
    }
    if (others.length === 0) return [option(best, name, summary)];
    const more = element(
      "div",
      { role: "option", class: "more" },
      `Also in ${others.length} other place${others.length > 1 ? "s" : ""}`,
    );
    more.addEventListener("click", () => {
      const position = [...list.children].indexOf(more);
      more.replaceWith(...others.slice(0, MOST_PLACES).map((place) => option(place, name, "")));
      if (others.length > MOST_PLACES)
        status.textContent = `Showing ${MOST_PLACES} of them. Add a kind to your search to find the rest.`;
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
    if (selected > 0) all[selected].scrollIntoView({ block: "nearest" });
    else if (hasScrolled) list.scrollTop = 0;
    hasScrolled = false;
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
    const advice = results?.length
      ? "↑ ↓ to choose, Enter to open, Esc to close"
      : "Nothing found.";
    status.textContent = !results
      ? "The search index did not load."
      : query.trim()
        ? advice
        : "Type a kind, a field, or a few words.";
    dialog.dataset.query = query;
  }

  function open() {
    if (!dialog.isConnected) {
      document.body.append(dialog);
      // While the reader reaches for the keys, a search that nobody sees gets this code compiled.
      search("spec name").then(
        (results) => results.forEach(options),
        () => {},
      );
    }
    dialog.showModal();
    input.select();
    select(selected || 0);
    updated = update();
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
    // For a moment after the dialog has closed, its input still has the focus.
    const isTyping =
      event.target !== input &&
      event.target instanceof Element &&
      event.target.matches("input:not([type=checkbox]), textarea, [contenteditable]");
    if (
      dialog.open ||
      !((event.key === "/" && !isTyping) || (event.key === "k" && (event.ctrlKey || event.metaKey)))
    )
      return;
    event.preventDefault();
    open();
  });
})();
