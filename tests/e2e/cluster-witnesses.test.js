// A real API server takes each witness of `diff` under the old CRD, and not under the new one.
//
// CRDBOOK_RELEASES may name a folder with one folder for each project, and in that, one for each
// release. Its neighbouring releases are then compared too.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { allowsUpdate, asStored, create, store, upgrade } from "./support/api.js";
import { definitionsIn, eventually, listOf, objectsIn } from "./support/cluster.js";
import { crd, crdbook, project, read, scratchFile } from "./support/programs.js";
import { rowsOf } from "./support/recorded.js";

/** These witnesses are for a kind or version that the server does not serve at all. */
const NO_LONGER_SERVED = ["kind-removed", "version-removed", "version-unserved"];

let groupsSoFar = 0;

/** Installs a copy in a group of its own, so that an old and a new CRD can stand side by side. */
async function installCopy(definition) {
  const copy = inGroup(definition, `g${groupsSoFar++}.example.com`);
  await create(copy);
  return copy;
}

function inGroup({ apiVersion, kind, spec }, group) {
  const metadata = { name: `${spec.names.plural}.${group}` };
  return { apiVersion, kind, metadata, spec: { ...spec, group } };
}

function forCopy({ spec }, manifest) {
  return { ...manifest, apiVersion: manifest.apiVersion.replace(/^.*\//, `${spec.group}/`) };
}

function holdsAll(stored, written) {
  if (written === null || typeof written !== "object") return isDeepStrictEqual(stored, written);
  return Object.entries(written).every(([key, part]) => holdsAll(stored?.[key], part));
}

async function confirmCreation(before, after, manifest) {
  const subject = JSON.stringify(manifest);
  const takenBefore = await asStored(before, forCopy(before, manifest));
  assert.ok(takenBefore, `the old CRD refuses ${subject}`);

  const takenAfter = await asStored(after, forCopy(after, manifest));
  const isPruned =
    holdsAll(takenBefore.spec, manifest.spec) && !holdsAll(takenAfter?.spec, manifest.spec);
  assert.ok(!takenAfter || isPruned, `the new CRD takes ${subject}`);
}

async function confirmUpdate(oldDefinition, newDefinition, { from, to }) {
  const copy = await installCopy(oldDefinition);
  const subject = JSON.stringify({ from, to });
  await store(copy, forCopy(copy, from));
  assert.ok(await allowsUpdate(copy, forCopy(copy, to)), `the old CRD refuses ${subject}`);

  await upgrade(inGroup(newDefinition, copy.spec.group));
  await eventually(async () => {
    assert.ok(!(await allowsUpdate(copy, forCopy(copy, to))), `the new CRD allows ${subject}`);
  });
}

/** Returns how many witnesses were confirmed. */
async function confirmKind(oldDefinition, newDefinition, changes) {
  const before = await installCopy(oldDefinition);
  const after = newDefinition && (await installCopy(newDefinition));

  for (const { change, version, witness, witness_update: update } of changes) {
    if (update) {
      await confirmUpdate(oldDefinition, newDefinition, update);
    } else if (NO_LONGER_SERVED.includes(change)) {
      assert.ok(await asStored(before, forCopy(before, witness)), JSON.stringify(witness));
      const versions = newDefinition?.spec.versions ?? [];
      assert.ok(!versions.some(({ name, served }) => served && name === version));
    } else {
      await confirmCreation(before, after, witness);
    }
  }
  return changes.length;
}

async function confirmWitnesses(oldSource, newSource) {
  const { changes } = JSON.parse(crdbook(["diff", oldSource, newSource, "--format", "json"]));
  const proved = changes.filter((change) => change.witness_fault);
  const newDefinitions = definitionsIn(newSource);

  let confirmed = 0;
  for (const definition of definitionsIn(oldSource)) {
    const { group, names } = definition.spec;
    const own = proved.filter((change) => change.group === group && change.kind === names.kind);
    const successor = newDefinitions.find(
      ({ metadata }) => metadata.name === definition.metadata.name,
    );
    if (own.length > 0) confirmed += await confirmKind(definition, successor, own);
  }
  assert.equal(confirmed, proved.length);
  return confirmed;
}

function sourceOf(definitions) {
  return scratchFile("crds.json", listOf(definitions));
}

function upgradesIn(file) {
  const items = read(project("tests/upgrades"), file).replaceAll(/^/gm, "  ");
  // kubectl reads YAML for us, but only that of an object.
  const holder = `apiVersion: example.com/v1\nkind: Upgrades\nmetadata: {name: a}\nall:\n${items}`;
  return objectsIn(scratchFile("upgrades.yaml", holder))[0].all;
}

test("the server confirms the witness of each sort of breaking change", async () => {
  const upgrades = upgradesIn("breaking.yaml");
  const side = (key) =>
    sourceOf(upgrades.map((row, number) => crd(`Case${number}`, { properties: { v: row[key] } })));

  assert.ok((await confirmWitnesses(side("old"), side("new"))) >= upgrades.length);
});

test("the server confirms the witnesses for the recorded upgrades", async () => {
  const rows = rowsOf("changes.jsonl");
  const side = (key) => sourceOf(rows.map((row) => row[key]));

  const refused = rows.filter((row) => row.server === "refused");
  assert.ok((await confirmWitnesses(side("old"), side("new"))) >= refused.length);
});

for (const name of ["diff-witness-status", "diff-one-key-union"]) {
  test(`the server confirms the witness of ${name}`, async () => {
    const [before, after] = ["old", "new"].map((side) =>
      project(`tests/projects/${name}/${side}.yaml`),
    );

    assert.equal(await confirmWitnesses(before, after), 1);
  });
}

for (const folder of process.env.CRDBOOK_RELEASES ? foldersIn(process.env.CRDBOOK_RELEASES) : []) {
  test(`the server confirms the witnesses for the releases in ${folder}`, async (t) => {
    const releases = foldersIn(folder);
    for (let index = 1; index < releases.length; index++) {
      const confirmed = await confirmWitnesses(releases[index - 1], releases[index]);
      t.diagnostic(`${path.basename(releases[index])}: ${confirmed} confirmed`);
    }
  });
}

function foldersIn(parent) {
  const names = fs.readdirSync(parent).sort(new Intl.Collator("en", { numeric: true }).compare);
  return names.map((name) => path.join(parent, name));
}
