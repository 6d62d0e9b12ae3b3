// Valid manifests and CRDs are changed at random, and judged by crdbook and by a real API server.
//
// CRDBOOK_SEED chooses other changes, and CRDBOOK_ROUNDS how many manifests each kind gets.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { create, judgeDefinition, judgeManifest } from "./support/api.js";
import { definitionsIn, objectsIn } from "./support/cluster.js";
import { validatorFor } from "./support/exported.js";
import { mutateDefinition } from "./support/mutate-definition.js";
import { mutateManifest } from "./support/mutate-manifest.js";
import {
  build,
  cases,
  corpus,
  crdbook,
  pathsIn,
  samples,
  scratch,
  scratchFile,
  tryCrdbook,
} from "./support/programs.js";
import { Random } from "./support/random.js";

const SEED = process.env.CRDBOOK_SEED ?? "1";
const ROUNDS = Number(process.env.CRDBOOK_ROUNDS ?? 20);
const MANIFESTS_PER_DEFINITION = 10;
const MOST_KINDS_OF_A_PROJECT = 25;
const LEAST_AGREEMENT = 0.995;
/** These rules are about documentation and size, and so say nothing of what the server refuses. */
const OTHER_RULES = /^(undescribed|too-large)-/;

/** The CRDs that the server has installed, by name. */
const installed = new Map();

before(async () => {
  const random = new Random(SEED);
  for (const source of [samples, ...pathsIn(cases, /^schema-[^/]+\.yaml$/), ...corpus]) {
    for (const definition of random.some(MOST_KINDS_OF_A_PROJECT, definitionsIn(source))) {
      const { isAccepted } = await judgeDefinition(definition);
      if (isAccepted) installed.set(definition.metadata.name, definition);
    }
  }
  assert.ok(installed.size >= 15, `only ${installed.size} kinds can be installed`);
  for (const definition of installed.values()) await create(definition);
});

/** Counts verdicts, and fails if too few agree, or if nearly all went one way. */
class Score {
  total = 0;
  accepted = 0;
  disagreements = [];

  add(server, ourErrors, subject) {
    this.total++;
    if (server.isAccepted) this.accepted++;
    if (server.isAccepted !== (ourErrors.length === 0)) {
      const reason = server.isAccepted ? ourErrors[0].message : server.message;
      const verdict = server.isAccepted ? "accepts" : "refuses";
      this.disagreements.push(`only the server ${verdict} ${subject}: ${reason.slice(0, 500)}`);
    }
  }

  assertGood(t) {
    const agreeing = this.total - this.disagreements.length;
    t.diagnostic(`${agreeing} of ${this.total} agree, and the server accepts ${this.accepted}`);
    for (const line of this.disagreements) t.diagnostic(line);

    assert.ok(Math.min(this.accepted, this.total - this.accepted) > this.total / 5);
    assert.ok(agreeing >= LEAST_AGREEMENT * this.total, this.disagreements.join("\n"));
  }
}

/** A CRD that cannot even be read counts as one error. */
function findingsOf({ status, stdout, stderr }) {
  if (status === 2) return [{ level: "error", message: stderr }];
  return JSON.parse(stdout).findings.filter(({ rule }) => !OTHER_RULES.test(rule));
}

function errorsIn(findings) {
  return findings.filter(({ level }) => level === "error");
}

function withoutStatus(manifest) {
  return Object.fromEntries(Object.entries(manifest).filter(([key]) => key !== "status"));
}

/** Each manifest is a change of one that the server took, so they grow as the rounds go on. */
async function judgedMutants(definition, source, random) {
  const version = random.pick(definition.spec.versions.filter(({ served }) => served));
  const apiVersion = `${definition.spec.group}/${version.name}`;
  const args = ["example", definition.spec.names.kind, "-f", source, "--api-version", apiVersion];
  const valid = objectsIn(scratchFile("example.yaml", crdbook(args)));

  const mutants = [];
  for (let round = 0; round < ROUNDS; round++) {
    const parent = random.pick(valid.slice(-5));
    const manifest = mutateManifest(parent, version.schema.openAPIV3Schema, random);
    const server = await judgeManifest(definition, manifest);

    if (server.isAccepted) valid.push(manifest);
    mutants.push({ manifest, server });
  }
  return mutants;
}

test("validate and the exported schemas judge changed manifests as the server does", async (t) => {
  const score = new Score();
  const refusedByExport = [];

  for (const [name, definition] of installed) {
    const source = scratchFile("crd.json", definition);
    const mutants = await judgedMutants(definition, source, new Random(SEED + name));
    const input = mutants.map(({ manifest }) => JSON.stringify(manifest)).join("\n");

    const run = tryCrdbook(["validate", "-", "-f", source, "--format", "json"], { input });
    assert.notEqual(run.status, 2, run.stderr);
    const findings = findingsOf(run);
    const fitsExport = validatorFor(build([source]), mutants[0].manifest);

    for (const [index, { manifest, server }] of mutants.entries()) {
      const own = findings.filter(({ line }) => line === index + 1);
      score.add(server, errorsIn(own), `a ${manifest.kind}`);
      // The export refuses the wrong types that the server overlooks, and those in a status.
      if (server.isAccepted && own.length === 0 && !fitsExport(withoutStatus(manifest))) {
        refusedByExport.push(`${manifest.kind}: ${JSON.stringify(fitsExport.errors)}`);
      }
    }
  }

  score.assertGood(t);
  assert.deepEqual(refusedByExport, []);
});

test("lint has no error on a CRD that the server installs", () => {
  const cwd = scratch(
    Object.fromEntries([...installed].map(([name, crd]) => [`${name}.json`, crd])),
  );

  assert.deepEqual(errorsIn(findingsOf(tryCrdbook(["lint", "--format", "json"], { cwd }))), []);
});

test("lint judges changed CRDs as the server does", async (t) => {
  const score = new Score();

  for (const [name, original] of installed) {
    const random = new Random(SEED + name);
    for (let round = 0; round < ROUNDS / MANIFESTS_PER_DEFINITION; round++) {
      const definition = mutateDefinition(original, random);
      const server = await judgeDefinition(definition);

      const run = tryCrdbook(["lint", scratchFile("crd.json", definition), "--format", "json"]);
      score.add(server, errorsIn(findingsOf(run)), `a change of ${name}`);
    }
  }

  score.assertGood(t);
});
