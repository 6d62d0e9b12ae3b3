// The default theme, as a reader uses it in Chromium.
import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { comesIntoView, field, host, launch, visit } from "./support/browser.js";
import {
  build,
  cases,
  crd,
  numberedProperties,
  project,
  read,
  scratch,
} from "./support/programs.js";

const PLAN = "backup.example.com/BackupPlan/v1/index.html";
const TRANSPARENT = "rgba(0, 0, 0, 0)";
const WHITE = "rgb(255, 255, 255)";
const PHONE = { width: 375, height: 700 };

const site = build(["--config", project("crdbook.yaml")]);
const root = await host(site);
const deepRoot = await host(build([path.join(cases, "schema-deep.yaml")]));
const browser = await launch();
after(() => browser.close());

/** Opens a page of the sample site. */
function open(t, address, options) {
  return visit(t, browser, root + address, options);
}

/** The paths of the fields that are neither folded away nor filtered out. */
function shownFields(page) {
  return page.$$eval(".field", (rows) =>
    rows.filter((row) => row.checkVisibility()).map((row) => row.id),
  );
}

async function shownFieldsBelow(page, parent) {
  const shown = await shownFields(page);
  return shown.filter((id) => id.startsWith(`${parent}.`));
}

async function assertAllFieldsShown(page) {
  const all = await page.$$eval(".field", (rows) => rows.map((row) => row.id));
  assert.deepEqual(await shownFields(page), all);
}

function clipboardText(page) {
  return page.evaluate(() => navigator.clipboard.readText());
}

function backgroundOf(locator) {
  return locator.evaluate((element) => getComputedStyle(element).backgroundColor);
}

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}

/** Opens the search, enters the query, and returns the paths of the results. */
async function search(page, query) {
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").fill(query);
  await page.waitForSelector(`dialog[data-query=${JSON.stringify(query)}]`);

  return page.locator("dialog .path").allTextContents();
}

// Folding

test("spec starts open, and status and Kubernetes' own types start folded", async (t) => {
  const page = await open(t, "storage.example.com/RetentionPolicy/v1alpha1/index.html");
  const selectors = page.locator(".field:has(> .head > a.type:text-is('LabelSelector'))");
  const selector = await selectors.first().getAttribute("id");

  const shown = await shownFields(page);
  assert.ok(shown.includes(selector), `${selector} is folded away`);
  assert.deepEqual(await shownFieldsBelow(page, selector), []);
  assert.deepEqual(await shownFieldsBelow(page, "status"), []);
});

test("a subtree folds and unfolds by keyboard", async (t) => {
  const page = await open(t, PLAN);
  await field(page, "spec.target").locator(".name").focus();

  // The link to the field's type comes before the buttons.
  await press(page, "Tab", "Tab", "Enter");
  assert.ok(await field(page, "spec.target").isVisible(), "the field itself is folded away");
  assert.deepEqual(await shownFieldsBelow(page, "spec.target"), []);

  await press(page, "Enter");
  const shown = await shownFields(page);
  assert.ok(shown.includes("spec.target.tlsConfig.ca.key"), "a deep field is still folded away");
});

test("the toolbar folds and expands all fields", async (t) => {
  const page = await open(t, PLAN);
  const toolbar = page.locator(".toolbar");

  await toolbar.getByText("Fold all").click();
  assert.deepEqual(await shownFields(page), ["apiVersion", "kind", "metadata", "spec", "status"]);

  await toolbar.getByText("Expand all").click();
  await assertAllFieldsShown(page);
});

test("the browser's own find reaches a folded field", async (t) => {
  // A text fragment reveals content by the same steps as find-in-page, which a test cannot open.
  const page = await open(t, `${PLAN}#:~:text=A%20one%2Dword%20cause`);

  await field(page, "status.conditions.reason").waitFor();
});

// Links

test("a link opens the field's parents, scrolls to it and marks it", async (t) => {
  const page = await open(t, "backup.example.com/BackupPlan/#status.conditions.reason");

  await comesIntoView(page, "status.conditions.reason");
  assert.equal(page.url(), `${root}${PLAN}#status.conditions.reason`);
  assert.notEqual(await backgroundOf(field(page, "status.conditions.reason")), TRANSPARENT);
});

