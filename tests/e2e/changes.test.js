// The changes page and its chooser, in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { field, host, launch, visit } from "./support/browser.js";
import { build, commitAll, crd, crdbook, git, scratch, write } from "./support/programs.js";

const STRING = { type: "string" };
const SHORT = { type: "string", maxLength: 3 };

const repository = scratch();
for (const [tag, widget, gadget] of [
  ["v1.0.0", { a: STRING, b: STRING }, { x: STRING }],
  ["v1.1.0", { a: SHORT, b: STRING }, { x: STRING, y: STRING }],
  ["v1.1.1", { a: SHORT, b: STRING }, { x: STRING, y: STRING }],
  ["v1.2.0", { a: SHORT, c: STRING }, { y: STRING }],
  ["v1.3.0", { a: SHORT, c: STRING, d: STRING }, { y: STRING }],
]) {
  write(repository, {
    "widget.json": crd("Widget", { properties: widget }),
    "gadget.json": crd("Gadget", { properties: gadget }),
    VERSION: tag,
  });
  commitAll(repository);
  git(repository, "tag", tag);
}

const root = await host(build(["--tags", "v*"], { cwd: repository }));
const browser = await launch();
after(() => browser.close());

/** The kind and the field of each line that the reader sees. */
async function lines(page) {
  const texts = await page.locator(".changes > li:visible").allInnerTexts();
  return texts.map((text) => text.split(/\s+/, 3).join(" "));
}

test("a reader chooses two releases, and sees what breaks between them", async (t) => {
  const page = await visit(t, browser, `${root}changes/`);

  await page.locator("[name=from]").selectOption("v1.1.0");
  await page.getByLabel("Breaking only").check();

  assert.deepEqual(await lines(page), ["Gadget v1 spec.x", "Widget v1 spec.b"]);
  assert.equal(await page.getByRole("status").innerText(), "From v1.1.0 to v1.3.0: 2 breaking.");
  assert.equal(page.url(), `${root}changes/?from=v1.1.0&to=v1.3.0&only=breaking`);
});

test("the address restores a choice, and every count matches the lines shown", async (t) => {
  const page = await visit(t, browser, `${root}changes/?from=v1.1.1&to=v1.2.0&kind=Widget`);

  assert.deepEqual(await lines(page), ["Widget v1 spec.b", "Widget v1 spec.c"]);
  assert.deepEqual(await page.locator("main h3:visible").allInnerTexts(), [
    "Breaking 1",
    "Compatible 1",
  ]);
  assert.deepEqual(await page.locator(".jump a:visible").allInnerTexts(), ["v1.2.0 1 breaking"]);
});

test("kinds are chosen from a menu, and one button shows everything again", async (t) => {
  const page = await visit(t, browser, `${root}changes/`);
  const everything = await lines(page);

  await page.getByText("All kinds").click();
  await page.getByLabel("Gadget").check();
  assert.deepEqual(await lines(page), ["Gadget v1 spec.x", "Gadget v1 spec.y"]);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Show all" }).click();

  assert.deepEqual(await lines(page), everything);
  assert.equal(page.url(), `${root}changes/`);
});

for (const [query, outcome] of [
  ["from=v1.2.0&only=breaking", "From v1.2.0 to v1.3.0: no breaking changes."],
  ["from=v1.2.0&to=v1.1.0", "v1.1.0 does not come after v1.2.0."],
  ["from=v1.3.0", "v1.3.0 does not come after v1.3.0."],
  ["from=v0.9.0&kind=Sprocket", "This history has nothing about Sprocket or v0.9.0."],
]) {
  test(`?${query} gets an answer in words`, async (t) => {
    const page = await visit(t, browser, `${root}changes/?${query}`);

    assert.equal(await page.getByRole("status").innerText(), outcome);
  });
}

test("two releases show what is true between them, and count as diff does", async (t) => {
  const filters = (values, rules) => ({
    type: "string",
    enum: values,
    "x-kubernetes-validations": rules,
  });
  const NO_CORS = [{ rule: "self != 'CORS'", message: "no CORS" }];
  const fields = [
    { filter: filters(["Mirror"]), a: STRING, b: STRING, c: STRING },
    { filter: filters(["Mirror", "CORS"]), a: { ...STRING, maxLength: 9 }, c: STRING, e: STRING },
    { filter: filters(["Mirror", "CORS"], NO_CORS), a: SHORT, b: STRING, c: SHORT },
  ];
  const files = fields.map((properties, minor) => [
    `v1.${minor}.0.json`,
    crd("Route", { properties }),
  ]);
  const cwd = scratch({
    ...Object.fromEntries(files),
    "crdbook.yaml": "releases: {folders: v*.json}",
  });
  const page = await visit(t, browser, `${await host(build([], { cwd }))}changes/`);
  const everything = await lines(page);

  await page.locator("[name=from]").selectOption("v1.0.0");

  const { changes } = JSON.parse(
    crdbook(["diff", "v1.0.0.json", "v1.2.0.json", "--format", "json"], { cwd }),
  );
  const count = (wanted) => changes.filter(({ impact }) => impact === wanted).length;
  assert.equal(
    await page.getByRole("status").innerText(),
    `From v1.0.0 to v1.2.0: ${count("breaking")} breaking, ${count("compatible")} compatible.`,
  );
  const breaking = page.locator("[data-impact=breaking] .changes > li:visible");
  assert.match((await breaking.allInnerTexts()).join(), /spec\.a maxLength added: 3/);
  assert.equal(await breaking.filter({ hasText: "no CORS" }).count(), 0);

  await page.locator("[name=from]").selectOption("v1.1.0");
  assert.equal(await breaking.filter({ hasText: "no CORS" }).count(), 1);

  await page.getByRole("button", { name: "Show all" }).click();
  assert.deepEqual(await lines(page), everything);
});

test("without scripts, every line shows and the chooser does not", async (t) => {
  const url = `${root}changes/?only=breaking`;
  const page = await visit(t, browser, url, { javaScriptEnabled: false });

  assert.equal((await lines(page)).length, 6);
  assert.equal(await page.locator(".chooser").isVisible(), false);
});

test("a field's last change opens the history at that very line", async (t) => {
  const page = await visit(t, browser, `${root}example.com/Widget/v1/`);

  await field(page, "spec.a").getByText("changed in v1.1.0").click();

  const line = page.locator(".history li:has(:target)");
  await line.waitFor();
  assert.match(await line.innerText(), /^spec\.a maxLength added/);
});
