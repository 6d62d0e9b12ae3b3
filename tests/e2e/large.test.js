// A catalog with many groups, in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, host, launch, search, visit } from "./support/browser.js";
import { build, crd, scratch } from "./support/programs.js";

const SERVICES = ["rds", "s3", ...Array.from({ length: 50 }, (_, number) => `svc${number}`)];
const KINDS = ["Cluster", "Instance", "InstanceProfile"];
const STRING = { type: "string" };

function definition(service, kind) {
  const properties = { kmsKeyId: { ...STRING, description: `The key of this ${kind}.` } };
  if (service === "s3") properties.cards = STRING;

  const one = crd(kind, { properties });
  one.spec.group = `${service}.example.com`;
  one.spec.scope = service === "rds" ? "Cluster" : "Namespaced";
  one.metadata.name = `${one.spec.names.plural}.${one.spec.group}`;
  return [`${service}-${kind}.json`, one];
}

const files = SERVICES.flatMap((service) => KINDS.map((kind) => definition(service, kind)));
const root = await host(build([scratch(Object.fromEntries(files))]));
const browser = await launch();
after(() => browser.close());

function firstLink(page) {
  return page
    .locator("dialog a")
    .first()
    .evaluate((link) => link.href);
}

test("the home page filters by words and by scope, and Back keeps the filter", async (t) => {
  const page = await visit(t, browser, root);
  const shownKinds = () => page.locator(".directory li:visible").allTextContents();

  await page.getByLabel("Scope").selectOption("Cluster");
  assert.match(await page.locator(".directory summary:visible").innerText(), /rds.*Cluster/s);
  await page.getByLabel("Filter groups and kinds").fill("profile");
  assert.deepEqual(await shownKinds(), ["InstanceProfile"]);
  await assertAccessible(page);

  await page.getByRole("link", { name: "InstanceProfile" }).click();
  await page.waitForURL("**/rds.example.com/InstanceProfile/v1/index.html");
  await page.goBack();
  assert.deepEqual(await shownKinds(), ["InstanceProfile"]);
});

test("words match the group too, and whole words beat letters inside one", async (t) => {
  const page = await visit(t, browser, root);

  await search(page, "rds instance kms key");
  assert.equal(
    await firstLink(page),
    `${root}rds.example.com/Instance/v1/index.html#spec.kmsKeyId`,
  );

  const found = await search(page, "rds");
  assert.equal(await firstLink(page), `${root}rds.example.com/index.html`);
  assert.ok(!found.some((path) => path.endsWith("cards")), found.join(" "));
});

test("search says that there are more kinds, and shows them", async (t) => {
  const page = await visit(t, browser, root);
  await search(page, "cluster");

  await page.getByText(`8 of ${SERVICES.length} kinds`).click();

  const found = await page.locator("dialog .path").allTextContents();
  assert.equal(found.filter((path) => path === "Cluster").length, SERVICES.length);
});