test("a name in the example leads to its field, and the trail names the path", async (t) => {
  const page = await open(t, `${PLAN}#status.conditions.reason`);
  await comesIntoView(page, "status.conditions.reason");

  await page.locator(".card:not([open]).example summary").click();
  await page.locator(".example a:text-is('host')").click();

  await comesIntoView(page, "spec.target.host");
  await page.waitForFunction(() => {
    const names = [...document.querySelectorAll(".trail a")].map((link) => link.text);
    return names.join(".") === "BackupPlan.spec.target.host";
  });
});

test("the version switch keeps the field", async (t) => {
  const page = await open(t, `${PLAN}#spec.target.host`);

  await page.locator(".versions a", { hasText: "v1beta1" }).click();

  await page.waitForURL("**/v1beta1/index.html#spec.target.host");
  await comesIntoView(page, "spec.target.host");
  assert.match(await page.locator(".notice").textContent(), /Deprecated/);
});

test("the version switch shows the nearest parent of a field that the version lacks", async (t) => {
  const page = await open(t, `${PLAN}#spec.target.tlsConfig.ca`);

  await page.locator(".versions a", { hasText: "v1beta1" }).click();

  await page.getByText("Not in this version").waitFor();
  await comesIntoView(page, "spec.target");
});

test("the 404 page finds its way home under a sub-path", async (t) => {
  const page = await open(t, "no/such/page/");

  await page.waitForSelector(`a[href="${root}"]`);
});

// Copying

test("a field's path and link can be copied by keyboard", async (t) => {
  const page = await open(t, PLAN);
  await field(page, "spec.target").locator(".name").focus();

  // The link to its type comes first, and then the button that folds the subtree.
  await press(page, "Tab", "Tab", "Tab", "Enter");
  assert.equal(await clipboardText(page), "spec.target");

  await press(page, "Tab", "Enter");
  assert.equal(await clipboardText(page), `${root}${PLAN}#spec.target`);
});

async function copyCard(page, title) {
  const card = page.locator(".card", { hasText: title });
  await card.locator("summary").click();
  await card.getByText("Copy").click();

  return clipboardText(page);
}

test("the example can be copied", async (t) => {
  const page = await open(t, PLAN);

  const copied = await copyCard(page, "Minimal example");

  assert.equal(copied, read(site, path.dirname(PLAN), "example.yaml"));
});

test("the schema line can be copied, with its whole address", async (t) => {
  const page = await open(t, PLAN);

  const copied = await copyCard(page, "Check it in your editor");

  const schema = `${root}schemas/backup.example.com/backupplan_v1.json`;
  assert.equal(copied, `# yaml-language-server: $schema=${schema}\n`);
});

// Filters

function filterBy(page, text) {
  return page.getByLabel("Filter fields").fill(text);
}

test("the filter shows matches under their parents", async (t) => {
  const page = await open(t, PLAN);

  await filterBy(page, "transition");

  const expected = ["status", "status.conditions", "status.conditions.lastTransitionTime"];
  assert.deepEqual(await shownFields(page), expected);
});

test("the filter takes a pasted path", async (t) => {
  const page = await open(t, PLAN);

  await filterBy(page, "BackupPlan.status.conditions[0].reason");

  const expected = ["status", "status.conditions", "status.conditions.reason"];
  assert.deepEqual(await shownFields(page), expected);
});

test("the filter says when nothing matches", async (t) => {
  const page = await open(t, PLAN);

  await filterBy(page, "no such words");

  assert.equal(await page.getByText("No field matches").isVisible(), true);
});

test("clearing the filter restores the folds", async (t) => {
  const page = await open(t, PLAN);
  const before = await shownFields(page);
  await filterBy(page, "transition");
  await filterBy(page, "no such words");

  await filterBy(page, "");

  assert.deepEqual(await shownFields(page), before);
});

