// Says which index is searched: that of all projects, or that of the page's own project and release.
import { createElement } from "../shared/dom.js";

/**
 * What the reader has chosen, if anything.
 * @type {boolean | undefined}
 */
let chosenToNarrow;

/** The index of all projects lacks what only another release has, so its pages start with their own. */
function isNarrowed() {
  const { project, root, home } = document.documentElement.dataset;
  return chosenToNarrow ?? (Boolean(project) && root !== home);
}

/** The way from this page to the root of what is searched. */
export function searchRoot() {
  const { hub, home = "" } = document.documentElement.dataset;
  return isNarrowed() ? home : (hub ?? home);
}

/** A release without guides of its own has today's, which are not below its root. */
export function guidesRoot() {
  const { home, root, ownGuides } = document.documentElement.dataset;
  const hasTodays = searchRoot() === home && ownGuides === undefined;
  return hasTodays && root !== undefined ? root : searchRoot();
}

/**
 * A page of one project among many has a choice. That of a release only says what is searched.
 * @param {() => void} onChange
 * @returns {HTMLElement[]}
 */
export function createScopeChoice(onChange) {
  const { project, root, home } = document.documentElement.dataset;
  if (!project) {
    const isInRelease = root !== undefined && root !== home && nameOfRelease();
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

/**
 * The project and its release, as the header names them.
 * @param {string} project
 */
function nameOfPlace(project) {
  const title = document.querySelector(".projects .project-name")?.textContent ?? project;
  return `${title} ${nameOfRelease()}`.trim();
}

function nameOfRelease() {
  const release = document.querySelector(".picker:not(.projects) summary, .only-release");
  return release?.lastChild?.textContent ?? "";
}
