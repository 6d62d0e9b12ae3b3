// What stands beside the fields and follows the reader: the outline, and each field in use.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  clipboardText,
  comesIntoView,
  field,
  host,
  launch,
  press,
  scrollToField,
  visit,
} from "./support/browser.js";
import { build, crd, scratch } from "./support/programs.js";
import { SERVER, buildServerSite } from "./support/server-site.js";

const HEADER = "apiVersion: example.com/v1\nkind: Server\nmetadata:\n";
const REQUIRED = "  login:\n    token: example\n";
const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true };

const root = await host(buildServerSite());
const browser = await launch();
after(() => browser.close());

function open(t, fragment = "", options = {}) {
  return visit(t, browser, root + SERVER + fragment, options);
}

async function copyUsage(page) {
  await page.locator(".usage .copy").click();
  return clipboardText(page);
}

test("the outline is on the first screen, and jumps to a folded field", async (t) => {
  const page = await open(t);
  const outline = page.locator(".outline");
  const { y } = await outline.getByRole("link", { name: "login" }).boundingBox();
  assert.ok(y < page.viewportSize().height);

  await outline.getByLabel("Fields of remoteWrite").click();
  await outline.getByRole("link", { name: "tlsConfig" }).click();

  await comesIntoView(page, "spec.remoteWrite.tlsConfig");
});

test("the outline follows the reader", async (t) => {
  const page = await open(t);

  await scrollToField(page, "spec.storage.disk");

  const current = page.locator(".outline [aria-current]");
  assert.equal(await current.textContent(), "disk");
  const { y } = await current.boundingBox();
  assert.ok(y < page.viewportSize().height, "the entry is out of view");
});

test("the panel shows the reader's field in a sample, with its source", async (t) => {
  const page = await open(t);

  await scrollToField(page, "spec.part7");

  assert.equal(
    await page.locator(".usage figcaption").textContent(),
    "Excerpt from samples/main.yaml",
  );
  const spec =
    "spec:\n  login:\n    token: abc\n  storage:\n    disk: fast\n  part7: seven\n  # …\n";
  assert.equal(await copyUsage(page), `${HEADER}  name: main\n${spec}`);
});

test("a field that no sample sets shows the way to it, through lists and maps", async (t) => {
  const page = await open(t);

  for (const [path, way] of [
    [
      "spec.remoteWrite.tlsConfig.caFile",
      "  remoteWrite:\n  - tlsConfig:\n      caFile: <string>\n    url: <string>\n",
    ],
    ["spec.routes.weight", "  routes:\n    <key>:\n    - weight: <integer>\n"],
  ]) {
    await page.goto(`${root}${SERVER}#${path}`);
    await comesIntoView(page, path);

    const spec = `spec:\n${REQUIRED}${way}  storage:\n    disk: example\n`;
    assert.equal(await copyUsage(page), `${HEADER}  name: my-server\n${spec}`);
  }
});

test("a key of a sample leads to its field, and the sample stays", async (t) => {
  const page = await open(t);
  const key = page.locator(".sample").getByRole("link", { name: "part7" });

  await key.click();

  await comesIntoView(page, "spec.part7");
  assert.equal(await key.isVisible(), true);
});

test("on a phone, a field shows its usage on request, and the outline is a tap away", async (t) => {
  const page = await open(t, "", PHONE);

  await page.getByRole("button", { name: "Outline of the fields" }).tap();
  await page.locator(".outline").getByRole("link", { name: "part7" }).tap();
  await comesIntoView(page, "spec.part7");

  await field(page, "spec.part7").locator(".name").tap();
  await page.getByRole("button", { name: "Usage" }).tap();
  assert.match(await page.locator('[id="spec.part7"] .usage').innerText(), /part7: seven/);
});

test("a long apiVersion is not cut off on a laptop", async (t) => {
  const widget = crd("Widget", {});
  widget.spec.group = "applicationinsights.networking.example.com";
  widget.metadata.name = `widgets.${widget.spec.group}`;
  const site = await host(build([scratch({ "widget.json": widget })]));
  const address = `${site}${widget.spec.group}/Widget/v1/`;
  const page = await visit(t, browser, address, { viewport: { width: 1280, height: 800 } });

  const overflow = await page
    .locator(".example pre")
    .evaluate((block) => block.scrollWidth - block.clientWidth);

  assert.equal(overflow, 0);
});

test("the browser's own find reaches the folded end of a description", async (t) => {
  const folded = await open(t);
  assert.equal(await folded.getByText("epilogue").isVisible(), false);

  // A text fragment reveals content by the same steps as find-in-page, which a test cannot open.
  const page = await open(t, "#:~:text=epilogue");

  await page.getByText("epilogue").waitFor();
});

test("scrolling reaches the last field", async (t) => {
  const page = await open(t);

  await scrollToField(page, await page.locator(".field").last().getAttribute("id"));
});

/** Opens the page of a kind with this `spec` at one of its fields, and copies the excerpt. */
async function excerptAt(t, spec, fieldPath) {
  const site = await host(build([scratch({ "a.json": crd("Filter", spec) })]));
  return copyUsage(await visit(t, browser, `${site}example.com/Filter/v1/#${fieldPath}`));
}

test("the way to a member of a union has the type that goes with it", async (t) => {
  const spec = {
    properties: { type: { type: "string", enum: ["Header", "Copy"] }, mirror: { type: "string" } },
    required: ["type"],
    "x-kubernetes-validations": [{ rule: "has(self.mirror) == (self.type == 'Copy')" }],
  };

  assert.match(await excerptAt(t, spec, "spec.mirror"), /^spec:\n {2}type: Copy\n {2}mirror: /m);
});

test("an excerpt that cannot be made valid says what is missing", async (t) => {
  const spec = {
    properties: { old: { type: "string" } },
    "x-kubernetes-validations": [{ rule: "!has(self.old)", message: "old is gone" }],
  };

  assert.match(await excerptAt(t, spec, "spec.old"), /^# WARNING.*\n# .*`spec`.*old is gone/);
});

test("a line of an excerpt is broken only between words", async (t) => {
  const url = `https://${"subdomain.".repeat(6)}example.com/${"p".repeat(70)}`;
  const sample = `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec: {url: "${url}"}`;
  const cwd = scratch({
    "crdbook.yaml": "{sources: a.json, examples: a.yaml}",
    "a.json": crd("Widget", { properties: { url: { type: "string" } } }),
    "a.yaml": sample,
  });
  const page = await visit(
    t,
    browser,
    `${await host(build([], { cwd }))}example.com/Widget/v1/#spec.url`,
  );

  const value = page.locator(".usage .hl-string").last();
  const linesByWord = await value.evaluate((element) =>
    [...element.childNodes]
      .filter((node) => node.nodeValue)
      .map((word) => {
        const range = document.createRange();
        range.selectNode(word);
        return range.getClientRects().length;
      }),
  );

  assert.ok((await value.evaluate((element) => element.getClientRects().length)) > 1);
  assert.deepEqual(new Set(linesByWord), new Set([1]));
});

test("the keyboard reaches the outline from the top of the page, and from a field", async (t) => {
  const focusedInOutline = (page) => page.locator(".outline :focus").textContent();
  const page = await open(t);

  await press(page, "Tab", "Tab", "Enter");
  assert.equal(await focusedInOutline(page), "spec");

  await field(page, "spec.part7").locator(".name").click();
  await field(page, "spec.part7").locator(".name").focus();
  await press(page, "Tab", "Tab", "Tab", "Enter");
  assert.equal(await focusedInOutline(page), "part7");
});
