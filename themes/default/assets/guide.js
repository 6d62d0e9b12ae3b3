// Bundled from crdbook's themes/scripts/guide/, which has the comments.
"use strict";
(() => {
  // guide/contents.js
  var REACHED_PX = 110;
  function setUpContents() {
    const fold = document.querySelector(".contents details");
    if (!(fold instanceof HTMLDetailsElement)) return;
    const sections = sectionsListedIn(fold);
    openIfBeside(fold);
    markSectionBeingRead(fold, sections);
    addEventListener("resize", () => openIfBeside(fold));
    addEventListener("scroll", () => markSectionBeingRead(fold, sections), { passive: true });
    addEventListener("hashchange", () => markSectionBeingRead(fold, sections));
  }
  function sectionsListedIn(fold) {
    return [...fold.querySelectorAll("a")].flatMap((link) => {
      const heading = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
      return heading ? [{ link, heading }] : [];
    });
  }
  function sectionBeingRead(sections) {
    const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    if (isAtEnd) {
      const target = sections.find(({ heading }) => heading.matches(":target"));
      const isInView = target && target.heading.getBoundingClientRect().top >= 0;
      return isInView ? target : sections.at(-1);
    }
    return sections.findLast(({ heading }) => heading.getBoundingClientRect().top <= REACHED_PX);
  }
  function markSectionBeingRead(fold, sections) {
    const marked = fold.querySelector("[aria-current]");
    const link = sectionBeingRead(sections)?.link;
    if (link === marked) return;
    marked?.removeAttribute("aria-current");
    link?.setAttribute("aria-current", "location");
    if (link) {
      fold.scrollTop = link.offsetTop - fold.clientHeight / 2;
    }
  }
  function openIfBeside(fold) {
    if (getComputedStyle(fold).position === "sticky") fold.open = true;
  }

  // shared/scheme.js
  var PREFERS_DARK = "(prefers-color-scheme: dark)";
  function systemScheme() {
    return matchMedia(PREFERS_DARK).matches ? "dark" : "light";
  }
  function currentScheme() {
    return document.documentElement.dataset.scheme || systemScheme();
  }

  // guide/diagrams.js
  var LEAST_SCALE = 0.6;
  function setUpDiagrams() {
    const address = document.querySelector("script[data-mermaid]")?.getAttribute("data-mermaid");
    const blocks = [...document.querySelectorAll("pre > code.language-mermaid")];
    if (!address || blocks.length === 0) return;
    const script = document.createElement("script");
    script.src = address;
    script.addEventListener("load", () => keepDrawn(blocks));
    document.head.append(script);
  }
  function keepDrawn(blocks) {
    const diagrams = blocks.map((code) => ({ code, figure: document.createElement("div") }));
    let count = 0;
    let queue = Promise.resolve();
    async function drawAll() {
      const mermaid = Reflect.get(window, "mermaid");
      mermaid.initialize({
        startOnLoad: false,
        suppressErrorRendering: true,
        theme: currentScheme() === "dark" ? "dark" : "default"
      });
      for (const { code, figure } of diagrams) {
        try {
          const { svg } = await mermaid.render(`crdbook-diagram-${count++}`, code.textContent ?? "");
          show(svg, figure, code);
        } catch (error) {
          console.warn(error);
        }
      }
    }
    const redraw = () => {
      queue = queue.then(drawAll);
    };
    redraw();
    matchMedia(PREFERS_DARK).addEventListener("change", redraw);
    new MutationObserver(redraw).observe(document.documentElement, {
      attributeFilter: ["data-scheme"]
    });
  }
  function show(svg, figure, code) {
    figure.className = "diagram";
    figure.tabIndex = 0;
    figure.innerHTML = svg;
    const drawing = figure.querySelector("svg");
    drawing?.style.setProperty("min-width", `${drawing.viewBox.baseVal.width * LEAST_SCALE}px`);
    const block = code.closest(".copyable") ?? code.parentElement;
    if (block?.isConnected) block.replaceWith(figure);
  }

  // shared/dom.js
  function findElements(selector, parent = document) {
    return (
      /** @type {HTMLElement[]} */
      [...parent.querySelectorAll(selector)]
    );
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

  // guide/hints.js
  var HINT_MARGIN_PX = 8;
  var keyHint = once(
    () => createElement("div", { class: "key-hint", role: "tooltip", hidden: "" })
  );
  function setUpHints() {
    document.querySelector("main")?.append(keyHint());
    for (const key of findElements(".prose pre a[title]")) {
      key.setAttribute("aria-description", key.title);
      key.removeAttribute("title");
      key.addEventListener("pointerenter", () => showHint(key));
      key.addEventListener("focus", () => showHint(key));
      key.addEventListener("pointerleave", hideHint);
      key.addEventListener("blur", hideHint);
    }
    addEventListener("keydown", (event) => {
      if (event.key === "Escape") hideHint();
    });
  }
  function showHint(key) {
    const hint = keyHint();
    hint.textContent = key.getAttribute("aria-description");
    hint.hidden = false;
    const box = key.getBoundingClientRect();
    const above = box.top - hint.offsetHeight - HINT_MARGIN_PX / 2;
    const barBottom = document.querySelector(".top")?.getBoundingClientRect().bottom ?? 0;
    const top = above > barBottom ? above : box.bottom + HINT_MARGIN_PX / 2;
    const mostLeft = document.documentElement.clientWidth - hint.offsetWidth - HINT_MARGIN_PX;
    hint.style.top = `${scrollY + top}px`;
    hint.style.left = `${scrollX + Math.max(HINT_MARGIN_PX, Math.min(box.left, mostLeft))}px`;
  }
  function hideHint() {
    keyHint().hidden = true;
  }

  // guide/tables.js
  function setUpTables() {
    const sizes = new ResizeObserver(makeWideOnesFocusable);
    for (const table of document.querySelectorAll(".prose table")) {
      sizes.observe(table);
    }
  }
  function makeWideOnesFocusable(changes) {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) {
        target.setAttribute("tabindex", "0");
      } else {
        target.removeAttribute("tabindex");
      }
    }
  }

  // shared/storage.js
  function loadChoice(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  }
  function saveChoice(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {
    }
  }

  // guide/tabs.js
  var TAB_CHOICES_KEY = "crdbook-tabs";
  var MOST_TAB_CHOICES = 20;
  var tabSets = [];
  function setUpTabs() {
    tabSets = findElements(".tab-set").map(makeTabs);
    showRememberedTabs();
    showTabsAroundTarget();
    addEventListener("hashchange", showTabsAroundTarget);
  }
  function makeTabs(set, setNumber) {
    const panels = findElements(":scope > .tab", set);
    const tabs = panels.map((panel, number) => makeTab(panel, `.tab.${setNumber}.${number}`));
    const buttons = tabs.map((tab) => tab.button);
    set.prepend(createElement("div", { class: "tab-list", role: "tablist" }, ...buttons));
    for (const tab of tabs) {
      tab.button.addEventListener("click", () => chooseTab(tab, tabs));
      tab.button.addEventListener("keydown", (event) => moveAmongTabs(event, tab, tabs));
      tab.panel.addEventListener("beforematch", () => showTab(tab, tabs));
    }
    return tabs;
  }
  function makeTab(panel, id) {
    const heading = panel.querySelector(":scope > .tab-label");
    const label = heading?.textContent?.trim() ?? "";
    heading?.setAttribute("hidden", "");
    const attributes = { type: "button", id, role: "tab", "aria-controls": `${id}.panel` };
    const button = createElement("button", attributes, label);
    panel.id = `${id}.panel`;
    panel.setAttribute("role", "tabpanel");
    panel.setAttribute("aria-labelledby", id);
    return { label, button, panel };
  }
  function showTab(shown, tabs) {
    for (const { button, panel } of tabs) {
      const isShown = panel === shown.panel;
      button.setAttribute("aria-selected", String(isShown));
      button.tabIndex = isShown ? 0 : -1;
      if (isShown) {
        panel.removeAttribute("hidden");
      } else {
        panel.setAttribute("hidden", "until-found");
      }
    }
  }
  function chooseTab(chosen, ownSet) {
    const topBefore = chosen.button.getBoundingClientRect().top;
    for (const tabs of tabSets) {
      const same = tabs === ownSet ? chosen : tabs.find((tab) => tab.label === chosen.label);
      if (same) showTab(same, tabs);
    }
    scrollBy(0, chosen.button.getBoundingClientRect().top - topBefore);
    const earlier = tabChoices().filter((label) => label !== chosen.label);
    const choices = [chosen.label, ...earlier].slice(0, MOST_TAB_CHOICES);
    saveChoice(TAB_CHOICES_KEY, choices.join("\n"));
  }
  function moveAmongTabs(event, from, tabs) {
    const own = tabs.indexOf(from);
    const place = { ArrowLeft: own - 1, ArrowRight: own + 1, Home: 0, End: -1 }[event.key];
    if (place === void 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const next = tabs[(place + tabs.length) % tabs.length];
    chooseTab(next, tabs);
    next.button.focus();
  }
  function tabChoices() {
    return loadChoice(TAB_CHOICES_KEY)?.split("\n") ?? [];
  }
  function showRememberedTabs() {
    const choices = tabChoices();
    for (const tabs of tabSets.filter((tabs2) => tabs2.length > 0)) {
      const remembered = choices.flatMap((label) => tabs.filter((tab) => tab.label === label));
      showTab(remembered[0] ?? tabs[0], tabs);
    }
  }
  function showTabsAroundTarget() {
    const target = document.querySelector(":target") ?? document.getElementById(location.hash.slice(1));
    if (!target?.closest(".prose") || tabSets.length === 0) return;
    for (const tabs of tabSets) {
      const holder = tabs.find((tab) => tab.panel.contains(target));
      if (holder) showTab(holder, tabs);
    }
    target.scrollIntoView();
  }

  // guide/main.js
  setUpTabs();
  setUpHints();
  setUpContents();
  setUpTables();
  setUpDiagrams();
})();
