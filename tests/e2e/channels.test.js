// Hiding what only a channel has, in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { comesIntoView, field, host, launch, search, visit } from "./support/browser.js";
import { build, commitAll, crd, git, scratch, write } from "./support/programs.js";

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

function boxOf(page, channel) {
  return page.locator(".sidebar").getByLabel(channel);
}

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

  await boxOf(page, "alpha").uncheck();
  assert.deepEqual(await visibility(), [true, false, false, false]);

  await boxOf(page, "beta").uncheck();
  assert.deepEqual(await visibility(), [false, false, false, false]);
});

test("the choice holds on other pages, but a link still shows its field", async (t) => {
  const page = await visit(t, browser, root);
  await boxOf(page, "alpha").uncheck();
  assert.equal(await page.locator(".kinds tr", { hasText: "Gadget" }).isVisible(), false);

  await page.goto(`${widgetPage}#spec.retryDelay`);

  await comesIntoView(page, "spec.retryDelay");
  assert.equal(await page.getByText('"Wild"').isVisible(), false);
});

test("the filter counts only the fields that are not hidden", async (t) => {
  const page = await visit(t, browser, widgetPage);
  await page.getByPlaceholder("Filter fields").fill("retry");
  assert.equal(await page.locator(".tally").innerText(), "2 of 7 fields");

  await boxOf(page, "alpha").uncheck();

  assert.equal(await page.locator(".tally").innerText(), "1 of 6 fields");
});

test("without scripts, everything shows with its channel", async (t) => {
  const page = await visit(t, browser, widgetPage, { javaScriptEnabled: false });

  assert.match(await field(page, "spec.retry").innerText(), /alpha\s+beta/);
  assert.equal(await page.locator(".channel-choice:visible").count(), 0);
});

test("search marks what only a channel has, and leaves out what the reader hides", async (t) => {
  const page = await visit(t, browser, widgetPage);
  assert.deepEqual(await search(page, "retry"), ["Widget.spec.retry", "Widget.spec.retryDelay"]);
  const marks = await page.locator("dialog .channel").allTextContents();
  assert.deepEqual(marks, ["alpha", "beta", "alpha"]);

  await page.keyboard.press("Escape");
  await boxOf(page, "alpha").uncheck();

  assert.deepEqual(await search(page, "retr"), ["Widget.spec.retry"]);
  assert.ok(!(await search(page, "gadget")).includes("Gadget"));
});

test("search says what a hidden channel keeps from it, and shows that on request", async (t) => {
  const page = await visit(t, browser, widgetPage);
  await boxOf(page, "alpha").uncheck();
  await search(page, "delay");
  await page.getByText("Nothing found. Hidden: 1 result in alpha.").waitFor();

  await page.getByRole("button", { name: "Show", exact: true }).click();

  await page.getByRole("option", { name: /retryDelay/ }).waitFor();
  assert.equal(await boxOf(page, "alpha").isChecked(), true);
});

test("the box above the fields hides a channel too, and the counts follow", async (t) => {
  const page = await visit(t, browser, widgetPage);
  const count = page.locator('[id="spec"] > details > summary');
  assert.equal(await count.textContent(), "3 fields");

  await page.locator(".toolbar").getByLabel("alpha").uncheck();
  await page.locator(".toolbar").getByLabel("beta").uncheck();

  assert.equal(await count.textContent(), "1 field");
  assert.equal(await boxOf(page, "alpha").isChecked(), false);
  await page.goto(root);
  assert.equal(await page.locator(".lead").textContent(), "1 kind in 1 group");
});

test("the changes of another channel open with the same releases", async (t) => {
  const cwd = scratch({ "crdbook.yaml": "{sources: main, channels: {alpha: alpha}}" });
  for (const minor of [0, 1, 2]) {
    const widget = crd("Widget", { properties: { [`field${minor}`]: STRING } });
    write(cwd, { "main/widget.json": widget, "alpha/widget.json": widget });
    commitAll(cwd);
    git(cwd, "tag", `v1.${minor}.0`);
  }
  const page = await visit(t, browser, `${await host(build(["--tags", "v*"], { cwd }))}changes/`);
  await page.getByLabel("From").selectOption("v1.1.0");

  await page.getByRole("navigation", { name: "Sets of CRDs" }).getByText("alpha").click();

  await page.waitForURL("**/channels/alpha/**");
  await page.getByText("From v1.1.0 to v1.2.0").waitFor();
});

test("a reload below the last field keeps the place", async (t) => {
  const page = await visit(t, browser, widgetPage, { viewport: { width: 1440, height: 400 } });
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  const before = await page.evaluate(() => scrollY);

  await page.reload();

  assert.equal(await page.evaluate(() => scrollY), before);
});
