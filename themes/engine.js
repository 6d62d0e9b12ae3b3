// Bundled from crdbook's themes/scripts/engine/, which has the comments.
"use strict";
(() => {
  // shared/dom.js
  function findElements(selector, parent = document) {
    return (
      /** @type {HTMLElement[]} */
      [...parent.querySelectorAll(selector)]
    );
  }

  // shared/channels.js
  function hiddenChannels() {
    const unticked = findElements(".channel-choice input:not(:checked)");
    return unticked.map((box) => box.getAttribute("value") ?? "");
  }

  // shared/words.js
  var CAPITAL_STARTS_WORD = /(?<=\P{Upper})(?=\p{Upper})|(?=\p{Upper}(?!s(?!\p{Lower}))\p{Lower})/u;
  var SEPARATOR = /[^\p{Alphabetic}\p{N}]+/u;
  var UNSPACED_CHARACTER = /[^\0-\u2e7f]/gu;
  var LIST_INDEX = /\[[\d*]*\]/g;
  function wordsOf(text) {
    return text.replace(UNSPACED_CHARACTER, " $& ").split(SEPARATOR).filter(Boolean).flatMap((run) => run.split(CAPITAL_STARTS_WORD)).map((word) => word.toLowerCase());
  }
  function withoutListIndices(typed) {
    return typed.replace(LIST_INDEX, "");
  }

  // engine/names.js
  var splitNames = /* @__PURE__ */ new Map();
  function matchName(query, name) {
    const known = query.names.get(name);
    if (known) return known;
    const { joined, words } = splitName(name);
    const match = { runs: query.runs.get(joined) ?? [], whole: 0, start: 0 };
    for (const [position, word] of query.words.entries()) {
      if (!joined.includes(word)) continue;
      if (words.includes(word)) match.whole |= 1 << position;
      if (startsAtAWord(words, word)) match.start |= 1 << position;
    }
    query.names.set(name, match);
    return match;
  }
  function splitName(name) {
    let split = splitNames.get(name);
    if (!split) {
      const words = wordsOf(name);
      split = { joined: words.join(""), words };
      splitNames.set(name, split);
    }
    return split;
  }
  function startsAtAWord(words, typed) {
    return words.some((_, position) => words.slice(position).join("").startsWith(typed));
  }
  function matchKind(query, [group, kindName, , aliases]) {
    const name = matchName(query, kindName);
    const aliasRuns = aliases.flatMap((alias) => query.runs.get(alias) ?? []);
    const firstDot = `${group}.`.indexOf(".");
    return {
      name: aliasRuns.length > 0 ? { ...name, runs: [...name.runs, ...aliasRuns] } : name,
      service: matchName(query, group.slice(0, firstDot)),
      domain: matchName(query, group.slice(firstDot)).whole
    };
  }

  // engine/order.js
  var CHARACTERS_PER_POINT = 100;
  function bestFirst(list) {
    return list.toSorted((a, b) => countBits(a.missing) - countBits(b.missing) || b.score - a.score);
  }
  function countBits(mask) {
    let count = 0;
    for (let rest = mask; rest > 0; rest &= rest - 1) {
      count += 1;
    }
    return count;
  }

  // engine/query.js
  function createQuery(index, words, reader) {
    const runs = /* @__PURE__ */ new Map();
    for (let first = 0; first < words.length; first++) {
      let joined = "";
      let mask = 0;
      for (let last = first; last < words.length; last++) {
        joined += words[last];
        mask |= 1 << last;
        runs.set(joined, [...runs.get(joined) ?? [], mask]);
      }
    }
    return { index, reader, words, runs, names: /* @__PURE__ */ new Map(), lacksShards: false };
  }
  function allWords(query) {
    return (1 << query.words.length) - 1;
  }
  function isHidden({ reader }, channels) {
    return channels.length > 0 && channels.every((name) => reader.hiddenChannels.includes(name));
  }

  // engine/shards.js
  var SHARDS_OF_SMALL_INDEX = 24;
  async function loadIndex(loadShard) {
    const contents = (
      /** @type {IndexContents} */
      await loadShard("index")
    );
    return { ...contents, loadShard };
  }
  function isLarge(index) {
    return index.entries.length > SHARDS_OF_SMALL_INDEX;
  }
  async function loadWords(index) {
    return String(await index.loadShard("words")).split(" ");
  }
  function loadTerms(index, shardNumber) {
    const [, bytes] = index.terms[shardNumber];
    return (
      /** @type {Promise<TermRecord[]>} */
      index.loadShard(`terms-${shardNumber}`, bytes)
    );
  }
  async function loadEntry(index, entryNumber) {
    const shardNumber = shardOfEntry(index, entryNumber);
    const [firstEntry, bytes] = index.entries[shardNumber];
    const entries = (
      /** @type {Entry[]} */
      await index.loadShard(`entries-${shardNumber}`, bytes)
    );
    return entries[entryNumber - firstEntry];
  }
  function shardOfTerm(index, term) {
    const lastBefore = index.terms.findLastIndex(([firstTerm]) => firstTerm <= term);
    return Math.max(0, lastBefore);
  }
  function shardOfEntry(index, entryNumber) {
    return index.entries.findLastIndex(([firstEntry]) => firstEntry <= entryNumber);
  }
  function fromGaps(gaps) {
    const numbers = [];
    let number = 0;
    for (const gap of gaps) {
      number += gap;
      numbers.push(number);
    }
    return numbers;
  }

  // engine/terms.js
  var FOUND = { wholeName: 0, inName: 1, inFacts: 2, above: 3, inDescription: 4 };
  var POSTINGS_PER_ENTRY = 5;
  var TERM_SCORES = {
    whole: [40, 40, 18, 18, 5],
    start: [25, 25, 10, 10, 2]
  };
  var FACT_SCORES = { whole: 14, start: 7 };
  var MAX_SHARDS_PER_WORD = 3;
  async function findWord(query, word) {
    const terms = await loadTermsNear(query, word);
    const matching = terms.filter(([term]) => term.startsWith(word));
    const scores = new Uint8Array(query.index.entryCount);
    const ownScores = new Uint8Array(query.index.entryCount);
    for (const [term, postingGaps] of matching) {
      const extent = term === word ? "whole" : "start";
      const termScores = TERM_SCORES[extent];
      for (const posting of fromGaps(postingGaps)) {
        const entry = Math.floor(posting / POSTINGS_PER_ENTRY);
        const where = posting % POSTINGS_PER_ENTRY;
        scores[entry] = Math.max(scores[entry], termScores[where]);
        if (where !== FOUND.above) {
          const ownScore = where === FOUND.inFacts ? FACT_SCORES[extent] : termScores[where];
          ownScores[entry] = Math.max(ownScores[entry], ownScore);
        }
      }
    }
    return { scores, ownScores };
  }
  async function findEntriesOf(query, term, where) {
    const terms = await loadShardOfTerms(query, shardOfTerm(query.index, term));
    const [, postingGaps] = terms.find(([other]) => other === term) ?? ["", []];
    const postings = fromGaps(postingGaps).filter((one) => one % POSTINGS_PER_ENTRY === where);
    return postings.map((posting) => Math.floor(posting / POSTINGS_PER_ENTRY));
  }
  async function loadTermsNear(query, word) {
    const first = shardOfTerm(query.index, word);
    const following = query.index.terms.slice(first + 1, first + MAX_SHARDS_PER_WORD);
    const further = following.filter(([firstTerm]) => firstTerm.startsWith(word));
    const numbers = [first, ...further.map((_, position) => first + position + 1)];
    const shards = await Promise.all(numbers.map((number) => loadShardOfTerms(query, number)));
    return shards.flat();
  }
  async function loadShardOfTerms(query, shardNumber) {
    if (query.index.terms.length === 0) return [];
    try {
      return await loadTerms(query.index, shardNumber);
    } catch {
      query.lacksShards = true;
      return [];
    }
  }

  // engine/candidates.js
  var MAX_WORDS_FROM_START = 2;
  var MAX_WORDS_FROM_END = 8;
  var MAX_SHARDS_OF_KINDS = 3;
  var MAX_ENTRY_SHARDS = 6;
  var MAX_CANDIDATES = 300;
  var LARGE_SHARD_BYTES = 4e4;
  var LEAST_SHARE_FOR_SHARD = 0.8;
  var NOT_LOOKED_UP = 1;
  var GUESSES = {
    perWordOfWholeName: 20,
    wholeName: 40,
    endsQuery: 20,
    isWholeQuery: 120,
    perWordOfKind: 45,
    kind: 30
  };
  async function findCandidates(query, kindMatches) {
    const positions = positionsToLookUp(query);
    const [hits, nameBonuses, kindBonuses] = await Promise.all([
      Promise.all(positions.map((position) => findWord(query, query.words[position]))),
      bonusesForWholeNames(query, positions),
      bonusesForNamedKinds(query, kindMatches)
    ]);
    let optional = 0;
    for (const { domain } of kindMatches) {
      optional |= domain;
    }
    for (const [, version] of query.index.pages) {
      optional |= matchName(query, version).whole;
    }
    const ranked = [];
    let fewestMissing = Infinity;
    for (let entryNumber = 0; entryNumber < query.index.entryCount; entryNumber++) {
      let score = 0;
      let missing = 0;
      for (let number = 0; number < hits.length; number++) {
        score += hits[number].scores[entryNumber];
        if (hits[number].scores[entryNumber] === 0) missing |= 1 << positions[number];
      }
      if (score === 0) continue;
      missing &= ~optional;
      fewestMissing = Math.min(fewestMissing, countBits(missing));
      score += nameBonuses[entryNumber] + kindBonuses[entryNumber];
      if (countBits(missing) === fewestMissing) ranked.push({ entryNumber, score, missing });
    }
    const best = ranked.filter(({ missing }) => countBits(missing) === fewestMissing);
    return withinFewShards(query.index, bestFirst(best), nameBonuses).map((candidate) => ({
      ...candidate,
      ownScores: query.words.map(
        (_, position) => hits[positions.indexOf(position)]?.ownScores[candidate.entryNumber] ?? NOT_LOOKED_UP
      )
    }));
  }
  function positionsToLookUp({ words }) {
    const firstOfEnd = words.length - MAX_WORDS_FROM_END;
    return [...words.keys()].filter((at) => at < MAX_WORDS_FROM_START || at >= firstOfEnd);
  }
  async function bonusesForWholeNames(query, positions) {
    const bonuses = new Uint16Array(query.index.entryCount);
    const lastWord = 1 << query.words.length - 1;
    const lookups = [...query.runs].map(async ([joined, masks]) => {
      const mask = masks.at(-1) ?? 0;
      const startsAtLookedUp = positions.some((position) => (mask & -mask) === 1 << position);
      if (!startsAtLookedUp && !(mask & lastWord)) return;
      const bonus = GUESSES.wholeName + GUESSES.perWordOfWholeName * countBits(mask) + (mask & lastWord ? GUESSES.endsQuery : 0) + (mask === allWords(query) ? GUESSES.isWholeQuery : 0);
      for (const entryNumber of await findEntriesOf(query, joined, FOUND.wholeName)) {
        bonuses[entryNumber] = bonus;
      }
    });
    await Promise.all(lookups);
    return bonuses;
  }
  async function bonusesForNamedKinds(query, kindMatches) {
    const named = [];
    for (const [kindNumber, { name, service }] of kindMatches.entries()) {
      const words = (name.runs[0] ?? 0) | (service.runs[0] ?? 0);
      if (name.runs.length === 0 || words === allWords(query)) continue;
      const score = GUESSES.kind + GUESSES.perWordOfKind * countBits(words);
      const hasService = service.runs.length > 0;
      named.push({ term: `#${String(kindNumber).padStart(5, "0")}`, score, missing: 0, hasService });
    }
    const inService = named.filter(({ hasService }) => hasService);
    const chosen = bestFirst(inService.length > 0 ? inService : named);
    const shards = [...new Set(chosen.map(({ term }) => shardOfTerm(query.index, term)))];
    const bonuses = new Uint16Array(query.index.entryCount);
    if (shards.length > MAX_SHARDS_OF_KINDS && inService.length === 0) return bonuses;
    const lookups = chosen.map(async ({ term, score }) => {
      for (const entryNumber of await findEntriesOf(query, term, FOUND.above)) {
        bonuses[entryNumber] = Math.max(bonuses[entryNumber], score);
      }
    });
    await Promise.all(lookups);
    return bonuses;
  }
  function withinFewShards(index, candidates, nameBonuses) {
    if (!isLarge(index)) return candidates.slice(0, MAX_CANDIDATES);
    const chosen = [];
    const shards = /* @__PURE__ */ new Set();
    for (const candidate of candidates.slice(0, MAX_CANDIDATES)) {
      const shardNumber = shardOfEntry(index, candidate.entryNumber);
      const [, bytes] = index.entries[shardNumber];
      const isWorthItsSize = bytes < LARGE_SHARD_BYTES || shards.size === 0 || nameBonuses[candidate.entryNumber] > 0;
      const isGood = candidate.score >= candidates[0].score * LEAST_SHARE_FOR_SHARD;
      if (shards.size < MAX_ENTRY_SHARDS && isGood && isWorthItsSize) shards.add(shardNumber);
      if (shards.has(shardNumber)) chosen.push(candidate);
    }
    return chosen;
  }

  // engine/places.js
  var PLACE_SCORES = {
    spellsField: 60,
    spellsKind: 60,
    spellsService: 50,
    spellsFieldAbove: 50,
    wordAbove: 18,
    startOfWordAbove: 10
  };
  var PLACE_BONUSES = {
    fieldIsSpelled: 40,
    fieldEndsQuery: 20,
    fieldIsAllOfSeveralWords: 35,
    kindIsSpelled: 30,
    onCurrentKind: 4,
    inStatus: -2,
    perLevel: -0.25
  };
  var BETWEEN_NAMES = /(?<!\\)\./;
  function rankPlaces(query, [name, , paths], candidate, kindMatches) {
    const ranked = [];
    for (const [path, pageGaps, channels] of paths) {
      if (isHidden(query, channels)) continue;
      const pathMatch = matchPath(query, path, name);
      for (const pageNumber of fromGaps(pageGaps)) {
        const [kindNumber, version] = query.index.pages[pageNumber];
        const kind = query.index.kinds[kindNumber];
        const inVersion = matchName(query, version).whole;
        const match = scorePlace(pathMatch, kindMatches[kindNumber], inVersion, candidate);
        const score = match.score + pathMatch.prominence + prominenceOfKind(kind, query.reader);
        ranked.push({ ...match, score, place: { kind, version, path, channels } });
      }
    }
    return bestFirst(ranked);
  }
  function prominenceOfKind([group, name], { currentKind }) {
    const isCurrent = `${group}/${name}` === currentKind;
    return (isCurrent ? PLACE_BONUSES.onCurrentKind : 0) - group.length / CHARACTERS_PER_POINT;
  }
  function matchPath(query, path, name) {
    const namesAbove = path.split(BETWEEN_NAMES).slice(0, -1).reverse();
    const statusBonus = path.startsWith("status") ? PLACE_BONUSES.inStatus : 0;
    return {
      own: matchName(query, name),
      above: namesAbove.map((above) => matchName(query, above)),
      prominence: namesAbove.length * PLACE_BONUSES.perLevel + statusBonus
    };
  }
  function scorePlace(path, kind, inVersion, { ownScores }) {
    const forField = path.own.runs.at(-1) ?? 0;
    const forService = kind.service.runs.find((run) => !(run & forField)) ?? 0;
    const forKind = kind.name.runs.find((run) => !(run & (forField | forService))) ?? kind.name.runs.find((run) => !(run & forField)) ?? 0;
    const forAbove = wordsSpellingPath(path.above, forField | forService | forKind);
    let score = countBits(forField) * PLACE_SCORES.spellsField + countBits(forKind) * PLACE_SCORES.spellsKind + countBits(forService & ~forKind) * PLACE_SCORES.spellsService + countBits(forAbove) * PLACE_SCORES.spellsFieldAbove;
    if (forField) score += PLACE_BONUSES.fieldIsSpelled;
    if (forField >> ownScores.length - 1) score += PLACE_BONUSES.fieldEndsQuery;
    if (forField > 1 && countBits(forField) === ownScores.length) {
      score += PLACE_BONUSES.fieldIsAllOfSeveralWords;
    }
    if (forKind) score += PLACE_BONUSES.kindIsSpelled;
    let whole = kind.domain | inVersion;
    let start = 0;
    for (const name of [kind.name, kind.service, ...path.above]) {
      whole |= name.whole;
      start |= name.start;
    }
    let missing = 0;
    const spelled = forField | forService | forKind | forAbove;
    for (const [position, ownScore] of ownScores.entries()) {
      const word = 1 << position;
      if (word & spelled) continue;
      const startScore = word & start ? PLACE_SCORES.startOfWordAbove : 0;
      const best = Math.max(ownScore, word & whole ? PLACE_SCORES.wordAbove : startScore);
      score += best;
      if (best === 0) missing |= word;
    }
    return { score, missing, isKindSpelled: forKind !== 0 };
  }
  function wordsSpellingPath(above, taken) {
    let spelled = 0;
    for (const name of above) {
      const isBefore = (run) => spelled === 0 || run < (spelled & -spelled);
      spelled |= name.runs.findLast((run) => !(run & taken) && isBefore(run)) ?? 0;
    }
    return spelled;
  }

  // engine/fields.js
  var MAX_FIELDS_OF_ONE_NAME = 5;
  var REPEATED_NAME_DIVISOR = 1e3;
  var WORDS_OF_MESSAGE = 4;
  var MESSAGE_SCORE_PER_WORD = 50;
  async function findFields(query, kindMatches) {
    const isOneLetter = /^[a-z]$/.test(query.words.join(""));
    if (isOneLetter && isLarge(query.index)) return [];
    const candidates = await findCandidates(query, kindMatches);
    const results = await Promise.all(
      candidates.map((candidate) => loadFieldResults(query, candidate, kindMatches))
    );
    return demoteRepeatedNames(bestFirst(results.flat()));
  }
  async function loadFieldResults(query, candidate, kindMatches) {
    const entry = await loadEntry(query.index, candidate.entryNumber).catch(() => null);
    if (!entry) {
      query.lacksShards = true;
      return [];
    }
    const ranked = rankPlaces(query, entry, candidate, kindMatches);
    const leaders = leadingPlaces(ranked);
    const otherPlaces = ranked.filter((one) => !leaders.includes(one)).map(({ place }) => place);
    const [name, summary] = entry;
    return leaders.map(({ score, missing, place }, position) => ({
      sort: "field",
      score: Math.max(score, messageScore(candidate)),
      missing,
      name,
      summary,
      places: position === leaders.length - 1 ? [place, ...otherPlaces] : [place]
    }));
  }
  function leadingPlaces(ranked) {
    const leaders = ranked.slice(0, 1);
    const serviceOf = ({ kind: [group] }) => group.split(".")[0];
    for (const other of ranked) {
      const isAsGood = other.missing === ranked[0].missing && other.score > ranked[0].score - 1;
      if (!isAsGood || !other.isKindSpelled || leaders.length === MAX_FIELDS_OF_ONE_NAME) break;
      const isNew = leaders.every(({ place }) => serviceOf(place) !== serviceOf(other.place));
      if (isNew) leaders.push(other);
    }
    return leaders;
  }
  function messageScore({ ownScores }) {
    const lookedUp = ownScores.filter((score) => score !== NOT_LOOKED_UP);
    const isMessage = lookedUp.length >= WORDS_OF_MESSAGE && lookedUp.every((score) => score >= FACT_SCORES.whole) && lookedUp.filter((score) => score === FACT_SCORES.whole).length >= WORDS_OF_MESSAGE - 1;
    return isMessage ? ownScores.length * MESSAGE_SCORE_PER_WORD : 0;
  }
  function demoteRepeatedNames(fields) {
    const results = [];
    const countPerName = /* @__PURE__ */ new Map();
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

  // engine/go-types.js
  var MAX_TYPES = 4;
  var TYPE_SCORES = {
    perWordOfWholeName: 60,
    wholeName: 50,
    inName: 15
  };
  function findTypes(query) {
    const results = [];
    for (const [name, importPath, url, summary] of query.index.types ?? []) {
      const { runs, start } = matchName(query, name);
      const isWholeName = runs.includes(allWords(query));
      if (!isWholeName && start !== allWords(query)) continue;
      const score = isWholeName ? TYPE_SCORES.wholeName + TYPE_SCORES.perWordOfWholeName * query.words.length : TYPE_SCORES.inName - name.length / CHARACTERS_PER_POINT;
      results.push({ sort: "type", score, missing: 0, name, summary, places: [], url, importPath });
    }
    return bestFirst(results).slice(0, MAX_TYPES);
  }

  // engine/guides.js
  var MAX_GUIDES = 5;
  var GUIDE_SCORES = {
    inHeading: 50,
    inText: 3
  };
  function findGuides(query) {
    const results = [];
    for (const [title, heading, url, text] of query.index.guides) {
      const inHeading = matchName(query, heading || title).start;
      let score = 0;
      let missing = 0;
      for (const [position, word] of query.words.entries()) {
        if (inHeading & 1 << position) {
          score += GUIDE_SCORES.inHeading;
        } else if (` ${text}`.includes(` ${word}`)) {
          score += GUIDE_SCORES.inText;
        } else {
          missing |= 1 << position;
        }
      }
      if (missing === 0 || inHeading) {
        results.push({
          sort: "guide",
          score,
          missing,
          name: title,
          summary: heading,
          places: [],
          url
        });
      }
    }
    return bestFirst(results).slice(0, MAX_GUIDES);
  }

  // shared/counts.js
  function formatCount(count) {
    return count.toLocaleString("en");
  }
  function counted(count, noun) {
    return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
  }

  // engine/kinds.js
  var KIND_SCORES = {
    spellsName: 70,
    wordOfName: 55,
    startOfWord: 40,
    spellsService: 50,
    versionOrGroup: 18,
    inName: 6,
    inSummary: 4
  };
  var NAMED_KIND_BONUS = 80;
  var GROUP_SCORE = 140;
  function findKinds(query, kindMatches) {
    const namedPages = query.index.pages.filter(([, version]) => query.runs.has(version));
    const results = [];
    for (const [kindNumber, kind] of query.index.kinds.entries()) {
      const [group, name, mainVersion, , summary, channels] = kind;
      const version = namedPages.find(([owner]) => owner === kindNumber)?.[1] ?? mainVersion;
      const match = kindMatches[kindNumber];
      const scores = kindWordScores(query, kind, match, version);
      const missing = scores.reduce((mask, score2, at) => score2 ? mask : mask | 1 << at, 0);
      const isNamed = match.name.runs.length > 0;
      if (missing && !isNamed || isHidden(query, channels)) continue;
      const total = scores.reduce((sum, score2) => sum + score2, 0);
      const isAllSaid = scores.every((score2) => score2 === 0 || score2 > KIND_SCORES.inName);
      const bonus = isNamed && isAllSaid ? NAMED_KIND_BONUS : 0;
      const score = total + bonus - (name.length + group.length) / CHARACTERS_PER_POINT;
      const places = [{ kind, version, path: "", channels }];
      results.push({ sort: "kind", score, missing, name, summary, places });
    }
    return results;
  }
  function kindWordScores(query, [, kindName, , , summary], { name, service, domain }, version) {
    const inGroup = service.start | domain | matchName(query, version).whole;
    const forName = name.runs.at(-1) ?? 0;
    return query.words.map((word, position) => {
      const bit = 1 << position;
      if (bit & forName) return KIND_SCORES.spellsName;
      if (bit & (service.runs[0] ?? 0)) return KIND_SCORES.spellsService;
      if (!forName && bit & name.whole) return KIND_SCORES.wordOfName;
      if (!forName && bit & name.start) return KIND_SCORES.startOfWord;
      if (bit & inGroup) return KIND_SCORES.versionOrGroup;
      if (!forName && kindName.toLowerCase().includes(word)) return KIND_SCORES.inName;
      return hasWordStartingWith(summary, word) ? KIND_SCORES.inSummary : 0;
    });
  }
  function hasWordStartingWith(text, word) {
    return text.toLowerCase().includes(word) && wordsOf(text).some((own) => own.startsWith(word));
  }
  function findGroups(query, kindMatches) {
    const groups = /* @__PURE__ */ new Map();
    for (const [kindNumber, [group, , , , , channels]] of query.index.kinds.entries()) {
      const { service, domain } = kindMatches[kindNumber];
      if (service.runs.length === 0 || isHidden(query, channels)) continue;
      const kinds = (groups.get(group)?.kinds ?? 0) + 1;
      groups.set(group, { words: service.runs[0] | domain, kinds });
    }
    return [...groups].map(([name, { words, kinds }]) => ({
      sort: "group",
      score: GROUP_SCORE + countBits(words) - name.length / CHARACTERS_PER_POINT,
      missing: allWords(query) & ~words,
      name,
      summary: counted(kinds, "kind"),
      places: [],
      url: `${name}/index.html`
    }));
  }

  // engine/pasted.js
  var MAX_WORDS = 28;
  var WORDS_FROM_START = 4;
  var KIND_IN_ERROR = /\b([A-Z]\w*(?:\.[a-z0-9.-]+)?) (?:"[^"]*" is invalid|in version ")/;
  var KIND_IN_MANIFEST = /(?:^|[\s{,])"?kind"?: *["']?(\w+)/;
  var API_VERSION = /apiVersion"?: *["']?([\w./-]+)/;
  var PATH_IN_TEXT = /(?<![\w.])\.?(?:spec|status)(?:\.[\w-]+|\[[^\]\s]*\])*/g;
  var PATH_IN_ERROR = /(?:is invalid: *\[?(?:\* )?|unknown field \\?")([\w.[\]-]+)/;
  function wordsOfQuery(typed) {
    const text = placeInError(typed) || placeInManifest(typed) || typed;
    const words = wordsOf(withoutListIndices(text));
    if (words.length <= MAX_WORDS) return words;
    return [...words.slice(0, WORDS_FROM_START), ...words.slice(WORDS_FROM_START - MAX_WORDS)];
  }
  function placeInError(text) {
    const kind = text.match(KIND_IN_ERROR)?.[1] ?? "";
    const blamed = text.match(PATH_IN_ERROR)?.[1] ?? "";
    const paths = [...text.matchAll(PATH_IN_TEXT)].map(([path2]) => path2.replace(/\[.*?\]/g, ""));
    const below = paths.find((path2) => path2.startsWith(`${blamed || "spec"}.`));
    const isSentence = /: | is | must /.test(text);
    const path = (blamed.includes(".") ? blamed : below) ?? blamed;
    return kind || blamed || isSentence && below ? `${kind} ${path}` : "";
  }
  function placeInManifest(text) {
    const kind = text.match(KIND_IN_MANIFEST)?.[1];
    const apiVersion = text.match(API_VERSION)?.[1];
    return kind || apiVersion ? `${apiVersion ?? ""} ${kind ?? ""}` : "";
  }

  // engine/slips.js
  var SHORTEST_CORRECTED = 3;
  var MAX_GUESSES = 3;
  var UNKNOWN_WORD_SCORE = 100;
  var LACKED_WORD_SCORE = 5;
  var knownNames = /* @__PURE__ */ new WeakMap();
  async function guessCorrections(query, missing) {
    const names = knownNames.get(query.index) ?? await loadKnownNames(query.index);
    knownNames.set(query.index, names);
    const guesses = [];
    for (const [position, word] of query.words.entries()) {
      if (word.length < SHORTEST_CORRECTED) continue;
      const isLacked = Boolean(missing & 1 << position);
      const isUnknown = !names.has(word);
      const neighbours = isUnknown ? await loadTermsNear(query, word) : [];
      const others = [...names, ...neighbours.map(([term]) => term)];
      for (const correction of new Set(others.filter((other) => isOneSlipApart(word, other)))) {
        const words = query.words.with(position, correction);
        const score = (isUnknown ? UNKNOWN_WORD_SCORE : 0) + (isLacked ? LACKED_WORD_SCORE : 0) + longestNameAround(createQuery(query.index, words, query.reader), position, names);
        guesses.push({ words, correction: { typed: word, meant: correction }, score });
      }
    }
    return guesses.sort((a, b) => b.score - a.score).slice(0, MAX_GUESSES);
  }
  async function loadKnownNames(index) {
    const names = new Set(await loadWords(index));
    const titles = index.guides.map(([title, heading]) => `${title} ${heading}`);
    const ofKinds = index.kinds.flatMap(([group, name]) => [group.split(".")[0], name]);
    for (const words of [.../* @__PURE__ */ new Set([...ofKinds, ...titles])].map(wordsOf)) {
      for (const word of [...words, words.join("")]) {
        names.add(word);
      }
    }
    return names;
  }
  function longestNameAround(query, position, names) {
    let longest = 0;
    for (const [joined, masks] of query.runs) {
      const mask = masks.find((run) => run & 1 << position);
      if (mask && names.has(joined)) longest = Math.max(longest, joined.length + countBits(mask));
    }
    return longest;
  }
  function isOneSlipApart(typed, meant) {
    if (typed === meant || Math.abs(typed.length - meant.length) > 1) return false;
    let at = 0;
    while (typed[at] === meant[at]) at += 1;
    const isWrong = typed.slice(at + 1) === meant.slice(at + 1);
    const isExtra = typed.slice(at + 1) === meant.slice(at);
    const isMissing = typed.slice(at) === meant.slice(at + 1);
    const isSwapped = typed[at] === meant[at + 1] && typed[at + 1] === meant[at] && typed.slice(at + 2) === meant.slice(at + 2);
    return isWrong || isExtra || isMissing || isSwapped;
  }

  // engine/search.js
  async function createEngine(loadShard) {
    const index = await loadIndex(loadShard);
    return (typed, reader) => search(index, typed, reader);
  }
  async function search(index, typed, reader) {
    const words = wordsOfQuery(typed);
    const isStartingWord = words.length > 1 && words.at(-1)?.length === 1 && /[a-z]$/i.test(typed);
    if (isStartingWord && isLarge(index)) words.pop();
    const query = createQuery(index, words, reader);
    const results = query.words.length > 0 ? await findAll(query) : [];
    const missing = results[0]?.missing ?? allWords(query);
    const corrected = missing && !query.lacksShards ? await searchCorrected(query, missing) : null;
    if (corrected) return corrected;
    const missingWords = query.words.filter((_, position) => missing & 1 << position);
    return { results, missingWords, correction: null, lacksShards: query.lacksShards };
  }
  async function searchCorrected(query, missing) {
    const guesses = await guessCorrections(query, missing).catch(() => []);
    let best = null;
    for (const { words, correction, score } of guesses) {
      if (best && score < guesses[0].score) break;
      const guess = createQuery(query.index, words, query.reader);
      const results = await findAll(guess);
      const isComplete = results[0]?.missing === 0;
      if (isComplete && (!best || results[0].score > best.results[0].score)) {
        best = { results, missingWords: [], correction, lacksShards: guess.lacksShards };
      }
    }
    return best;
  }
  async function findAll(query) {
    const kindMatches = query.index.kinds.map((kind) => matchKind(query, kind));
    const loadingFields = findFields(query, kindMatches);
    const others = [
      ...findKinds(query, kindMatches),
      ...findGroups(query, kindMatches),
      ...findGuides(query),
      ...findTypes(query)
    ];
    const results = bestFirst([...others, ...await loadingFields]);
    return results.filter(({ missing }) => countBits(missing) === countBits(results[0].missing));
  }

  // engine/main.js
  async function createPageSearch(loadShard) {
    const engine = await createEngine(loadShard);
    return (typed) => engine(typed, readerOfPage());
  }
  function readerOfPage() {
    const currentKind = document.querySelector("[data-kind]")?.getAttribute("data-kind") ?? null;
    return { hiddenChannels: hiddenChannels(), currentKind };
  }
  Reflect.get(window, "crdbookShard")("engine", createPageSearch);
})();
