// The default theme, as a reader uses it in Chromium.
import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import {
  clipboardText,
  comesIntoView,
  field,
  host,
  launch,
  press,
  shownFields,
  shownFieldsBelow,
  visit,
} from "./support/browser.js";
import { build, cases, project, read } from "./support/programs.js";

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

async function assertAllFieldsShown(page) {
  const all = await page.$$eval(".field", (rows) => rows.map((row) => row.id));
  assert.deepEqual(await shownFields(page), all);
}

function backgroundOf(locator) {
  return locator.evaluate((element) => getComputedStyle(element).backgroundColor);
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

  await page.getByText("Whole manifest").click();
  await page.getByLabel("Choose a manifest").selectOption("Minimal example");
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

test("the 404 page offers the nearest page, and search", async (t) => {
  const page = await open(t, "backup.example.com/BackupPlan/v0/index.html#spec.retries");

  const nearest = await page.locator(".nearest-pages a").first().getAttribute("href");
  assert.equal(nearest, `${root}${PLAN}#spec.retries`);

  await page.getByRole("button", { name: "Search" }).click();
  await page.keyboard.type("bp");
  await page.keyboard.press("Enter");
  await page.waitForURL(root + PLAN);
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

  await page.getByLabel("Choose a manifest").selectOption("Minimal example");
  await page.locator(".example").getByText("Copy").click();

  assert.equal(await clipboardText(page), read(site, path.dirname(PLAN), "example.yaml"));
});

test("the schema line can be copied, with its whole address", async (t) => {
  const page = await open(t, PLAN);

  const copied = await copyCard(page, "Check it in your editor");

  const schema = `${root}schemas/backup.example.com/backupplan_v1.json`;
  assert.equal(copied, `# yaml-language-server: $schema=${schema}\n`);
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

test("no page is wider than a small phone", async (t) => {
  const NARROW_PX = 320;
  const page = await open(t, "", { viewport: { width: NARROW_PX, height: 700 } });

  for (const address of ["index.html", PLAN, "coverage/", "backup.example.com/", "missing"]) {
    await page.goto(root + address);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, NARROW_PX, address);
  }
});

test("the kinds of a list stand apart on a phone", async (t) => {
  const page = await open(t, "", { viewport: PHONE });

  const row = page.locator(".kinds tbody tr").first();
  const outer = await row.boundingBox();
  const name = await row.locator("> *").first().boundingBox();

  assert.ok(name.y - outer.y > 8, `the name is only ${name.y - outer.y} px below the line`);
});

test("the menu opens on a phone", async (t) => {
  const page = await openDeepFieldOnPhone(t);

  await page.getByRole("link", { name: "Menu" }).click();
  await page.getByRole("link", { name: "Overview" }).click();

  await page.waitForURL(`${deepRoot}index.html`);
});
