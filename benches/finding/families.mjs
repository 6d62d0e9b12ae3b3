// The families of queries. Each draws something from the catalog, and asks for it as a reader might.
//
// A query says enough that the drawn thing is a right answer by the words alone. Whatever fits those
// words just as well counts too, such as the same kind in a service's second group.
import fs from "node:fs";
import { wordsOf } from "../../themes/scripts/shared/words.js";
import { asTyped, withSlip } from "./typing.mjs";

/** @import { Random } from "../../tests/e2e/support/random.js" */
/** @import { Catalog, Field, Kind } from "./catalog.mjs" */

/**
 * @typedef {object} Question
 * @property {string} query
 * @property {(found: { kind?: Kind, field?: Field }) => boolean} isRight A kind has no `field`.
 */

/**
 * @typedef {object} Family
 * @property {string} title
 * @property {number} among The right result must be among so many first ones.
 * @property {(random: Random, catalog: Catalog) => Question | null} draw Null asks for another draw.
 * @property {boolean} [isPasted]
 */

const SHORTEST_PREFIX = 4;
const FEWEST_WORDS_OF_DESCRIPTION = 3;
const MOST_WORDS_OF_DESCRIPTION = 8;
/** A word that more of the descriptions have, such as "the", tells nothing. */
const RARE_SHARE = 0.05;
const ONE_WORD_LEFT_OUT_IN = 3;
const FIRST_THREE = 3;

