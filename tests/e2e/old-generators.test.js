// The same pages, built by the real Hugo and MkDocs and by crdbook: addresses, ids, code and words.
import assert from "node:assert/strict";
import path from "node:path";
import { after, describe, test } from "node:test";
import { host, launch, visit } from "./support/browser.js";
import { build, crd, crdbook, filesIn, run, scratch, write } from "./support/programs.js";

const CODE = "kubectl get pod <name> -o jsonpath='{.a[*].b}' \\\n  --all # a *b* c";

const HEADINGS = `
# Usage

## Usage

## Café & tea: what's \`spec.size\`?

## A -- B (or C)

## Usage

## Own id {#mine}
`;

const HUGO = {
  "hugo.toml": `baseURL = "/"
enableEmoji = true
disableKinds = ["taxonomy", "term", "rss", "sitemap", "home"]
[params]
version = "v1.2"
[markup.goldmark.renderer]
unsafe = true
[markup.goldmark.extensions.typographer]
disable = true
[markup.highlight]
codeFences = false
`,
  "layouts/_default/single.html": "<meta charset=utf-8><div class=prose>{{ .Content }}</div>",
  "layouts/_default/list.html": "<meta charset=utf-8><div class=prose>{{ .Content }}</div>",
  "layouts/shortcodes/state.html": `<p>Since {{ .Get "since" }}: {{ .Inner | markdownify }}</p>`,
  "content/docs/_index.md": "---\ntitle: Docs\n---\nAll about it.",
  "content/docs/Set Up.md": `---\nTitle: Usage\naliases: [/old/setup/, nearby]\n---\n${HEADINGS}`,
  "content/docs/bundle/index.md": "+++\ntitle = 'B'\nslug = 'renamed'\n+++\nA bundle :tada: here.",
  "content/docs/json.md": '{\n"title": "J",\n"url": "/else/where.html"\n}\nOf JSON.',
  "content/docs/code.md": `---
title: Code
slug: snippets
---
Get {{< param "version" >}}, or write \`{{</* param "version" */>}}\`.

{{< state since="1.10" >}}it is *new*{{< /state >}}

\`\`\`sh
${CODE} {{< param "version" >}}
\`\`\`
`,
  "theme/shortcodes/state.md": "Since {{ since }}: {{ body }}",
};

const MKDOCS = {
  "mkdocs.yml": `site_name: Widgets
theme: {name: null, custom_dir: bare}
markdown_extensions:
- admonition
- attr_list
- md_in_html
- pymdownx.details
- pymdownx.superfences
- pymdownx.tabbed: {alternate_style: true}
- pymdownx.snippets: {base_path: parts}
`,
  "bare/main.html": "<meta charset=utf-8><div class=prose>{{ page.content }}</div>",
  "parts/one.md": "The first part.\n",
  "parts/two.sh": `${CODE}\n`,
  "docs/Set Up.md": HEADINGS,
  "docs/section/README.md": "Of a section.",
  "docs/blocks.md": `
!!! note "Take care"
    Inside a *note*.

??? tip "Folded"
    Inside a fold.

=== "Helm"

    \`\`\`sh
    --8<-- "two.sh"
    \`\`\`

--8<--
one.md
; gone.md
--8<--

<figure markdown="span">
  Some **bold** words
  <figcaption>A caption</figcaption>
</figure>

<div markdown>
- An item
</div>
`,
};

const GENERATORS = [
  { name: "Hugo", files: HUGO, command: ["hugo", ["--quiet", "--destination", "old"]], pages: 7 },
  { name: "MkDocs", files: MKDOCS, command: ["mkdocs", ["build", "-q", "-d", "old"]], pages: 3 },
];

const browser = await launch();
after(() => browser.close());

/** What a reader gets of a page. A first heading is its title in crdbook's, and so stands outside the text. */
async function contentOf(page) {
  await page.waitForSelector(".prose", { state: "attached" });
  return page.evaluate(() => {
    const text = document.querySelector(".prose");
    const ids = [...document.querySelectorAll("h1[id], .prose h2")].map(({ id }) => id);
    for (const extra of text.querySelectorAll("h1, button, [role=tablist]")) extra.remove();
    return {
      ids,
      code: [...text.querySelectorAll("pre")].map((block) => block.textContent.trimEnd()),
      words: text.textContent.replace(/\s+/g, ""),
    };
  });
}

function addressesOf(site) {
  const files = filesIn(site, /\.html$/).filter((file) => file !== "404.html");
  return files.map((file) => encodeURI(file.replace(/index\.html$/, "")));
}

for (const { name, files, command, pages } of GENERATORS) {
  describe(`the pages of ${name}`, () => {
    test("have the same addresses, ids, code and words after `init`", async (t) => {
      const cwd = scratch({ ...files, "crds/widget.json": crd("Widget", {}) });
      crdbook(["init"], { cwd });
      const theme = Object.keys(files).some((file) => file.startsWith("theme/"))
        ? "theme"
        : "default";
      const moved = await host(build(["--theme", theme], { cwd }));
      run(...command, { cwd });
      write(cwd, { "old/404.html": "" });
      const old = await host(path.join(cwd, "old"));

      const addresses = addressesOf(path.join(cwd, "old"));
      assert.equal(addresses.length, pages);
      const page = await visit(t, browser, "about:blank");
      for (const address of addresses) {
        // An alias is a page that leads on, though not below the path of this host.
        const answer = await (await fetch(old + address)).text();
        const [, aliasOf] = answer.match(/url=\/([^"]*)"/) ?? [];
        await page.goto(old + (aliasOf ?? address));
        const before = await contentOf(page);

        await page.goto(moved + address, { waitUntil: "commit" });
        assert.deepEqual(await contentOf(page), before, address);
      }
    });
  });
}
