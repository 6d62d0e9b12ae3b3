// Search, in Chromium. The tests of its ranking are in `themes/scripts/engine/`.
import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { comesIntoView, host, launch, press, search, visit } from "./support/browser.js";
import { build, cases, crd, numberedProperties, project, scratch } from "./support/programs.js";
import { buildServerSite } from "./support/server-site.js";

const root = await host(build(["--config", project("crdbook.yaml")]));
const serverRoot = await host(buildServerSite());
const browser = await launch();
after(() => browser.close());

/** Opens a page of the sample site. */
function open(t, address) {
  return visit(t, browser, root + address);
}

test("a page loads nothing of the search index until the reader searches", async (t) => {
  const page = await open(t, "");

  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );

  const shards = loaded.filter((url) => url.includes("/search/"));
  assert.deepEqual(shards, []);
});

test("each sort of result is shown by its name", async (t) => {
  const page = await open(t, "");

  for (const { query, expected } of [
    { query: "bp", expected: /^BackupPlan$/ },
    { query: "schedule", expected: /^BackupPlan\.spec\.schedule$/ },
    { query: "pre-commit", expected: /^Workflows and hooks › pre-commit$/ },
    { query: "SecretKeyRef", expected: /^SecretKeyRef$/ },
  ]) {
    const [first = "nothing"] = await search(page, query);
    assert.match(first, expected, `"${query}" finds ${first} first`);

    await press(page, "Escape");
  }
});

test("search keeps its query when it is closed, and opens a result by keyboard", async (t) => {
  const page = await open(t, "");
  await search(page, "tls ca");

  await press(page, "Escape", "/", "Enter");

  await page.waitForURL("**#spec.target.tlsConfig.ca");
  await comesIntoView(page, "spec.target.tlsConfig.ca");
});

test("a field that repeats 150 times is one result", async (t) => {
  const withPort = {
    type: "object",
    properties: { port: { type: "integer", description: "The same." } },
  };
  const properties = {
    ...numberedProperties("a", withPort, { count: 150 }),
    portName: { type: "string" },
  };
  const sources = scratch({ "widget.json": crd("Widget", { properties }) });
  const page = await visit(t, browser, await host(build([sources])));

  assert.deepEqual(await search(page, "port"), ["Widget.spec.a0.port", "Widget.spec.portName"]);

  await page.getByText("Also in 149 other places").click();
  assert.equal(await page.locator("dialog .path").count(), 151);
});

test("search and links work from file://, with any name and in any script", async (t) => {
  const names = ["names-punctuation.yaml", "text-non-ascii.yaml", "text-raw-html.yaml"];
  const folder = build(names.map((name) => path.join(cases, name)));
  const page = await visit(t, browser, `file://${folder}/index.html`);

  for (const { query, id } of [
    { query: "größe", id: "spec.größe" },
    { query: "two words", id: "spec.two words" },
    { query: "owner", id: "spec.example\\.com/owner" },
    { query: "挨拶", id: "spec.japanese" },
    { query: "markup", id: "spec.body" },
  ]) {
    await search(page, query);
    await page.locator("dialog a", { hasText: id }).first().click();
    await comesIntoView(page, id);
  }

  // The last page has a description with a script in it, which must not have run.
  assert.match(await page.title(), /^Banner v1/);
});

function status(page) {
  return page.locator("dialog [role=status]").textContent();
}

test("search says when it shows only partial matches", async (t) => {
  const page = await visit(t, browser, serverRoot);

  const [first] = await search(page, "zebra caFile");

  assert.equal(first, "Server.spec.remoteWrite.tlsConfig.caFile");
  assert.match(await status(page), /lacks “zebra”/);
});

test("search says that it is loading, and goes on without a shard that fails", async (t) => {
  const page = await visit(t, browser, serverRoot);
  const held = [];
  await page.route("**/search/entries-*", (route) => held.push(route));

  await page.keyboard.press("/");
  await page.keyboard.insertText("server");
  await page.getByText("Loading…").waitFor();

  await Promise.all(held.map((route) => route.abort()));
  await page.getByText("did not load").waitFor();
  assert.deepEqual(await page.locator("dialog .path").allTextContents(), ["Server"]);

  await page.unroute("**/search/entries-*");
  assert.equal((await search(page, "caFile")).length, 1);
});

test("search has a button that closes it", async (t) => {
  const page = await visit(t, browser, serverRoot, { viewport: { width: 375, height: 700 } });
  await search(page, "server");

  await page.getByRole("button", { name: "Close" }).click();

  assert.equal(await page.locator("dialog").isVisible(), false);
});
