// The same CRDs through every source, with the real programs.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { definitionsIn, install, listOf, objectsIn } from "./support/cluster.js";
import {
  build,
  cases,
  commitAll,
  corpus,
  crdbook,
  filesIn,
  git,
  pathsIn,
  read,
  readJson,
  refusalOf,
  run,
  sampleFiles,
  sampleNames,
  samples,
  scratch,
  scratchFile,
  startServer,
  write,
} from "./support/programs.js";

const KUSTOMIZATION_OF_SAMPLES = `resources: [${sampleNames.join(",")}]\n`;

/** Every file below the folder, as `{ name: text }`. */
function contentsOf(folder) {
  return Object.fromEntries(filesIn(folder).map((name) => [name, read(folder, name)]));
}

const sampleSite = contentsOf(build([samples]));

function assertBuildsSampleSite(args, options) {
  assert.deepEqual(contentsOf(build(args, options)), sampleSite);
}

/** The text of a `Chart.yaml`. */
function chartYaml(name) {
  return `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`;
}

function renderedOnlyIf(condition, template) {
  return `{{- if ${condition} }}\n${template}{{- end }}\n`;
}

/** A sample as a template that is no YAML until Helm has rendered it. */
function asTemplate(text) {
  const withHelper = text.replaceAll(/type: string$/gm, '{{ include "string" . }}');
  return renderedOnlyIf(".Values.crds.enabled", withHelper);
}

/** A repository that has the samples as plain files, a kustomization and a chart. */
function createRepository() {
  const folder = scratch({
    ...sampleFiles("base"),
    "base/kustomization.yaml": KUSTOMIZATION_OF_SAMPLES,
    "overlay/kustomization.yaml": "resources: [../base]\ncommonAnnotations: {team: backups}\n",

    ...sampleFiles("chart/templates", asTemplate),
    "chart/Chart.yaml": chartYaml("backups"),
    "chart/values.yaml": "crds: {enabled: false}\n",
    "chart/templates/_helpers.tpl": '{{- define "string" }}type: string{{ end }}',

    // Two configs that turn the chart's CRDs on. Helm itself would split a file name at a comma.
    "set.yml": "helm: {set: {crds.enabled: true}}\n",
    "values.yml": "helm: {values: 'on,off.txt'}\n",
    "on,off.txt": "crds: {enabled: true}\n",
  });
  commitAll(folder);
  git(folder, "tag", "v1.0.0");

  run("helm", ["package", "chart"], { cwd: folder });
  return folder;
}

const repository = createRepository();

// Helm

for (const source of ["chart", "backups-1.0.0.tgz", "git:v1.0.0:chart"]) {
  test(`a chart, as ${source}`, () => {
    assertBuildsSampleSite([source, "--config", "set.yml"], { cwd: repository });
  });
}

test("a chart, with a file of values", () => {
  assertBuildsSampleSite(["chart", "--config", "values.yml"], { cwd: repository });
});

test("a chart that renders no CRD says so", () => {
  const stderr = refusalOf(["build", "chart"], { cwd: repository });

  assert.match(stderr, /found no CRD in chart.*crds\.enabled/s);
});

test("a chart that fails says so in its own words", () => {
  const chart = scratch({
    "Chart.yaml": chartYaml("a"),
    "templates/a.yaml": '{{ fail "its own words" }}',
  });

  const stderr = refusalOf(["build", chart]);

  assert.match(stderr, /`helm` failed.*its own words/s);
});

function templatesThatAreEmptyUnless(condition) {
  return sampleFiles("op/templates", (text) => renderedOnlyIf(condition, text));
}

function templatesThatFailUnless(condition) {
  return {
    ...sampleFiles("op/templates"),
    "op/templates/check.yaml": renderedOnlyIf(`not (${condition})`, '{{ fail "unsupported" }}\n'),
  };
}

