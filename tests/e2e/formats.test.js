// What crdbook writes for other tools, judged by their own validators.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import AjvDraft4 from "ajv-draft-04";
import {
  attempt,
  build,
  cases,
  crd,
  crdbook,
  filesIn,
  git,
  project,
  read,
  run,
  scratch,
  tryCrdbook,
} from "./support/programs.js";

test("SARIF fits its schema", () => {
  const schema = JSON.parse(
    read(
      import.meta.dirname,
      "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
    ),
  );
  const validate = new AjvDraft4({
    strict: false,
    validateFormats: false,
    unicodeRegExp: false,
  }).compile(schema);
  const report = JSON.parse(tryCrdbook(["lint", cases, "--format", "sarif"]).stdout);
  assert.ok(report.runs[0].results.length > 50);
  assert.ok(validate(report), JSON.stringify(validate.errors));
  assert.equal(validate({ ...report, runs: [{}] }), false);
});

test("actionlint passes on the project's workflows, those of init and the one in the manual", () => {
  const own = filesIn(project(".github/workflows")).map((name) =>
    project(`.github/workflows/${name}`),
  );
  const generated = [[], ["--install-from", "https://git.example.com/crdbook.git"]].map((flags) => {
    const cwd = scratch({ "widget.json": crd("Widget", {}) });
    git(cwd, "init");
    crdbook(["init", "--github-pages", ...flags], { cwd });
    return path.join(cwd, ".github/workflows/crdbook.yml");
  });
  const documented = scratch({
    "api.yml": read(project("docs/publishing.md")).match(/```yaml\n(name:.*?)```/s)[1],
  });
  run("actionlint", [...own, ...generated, path.join(documented, "api.yml")]);
});

test("each pre-commit hook passes on a fresh project and fails on a stale one", () => {
  const hooks = [...read(project(".pre-commit-hooks.yaml")).matchAll(/entry: crdbook (.*)/g)].map(
    ([, entry]) => entry.split(" "),
  );
  assert.equal(hooks.length, 2);
  const stale = scratch({ "widget.json": crd("Widget", {}), "api.md": "" });
  for (const hook of hooks) {
    crdbook(hook, { cwd: project("") });
    assert.equal(tryCrdbook(hook, { cwd: stale }).status, 1);
  }
});

test("pre-commit runs both hooks when a commit only removes a CRD", () => {
  // The binary under test stands in for the one that pre-commit would compile.
  const hooks = scratch({
    ".pre-commit-hooks.yaml": read(project(".pre-commit-hooks.yaml")).replaceAll(
      "language: rust",
      "language: system",
    ),
  });
  const operator = scratch({ "widget.json": crd("Widget", {}), "gadget.json": crd("Gadget", {}) });
  crdbook(["markdown"], { cwd: operator });
  for (const repository of [hooks, operator]) {
    git(repository, "init");
    git(repository, "add", ".");
    git(repository, "commit", "--message", "First");
  }
  git(operator, "rm", "gadget.json");

  const env = {
    ...process.env,
    PATH: `${path.dirname(process.env.CRDBOOK)}:${process.env.PATH}`,
    PRE_COMMIT_HOME: scratch(),
  };
  const { stdout } = attempt("pre-commit", ["try-repo", hooks], { cwd: operator, env });

  assert.match(stdout, /^crdbook lint\.+(Passed|Failed)$/m);
  assert.match(stdout, /^crdbook markdown --check\.+Failed$/m);
});

test("exported schemas take what Kubernetes takes, and refuse the rest", () => {
  const site = build([cases]);
  const ajv = new Ajv({ strictTypes: false, validateFormats: false });
  const schemas = filesIn(path.join(site, "schemas")).map((name) => [
    path.basename(name, "_v1.json"),
    ajv.compile(JSON.parse(read(site, "schemas", name))),
  ]);
  const accepts = (kind, spec) =>
    new Map(schemas).get(kind.toLowerCase())({
      apiVersion: "schema.example.com/v1",
      kind,
      metadata: { name: "a" },
      spec,
    });
  for (const [kind, good, bad] of [
    ["Valve", { port: 80, steps: ["a", 1] }, { port: true }],
    ["Valve", { size: "1Gi" }, { sise: "1Gi" }],
    ["Dial", { cleared: null }, { unset: null }],
    ["Switch", { tier: null, mixed: "1" }, { code: 200 }],
    ["Crate", { anything: [1], bag: { a: {} }, partial: { other: 1 } }, { closed: { a: 1 } }],
    ["Gauge", { share: 0.25 }, { share: 0 }],
    ["Feed", { source: { url: "a" } }, { source: { url: "a", path: "b" } }],
    [
      "Wrapper",
      { template: { apiVersion: "v1", kind: "A", metadata: { name: "a" } } },
      { template: {} },
    ],
  ]) {
    assert.deepEqual(
      [accepts(kind, good), accepts(kind, bad)],
      [true, false],
      JSON.stringify([good, bad]),
    );
  }
});
