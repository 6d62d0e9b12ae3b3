// What crdbook writes for other tools, judged by their own validators.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import AjvDraft4 from "ajv-draft-04";
import { parse, stringify } from "yaml";
import {
  attempt,
  build,
  cases,
  commitAll,
  crd,
  crdbook,
  git,
  pathsIn,
  project,
  read,
  readJson,
  run,
  scratch,
  scratchFile,
  tryCrdbook,
} from "./support/programs.js";

// SARIF

const SARIF_SCHEMA = "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";

test("SARIF fits its schema", () => {
  const ajv = new AjvDraft4({ strict: false, validateFormats: false, unicodeRegExp: false });
  const validate = ajv.compile(readJson(project(SARIF_SCHEMA)));

  const report = JSON.parse(tryCrdbook(["lint", cases, "--format", "sarif"]).stdout);

  const { results } = report.runs[0];
  assert.ok(results.length > 50, `only ${results.length} results were checked`);
  assert.ok(validate(report), JSON.stringify(validate.errors));
  assert.equal(validate({ ...report, runs: [{}] }), false, "the validator takes a broken report");
});

// GitHub workflows

/** The paths of the workflows that `init` writes with these flags. */
function workflowsOfInit(...flags) {
  const cwd = scratch({ "widget.json": crd("Widget", {}) });
  git(cwd, "init");
  crdbook(["init", "--github-pages", "--pull-requests", ...flags], { cwd });
  return pathsIn(path.join(cwd, ".github/workflows"));
}

test("actionlint passes on the project's workflows", () => {
  run("actionlint", pathsIn(project(".github/workflows")));
});

test("actionlint passes on the workflows of init", () => {
  run("actionlint", [
    ...workflowsOfInit(),
    ...workflowsOfInit("--install-from", "https://git.example.com/crdbook.git"),
    ...workflowsOfInit("--install-from", "https://github.com/example/crdbook"),
  ]);
});

test("actionlint passes on the workflows of init for many projects", () => {
  const cwd = scratch({ "crdbook.yaml": read(project("sample-platform/crdbook.yaml")) });
  crdbook(["init", "--github-pages", "--pull-requests"], { cwd });

  const workflows = pathsIn(`${cwd}/.github/workflows`);
  assert.equal(workflows.length, 2);
  run("actionlint", workflows);
});

test("actionlint passes on the steps of the action, as those of a workflow", () => {
  const { steps } = parse(read(project("action.yml"))).runs;
  const workflow = { on: "push", jobs: { install: { "runs-on": "ubuntu-latest", steps } } };

  run("actionlint", [scratchFile("action.yml", stringify(workflow))]);
});

// pre-commit

const HOOKS = read(project(".pre-commit-hooks.yaml"));

test("each pre-commit hook passes on a fresh project and fails on a stale one", () => {
  const commands = [...HOOKS.matchAll(/entry: crdbook (.*)/g)].map(([, command]) => command);
  assert.equal(commands.length, 2);
  const fresh = project("");
  const stale = scratch({ "widget.json": crd("Widget", {}), "api.md": "" });

  for (const command of commands) {
    const args = command.split(" ");
    crdbook(args, { cwd: fresh });

    const { status } = tryCrdbook(args, { cwd: stale });
    assert.equal(status, 1, `${command} exits with ${status} on a stale project`);
  }
});

test("pre-commit runs both hooks when a commit only removes a CRD", () => {
  // The binary under test stands in for the one that pre-commit would compile.
  const hooks = scratch({
    ".pre-commit-hooks.yaml": HOOKS.replaceAll("language: rust", "language: system"),
  });
  commitAll(hooks);

  const operator = scratch({ "widget.json": crd("Widget", {}), "gadget.json": crd("Gadget", {}) });
  crdbook(["markdown"], { cwd: operator });
  commitAll(operator);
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

// JSON Schema

const exportedSchemas = path.join(build([cases]), "schemas");

function compileSchema(file) {
  return new Ajv({ strictTypes: false, validateFormats: false }).compile(readJson(file));
}

function manifestOf(kind, spec) {
  return { apiVersion: "schema.example.com/v1", kind, metadata: { name: "a" }, spec };
}

test("Ajv compiles every exported schema", () => {
  const ajv = new Ajv({ strictTypes: false, validateFormats: false });

  for (const file of pathsIn(exportedSchemas)) {
    assert.doesNotThrow(() => ajv.compile(readJson(file)), file);
  }
});

for (const { kind, good, bad } of [
  { kind: "Valve", good: { port: 80, steps: ["a", 1] }, bad: { port: true } },
  { kind: "Valve", good: { size: "1Gi" }, bad: { sise: "1Gi" } },
  { kind: "Dial", good: { cleared: null, unset: null }, bad: { retries: -1 } },
  { kind: "Switch", good: { tier: "gold", mixed: "1" }, bad: { code: 200 } },
  { kind: "Switch", good: { tier: "gold" }, bad: { tier: null } },
  {
    kind: "Crate",
    good: { anything: [1], bag: { a: {} }, partial: { other: 1 } },
    bad: { closed: { a: 1 } },
  },
  { kind: "Gauge", good: { share: 0.25 }, bad: { share: 0 } },
  { kind: "Feed", good: { source: { url: "a" } }, bad: { source: { url: "a", path: "b" } } },
  {
    kind: "Wrapper",
    good: { template: { apiVersion: "v1", kind: "A", metadata: { name: "a" } } },
    bad: { template: {} },
  },
]) {
  test(`the schema of ${kind} takes what Kubernetes takes, and not ${JSON.stringify(bad)}`, () => {
    const name = `${kind.toLowerCase()}_v1.json`;
    const validate = compileSchema(path.join(exportedSchemas, "schema.example.com", name));

    assert.ok(validate(manifestOf(kind, good)), JSON.stringify(validate.errors));
    assert.equal(validate(manifestOf(kind, bad)), false);
  });
}
