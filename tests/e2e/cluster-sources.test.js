// The same CRDs through every source, with the real programs.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { definitionsIn, install, listOf, objectsIn } from "./support/cluster.js";
import {
  build,
  cases,
  corpus,
  crdbook,
  filesIn,
  git,
  read,
  run,
  samples,
  scratch,
  tryCrdbook,
  write,
} from "./support/programs.js";

const names = filesIn(samples, /^[^/]+\.yaml$/);
const copies = (folder, change = (text) => text) =>
  Object.fromEntries(names.map((name) => [`${folder}/${name}`, change(read(samples, name))]));
const contents = (site) =>
  Object.fromEntries(filesIn(site).map((name) => [name, read(site, name)]));
const expected = contents(build([samples]));
const assertSamePages = (args, options) =>
  assert.deepEqual(contents(build(args, options)), expected);

const cwd = scratch({
  "chart/Chart.yaml": "apiVersion: v2\nname: backups\nversion: 1.0.0\n",
  "chart/values.yaml": "crds: {enabled: false}\n",
  "chart/templates/_helpers.tpl": '{{- define "string" }}type: string{{ end }}',
  ...copies(
    "chart/templates",
    (text) =>
      `{{- if .Values.crds.enabled }}\n${text.replaceAll(/type: string$/gm, '{{ include "string" . }}')}{{- end }}\n`,
  ),
  ...copies("base"),
  "base/kustomization.yaml": `resources: [${names}]\n`,
  "overlay/kustomization.yaml": "resources: [../base]\ncommonAnnotations: {team: backups}\n",
  "set.yml": "helm: {set: {crds.enabled: true}}\n",
  "values.yml": "helm: {values: 'on,off.txt'}\n",
  "on,off.txt": "crds: {enabled: true}\n",
});
git(cwd, "init");
git(cwd, "add", ".");
git(cwd, "commit", "--message", "First");
git(cwd, "tag", "v1.0.0");

test("a chart, as a folder, an archive and a git ref", () => {
  run("helm", ["package", "chart"], { cwd });
  for (const source of ["chart", "backups-1.0.0.tgz", "git:v1.0.0:chart"])
    assertSamePages([source, "--config", "set.yml"], { cwd });
  assertSamePages(["chart", "--config", "values.yml"], { cwd });
});

test("a chart that renders no CRD, or fails, says so", () => {
  assert.match(
    tryCrdbook(["build", "chart"], { cwd }).stderr,
    /found no CRD in chart.*crds\.enabled/s,
  );
  const broken = scratch({
    "Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0\n",
    "templates/a.yaml": '{{ fail "its own words" }}',
  });
  assert.match(tryCrdbook(["build", broken]).stderr, /`helm` failed.*its own words/s);
});

const CHART = "apiVersion: v2\nname: op\nversion: 1.0.0\n";
const guardedBy = (condition) =>
  copies("op/templates", (text) => `{{- if ${condition} }}\n${text}{{- end }}\n`);
const failingUnless = (condition) => ({
  ...copies("op/templates"),
  "op/templates/check.yaml": `{{- if not (${condition}) }}\n{{ fail "unsupported" }}\n{{- end }}\n`,
});

for (const [setting, value, condition] of [
  [
    "apiVersions",
    "[monitoring.coreos.com/v1]",
    '.Capabilities.APIVersions.Has "monitoring.coreos.com/v1"',
  ],
  ["kubeVersion", "1.99.0", 'semverCompare ">=1.99" .Capabilities.KubeVersion.Version'],
  ["namespace", "backups", 'eq .Release.Namespace "backups"'],
  ["releaseName", "nightly", 'eq .Release.Name "nightly"'],
]) {
  test(`a chart that needs helm.${setting} gets a hint, and then renders`, () => {
    for (const templates of [guardedBy(condition), failingUnless(condition)]) {
      const folder = scratch({
        "op/Chart.yaml": CHART,
        ...templates,
        "set.yml": `helm: {${setting}: ${value}}`,
      });

      const { stderr } = tryCrdbook(["build", "op"], { cwd: folder });
      assert.deepEqual(stderr.match(/`helm\.\w+`/g), [`\`helm.${setting}\``], stderr);

      assertSamePages(["op", "--config", "set.yml"], { cwd: folder });
    }
  });
}

test("a chart that states a kubeVersion gets a hint", () => {
  const folder = scratch({
    "op/Chart.yaml": `${CHART}kubeVersion: ">=1.99.0"\n`,
    ...copies("op/templates"),
  });

  assert.match(tryCrdbook(["build", "op"], { cwd: folder }).stderr, /correct `helm\.kubeVersion`/);
});

test("a kustomization may render a chart once the config allows it", () => {
  const folder = scratch({
    "kustomization.yaml": "helmCharts: [{name: op}]\n",
    "charts/op/Chart.yaml": CHART,
    "charts/op/values.yaml": "{}\n",
    ...copies("charts/op/templates"),
    "helm.yml": "kustomize: {enableHelm: true}\n",
  });

  assert.match(
    tryCrdbook(["build", "kustomize:."], { cwd: folder }).stderr,
    /kustomize\.enableHelm/,
  );
  assertSamePages(["kustomize:.", "--config", "helm.yml"], { cwd: folder });
});

test("strip spares the files of a chart and of a kustomization", () => {
  const folder = scratch({
    "op/Chart.yaml": CHART,
    "op/values.yaml": "replicas: 1\n",
    ...copies("op/crds"),
    ...copies("base"),
    "base/kustomization.yaml": `resources: [${names}]\n`,
    "overlay/kustomization.yaml": "resources: [../base]\n",
  });
  const before = contents(folder);

  for (const [source, output] of [
    ["op", `op/crds/${names[0]}`],
    ["op", "op/values.yaml"],
    ["kustomize:overlay", `base/${names[0]}`],
    ["kustomize:overlay", "base/kustomization.yaml"],
  ]) {
    const { stderr } = tryCrdbook(["strip", source, "--output", output], { cwd: folder });
    assert.match(stderr, /is one of the inputs/, output);
  }

  assert.deepEqual(contents(folder), before);
});

