// `validate` and `diff --manifests` on what the real kustomize and Helm render.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { crd, project, read, scratch, tryCrdbook } from "./support/programs.js";

function widgets(most) {
  const size = { type: "integer", maximum: most };
  const port = {
    type: "object",
    required: ["name"],
    properties: { name: { type: "string" }, size },
  };
  return crd("Widget", { properties: { size, ports: { type: "array", items: port } } });
}

function widget(name, spec) {
  return `apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: ${name}\nspec:\n${spec}\n`;
}

function repository(files) {
  return scratch({ "crd.json": widgets(9), "old.json": widgets(99), ...files });
}

/** Returns the object, what rendered it, and the text of the line that each entry points at. */
function places(cwd, entries) {
  return entries.map(({ name, namespace, overlay, chart, file, line }) => {
    const text = read(cwd, file).split("\n")[line - 1].trim();
    return `${namespace}/${name} ${overlay ?? chart ?? "-"} ${file}: ${text}`;
  });
}

function validate(cwd, ...args) {
  const { stdout, stderr } = tryCrdbook(
    ["validate", ...args, "-f", "crd.json", "--format", "json"],
    { cwd },
  );
  assert.ok(stdout, stderr);
  return places(cwd, JSON.parse(stdout).findings).sort();
}

for (const [name, status] of [
  ["validate-overlay-breaks", 1],
  ["validate-overlay-completes", 0],
]) {
  test(`${name} exits with ${status}`, () => {
    const cwd = project(`tests/projects/${name}`);

    const run = tryCrdbook(["validate", "repo", "-f", "crd.yaml"], { cwd });

    assert.equal(run.status, status, run.stderr);
    assert.match(run.stderr, /Checked 1 manifest in 1 overlay/);
    assert.equal(run.stdout.includes("Widget a, in the overlay repo/prod"), status === 1);
  });
}

const OVERLAYS = {
  "base/kustomization.yaml": "resources: [all.yaml]",
  "base/all.yaml": [
    widget("a", "  size: 1\n  ports:\n  - name: web\n    size: 1"),
    widget("b", "  size: 11"),
  ].join("---\n"),
  "large/kustomization.yaml":
    "kind: Component\napiVersion: kustomize.config.k8s.io/v1alpha1\npatches: [{path: large.yaml}]",
  "large/large.yaml": widget("a", "  size: 12"),
  "dev/kustomization.yaml":
    "namePrefix: dev-\nnamespace: dev\nresources: [../base]\ncomponents: [../large]",
  "prod/kustomization.yaml": `resources: [../base, ../shared.yaml]
patches:
- target: {kind: Widget, name: a}
  patch: |-
    - op: replace
      path: /spec/ports/0/size
      value: 13
    - op: add
      path: /spec/ports/-
      value: {name: admin, size: 14}
- patch: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: b}
    spec:
      size: 2
`,
  "shared.yaml": widget("c", "  size: 15"),
  "loose.yaml": widget("d", "  size: 16"),
};

const IN_OVERLAYS = [
  "/a prod prod/kustomization.yaml: value: 13",
  "/a prod prod/kustomization.yaml: value: {name: admin, size: 14}",
  "/c prod shared.yaml: size: 15",
  "/d - loose.yaml: size: 16",
  "dev/dev-a dev large/large.yaml: size: 12",
  "dev/dev-b dev base/all.yaml: size: 11",
];

test("a finding points at the base, the component or the patch that set the value", () => {
  const cwd = repository(OVERLAYS);

  assert.deepEqual(validate(cwd, "."), IN_OVERLAYS);
  assert.deepEqual(validate(cwd, "kustomize:dev"), IN_OVERLAYS.slice(-2));
});

test("an upgrade's objects are rendered and placed in the same way", () => {
  const cwd = repository(OVERLAYS);

  const { stdout } = tryCrdbook(
    ["diff", "old.json", "crd.json", "--manifests", ".", "--format", "json"],
    { cwd },
  );

  // One entry stands for all items of a list.
  assert.deepEqual(places(cwd, JSON.parse(stdout).affected).sort(), IN_OVERLAYS.toSpliced(1, 1));
});

