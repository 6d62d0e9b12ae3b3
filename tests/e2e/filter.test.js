// The filter of a kind's fields, in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { filterBy, host, launch, shownFields, visit } from "./support/browser.js";
import { build, crd, project, scratch } from "./support/programs.js";
import { SERVER, buildServerSite } from "./support/server-site.js";

const PLAN = "backup.example.com/BackupPlan/v1/index.html";

const root = await host(build(["--config", project("crdbook.yaml")]));
const serverRoot = await host(buildServerSite());
const browser = await launch();
after(() => browser.close());

/** Opens a page of the sample site. */
function open(t, address) {
  return visit(t, browser, root + address);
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

function markedTexts(page) {
  return page.evaluate(() =>
    [...CSS.highlights.get("crdbook-match")].map((mark) => {
      const range = new Range();
      range.setStart(mark.startContainer, mark.startOffset);
      range.setEnd(mark.endContainer, mark.endOffset);
      return range.toString();
    }),
  );
}

test("the filter takes abbreviations, loose paths, pasted lines and patterns", async (t) => {
  const page = await visit(t, browser, serverRoot + SERVER);

  for (const { typed, expected, marked } of [
    { typed: "regex", expected: "spec.match", marked: "RegularEx" },
    { typed: "remoteWrite.tls.ca", expected: "spec.remoteWrite.tlsConfig.caFile", marked: "ca" },
    { typed: "caFile:", expected: "spec.remoteWrite.tlsConfig.caFile", marked: "caFile" },
    { typed: "- caFile: /a b", expected: "spec.remoteWrite.tlsConfig.caFile", marked: "caFile" },
    { typed: "/^ca.i/", expected: "spec.remoteWrite.tlsConfig.caFile", marked: "caFi" },
    { typed: "(a+", expected: "spec.match", marked: "(a+" },
  ]) {
    await filterBy(page, typed);

    assert.equal((await shownFields(page)).at(-1), expected, typed);
    assert.deepEqual(await markedTexts(page), [marked], typed);
  }
});

test("a match in the folded end of a description is unfolded", async (t) => {
  const page = await visit(t, browser, serverRoot + SERVER);

  await filterBy(page, "epilogue");

  assert.equal(await page.getByText("epilogue").isVisible(), true);
});

test("of very many matches, the first are shown and a button shows the rest", async (t) => {
  const page = await visit(t, browser, serverRoot + SERVER);
  const shownParts = async () => (await shownFields(page)).filter((id) => id.includes("part"));

  await filterBy(page, "part");
  assert.equal((await shownParts()).length, 40);

  await page.getByText("Show all 60 matches").click();
  assert.equal((await shownParts()).length, 60);
});

test("in a description, a word matches only from its start", async (t) => {
  const properties = {
    level: { type: "string", description: "Support: Core" },
    listener: { type: "string", description: "Names the targetPort." },
    service: { type: "string", description: "One of its ports." },
  };
  const site = build([scratch({ "a.json": crd("Route", { properties }) })]);
  const page = await visit(t, browser, `${await host(site)}example.com/Route/v1/`);

  await filterBy(page, "port");

  assert.deepEqual(await shownFields(page), ["spec", "spec.listener", "spec.service"]);
});
