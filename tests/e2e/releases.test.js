// A site with two releases, in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { comesIntoView, field, host, launch, visit } from "./support/browser.js";
import { build, commitAll, crd, git, scratch, write } from "./support/programs.js";

const STRING = { type: "string" };

function widgetWithTls(properties) {
  return crd("Widget", { properties: { tls: { type: "object", properties } } });
}

function release(repository, tag, files) {
  write(repository, files);
  commitAll(repository);
  git(repository, "tag", tag);
}

const repository = scratch();
release(repository, "v1.0.0", {
  "widget.json": widgetWithTls({ ca: STRING, legacy: STRING }),
});
release(repository, "v1.1.0", {
  "widget.json": widgetWithTls({ ca: STRING, key: STRING }),
  "gadget.json": crd("Gadget", {}),
});

const root = await host(build(["--tags", "v*"], { cwd: repository }));
const browser = await launch();
after(() => browser.close());

async function pickRelease(page, name) {
  await page.locator(".picker summary").click();
  await page.locator(".picker a", { hasText: name }).click();
}

test("the picker keeps the kind and the field", async (t) => {
  const page = await visit(t, browser, `${root}example.com/Widget/v1/#spec.tls.ca`);

  await pickRelease(page, "v1.0.0");

  await page.waitForURL(`${root}releases/v1.0.0/example.com/Widget/v1/index.html#spec.tls.ca`);
  await comesIntoView(page, "spec.tls.ca");
});

test("an old release leads to the same field in the newest", async (t) => {
  const page = await visit(t, browser, `${root}releases/v1.0.0/example.com/Widget/v1/#spec.tls.ca`);

  await page.locator(".notice", { hasText: "Old release" }).getByRole("link").click();

  await page.waitForURL(`${root}example.com/Widget/v1/index.html#spec.tls.ca`);
});

test("the picker says which releases lack the kind, and leads to their group", async (t) => {
  const page = await visit(t, browser, `${root}example.com/Gadget/v1/`);

  await pickRelease(page, "v1.0.0 without this kind");

  await page.waitForURL(`${root}releases/v1.0.0/example.com/index.html`);
});

test("changes link to a new field, which names its first release", async (t) => {
  const page = await visit(t, browser, `${root}changes/`);

  await page.getByRole("link", { name: "spec.tls.key" }).click();

  await comesIntoView(page, "spec.tls.key");
  assert.match(await field(page, "spec.tls.key").textContent(), /since v1.1.0/);
});

test("changes link to a removed field in the last release that had it", async (t) => {
  const page = await visit(t, browser, `${root}changes/`);

  await page.getByRole("link", { name: "spec.tls.legacy" }).click();

  await comesIntoView(page, "spec.tls.legacy");
  assert.match(page.url(), /releases\/v1.0.0/);
});

test("search in a release finds that release's fields", async (t) => {
  const page = await visit(t, browser, `${root}releases/v1.0.0/`);

  await page.keyboard.press("/");
  await page.keyboard.type("legacy");
  await page.keyboard.press("Enter");

  await page.waitForURL("**/releases/v1.0.0/**#spec.tls.legacy");
});
