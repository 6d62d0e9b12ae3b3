// Makes the links that the list of results shows.
import { createElement } from "../shared/dom.js";
import { pathOf } from "../shared/paths.js";
import { guidesRoot, searchRoot } from "./scope.js";

/** @import { Place, Result } from "../engine/records.js" */

/**
 * The link to a result, which for a field is its best place.
 * @param {Result} result
 */
export function createResultOption(result) {
  const { sort, name, summary, places, url, project } = result;
  if (places.length > 0) return createPlaceOption(places[0], name, summary);

  const href = (sort === "guide" && !project ? guidesRoot() : rootOf(project)) + url;
  const option = createElement("a", { role: "option", tabindex: "-1", href });
  option.append(createPlaceLabel(sort === "project" ? undefined : project, sortInWords(result)));
  if (sort === "guide") {
    const afterTitle = summary ? ` › ${summary}` : "";
    option.append(
      createElement("span", { class: "path guide" }, createElement("b", {}, name), afterTitle),
    );
  } else {
    option.append(
      createElement("span", { class: "path" }, createElement("b", {}, name)),
      createElement("span", { class: "gist" }, summary),
    );
  }
  return option;
}

/** @param {Result} result */
function sortInWords({ sort, importPath }) {
  if (sort === "type") return `Type in ${importPath}`;
  if (sort === "guide") return "Guide";
  return sort === "project" ? "Project" : "API group";
}

/** @param {string | undefined} project */
function rootOf(project) {
  return project ? `${searchRoot()}${project}/` : searchRoot();
}

/**
 * @param {string | undefined} project
 * @param {string} words
 */
function createPlaceLabel(project, words) {
  const label = createElement("span", { class: "place" }, words);
  if (project) label.prepend(createElement("span", { class: "project" }, project), " ");
  return label;
}

/** @param {Place} place */
export function addressOf({ kind, version, path }) {
  const [group, kindName, , , , , project] = kind;
  const fragment = path ? `#${encodeURIComponent(path)}` : "";
  return `${rootOf(project)}${group}/${kindName}/${version}/index.html${fragment}`;
}

/**
 * @param {Place} place
 * @param {string} name
 * @param {string} summary
 */
export function createPlaceOption(place, name, summary) {
  const { kind, version, channels } = place;
  const [group, , , , , , project] = kind;

  return createElement(
    "a",
    { role: "option", tabindex: "-1", href: addressOf(place) },
    createPlaceLabel(project, `${group}/${version}`),
    createPathLabel(place, name),
    ...channels.flatMap((channel) => [" ", createElement("span", { class: "channel" }, channel)]),
    createElement("span", { class: "gist" }, summary),
  );
}

/**
 * The kind and the path, with the last name in bold. A long one is broken only after a dot.
 * @param {Place} place
 * @param {string} name
 */
function createPathLabel({ kind: [, kindName], path }, name) {
  if (!path) return createElement("span", { class: "path" }, createElement("b", {}, kindName));

  const nameStart = path.length - pathOf([name]).length;
  const steps = `${kindName}.${path.slice(0, nameStart)}`.split(/(?<=\.)/);

  return createElement(
    "span",
    { class: "path" },
    ...steps.flatMap((step) => [step, createElement("wbr", {})]),
    createElement("b", {}, path.slice(nameStart)),
  );
}
