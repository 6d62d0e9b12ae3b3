// The portable flavour, through the real engines.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { evaluate } from "@mdx-js/mdx";
import { createElement } from "react";
import * as runtime from "react/jsx-runtime";
import { renderToStaticMarkup } from "react-dom/server";
import remarkGfm from "remark-gfm";
import { awkwardSources, readHtml, testAwkwardText } from "./support/awkward.js";
import { launch } from "./support/browser.js";
import { crdbook, read, run, scratch } from "./support/programs.js";

// The engines. Each turns the Markdown into HTML.

async function renderWithMdx(markdown) {
  const { default: content } = await evaluate(markdown, { ...runtime, remarkPlugins: [remarkGfm] });
  return renderToStaticMarkup(createElement(content));
}

function renderWithPythonMarkdown(markdown) {
  const extensions = ["-x", "tables", "-x", "fenced_code", "-x", "toc"];
  return run("/usr/bin/python3", ["-m", "markdown", ...extensions], { input: markdown });
}

function renderWithHugo(markdown) {
  const cwd = scratch({
    "hugo.toml": "",
    "layouts/index.html": "{{ .Content }}",
    "content/_index.md": `---\ntitle: API\n---\n${markdown}`,
  });
  run("hugo", [], { cwd });
  return read(cwd, "public/index.html");
}

function renderWithKramdown(markdown) {
  const libraries = ["-rliquid", "-rkramdown", "-rkramdown-parser-gfm"];
  const script = `
    text = Liquid::Template.parse(STDIN.read, error_mode: :strict).render!
    print Kramdown::Document.new(text, input: 'GFM', hard_wrap: false).to_html
  `;
  return run("ruby", ["-Eutf-8", ...libraries, "-e", script], { input: markdown });
}

const ENGINES = [
  // Docusaurus adds GitHub's ids to MDX, and the other tests follow those.
  { name: "MDX", render: renderWithMdx, givesHeadingsIds: false },
  { name: "Python-Markdown", render: renderWithPythonMarkdown, givesHeadingsIds: true },
  { name: "Hugo", render: renderWithHugo, givesHeadingsIds: true },
  { name: "kramdown with Liquid", render: renderWithKramdown, givesHeadingsIds: true },
];

const browser = await launch();
after(() => browser.close());
const page = await browser.newPage();

function describeEngine({ name, render, givesHeadingsIds }, layout) {
  describe(`${name}, with the layout by ${layout}`, () => {
    const flags = ["--flavor", "portable", "--layout", layout, "--output", "-"];
    const markdown = crdbook(["markdown", ...awkwardSources, ...flags]);

    let shown;
    before(async () => {
      shown = await page.evaluate(readHtml, await render(markdown));
    });

    test("shows every row of every table", () => {
      const tableLines = markdown.split("\n").filter((line) => line.startsWith("| "));
      const rowLines = tableLines.filter((line) => !line.startsWith("| ---"));

      assert.equal(shown.rows.length, rowLines.length);
    });

    test("shows the same cells as MDX", async () => {
      const viaMdx = await page.evaluate(readHtml, await renderWithMdx(markdown));

      assert.deepEqual(shown.rows, viaMdx.rows);
    });

    testAwkwardText(() => shown, " · ");

    if (givesHeadingsIds) {
      test("has a target for every link within the page", () => {
        const missing = shown.linkedIds.filter((id) => !shown.ids.includes(id));

        assert.deepEqual(missing, []);
      });
    }
  });
}

for (const engine of ENGINES) {
  describeEngine(engine, "paths");
  describeEngine(engine, "types");
}