/** `tests/e2e/cluster-errors.test.js` records these, on a Widget with a `spec.limits.maxSize`. */
const RECORDED_ERRORS = fs
  .readFileSync(new URL("errors.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

/** @type {Family[]} */
export const FAMILIES = [
  { title: "a service and a kind", among: 1, draw: serviceAndKind },
  { title: "a kind's prefix", among: 1, draw: prefixOfKind },
  { title: "an error", among: 1, draw: error, isPasted: true },
  { title: "a service and part of a field's words", among: FIRST_THREE, draw: partOfField },
  { title: "a service, a kind and a field", among: FIRST_THREE, draw: wholeField },
  { title: "words of a description", among: FIRST_THREE, draw: wordsOfDescription },
  { title: "a service and a kind, with a slip", among: FIRST_THREE, draw: slipped(serviceAndKind) },
  { title: "part of a field's words, with a slip", among: FIRST_THREE, draw: slipped(partOfField) },
  { title: "a kind and a field, with a slip", among: FIRST_THREE, draw: slipped(wholeField) },
  { title: "a description, with a slip", among: FIRST_THREE, draw: slipped(wordsOfDescription) },
];

/** @type {Family["draw"]} */
function serviceAndKind(random, { kinds }) {
  const { service, name } = random.pick(kinds);
  return {
    query: `${service} ${asTyped(random, name)}`,
    isRight: ({ kind, field }) => !field && kind?.service === service && kind.name === name,
  };
}

/**
 * Takes at least half of the name, and goes on while a kind that is no longer starts in the same way.
 * A prefix that is the whole name of a field or a service, or a kind's plural, asks for that instead.
 * @type {Family["draw"]}
 */
function prefixOfKind(random, { kinds, fields }) {
  const { name } = random.pick(kinds);
  const rivals = kinds.filter((other) => other.name !== name && other.name.length <= name.length);
  const isShared = (prefix) =>
    rivals.some((other) => other.name.toLowerCase().startsWith(prefix.toLowerCase()));

  const half = Math.ceil(name.length / 2);
  let length = Math.max(SHORTEST_PREFIX, half + random.below(half));
  while (length < name.length && isShared(name.slice(0, length))) length += 1;
  if (length >= name.length) return null;

  const prefix = name.slice(0, length);
  const names = [
    ...fields.map((one) => one.name),
    ...kinds.flatMap((one) => [one.service, `${one.name}s`]),
  ];
  if (names.some((other) => other.toLowerCase() === prefix.toLowerCase())) return null;

  return {
    query: random.pick([prefix, prefix.toLowerCase()]),
    isRight: ({ kind, field }) => !field && kind?.name === name,
  };
}

/**
 * Puts a drawn field into a recorded error. One that names no group, or no kind, fits any that has it.
 * @type {Family["draw"]}
 */
function error(random, { fields }) {
  const { about, text } = random.pick(RECORDED_ERRORS);
  const drawn = random.pick(fields);
  const { group, name, version } = drawn.kind;
  const misspelled = withSlip(random, drawn.name);
  if (!misspelled || !drawn.path.startsWith("spec.")) return null;

  const query = text
    .replaceAll("spec.limits.maxSzie", drawn.path.slice(0, -drawn.name.length) + misspelled)
    .replaceAll("spec.limits.maxSize", drawn.path)
    .replaceAll("Widget", name)
    .replaceAll("example.com", group)
    .replaceAll("example.org", `${group.split(".")[0]}.example.org`)
    .replace(/\bv1\b/g, version)
    .replaceAll("\n", " ");

  const isRightKind = (kind) =>
    (!text.includes("Widget") || kind.name === name) &&
    (!text.includes("example.com") || kind.group === group);
  const path = about === "field" ? drawn.path : undefined;
  return { query, isRight: ({ kind, field }) => kind && isRightKind(kind) && field?.path === path };
}

/**
 * Leaves out words of the name, as long as no kind and no shorter name of the service has the rest.
 * @type {Family["draw"]}
 */
function partOfField(random, { kinds, fields }) {
  const drawn = random.pick(fields);
  const { service } = drawn.kind;
  const words = wordsOf(drawn.name);
  const said = words.filter(() => !random.onceIn(ONE_WORD_LEFT_OUT_IN));
  if (said.length === 0 || said.length === words.length) return null;

  const hasAll = (name) => said.every((word) => hasWordLike(name, word));
  const kindsOfService = kinds.filter((kind) => kind.service === service);
  const names = new Set(kindsOfService.flatMap((kind) => kind.fields.map(({ name }) => name)));
  const isShorter = (name) => hasAll(name) && wordsOf(name).length < words.length;
  if ([...names].some(isShorter) || kindsOfService.some(({ name }) => hasAll(name))) return null;

  return {
    query: [service, ...said].join(" "),
    isRight: ({ kind, field }) =>
      field &&
      kind.service === service &&
      hasAll(field.name) &&
      wordsOf(field.name).length === words.length,
  };
}

/**
 * A reader who types "label" or "policies" is content with `labels` or `policy`.
 * @param {string} name
 * @param {string} typed
 */
function hasWordLike(name, typed) {
  return wordsOf(name).some((word) => word.startsWith(typed.replace(/(?<=...)(ie)?s$/, "")));
}

/**
 * Adds parents to the name, one at a time, for as long as they rule out other fields of the kind.
 * @type {Family["draw"]}
 */
function wholeField(random, { fields }) {
  const drawn = random.pick(fields);
  const { service, name, fields: others } = drawn.kind;
  const parents = drawn.path.split(".");
  const said = [parents.pop()];
  const countFitting = (names) => others.filter(({ path }) => fits(names, path.split("."))).length;

  for (const parent of parents.reverse()) {
    if (countFitting([parent, ...said]) < countFitting(said)) said.unshift(parent);
  }
  return {
    query: [service, ...[name, ...said].map((one) => asTyped(random, one))].join(" "),
    isRight: ({ kind, field }) =>
      kind?.service === service && kind.name === name && field?.path === drawn.path,
  };
}

/**
 * Whether the path ends with the last of the names, and has the others in their order.
 * @param {string[]} said
 * @param {string[]} names
 */
function fits(said, names) {
  if (said.at(-1) !== names.at(-1)) return false;

  let found = 0;
  for (const name of names.slice(0, -1)) {
    if (found < said.length - 1 && name === said[found]) found += 1;
  }
  return found === said.length - 1;
}

/** @type {WeakMap<Catalog, { description: string, words: Set<string> }[]>} */
const distinctDescriptions = new WeakMap();

/**
 * Takes neighbouring words, until three are rare and at most three descriptions have those.
 * @type {Family["draw"]}
 */
function wordsOfDescription(random, catalog) {
  if (!distinctDescriptions.has(catalog)) {
    const distinct = [...new Set(catalog.fields.map(({ description }) => description))];
    const split = distinct.map((one) => ({ description: one, words: new Set(wordsOf(one)) }));
    distinctDescriptions.set(catalog, split);
  }
  const all = distinctDescriptions.get(catalog);
  const { description } = random.pick(all);
  const plainWords = description.split(/\s+/).map((word) => word.replace(/[.,]$/, ""));
  const start = random.below(Math.max(1, plainWords.length));

  for (let count = FEWEST_WORDS_OF_DESCRIPTION; count <= MOST_WORDS_OF_DESCRIPTION; count++) {
    const said = plainWords.slice(start, start + count);
    if (said.length < count || said.some((word) => !/^[a-z0-9]+$/i.test(word))) return null;

    const isRare = (word) =>
      all.filter((one) => one.words.has(word)).length < all.length * RARE_SHARE;
    const words = wordsOf(said.join(" ")).filter((word) => word.length > 2 && isRare(word));
    if (words.length < FEWEST_WORDS_OF_DESCRIPTION) continue;

    if (isName(catalog, words)) return null;

    const fitting = all.filter((other) => words.every((word) => other.words.has(word)));
    if (fitting.length <= FIRST_THREE) {
      return { query: said.join(" "), isRight: ({ field }) => field?.description === description };
    }
  }
  return null;
}

/**
 * Whether the words are all in the names of one kind, or in that of a field. They then ask for that.
 * @param {Catalog} catalog
 * @param {string[]} words
 */
function isName({ kinds, fields }, words) {
  const names = new Set([
    ...kinds.map(({ service, name }) => `${service} ${name}`),
    ...fields.map(({ name }) => name),
  ]);
  return [...names].some((name) => words.every((word) => hasWordLike(name, word)));
}

/**
 * @param {Family["draw"]} draw
 * @returns {Family["draw"]}
 */
function slipped(draw) {
  return (random, catalog) => {
    const question = draw(random, catalog);
    const query = question && withSlip(random, question.query);
    return query ? { ...question, query } : null;
  };
}
