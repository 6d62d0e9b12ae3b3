// Makes the links that the list of results shows.
import { createElement } from "../shared/dom.js";
import { home } from "./loader.js";

/** @import { Place, Result } from "../engine/records.js" */

/**
 * The link to a result, which for a field is its best place.
 * @param {Result} result
 */
export function createResultOption({ sort, name, summary, places, url, importPath }) {
  if (places.length > 0) return createPlaceOption(places[0], name, summary);

  const option = createElement("a", { role: "option", tabindex: "-1", href: home() + url });
  if (sort === "guide") {
    const afterTitle = summary ? ` › ${summary}` : "";
    option.append(
      createElement("span", { class: "place" }, "Guide"),
      createElement("span", { class: "path guide" }, createElement("b", {}, name), afterTitle),
    );
  } else {
    option.append(
      createElement(
        "span",
        { class: "place" },
        sort === "type" ? `Type in ${importPath}` : "API group",
      ),
      createElement("span", { class: "path" }, createElement("b", {}, name)),
      createElement("span", { class: "gist" }, summary),
    );
  }
  return option;
}

/**
 * @param {Place} place
 * @param {string} name
 * @param {string} summary
 */
export function createPlaceOption(place, name, summary) {
  const { kind, version, path, channels } = place;
  const [group, kindName] = kind;
  const fragment = path ? `#${encodeURIComponent(path)}` : "";
  const href = `${home()}${group}/${kindName}/${version}/index.html${fragment}`;

  return createElement(
    "a",
    { role: "option", tabindex: "-1", href },
    createElement("span", { class: "place" }, `${group}/${version}`),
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

  // A path escapes the dots and backslashes within a name.
  const escapedName = name.replace(/[.\\]/g, "\\$&");
  const nameStart = path.length - escapedName.length;
  const steps = `${kindName}.${path.slice(0, nameStart)}`.split(/(?<=\.)/);

  return createElement(
    "span",
    { class: "path" },
    ...steps.flatMap((step) => [step, createElement("wbr", {})]),
    createElement("b", {}, path.slice(nameStart)),
  );
}
