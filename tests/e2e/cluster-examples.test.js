// Examples, samples and breaking changes, judged by a real API server.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import {
  definitionsIn,
  dryRun,
  eventually,
  install,
  kubectl,
  objectsIn,
  tryKubectl,
} from "./support/cluster.js";
import {
  build,
  cases,
  crd,
  crdbook,
  filesIn,
  read,
  run,
  samples,
  scratch,
  tryCrdbook,
} from "./support/programs.js";

const assertAccepted = (manifest) =>
  eventually(() => {
    const { status, stderr } = dryRun(manifest);
    assert.equal(status, 0, stderr);
  });

test("the server accepts the example of every kind that it can install, with --full too", async (t) => {
  const all = [
    samples,
    ...filesIn(cases, /^[^/]+\.(yaml|json)$/).map((name) => path.join(cases, name)),
  ].flatMap((source) => definitionsIn(source).map((definition) => ({ source, definition })));
  const installable = all.filter(
    ({ definition }) =>
      tryKubectl(["create", "--dry-run=server", "--filename=-"], JSON.stringify(definition))
        .status === 0,
  );
  t.diagnostic(
    `not installable: ${all.filter((one) => !installable.includes(one)).map(({ definition }) => definition.spec.names.kind)}`,
  );
  assert.ok(installable.length >= 35);
  install(installable.map(({ definition }) => definition));
  const examples = installable.flatMap(({ source, definition: { spec } }) =>
    spec.versions
      .filter(({ served }) => served)
      .flatMap(({ name }) =>
        [[], ["--full"]].map((full) =>
          crdbook([
            "example",
            spec.names.kind,
            "-f",
            source,
            "--api-version",
            `${spec.group}/${name}`,
            ...full,
          ]),
        ),
      ),
  );
  const warned = examples.filter((example) => example.startsWith("# WARNING"));
  await assertAccepted(examples.filter((example) => !warned.includes(example)).join("---\n"));
  assert.deepEqual(
    warned.map((example) => example.match(/^kind: (\w+)/m)[1]),
    ["Parcel", "Parcel"],
  );
  assert.notEqual(dryRun(warned[0]).status, 0);
});

test("kustomize takes a full example once a field of its empty spec is uncommented", () => {
  const example = crdbook([
    "example",
    "dial",
    "--full",
    "-f",
    path.join(cases, "schema-defaults.yaml"),
  ]).replace("# enabled", "enabled");
  const built = run("kustomize", [
    "build",
    scratch({ "dial.yaml": example, "kustomization.yaml": "resources: [dial.yaml]" }),
  ]);
  assert.match(built, /^spec:\n {2}enabled: false\n$/m);
});

test("the server, lint and the exported schemas agree on the samples, whole and broken", async () => {
  const site = build([samples]);
  const manifests = objectsIn(path.join(samples, "examples"));
  assert.ok(manifests.length >= 4);
  for (const manifest of manifests) {
    const [group, version] = manifest.apiVersion.split("/");
    const fits = new Ajv({ strictTypes: false, validateFormats: false }).compile(
      JSON.parse(read(site, `schemas/${group}/${manifest.kind.toLowerCase()}_${version}.json`)),
    );
    const lints = (sample) =>
      tryCrdbook(["lint", samples], {
        cwd: scratch({ "crdbook.yaml": "examples: a.json", "a.json": sample }),
      }).status === 0;
    await assertAccepted(JSON.stringify(manifest));
    assert.ok(fits(manifest) && lints(manifest), JSON.stringify(fits.errors));
    for (const broken of [
      { ...manifest, spec: { ...manifest.spec, mispelt: 1 } },
      { ...manifest, spec: [] },
      { ...manifest, spec: {} },
    ]) {
      assert.deepEqual(
        [dryRun(JSON.stringify(broken)).status === 0, fits(broken), lints(broken)],
        [false, false, false],
      );
    }
    for (const metadata of [
      { name: "Not_valid" },
      { name: "a", label: {} },
      { name: "a", labels: { a: 1 } },
      {},
    ]) {
      assert.deepEqual(
        [
          dryRun(JSON.stringify({ ...manifest, metadata })).status === 0,
          lints({ ...manifest, metadata }),
        ],
        [false, false],
      );
    }
  }
});

const text = { type: "string" };
const only = (a) => ({ properties: { a } });
for (const [index, [change, before, after, spec]] of [
  ["field-removed", only(text), {}, { a: "x" }],
  ["type-changed", only(text), only({ type: "integer" }), { a: "x" }],
  ["required-added", only(text), { ...only(text), required: ["a"] }, {}],
  [
    "required-added",
    { ...only({ ...text, default: "x" }), required: ["a"] },
    { ...only(text), required: ["a"] },
    {},
  ],
  [
    "bound-tightened",
    only({ ...text, maxLength: 3 }),
    only({ ...text, maxLength: 2 }),
    { a: "xyz" },
  ],
  [
    "enum-value-removed",
    only({ ...text, enum: ["x", "z"] }),
    only({ ...text, enum: ["z"] }),
    { a: "x" },
  ],
  ["pattern-added", only(text), only({ ...text, pattern: "^z" }), { a: "x" }],
  ["format-changed", only(text), only({ ...text, format: "ipv4" }), { a: "x" }],
  [
    "rule-added",
    only(text),
    only({ ...text, "x-kubernetes-validations": [{ rule: "self != 'x'" }] }),
    { a: "x" },
  ],
  ["unknown-fields-pruned", { "x-kubernetes-preserve-unknown-fields": true }, {}, { a: "x" }],
].entries()) {
  test(`${change} is breaking: the server takes a manifest before it, and not after`, async () => {
    const [old, next] = [before, after].map((schema) => crd(`Pair${index}x`, schema));
    const { changes } = JSON.parse(
      crdbook(["diff", "old.json", "new.json", "--format", "json"], {
        cwd: scratch({ "old.json": old, "new.json": next }),
      }),
    );
    assert.deepEqual([changes[0].impact, changes[0].change], ["breaking", change]);
    const manifest = JSON.stringify({
      apiVersion: "example.com/v1",
      kind: old.spec.names.kind,
      metadata: { name: "a" },
      spec,
    });
    install([old]);
    await assertAccepted(manifest);
    kubectl(["apply", "--server-side", "--filename=-"], JSON.stringify(next));
    await eventually(() => assert.match(dryRun(manifest).stderr, /is invalid|unknown field/));
  });
}
