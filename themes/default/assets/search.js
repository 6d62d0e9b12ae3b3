// Bundled from crdbook's themes/scripts/search/, which has the comments.
"use strict";
(() => {
  // shared/dom.js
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

  // shared/once.js
  function once(make) {
    let value;
    return () => value ??= make();
  }

  // shared/counts.js
  function formatCount(count) {
    return count.toLocaleString("en");
  }
  function counted(count, noun) {
    return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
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
  function createScopeChoice(onChange) {
    const { project } = document.documentElement.dataset;
    if (!project) return [];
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
    const release = document.querySelector(".picker:not(.projects) summary, .only-release");
    return release ? `${title} ${release.lastChild?.textContent}` : title;
  }

  // search/options.js
  function createResultOption(result) {
    const { sort, name, summary, places, url, project } = result;
    if (places.length > 0) return createPlaceOption(places[0], name, summary);
    const href = rootOf(project) + url;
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
    const escapedName = name.replace(/[.\\]/g, "\\$&");
    const nameStart = path.length - escapedName.length;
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
  function describeAnswer({ results, missingWords, correction, lacksShards }) {
    if (lacksShards) return "A part of the search index did not load, so results may be missing.";
    if (results.length === 0) return "Nothing found.";
    if (correction) return `Searched for “${correction.meant}” in place of “${correction.typed}”.`;
    if (missingWords.length === 0) return "";
    const lacked = missingWords.map((word) => `“${word}”`).join(", ");
    return `Nothing matches every word. The best match lacks ${lacked}.`;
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
    const load = (name, bytes) => loadShard(`${root}search/${name}.js`, bytes);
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
    dialog.dataset.query = query;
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

  // search/lost.js
  var NEAREST_PAGES = 4;
  var FRAMEWORK = /(?<=^|^[^/]+\/)(releases\/[^/]+|guides|types|schemas)\/|(index)?\.(html|md|json)$/g;
  async function listNearestPages(holder) {
    const siteRoot = new URL(searchRoot() || ".", location.href).pathname;
    const path = location.pathname.slice(siteRoot.length);
    const words = `${path.replace(FRAMEWORK, "")} ${location.hash}`;
    const isInHub = "hub" in document.documentElement.dataset;
    const owners = isInHub ? await kindsAt(path) : [];
    if (owners.length === 1) {
      location.replace(addressOf(owners[0].places[0]) + location.hash);
      return;
    }
    const results = owners.length > 0 ? owners : (await runSearch(decodeURIComponent(words))).results;
    const list = createElement("ul", {});
    for (const result of results.slice(0, Math.max(NEAREST_PAGES, owners.length))) {
      const link = createResultOption(result);
      link.removeAttribute("role");
      link.removeAttribute("tabindex");
      list.append(createElement("li", {}, link));
    }
    holder.append(list);
    holder.toggleAttribute("hidden", results.length === 0);
  }
  async function kindsAt(path) {
    const parts = path.replace(/\/?(index\.html)?$/, "").split("/");
    if (parts.length < 2 || parts.length > 3) return [];
    const address = parts.join("/").toLowerCase();
    const isAtAddress = ({ kind: [group, name], version }) => [group, name, version].slice(0, parts.length).join("/").toLowerCase() === address;
    const { results } = await runSearch(parts.join(" "));
    return results.filter(({ sort, places }) => sort === "kind" && isAtAddress(places[0]));
  }

  // search/main.js
  Object.assign(window, { crdbookShard: receiveShard });
  setUpDialog();
  var nearestPages = document.querySelector(".nearest-pages");
  if (nearestPages) listNearestPages(nearestPages).catch(() => {
  });
})();