test("strip replaces its own earlier output beside a kustomization", () => {
  const folder = scratch({ ...copies("."), "kustomization.yaml": `resources: [${names}]\n` });
  crdbook(["strip", "kustomize:.", "--keep-depth", "1", "--output", "slim.yaml"], { cwd: folder });

  crdbook(["strip", "kustomize:.", "--output", "slim.yaml"], { cwd: folder });
});

test("a chart at a ref gets its linked folders, and the dependencies that are not committed", () => {
  const repository = scratch({
    ...copies("config"),
    "charts/crds/Chart.yaml": "apiVersion: v2\nname: crds\nversion: 1.0.0\n",
    "charts/all/Chart.yaml":
      "apiVersion: v2\nname: all\nversion: 1.0.0\ndependencies: [{name: crds, version: 1.0.0, repository: 'file://../crds'}]\n",
  });
  fs.symlinkSync("../../config", path.join(repository, "charts/crds/crds"));
  git(repository, "init");
  git(repository, "add", ".");
  git(repository, "commit", "--message", "First");
  // With no repositories of the developer's, Helm has none to refresh.
  const env = { ...process.env, HELM_REPOSITORY_CONFIG: path.join(scratch(), "none.yaml") };
  for (const chart of ["crds", "all"])
    assertSamePages([`git:HEAD:charts/${chart}`], { cwd: repository, env });
});

test("init takes a chart that has more than the plain files, or that needs values", () => {
  const chart = {
    "op/Chart.yaml": "apiVersion: v2\nname: op\nversion: 1.0.0\n",
    ...copies("op/templates"),
  };
  for (const files of [
    { ...chart, "plain/one.yaml": read(samples, names[0]) },
    { ...chart, "op/templates/a.yaml": '{{ required "a token" .Values.token }}' },
  ]) {
    const folder = scratch(files);
    crdbook(["init"], { cwd: folder });
    assert.match(read(folder, "crdbook.yaml"), /^sources:\n- op\n\n.*\n# helm:/m);
  }
});

test("a kustomization, with kustomize or with kubectl alone", () => {
  assertSamePages(["kustomize:overlay"], { cwd });
  const onlyKubectl = scratch();
  fs.symlinkSync(run("which", ["kubectl"]).trim(), path.join(onlyKubectl, "kubectl"));
  assertSamePages(["kustomize:overlay"], { cwd, env: { ...process.env, PATH: onlyKubectl } });
});

test("charts and kustomizations are rendered at each tag", () => {
  for (const source of ["chart", "kustomize:overlay"]) {
    const site = build([source, "--config", "set.yml", "--tags", "v*"], { cwd });
    assert.equal(
      read(site, "releases/v1.0.0/backup.example.com/Restore/v1/index.md"),
      expected["backup.example.com/Restore/v1/index.md"],
    );
  }
});

test("git, another repository, and a web server", async (t) => {
  assertSamePages(["git:v1.0.0:base"], { cwd });
  assertSamePages([`git+file://${cwd}@v1.0.0#base`]);
  git(cwd, "update-server-info");
  write(cwd, { "crds.txt": names.map((name) => read(samples, name)).join("\n---\n") });
  const server = spawn("python3", ["-u", "-m", "http.server", "--bind", "127.0.0.1", "0"], {
    cwd,
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.after(() => server.kill());
  const root = String((await once(server.stdout, "data"))[0]).match(/http:\/\/127[\d.:]+/)[0];
  const env = { ...process.env, NO_PROXY: "127.0.0.1", no_proxy: "127.0.0.1" };
  for (const source of [
    `${root}/crds.txt`,
    `${root}/backups-1.0.0.tgz`,
    `git+${root}/.git@v1.0.0#base`,
  ])
    assertSamePages([source, "--config", "set.yml"], { cwd, env });
});

test("a cluster", () => {
  install(definitionsIn(samples));
  for (const source of ["cluster:", "cluster:local"]) assertSamePages([source]);
  assert.match(tryCrdbook(["build", "cluster:absent"]).stderr, /`kubectl` failed.*absent/s);
});

test("YAML means what it means to kubectl", (t) => {
  const files = filesIn(cases, /\.(yaml|json)$/).map((name) => path.join(cases, name));
  let compared = 0;
  for (const source of [...files, samples, ...corpus]) {
    const objects = objectsIn(source).filter(({ spec }) => spec?.names);
    if (objects.length === 0) {
      t.diagnostic(`kubectl reads no definition in ${path.basename(source)}`);
      continue;
    }
    const viaKubectl = path.join(scratch({ "list.json": listOf(objects) }), "list.json");
    // The schemas have descriptions verbatim, and parsing them makes every number a float64.
    const schemas = (from) => {
      const folder = path.join(build([from]), "schemas");
      return filesIn(folder).map((name) => [name, JSON.parse(read(folder, name))]);
    };
    assert.deepEqual(schemas(source), schemas(viaKubectl), source);
    const { changes } = JSON.parse(crdbook(["diff", source, viaKubectl, "--format", "json"]));
    assert.deepEqual(
      changes.filter((change) => typeof change.old !== "number" || change.old !== change.new),
      [],
      source,
    );
    compared += objects.length;
  }
  t.diagnostic(`${compared} definitions agree`);
  assert.ok(compared >= 45);
});