for (const { setting, value, condition } of [
  {
    setting: "apiVersions",
    value: "[monitoring.coreos.com/v1]",
    condition: '.Capabilities.APIVersions.Has "monitoring.coreos.com/v1"',
  },
  {
    setting: "kubeVersion",
    value: "1.99.0",
    condition: 'semverCompare ">=1.99" .Capabilities.KubeVersion.Version',
  },
  {
    setting: "namespace",
    value: "backups",
    condition: 'eq .Release.Namespace "backups"',
  },
  {
    setting: "releaseName",
    value: "nightly",
    condition: 'eq .Release.Name "nightly"',
  },
]) {
  for (const { symptom, templates } of [
    { symptom: "is empty", templates: templatesThatAreEmptyUnless(condition) },
    { symptom: "fails", templates: templatesThatFailUnless(condition) },
  ]) {
    test(`a chart that ${symptom} without helm.${setting} gets a hint, and then renders`, () => {
      const cwd = scratch({
        ...templates,
        "op/Chart.yaml": chartYaml("op"),
        "set.yml": `helm: {${setting}: ${value}}`,
      });

      const stderr = refusalOf(["build", "op"], { cwd });
      const hintedSettings = stderr.match(/`helm\.\w+`/g);
      assert.deepEqual(hintedSettings, [`\`helm.${setting}\``], stderr);

      assertBuildsSampleSite(["op", "--config", "set.yml"], { cwd });
    });
  }
}

test("a chart that states a kubeVersion gets a hint", () => {
  const cwd = scratch({
    ...sampleFiles("op/templates"),
    "op/Chart.yaml": `${chartYaml("op")}kubeVersion: ">=1.99.0"\n`,
  });

  const stderr = refusalOf(["build", "op"], { cwd });

  assert.match(stderr, /correct `helm\.kubeVersion`/);
});

test("a chart at a ref gets its linked folders, and the dependencies that are not committed", () => {
  const dependencies = "dependencies: [{name: crds, version: 1.0.0, repository: 'file://../crds'}]";
  const cwd = scratch({
    ...sampleFiles("config"),
    "charts/crds/Chart.yaml": chartYaml("crds"),
    "charts/all/Chart.yaml": `${chartYaml("all")}${dependencies}\n`,
  });
  fs.symlinkSync("../../config", path.join(cwd, "charts/crds/crds"));
  commitAll(cwd);

  // With no repositories of the developer's, Helm has none to refresh.
  const env = { ...process.env, HELM_REPOSITORY_CONFIG: path.join(scratch(), "none.yaml") };

  assertBuildsSampleSite(["git:HEAD:charts/crds"], { cwd, env });
  assertBuildsSampleSite(["git:HEAD:charts/all"], { cwd, env });
});

for (const { trait, files } of [
  {
    trait: "has more than the plain files",
    files: { "plain/one.yaml": read(samples, sampleNames[0]) },
  },
  {
    trait: "needs values",
    files: { "op/templates/a.yaml": '{{ required "a token" .Values.token }}' },
  },
]) {
  test(`init takes a chart that ${trait}`, () => {
    const cwd = scratch({
      ...sampleFiles("op/templates"),
      "op/Chart.yaml": chartYaml("op"),
      ...files,
    });

    crdbook(["init"], { cwd });

    assert.match(read(cwd, "crdbook.yaml"), /^sources:\n- op\n\n.*\n# helm:/m);
  });
}

// Kustomize

test("a kustomization, with kustomize", () => {
  assertBuildsSampleSite(["kustomize:overlay"], { cwd: repository });
});

test("a kustomization, with kubectl alone", () => {
  const onlyKubectl = scratch();
  fs.symlinkSync(run("which", ["kubectl"]).trim(), path.join(onlyKubectl, "kubectl"));
  const env = { ...process.env, PATH: onlyKubectl };

  assertBuildsSampleSite(["kustomize:overlay"], { cwd: repository, env });
});

test("a kustomization may render a chart once the config allows it", () => {
  const cwd = scratch({
    ...sampleFiles("charts/op/templates"),
    "charts/op/Chart.yaml": chartYaml("op"),
    "charts/op/values.yaml": "{}\n",
    "kustomization.yaml": "helmCharts: [{name: op}]\n",
    "helm.yml": "kustomize: {enableHelm: true}\n",
  });

  const stderr = refusalOf(["build", "kustomize:."], { cwd });
  assert.match(stderr, /kustomize\.enableHelm/);

  assertBuildsSampleSite(["kustomize:.", "--config", "helm.yml"], { cwd });
});

// strip, beside the files that a chart or a kustomization reads

test("strip spares the files of a chart and of a kustomization", () => {
  const cwd = scratch({
    ...sampleFiles("op/crds"),
    "op/Chart.yaml": chartYaml("op"),
    "op/values.yaml": "replicas: 1\n",

    ...sampleFiles("base"),
    "base/kustomization.yaml": KUSTOMIZATION_OF_SAMPLES,
    "overlay/kustomization.yaml": "resources: [../base]\n",
  });
  const before = contentsOf(cwd);

  for (const { source, output } of [
    { source: "op", output: `op/crds/${sampleNames[0]}` },
    { source: "op", output: "op/values.yaml" },
    { source: "kustomize:overlay", output: `base/${sampleNames[0]}` },
    { source: "kustomize:overlay", output: "base/kustomization.yaml" },
  ]) {
    const stderr = refusalOf(["strip", source, "--output", output], { cwd });
    assert.match(stderr, /is one of the inputs/, `${output} is not refused:\n${stderr}`);
  }

  assert.deepEqual(contentsOf(cwd), before);
});

test("strip replaces its own earlier output beside a kustomization", () => {
  const cwd = scratch({ ...sampleFiles("."), "kustomization.yaml": KUSTOMIZATION_OF_SAMPLES });
  crdbook(["strip", "kustomize:.", "--keep-depth", "1", "--output", "slim.yaml"], { cwd });

  crdbook(["strip", "kustomize:.", "--output", "slim.yaml"], { cwd });
});

// Git and the web

for (const source of ["chart", "kustomize:overlay"]) {
  test(`${source} is rendered at each tag`, () => {
    const page = "backup.example.com/Restore/v1/index.md";

    const site = build([source, "--config", "set.yml", "--tags", "v*"], { cwd: repository });

    assert.equal(read(site, "releases/v1.0.0", page), sampleSite[page]);
  });
}

test("a folder at a git ref", () => {
  assertBuildsSampleSite(["git:v1.0.0:base"], { cwd: repository });
});

test("another repository", () => {
  assertBuildsSampleSite([`git+file://${repository}@v1.0.0#base`]);
});

/** Serves the repository's folder on loopback until the test ends, and returns its address. */
async function serveRepository(t) {
  // This lets git fetch from a server of plain files.
  git(repository, "update-server-info");

  const args = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "0"];
  const greeting = await startServer(t, "python3", args, repository);
  return greeting.match(/http:\/\/127[\d.:]+/)[0];
}

