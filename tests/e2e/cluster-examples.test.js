// Examples, samples and breaking changes, judged by a real API server.
import assert from "node:assert/strict";
import path from "node:path";
import { before, describe, test } from "node:test";
import {
  definitionsIn,
  dryRun,
  eventually,
  install,
  kubectl,
  objectsIn,
  tryKubectl,
} from "./support/cluster.js";
import { validatorFor } from "./support/exported.js";
import {
  build,
  cases,
  crd,
  crdbook,
  pathsIn,
  run,
  samples,
  scratch,
  tryCrdbook,
} from "./support/programs.js";

function assertServerAccepts(manifest) {
  return eventually(() => {
    const { status, stderr } = dryRun(manifest);
    assert.equal(status, 0, stderr);
  });
}

function assertServerRefuses(manifest) {
  const { status, stderr } = dryRun(manifest);

  assert.notEqual(status, 0, `the server takes:\n${manifest}`);
  // kubectl also fails if it cannot reach the server, or does not know the kind.
  assert.match(stderr, /is invalid|BadRequest|unable to decode/);
}

// Examples

function isInstallable(definition) {
  const args = ["create", "--dry-run=server", "--filename=-"];
  return tryKubectl(args, JSON.stringify(definition)).status === 0;
}

/** The minimal and the full example of each version that is served. */
function examplesOf(source, { spec }) {
  const examples = [];
  for (const version of spec.versions.filter(({ served }) => served)) {
    const apiVersion = `${spec.group}/${version.name}`;
    const args = ["example", spec.names.kind, "-f", source, "--api-version", apiVersion];
    examples.push(crdbook(args), crdbook([...args, "--full"]));
  }
  return examples;
}

function hasWarning(example) {
  return example.startsWith("# WARNING");
}

describe("the examples of every kind that the server can install, with --full too", () => {
  const installed = [];
  const notInstallable = [];
  const examples = [];

  before(() => {
    for (const source of [samples, ...pathsIn(cases, /^[^/]+\.(yaml|json)$/)]) {
      for (const definition of definitionsIn(source)) {
        if (isInstallable(definition)) {
          installed.push(definition);
          examples.push(...examplesOf(source, definition));
        } else {
          notInstallable.push(definition.spec.names.kind);
        }
      }
    }
    install(installed);
  });

  test("the server accepts those without a warning", async (t) => {
    t.diagnostic(`not installable: ${notInstallable}`);
    assert.ok(installed.length >= 35, `only ${installed.length} kinds were installed`);

    const unwarned = examples.filter((example) => !hasWarning(example));
    await assertServerAccepts(unwarned.join("---\n"));
  });

  test("only those of one kind have a warning, and the server refuses that kind's", () => {
    const warned = examples.filter(hasWarning);
    const kinds = warned.map((example) => example.match(/^kind: (\w+)/m)[1]);

    assert.deepEqual(kinds, ["Parcel", "Parcel"]);
    assertServerRefuses(warned[0]);
  });
});

/** The paths of the fields below a schema, at every depth. */
function fieldPathsIn(schema, parent) {
  const fields = Object.entries((schema.items ?? schema).properties ?? {});
  return fields.flatMap(([name, field]) => {
    const own = `${parent}.${name}`;
    return [own, ...fieldPathsIn(field, own)];
  });
}

test("the server accepts an example with any one field of the samples set", async () => {
  const definitions = definitionsIn(samples);
  install(definitions);

  const examples = [];
  for (const { spec } of definitions) {
    const { name, schema } = spec.versions.find(({ storage }) => storage);
    const args = ["example", spec.names.kind, "-f", samples, "--api-version", name, "--set"];
    for (const fieldPath of fieldPathsIn(schema.openAPIV3Schema.properties.spec, "spec")) {
      const example = crdbook([...args, fieldPath]);
      assert.match(example, new RegExp(`[ -] ${fieldPath.split(".").at(-1)}:`));
      examples.push(example);
    }
  }

  assert.ok(examples.length >= 40, `there are only ${examples.length} fields`);
  await assertServerAccepts(examples.join("---\n"));
});

test("kustomize takes a full example as it is, and once a field of its empty spec is set", () => {
  const source = path.join(cases, "schema-defaults.yaml");
  const example = crdbook(["example", "dial", "--full", "-f", source]);
  const built = (text) => {
    const folder = scratch({ "dial.yaml": text, "kustomization.yaml": "resources: [dial.yaml]" });
    return run("kustomize", ["build", folder]);
  };
  const withAField = example.replace(/^ {2}\{\}.*\n/m, "").replace("# enabled", "enabled");

  assert.match(built(example), /^spec: \{\}$/m);
  assert.match(built(withAField), /^spec:\n {2}enabled: false\n$/m);
});

// Sample manifests

function lintAccepts(manifest) {
  const cwd = scratch({ "crdbook.yaml": "examples: a.json", "a.json": manifest });
  const { status, stderr } = tryCrdbook(["lint", samples], { cwd });

  assert.notEqual(status, 2, stderr);
  return status === 0;
}

