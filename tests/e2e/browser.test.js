import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { comesIntoView, field, host, launch, visit } from "./support/browser.js";
import { build, cases, crd, project, read, scratch } from "./support/programs.js";

const site = build(["--config", project("crdbook.yaml")]);
const root = await host(site);
const browser = await launch();
after(() => browser.close());

const PLAN = "backup.example.com/BackupPlan/v1/index.html";
const open = (t, address = PLAN, options) => visit(t, browser, root + address, options);
const shown = (page) =>
  page.$$eval(".field", (fields) =>
    fields.filter((one) => one.checkVisibility()).map((one) => one.id),
  );
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

async function search(page, query) {
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").fill(query);
  await page.waitForSelector(`dialog[data-query=${JSON.stringify(query)}]`);
  return page.locator("dialog .path").allTextContents();
}

test("spec starts open, and status and Kubernetes' own types start folded", async (t) => {
  const page = await open(t, "storage.example.com/RetentionPolicy/v1alpha1/index.html");
  const selector = await page
    .locator(".field:has(> .head > a.type:text-is('LabelSelector'))")
    .first()
    .getAttribute("id");
  const visible = await shown(page);
  assert.ok(visible.includes(selector));
  assert.deepEqual(
    visible.filter((id) => id.startsWith(`${selector}.`) || id.startsWith("status.")),
    [],
  );
});

test("a link opens the field's parents, scrolls to it, marks it and names its path", async (t) => {
  const page = await open(t, "backup.example.com/BackupPlan/#status.conditions.reason");
  await comesIntoView(page, "status.conditions.reason");
  assert.equal(page.url(), `${root}${PLAN}#status.conditions.reason`);
  assert.notEqual(
    await field(page, "status.conditions.reason").evaluate(
      (head) => getComputedStyle(head).backgroundColor,
    ),
    "rgba(0, 0, 0, 0)",
  );
  await page.locator(".card:not([open]).example summary").click();
  await page.locator(".example a:text-is('host')").click();
  await comesIntoView(page, "spec.target.host");
  await page.waitForFunction(
    () =>
      [...document.querySelectorAll(".trail a")].map((link) => link.text).join(".") ===
      "BackupPlan.spec.target.host",
  );
});

test("subtrees fold and unfold, and a field's link and path can be copied, by keyboard", async (t) => {
  const page = await open(t);
  await field(page, "spec.target").locator(".name").focus();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Enter");
  assert.deepEqual(
    (await shown(page)).filter((id) => id.startsWith("spec.target")),
    ["spec.target"],
  );
  await press("Enter", "Tab", "Enter");
  assert.ok((await shown(page)).includes("spec.target.tlsConfig.ca.key"));
  assert.equal(await clipboard(page), "spec.target");
  await press("Tab", "Enter");
  assert.equal(await clipboard(page), `${root}${PLAN}#spec.target`);
  await page.locator(".toolbar").getByText("Fold all").click();
  assert.deepEqual(await shown(page), ["apiVersion", "kind", "metadata", "spec", "status"]);
  await page.locator(".toolbar").getByText("Expand all").click();
  assert.equal((await shown(page)).length, await page.locator(".field").count());
});

test("the example and the schema line can be copied", async (t) => {
  const page = await open(t);
  for (const [title, text] of [
    ["Minimal example", read(site, path.dirname(PLAN), "example.yaml")],
    [
      "Check it in your editor",
      `# yaml-language-server: $schema=${root}schemas/backup.example.com/backupplan_v1.json\n`,
    ],
  ]) {
    const card = page.locator(".card", { hasText: title });
    await card.locator("summary").click();
    await card.getByText("Copy").click();
    assert.equal(await clipboard(page), text);
  }
});

test("the filter shows matches under their parents, and clearing it restores the folds", async (t) => {
  const page = await open(t);
  const before = await shown(page);
  await page.getByLabel("Filter fields").fill("transition");
  assert.deepEqual(await shown(page), [
    "status",
    "status.conditions",
    "status.conditions.lastTransitionTime",
  ]);
  await page.getByLabel("Filter fields").fill("BackupPlan.status.conditions[0].reason");
  assert.deepEqual(await shown(page), ["status", "status.conditions", "status.conditions.reason"]);
  await page.getByLabel("Filter fields").fill("no such words");
  assert.ok(await page.getByText("No field matches").isVisible());
  await page.getByLabel("Filter fields").fill("");
  assert.deepEqual(await shown(page), before);
});

test("required only leaves what a manifest must have", async (t) => {
  const page = await open(t);
  await page.getByLabel("Required only").check();
  const spec = [
    "",
    ".repository",
    ".repository.name",
    ".schedule",
    ".target",
    ".target.engine",
    ".target.host",
  ].map((rest) => `spec${rest}`);
  assert.deepEqual(await shown(page), ["apiVersion", "kind", "metadata", ...spec]);
});

test("the browser's own find reaches a folded field", async (t) => {
  // A text fragment reveals content by the same steps as find-in-page, which a test cannot open.
  const page = await open(t, `${PLAN}#:~:text=A%20one%2Dword%20cause`);
  await field(page, "status.conditions.reason").waitFor();
});

