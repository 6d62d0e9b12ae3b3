// Reads the kinds and fields of a site from its JSON Schemas, and not from the index that is under test.
import fs from "node:fs";
import path from "node:path";
import { wordsOf } from "../../themes/scripts/shared/words.js";

/** The address of a kind, which leads to its default version. It may start with a project. */
const REDIRECT = /^(?:([^/]+)\/)?([^/]+\.[^/]+)\/([A-Z][^/]*)\/index\.html$/;
const STANDARD_FIELDS = ["apiVersion", "kind", "metadata"];

/**
 * @typedef {object} Kind
 * @property {string} folder Its address, such as `GROUP/Kind`.
 * @property {string} service The first part of its group or, among many projects, its project.
 * @property {string} group
 * @property {string} name
 * @property {string} version
 * @property {Field[]} fields
 */

/**
 * @typedef {object} Field
 * @property {Kind} kind
 * @property {string} path
 * @property {string} name
 * @property {string} description
 */

/** @typedef {{ kinds: Kind[], fields: Field[] }} Catalog */

/**
 * @param {string} site
 * @returns {Catalog}
 */
export function readCatalog(site) {
  const files = fs.readdirSync(site, { recursive: true }).sort();
  const kinds = files.filter((file) => REDIRECT.test(file)).map((file) => readKind(site, file));
  return { kinds, fields: kinds.flatMap(({ fields }) => fields) };
}

/**
 * @param {string} site
 * @param {string} redirect
 * @returns {Kind}
 */
function readKind(site, redirect) {
  const [, project, group, name] = redirect.match(REDIRECT);
  const [, version] = fs.readFileSync(path.join(site, redirect), "utf8").match(/href="(.*?)\//);
  const service = project ?? group.split(".")[0];
  const kind = { folder: path.dirname(redirect), service, group, name, version, fields: [] };

  const file = `schemas/${group}/${name.toLowerCase()}_${version}.json`;
  const root = JSON.parse(fs.readFileSync(path.join(site, project ?? "", file), "utf8"));
  addFields(kind, root, root, []);
  return kind;
}

/**
 * @param {Kind} kind
 * @param {object} root
 * @param {object} parent
 * @param {string[]} names Those on the way to the parent.
 */
function addFields(kind, root, parent, names) {
  const resolve = (schema) => root.definitions?.[schema.$ref?.split("/").at(-1)] ?? schema;

  const inner = parent.items ?? parent.additionalProperties;
  if (typeof inner === "object") addFields(kind, root, resolve(inner), names);

  for (const [name, written] of Object.entries(parent.properties ?? {})) {
    if (names.length === 0 && STANDARD_FIELDS.includes(name)) continue;
    // Such a name is a symbol, which nobody can search for.
    if (wordsOf(name).length === 0) continue;

    const schema = resolve(written);
    const own = [...names, name.replaceAll(".", "\\.")];
    kind.fields.push({ kind, path: own.join("."), name, description: schema.description ?? "" });
    addFields(kind, root, schema, own);
  }
}