test("required only leaves what a manifest must have", async (t) => {
  const page = await open(t, PLAN);

  await page.getByLabel("Required only").check();

  assert.deepEqual(await shownFields(page), [
    "apiVersion",
    "kind",
    "metadata",
    "spec",
    "spec.schedule",
    "spec.target",
    "spec.target.engine",
    "spec.target.host",
    "spec.repository",
    "spec.repository.name",
  ]);
});

// Search

test("a page loads nothing of the search index until the reader searches", async (t) => {
  const page = await open(t, "");

  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );

  const shards = loaded.filter((url) => url.includes("/search/"));
  assert.deepEqual(shards, []);
});

test("search puts the best match first", async (t) => {
  const page = await open(t, "");

  for (const { query, expected } of [
    { query: "bp", expected: /^BackupPlan$/ },
    { query: "schedule", expected: /\.spec\.schedule$/ },
    { query: "shrink uploaded", expected: /\.compression$/ },
    { query: "MongoDB", expected: /\.engine$/ },
    { query: "status.conditions[0].reason", expected: /\.conditions\.reason$/ },
    { query: "pre-commit", expected: /^Publishing and CI/ },
    { query: "tls ca", expected: /\.tlsConfig\.ca$/ },
    { query: "SecretKeyRef", expected: /^SecretKeyRef$/ },
    { query: "LoginFailed", expected: /\.conditions\.reason$/ },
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

// Without JavaScript

const WITHOUT_SCRIPT = { javaScriptEnabled: false };

test("without JavaScript, a kind's address leads to a page with no dead controls", async (t) => {
  const page = await open(t, "backup.example.com/BackupPlan/index.html", WITHOUT_SCRIPT);

  await page.waitForURL(root + PLAN);
  assert.equal(await page.locator("button:visible, input:visible").count(), 0);
});

test("without JavaScript, a folded field can be unfolded", async (t) => {
  const page = await open(t, PLAN, WITHOUT_SCRIPT);

  await page.locator("[id=status] > details > summary").click();

  assert.equal(await field(page, "status.conditions").isVisible(), true);
});

test("without JavaScript, a link reaches a folded field", async (t) => {
  const page = await open(t, PLAN, WITHOUT_SCRIPT);

  await page.goto(`${root}${PLAN}#status.conditions.reason`);

  await field(page, "status.conditions.reason").waitFor();
});

// Colours, paper and small screens

test("the scheme follows the system until the reader chooses, and a choice lasts", async (t) => {
  const page = await open(t, PLAN, { colorScheme: "dark" });
  const body = page.locator("body");
  assert.notEqual(await backgroundOf(body), WHITE);

  await page.getByLabel("Switch between light and dark").click();
  await page.goto(root);

  assert.equal(await backgroundOf(body), WHITE);
});

test("printing shows every field and no controls", async (t) => {
  const page = await open(t, PLAN);

  await page.emulateMedia({ media: "print" });

  await assertAllFieldsShown(page);
  assert.equal(await page.locator("button:visible, .sidebar:visible").count(), 0);
});

const DEEP_FIELD =
  "spec.level01.level02.level03.level04.level05.level06" +
  ".level07.level08.level09.level10.level11.level12";

async function openDeepFieldOnPhone(t) {
  const url = `${deepRoot}schema.example.com/Well/v1/#${DEEP_FIELD}`;
  const page = await visit(t, browser, url, { viewport: PHONE });
  await comesIntoView(page, DEEP_FIELD);
  return page;
}

test("twelve levels deep still reads on a phone", async (t) => {
  const READABLE_WIDTH_PX = 220;
  const page = await openDeepFieldOnPhone(t);

  const { width } = await field(page, DEEP_FIELD).boundingBox();
  assert.ok(width > READABLE_WIDTH_PX, `the field is only ${width} px wide`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  assert.equal(await page.locator(".trail a").last().textContent(), "level12");
});

test("the menu opens on a phone", async (t) => {
  const page = await openDeepFieldOnPhone(t);

  await page.getByRole("link", { name: "Menu" }).click();
  await page.getByRole("link", { name: "Overview" }).click();

  await page.waitForURL(`${deepRoot}index.html`);
});
