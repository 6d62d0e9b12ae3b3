import assert from "node:assert/strict";
import { after, test } from "node:test";
import { field, launch, visit } from "./support/browser.js";
import { crd, scratch, serve, write } from "./support/programs.js";

const browser = await launch();
after(() => browser.close());

function widget(description) {
  const part = { type: "object", properties: { inner: { type: "string" } } };
  const parts = Object.fromEntries(
    Array.from({ length: 50 }, (_, number) => [`part${number + 10}`, part]),
  );
  return {
    "widget.json": crd("Widget", {
      properties: { first: { type: "string", description }, ...parts },
    }),
  };
}

async function preview(t) {
  const folder = scratch(widget("Before."));
  const server = await serve(folder);
  t.after(server.stop);
  return { folder, page: await visit(t, browser, `${server.url}example.com/Widget/v1/`) };
}

test("a save reloads the page, and keeps the position and the open fields", async (t) => {
  const { folder, page } = await preview(t);
  await page.locator("[id='spec.part40'] summary").click();
  const top = async () => Math.round((await field(page, "spec.part40").boundingBox()).y);
  const before = await top();
  write(folder, widget("After, and much longer. ".repeat(60)));
  await page.getByText("After, and much longer.").waitFor();
  await field(page, "spec.part40.inner").waitFor();
  assert.ok(Math.abs((await top()) - before) <= 1, `it moved from ${before} to ${await top()}`);
  assert.ok((await page.evaluate(() => scrollY)) > 1000);
  assert.equal(await field(page, "spec.part41.inner").isVisible(), false);
});

test("a broken save shows its error over the page, and the next good one clears it", async (t) => {
  const { folder, page } = await preview(t);
  const broken = widget("Before.");
  broken["widget.json"].spec.scope = "<img src=x>";
  write(folder, broken);
  assert.match(
    await page.getByRole("alert").textContent(),
    /not `<img src=x>`\s+--> widget.json:1/,
  );
  assert.ok(await page.getByText("Before.").isVisible());
  write(folder, widget("Mended."));
  await page.getByText("Mended.").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("ten tabs all load, and all follow a save", async (t) => {
  const { folder, page } = await preview(t);
  const tabs = [
    page,
    ...(await Promise.all(Array.from({ length: 9 }, () => page.context().newPage()))),
  ];
  await Promise.all(tabs.slice(1).map((tab) => tab.goto(page.url())));
  write(folder, widget("In every tab."));
  await Promise.all(tabs.map((tab) => tab.getByText("In every tab.").waitFor()));
});

test("a kind that leaves its file keeps its page, under a message that other pages do not show", async (t) => {
  const { folder, page } = await preview(t);

  write(folder, { "widget.json": crd("Gadget", {}) });

  assert.match(await page.getByRole("alert").textContent(), /Widget is no longer defined/);
  await page.getByText("Before.").waitFor();

  await page.goto(new URL("../../Gadget/v1/", page.url()).href);
  await page.waitForResponse(/state\.json/);
  await page.waitForResponse(/state\.json/);
  assert.equal(await page.getByRole("alert").count(), 0);
});
