// The AsciiDoc flavour, through Asciidoctor.
import assert from "node:assert/strict";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { awkwardSources, readHtml, testAwkwardText } from "./support/awkward.js";
import { launch } from "./support/browser.js";
import { build, corpus, crd, crdbook, read, run, samples, scratch } from "./support/programs.js";

/** Descriptions are made of these pieces, most of which mean something in AsciiDoc. */
const PIECES = [
  ...[" ", " ", " ", "\n", "\n\n", "\n- ", "\n  - ", "\n1. ", "\n3. ", "\n    ", "\n```\n"],
  ...["\n\n= ", "\n\n. ", "\n\n.", "\n\na. ", "\n\nNOTE: ", "\n\n// ", "\n\n:a: ", "\n\n'''"],
  ...["\n----\n", "\n|===\n", "\n\n[x]\n", "\ninclude::x[]\n", "\nifdef::x[]\n", " +\n", "<1>\n"],
  ...["`", "`", "``", "*", "**", "_", "__", "#", "^", "~", "+", "++", "$$", "|", "\\", "&", '"'],
  ...["'", "&amp;", "&#42;", "<", ">", "<<", ">>", "<script>", "[", "]", "[[", "]]", "((", "))"],
  ...["{", "}", "{nbsp}", ":", "::", ";;", "--", " -- ", "...", "->", "=>", "(C)", "(", ")", "é"],
  ...["²_", "_²"],
  ...["pass:[", "image:x[", "link:x[", "footnote:[", "a@example.com", " https://example.com/a_b "],
];
const FIELD_NAMES = ["a", "b", "a-b", "a_b", "items", "é", "x|y", "<b>", "`", "[z]", "*", "a,b"];

/** The elements and classes that crdbook's own markup may bring into a row. */
const OWN_MARKUP = [
  "td, p, br, ul, ol, li, pre, code, strong, em",
  "div.content, div.paragraph, div.ulist, div.olist, div.listingblock",
  "a[href^='#'], a[href^='https://example.com/a']",
].join(", ");

const browser = await launch();
after(() => browser.close());
const page = await browser.newPage();

/** Any warning fails, such as that of a table with a broken row, or of an unknown id. */
function asciidoctor(text) {
  const flags = ["--embedded", "--verbose", "--failure-level", "INFO", "--out-file", "-", "-"];
  return run("asciidoctor", flags, { input: text, env: { ...process.env, LANG: "C.UTF-8" } });
}

function render(sources, layout) {
  const flags = ["--flavor", "asciidoc", "--layout", layout, "--output", "-"];
  return asciidoctor(crdbook(["markdown", ...sources, ...flags]));
}

