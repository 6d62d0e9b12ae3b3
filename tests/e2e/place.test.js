// The reader keeps their place, in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  comesIntoView,
  field,
  filterBy,
  host,
  launch,
  scrollToField,
  shownFields,
  shownFieldsBelow,
  topOf,
  visit,
} from "./support/browser.js";
import { SERVER, buildServerSite } from "./support/server-site.js";

const TLS = "spec.remoteWrite.tlsConfig";
const CA_FILE = `${TLS}.caFile`;
const PHONE = { viewport: { width: 375, height: 700 } };

const root = await host(buildServerSite());
const browser = await launch();
after(() => browser.close());

function open(t, fragment = "") {
  return visit(t, browser, root + SERVER + fragment);
}

/** Filters the page, clicks the match, and returns where that then stands. */
async function goToMatch(page) {
  await filterBy(page, "caFile");
  await field(page, CA_FILE).locator(".name").click();
  await page.waitForURL(`**#${CA_FILE}`);
  await comesIntoView(page, CA_FILE);
  return topOf(page, CA_FILE);
}

test("another version opens at the field to which the reader has scrolled", async (t) => {
  const page = await open(t);
  await scrollToField(page, "spec.part42");

  await page.locator(".switch a", { hasText: "v1beta1" }).click();

  await page.waitForURL("**/v1beta1/index.html#spec.part42");
  await comesIntoView(page, "spec.part42");
});

test("another release opens at that field too, and not at one that was clicked before", async (t) => {
  const page = await open(t, "#spec.match");
  await scrollToField(page, "spec.part42");

  await page.locator(".picker summary").click();
  await page.locator(".picker a", { hasText: "v1.0.0" }).click();

  await page.waitForURL("**/releases/v1.0.0/**#spec.part42");
  await comesIntoView(page, "spec.part42");
});

for (const [address, mark] of [
  ["example.com/Server/v1alpha1/", "not served"],
  ["example.com/Server/v1beta1/", "deprecated"],
  [`releases/v1.0.0/${SERVER}`, "old release"],
]) {
  test(`"${mark}" is in view at a field far down, on a phone too`, async (t) => {
    const page = await visit(t, browser, `${root}${address}#spec.part42`, PHONE);
    await comesIntoView(page, "spec.part42");

    const box = await page.locator(".caution", { hasText: mark }).boundingBox();

    assert.ok(box.y > 0 && box.y < (await topOf(page, "spec.part42")), `it is at ${box.y}`);
    assert.ok(box.x + box.width <= PHONE.viewport.width);
  });
}

test("a match of which only some fields match offers all of them", async (t) => {
  const page = await open(t);
  await filterBy(page, "remotewrite tls");
  assert.deepEqual(await shownFieldsBelow(page, TLS), [`${TLS}.minVersion`]);

  await page.getByText("Show all 3 fields").click();

  assert.deepEqual(await shownFieldsBelow(page, TLS), [
    CA_FILE,
    `${TLS}.keyFile`,
    `${TLS}.minVersion`,
  ]);
});

test("clearing the filter stays at the match that was clicked", async (t) => {
  const page = await open(t);
  const top = await goToMatch(page);

  await filterBy(page, "");

  await comesIntoView(page, CA_FILE);
  assert.equal(await topOf(page, CA_FILE), top);
  assert.ok((await shownFields(page)).includes("spec.part42"), "the filter is still on");
});

test("clearing a filter that led nowhere goes back to where the reader was", async (t) => {
  const page = await open(t);
  await scrollToField(page, "spec.part42");
  const top = await topOf(page, "spec.part42");

  await filterBy(page, "caFile");
  await filterBy(page, "");

  assert.equal(await topOf(page, "spec.part42"), top);
});

test("a reload keeps the match and the filter", async (t) => {
  const page = await open(t);
  const top = await goToMatch(page);

  await page.reload();

  await comesIntoView(page, CA_FILE);
  assert.equal(await topOf(page, CA_FILE), top);
  assert.equal(await page.getByLabel("Filter fields").inputValue(), "caFile");
});

test("a reload keeps a place that the address does not name", async (t) => {
  const page = await open(t, "#spec.match");
  await page.locator(".toolbar").getByText("Expand all").click();
  await scrollToField(page, CA_FILE);
  const top = await topOf(page, CA_FILE);

  await page.reload();

  await comesIntoView(page, CA_FILE);
  assert.equal(await topOf(page, CA_FILE), top);
});

test("Back from another page returns to the match", async (t) => {
  const page = await open(t);
  const top = await goToMatch(page);
  await page.getByRole("link", { name: "Overview" }).click();
  await page.waitForURL(`${root}index.html`);

  await page.goBack();

  await comesIntoView(page, CA_FILE);
  assert.equal(await topOf(page, CA_FILE), top);
});

test("Back and Forward within the page return to where the reader was", async (t) => {
  const page = await open(t);
  await scrollToField(page, "spec.part42");
  await page.locator(".outline").getByRole("link", { name: "zone3" }).click();
  await comesIntoView(page, "spec.zone3");
  await scrollToField(page, "spec.part20");

  await page.goBack();
  await comesIntoView(page, "spec.part42");

  await page.goForward();
  await comesIntoView(page, "spec.part20");
});

test("a word narrows what is required", async (t) => {
  const page = await open(t);
  await page.getByLabel("Required only").check();

  // `url` and `realm` have the letter too, but no manifest needs them.
  await filterBy(page, "l");

  const shown = await shownFields(page);
  assert.ok(shown.includes("spec.login"));
  assert.deepEqual(
    shown.filter((id) => /remoteWrite|realm/.test(id)),
    [],
  );
});

test("required only shows the choice that a rule or oneOf demands", async (t) => {
  const page = await open(t);

  await page.getByLabel("Required only").check();

  assert.deepEqual(await shownFieldsBelow(page, "spec"), [
    "spec.login",
    "spec.login.password",
    "spec.login.token",
    "spec.storage",
    "spec.storage.bucket",
    "spec.storage.disk",
  ]);
  assert.equal(await page.getByText("set exactly one of disk, bucket").isVisible(), true);
});

test("a link to the addressed field shows it although a filter hides it", async (t) => {
  const page = await open(t, "#spec.part42");
  await filterBy(page, "caFile");

  await page.locator(".outline").getByRole("link", { name: "part42" }).click();

  await comesIntoView(page, "spec.part42");
});
