// A site of many projects, in Chromium.
import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible, comesIntoView, host, launch, search, visit } from "./support/browser.js";
import { build, crd, project, scratch, serve } from "./support/programs.js";

const SAMPLE = project("sample-platform");
const CERTIFICATE = "certificates/certs.example.com/Certificate/v1/index.html";
const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };
const MANY = 300;

const site = build([], { cwd: SAMPLE });
const root = await host(site);
const rootOfMany = await host(build([], { cwd: manyProjects() }));
const browser = await launch();
after(() => browser.close());

/** Each has the same Widget. The first is pinned to a release after which a field went. */
function manyProjects() {
  const projects = {};
  for (let number = 0; number < MANY; number++) {
    projects[`operator-${number}`] = { sources: "v1", description: `Runs service${number}` };
  }
  const title = "An operator whose title is much too long for the header of a phone";
  projects["operator-0"] = { title, releases: { folders: "v*" }, pinned: "v1" };
  return scratch({
    "crdbook.yaml": { projects },
    "v1/widget.json": crd("Widget", { properties: { size: { type: "string" } } }),
    "v2/widget.json": crd("Widget", {}),
  });
}

function projectsOfResults(page) {
  return page.locator("dialog .project").allTextContents();
}

function shownProjects(page) {
  return page.locator(".project-list tr:not([hidden]) .project-name").allTextContents();
}

test("one search finds the fields of all projects, and names the project of each", async (t) => {
  const page = await visit(t, browser, root);

  assert.deepEqual((await search(page, "secretName")).slice(0, 2), [
    "Certificate.spec.secretName",
    "Topic.spec.secretName",
  ]);
  assert.deepEqual((await projectsOfResults(page)).slice(0, 2), ["certificates", "queues"]);

  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL(`${root}queues/messaging.example.com/Topic/v1/index.html#spec.secretName`);
  assert.equal((await search(page, "secretName"))[0], "Topic.spec.secretName");
});

test("the name of a project is a word of the search, also on file://", async (t) => {
  const page = await visit(t, browser, pathToFileURL(path.join(site, CERTIFICATE)).href);

  for (const [query, first] of [
    ["queues secret", "Topic.spec.secretName"],
    ["secretName queues", "Topic.spec.secretName"],
    ["queus topic", "Topic"],
    ["queues", "queues v0.4.0"],
    ["ours first app", "Deploy your first app"],
  ]) {
    assert.equal((await search(page, query))[0], first, query);
  }

  await page.keyboard.press("Enter");
  await page.waitForURL(/\/site\/ours\/guides\/first-app\.html$/);
});

test("the search can be narrowed to the project and the release that are being read", async (t) => {
  const newer = CERTIFICATE.replace("/", "/releases/v2.0.0/");
  const page = await visit(t, browser, root + CERTIFICATE);
  assert.deepEqual(await search(page, "partitions"), ["Topic.spec.partitions"]);
  await page.getByLabel("Only in certificates v1.1.0").check();
  await page.getByText("Nothing found.").waitFor();

  await page.goto(root + newer);
  assert.deepEqual(await search(page, "partitions"), []);
  await page.getByLabel("Only in certificates v2.0.0").uncheck();
  await page.getByRole("option", { name: /spec.partitions/ }).waitFor();

  await page.getByLabel("Only in").check();
  await search(page, "algorithm");
  await page.keyboard.press("Enter");
  await page.waitForURL(`${root}${newer}#spec.algorithm`);
});

test("the breaking changes, and those up to any newer release, are one click away", async (t) => {
  const page = await visit(t, browser, root);
  await page.getByRole("link", { name: "2 breaking changes" }).click();
  await page.getByRole("heading", { name: "From v1.1.0 to v2.0.0" }).waitFor();

  await page.getByText("Release: v1.1.0").click();
  await page.getByRole("link", { name: "changes up to v1.2.0" }).click();

  await page.getByText("spec.algorithm").waitFor();
  await page.getByText("spec.commonName", { exact: true }).waitFor({ state: "hidden" });
});

test("the switcher leads to another project, and without script to all of them", async (t) => {
  const page = await visit(t, browser, root + CERTIFICATE);
  await page.getByText("Project: certificates").click();
  await page.getByRole("link", { name: "queues v0.4.0" }).click();
  await page.waitForURL(`${root}queues/index.html`);

  const plain = await visit(t, browser, root + CERTIFICATE, { javaScriptEnabled: false });
  await plain.getByText("Project: certificates").click();
  await plain.locator(".projects a").click();
  await plain.waitForURL(`${root}index.html`);
});

