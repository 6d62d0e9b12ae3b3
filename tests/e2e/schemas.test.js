// The exported JSON Schemas in a JavaScript engine, against the recorded verdicts of the server.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { validatorFor } from "./support/exported.js";
import { build, cases, scratchFile } from "./support/programs.js";
import { rowsOf, valueCases } from "./support/recorded.js";

function siteOf(definitions) {
  const lines = new Set(definitions.map((definition) => JSON.stringify(definition)));
  return build([scratchFile("crds.json", [...lines].join("\n"))]);
}

function assertAllFit(site, manifests) {
  const refused = manifests.filter((manifest) => !validatorFor(site, manifest)(manifest));
  assert.deepEqual(refused, []);
}

test("they accept each manifest that the server accepts", () => {
  const rows = rowsOf("manifests.jsonl");
  const accepted = rows.filter(({ server }) => server === "accepted").map(({ object }) => object);

  assertAllFit(siteOf(rows.map(({ crd }) => crd)), accepted);
});

test("they accept each value that the server accepts", () => {
  const all = valueCases();

  const site = siteOf(all.map(({ definition }) => definition));

  assertAllFit(
    site,
    all.flatMap(({ accepted }) => accepted),
  );
});

test("a pattern that they keep refuses what the server refuses", () => {
  const all = valueCases();
  const site = siteOf(all.map(({ definition }) => definition));

  let tried = 0;
  for (const manifest of all.flatMap(({ refused }) => refused)) {
    const validate = validatorFor(site, manifest);
    if (validate.schema.properties.spec.properties.v.pattern) {
      tried++;
      assert.ok(!validate(manifest), JSON.stringify(manifest));
    }
  }
  assert.ok(tried >= 15, `only ${tried} values were tried`);
});

test("they take a null for an optional field, but not where a nullable one has an enum", () => {
  const sources = ["export-null-optional.yaml", "schema-nullable-enum.yaml"];
  const site = build(sources.map((name) => path.join(cases, name)));
  const header = { apiVersion: "reports.example.com/v1", metadata: { name: "sample" } };
  const kettle = { ...header, kind: "Kettle", spec: { filter: null } };
  const bell = { ...header, kind: "Bell", spec: { tone: null } };

  assert.ok(validatorFor(site, kettle)(kettle));
  assert.ok(!validatorFor(site, bell)(bell));
});