test("the version switch keeps the field, or its nearest parent", async (t) => {
  const page = await open(t, `${PLAN}#spec.target.host`);
  await page.locator(".versions a", { hasText: "v1beta1" }).click();
  await page.waitForURL("**/v1beta1/index.html#spec.target.host");
  await comesIntoView(page, "spec.target.host");
  assert.match(await page.locator(".notice").textContent(), /Deprecated/);
  await page.goto(`${root}${PLAN}#spec.target.tlsConfig.ca`);
  await page.locator(".versions a", { hasText: "v1beta1" }).click();
  await page.getByText("Not in this version").waitFor();
  await comesIntoView(page, "spec.target");
});

test("search puts exact names first, and opens a result by keyboard", async (t) => {
  const page = await open(t, "");
  assert.equal(
    await page.evaluate(
      () =>
        performance.getEntriesByType("resource").filter(({ name }) => name.includes("/search/"))
          .length,
    ),
    0,
  );
  for (const [query, first] of [
    ["bp", /^BackupPlan$/],
    ["schedule", /\.spec\.schedule$/],
    ["shrink uploaded", /\.compression$/],
    ["MongoDB", /\.engine$/],
    ["status.conditions[0].reason", /\.conditions\.reason$/],
    ["pre-commit", /^Publishing and CI/],
    ["tls ca", /\.tlsConfig\.ca$/],
  ]) {
    assert.match((await search(page, query))[0] ?? "nothing", first, query);
    await page.keyboard.press("Escape");
  }
  await page.keyboard.press("/");
  await page.keyboard.press("Enter");
  await page.waitForURL("**#spec.target.tlsConfig.ca");
  await comesIntoView(page, "spec.target.tlsConfig.ca");
});

test("a field that repeats 150 times is one result", async (t) => {
  const port = {
    type: "object",
    properties: { port: { type: "integer", description: "The same." } },
  };
  const properties = {
    ...Object.fromEntries(Array.from({ length: 150 }, (_, number) => [`a${number}`, port])),
    portName: { type: "string" },
  };
  const page = await visit(
    t,
    browser,
    await host(build([scratch({ "widget.json": crd("Widget", { properties }) })])),
  );
  assert.deepEqual(await search(page, "port"), ["Widget.spec.a0.port", "Widget.spec.portName"]);
  await page.getByText("Also in 149 other places").click();
  assert.equal(await page.locator("dialog .path").count(), 151);
});

test("search and links work from file://, with any name and in any script", async (t) => {
  const folder = build(
    ["names-punctuation", "text-non-ascii", "text-raw-html"].map((name) =>
      path.join(cases, `${name}.yaml`),
    ),
  );
  const page = await visit(t, browser, `file://${folder}/index.html`);
  for (const [query, id] of [
    ["größe", "spec.größe"],
    ["two words", "spec.two words"],
    ["owner", "spec.example\\.com/owner"],
    ["挨拶", "spec.japanese"],
    ["markup", "spec.body"],
  ]) {
    await search(page, query);
    await page
      .locator("dialog a", { hasText: id.slice(-4) })
      .first()
      .click();
    await comesIntoView(page, id);
  }
  assert.match(await page.title(), /^Banner v1/);
});

test("without JavaScript, every field can be read and reached", async (t) => {
  const page = await open(t, "backup.example.com/BackupPlan/index.html", {
    javaScriptEnabled: false,
  });
  await page.waitForURL(root + PLAN);
  assert.equal(await page.locator("button:visible, input:visible").count(), 0);
  await page.locator("[id=status] > details > summary").click();
  assert.ok(await field(page, "status.conditions").isVisible());
  await page.goto(`${root}${PLAN}#status.conditions.reason`);
  await field(page, "status.conditions.reason").waitFor();
});

test("the 404 page finds its way home under a sub-path", async (t) => {
  const page = await open(t, "no/such/page/");
  await page.waitForSelector(`a[href="${root}"]`);
});

test("the scheme follows the system, and a choice lasts", async (t) => {
  const page = await open(t, PLAN, { colorScheme: "dark" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.notEqual(await background(), "rgb(255, 255, 255)");
  await page.getByLabel("Switch between light and dark").click();
  await page.goto(root);
  assert.equal(await background(), "rgb(255, 255, 255)");
});

test("printing shows every field and no controls", async (t) => {
  const page = await open(t);
  await page.emulateMedia({ media: "print" });
  assert.equal((await shown(page)).length, await page.locator(".field").count());
  assert.equal(await page.locator("button:visible, .sidebar:visible").count(), 0);
});

test("twelve levels deep still reads at 375 px, and the menu opens", async (t) => {
  const id = [
    "spec",
    ...Array.from({ length: 12 }, (_, level) => `level${String(level + 1).padStart(2, "0")}`),
  ].join(".");
  const deep = await host(build([path.join(cases, "schema-deep.yaml")]));
  const page = await visit(t, browser, `${deep}schema.example.com/Well/v1/#${id}`, {
    viewport: { width: 375, height: 700 },
  });
  await comesIntoView(page, id);
  assert.ok((await field(page, id).boundingBox()).width > 220);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  assert.equal(await page.locator(".trail a").last().textContent(), "level12");
  await page.getByRole("link", { name: "Menu" }).click();
  await page.getByRole("link", { name: "Overview" }).click();
  await page.waitForURL(`${deep}index.html`);
});