test("what a transformer has set is placed at the overlay", () => {
  const cwd = repository({
    "in/a.yaml": widget("a", "  size: 1"),
    "in/kustomization.yaml": "namePrefix: Not_\nresources: [a.yaml]",
  });

  assert.deepEqual(validate(cwd, "in"), ["/Not_a in in/kustomization.yaml: namePrefix: Not_"]);
});

test("a missing field is placed at the patch that removed it, and a missing base at its entry", () => {
  const cwd = repository({
    "in/a.yaml": widget("a", "  ports:\n  - name: web"),
    "in/kustomization.yaml":
      "resources: [a.yaml]\npatches:\n- target: {kind: Widget}\n  path: less.yaml",
    "in/less.yaml": "- {op: remove, path: /spec/ports/0/name}",
    "lost/kustomization.yaml": "namespace: a\nresources:\n- ../bse",
  });

  assert.deepEqual(validate(cwd, "in"), [
    "/a in in/less.yaml: - {op: remove, path: /spec/ports/0/name}",
  ]);
  assert.match(validate(cwd, "lost")[0], /kustomization\.yaml: - \.\.\/bse$/);
});

test("no plugin runs, and no file outside the repository is read", () => {
  const outside = scratch({ "a.yaml": widget("secret", "  size: 99") });
  const cwd = repository({
    "plugin/a.yaml": widget("a", "  size: 1"),
    "plugin/kustomization.yaml": "resources: [a.yaml]\ngenerators: [run.yaml]",
    "plugin/run.yaml": `apiVersion: example.org/v1
kind: Run
metadata:
  name: run
  annotations:
    config.kubernetes.io/function: "exec: {path: ./run.sh}"
`,
    "plugin/run.sh": "#!/bin/sh\ntouch ran",
    "inline/a.yaml": widget("secret", "  size: 1"),
    "inline/kustomization.yaml": `resources: [a.yaml]
transformers:
- "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: ${outside}/a.yaml}"
`,
    "thief/kustomization.yaml": `namespace: a\nresources: [${outside}/a.yaml]`,
  });
  fs.chmodSync(path.join(cwd, "plugin/run.sh"), 0o755);

  const { status, stdout } = tryCrdbook(["validate", ".", "-f", "crd.json"], { cwd });

  assert.equal(status, 1);
  assert.match(stdout, /crdbook runs no plugin/);
  assert.match(stdout, /cannot build the kustomization in thief/);
  assert.match(stdout, /cannot build the kustomization in inline/);
  assert.ok(!fs.existsSync(path.join(cwd, "plugin/ran")));
});

test("a file of an overlay that does not parse is reported at its line", () => {
  const cwd = repository({
    "in/a.yaml": widget("a", "  size: 1\n ports: []"),
    "in/kustomization.yaml": "namespace: a\nresources: [a.yaml]",
  });

  assert.match(validate(cwd, "in").join("\n"), /in\/a\.yaml: ports: \[\]/);
});

test("a chart is judged with its values, and a finding points at the one that is wrong", () => {
  const cwd = repository({
    "shop/Chart.yaml": "{apiVersion: v2, name: shop, version: 1.0.0}",
    "shop/values.yaml": "size: 11\nports:\n- name: web\n  size: 12\n",
    "shop/templates/a.yaml": widget(
      "a",
      "  size: {{ .Values.size }}\n  {{- with .Values.ports }}\n  ports:\n    {{- toYaml . | nindent 4 }}\n  {{- end }}",
    ),
    "shop/templates/b.yaml": widget("b", "  size: 13"),
    "prod.yaml": "ports: []\nsize: 14\n",
  });
  const inTemplate = "/b shop shop/templates/b.yaml: size: 13";

  assert.deepEqual(validate(cwd, "."), [
    "/a shop shop/values.yaml: size: 11",
    "/a shop shop/values.yaml: size: 12",
    inTemplate,
  ]);
  assert.deepEqual(validate(cwd, "shop", "--values", "prod.yaml"), [
    "/a shop prod.yaml: size: 14",
    inTemplate,
  ]);
});
