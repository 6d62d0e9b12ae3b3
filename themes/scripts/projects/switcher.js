// Fills the menu of projects when it is first opened. No page holds that list, since it may be long.
import { createElement, findElement, findElements } from "../shared/dom.js";
import { hasAllWords } from "./words.js";

/** @import { Project } from "../engine/records.js" */

/** With more projects than this, the menu gets a filter. */
const MOST_WITHOUT_FILTER = 8;

/** @param {HTMLDetailsElement} switcher */
export function setUpSwitcher(switcher) {
  const { hub = "" } = document.documentElement.dataset;
  const crdbookProjects = (/** @type {Project[]} */ projects) => fill(switcher, projects, hub);
  Object.assign(window, { crdbookProjects });

  // If the list does not load, the menu still leads to the home page, which has them all.
  const loadList = () => {
    document.head.append(createElement("script", { src: `${hub}assets/project-list.js` }));
  };
  switcher.addEventListener("toggle", loadList, { once: true });
  switcher.addEventListener("toggle", () => focusFilter(switcher));
}

/**
 * @param {HTMLDetailsElement} switcher
 * @param {Project[]} projects
 * @param {string} hub The way to the root of the site.
 */
function fill(switcher, projects, hub) {
  const list = findElement("ul", switcher);
  list.prepend(...projects.map((project) => createItem(project, hub)));
  if (projects.length > MOST_WITHOUT_FILTER) {
    list.before(createFilter(list));
    focusFilter(switcher);
  }
}

/**
 * @param {Project} project
 * @param {string} hub
 */
function createItem([name, title, release], hub) {
  const link = createElement("a", { href: `${hub}${name}/index.html` }, title);
  if (release) link.append(" ", createElement("small", { class: "quiet" }, release));
  if (name === document.documentElement.dataset.project) link.ariaCurrent = "true";
  return createElement("li", { "data-name": name }, link);
}

/** @param {HTMLElement} list */
function createFilter(list) {
  const label = "Filter projects";
  const input = createElement("input", {
    type: "search",
    class: "filter",
    placeholder: label,
    "aria-label": label,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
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

/**
 * On a phone, the keyboard would cover the list.
 * @param {HTMLDetailsElement} switcher
 */
function focusFilter(switcher) {
  const hasPointer = matchMedia("(hover: hover)").matches;
  if (switcher.open && hasPointer) switcher.querySelector("input")?.focus();
}
