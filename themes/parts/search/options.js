// Makes the links that the list of results shows.
/* global home */
/* exported createTypeOption, createGuideOption, createPlaceOption, element */

/**
 * @param {string} name
 * @param {string} importPath
 * @param {string} summary
 * @param {string} url
 */
function createTypeOption(name, importPath, summary, url) {
  return element(
    "a",
    { role: "option", tabindex: "-1", href: home + url },
    element("span", { class: "place" }, `Type in ${importPath}`),
    element("span", { class: "path" }, element("b", {}, name)),
    element("span", { class: "gist" }, summary),
  );
}

/**
 * @param {string} title
 * @param {string} heading
 * @param {string} url
 */
function createGuideOption(title, heading, url) {
  const afterTitle = heading ? ` › ${heading}` : "";

  return element(
    "a",
    { role: "option", tabindex: "-1", href: home + url },
    element("span", { class: "place" }, "Guide"),
    element("span", { class: "path guide" }, element("b", {}, title), afterTitle),
  );
}

/**
 * @param {Place} place
 * @param {string} name
 * @param {string} summary
 */
function createPlaceOption(place, name, summary) {
  const { kind, version, path } = place;
  const [group, kindName] = kind;
  const fragment = path ? `#${encodeURIComponent(path)}` : "";
  const href = `${home}${group}/${kindName}/${version}/index.html${fragment}`;

  return element(
    "a",
    { role: "option", tabindex: "-1", href },
    element("span", { class: "place" }, `${group}/${version}`),
    createPathLabel(place, name),
    element("span", { class: "gist" }, summary),
  );
}

/**
 * The kind and the path, with the last name in bold.
 * @param {Place} place
 * @param {string} name
 */
function createPathLabel({ kind: [, kindName], path }, name) {
  if (!path) return element("span", { class: "path" }, element("b", {}, kindName));

  // A path escapes the dots and backslashes within a name.
  const escapedName = name.replace(/[.\\]/g, "\\$&");
  const nameStart = path.length - escapedName.length;

  return element(
    "span",
    { class: "path" },
    `${kindName}.${path.slice(0, nameStart)}`,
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
