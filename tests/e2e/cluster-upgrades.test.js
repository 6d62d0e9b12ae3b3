// What an upgrade does to objects, by `diff --manifests` and by a real API server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { allowsUpdate, asStored, create, judgeManifest, store, upgrade } from "./support/api.js";
import { definitionsIn, eventually, objectsIn } from "./support/cluster.js";
import { mutateManifest } from "./support/mutate-manifest.js";
import { crd, crdbook, project, scratchFile } from "./support/programs.js";
import { Random } from "./support/random.js";
import { rowsOf } from "./support/recorded.js";

const SEED = process.env.CRDBOOK_SEED ?? "1";
const ROUNDS = Number(process.env.CRDBOOK_ROUNDS ?? 20);

function inGroup({ apiVersion, kind, spec }, group) {
  const metadata = { name: `${spec.names.plural}.${group}` };
  return { apiVersion, kind, metadata, spec: { ...spec, group } };
}

function manifestOf({ spec }, name, ownSpec) {
  const apiVersion = `${spec.group}/${spec.versions[0].name}`;
  return { apiVersion, kind: spec.names.kind, metadata: { name }, spec: ownSpec };
}

/** Returns "refused", "changed" if it is stored differently, or "same". */
async function fateOf(spec, before, after) {
  const stored = await asStored(before, manifestOf(before, "a", spec));
  if (!stored) return undefined;

  const storedLater = await asStored(after, manifestOf(after, "a", spec));
  if (!storedLater) return "refused";
  return isDeepStrictEqual(stored.spec, storedLater.spec) ? "same" : "changed";
}

function reportedFate(affected) {
  // A null is dropped even where the client is strict.
  const isRefusal = ({ effect, message }) =>
    effect === "refused" || (effect === "pruned" && !message.includes("is null"));
  if (affected.some(isRefusal)) return "refused";
  return affected.length > 0 ? "changed" : "same";
}

const DEFAULTS = {
  old: crd("Filled", {
    properties: {
      a: { type: "integer", default: 1 },
      b: { type: "string", nullable: true },
      c: { type: "integer", default: 1 },
    },
  }),
  new: crd("Filled", {
    properties: {
      a: { type: "integer", default: 2 },
      b: { type: "string" },
      c: { type: "integer" },
      d: { type: "object", properties: { e: { type: "integer", default: 1 } } },
    },
  }),
  spec: { a: 1, b: null, c: 1 },
};

test("an object is listed just where the server treats it differently", async (t) => {
  const counts = { refused: 0, changed: 0, same: 0 };

  const upgrades = [...rowsOf("changes.jsonl"), DEFAULTS].map((row, number) => ({
    row,
    before: inGroup(row.old, `old${number}.example.com`),
    after: inGroup(row.new, `new${number}.example.com`),
  }));
  for (const { before, after } of upgrades) await Promise.all([create(before), create(after)]);

  for (const [number, { row, before, after }] of upgrades.entries()) {
    const random = new Random(SEED + number);
    const schema = before.spec.versions[0].schema.openAPIV3Schema;
    const cases = [{ spec: row.spec, fate: await fateOf(row.spec, before, after) }];
    for (let round = 0; round < ROUNDS; round++) {
      const { spec } = mutateManifest(
        manifestOf(before, "a", random.pick(cases).spec),
        schema,
        random,
      );
      const fate = await fateOf(spec, before, after);
      if (fate) cases.push({ spec, fate });
    }

    const lines = cases.map(({ spec }, index) =>
      JSON.stringify(manifestOf(before, `o${index}`, spec)),
    );
    const sides = [before, inGroup(after, before.spec.group)].map((side) =>
      scratchFile("crd.json", side),
    );
    const args = ["diff", ...sides, "--manifests", "-", "--format", "json"];
    const { affected } = JSON.parse(crdbook(args, { input: lines.join("\n") }));

    for (const [index, { fate }] of cases.entries()) {
      const own = affected.filter(({ name }) => name === `o${index}`);
      assert.equal(reportedFate(own), fate, `${row.label}: ${lines[index]}`);
      assert.ok(
        own.every(({ change }) => change),
        `no change is named: ${row.label}: ${JSON.stringify(own)}`,
      );
      counts[fate]++;
    }
  }

  t.diagnostic(JSON.stringify(counts));
  assert.ok(Object.values(counts).every((count) => count > 0));
});

// "Objects that are already stored" in docs/diff.md says what the next two tests show.

test("a stored object that breaks the new CRD can be updated, but not where it breaks it", async () => {
  const file = (name) => project(`tests/projects/diff-ratcheting/${name}.yaml`);
  const [[before], [after]] = [definitionsIn(file("old")), definitionsIn(file("new"))];
  const objects = objectsIn(file("objects"));
  await create(before);
  for (const object of objects) await store(before, object);

  await upgrade(after);

  assert.equal(objects.length, 7);
  for (const object of objects) {
    const asNew = { ...object, metadata: { name: "new" } };
    await eventually(async () => assert.ok(!(await judgeManifest(after, asNew)).isAccepted));
    assert.ok(await allowsUpdate(after, { ...object, spec: { ...object.spec, note: "x" } }));
  }
  const lacking = objects.find(({ metadata }) => metadata.name === "required");
  assert.ok(!(await allowsUpdate(after, { ...lacking, spec: { owner: { name: "b" } } })));
});

test("a rule about updates is never excused, and a rule on an object only while all of it stays", async () => {
  const number = { type: "integer" };
  const withRules = (ofSize, ofLimits) =>
    crd("Ratchet", {
      properties: {
        note: { type: "string" },
        size: { ...number, "x-kubernetes-validations": ofSize },
        limits: {
          type: "object",
          properties: { cpu: number, memory: number },
          "x-kubernetes-validations": ofLimits,
        },
      },
    });
  const before = withRules([], []);
  const after = withRules([{ rule: "self > oldSelf" }], [{ rule: "self.cpu < 5" }]);
  const sized = (more) => manifestOf(before, "sized", { size: 1, ...more });
  const limited = (more) => manifestOf(before, "limited", { limits: { cpu: 9 }, ...more });
  await create(before);
  await store(before, sized());
  await store(before, limited());

  await upgrade(after);

  await eventually(async () => assert.ok(!(await allowsUpdate(after, sized({ note: "x" })))));
  assert.ok(await allowsUpdate(after, limited({ note: "x" })));
  assert.ok(!(await allowsUpdate(after, limited({ limits: { cpu: 9, memory: 1 } }))));
});
