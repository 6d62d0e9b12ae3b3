import assert from "node:assert/strict";
import { after, test } from "node:test";
import { comesIntoView, field, host, launch, visit } from "./support/browser.js";
import { build, crd, git, scratch, write } from "./support/programs.js";

const repository = scratch();
git(repository, "init");
const object = (...names) => ({
  type: "object",
  properties: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
});
for (const [tag, files] of Object.entries({
  "v1.0.0": { "widget.json": crd("Widget", { properties: { tls: object("ca", "legacy") } }) },
  "v1.1.0": {
    "widget.json": crd("Widget", { properties: { tls: object("ca", "key") } }),
    "gadget.json": crd("Gadget", {}),
  },
})) {
  write(repository, files);
  git(repository, "add", ".");
  git(repository, "commit", "--message", tag);
  git(repository, "tag", tag);
}
const root = await host(build(["--tags", "v*"], { cwd: repository }));
const browser = await launch();
after(() => browser.close());

async function pick(page, name) {
  await page.locator(".picker summary").click();
  await page.locator(".picker a", { hasText: name }).click();
}

test("the picker keeps the kind and the field, and an old release leads to the newest", async (t) => {
  const page = await visit(t, browser, `${root}example.com/Widget/v1/#spec.tls.ca`);
  await pick(page, "v1.0.0");
  await page.waitForURL(`${root}releases/v1.0.0/example.com/Widget/v1/index.html#spec.tls.ca`);
  await comesIntoView(page, "spec.tls.ca");
  await page.locator(".notice", { hasText: "Old release" }).getByRole("link").click();
  await page.waitForURL(`${root}example.com/Widget/v1/index.html#spec.tls.ca`);
});

test("the picker says which releases lack the kind, and leads to their group", async (t) => {
  const page = await visit(t, browser, `${root}example.com/Gadget/v1/`);
  await pick(page, "v1.0.0 without this kind");
  await page.waitForURL(`${root}releases/v1.0.0/example.com/index.html`);
});

test("changes link to new fields, and to removed ones in the last release that had them", async (t) => {
  const page = await visit(t, browser, `${root}changes/`);
  await page.getByRole("link", { name: "spec.tls.key" }).click();
  await comesIntoView(page, "spec.tls.key");
  assert.match(await field(page, "spec.tls.key").textContent(), /since v1.1.0/);
  await page.goBack();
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
