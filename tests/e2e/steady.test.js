// Whatever lays the page out anew leaves the reader where they were, and so do Back and a reload.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  comesIntoView,
  field,
  filterBy,
  host,
  launch,
  scrollToField,
  search,
  topOf,
  visit,
} from "./support/browser.js";
import { build, crd, numberedProperties, scratch } from "./support/programs.js";
import { SERVER, buildServerSite } from "./support/server-site.js";

const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true };
const ROUNDING_PX = 1;
const ZONE = "spec.zone3";
const MIN_VERSION = "spec.remoteWrite.tlsConfig.minVersion";

const root = await host(buildServerSite());
const browser = await launch();
after(() => browser.close());

function open(t, options) {
  return visit(t, browser, root + SERVER, options);
}

function nextFrame(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}

async function assertStays(page, fieldPath, change) {
  const before = await topOf(page, fieldPath);
  await change();
  await nextFrame(page);

  const moved = (await topOf(page, fieldPath)) - before;
  assert.ok(Math.abs(moved) <= ROUNDING_PX, `${fieldPath} has moved by ${moved} px`);
}

/** Some browsers keep no place by themselves, and none does in every case. */
async function openWithoutAnchoring(t) {
  const page = await open(t);
  await page.addStyleTag({ content: "* { overflow-anchor: none }" });
  return page;
}

test("Expand all keeps the field, and Fold all the one above it", async (t) => {
  const page = await openWithoutAnchoring(t);
  const toolbar = page.locator(".toolbar");
  await scrollToField(page, ZONE);

  await assertStays(page, ZONE, () => toolbar.getByText("Expand all").click());

  await toolbar.getByText("Fold all").click();
  await comesIntoView(page, "spec");
});

test("the field stays while the window gets narrower and wider", async (t) => {
  const page = await openWithoutAnchoring(t);
  await scrollToField(page, ZONE);

  for (const width of [1000, 400, 1440]) {
    await assertStays(page, ZONE, () => page.setViewportSize({ width, height: 900 }));
    assert.equal(await page.locator(".samples").isVisible(), width < 1440);
  }
});

test("another version opens at the field that the filter found", async (t) => {
  const page = await open(t);
  await filterBy(page, "minVersion");

  await page.locator(".versions").getByRole("link", { name: "v1beta1" }).click();

  await page.waitForURL(`**/v1beta1/index.html#${MIN_VERSION}`);
});

test("on a phone, another version opens at the field that was scrolled to", async (t) => {
  const page = await open(t, PHONE);
  await scrollToField(page, ZONE);

  await page.locator(".switch").getByRole("link", { name: "v1beta1" }).tap();

  await page.waitForURL(`**/v1beta1/index.html#${ZONE}`);
});

test("pointing at a field moves nothing, however full its head is", async (t) => {
  const names = Array.from({ length: 14 }, (_, number) => `field${"Long".repeat(number + 1)}`);
  const schema = { type: "object", properties: { inner: { type: "string" } } };
  const properties = Object.fromEntries(names.map((name) => [name, schema]));
  const site = await host(
    build([scratch({ "a.json": crd("Widget", { properties, required: names }) })]),
  );
  const page = await visit(t, browser, `${site}example.com/Widget/v1/`);
  const heightOfTree = () => page.locator(".tree").evaluate((tree) => tree.offsetHeight);
  const before = await heightOfTree();

  for (const name of names) {
    await field(page, `spec.${name}`).locator(".name").hover();
    assert.equal(await heightOfTree(), before, name);
  }

  await page.getByText("Copy path").click();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `spec.${names.at(-1)}`);
});

test("Back opens the folds outside the fields again, and brings back the query", async (t) => {
  const page = await visit(t, browser, root + SERVER);
  const folds = page.locator("main details:not(.fields *)");
  const states = () => folds.evaluateAll((all) => all.map((fold) => fold.open));
  await folds.evaluateAll((all) => all.forEach((fold) => (fold.open = !fold.open)));
  const before = await states();
  await search(page, "server v1beta1");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/v1beta1/index.html");

  await page.goBack();

  assert.ok(before.length > 0);
  assert.deepEqual(await states(), before);
  await page.keyboard.press("Control+k");
  assert.equal(await page.locator("dialog .query input").inputValue(), "server v1beta1");
});

test("a reload keeps the chosen sample", async (t) => {
  const page = await open(t);
  await page.getByLabel("Choose a manifest").selectOption("Minimal example");

  await page.reload();

  assert.equal(await page.locator(".example").isVisible(), true);
  assert.equal(await page.locator(".sample:not(.example)").isVisible(), false);
});

test("a reload keeps the filter of the home page", async (t) => {
  const kinds = Object.keys(numberedProperties("Kind", null, { count: 151 }));
  const files = kinds.map((kind) => [`${kind}.json`, crd(kind, {})]);
  const page = await visit(t, browser, await host(build([scratch(Object.fromEntries(files))])));
  await page.getByLabel("Filter groups and kinds").fill("kind150");

  await page.reload();

  await page.getByText("1 kind in 1 group").waitFor();
  assert.equal(await page.getByRole("link", { name: "Kind150" }).isVisible(), true);
});

test("links that have no room in the header are in a menu", async (t) => {
  const titles = Array.from({ length: 7 }, (_, number) => `A longer link ${number}`);
  const links = Object.fromEntries(titles.map((title) => [title, "https://example.com/"]));
  const cwd = scratch({ "crdbook.yaml": { site: { links } }, "a.json": crd("Widget", {}) });
  const page = await visit(t, browser, await host(build(["a.json"], { cwd })));
  const header = page.locator(".top-links");

  for (const width of [900, 1280]) {
    await page.setViewportSize({ width, height: 900 });
    await nextFrame(page);

    const cutOff = await header
      .locator("> ul")
      .evaluate((list) => list.scrollWidth - list.clientWidth);
    assert.equal(cutOff, 0);
  }
  await header.getByText("More").click();
  assert.deepEqual(await header.getByRole("link").allTextContents(), titles);
});

test("on a phone, Copy covers nothing of a witness", async (t) => {
  const sized = (maximum) => crd("Widget", { properties: { size: { type: "integer", maximum } } });
  const cwd = scratch({ "old/a.json": sized(9), "new/a.json": sized(5) });
  const site = await host(build(["--release", "v1.0.0=old", "--release", "v2.0.0=new"], { cwd }));
  const page = await visit(t, browser, `${site}changes/`, PHONE);
  await page.locator(".witness summary").tap();

  const button = await page.locator(".witness .copy").boundingBox();
  const code = await page.locator(".witness code").boundingBox();

  assert.ok(button.y + button.height <= code.y);
});
