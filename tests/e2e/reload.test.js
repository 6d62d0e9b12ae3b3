// The preview of `crdbook serve`, while its sources are edited.
import assert from "node:assert/strict";
import { after, test } from "node:test";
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

  return { root, page, save: (definition) => write(folder, { "widget.json": definition }) };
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
