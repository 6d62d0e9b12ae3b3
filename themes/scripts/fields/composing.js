// Puts together a manifest that sets one field, from the plans that crdbook wrote into the page.
//
// `crates/core/src/example/excerpts/` makes them. An object is a `Map` here, so any name can be a key.
import { pathOf } from "../shared/paths.js";

/**
 * How to write one field.
 * @typedef {object} Plan
 * @property {("list" | "map")[]} [in] The containers around its content. The outermost comes first.
 * @property {string} [type] That of its content, unless it is an object.
 * @property {string[]} [required]
 * @property {Record<string, number>} [fields] The numbers of their plans. Any other is a string.
 * @property {boolean} [watched] Whether rules look at fields below it, so none can be added freely.
 * @property {Solution[]} [solutions] The first has an empty path. A parent's precedes its children's.
 */

/**
 * A checked value in which the field at the path is set, with what it still breaks.
 * @typedef {[path: string, value: unknown, faults: string[]]} Solution
 */

/**
 * @typedef {object} PagePlans
 * @property {{ channel: string | null, header: object, root: number }[]} sets The main set comes first.
 * @property {Plan[]} plans
 * @property {string[]} [lacking] The paths of the objects that require a field which the site hides.
 */

/** @typedef {{ plans: Plan[], suggested: string[], faults: Set<string> }} Work */

/** It stands for any value of its type. */
export class Placeholder {
  /** @param {string} type */
  constructor(type) {
    this.type = type;
  }
}

const STRING_OR_LONG_INTEGER = /"(?:[^"\\]|\\.)*"|(?<=[:,[])(-?\d{16,})(?![.\de])/g;
/** No text has this character, which Unicode keeps for the use of programs. */
const DIGITS_MARK = "\ufdd0";
const MARKED_DIGITS = /^\ufdd0-?\d+$/;

const ANY_KEY = "<key>";
/** @type {Plan} */
const STRING_PLAN = { type: "string" };

/**
 * A number of JavaScript would round a large `int64`, perhaps past its bound.
 * @param {string} json
 * @returns {PagePlans}
 */
export function parsePlans(json) {
  const marked = json.replace(STRING_OR_LONG_INTEGER, (text, digits) =>
    digits ? JSON.stringify(DIGITS_MARK + digits) : text,
  );
  return JSON.parse(marked, (_, value) =>
    typeof value === "string" && MARKED_DIGITS.test(value)
      ? BigInt(value.slice(DIGITS_MARK.length))
      : value,
  );
}

/**
 * @param {PagePlans} page
 * @param {string[]} names Those that lead to the field.
 * @param {object} [options]
 * @param {string} [options.channel] One that has the field, if the main set does not.
 * @param {string[]} [options.suggested] Fields to show in it, if it would be an empty object.
 */
export function compose({ sets, plans }, names, { channel, suggested = [] } = {}) {
  const set = sets.find((one) => one.channel === channel) ?? sets[0];
  const root = plans[set.root];

  /** @type {Work} */
  const work = { plans, suggested, faults: new Set() };
  const manifest = fill(work, root, root.solutions ? undefined : fromJson(set.header), names);
  return { manifest, root, faults: [...work.faults] };
}

/**
 * @param {Plan[]} plans
 * @param {Plan} parent
 * @param {string} name
 */
export function planOfField(plans, { fields = {} }, name) {
  return Object.hasOwn(fields, name) ? plans[fields[name]] : STRING_PLAN;
}

/**
 * Gives a value for the plan's field, in which the field at `names` is set.
 * @param {Work} work
 * @param {Plan} plan
 * @param {unknown} given What a solution further out has in this place.
 * @param {string[] | null} names Null for a field that is only there because it is required.
 * @returns {unknown}
 */
function fill(work, plan, given, names) {
  const [path, solved, faults = []] = solutionFor(plan, names ?? []) ?? [];
  const isSolutionNeeded = solved !== undefined && (given === undefined || path !== "");
  // What a field's own solution breaks is broken wherever the field is set.
  for (const fault of solved === undefined ? [] : faults) {
    work.faults.add(fault);
  }
  const value = isSolutionNeeded ? fromJson(solved) : given;

  const isDone = value !== undefined && !names?.length && !isEmpty(value);
  return isDone ? value : fillContainers(work, plan, plan.in ?? [], value, names);
}

/**
 * The solution for the nearest field on the way that has one.
 * @param {Plan} plan
 * @param {string[]} names
 */
function solutionFor({ solutions = [] }, names) {
  const path = `${pathOf(names)}.`;
  return solutions.findLast(([own]) => own === "" || path.startsWith(`${own}.`));
}

/**
 * Goes through the lists and maps around the content, and gives each a member where it must.
 * @param {Work} work
 * @param {Plan} plan
 * @param {("list" | "map")[]} containers
 * @param {unknown} value
 * @param {string[] | null} names
 * @returns {unknown}
 */
function fillContainers(work, plan, [container, ...inner], value, names) {
  if (!container) return fillContent(work, plan, value, names);
  // A rule may want it empty.
  if (value !== undefined && !names?.length) return value;

  const members = new Map(Array.isArray(value) || value instanceof Map ? value.entries() : []);
  const keys = [...members.keys()];
  const depthOf = (/** @type {unknown} */ key) => depthIn(members.get(key), names ?? []);
  const [key = container === "list" ? 0 : ANY_KEY] = keys.sort((a, b) => depthOf(b) - depthOf(a));

  members.set(key, fillContainers(work, plan, inner, members.get(key), names));
  return container === "list" ? [...members.values()] : members;
}

/**
 * @param {Work} work
 * @param {Plan} plan
 * @param {unknown} value
 * @param {string[] | null} names
 */
function fillContent(work, plan, value, names) {
  if (plan.type === "array") return value ?? [];
  if (plan.type) return value ?? new Placeholder(plan.type);

  const object = value instanceof Map ? value : new Map();
  const fillField = (/** @type {string} */ name, /** @type {string[] | null} */ rest) =>
    object.set(name, fill(work, planOfField(work.plans, plan, name), object.get(name), rest));

  if (names?.length) fillField(names[0], names.slice(1));
  for (const name of plan.required ?? []) {
    if (!object.has(name)) fillField(name, null);
  }
  // A bare `{}` would say nothing about the field that the reader is at.
  if (names?.length === 0 && object.size === 0 && !plan.watched) {
    for (const name of work.suggested) {
      fillField(name, null);
    }
  }
  return object;
}

/**
 * How many of the names the value has, one inside the other.
 * @param {unknown} value
 * @param {string[]} names
 * @returns {number}
 */
function depthIn(value, names) {
  if (value instanceof Map && value.has(names[0])) {
    return 1 + depthIn(value.get(names[0]), names.slice(1));
  }
  const members = Array.isArray(value) || value instanceof Map ? [...value.values()] : [];
  return Math.max(0, ...members.map((member) => depthIn(member, names)));
}

/** @param {unknown} value */
function isEmpty(value) {
  return value instanceof Map && value.size === 0;
}

/**
 * @param {unknown} json
 * @returns {unknown}
 */
function fromJson(json) {
  if (Array.isArray(json)) return json.map(fromJson);
  if (json === null || typeof json !== "object") return json;
  return new Map(Object.entries(json).map(([key, value]) => [key, fromJson(value)]));
}
