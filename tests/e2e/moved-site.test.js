// A site that has taken another's place, in a browser: its redirects, diagrams and guides of releases.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible, host, launch, search, visit } from "./support/browser.js";
import { build, commitAll, crd, git, read, scratch, write } from "./support/programs.js";

const DIAGRAMS = `
# Flow

\`\`\`mermaid
graph LR
  A[Order] -->|pay| B[Parcel]
\`\`\`

\`\`\`mermaid
this is no diagram
\`\`\`
`;

const folder = scratch({
  "crdbook.yaml": {
    sources: "widget.json",
    releases: { tags: "v*", guides: true },
    site: {
      pages: "docs",
      mermaid: "mermaid.min.js",
      movedFrom: { generator: "mkdocs", path: ["/latest/", "/{release}/"], reference: "api.md" },
      redirects: { "/setup/": "install.md#helm" },
    },
    markdown: { layout: "types", anchors: "gen-crd-api-reference-docs" },
  },
  "mermaid.min.js": read(process.env.MERMAID_SCRIPT),
  "widget.json": crd("Widget", { properties: { size: { type: "integer" } } }),
  "docs/index.md": `# Welcome\n\n${"Words that fill the page. ".repeat(400)}`,
  "docs/install.md": "# Install\n\n## Helm\n\n## Feed the walrus",
  "docs/flow.md": DIAGRAMS,
});
commitAll(folder);
git(folder, "tag", "v1.0.0");
write(folder, {
  "widget.json": crd("Widget", { properties: { weight: { type: "integer" } } }),
  "docs/install.md": "# Install\n\n## Helm\n\n## Plain files",
});

const browser = await launch();
after(() => browser.close());
const site = build([], { cwd: folder });
const root = await host(site);

test("an old address leads on, with its anchor", async (t) => {
  const page = await visit(t, browser, "about:blank");

  for (const [old, moved] of [
    ["latest/install/#plain-files", "guides/install.html#plain-files"],
    ["setup/#other", "guides/install.html#helm"],
    ["v1.0.0/install/#helm", "releases/v1.0.0/guides/install.html#helm"],
    ["latest/api/#example.com%2fv1.WidgetSpec", "example.com/Widget/v1/index.html#spec"],
    ["v1.0.0/api/#widgetspec", "releases/v1.0.0/example.com/Widget/v1/index.html#spec"],
    ["latest/api/#constructor", "index.html#.kinds"],
  ]) {
    await page.goto(root + old, { waitUntil: "commit" });
    await page.waitForURL(root + moved);
  }
});

test("an old address leads on without scripts", async (t) => {
  const page = await visit(t, browser, "about:blank", { javaScriptEnabled: false });

  await page.goto(`${root}latest/install/`, { waitUntil: "commit" });

  await page.waitForURL(`${root}guides/install.html`);
});

test("a diagram is drawn in each scheme, also from a file, and a wrong one stays code", async (t) => {
  const page = await visit(t, browser, `${pathToFileURL(site)}/guides/flow.html`);
  const drawing = page.locator(".diagram svg");
  const colour = () =>
    drawing
      .locator(".node rect")
      .first()
      .evaluate((box) => getComputedStyle(box).fill);

  await drawing.getByText("Parcel").waitFor();
  const [light, id] = [await colour(), await drawing.getAttribute("id")];
  await page.click(".scheme");
  await page.waitForSelector(`.diagram svg:not([id="${id}"])`);

  assert.notEqual(await colour(), light);
  assert.deepEqual(await page.locator(".prose pre").allTextContents(), ["this is no diagram\n"]);
});

test("a long home page shows the kinds without scrolling, and loads no script for diagrams", async (t) => {
  const page = await visit(t, browser, root, { viewport: { width: 375, height: 667 } });

  const { y, height } = await page.locator(".shortcuts").getByText("Widget").boundingBox();

  assert.ok(y + height < 667);
  assert.equal(await page.locator("script[src*=mermaid]").count(), 0);
  await assertAccessible(page);
});

test("the search of a release finds its own guides", async (t) => {
  const page = await visit(t, browser, `${root}releases/v1.0.0/index.html`);

  await search(page, "walrus");
  await page.keyboard.press("Enter");

  await page.waitForURL(`${root}releases/v1.0.0/guides/install.html#feed-the-walrus`);
});
