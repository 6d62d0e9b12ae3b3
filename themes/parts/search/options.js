// Makes the links that the list of results shows.
/* global home */
/* exported createResultOption, createPlaceOption, element */

/**
 * The link to a result, which for a field is its best place.
 * @param {Result} result
 */
function createResultOption({ sort, name, summary, places, url, importPath }) {
  if (places.length > 0) return createPlaceOption(places[0], name, summary);

  const option = element("a", { role: "option", tabindex: "-1", href: home + url });
  if (sort === "guide") {
    const afterTitle = summary ? ` › ${summary}` : "";
    option.append(
      element("span", { class: "place" }, "Guide"),
      element("span", { class: "path guide" }, element("b", {}, name), afterTitle),
    );
  } else {
    option.append(
      element("span", { class: "place" }, sort === "type" ? `Type in ${importPath}` : "API group"),
      element("span", { class: "path" }, element("b", {}, name)),
      element("span", { class: "gist" }, summary),
    );
  }
  return option;
}

/**
 * @param {Place} place
 * @param {string} name
 * @param {string} summary
 */
function createPlaceOption(place, name, summary) {
  const { kind, version, path, channels } = place;
  const [group, kindName] = kind;
  const fragment = path ? `#${encodeURIComponent(path)}` : "";
  const href = `${home}${group}/${kindName}/${version}/index.html${fragment}`;

  return element(
    "a",
    { role: "option", tabindex: "-1", href },
    element("span", { class: "place" }, `${group}/${version}`),
    createPathLabel(place, name),
    ...channels.flatMap((channel) => [" ", element("span", { class: "channel" }, channel)]),
    element("span", { class: "gist" }, summary),
  );
}

/**
 * The kind and the path, with the last name in bold. A long one is broken only after a dot.
 * @param {Place} place
 * @param {string} name
 */
function createPathLabel({ kind: [, kindName], path }, name) {
  if (!path) return element("span", { class: "path" }, element("b", {}, kindName));

  // A path escapes the dots and backslashes within a name.
  const escapedName = name.replace(/[.\\]/g, "\\$&");
  const nameStart = path.length - escapedName.length;
  const steps = `${kindName}.${path.slice(0, nameStart)}`.split(/(?<=\.)/);

  return element(
    "span",
    { class: "path" },
    ...steps.flatMap((step) => [step, element("wbr", {})]),
    element("b", {}, path.slice(nameStart)),
  );
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function element(tag, attributes, ...children) {
  const created = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    created.setAttribute(name, value);
  }
  created.append(...children);
  return created;
}
