// Hiding what only a channel has, in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { comesIntoView, field, host, launch, search, visit } from "./support/browser.js";
import { build, crd, scratch } from "./support/programs.js";

const STRING = { type: "string" };
const mode = (...values) => ({ type: "string", enum: values });

const project = scratch({
  "main/widget.json": crd("Widget", { properties: { mode: mode("Fast") } }),
  "alpha/widget.json": crd("Widget", {
    properties: { mode: mode("Fast", "Wild"), retry: STRING, retryDelay: STRING },
  }),
  "alpha/gadget.json": crd("Gadget", {}),
  "beta/widget.json": crd("Widget", { properties: { mode: mode("Fast"), retry: STRING } }),
});
const channels = ["--channel", "alpha=alpha", "--channel", "beta=beta"];
const root = await host(build(["main", ...channels], { cwd: project }));
const widgetPage = `${root}example.com/Widget/v1/`;

const browser = await launch();
after(() => browser.close());

test("a part is hidden once all of its channels are", async (t) => {
  const page = await visit(t, browser, widgetPage);
  const parts = [
    field(page, "spec.retry"),
    field(page, "spec.retryDelay"),
    page.getByText('"Wild"'),
    page.locator(".sidebar a", { hasText: "Gadget" }),
  ];
  const visibility = () => Promise.all(parts.map((part) => part.isVisible()));
  assert.deepEqual(await visibility(), [true, true, true, true]);

  await page.getByLabel("alpha").uncheck();
  assert.deepEqual(await visibility(), [true, false, false, false]);

  await page.getByLabel("beta").uncheck();
  assert.deepEqual(await visibility(), [false, false, false, false]);
});

test("the choice holds on other pages, but a link still shows its field", async (t) => {
  const page = await visit(t, browser, root);
  await page.getByLabel("alpha").uncheck();
  assert.equal(await page.locator(".kinds tr", { hasText: "Gadget" }).isVisible(), false);

  await page.goto(`${widgetPage}#spec.retryDelay`);

  await comesIntoView(page, "spec.retryDelay");
  assert.equal(await page.getByText('"Wild"').isVisible(), false);
});

test("the filter counts only the fields that are not hidden", async (t) => {
  const page = await visit(t, browser, widgetPage);
  await page.getByPlaceholder("Filter fields").fill("retry");
  assert.equal(await page.locator(".tally").innerText(), "2 of 7 fields");

  await page.getByLabel("alpha").uncheck();

  assert.equal(await page.locator(".tally").innerText(), "1 of 6 fields");
});

test("without scripts, everything shows with its channel", async (t) => {
  const page = await visit(t, browser, widgetPage, { javaScriptEnabled: false });

  assert.match(await field(page, "spec.retry").innerText(), /alpha\s+beta/);
  assert.equal(await page.locator(".channel-choice").isVisible(), false);
});

test("search marks what only a channel has, and leaves out what the reader hides", async (t) => {
  const page = await visit(t, browser, widgetPage);
  assert.deepEqual(await search(page, "retry"), ["Widget.spec.retry", "Widget.spec.retryDelay"]);
  const marks = await page.locator("dialog .channel").allTextContents();
  assert.deepEqual(marks, ["alpha", "beta", "alpha"]);

  await page.keyboard.press("Escape");
  await page.getByLabel("alpha").uncheck();

  assert.deepEqual(await search(page, "retr"), ["Widget.spec.retry"]);
  assert.ok(!(await search(page, "gadget")).includes("Gadget"));
});
