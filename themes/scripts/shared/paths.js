// The path of a field: its names with dots between them, where a dot or a backslash in a name is escaped.

const NAME = /(?:\\.|[^.\\])+/gs;

/** @param {string} path */
export function namesIn(path) {
  if (!path.includes("\\")) return path.split(".");
  return (path.match(NAME) ?? []).map((name) => name.replace(/\\(.)/gs, "$1"));
}

/** @param {string[]} names */
export function pathOf(names) {
  return names.map((name) => name.replace(/[.\\]/g, "\\$&")).join(".");
}