test("an address without its project leads to the kind, or to each project that has it", async (t) => {
  const page = await visit(t, browser, `${root}certs.example.com/Certificate/#spec.keySize`);
  await page.waitForURL(`${root}${CERTIFICATE}#spec.keySize`);
  await comesIntoView(page, "spec.keySize");

  await page.goto(`${root}certificates/releases/v0.1.0/certs.example.com/Isuer/v1/`);
  await page.locator(".nearest-pages a").first().click();
  await page.waitForURL(`${root}certificates/certs.example.com/Issuer/v1/index.html`);

  await page.goto(`${rootOfMany}example.com/Widget/v1/index.html`);
  await page.locator(".nearest-pages a").first().waitFor();
  assert.equal(await page.locator(".nearest-pages a").count(), MANY);
});

test("among 300 projects, the home page and the switcher find one by its words", async (t) => {
  const page = await visit(t, browser, rootOfMany);

  await page.getByLabel("Upgrades").selectOption("breaking");
  assert.match((await shownProjects(page)).join(), /^An operator[^,]*$/);
  await page.getByLabel("Upgrades").selectOption("");
  await page.getByLabel("Filter by name").fill("runs SERVICE217");
  assert.deepEqual(await shownProjects(page), ["operator-217"]);

  await page.getByRole("link", { name: "operator-217" }).click();
  await page.getByText("Project: operator-217").click();
  await page.getByLabel("Filter projects").fill("42");
  await page.keyboard.press("Enter");
  await page.waitForURL(`${rootOfMany}operator-42/index.html`);
  assert.equal((await search(page, "operator-7 size"))[0], "Widget.spec.size");
  assert.equal((await projectsOfResults(page))[0], "operator-7");

  await page.goto(rootOfMany);
  await page.getByLabel("Filter by name").fill("service9");
  await page.getByRole("link", { name: "operator-99" }).click();
  await page.goBack();
  await page.getByText("11 projects").waitFor();
});

test("on a phone the project, its release and both menus are in the window", async (t) => {
  const page = await visit(t, browser, rootOfMany, PHONE);
  const isAsWideAsWindow = () => document.documentElement.scrollWidth === innerWidth;
  assert.ok(await page.evaluate(isAsWideAsWindow));

  await page.goto(`${rootOfMany}operator-0/example.com/Widget/v1/`);
  for (const picker of await page.locator(".picker").all()) {
    await picker.locator("summary").tap();
    for (const part of await picker.locator("> *").all()) {
      const { x, width } = await part.boundingBox();
      assert.ok(x >= 0 && width > 40 && x + width <= PHONE.viewport.width, `${x} + ${width}`);
    }
  }
  assert.ok(await page.evaluate(isAsWideAsWindow));
});

test("the preview loads the other projects for a search, and the page stays", async (t) => {
  const page = await visit(t, browser, (await serve(t, SAMPLE)) + CERTIFICATE);
  await page.evaluate(() => Object.assign(window, { hasStayed: true }));

  assert.equal((await search(page, "partitions"))[0], "Topic.spec.partitions");

  for (let polls = 0; polls < 2; polls++) await page.waitForResponse(/state\.json/);
  assert.ok(await page.evaluate(() => window.hasStayed));
});

for (const [screen, options] of Object.entries({
  light: {},
  dark: { colorScheme: "dark" },
  phone: PHONE,
})) {
  test(`the new pages and menus pass axe: ${screen}`, async (t) => {
    const page = await visit(t, browser, root, options);
    await assertAccessible(page);
    await page.goto(`${root}certificates/changes/upgrade/`);
    await assertAccessible(page);

    await page.goto(`${rootOfMany}operator-0/releases/v2/example.com/Widget/v1/`);
    await page.locator(".projects summary").click();
    await page.getByLabel("Filter projects").waitFor();
    await assertAccessible(page);
    await page.getByText("Release: v2").click();
    await assertAccessible(page);
    await search(page, "size");
    await assertAccessible(page);
  });
}

test("the plain theme lists the projects too", async (t) => {
  const page = await visit(t, browser, await host(build(["--theme", "plain"], { cwd: SAMPLE })));

  await assertAccessible(page);
  assert.deepEqual(await shownProjects(page), ["certificates", "queues", "Our platform"]);
});
