// Writes the excerpt of a field as lines of YAML.
import { pathOf } from "../shared/paths.js";
import { Placeholder, compose, planOfField } from "./composing.js";

/** @import { PagePlans, Plan } from "./composing.js" */

const MOST_SUGGESTED_FIELDS = 8;
const WARNING = "# WARNING: crdbook could not make this valid, so the API server may refuse it.";

/** A key or a string that any reader of YAML takes for text without quotes. */
const PLAIN_TEXT = /^(?!(y|n|yes|no|on|off|true|false|null)$)([a-z_][\w./-]*|<key>)$/i;
/** People put what identifies a thing first, as `reading_order` in `manifest.rs` does. */
const FIRST_KEYS_OF_ROOT = ["apiVersion", "kind", "metadata", "spec"];
const FIRST_KEYS = ["apiVersion", "name", "type", "kind"];

/**
 * @typedef {object} Line
 * @property {string} lead The indentation and any dashes.
 * @property {string} [key]
 * @property {string[]} [names] Those that lead to the key's field. A key of a map has none.
 * @property {string} [value]
 * @property {"text" | "constant" | "remark"} [sort] That of the value. A placeholder is a remark.
 */

/**
 * Where in the plans a value stands.
 * @typedef {object} Position
 * @property {Plan[]} plans
 * @property {Plan} plan
 * @property {number} depth How many of the plan's containers have been entered.
 * @property {string[]} names
 */

/**
 * @param {PagePlans} page
 * @param {string[]} names Those that lead to the field.
 * @param {object} field
 * @param {string} [field.channel] One that has it, if the main set does not.
 * @param {string[]} field.children The names of those below it that are worth showing.
 * @returns {Line[]}
 */
export function excerptOf(page, names, { channel, children }) {
  const suggested = children.slice(0, MOST_SUGGESTED_FIELDS);
  const own = linesOf(page, compose(page, names, { channel, suggested }));

  // Where rules look at its fields, only one of them can be shown.
  const isBare = own.some(
    (line) => line.value === "{}" && pathOf(line.names ?? []) === pathOf(names),
  );
  if (!isBare || children.length === 0) return own;

  const withChild = compose(page, [...names, children[0]], { channel });
  return withChild.faults.length === 0 ? linesOf(page, withChild) : own;
}

/**
 * @param {PagePlans} page
 * @param {ReturnType<typeof compose>} composed
 * @returns {Line[]}
 */
function linesOf({ plans, lacking = [] }, { manifest, root, faults }) {
  const lines = linesOfValue(manifest, { plans, plan: root, depth: 0, names: [] });

  const paths = new Set(lines.map(({ names = [] }) => pathOf(names))).add("");
  const incomplete = lacking.filter((path) => paths.has(path));
  const sentences = [
    ...faults,
    ...incomplete.map(
      (path) => `${path ? `\`${path}\`` : "the object"} requires a field that is not shown`,
    ),
  ];
  if (sentences.length === 0) return lines;

  const warnings = [WARNING, ...sentences.map((sentence) => `#   ${sentence}`)];
  return [
    ...warnings.map((value) => /** @type {Line} */ ({ lead: "", value, sort: "remark" })),
    ...lines,
  ];
}

/**
 * @param {unknown} value
 * @param {Position} position
 * @returns {Line[]}
 */
function linesOfValue(value, position) {
  const inMember = { ...position, depth: position.depth + 1 };
  if (Array.isArray(value) && value.length > 0) {
    return value.flatMap((item) => indented(linesOfValue(item, inMember), "- "));
  }
  if (!(value instanceof Map) || value.size === 0) return [{ lead: "", ...scalarOf(value) }];

  const { plans, plan, depth, names } = position;
  const isMap = plan.in?.[depth] === "map";
  return inReadingOrder([...value.keys()], names).flatMap((key) => {
    const inField = {
      plans,
      plan: planOfField(plans, plan, key),
      depth: 0,
      names: [...names, key],
    };
    const head = { lead: "", key: asYaml(key), names: isMap ? undefined : inField.names };
    const lines = linesOfValue(value.get(key), isMap ? inMember : inField);

    const [first] = lines;
    if (!first.key && !first.lead) return [{ ...first, ...head }];
    return [head, ...(Array.isArray(value.get(key)) ? lines : indented(lines, "  "))];
  });
}

/**
 * @param {Line[]} lines
 * @param {string} firstLead
 */
function indented(lines, firstLead) {
  return lines.map((line, number) => ({
    ...line,
    lead: (number === 0 ? firstLead : "  ") + line.lead,
  }));
}

/**
 * @param {string[]} keys
 * @param {string[]} names Those that lead to their object.
 */
function inReadingOrder(keys, names) {
  const wanted = names.length === 0 ? FIRST_KEYS_OF_ROOT : FIRST_KEYS;
  const others = keys.filter((key) => !wanted.includes(key)).sort();
  return [...wanted.filter((key) => keys.includes(key)), ...others];
}

/**
 * @param {unknown} value
 * @returns {Pick<Line, "value" | "sort">}
 */
function scalarOf(value) {
  if (value instanceof Placeholder) return { value: `<${value.type}>`, sort: "remark" };
  if (typeof value === "string") return { value: asYaml(value), sort: "text" };
  if (typeof value === "bigint") return { value: String(value), sort: "constant" };
  return { value: value instanceof Map ? "{}" : JSON.stringify(value), sort: "constant" };
}

/** @param {string} text */
function asYaml(text) {
  return PLAIN_TEXT.test(text) ? text : JSON.stringify(text);
}
