// Bundled from crdbook's themes/scripts/fields/, which has the comments.
"use strict";
(() => {
  // shared/dom.js
  function findElement(selector, parent = document) {
    return (
      /** @type {HTMLElement} */
      parent.querySelector(selector)
    );
  }
  function findElements(selector, parent = document) {
    return (
      /** @type {HTMLElement[]} */
      [...parent.querySelectorAll(selector)]
    );
  }
  function targetOf({ target }, selector) {
    return target instanceof Element ? target.closest(selector) : null;
  }
  function createElement(tag, attributes, ...children) {
    const created = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      created.setAttribute(name, value);
    }
    created.append(...children);
    return created;
  }

  // shared/channels.js
  var CHANNELS_CHANGED = "crdbook-channels";

  // shared/once.js
  function once(make) {
    let value;
    return () => value ??= make();
  }

  // fields/tree.js
  var tree = once(() => findElement(".tree"));
  var treeToolbar = once(() => findElement(".toolbar"));
  var allFields = once(() => findElements(".field", tree()));
  var allFolds = once(() => [...tree().querySelectorAll("details")]);
  var trail = once(() => findElement(".trail", treeToolbar()));
  var kindLink = once(() => trail().children[0]);
  var tally = once(() => findElement(".tally", treeToolbar()));
  function headOf(field) {
    return (
      /** @type {HTMLElement} */
      field.firstElementChild
    );
  }
  function nameLinkOf(field) {
    return (
      /** @type {HTMLAnchorElement} */
      headOf(field).firstElementChild
    );
  }
  function foldOf(field) {
    const last = field.lastElementChild;
    return last instanceof HTMLDetailsElement ? last : null;
  }
  function parentOf(field) {
    return field.parentElement?.closest(".field") ?? null;
  }
  function ancestorsOf(field) {
    const parent = parentOf(field);
    return parent ? [...ancestorsOf(parent), parent] : [];
  }
  function childrenOf(field) {
    const container = field ? foldOf(field) : tree();
    const children = (
      /** @type {HTMLElement[]} */
      [...container?.children ?? []]
    );
    return children.filter((child) => child.classList.contains("field"));
  }
  function bodyOf(field) {
    return [...field.children].filter((part) => part !== headOf(field) && part !== foldOf(field));
  }
  function fieldWithPath(path) {
    const found = document.getElementById(path);
    return found?.matches(".field") ? found : null;
  }
  function isRequired(field) {
    return field.classList.contains("brief") || headOf(field).querySelector(".required") !== null;
  }

  // fields/current.js
  var READING_LINE_PX = 24;
  var ROUNDING_PX = 1;
  var CHOICE_LASTS_PX = 80;
  var currentField = null;
  var chosen = null;
  var lastSeen = { top: 0, height: 0, edge: 0, width: 0 };
  var followers = [];
  function setUpCurrentField() {
    lastSeen.width = innerWidth;
    addEventListener("scroll", updateCurrentField, { passive: true });
    tree().addEventListener("click", chooseClickedField);
    addEventListener("resize", () => {
      if (innerWidth !== lastSeen.width) returnToPlace();
    });
    document.addEventListener(CHANNELS_CHANGED, returnToPlace);
  }
  function onCurrentField(follower) {
    followers.push(follower);
  }
  function chooseField(field) {
    chosen = { field, top: field.getBoundingClientRect().top };
    updateCurrentField();
  }
  function chooseClickedField(event) {
    if (targetOf(event, "a, .usage")) return;
    const field = targetOf(event, ".field:not(.brief)");
    if (field) chooseField(field);
  }
  function updateCurrentField() {
    if (innerWidth !== lastSeen.width) {
      returnToPlace();
      return;
    }
    if (chosen && !isWhereItWas(chosen)) chosen = null;
    const edge = treeToolbar().getBoundingClientRect().bottom;
    const hasReachedFields = tree().getBoundingClientRect().top < edge - ROUNDING_PX;
    const field = chosen?.field ?? (hasReachedFields ? fieldAtLine(null, edge + READING_LINE_PX) : null);
    lastSeen.top = field?.getBoundingClientRect().top ?? 0;
    lastSeen.height = field?.offsetHeight ?? 0;
    lastSeen.edge = edge;
    if (field === currentField) return;
    currentField = field;
    for (const follower of followers) {
      follower(field);
    }
  }
  function isWhereItWas({ field, top }) {
    const distance = Math.abs(field.getBoundingClientRect().top - top);
    return isShown(field) && distance < CHOICE_LASTS_PX;
  }
  function isShown(field) {
    return !field.hidden && field.checkVisibility();
  }
  function fieldAtLine(parent, line) {
    const shown = childrenOf(parent).filter((child) => child.matches(":not(.brief, [hidden])"));
    const field = shown.findLast(
      (child) => child.checkVisibility() && child.getBoundingClientRect().top <= line
    );
    if (!field) return parent;
    return foldOf(field)?.open ? fieldAtLine(field, line) : field;
  }
  function scrollFieldTo(field, top) {
    scrollBy(0, field.getBoundingClientRect().top - top);
    chooseField(field);
  }
  function keepingPlace(change) {
    updateCurrentField();
    change();
    returnToPlace();
  }
  function returnToPlace() {
    lastSeen.width = innerWidth;
    const field = currentField && [...ancestorsOf(currentField), currentField].findLast(isShown);
    if (!field) {
      updateCurrentField();
      return;
    }
    const heightToReachReader = lastSeen.edge + READING_LINE_PX - lastSeen.top;
    const isStillThere = field.offsetHeight >= Math.min(heightToReachReader, lastSeen.height);
    if (field === currentField && isStillThere) {
      scrollFieldTo(field, lastSeen.top);
    } else {
      field.scrollIntoView();
      chooseField(field);
    }
  }

  // shared/counts.js
  function formatCount(count) {
    return count.toLocaleString("en");
  }

  // fields/folding.js
  function setUpFolding() {
    const toolbar = treeToolbar();
    toolbar.querySelector(".expand-all")?.addEventListener("click", () => openFolds(allFolds()));
    toolbar.querySelector(".fold-all")?.addEventListener("click", () => closeFolds(allFolds()));
  }
  function openFolds(chosen2) {
    keepingPlace(() => setOpen(chosen2, true));
  }
  function closeFolds(chosen2) {
    keepingPlace(() => setOpen(chosen2, false));
  }
  function setOpen(chosen2, isOpen) {
    for (const fold of chosen2) {
      fold.open = isOpen;
    }
  }
  function openWayTo(field) {
    for (const ancestor of ancestorsOf(field)) {
      foldOf(ancestor)?.setAttribute("open", "");
    }
  }
  function setUpPrinting() {
    let openedForPrint = [];
    addEventListener("beforeprint", () => {
      openedForPrint = [...document.querySelectorAll("details")].filter((fold) => !fold.open);
      openFolds(openedForPrint);
    });
    addEventListener("afterprint", () => closeFolds(openedForPrint));
  }

  // shared/words.js
  var CAPITAL_STARTS_WORD = /(?<=\P{Upper})(?=\p{Upper})|(?=\p{Upper}(?!s(?!\p{Lower}))\p{Lower})/u;
  var LIST_INDEX = /\[[\d*]*\]/g;
  function withoutListIndices(typed) {
    return typed.replace(LIST_INDEX, "");
  }

  // fields/terms.js
  var YAML_LINE = /^(?:- )?["']?([\w./-]+)["']?:(?:\s.*)?$/;
  var REGULAR_EXPRESSION = /^\/(.+)\/$/;
  var PATTERN_SYMBOL = /[\\^$.*+?()[\]{}|]/g;
  var ABBREVIATION = /^[a-z]{5,12}$/i;
  function termsOf(typed) {
    const text = typed.trim();
    const pattern = regularExpressionIn(text);
    if (pattern) return [{ patterns: [pattern], bodyPatterns: [pattern], steps: [] }];
    const key = text.match(YAML_LINE)?.[1];
    if (key) return [{ ...termOf(key), bodyPatterns: [] }];
    const words = withoutListIndices(text).split(/\s+/);
    return words.filter(Boolean).map(termOf);
  }
  function regularExpressionIn(text) {
    const source = text.match(REGULAR_EXPRESSION)?.[1];
    try {
      return source ? new RegExp(source, "gi") : null;
    } catch {
      return null;
    }
  }
  function termOf(word) {
    const literal = word.replace(PATTERN_SYMBOL, "\\$&");
    const abbreviations = ABBREVIATION.test(word) ? [abbreviationPattern(word.toLowerCase())] : [];
    const patterns = [new RegExp(literal, "gi"), ...abbreviations];
    const bodyPatterns = [wordStartPattern(literal), ...abbreviations];
    const steps = word.includes(".") ? word.toLowerCase().split(".").filter(Boolean) : [];
    return { patterns, bodyPatterns, steps };
  }
  function wordStartPattern(literal) {
    const inAnyCase = literal.replace(/\p{L}/gu, (c) => `[${c.toLowerCase()}${c.toUpperCase()}]`);
    const start = `(?<!\\p{Cased})|(?!\\p{Cased})|${CAPITAL_STARTS_WORD.source}`;
    return new RegExp(`(?=${inAnyCase})(?:${start})${inAnyCase}`, "gu");
  }
  function abbreviationPattern(word) {
    const first = `(?:\\b${word[0]}|${word[0].toUpperCase()})`;
    const splits = [];
    for (let length = 2; length <= word.length - 2; length++) {
      const second = word[length].toUpperCase() + word.slice(length + 1);
      splits.push(`${first}${word.slice(1, length)}[a-z]+${second}`);
    }
    return new RegExp(splits.join("|"), "g");
  }
  function matchesTerms(text, terms) {
    const isOwn = terms.map(
      (term) => isIn(text.name, term) || isInBody(text, term) || endsAt(text, term)
    );
    if (!isOwn.includes(true)) return false;
    return terms.every((term, position) => isOwn[position] || isAbove(text, term));
  }
  function hasTermInName(text, terms) {
    return terms.some((term) => isIn(text.name, term) || endsAt(text, term));
  }
  function isIn(text, { patterns }) {
    return patterns.some((pattern) => text.search(pattern) >= 0);
  }
  function isInBody({ body }, { bodyPatterns }) {
    return bodyPatterns.some((pattern) => body.search(pattern) >= 0);
  }
  function endsAt({ name, above }, { steps }) {
    const last = steps.at(-1);
    if (!last || !name.toLowerCase().includes(last)) return false;
    return hasInOrder(above, steps.slice(0, -1));
  }
  function isAbove({ above }, term) {
    if (term.steps.length > 0) return hasInOrder(above, term.steps);
    return above.some((name) => isIn(name, term));
  }
  function hasInOrder(names, steps) {
    let found = 0;
    for (const name of names) {
      if (found < steps.length && name.includes(steps[found])) found += 1;
    }
    return found === steps.length;
  }

  // fields/texts.js
  var fieldTexts = /* @__PURE__ */ new Map();
  function textOf(field) {
    const known = fieldTexts.get(field);
    if (known) return known;
    const parent = parentOf(field);
    const parentText = parent ? textOf(parent) : { name: kindLink().textContent ?? "", above: [] };
    const name = nameLinkOf(field).text;
    const text = {
      name,
      body: bodyOf(field).map((part) => part.textContent).join(" "),
      above: [...parentText.above, parentText.name.toLowerCase()]
    };
    fieldTexts.set(field, text);
    return text;
  }

  // fields/marks.js
  var MOST_MARKED_FIELDS = 100;
  function markMatches(matches, terms) {
    const bodyPatterns = terms.flatMap((term) => term.bodyPatterns);
    const namePatterns = terms.flatMap((term) => [...term.patterns, ...patternsOfSteps(term)]);
    const ranges = [];
    for (const field of matches.slice(0, MOST_MARKED_FIELDS)) {
      const inBody = bodyOf(field).flatMap((part) => rangesIn(part, bodyPatterns));
      ranges.push(...rangesIn(nameLinkOf(field), namePatterns), ...inBody);
      if (inBody.length > 0 && !hasTermInName(textOf(field), terms)) {
        const fold = inBody[0].startContainer.parentElement?.closest("details");
        if (fold && field.contains(fold)) fold.open = true;
      }
    }
    if (CSS.highlights) CSS.highlights.set("crdbook-match", new Highlight(...ranges));
  }
  function patternsOfSteps({ steps }) {
    const plainSteps = steps.slice(-1).filter((step) => /^\w+$/.test(step));
    return plainSteps.map((step) => new RegExp(step, "gi"));
  }
  function rangesIn(part, patterns) {
    const text = part.textContent ?? "";
    const found = patterns.flatMap((pattern) => [...text.matchAll(pattern)]);
    return found.filter(([word]) => word.length > 1).map(({ 0: word, index }) => {
      const start = pointAt(part, index + 1);
      const end = pointAt(part, index + word.length);
      return new StaticRange({
        startContainer: start.node,
        startOffset: start.offset - 1,
        endContainer: end.node,
        endOffset: end.offset
      });
    });
  }
  function pointAt(part, characters) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    let offset = characters;
    while (walker.nextNode()) {
      const length = walker.currentNode.textContent?.length ?? 0;
      if (offset <= length) break;
      offset -= length;
    }
    return { node: walker.currentNode, offset };
  }

  // fields/sifting.js
  var siftedFields = [];
  function showOnly(matches, widened2) {
    const wanted = /* @__PURE__ */ new Set([...matches, ...widened2]);
    const leads = new Set([...wanted].flatMap(ancestorsOf));
    const parents = /* @__PURE__ */ new Set([null, ...leads, ...widened2]);
    const changed = new Set([...parents].flatMap(childrenOf));
    for (const field of siftedFields.filter((earlier) => !changed.has(earlier))) {
      showWhole(field);
    }
    siftedFields = [...changed];
    for (const parent of parents) {
      const children = childrenOf(parent);
      for (const field of children) {
        const isShown2 = wanted.has(field) || leads.has(field) || parent && widened2.has(parent);
        field.toggleAttribute("hidden", !isShown2);
        field.classList.toggle("context", leads.has(field) && !wanted.has(field));
        foldOf(field)?.toggleAttribute("open", parents.has(field));
        if (!parents.has(field)) setSifted(field, false);
      }
      const hidesSome = children.some((field) => field.hidden);
      if (parent) setSifted(parent, hidesSome);
    }
  }
  function showAllFields() {
    for (const field of siftedFields) {
      showWhole(field);
    }
    siftedFields = [];
  }
  function showWhole(field) {
    field.toggleAttribute("hidden", false);
    field.classList.toggle("context", false);
    setSifted(field, false);
  }
  function setSifted(field, isSifted) {
    const fold = foldOf(field);
    const summary = fold?.firstElementChild;
    if (!fold || !(summary instanceof HTMLElement)) return;
    if (fold.classList.contains("sifted") === isSifted) return;
    fold.classList.toggle("sifted", isSifted);
    if (isSifted) {
      summary.prepend(createElement("span", { class: "offer" }, "Show all "));
    } else {
      summary.querySelector(".offer")?.remove();
    }
  }

  // fields/filters.js
  var FIRST_MATCHES = 40;
  var filterInput = once(() => findInput(".filter"));
  var requiredOnly = once(() => findInput(".required-only"));
  var moreMatches = once(() => createElement("button", { type: "button", class: "more-matches" }));
  var unfiltered = null;
  var firstInView = null;
  var widened = /* @__PURE__ */ new Set();
  var showsAllMatches = false;
  var foundByWords = [];
  function setUpFilters() {
    filterInput().addEventListener("input", onFilterChange);
    requiredOnly().addEventListener("change", onFilterChange);
    filterInput().addEventListener("focus", () => setTimeout(warmUpFilter), { once: true });
    moreMatches().hidden = true;
    moreMatches().addEventListener("click", () => {
      showsAllMatches = true;
      keepingPlace(applyFilters);
    });
    tree().after(moreMatches());
    tree().addEventListener("click", widenOnClick);
    document.addEventListener(CHANNELS_CHANGED, () => {
      if (unfiltered) applyFilters();
    });
  }
  function findInput(selector) {
    return (
      /** @type {HTMLInputElement} */
      findElement(selector, treeToolbar())
    );
  }
  function warmUpFilter() {
    const terms = termsOf("e");
    const { matches } = findMatches(terms);
    formatCount(firstOf(matches, terms).length);
  }
  function onFilterChange() {
    widened.clear();
    showsAllMatches = false;
    if (!isFilterSet()) {
      returnToWholePage();
      return;
    }
    applyFilters();
    const gap = tree().getBoundingClientRect().top - treeToolbar().getBoundingClientRect().bottom;
    if (gap < -ROUNDING_PX) scrollBy(0, gap);
    updateCurrentField();
    firstInView = currentField;
  }
  function isFilterSet() {
    return filterInput().value.trim() !== "" || requiredOnly().checked;
  }
  function returnToWholePage() {
    const hasMoved = currentField !== firstInView || currentField?.matches(":target");
    const field = hasMoved ? currentField : unfiltered?.field;
    const top = hasMoved ? currentField?.getBoundingClientRect().top : unfiltered?.top;
    applyFilters();
    if (field && top !== void 0) {
      openWayTo(field);
      scrollFieldTo(field, top);
    }
    updateCurrentField();
  }
  function clearFilters() {
    filterInput().value = "";
    requiredOnly().checked = false;
    widened.clear();
    applyFilters();
  }
  function applyFilters() {
    if (!isFilterSet()) {
      removeFilters();
      return;
    }
    unfiltered ??= {
      openFolds: new Set(allFolds().filter((fold) => fold.open)),
      field: currentField,
      top: currentField?.getBoundingClientRect().top ?? 0
    };
    const terms = termsOf(filterInput().value);
    const { matches, total } = findMatches(terms);
    const shown = showsAllMatches || terms.length === 0 ? matches : firstOf(matches, terms);
    foundByWords = terms.length > 0 ? byRank(shown, terms) : [];
    showOnly(shown, widened);
    markMatches(shown, terms);
    tally().textContent = `${formatCount(matches.length)} of ${formatCount(total)} fields`;
    moreMatches().textContent = `Show all ${formatCount(matches.length)} matches`;
    moreMatches().hidden = shown.length === matches.length;
    document.querySelector(".no-match")?.toggleAttribute("hidden", matches.length > 0);
  }
  function removeFilters() {
    if (!unfiltered) return;
    showAllFields();
    for (const fold of allFolds()) {
      fold.toggleAttribute("open", unfiltered.openFolds.has(fold));
    }
    unfiltered = null;
    foundByWords = [];
    markMatches([], []);
    tally().textContent = "";
    moreMatches().hidden = true;
    document.querySelector(".no-match")?.setAttribute("hidden", "");
  }
  function findMatches(terms) {
    const hasHiddenChannel = tree().querySelector(".off-channel") !== null;
    const shown = allFields().filter((field) => !hasHiddenChannel || !field.closest(".off-channel"));
    const matches = shown.filter(
      (field) => (terms.length === 0 || matchesTerms(textOf(field), terms)) && (!requiredOnly().checked || isAlwaysRequired(field))
    );
    return { matches, total: shown.length };
  }
  function isAlwaysRequired(field) {
    return [...ancestorsOf(field), field].every((step) => isRequired(step) || step.id === "spec");
  }
  function firstOf(matches, terms) {
    return matches.length <= FIRST_MATCHES ? matches : byRank(matches, terms).slice(0, FIRST_MATCHES);
  }
  function byRank(matches, terms) {
    const ranked = matches.map((field) => ({
      field,
      isByName: Number(hasTermInName(textOf(field), terms)),
      depth: field.id.split(".").length
    }));
    ranked.sort((a, b) => b.isByName - a.isByName || a.depth - b.depth);
    return ranked.map(({ field }) => field);
  }
  function wantedField() {
    const hasMoved = currentField !== firstInView && currentField !== null;
    const isChosen = hasMoved && !currentField?.classList.contains("context");
    if (isChosen) return currentField;
    const inCurrent = foundByWords.find((match) => hasMoved && currentField?.contains(match));
    return inCurrent ?? foundByWords[0] ?? currentField;
  }
  function widenOnClick(event) {
    const summary = targetOf(event, ".sifted > summary");
    const field = summary && parentOf(summary);
    if (!field) return;
    event.preventDefault();
    widened.add(field);
    keepingPlace(applyFilters);
  }
  function revealDespiteFilter(field) {
    if (!field.closest("[hidden]")) return;
    const parent = parentOf(field);
    if (parent) {
      widened.add(parent);
      applyFilters();
    } else {
      clearFilters();
    }
  }

  // fields/links.js
  function setUpLinks() {
    onCurrentField(keepFieldInLinks);
    filterInput().addEventListener("input", keepFieldInLinks);
    addEventListener("click", followLinkToOwnAddress);
  }
  function followLinkToOwnAddress(event) {
    const link = (
      /** @type {HTMLAnchorElement | null} */
      targetOf(event, "a")
    );
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (link?.href !== location.href || !addressedField() || opensElsewhere) return;
    event.preventDefault();
    followAddress();
  }
  function followAddress() {
    const path = addressedPath();
    if (path.startsWith(".changed.")) scrollToChange(path);
    const field = addressedField();
    if (field?.closest("[hidden]")) clearFilters();
    markAddressedField();
    if (!field) return;
    openWayTo(field);
    foldOf(field)?.setAttribute("open", "");
    const rest = bodyOf(field).find((part) => part.matches(".rest"));
    rest?.querySelector("details")?.setAttribute("open", "");
    field.scrollIntoView();
    chooseField(field);
  }
  function markAddressedField() {
    const field = addressedField();
    const isStandIn = field !== void 0 && field.id !== addressedPath();
    tree().querySelector(".nearest")?.classList.remove("nearest");
    field?.classList.toggle("nearest", isStandIn);
    if (!unfiltered) {
      tally().textContent = isStandIn ? "Not in this version: showing its parent" : "";
    }
    keepFieldInLinks();
  }
  function addressedField() {
    const path = addressedPath();
    return allFields().findLast(({ id }) => path === id || path.startsWith(`${id}.`));
  }
  function addressedPath() {
    const fragment = location.hash.slice(1);
    try {
      return decodeURIComponent(fragment);
    } catch {
      return fragment;
    }
  }
  function keepFieldInLinks() {
    const addressed = addressedPath().startsWith(".") ? "" : location.hash;
    const wanted = wantedField();
    const field = wanted?.classList.contains("nearest") ? null : wanted;
    const hash = field ? encodeURIComponent(field.id) : addressed;
    for (const link of document.querySelectorAll("a.keeps-field")) {
      if (link instanceof HTMLAnchorElement) link.hash = hash;
    }
  }
  function scrollToChange(id) {
    const line = document.getElementById(id);
    line?.closest("details")?.setAttribute("open", "");
    line?.scrollIntoView();
  }

  // shared/visits.js
  function keyOfEntry() {
    if (!history.state?.crdbookView) {
      const crdbookView = `crdbook-entry ${Date.now()} ${Math.random()}`;
      history.replaceState({ ...history.state, crdbookView }, "");
    }
    return String(history.state.crdbookView);
  }
  function remember(name, read) {
    addEventListener("hashchange", keyOfEntry);
    addEventListener("pagehide", () => saveForEntry(keyOfEntry(), name, read()));
    return loadForEntry(keyOfEntry(), name);
  }
  function saveForEntry(key, name, value) {
    try {
      sessionStorage.setItem(`${key} ${name}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
  function loadForEntry(key, name) {
    try {
      return JSON.parse(sessionStorage.getItem(`${key} ${name}`) ?? "null");
    } catch {
      return null;
    }
  }

  // fields/memory.js
  var viewKey = "";
  function setUpMemory() {
    addEventListener("click", savePlaceBeforeLink, { capture: true });
    addEventListener("pagehide", savePageView);
    addEventListener("hashchange", enterEntry);
    addEventListener("popstate", (event) => {
      if (event.state) savePageView();
    });
    enterEntry();
  }
  function savePlaceBeforeLink(event) {
    if (targetOf(event, "a")) savePageView();
  }
  function enterEntry() {
    viewKey = keyOfEntry();
    const view = loadForEntry(viewKey, "fields");
    if (view) {
      restorePageView(view);
    } else {
      followAddress();
    }
  }
  function savePageView() {
    updateCurrentField();
    const view = {
      folds: allFolds().map((fold) => unfiltered?.openFolds.has(fold) ?? fold.open),
      filter: filterInput().value,
      isRequiredOnly: requiredOnly().checked,
      path: currentField?.id ?? "",
      top: currentField?.getBoundingClientRect().top ?? 0,
      y: scrollY
    };
    if (saveForEntry(viewKey, "fields", view)) history.scrollRestoration = "manual";
  }
  function restorePageView(view) {
    clearFilters();
    if (view.folds.length === allFolds().length) {
      for (const [position, fold] of allFolds().entries()) {
        fold.toggleAttribute("open", view.folds[position]);
      }
    }
    filterInput().value = view.filter;
    requiredOnly().checked = view.isRequiredOnly;
    applyFilters();
    markAddressedField();
    const field = fieldWithPath(view.path);
    if (field) {
      revealDespiteFilter(field);
      openWayTo(field);
      scrollFieldTo(field, view.top);
    } else {
      scrollTo(0, view.y);
      updateCurrentField();
    }
  }

  // fields/outline.js
  var OUTLINE_MARGIN_PX = 48;
  var outlineEntries = /* @__PURE__ */ new Map();
  var keptOpen = /* @__PURE__ */ new Set();
  var openedOnTheWay = [];
  function setUpOutline() {
    const outline = document.querySelector(".outline");
    if (!outline) return;
    outline.append(createOutlineList(null));
    const spec = fieldWithPath("spec");
    if (spec && foldOf(spec)) toggleEntryForGood(spec);
    onCurrentField((field) => followInOutline(field, outline));
    const opener = document.querySelector(".open-outline");
    opener?.toggleAttribute("hidden", !document.querySelector(".menu"));
    opener?.addEventListener("click", goToOutline);
    const skip = createElement("button", { type: "button", class: "skip" }, "Skip to the outline");
    skip.addEventListener("click", goToOutline);
    document.querySelector(".skip")?.after(skip);
  }
  function hasOutline() {
    return document.querySelector(".outline") !== null;
  }
  function goToOutline() {
    const outline = findElement(".outline");
    if (!outline.checkVisibility()) {
      findElement(".menu")?.click();
      return;
    }
    const link = outline.querySelector("[aria-current]") ?? outline.querySelector("a");
    if (link instanceof HTMLElement) link.focus({ preventScroll: true });
  }
  function createOutlineList(parent) {
    const fields = childrenOf(parent).filter((field) => !field.classList.contains("brief"));
    return createElement("ul", {}, ...fields.map(createOutlineEntry));
  }
  function createOutlineEntry(field) {
    const entry = document.createElement("li");
    const link = (
      /** @type {HTMLAnchorElement} */
      nameLinkOf(field).cloneNode(true)
    );
    link.className = "";
    link.classList.toggle("needed", Boolean(headOf(field).querySelector(".required:not(.choice)")));
    link.classList.toggle("outdated", Boolean(headOf(field).querySelector(".deprecated")));
    entry.append(link);
    if (foldOf(field)) {
      const toggle = createElement("button", { type: "button", "aria-expanded": "false" });
      toggle.ariaLabel = `Fields of ${link.text}`;
      toggle.addEventListener("click", () => toggleEntryForGood(field));
      entry.prepend(toggle);
    }
    if (field.dataset.channels) {
      entry.dataset.channels = field.dataset.channels;
      entry.classList.toggle("off-channel", field.classList.contains("off-channel"));
    }
    outlineEntries.set(field, entry);
    return entry;
  }
  function toggleEntryForGood(field) {
    const isOpen = outlineEntries.get(field)?.firstElementChild?.ariaExpanded === "true";
    if (isOpen) {
      keptOpen.delete(field);
    } else {
      keptOpen.add(field);
    }
    setEntryOpen(field, !isOpen);
  }
  function setEntryOpen(field, isOpen) {
    const entry = outlineEntries.get(field);
    const toggle = entry?.querySelector(":scope > button");
    if (!entry || !toggle) return;
    toggle.ariaExpanded = String(isOpen);
    if (isOpen && !entry.querySelector("ul")) entry.append(createOutlineList(field));
    entry.querySelector("ul")?.toggleAttribute("hidden", !isOpen);
  }
  function followInOutline(field, pane) {
    const way = field ? [...ancestorsOf(field), field] : [];
    for (const left of openedOnTheWay) {
      if (!way.includes(left) && !keptOpen.has(left)) setEntryOpen(left, false);
    }
    for (const step of way) {
      setEntryOpen(step, true);
    }
    openedOnTheWay = way;
    pane.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const link = field && outlineEntries.get(field)?.querySelector("a");
    if (!link) return;
    link.ariaCurrent = "location";
    keepInPane(link, pane);
  }
  function keepInPane(link, pane) {
    const box = link.getBoundingClientRect();
    const paneBox = pane.getBoundingClientRect();
    const isInView = box.top > paneBox.top + OUTLINE_MARGIN_PX && box.bottom < paneBox.bottom - OUTLINE_MARGIN_PX;
    if (!isInView) pane.scrollTop += box.top - paneBox.top - paneBox.height / 3;
  }

  // shared/paths.js
  var NAME = /(?:\\.|[^.\\])+/gs;
  function namesIn(path) {
    if (!path.includes("\\")) return path.split(".");
    return (path.match(NAME) ?? []).map((name) => name.replace(/\\(.)/gs, "$1"));
  }
  function pathOf(names) {
    return names.map((name) => name.replace(/[.\\]/g, "\\$&")).join(".");
  }

  // fields/composing.js
  var Placeholder = class {
    /** @param {string} type */
    constructor(type) {
      this.type = type;
    }
  };
  var STRING_OR_LONG_INTEGER = /"(?:[^"\\]|\\.)*"|(?<=[:,[])(-?\d{16,})(?![.\de])/g;
  var DIGITS_MARK = "﷐";
  var MARKED_DIGITS = /^\ufdd0-?\d+$/;
  var ANY_KEY = "<key>";
  var STRING_PLAN = { type: "string" };
  function parsePlans(json) {
    const marked = json.replace(
      STRING_OR_LONG_INTEGER,
      (text, digits) => digits ? JSON.stringify(DIGITS_MARK + digits) : text
    );
    return JSON.parse(
      marked,
      (_, value) => typeof value === "string" && MARKED_DIGITS.test(value) ? BigInt(value.slice(DIGITS_MARK.length)) : value
    );
  }
  function compose({ sets, plans }, names, { channel, suggested = [] } = {}) {
    const set = sets.find((one) => one.channel === channel) ?? sets[0];
    const root = plans[set.root];
    const work = { plans, suggested, faults: /* @__PURE__ */ new Set() };
    const manifest = fill(work, root, root.solutions ? void 0 : fromJson(set.header), names);
    return { manifest, root, faults: [...work.faults] };
  }
  function planOfField(plans, { fields = {} }, name) {
    return Object.hasOwn(fields, name) ? plans[fields[name]] : STRING_PLAN;
  }
  function fill(work, plan, given, names) {
    const [path, solved, faults = []] = solutionFor(plan, names ?? []) ?? [];
    const isSolutionNeeded = solved !== void 0 && (given === void 0 || path !== "");
    for (const fault of solved === void 0 ? [] : faults) {
      work.faults.add(fault);
    }
    const value = isSolutionNeeded ? fromJson(solved) : given;
    const isDone = value !== void 0 && !names?.length && !isEmpty(value);
    return isDone ? value : fillContainers(work, plan, plan.in ?? [], value, names);
  }
  function solutionFor({ solutions = [] }, names) {
    const path = `${pathOf(names)}.`;
    return solutions.findLast(([own]) => own === "" || path.startsWith(`${own}.`));
  }
  function fillContainers(work, plan, [container, ...inner], value, names) {
    if (!container) return fillContent(work, plan, value, names);
    if (value !== void 0 && !names?.length) return value;
    const members = new Map(Array.isArray(value) || value instanceof Map ? value.entries() : []);
    const keys = [...members.keys()];
    const depthOf = (key2) => depthIn(members.get(key2), names ?? []);
    const [key = container === "list" ? 0 : ANY_KEY] = keys.sort((a, b) => depthOf(b) - depthOf(a));
    members.set(key, fillContainers(work, plan, inner, members.get(key), names));
    return container === "list" ? [...members.values()] : members;
  }
  function fillContent(work, plan, value, names) {
    if (plan.type === "array") return value ?? [];
    if (plan.type) return value ?? new Placeholder(plan.type);
    const object = value instanceof Map ? value : /* @__PURE__ */ new Map();
    const fillField = (name, rest) => object.set(name, fill(work, planOfField(work.plans, plan, name), object.get(name), rest));
    if (names?.length) fillField(names[0], names.slice(1));
    for (const name of plan.required ?? []) {
      if (!object.has(name)) fillField(name, null);
    }
    if (names?.length === 0 && object.size === 0 && !plan.watched) {
      for (const name of work.suggested) {
        fillField(name, null);
      }
    }
    return object;
  }
  function depthIn(value, names) {
    if (value instanceof Map && value.has(names[0])) {
      return 1 + depthIn(value.get(names[0]), names.slice(1));
    }
    const members = Array.isArray(value) || value instanceof Map ? [...value.values()] : [];
    return Math.max(0, ...members.map((member) => depthIn(member, names)));
  }
  function isEmpty(value) {
    return value instanceof Map && value.size === 0;
  }
  function fromJson(json) {
    if (Array.isArray(json)) return json.map(fromJson);
    if (json === null || typeof json !== "object") return json;
    return new Map(Object.entries(json).map(([key, value]) => [key, fromJson(value)]));
  }

  // fields/yaml-lines.js
  var MOST_SUGGESTED_FIELDS = 8;
  var WARNING = "# WARNING: crdbook could not make this valid, so the API server may refuse it.";
  var PLAIN_TEXT = /^(?!(y|n|yes|no|on|off|true|false|null)$)([a-z_][\w./-]*|<key>)$/i;
  var FIRST_KEYS_OF_ROOT = ["apiVersion", "kind", "metadata", "spec"];
  var FIRST_KEYS = ["apiVersion", "name", "type", "kind"];
  function excerptOf(page, names, { channel, children }) {
    const suggested = children.slice(0, MOST_SUGGESTED_FIELDS);
    const own = linesOf(page, compose(page, names, { channel, suggested }));
    const isBare = own.some(
      (line) => line.value === "{}" && pathOf(line.names ?? []) === pathOf(names)
    );
    if (!isBare || children.length === 0) return own;
    const withChild = compose(page, [...names, children[0]], { channel });
    return withChild.faults.length === 0 ? linesOf(page, withChild) : own;
  }
  function linesOf({ plans, lacking = [] }, { manifest, root, faults }) {
    const lines = linesOfValue(manifest, { plans, plan: root, depth: 0, names: [] });
    const paths = new Set(lines.map(({ names = [] }) => pathOf(names))).add("");
    const incomplete = lacking.filter((path) => paths.has(path));
    const sentences = [
      ...faults,
      ...incomplete.map(
        (path) => `${path ? `\`${path}\`` : "the object"} requires a field that is not shown`
      )
    ];
    if (sentences.length === 0) return lines;
    const warnings = [WARNING, ...sentences.map((sentence) => `#   ${sentence}`)];
    return [
      ...warnings.map((value) => (
        /** @type {Line} */
        { lead: "", value, sort: "remark" }
      )),
      ...lines
    ];
  }
  function linesOfValue(value, position) {
    const inMember = { ...position, depth: position.depth + 1 };
    if (Array.isArray(value) && value.length > 0) {
      return value.flatMap((item2) => indented(linesOfValue(item2, inMember), "- "));
    }
    if (!(value instanceof Map) || value.size === 0) return [{ lead: "", ...scalarOf(value) }];
    const { plans, plan, depth, names } = position;
    const isMap = plan.in?.[depth] === "map";
    return inReadingOrder([...value.keys()], names).flatMap((key) => {
      const inField = {
        plans,
        plan: planOfField(plans, plan, key),
        depth: 0,
        names: [...names, key]
      };
      const head = { lead: "", key: asYaml(key), names: isMap ? void 0 : inField.names };
      const lines = linesOfValue(value.get(key), isMap ? inMember : inField);
      const [first] = lines;
      if (!first.key && !first.lead) return [{ ...first, ...head }];
      return [head, ...Array.isArray(value.get(key)) ? lines : indented(lines, "  ")];
    });
  }
  function indented(lines, firstLead) {
    return lines.map((line, number) => ({
      ...line,
      lead: (number === 0 ? firstLead : "  ") + line.lead
    }));
  }
  function inReadingOrder(keys, names) {
    const wanted = names.length === 0 ? FIRST_KEYS_OF_ROOT : FIRST_KEYS;
    const others = keys.filter((key) => !wanted.includes(key)).sort();
    return [...wanted.filter((key) => keys.includes(key)), ...others];
  }
  function scalarOf(value) {
    if (value instanceof Placeholder) return { value: `<${value.type}>`, sort: "remark" };
    if (typeof value === "string") return { value: asYaml(value), sort: "text" };
    if (typeof value === "bigint") return { value: String(value), sort: "constant" };
    return { value: value instanceof Map ? "{}" : JSON.stringify(value), sort: "constant" };
  }
  function asYaml(text) {
    return PLAIN_TEXT.test(text) ? text : JSON.stringify(text);
  }

  // fields/excerpt.js
  var CLASSES = { text: "hl-string", constant: "hl-constant", remark: "hl-comment" };
  var pagePlans = once(
    () => parsePlans(document.querySelector("script.plans")?.textContent ?? "null")
  );
  function createExcerpt(target) {
    const page = pagePlans();
    if (!page) return null;
    const marked = [...ancestorsOf(target), target].findLast((field) => field.dataset.channels);
    const [channel] = marked?.dataset.channels?.split(" ") ?? [];
    const usual = childrenOf(target).filter(
      (child) => !child.dataset.channels && !headOf(child).querySelector(".deprecated")
    );
    const children = usual.flatMap(({ id }) => namesIn(id).slice(-1));
    const lines = excerptOf(page, namesIn(target.id), { channel, children });
    return lines.flatMap((line) => partsOf(line, target));
  }
  function partsOf({ lead, key, names, value, sort = "text" }, target) {
    const parts = [lead];
    if (key)
      parts.push(
        createKey(key, names ? fieldWithPath(pathOf(names)) : null, target),
        value ? ": " : ":"
      );
    if (value) parts.push(createElement("span", { class: CLASSES[sort] }, value));
    return [...parts, "\n"];
  }
  function createKey(key, field, target) {
    if (!field) return createElement("span", { class: "hl-tag" }, key);
    const className = field === target ? "hl-tag subject" : "hl-tag";
    return createElement("a", { href: nameLinkOf(field).href, class: className }, key);
  }

  // fields/panel.js
  var SHORTEST_BROKEN_VALUE = 20;
  var panelParts = once(() => ({
    panel: findElement(".manifests"),
    usage: findElement(".usage"),
    samples: findElement(".samples"),
    usageTab: (
      /** @type {HTMLButtonElement} */
      findElement(".show-usage")
    ),
    samplesTab: findElement(".show-samples")
  }));
  var prefersSamples = false;
  function hasUsagePanel() {
    return document.querySelector(".show-usage") !== null;
  }
  function setUpPanel() {
    if (!hasUsagePanel()) return;
    const { samples, usageTab, samplesTab } = panelParts();
    usageTab.addEventListener("click", () => choosePane({ wantsSamples: false }));
    samplesTab.addEventListener("click", () => choosePane({ wantsSamples: true }));
    samples.addEventListener("click", (event) => {
      if (targetOf(event, "pre a")) prefersSamples = true;
    });
    usageTab.parentElement?.removeAttribute("hidden");
    prefersSamples = remember("pane", () => prefersSamples) ?? false;
    allowBreaks(samples);
    setUpChooser();
    addEventListener("resize", updatePanel);
    onCurrentField(updatePanel);
    updatePanel();
  }
  function setUpChooser() {
    const { samples } = panelParts();
    const chooser = samples.querySelector("select");
    if (!chooser) return;
    const showChosen = () => {
      for (const [position, sample] of samples.querySelectorAll("figure").entries()) {
        sample.hidden = position !== chooser.selectedIndex;
      }
    };
    chooser.addEventListener("change", showChosen);
    chooser.hidden = false;
    showChosen();
  }
  function choosePane({ wantsSamples }) {
    prefersSamples = wantsSamples;
    updatePanel();
  }
  function updatePanel() {
    const { panel, usage, samples, usageTab, samplesTab } = panelParts();
    const isBeside = getComputedStyle(usageTab.parentElement ?? panel).display !== "none";
    if (!isBeside) {
      samples.hidden = false;
      if (usage.parentElement === panel) usage.hidden = true;
      return;
    }
    const field = prefersSamples ? null : currentField;
    if (field) fillUsage(field);
    samples.before(usage);
    usage.hidden = !field;
    samples.hidden = Boolean(field);
    usageTab.disabled = !currentField;
    usageTab.ariaPressed = String(Boolean(field));
    samplesTab.ariaPressed = String(!field);
  }
  function fillUsage(field) {
    const { panel, usage } = panelParts();
    const caption = usage.querySelector("figcaption");
    const code2 = usage.querySelector("code");
    const templates = [...panel.querySelectorAll("template")];
    const template = templates.find(({ dataset }) => dataset.field === field.id);
    if (template) {
      const [source, yaml] = document.importNode(template.content, true).children;
      caption?.replaceChildren(...source.childNodes);
      code2?.replaceChildren(...yaml.childNodes);
    } else {
      const excerpt = createExcerpt(field);
      caption?.replaceChildren(
        excerpt ? "Where it goes, from the schema" : "No sample sets this field."
      );
      code2?.replaceChildren(...excerpt ?? []);
    }
    allowBreaks(usage);
    const block = usage.querySelector("pre");
    const subject = usage.querySelector(".subject");
    if (block && subject instanceof HTMLElement) {
      requestAnimationFrame(() => block.scrollTo(0, subject.offsetTop - block.clientHeight / 2));
    }
  }
  function allowBreaks(holder) {
    for (const value of holder.querySelectorAll("pre .hl-string")) {
      const text = value.textContent ?? "";
      if (text.length < SHORTEST_BROKEN_VALUE || value.childElementCount > 0) continue;
      const parts = text.split(/(?<=[./])/);
      value.replaceChildren(...parts.flatMap((part) => [part, createElement("wbr", {})]));
    }
  }
  function toggleUsageBelow(field) {
    const { usage, samples } = panelParts();
    const isThere = usage.parentElement === field;
    if (isThere) {
      samples.before(usage);
    } else {
      fillUsage(field);
      headOf(field).after(usage);
    }
    usage.hidden = isThere;
    chooseField(field);
  }

  // shared/copy.js
  var CONFIRMATION_MS = 1200;
  async function copyText(button, text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      const area = document.createElement("textarea");
      area.value = text;
      button.after(area);
      area.select();
      document.execCommand("copy");
      area.remove();
      button.focus();
    }
    button.dataset.label ??= button.textContent ?? "";
    button.textContent = "Copied";
    setTimeout(() => {
      button.textContent = button.dataset.label ?? "";
    }, CONFIRMATION_MS);
  }

  // fields/markdown-prose.js
  var BLOCKS = "p, pre, ul, ol, dl, div, details, summary";
  function blocksOf(nodes) {
    const blocks = [];
    let run = [];
    for (const node of nodes) {
      if (node instanceof Element && node.matches(BLOCKS)) {
        blocks.push(paragraph(run), ...blocksIn(node));
        run = [];
      } else {
        run.push(node);
      }
    }
    blocks.push(paragraph(run));
    return blocks.filter((block) => block !== "");
  }
  function inlinesOf(nodes) {
    return [...nodes].map(inline).join("");
  }
  function code(text) {
    const ticks = ticksAround(text, 1);
    const space = text.includes("`") ? " " : "";
    return `${ticks}${space}${text.replaceAll("\n", " ")}${space}${ticks}`;
  }
  function escape(text) {
    return text.replace(/[\\`*[\]<~]|\b_+|_+\b|&(?=\S)/g, (signs) => signs.replace(/./g, "\\$&"));
  }
  function blocksIn(block) {
    switch (block.localName) {
      case "summary":
        return [];
      case "pre":
        return [fenced(block.textContent ?? "")];
      case "ul":
      case "ol":
        return [list(block)];
      case "dl":
        return [[...block.children].map(fact).join("\n")];
      default:
        return blocksOf(block.childNodes);
    }
  }
  function paragraph(nodes) {
    const text = inlinesOf(nodes).trim();
    return text.replace(/^[#>+-]/, "\\$&").replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
  }
  function fenced(text) {
    const fence = ticksAround(text, 3);
    return `${fence}
${text.trimEnd()}
${fence}`;
  }
  function list(block) {
    const entries = (
      /** @type {HTMLLIElement[]} */
      [...block.children]
    );
    const lines = entries.map((entry, place) => {
      const marker = block.localName === "ol" ? `${entry.value || place + 1}. ` : "- ";
      return item(marker, blocksOf(entry.childNodes));
    });
    return lines.join("\n");
  }
  function fact(pair) {
    const [label, value] = pair.children;
    const [first = "", ...rest] = blocksOf(value.childNodes);
    const start = `${paragraph([...label.childNodes])}:`;
    const startsBlock = value.firstElementChild?.matches("pre, ul, ol");
    return item("* ", startsBlock ? [start, first, ...rest] : [`${start} ${first}`, ...rest]);
  }
  function item(marker, blocks) {
    return marker + blocks.join("\n\n").replace(/\n(?=.)/g, `
${" ".repeat(marker.length)}`);
  }
  function inline(node) {
    const text = node.textContent ?? "";
    if (!(node instanceof Element)) return escape(text.replace(/\s+/g, " "));
    if (node.matches("code")) return code(text);
    if (node.matches("b, strong")) return `**${inlinesOf(node.childNodes)}**`;
    const label = inlinesOf(node.childNodes);
    const leadsElsewhere = node instanceof HTMLAnchorElement && !node.matches("[href^='#']");
    if (!leadsElsewhere) return label;
    return text === node.href ? `<${node.href}>` : `[${label}](<${node.href}>)`;
  }
  function ticksAround(text, least) {
    const runs = text.match(/`+/g) ?? [];
    return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
  }

  // fields/markdown.js
  function fieldAsMarkdown(field) {
    const apiVersion = fieldWithPath("apiVersion")?.querySelector("code")?.textContent;
    const kind = escape(kindLink().textContent ?? "") + (apiVersion ? ` (${escape(apiVersion)})` : "");
    const blocks = [`## ${code(field.id)} in ${kind}`, `<${nameLinkOf(field).href}>`];
    blocks.push(...wayTo(field), ...describe(field));
    for (const child of childrenOf(field)) {
      blocks.push(`### ${code(child.id)}`, ...describe(child), ...namesBelow(child));
    }
    return blocks.join("\n\n") + "\n";
  }
  function describe(field) {
    const marks = [...headOf(field).children].filter((part) => !part.matches(".name, .tools"));
    const [type, ...others] = marks;
    const head = [code(type.textContent ?? ""), ...others.map((mark) => inlinesOf(mark.childNodes))];
    const body = bodyOf(field).filter((part) => !part.matches(".usage"));
    return [head.join(", "), ...blocksOf(body)];
  }
  function wayTo(field) {
    const steps = ancestorsOf(field).map((above) => {
      const type = findElement(".type", headOf(above)).textContent ?? "";
      return `${code(nameLinkOf(above).text)} (${escape(type)})`;
    });
    return steps.length > 0 ? [`Inside ${steps.join(", ")}`] : [];
  }
  function namesBelow(field) {
    const names = childrenOf(field).map((child) => {
      const mark = headOf(child).querySelector(".required");
      return code(nameLinkOf(child).text) + (mark ? ` (${mark.textContent})` : "");
    });
    return names.length > 0 ? [`Its fields: ${names.join(", ")}`] : [];
  }

  // fields/tools.js
  var tools = once(() => createElement("span", { class: "tools" }));
  var subtreeButton = once(() => createButton("", toggleSubtree));
  var activeField;
  function setUpTools() {
    addMarkdownButtonToToolbar();
    activeField = allFields()[0];
    tools().append(
      subtreeButton(),
      createButton("Copy path", (button) => copyText(button, activeField.id)),
      createButton("Copy link", (button) => copyText(button, nameLinkOf(activeField).href)),
      createMarkdownButton(() => activeField)
    );
    if (hasUsagePanel()) {
      const usageButton = createButton("Usage", () => toggleUsageBelow(activeField));
      usageButton.className = "usage-here";
      tools().append(usageButton);
    }
    if (hasOutline()) {
      const outlineButton = createButton("To the outline", goToOutline);
      outlineButton.className = "to-outline";
      tools().append(outlineButton);
    }
    tree().addEventListener("pointermove", moveTools);
    tree().addEventListener("focusin", moveTools);
    tree().addEventListener("click", moveTools);
    tree().addEventListener("toggle", () => requestAnimationFrame(updateSubtreeButton), {
      capture: true
    });
  }
  function createButton(label, onClick) {
    const button = createElement("button", { type: "button" }, label);
    button.addEventListener("click", () => onClick(button));
    return button;
  }
  function createMarkdownButton(chosenField) {
    const button = createButton("Copy as Markdown", () => {
      const field = chosenField();
      if (field) copyText(button, fieldAsMarkdown(field));
    });
    button.className = "copy-markdown";
    return button;
  }
  function addMarkdownButtonToToolbar() {
    const button = createMarkdownButton(() => currentField);
    button.title = "Copies the field that the path below names";
    button.disabled = currentField === null;
    onCurrentField((field) => {
      button.disabled = field === null;
    });
    treeToolbar().querySelector(".controls")?.append(button);
  }
  function moveTools(event) {
    const field = targetOf(event, ".field");
    if (!field || field.classList.contains("brief")) return;
    const hasTools = tools().parentElement === headOf(field);
    if (hasTools || !attractsTools(event, field)) return;
    activeField = field;
    placeTools(headOf(field));
  }
  function placeTools(head) {
    const height = head.offsetHeight;
    tools().className = "tools";
    head.append(tools());
    updateSubtreeButton();
    if (head.offsetHeight === height || matchMedia("(hover: none)").matches) return;
    const roomAbove = head.getBoundingClientRect().top - treeToolbar().getBoundingClientRect().bottom;
    tools().classList.add(roomAbove > tools().offsetHeight ? "above" : "below");
  }
  function attractsTools(event, field) {
    if (event instanceof PointerEvent && event.pointerType === "mouse") return true;
    return event.type !== "pointermove" && event.target === nameLinkOf(field);
  }
  function toggleSubtree() {
    chooseField(activeField);
    const subtree = activeField.querySelectorAll("details");
    if (hasClosedFold(activeField)) {
      openFolds(subtree);
    } else {
      closeFolds(subtree);
    }
    updateSubtreeButton();
  }
  function updateSubtreeButton() {
    subtreeButton().hidden = !foldOf(activeField);
    subtreeButton().textContent = hasClosedFold(activeField) ? "Expand all" : "Fold all";
  }
  function hasClosedFold(field) {
    return field.querySelector("details:not([open])") !== null;
  }

  // fields/trail.js
  function setUpTrail() {
    onCurrentField((field) => {
      const steps = field ? [...ancestorsOf(field), field] : [];
      trail().replaceChildren(kindLink(), ...steps.map(createTrailLink));
    });
  }
  function createTrailLink(field) {
    const { href, text } = nameLinkOf(field);
    return createElement("a", { href }, text);
  }

  // fields/main.js
  if (document.querySelector(".tree") && document.querySelector(".toolbar")) {
    setUpPanel();
    setUpCurrentField();
    setUpTrail();
    setUpOutline();
    setUpFilters();
    setUpFolding();
    setUpTools();
    setUpLinks();
    setUpPrinting();
    setUpMemory();
  }
})();