/** Returns a function that picks from a list. The seed is fixed, so a failure repeats. */
function picker(seed) {
  let state = seed;
  return (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
}

function randomDescription(pick) {
  let text = "";
  for (let number = 0; number < 6; number++) {
    text += `${pick(PIECES)}${pick(PIECES)}word${number}x${pick(PIECES)}`;
  }
  return text;
}

function randomSchema(pick, depth) {
  const description = randomDescription(pick);
  const shape = depth === 0 ? "string" : pick(["string", "list", "object", "object"]);
  if (shape === "string") {
    const pattern = `^${pick(PIECES)}${pick(PIECES)}x$`;
    return { type: "string", description, pattern, maxLength: pick([71, 72, 73]) };
  }

  const properties = {};
  for (let count = 0; count < 6; count++) {
    properties[pick(FIELD_NAMES)] = randomSchema(pick, depth - 1);
  }
  const object = { type: "object", properties };
  return shape === "list"
    ? { type: "array", description, maxItems: pick([81, 82]), items: object }
    : { ...object, description };
}

/** Follows the links down from the table of `spec`. This runs in the browser. */
function readRowsByPath([html, ownMarkup]) {
  const document = new DOMParser().parseFromString(html, "text/html");
  const rows = {};

  function tableAt(link) {
    const heading = document.getElementById(link.getAttribute("href").slice(1));
    return heading.parentElement.querySelector("table");
  }

  function addRows(table, prefix) {
    for (const row of table.tBodies[0].rows) {
      const path = prefix + row.cells[0].textContent;
      const foreign = [...row.querySelectorAll(`:not(${ownMarkup})`)];
      rows[path] = { text: row.cells[2].textContent, foreign: foreign.map((e) => e.outerHTML) };

      const link = row.querySelector("a[href^='#']");
      if (link) addRows(tableAt(link), `${path}.`);
    }
  }

  addRows(tableAt(document.querySelector("table a")), "");
  return rows;
}

/** The words and facts of each field below `spec` on a kind's page. This runs in the browser. */
function readFieldsOfSite(html) {
  const document = new DOMParser().parseFromString(html, "text/html");
  // "Read on" is a control, and no word of the description.
  for (const control of document.querySelectorAll(".rest summary")) control.remove();

  const fields = {};
  for (const field of document.querySelectorAll(".field[id^='spec.']")) {
    const parts = [...field.children].filter((part) => !part.matches(".head, details"));
    fields[field.id] = parts.map((part) => part.textContent).join("");
  }
  return fields;
}

/** The colon after a label, and the number of an item, are written differently in each. */
function symbolsOf(text) {
  return text.replace(/\(\d\)/g, "").replace(/[\s:]/g, "");
}

for (const layout of ["paths", "types"]) {
  describe(`with the layout by ${layout}`, () => {
    let shown;
    before(async () => {
      shown = await page.evaluate(readHtml, render(awkwardSources, layout));
    });

    testAwkwardText(() => shown, " ");

    test("has one target for every link within the page", () => {
      const missing = shown.linkedIds.filter((id) => !shown.ids.includes(id));

      assert.deepEqual(missing, []);
      assert.equal(new Set(shown.ids).size, shown.ids.length);
    });

    test("leads to every generated field, and says of it what the site does", async () => {
      const pick = picker(layout.length + layout.charCodeAt(0));
      const properties = {};
      for (let number = 0; number < 40; number++) {
        properties[`f${number}`] = randomSchema(pick, 3);
      }
      const source = scratch({ "widget.json": crd("Widget", { properties }) });
      const site = read(build([source]), "example.com/Widget/v1/index.html");

      const expected = await page.evaluate(readFieldsOfSite, site);
      const rows = await page.evaluate(readRowsByPath, [render([source], layout), OWN_MARKUP]);

      assert.ok(Object.keys(expected).length > 500);
      for (const [field, text] of Object.entries(expected)) {
        assert.equal(symbolsOf(rows[field].text), symbolsOf(text), `at ${field}`);
        assert.deepEqual(rows[field].foreign, [], `at ${field}`);
      }
    });
  });
}

test("a paragraph after an inner list stays with the outer item", async () => {
  const description = "So:\n\n- outer\n  - inner\n    - innermost\n\n  after";
  const source = scratch({ "widget.json": crd("Widget", { description }) });
  await page.setContent(render([source], "paths"));

  const items = await page.locator("td li", { hasText: "after" }).count();

  assert.equal(items, 1);
});

test("Asciidoctor has no warning for real CRDs", () => {
  for (const folder of [samples, ...corpus]) {
    assert.match(render([folder], "types"), /<table/);
  }
});

test("the index of a split reference leads to its pages", async () => {
  const output = path.join(scratch(), "api");
  crdbook(["markdown", samples, "--flavor", "asciidoc", "--split=group", "--output", output]);

  const index = asciidoctor(read(output, "index.adoc"));
  const links = [...index.matchAll(/href="(.*?)\.html(?:#(.*?))?"/g)];

  assert.ok(links.length > 0);
  for (const [, stem, id] of links) {
    const { ids } = await page.evaluate(readHtml, asciidoctor(read(output, `${stem}.adoc`)));
    assert.ok(id === undefined || ids.includes(id), `${stem} has no #${id}`);
  }
});
