// The JSON Schema of crdbook.yaml, in an editor and against the configs that crdbook takes.
import assert from "node:assert/strict";
import { test } from "node:test";
import Ajv from "ajv";
import { parse } from "yaml";
import { startEditor } from "./support/editor.js";
import { crdbook, pathsIn, project, read, sampleFiles, scratch } from "./support/programs.js";

test("yaml-language-server completes, describes and checks the config that init wrote", async (t) => {
  const folder = scratch(sampleFiles("crds"));
  crdbook(["init"], { cwd: folder });
  const config = read(folder, "crdbook.yaml");
  const editor = await startEditor(t, {}, folder);

  const untouched = await editor.open("crdbook.yaml", config);
  assert.deepEqual(untouched.problems, []);

  const hover = await untouched.askAfter("  outp", "hover");
  assert.match(hover.contents.value, /The folder that .*build.* writes/);

  const typing = await editor.open("typing.yaml", `${config}releases:\n  ke\n`);
  const { items } = await typing.askAfter("releases:\n  ke", "completion");
  assert.ok(
    items.some(({ label }) => label === "keep"),
    JSON.stringify(items),
  );

  const mistyped = await editor.open("typo.yaml", `${config}projects:\n  a:\n    pined: v1\n`);
  assert.deepEqual(
    mistyped.problems.map(({ message }) => message),
    ["Property pined is not allowed."],
  );
});

const fits = new Ajv({ allowUnionTypes: true, validateFormats: false }).compile(
  JSON.parse(crdbook(["config-schema"])),
);

function configsOfTheManual() {
  const pages = pathsIn(project("docs"), /(?<!^api)\.md$/).map((page) => read(page));
  const blocks = pages.flatMap((page) => [...page.matchAll(/^```yaml\n(.*?)^```/gms)]);
  // The other blocks are steps of a workflow and settings for pre-commit.
  return blocks.map(([, text]) => text).filter((text) => !/^(- uses|repos):/.test(text));
}

test("the schema takes the configs of the manual, of the releases, and their short forms", () => {
  const stored = pathsIn(project("tests/released"), /crdbook\.yaml$/).map((file) => read(file));
  const configs = [
    ...configsOfTheManual(),
    ...stored,
    read(project("sample-platform/crdbook.yaml")),
    "kubernetes: 1.34\nhide:\nsite:\nvalidate: {failOn: deprecated}",
  ];
  assert.ok(stored.length >= 2 && configs.length > 25, `only ${configs.length} were found`);

  for (const config of configs) {
    assert.ok(fits(parse(config)), `${config}\n${JSON.stringify(fits.errors)}`);
  }
});

test("it refuses a wrong key, choice or type", () => {
  for (const config of [
    "site: {baseURL: a}",
    "markdown: {flavor: hugo}",
    "lint: {rules: {undescribed-feild: error}}",
    "releases: {keep: many}",
    "validate: {failOn: bogus}",
    "site: {params: {a: [1]}}",
    "lint: {minCoverage: 200}",
    "diff: {accept: [{kind: Widget}]}",
  ]) {
    assert.equal(fits(parse(config)), false, config);
  }
});
