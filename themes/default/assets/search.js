// Bundled from crdbook's themes/scripts/search/, which has the comments.
"use strict";
(() => {
  // shared/dom.js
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
  function showChannels(names) {
    for (const box of findElements(".channel-choice input:not(:checked)")) {
      const isWanted = names.includes(box.getAttribute("value") ?? "");
      if (isWanted && !box.matches(":checked")) box.click();
    }
  }

  // shared/once.js
  function once(make) {
    let value;
    return () => value ??= make();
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

  // shared/counts.js
  function formatCount(count) {
    return count.toLocaleString("en");
  }
  function counted(count, noun) {
    return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
  }

  // shared/paths.js
  function pathOf(names) {
    return names.map((name) => name.replace(/[.\\]/g, "\\$&")).join(".");
  }

  // search/scope.js
  var chosenToNarrow;
  function isNarrowed() {
    const { project, root, home } = document.documentElement.dataset;
    return chosenToNarrow ?? (Boolean(project) && root !== home);
  }
  function searchRoot() {
    const { hub, home = "" } = document.documentElement.dataset;
    return isNarrowed() ? home : hub ?? home;
  }
  function guidesRoot() {
    const { home, root, ownGuides } = document.documentElement.dataset;
    const hasTodays = searchRoot() === home && ownGuides === void 0;
    return hasTodays && root !== void 0 ? root : searchRoot();
  }
  function createScopeChoice(onChange) {
    const { project, root, home } = document.documentElement.dataset;
    if (!project) {
      const isInRelease = root !== void 0 && root !== home && nameOfRelease();
      if (!isInRelease) return [];
      return [createElement("p", { class: "scope" }, `Searching ${nameOfRelease()}`)];
    }
    const box = createElement("input", { type: "checkbox" });
    box.checked = isNarrowed();
    box.addEventListener("change", () => {
      chosenToNarrow = box.checked;
      onChange();
    });
    return [createElement("label", { class: "scope" }, box, ` Only in ${nameOfPlace(project)}`)];
  }
  function nameOfPlace(project) {
    const title = document.querySelector(".projects .project-name")?.textContent ?? project;
    return `${title} ${nameOfRelease()}`.trim();
  }
  function nameOfRelease() {
    const release = document.querySelector(".picker:not(.projects) summary, .only-release");
    return release?.lastChild?.textContent ?? "";
  }

  // search/options.js
  function createResultOption(result) {
    const { sort, name, summary, places, url, project } = result;
    if (places.length > 0) return createPlaceOption(places[0], name, summary);
    const href = (sort === "guide" && !project ? guidesRoot() : rootOf(project)) + url;
    const option = createElement("a", { role: "option", tabindex: "-1", href });
    option.append(createPlaceLabel(sort === "project" ? void 0 : project, sortInWords(result)));
    if (sort === "guide") {
      const afterTitle = summary ? ` › ${summary}` : "";
      option.append(
        createElement("span", { class: "path guide" }, createElement("b", {}, name), afterTitle)
      );
    } else {
      option.append(
        createElement("span", { class: "path" }, createElement("b", {}, name)),
        createElement("span", { class: "gist" }, summary)
      );
    }
    return option;
  }
  function sortInWords({ sort, importPath }) {
    if (sort === "type") return `Type in ${importPath}`;
    if (sort === "guide") return "Guide";
    return sort === "project" ? "Project" : "API group";
  }
  function rootOf(project) {
    return project ? `${searchRoot()}${project}/` : searchRoot();
  }
  function createPlaceLabel(project, words) {
    const label = createElement("span", { class: "place" }, words);
    if (project) label.prepend(createElement("span", { class: "project" }, project), " ");
    return label;
  }
  function addressOf({ kind, version, path }) {
    const [group, kindName, , , , , project] = kind;
    const fragment = path ? `#${encodeURIComponent(path)}` : "";
    return `${rootOf(project)}${group}/${kindName}/${version}/index.html${fragment}`;
  }
  function createPlaceOption(place, name, summary) {
    const { kind, version, channels } = place;
    const [group, , , , , , project] = kind;
    return createElement(
      "a",
      { role: "option", tabindex: "-1", href: addressOf(place) },
      createPlaceLabel(project, `${group}/${version}`),
      createPathLabel(place, name),
      ...channels.flatMap((channel) => [" ", createElement("span", { class: "channel" }, channel)]),
      createElement("span", { class: "gist" }, summary)
    );
  }
  function createPathLabel({ kind: [, kindName], path }, name) {
    if (!path) return createElement("span", { class: "path" }, createElement("b", {}, kindName));
    const nameStart = path.length - pathOf([name]).length;
    const steps = `${kindName}.${path.slice(0, nameStart)}`.split(/(?<=\.)/);
    return createElement(
      "span",
      { class: "path" },
      ...steps.flatMap((step) => [step, createElement("wbr", {})]),
      createElement("b", {}, path.slice(nameStart))
    );
  }

  // search/listing.js
  var RESULTS_AT_FIRST = 20;
  var KINDS_AT_FIRST = 8;
  var OPTIONS_PER_UNFOLDING = 200;
  function createOptions(results) {
    const kinds = results.filter(({ sort }) => sort === "kind");
    const furtherKinds = kinds.slice(KINDS_AT_FIRST);
    const isFurther = new Set(furtherKinds);
    const listed = results.filter((result) => !isFurther.has(result));
    const optionsOfListed = (result) => {
      const options2 = optionsOf(result);
      if (furtherKinds.length > 0 && result === kinds[KINDS_AT_FIRST - 1]) {
        const label = `${KINDS_AT_FIRST} of ${kinds.length} kinds. Show the others`;
        options2.push(createMoreOption(label, furtherKinds, optionsOf));
      }
      return options2;
    };
    const options = listed.slice(0, RESULTS_AT_FIRST).flatMap(optionsOfListed);
    const rest = listed.slice(RESULTS_AT_FIRST);
    if (rest.length > 0) options.push(createMoreOption("Show more results", rest, optionsOfListed));
    return options;
  }
  function optionsOf(result) {
    const option = createResultOption(result);
    const otherPlaces = result.places.slice(1);
    if (otherPlaces.length === 0) return [option];
    const label = `Also in ${counted(otherPlaces.length, "other place")}`;
    const optionsOfPlace = (place) => [
      createPlaceOption(place, result.name, "")
    ];
    return [option, createMoreOption(label, otherPlaces, optionsOfPlace)];
  }
  function createMoreOption(label, items, optionsOfItem) {
    const option = createElement("div", { role: "option", class: "more" }, label);
    option.addEventListener("click", () => {
      const options = items.slice(0, OPTIONS_PER_UNFOLDING).flatMap(optionsOfItem);
      const rest = items.slice(OPTIONS_PER_UNFOLDING);
      if (rest.length > 0) {
        options.push(createMoreOption(`${formatCount(rest.length)} more`, rest, optionsOfItem));
      }
      option.replaceWith(...options);
    });
    return option;
  }
  function describeAnswer(answer) {
    return `${describeMatch(answer)} ${describeHidden(answer.hiddenResults)}`.trim();
  }
  function describeMatch({ results, missingWords, correction, wantsKind, lacksShards }) {
    if (lacksShards) return "A part of the search index did not load, so results may be missing.";
    if (results.length === 0) return "Nothing found.";
    const sentences = [];
    if (correction) {
      sentences.push(`Searched for “${correction.meant}” in place of “${correction.typed}”.`);
    }
    if (missingWords.length > 0) {
      const lacked = missingWords.map((word) => `“${word}”`).join(", ");
      sentences.push(`Nothing matches every word. The best match lacks ${lacked}.`);
    }
    if (wantsKind) sentences.push("Several kinds have this field. Add the name of yours.");
    return sentences.join(" ");
  }
  function describeHidden(hiddenResults) {
    if (hiddenResults.length === 0) return "";
    const names = channelsOf(hiddenResults).join(" or ");
    return `Hidden: ${counted(hiddenResults.length, "result")} in ${names}.`;
  }
  function channelsOf(results) {
    return [...new Set(results.flatMap(({ places }) => places[0].channels))];
  }

  // search/loader.js
  var SHARD_TIMEOUT_MS = 15e3;
  var shards = /* @__PURE__ */ new Map();
  var shardReceivers = /* @__PURE__ */ new Map();
  var engines = /* @__PURE__ */ new Map();
  async function runSearch(typed) {
    const root = searchRoot();
    const engine = engines.get(root) ?? await startEngine(root);
    engines.set(root, engine);
    return engine(typed);
  }
  async function startEngine(root) {
    const rootOfGuides = guidesRoot();
    const load = (name, bytes) => loadShard(`${name === "guides" ? rootOfGuides : root}search/${name}.js`, bytes);
    const [create] = await Promise.all([load("engine"), load("index")]);
    return (
      /** @type {(load: ShardLoader) => Promise<PageSearch>} */
      create(load)
    );
  }
  function loadShard(path, bytes) {
    const known = shards.get(path);
    if (known) return known;
    const loading = new Promise((resolve, reject) => {
      const fail = () => reject(new Error(`cannot load ${path}`));
      const script = document.createElement("script");
      shardReceivers.set(script, resolve);
      script.src = bytes ? `${path}?${bytes}` : path;
      script.onerror = fail;
      script.onload = fail;
      setTimeout(fail, SHARD_TIMEOUT_MS);
      document.head.append(script);
    });
    loading.catch(() => shards.delete(path));
    shards.set(path, loading);
    return loading;
  }
  function receiveShard(_name, content) {
    shardReceivers.get(document.currentScript)?.(content);
  }

  // search/dialog.js
  var LOADING_NOTICE_MS = 200;
  var INPUT_LABEL = "Search kinds, fields and descriptions";
  var WARM_UP_QUERY = "timeout";
  var dialogParts = once(createDialog);
  var selectedPosition = 0;
  var hasListScrolled = false;
  var latestUpdate = Promise.resolve();
  function setUpDialog() {
    const { dialog, input, list } = dialogParts();
    document.querySelector(".open-search")?.addEventListener("click", openDialog);
    addEventListener("keydown", openDialogOnShortcut);
    input.value = remember("search", () => input.value) ?? "";
    input.addEventListener("input", startUpdate);
    input.addEventListener("keydown", onKeyInDialog);
    list.addEventListener("scroll", () => {
      hasListScrolled = true;
    });
    list.addEventListener("click", selectUnfolded, { capture: true });
    dialog.addEventListener("click", closeDialogOnClick);
  }
  function createDialog() {
    const input = createElement("input", {
      role: "combobox",
      "aria-label": INPUT_LABEL,
      "aria-controls": ".results",
      "aria-expanded": "false",
      placeholder: INPUT_LABEL,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false"
    });
    const list = createElement("div", { role: "listbox", id: ".results", "aria-label": "Results" });
    const statusLine = createElement("p", { role: "status" });
    const closeButton = createElement("button", { type: "button" }, "Close");
    const dialog = createElement(
      "dialog",
      { class: "search", "aria-label": "Search" },
      createElement("div", { class: "query" }, input, closeButton),
      ...createScopeChoice(onScopeChange),
      statusLine,
      list,
      createElement("p", { class: "keys" }, "↑ ↓ to choose, Enter to open, Esc to close")
    );
    return { dialog, input, list, statusLine, closeButton };
  }
  function openDialogOnShortcut(event) {
    const isSlash = event.key === "/" && !isTextField(event.target);
    const isControlK = event.key === "k" && (event.ctrlKey || event.metaKey);
    if (!dialogParts().dialog.open && (isSlash || isControlK)) {
      event.preventDefault();
      openDialog();
    }
  }
  function isTextField(target) {
    if (target === dialogParts().input) return false;
    const selector = "input:not([type=checkbox]), textarea, [contenteditable]";
    return target instanceof Element && target.matches(selector);
  }
  function openDialog() {
    const { dialog, input } = dialogParts();
    if (!dialog.isConnected) {
      document.body.append(dialog);
      warmUp();
    }
    dialog.showModal();
    input.select();
    selectOption(selectedPosition);
    startUpdate();
  }
  async function warmUp() {
    const answer = await runSearch(WARM_UP_QUERY).catch(() => null);
    createOptions(answer?.results ?? []);
  }
  function closeDialogOnClick(event) {
    const { dialog, closeButton } = dialogParts();
    const isOnBackdrop = event.target === dialog;
    if (isOnBackdrop || targetOf(event, "a") || event.target === closeButton) dialog.close();
  }
  function onKeyInDialog(event) {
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
    await latestUpdate;
    const option = dialogParts().list.children[selectedPosition];
    if (option instanceof HTMLElement) option.click();
  }
  function onScopeChange() {
    dialogParts().input.focus();
    startUpdate();
  }
  function startUpdate() {
    latestUpdate = updateResults();
  }
  async function updateResults() {
    const { dialog, input, list, statusLine } = dialogParts();
    const query = input.value;
    const root = searchRoot();
    const loadingNotice = setTimeout(showLoading, LOADING_NOTICE_MS, query);
    const answer = await runSearch(query).catch(() => null);
    clearTimeout(loadingNotice);
    if (query !== input.value || root !== searchRoot()) return;
    list.replaceChildren(...createOptions(answer?.results ?? []));
    list.ariaBusy = "false";
    selectOption(0);
    statusLine.textContent = statusMessage(query, answer);
    if (answer?.hiddenResults.length) statusLine.append(" ", createShowButton(answer));
    dialog.dataset.query = query;
  }
  function createShowButton({ hiddenResults }) {
    const button = createElement("button", { type: "button" }, "Show");
    button.addEventListener("click", () => {
      showChannels(channelsOf(hiddenResults));
      onScopeChange();
    });
    return button;
  }
  function showLoading(query) {
    const { input, list, statusLine } = dialogParts();
    if (query !== input.value) return;
    list.ariaBusy = "true";
    statusLine.textContent = "Loading…";
  }
  function statusMessage(query, answer) {
    if (!answer) return "The search index did not load. Type on to try again.";
    if (!query.trim()) return "Type a kind, a field or a few words, or paste a path or an error.";
    return describeAnswer(answer);
  }
  function selectUnfolded({ target }) {
    if (!(target instanceof Element) || !target.matches(".more")) return;
    const { input, list } = dialogParts();
    const position = [...list.children].indexOf(target);
    setTimeout(() => selectOption(position));
    input.focus();
  }
  function selectOption(position) {
    const { input, list } = dialogParts();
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
    const { list } = dialogParts();
    if (selectedPosition > 0) {
      list.children[selectedPosition].scrollIntoView({ block: "nearest" });
    } else if (hasListScrolled) {
      list.scrollTop = 0;
    }
    hasListScrolled = false;
  }

  // search/releases.js
  var ADDRESS = /^(?:releases\/(?<folder>[^/]+)\/?)?(?<page>.*?)\/?(?:index\.(?:html|md))?$/;
  function offersFor(known, path) {
    const { folder, page = "" } = path.match(ADDRESS)?.groups ?? {};
    const steps = page.split("/");
    const offers = /* @__PURE__ */ new Map();
    for (const wanted of [steps.slice(0, 3), steps.slice(0, 2)]) {
      const having = releasesWith(known, wanted);
      const number2 = nearest(known, [...having.keys()], folder);
      if (number2 === void 0 || offers.has(number2)) continue;
      offers.set(number2, createOffer(known, number2, having.get(number2) ?? ""));
    }
    if (offers.size > 0 || !folder) return [...offers.values()];
    const number = nearest(known, Object.values(known.pages).flat(), folder);
    return number === void 0 ? [] : [createOffer(known, number, "")];
  }
  function createOffer({ releases }, number, page) {
    const [release, folder] = releases[number];
    const path = ["releases", folder, page, "index.html"].filter(Boolean).join("/");
    return { release, path, page };
  }
  function releasesWith({ pages }, steps) {
    const found = /* @__PURE__ */ new Map();
    for (const [page, numbers] of Object.entries(pages)) {
      const start = page.split("/").slice(0, steps.length).join("/");
      if (start.toLowerCase() !== steps.join("/").toLowerCase()) continue;
      for (const number of numbers) {
        found.set(number, start);
      }
    }
    return found;
  }
  function nearest({ releases }, numbers, folder) {
    const newestFirst = [...new Set(numbers)].sort((a, b) => b - a);
    if (!folder) return newestFirst[0];
    const folders = releases.map(([, own]) => own);
    const ofLine = newestFirst.filter((number) => lineOf(folders[number]) === lineOf(folder));
    const position = positionAmong(folders, folder);
    const distanceOf = (number) => Math.abs(number - position);
    return (ofLine.length > 0 ? ofLine : newestFirst).sort(
      (a, b) => distanceOf(a) - distanceOf(b)
    )[0];
  }
  function lineOf(folder) {
    return folder.match(/\d+\.\d+/)?.[0] ?? folder;
  }
  function positionAmong(folders, folder) {
    if (folders.includes(folder)) return folders.indexOf(folder);
    const numbersOf = (name) => name.replace(/^\D*/, "");
    const isOlder = (own) => numbersOf(own).localeCompare(numbersOf(folder), "en", { numeric: true }) < 0;
    return folders.findLastIndex(isOlder) + 0.5;
  }

  // search/lost.js
  var NEAREST_PAGES = 4;
  var FRAMEWORK = /(?<=^|^[^/]+\/)(releases\/[^/]+\/?|(guides|types|schemas)\/)|(index)?\.(html|md|json)$/g;
  var IN_RELEASE = /^([^/]+\/)?releases\//;
  async function listNearestPages(holder) {
    const siteRoot = new URL(searchRoot() || ".", location.href).pathname;
    const path = decodeURIComponent(location.pathname.slice(siteRoot.length));
    const isInHub = "hub" in document.documentElement.dataset;
    const owners = isInHub ? await kindsAt(path) : [];
    if (owners.length === 1) {
      location.replace(addressOf(owners[0].places[0]) + location.hash);
      return;
    }
    const project = isInHub ? path.slice(0, path.indexOf("/") + 1) : "";
    const links = owners.length > 0 ? owners.map(createLink) : await nearestLinks(path, project);
    holder.append(createElement("ul", {}, ...links.map((link) => createElement("li", {}, link))));
    holder.toggleAttribute("hidden", links.length === 0);
  }
  async function nearestLinks(path, project) {
    const wanted = path.replace(FRAMEWORK, "").replace(/\/?$/, "/") + decodeURIComponent(location.hash);
    const [{ results }, offers] = await Promise.all([runSearch(wanted), findOffers(path, project)]);
    const found = results.slice(0, NEAREST_PAGES).map(createLink);
    const toReleases = (chosen) => chosen.map((offer) => createReleaseLink(offer, project));
    const [group, name] = results[0]?.places[0]?.kind ?? [];
    const kindFolder = `${project}${group}/${name}/`.toLowerCase();
    if (IN_RELEASE.test(path) || !path.toLowerCase().startsWith(kindFolder)) {
      const withPage = offers.filter(({ page }) => page);
      const withHome = offers.filter(({ page }) => !page);
      return [...toReleases(withPage), ...found, ...toReleases(withHome)];
    }
    const ofVersion = offers.filter(({ page }) => page.split("/").length === 3);
    return [found[0], ...toReleases(ofVersion), ...found.slice(1)];
  }
  async function findOffers(path, project) {
    const known = await loadShard(`${searchRoot()}${project}search/releases.js`).catch(() => null);
    return known ? offersFor(
      /** @type {ReleasePages} */
      known,
      path.slice(project.length)
    ) : [];
  }
  function createLink(result) {
    const link = createResultOption(result);
    link.removeAttribute("role");
    link.removeAttribute("tabindex");
    return link;
  }
  function createReleaseLink({ release, path, page }, project) {
    const [group, kind, version] = page.split("/");
    const gist = page ? "The nearest release that has this page." : "The nearest release with pages.";
    return createElement(
      "a",
      { href: searchRoot() + project + path + location.hash },
      createElement("span", { class: "place" }, [group, version].filter(Boolean).join("/")),
      createElement(
        "span",
        { class: "path" },
        createElement("b", {}, kind ? `${kind} in ${release}` : release)
      ),
      createElement("span", { class: "gist" }, gist)
    );
  }
  async function kindsAt(path) {
    const parts = path.replace(/\/?(index\.html)?$/, "").split("/");
    if (parts.length < 2 || parts.length > 3) return [];
    const address = parts.join("/").toLowerCase();
    const isAtAddress = ({ kind: [group, name], version }) => [group, name, version].slice(0, parts.length).join("/").toLowerCase() === address;
    const { results } = await runSearch(parts.join("/"));
    return results.filter(({ sort, places }) => sort === "kind" && isAtAddress(places[0]));
  }

  // search/main.js
  Object.assign(window, { crdbookShard: receiveShard });
  setUpDialog();
  var nearestPages = document.querySelector(".nearest-pages");
  if (nearestPages) listNearestPages(nearestPages).catch(() => {
  });
})();