describe("the sample manifests", () => {
  const site = build([samples]);
  const manifests = objectsIn(path.join(samples, "examples"));

  before(() => {
    assert.ok(manifests.length >= 4, `there are only ${manifests.length} manifests`);
    install(definitionsIn(samples));
  });

  test("the server, lint and the exported schemas accept them", async () => {
    for (const manifest of manifests) {
      const json = JSON.stringify(manifest);
      const validate = validatorFor(site, manifest);

      await assertServerAccepts(json);
      assert.ok(lintAccepts(manifest), `lint refuses:\n${json}`);
      assert.ok(validate(manifest), JSON.stringify(validate.errors));
    }
  });

  test("the server, lint and the exported schemas refuse them with a broken spec", () => {
    for (const manifest of manifests) {
      const validate = validatorFor(site, manifest);

      for (const spec of [{ ...manifest.spec, mispelt: 1 }, [], {}]) {
        const broken = { ...manifest, spec };
        const json = JSON.stringify(broken);

        assertServerRefuses(json);
        assert.ok(!lintAccepts(broken), `lint takes:\n${json}`);
        assert.ok(!validate(broken), `the schema takes:\n${json}`);
      }
    }
  });

  test("the server and lint refuse them with broken metadata", () => {
    const brokenMetadata = [
      { name: "Not_valid" },
      { name: "a", label: {} },
      { name: "a", labels: { a: 1 } },
      {},
    ];

    for (const manifest of manifests) {
      for (const metadata of brokenMetadata) {
        const broken = { ...manifest, metadata };
        const json = JSON.stringify(broken);

        assertServerRefuses(json);
        assert.ok(!lintAccepts(broken), `lint takes:\n${json}`);
      }
    }
  });
});

// Breaking changes

/** The schema of a `spec` whose one field, `a`, is a string unless the keywords say otherwise. */
function withField(keywords = {}) {
  return { properties: { a: { type: "string", ...keywords } } };
}

/** Each `spec` fits the old schema, and not the new one. */
const BREAKING_CHANGES = [
  {
    change: "field-removed",
    oldSchema: withField(),
    newSchema: {},
    spec: { a: "x" },
  },
  {
    change: "type-changed",
    oldSchema: withField(),
    newSchema: withField({ type: "integer" }),
    spec: { a: "x" },
  },
  {
    change: "required-added",
    oldSchema: withField(),
    newSchema: { ...withField(), required: ["a"] },
    spec: {},
  },
  {
    change: "required-added",
    oldSchema: { ...withField({ default: "x" }), required: ["a"] },
    newSchema: { ...withField(), required: ["a"] },
    spec: {},
  },
  {
    change: "bound-tightened",
    oldSchema: withField({ maxLength: 3 }),
    newSchema: withField({ maxLength: 2 }),
    spec: { a: "xyz" },
  },
  {
    change: "enum-value-removed",
    oldSchema: withField({ enum: ["x", "z"] }),
    newSchema: withField({ enum: ["z"] }),
    spec: { a: "x" },
  },
  {
    change: "pattern-added",
    oldSchema: withField(),
    newSchema: withField({ pattern: "^z" }),
    spec: { a: "x" },
  },
  {
    change: "format-changed",
    oldSchema: withField(),
    newSchema: withField({ format: "ipv4" }),
    spec: { a: "x" },
  },
  {
    change: "rule-added",
    oldSchema: withField(),
    newSchema: withField({ "x-kubernetes-validations": [{ rule: "self != 'x'" }] }),
    spec: { a: "x" },
  },
  {
    change: "unknown-fields-pruned",
    oldSchema: { "x-kubernetes-preserve-unknown-fields": true },
    newSchema: {},
    spec: { a: "x" },
  },
];

function firstChange(oldDefinition, newDefinition) {
  const cwd = scratch({ "old.json": oldDefinition, "new.json": newDefinition });
  const report = crdbook(["diff", "old.json", "new.json", "--format", "json"], { cwd });
  return JSON.parse(report).changes[0];
}

for (const [number, { change, oldSchema, newSchema, spec }] of BREAKING_CHANGES.entries()) {
  test(`${change} is breaking: the server takes a manifest before it, and not after`, async () => {
    // The tests share a server, so each has a kind of its own.
    const kind = `Pair${number}x`;
    const oldDefinition = crd(kind, oldSchema);
    const newDefinition = crd(kind, newSchema);
    const manifest = JSON.stringify({
      apiVersion: "example.com/v1",
      kind,
      metadata: { name: "a" },
      spec,
    });

    const reported = firstChange(oldDefinition, newDefinition);
    assert.equal(reported.change, change);
    assert.equal(reported.impact, "breaking");

    install([oldDefinition]);
    await assertServerAccepts(manifest);

    kubectl(["apply", "--server-side", "--filename=-"], JSON.stringify(newDefinition));
    await eventually(() => assert.match(dryRun(manifest).stderr, /is invalid|unknown field/));
  });
}
