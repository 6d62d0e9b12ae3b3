// The portable flavour, through the real engines.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { evaluate } from "@mdx-js/mdx";
import { createElement } from "react";
import * as runtime from "react/jsx-runtime";
import { renderToStaticMarkup } from "react-dom/server";
import remarkGfm from "remark-gfm";
import { launch } from "./support/browser.js";
import { cases, crd, crdbook, pathsIn, read, run, samples, scratch } from "./support/programs.js";

/** Each part of this means something to one of the engines. */
const AWKWARD_TEXT =
  "import <name>, {{ .A }}, {% if x %}, {{< b >}}, --flag, \"quoted\" 'words'... a|b \\| " +
  "*c* __d__ $e$ :smile: (c) 1/2 &amp; www.example.com a@example.com";

/** More of the same sort, from the descriptions and patterns in `tests/cases`. */
const AWKWARD_IN_CASES = [
  "<schema>.<table>",
  "{% if urgent %}, {% endraw %}, {# a remark",
  "^(fast|safe)(\\|[a-z]*-[a-z]*){0,2}$",
  "-----BEGIN CERTIFICATE-----",
  "\\\\files\\_new",
];

/** A kind that has the awkward text in a paragraph and in table cells. */
function awkwardKind() {
  const definition = crd("Awkward", {
    description: AWKWARD_TEXT,
    properties: { text: { type: "string", default: "{{ x }}", description: AWKWARD_TEXT } },
    required: ["text"],
  });
  definition.spec.versions[0].schema.openAPIV3Schema.description = AWKWARD_TEXT;
  return definition;
}

const sources = [
  samples,
  scratch({ "awkward.json": awkwardKind() }),
  ...pathsIn(cases, /^(text|names|schema|versions)-.*yaml$/),
];
const markdown = crdbook(["markdown", ...sources, "--flavor", "portable", "--output", "-"]);

// The engines. Each turns the Markdown into HTML.

async function renderWithMdx() {
  const { default: content } = await evaluate(markdown, { ...runtime, remarkPlugins: [remarkGfm] });
  return renderToStaticMarkup(createElement(content));
}

function renderWithPythonMarkdown() {
  const extensions = ["-x", "tables", "-x", "fenced_code", "-x", "toc"];
  return run("/usr/bin/python3", ["-m", "markdown", ...extensions], { input: markdown });
}

function renderWithHugo() {
  const cwd = scratch({
    "hugo.toml": "",
    "layouts/index.html": "{{ .Content }}",
    "content/_index.md": `---\ntitle: API\n---\n${markdown}`,
  });
  run("hugo", [], { cwd });
  return read(cwd, "public/index.html");
}

function renderWithKramdown() {
  const libraries = ["-rliquid", "-rkramdown", "-rkramdown-parser-gfm"];
  const script = `
    text = Liquid::Template.parse(STDIN.read, error_mode: :strict).render!
    print Kramdown::Document.new(text, input: 'GFM', hard_wrap: false).to_html
  `;
  return run("ruby", ["-Eutf-8", ...libraries, "-e", script], { input: markdown });
}

/** What a reader would find in the HTML. This runs in the browser. */
function readHtml(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");

  function all(selector) {
    return [...body.querySelectorAll(selector)];
  }

  function textOf(element) {
    return element.textContent.replace(/\s+/g, " ").trim();
  }

  return {
    rows: all("tr").map((row) => [...row.cells].map(textOf)),
    paragraphs: all("p").map(textOf),
    ids: all("[id]").map(({ id }) => id),
    linkedIds: all("a[href^='#']").map((link) => link.getAttribute("href").slice(1)),
    liveMarkup: all("script, style, img, a[href^=javascript]").map(({ outerHTML }) => outerHTML),
  };
}

const browser = await launch();
after(() => browser.close());
const page = await browser.newPage();
const viaMdx = await page.evaluate(readHtml, await renderWithMdx());

for (const { name, render, givesHeadingsIds } of [
  // Docusaurus adds GitHub's ids to MDX, and the other tests follow those.
  { name: "MDX", render: renderWithMdx, givesHeadingsIds: false },
  { name: "Python-Markdown", render: renderWithPythonMarkdown, givesHeadingsIds: true },
  { name: "Hugo", render: renderWithHugo, givesHeadingsIds: true },
  { name: "kramdown with Liquid", render: renderWithKramdown, givesHeadingsIds: true },
]) {
  describe(name, () => {
    let shown;
    before(async () => {
      shown = await page.evaluate(readHtml, await render());
    });

    test("shows every row of every table", () => {
      const tableLines = markdown.split("\n").filter((line) => line.startsWith("| "));
      const rowLines = tableLines.filter((line) => !line.startsWith("| ---"));

      assert.equal(shown.rows.length, rowLines.length);
    });

    test("shows the same cells as MDX", () => {
      assert.deepEqual(shown.rows, viaMdx.rows);
    });

    test("shows every word and symbol of a paragraph", () => {
      assert.ok(shown.paragraphs.includes(AWKWARD_TEXT), `no paragraph reads: ${AWKWARD_TEXT}`);
    });

    test("shows every word and symbol of a cell", () => {
      const row = shown.rows.find(([field, type]) => field === "text" && type.includes("required"));
      assert.deepEqual(row, ["text", "string, required", `${AWKWARD_TEXT} · Default: "{{ x }}"`]);

      const descriptions = shown.rows.map(([, , description]) => description).join("\n");
      const lost = AWKWARD_IN_CASES.filter((text) => !descriptions.includes(text));
      assert.deepEqual(lost, []);
    });

    test("makes no script, style or image of a description", () => {
      assert.deepEqual(shown.liveMarkup, []);
    });

    if (givesHeadingsIds) {
      test("has a target for every link within the page", () => {
        const missing = shown.linkedIds.filter((id) => !shown.ids.includes(id));

        assert.deepEqual(missing, []);
      });
    }
  });
}
