// The preview of `crdbook serve`, while its sources are edited.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { field, launch, visit } from "./support/browser.js";
import { crd, numberedProperties, scratch, serve, write } from "./support/programs.js";

const browser = await launch();
after(() => browser.close());

/** A kind with a long page, which starts with this description. */
function widget(description) {
  const part = { type: "object", properties: { inner: { type: "string" } } };
  const properties = {
    first: { type: "string", description },
    // With two digits each, the names sort as their numbers do.
    ...numberedProperties("part", part, { first: 10, count: 50 }),
  };
  return crd("Widget", { properties });
}

/** Serves a widget and opens its page. `save` replaces the file that defines it. */
async function preview(t) {
  const folder = scratch({ "widget.json": widget("Before.") });
  const root = await serve(t, folder);
  const page = await visit(t, browser, `${root}example.com/Widget/v1/`);

  return { folder, root, page, save: (definition) => write(folder, { "widget.json": definition }) };
}

async function topOf(page, fieldPath) {
  const { y } = await field(page, fieldPath).boundingBox();
  return Math.round(y);
}

test("a save reloads the page, and keeps the position and the open fields", async (t) => {
  const ROUNDING_PX = 1;
  const FAR_DOWN_PX = 1000;
  const { page, save } = await preview(t);
  await page.locator("[id='spec.part40'] summary").click();
  const topBefore = await topOf(page, "spec.part40");

  save(widget("After, and much longer. ".repeat(60)));
  await page.getByText("After, and much longer.").waitFor();

  await field(page, "spec.part40.inner").waitFor();
  assert.equal(await field(page, "spec.part41.inner").isVisible(), false);

  const moved = (await topOf(page, "spec.part40")) - topBefore;
  assert.ok(Math.abs(moved) <= ROUNDING_PX, `the field moved by ${moved} px`);

  const scrolled = await page.evaluate(() => scrollY);
  assert.ok(scrolled > FAR_DOWN_PX, `the page is scrolled by only ${scrolled} px`);
});

test("a broken save shows its error over the page, and the next good one clears it", async (t) => {
  const { page, save } = await preview(t);
  const alert = page.getByRole("alert");
  const broken = widget("Before.");
  broken.spec.scope = "<img src=x>";

  save(broken);
  assert.match(await alert.textContent(), /not `<img src=x>`\s+--> widget.json:1/);
  assert.ok(await page.getByText("Before.").isVisible(), "the last good page is gone");

  save(widget("Mended."));
  await page.getByText("Mended.").waitFor();
  assert.equal(await alert.count(), 0);
});

test("ten tabs all load, and all follow a save", async (t) => {
  const { page, save } = await preview(t);
  const otherTabs = await Promise.all(Array.from({ length: 9 }, () => page.context().newPage()));
  await Promise.all(otherTabs.map((tab) => tab.goto(page.url())));

  save(widget("In every tab."));

  for (const tab of [page, ...otherTabs]) {
    await tab.getByText("In every tab.").waitFor();
  }
});

test("a kind that leaves its file keeps its page, under a message that other pages do not show", async (t) => {
  const { root, page, save } = await preview(t);

  save(crd("Gadget", {}));

  assert.match(await page.getByRole("alert").textContent(), /Widget is no longer defined/);
  await page.getByText("Before.").waitFor();

  await page.goto(`${root}example.com/Gadget/v1/`);
  // By its second poll, the page has acted on the first.
  await page.waitForResponse(/state\.json/);
  await page.waitForResponse(/state\.json/);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test('a reload keeps "Required only"', async (t) => {
  const { page, save } = await preview(t);
  await page.getByLabel("Required only").check();

  await Promise.all([page.waitForEvent("load"), save(widget("After."))]);

  assert.ok(await page.getByLabel("Required only").isChecked());
  assert.equal(await field(page, "spec.part40").isVisible(), false);
});

test("a reload tells folds of the same label apart", async (t) => {
  const notes = "??? note\n    One\n\n??? note\n    Two\n\n";
  const folder = scratch({
    "widget.json": widget("Before."),
    "crdbook.yaml": "site: {pages: docs}",
    "docs/a.md": notes,
  });
  const page = await visit(t, browser, `${await serve(t, folder)}guides/a.html`);
  await page.locator(".prose summary").first().click();

  write(folder, { "docs/a.md": `${notes}After.` });
  await page.getByText("After.").waitFor();

  await page.getByText("One").waitFor();
  assert.equal(await page.getByText("Two").isVisible(), false);
});

test("a warning reaches the browser, and goes when it is mended", async (t) => {
  const folder = scratch({
    "widget.json": widget("Before."),
    "crdbook.yaml": "site: {pages: docs}",
    "docs/a.md": "[Gone](#gone)",
  });
  const page = await visit(t, browser, await serve(t, folder));

  await page.getByText("1 warning").click();
  await page.getByText("a.md has no heading `#gone`").waitFor();

  write(folder, { "docs/a.md": "Mended." });
  await page.getByText("1 warning").waitFor({ state: "detached" });
});

test("while a generator rewrites the folder, the page stays", async (t) => {
  const PAUSE_MS = 600;
  const { folder, page, save } = await preview(t);
  const missing = [];
  page.on("response", (response) => response.ok() || missing.push(response.url()));

  fs.rmSync(path.join(folder, "widget.json"));
  await sleep(PAUSE_MS);
  write(folder, { "gadget.json": crd("Gadget", {}) });
  await sleep(PAUSE_MS);
  save(widget("Generated anew."));

  await page.getByText("Generated anew.").waitFor();
  assert.deepEqual(missing, []);
});

test("a page that was gone for a while comes back at the same place", async (t) => {
  const { folder, page, save } = await preview(t);
  await page.locator("[id='spec.part40'] summary").click();
  const topBefore = await topOf(page, "spec.part40");

  write(folder, { "gadget.json": crd("Gadget", {}) });
  fs.rmSync(path.join(folder, "widget.json"));
  await page.getByText("Page not found").waitFor();
  save(widget("Before."));

  await field(page, "spec.part40.inner").waitFor();
  assert.ok(Math.abs((await topOf(page, "spec.part40")) - topBefore) <= 1);
});

test("a page says when the server does not answer, until it does again", async (t) => {
  const { page } = await preview(t);
  const notice = page.getByText("The preview has stopped.");

  await page.route("**/state.json", (route) => route.abort("connectionrefused"));
  await notice.waitFor();

  await page.unroute("**/state.json");
  await notice.waitFor({ state: "detached" });
});