test("a file, a chart and a repository on a web server", async (t) => {
  const documents = sampleNames.map((name) => read(samples, name));
  write(repository, { "crds.txt": documents.join("\n---\n") });
  const root = await serveRepository(t);

  const env = { ...process.env, NO_PROXY: "127.0.0.1", no_proxy: "127.0.0.1" };
  const options = { cwd: repository, env };

  assertBuildsSampleSite([`${root}/crds.txt`, "--config", "set.yml"], options);
  assertBuildsSampleSite([`${root}/backups-1.0.0.tgz`, "--config", "set.yml"], options);
  assertBuildsSampleSite([`git+${root}/.git@v1.0.0#base`, "--config", "set.yml"], options);
});

// A cluster. `with-apiserver` makes a kubeconfig whose only context is `local`.

test("a cluster, by the current context and by a named one", () => {
  install(definitionsIn(samples));

  assertBuildsSampleSite(["cluster:"]);
  assertBuildsSampleSite(["cluster:local"]);
});

test("a context that does not exist gets kubectl's error", () => {
  const stderr = refusalOf(["build", "cluster:absent"]);

  assert.match(stderr, /`kubectl` failed.*absent/s);
});

// YAML

/** The schemas have descriptions verbatim, and parsing them makes every number a float64. */
function exportedSchemas(source) {
  const folder = path.join(build([source]), "schemas");
  return Object.fromEntries(filesIn(folder).map((name) => [name, readJson(folder, name)]));
}

/** The changes between two sources, but for those between numbers that are the same float64. */
function changesBetween(oldSource, newSource) {
  const { changes } = JSON.parse(crdbook(["diff", oldSource, newSource, "--format", "json"]));
  return changes.filter((change) => typeof change.old !== "number" || change.old !== change.new);
}

test("YAML means what it means to kubectl", (t) => {
  let comparedDefinitions = 0;

  for (const source of [...pathsIn(cases, /\.(yaml|json)$/), samples, ...corpus]) {
    const definitions = objectsIn(source).filter(({ spec }) => spec?.names);
    if (definitions.length === 0) {
      t.diagnostic(`kubectl reads no definition in ${path.basename(source)}`);
      continue;
    }
    const viaKubectl = scratchFile("list.json", listOf(definitions));

    assert.deepEqual(exportedSchemas(source), exportedSchemas(viaKubectl), `schemas of ${source}`);
    assert.deepEqual(changesBetween(source, viaKubectl), [], `changes in ${source}`);
    comparedDefinitions += definitions.length;
  }

  t.diagnostic(`${comparedDefinitions} definitions agree`);
  assert.ok(comparedDefinitions >= 45, `only ${comparedDefinitions} definitions were compared`);
});
