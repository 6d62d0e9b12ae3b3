// The recorded verdicts, which `cargo test` holds crdbook to, are still those of a real API server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { create, judgeDefinition, judgeManifest } from "./support/api.js";
import { definitionFrom, rowsOf, valueCases } from "./support/recorded.js";

test("the server judges each changed definition as was recorded", async () => {
  for (const row of rowsOf("installs.jsonl")) {
    const { isAccepted, message } = await judgeDefinition(definitionFrom(row, "Thing"));

    assert.equal(isAccepted, row.server === "accepted", `${JSON.stringify(row)}\n${message}`);
  }
});

test("the server judges each value as was recorded", async () => {
  const cases = valueCases();
  for (const { definition } of cases) await create(definition);

  for (const { definition, accepted, refused } of cases) {
    for (const manifest of [...accepted, ...refused]) {
      const { isAccepted, message } = await judgeManifest(definition, manifest);

      const subject = JSON.stringify([definition.spec.versions, manifest.spec]);
      assert.equal(isAccepted, accepted.includes(manifest), `${subject}\n${message}`);
    }
  }
});
