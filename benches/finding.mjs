// How often search finds a field that a reader has in mind, in Chromium.
// Run `tests/e2e/run installed.test.js` once, to install it.
//
//   node benches/finding.mjs SITE [SEED]
import fs from "node:fs";
import path from "node:path";
import { host, launch } from "../tests/e2e/support/browser.js";
import { Random } from "../tests/e2e/support/random.js";
import { wordsOf } from "../themes/scripts/shared/words.js";
import { gzippedKib, timeSearch } from "./support.mjs";

const DRAWN_FIELDS = 500;
const FIRST_RESULTS = 5;
/** One query in this many starts with an empty cache and is typed key by key, to weigh it. */
const WEIGHED_EVERY = 20;
const SHORTEST_WORD_WITH_SLIP = 3;
/** The address of a kind, which leads to its default version. It may start with a project. */
const REDIRECT = /^(?:([^/]+)\/)?([^/]+\.[^/]+)\/([A-Z][^/]*)\/index\.html$/;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/**
 * @typedef {object} Field
 * @property {string} service The first part of its group or, among many projects, its project.
 * @property {string} kind
 * @property {string} path
 * @property {string[]} allPaths Those of all the fields of its kind.
 */

const [site, seed = "1"] = process.argv.slice(2);
const random = new Random(seed);
const everyField = readFields();
const drawn = Array.from({ length: DRAWN_FIELDS }, () => random.pick(everyField));
console.log(`${DRAWN_FIELDS} of ${everyField.length} fields, with the seed ${seed}`);

const root = await host(path.resolve(site));
const browser = await launch();
const page = await browser.newPage();
/** @type {string[]} */
let requested = [];
page.on("request", (request) => requested.push(request.url()));

await measure("service, kind and name; any field of that name counts", askByName, hasSameName);
await measure("with the parents that tell it apart; only that field counts", askExactly, isSame);
await measure("the same with one slip", (field) => withSlip(askExactly(field)), isSame);
await browser.close();

/**
 * Reads the fields from the default page of each kind, and not from the index that is under test.
 * @returns {Field[]}
 */
function readFields() {
  const files = fs.readdirSync(site, { recursive: true }).sort();
  const redirects = files.filter((file) => REDIRECT.test(file));
  return redirects.flatMap((redirect) => {
    const [, project, group, kind] = redirect.match(REDIRECT);
    const service = project ?? group.split(".")[0];
    const [, target] = fs.readFileSync(path.join(site, redirect), "utf8").match(/href="(.*?)"/);
    const html = fs.readFileSync(path.join(site, path.dirname(redirect), target), "utf8");

    // Copies of the ids let go of the page that they were cut from.
    const ids = [...html.matchAll(/<div class="field" id="(.*?)"/g)].map(([, id]) => id);
    const allPaths = JSON.parse(JSON.stringify(ids));
    return allPaths.map((id) => ({ service, kind, path: id, allPaths }));
  });
}

/**
 * @param {string} title
 * @param {(field: Field) => string} ask
 * @param {(field: Field, path: string) => boolean} isHit
 */
async function measure(title, ask, isHit) {
  let hits = 0;
  const weights = [];
  for (const [position, field] of drawn.entries()) {
    const query = ask(field);
    if (position % WEIGHED_EVERY === 0) weights.push(await weigh(query));
    await page.evaluate(timeSearch, query);

    const links = await page.$$eval("dialog a", (all) => all.map((link) => link.href));
    if (links.slice(0, FIRST_RESULTS).some((link) => leadsTo(link, field, isHit))) {
      hits += 1;
    } else if (process.env.SHOW_MISSES) {
      console.log(`  missed ${field.kind}.${field.path} with "${query}"`);
    }
  }

  const share = ((100 * hits) / drawn.length).toFixed(1);
  console.log(`${title}: ${share}%, and at most ${Math.max(...weights)} KiB`);
}

/** @param {string} query */
async function weigh(query) {
  await page.goto(`${root}index.html`);
  requested = [];
  await page.locator(".open-search").click();

  for (let length = 1; length < query.length; length++) {
    await page.evaluate(timeSearch, query.slice(0, length));
  }
  await page.evaluate(timeSearch, `${query} `);
  return gzippedKib(requested, root, site);
}

/**
 * Two groups of one service, such as its namespaced and its cluster-wide one, count alike.
 * @param {string} link
 * @param {Field} field
 * @param {(field: Field, path: string) => boolean} isHit
 */
function leadsTo(link, field, isHit) {
  const [address, fragment = ""] = link.slice(root.length).split("#");
  const parts = address.split("/");
  const isInKind = parts[0].split(".")[0] === field.service && parts.at(-3) === field.kind;
  return isInKind && isHit(field, decodeURIComponent(fragment));
}

/**
 * @param {Field} field
 * @param {string} found
 */
function isSame(field, found) {
  return found === field.path;
}

/**
 * @param {Field} field
 * @param {string} found
 */
function hasSameName(field, found) {
  return found.split(".").at(-1) === field.path.split(".").at(-1);
}

/** @param {Field} field */
function askByName({ service, kind, path: fieldPath }) {
  return [service, ...[kind, fieldPath.split(".").at(-1)].map(asTyped)].join(" ");
}

/**
 * Adds parents to the name, one at a time, for as long as they rule out other fields of the kind.
 * @param {Field} field
 */
function askExactly({ service, kind, path: fieldPath, allPaths }) {
  const names = fieldPath.split(".");
  const said = [names.pop()];
  const rivalsOf = (words) => allPaths.filter((other) => fits(words, other.split("."))).length;

  for (const parent of names.reverse()) {
    if (rivalsOf([parent, ...said]) < rivalsOf(said)) said.unshift(parent);
  }
  return [service, ...[kind, ...said].map(asTyped)].join(" ");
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

/**
 * People type a name as it is, as words, in Terraform's style, or without its capitals.
 * @param {string} name
 */
function asTyped(name) {
  const words = wordsOf(name).join(" ");
  return random.pick([name, words, words, words.replaceAll(" ", "_"), name.toLowerCase()]);
}

/**
 * Drops, doubles, replaces or swaps one letter of one word.
 * @param {string} query
 */
function withSlip(query) {
  const words = [...query.matchAll(/[A-Za-z][a-z]*/g)];
  const word = random.pick(words.filter(([text]) => text.length >= SHORTEST_WORD_WITH_SLIP));
  const at = word.index + random.pick([...word[0].slice(1)].map((_, offset) => offset));

  const [before, letter, next, after] = [
    query.slice(0, at),
    query[at],
    query[at + 1],
    query.slice(at + 2),
  ];
  const wrong = random.pick(LETTERS.filter((other) => other !== next));
  const slip = random.pick([letter, letter + next + next, letter + wrong, next + letter]);
  return before + slip + after;
}
