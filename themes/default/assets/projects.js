// Bundled from crdbook's themes/scripts/projects/, which has the comments.
"use strict";
(() => {
  // shared/counts.js
  function formatCount(count) {
    return count.toLocaleString("en");
  }
  function counted(count, noun) {
    return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
  }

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
  function createElement(tag, attributes, ...children) {
    const created = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      created.setAttribute(name, value);
    }
    created.append(...children);
    return created;
  }

  // projects/words.js
  function hasAllWords(text, typed) {
    const lowerText = text.toLowerCase();
    const words = typed.toLowerCase().split(/\s+/);
    return words.every((word) => lowerText.includes(word));
  }

  // projects/filter.js
  function setUpProjectFilter(form) {
    applyFilter(form);
    form.addEventListener("input", () => applyFilter(form));
    form.addEventListener("submit", (event) => event.preventDefault());
    form.hidden = false;
  }
  function controlsOf(form) {
    return (
      /** @type {HTMLInputElement[]} */
      findElements("[name]", form)
    );
  }
  function choicesIn(form) {
    return Object.fromEntries(controlsOf(form).map(({ name, value }) => [name, value]));
  }
  function applyFilter(form) {
    const { words, state } = choicesIn(form);
    const rows = findElements(".project-list tbody tr");
    for (const row of rows) {
      const hasState = !state || (row.dataset.state ?? "").split(" ").includes(state);
      const text = `${row.dataset.words} ${findElement("th", row).textContent}`;
      row.hidden = !hasState || !hasAllWords(text, words);
    }
    const shown = rows.filter((row) => !row.hidden);
    findElement(".tally", form).textContent = words || state ? counted(shown.length, "project") : "";
  }

  // projects/switcher.js
  var MOST_WITHOUT_FILTER = 8;
  function setUpSwitcher(switcher2) {
    const { hub = "" } = document.documentElement.dataset;
    const crdbookProjects = (projects) => fill(switcher2, projects, hub);
    Object.assign(window, { crdbookProjects });
    const loadList = () => {
      document.head.append(createElement("script", { src: `${hub}assets/project-list.js` }));
    };
    switcher2.addEventListener("toggle", loadList, { once: true });
    switcher2.addEventListener("toggle", () => focusFilter(switcher2));
  }
  function fill(switcher2, projects, hub) {
    const list = findElement("ul", switcher2);
    list.prepend(...projects.map((project) => createItem(project, hub)));
    if (projects.length > MOST_WITHOUT_FILTER) {
      list.before(createFilter(list));
      focusFilter(switcher2);
    }
  }
  function createItem([name, title, release], hub) {
    const link = createElement("a", { href: `${hub}${name}/index.html` }, title);
    if (release) link.append(" ", createElement("small", { class: "quiet" }, release));
    if (name === document.documentElement.dataset.project) link.ariaCurrent = "true";
    return createElement("li", { "data-name": name }, link);
  }
  function createFilter(list) {
    const label = "Filter projects";
    const input = createElement("input", {
      type: "search",
      class: "filter",
      placeholder: label,
      "aria-label": label,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false"
    });
    input.addEventListener("input", () => {
      for (const item of findElements("[data-name]", list)) {
        item.hidden = !hasAllWords(`${item.dataset.name} ${item.textContent}`, input.value);
      }
    });
    input.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") findElement("li:not([hidden]) a", list).click();
    });
    return input;
  }
  function focusFilter(switcher2) {
    const hasPointer = matchMedia("(hover: hover)").matches;
    if (switcher2.open && hasPointer) switcher2.querySelector("input")?.focus();
  }

  // projects/main.js
  var switcher = document.querySelector(".picker.projects");
  if (switcher instanceof HTMLDetailsElement) setUpSwitcher(switcher);
  var filter = document.querySelector(".project-filter");
  if (filter instanceof HTMLFormElement) setUpProjectFilter(filter);
})();
