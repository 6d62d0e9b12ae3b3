// The portable flavour, through the real engines.
import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { evaluate } from "@mdx-js/mdx";
import { createElement } from "react";
import * as runtime from "react/jsx-runtime";
import { renderToStaticMarkup } from "react-dom/server";
import remarkGfm from "remark-gfm";
import { launch } from "./support/browser.js";
import { cases, crd, crdbook, filesIn, read, run, samples, scratch } from "./support/programs.js";

const TYPED =
  "import <name>, {{ .A }}, {% if x %}, {{< b >}}, --flag, \"quoted\" 'words'... a|b \\| *c* __d__ $e$ :smile: (c) 1/2 &amp; www.example.com a@example.com";
const awkward = crd("Awkward", {
  description: TYPED,
  properties: { text: { type: "string", default: "{{ x }}", description: TYPED } },
  required: ["text"],
});
awkward.spec.versions[0].schema.openAPIV3Schema.description = TYPED;
const sources = [
  samples,
  scratch({ "awkward.json": awkward }),
  ...filesIn(cases, /^(text|names|schema|versions)-.*yaml$/).map((name) => path.join(cases, name)),
];
const markdown = crdbook(["markdown", ...sources, "--flavor", "portable", "--output", "-"]);

const ENGINES = {
  async MDX() {
    const { default: content } = await evaluate(markdown, {
      ...runtime,
      remarkPlugins: [remarkGfm],
    });
    return renderToStaticMarkup(createElement(content));
  },
  "Python-Markdown": () =>
    run("/usr/bin/python3", ["-m", "markdown", "-x", "tables", "-x", "fenced_code", "-x", "toc"], {
      input: markdown,
    }),
  Hugo() {
    const cwd = scratch({
      "hugo.toml": "",
      "layouts/index.html": "{{ .Content }}",
      "content/_index.md": `---\ntitle: API\n---\n${markdown}`,
    });
    run("hugo", [], { cwd });
    return read(cwd, "public/index.html");
  },
  "kramdown with Liquid"() {
    const script =
      "print Kramdown::Document.new(Liquid::Template.parse(STDIN.read, error_mode: :strict).render!, input: 'GFM', hard_wrap: false).to_html";
    return run(
      "ruby",
      ["-Eutf-8", "-rliquid", "-rkramdown", "-rkramdown-parser-gfm", "-e", script],
      { input: markdown },
    );
  },
};

const browser = await launch();
after(() => browser.close());
const page = await browser.newPage();

function parsed(html) {
  return page.evaluate((source) => {
    const { body } = new DOMParser().parseFromString(source, "text/html");
    const all = (selector) => [...body.querySelectorAll(selector)];
    const words = (node) => node.textContent.replace(/\s+/g, " ").trim();
    return {
      rows: all("tr").map((row) => [...row.cells].map(words)),
      paragraphs: all("p").map(words),
      ids: all("[id]").map(({ id }) => id),
      anchors: all("a[href^='#']").map((link) => link.getAttribute("href").slice(1)),
      live: all("script, style, img, a[href^=javascript]").length,
    };
  }, html);
}

for (const [name, render] of Object.entries(ENGINES)) {
  test(`${name} shows every word and symbol`, async () => {
    const { rows, paragraphs, ids, anchors, live } = await parsed(await render());
    assert.equal(
      rows.length,
      markdown.split("\n").filter((line) => line.startsWith("| ") && !line.startsWith("| ---"))
        .length,
    );
    assert.deepEqual(
      rows.find(([field, type]) => field === "text" && type.includes("required")),
      ["text", "string, required", `${TYPED} · Default: "{{ x }}"`],
    );
    assert.ok(paragraphs.includes(TYPED));
    const cells = rows.map((row) => row[2]).join("\n");
    for (const typed of [
      "<schema>.<table>",
      "{% if urgent %}, {% endraw %}, {# a remark",
      "^(fast|safe)(\\|[a-z]*-[a-z]*){0,2}$",
      "-----BEGIN CERTIFICATE-----",
      "\\\\files\\_new",
    ]) {
      assert.ok(cells.includes(typed), typed);
    }
    assert.equal(live, 0);
    assert.deepEqual(rows, (await parsed(await ENGINES.MDX())).rows);
    // MDX itself gives headings no ids. Docusaurus adds GitHub's, which the other tests follow.
    if (name !== "MDX")
      assert.deepEqual(
        anchors.filter((anchor) => !ids.includes(anchor)),
        [],
      );
  });
}
