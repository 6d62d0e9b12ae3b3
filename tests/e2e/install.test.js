// install.sh, the action and the workflows of `init`, against a release that is served on loopback.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import {
  attempt,
  commitAll,
  crd,
  crdbook,
  git,
  project,
  read,
  run,
  scratch,
  startServer,
  write,
} from "./support/programs.js";

const VERSION = crdbook(["--version"]);
const TAG = `v${VERSION.trim().split(" ")[1]}`;
const TARGET = `${run("uname", ["-m"]).trim()}-unknown-linux-musl`;
const ARCHIVE = `crdbook-${TAG}-${TARGET}.tar.gz`;

/** It stands for crdbook's source, and compiles in a second. */
const SMALL_SOURCE = {
  "Cargo.toml": '[package]\nname = "crdbook"\nversion = "0.0.0"\nedition = "2024"\n',
  "Cargo.lock": 'version = 4\n\n[[package]]\nname = "crdbook"\nversion = "0.0.0"\n',
  "build.rs": "fn main() {}\n",
  "src/main.rs": 'fn main() { println!("compiled"); }\n',
  "templates/a": "",
  "themes/a": "",
  "install.sh": read(project("install.sh")),
};

const packed = scratch();
run(project(".github/pack"), [process.env.CRDBOOK, TAG, TARGET, packed]);
fs.copyFileSync(project("install.sh"), path.join(packed, "install.sh"));
write(packed, { SHA256SUMS: run("sha256sum", [ARCHIVE, "install.sh"], { cwd: packed }) });

const source = scratch(SMALL_SOURCE);
commitAll(source);
git(source, "tag", "--annotate", "--message", "Release", TAG);
git(source, "branch", "next");

/** Serves the source and its release as GitHub would. `release` is the folder of the release. */
async function forge(t) {
  const folder = scratch();
  const release = path.join(folder, "releases/download", TAG);
  fs.cpSync(packed, release, { recursive: true });

  const script = path.join(import.meta.dirname, "support/forge.js");
  const server = (await startServer(t, process.execPath, [script, folder, source])).trim();
  assert.match(server, /^http:\/\/127\.0\.0\.1:\d+$/);
  return { server, repository: `${server}/owner/crdbook`, release };
}

function install(...args) {
  const cwd = scratch();
  const result = attempt("sh", [project("install.sh"), ...args, "bin/crdbook"], { cwd });
  return { ...result, program: path.join(cwd, "bin/crdbook") };
}

// The archive and the script

test("the archive holds completions, and man pages that man can show", () => {
  const cwd = scratch();
  run("tar", ["--extract", "--strip-components=1", "--file", path.join(packed, ARCHIVE)], { cwd });

  assert.match(read(cwd, "completions/_crdbook"), /#compdef crdbook/);
  assert.match(run("man", ["--local-file", "man/crdbook.1"], { cwd }), /crdbook-build\(1\)/);
  assert.match(run("man", ["--local-file", "man/crdbook-build.1"], { cwd }), /--base-url/);
});

test("a tag that is not the crate's version is not packed", () => {
  const args = [process.env.CRDBOOK, "v0.0.1", TARGET, scratch()];

  const { status, stderr } = attempt(project(".github/pack"), args);

  assert.notEqual(status, 0);
  assert.match(stderr, /not the version/);
});

test("the script installs a release by its tag, or by the tag's commit", async (t) => {
  const { repository } = await forge(t);

  for (const ref of [TAG, git(source, "rev-parse", "HEAD").trim()]) {
    const { status, stderr, program } = install("--no-compile", `${repository}.git`, ref);

    assert.equal(status, 0, stderr);
    assert.equal(run(program, ["--version"]), VERSION);
  }
});

for (const { fault, cause, message } of [
  {
    fault: "a wrong checksum",
    cause: (release) => fs.appendFileSync(path.join(release, ARCHIVE), "x"),
    message: /checksum of \S+ is \w{64}, but SHA256SUMS says \w{64}/,
  },
  {
    fault: "a missing archive",
    cause: (release) => fs.rmSync(path.join(release, ARCHIVE)),
    message: /but the release lacks it/,
  },
  {
    fault: "a server that refuses",
    cause: (release) => write(release, { "SHA256SUMS.forbidden": "" }),
    message: /answered 403/,
  },
]) {
  test(`${fault} stops the script, which neither compiles nor leaves a file`, async (t) => {
    const { repository, release } = await forge(t);
    cause(release);

    const { status, stderr, program } = install(repository, TAG);

    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.equal(fs.existsSync(path.dirname(program)), false);
  });
}

test("without a release for the ref or the platform, the script compiles", async (t) => {
  const { repository, release } = await forge(t);
  write(release, { SHA256SUMS: `${"0".repeat(64)}  crdbook-${TAG}-other.tar.gz\n` });

  for (const ref of ["next", TAG]) {
    assert.equal(install("--no-compile", repository, ref).status, 3);
    assert.equal(run(install(repository, ref).program, []), "compiled\n");
  }
});

test("the Makefile of the manual installs the pinned version once", async (t) => {
  const { repository } = await forge(t);
  const [, makefile] = read(project("docs/install.md")).match(/```make\n(.*?)```/s);
  const cwd = scratch({ Makefile: makefile, "widget.json": crd("Widget", {}) });
  const make = () => run("make", ["api-docs", `CRDBOOK_REPOSITORY=${repository}`], { cwd });

  assert.match(make(), /install\.sh/);
  assert.doesNotMatch(make(), /install\.sh/);
  assert.match(read(cwd, "api.md"), /Widget/);
});

// The steps of the action and of the workflows

/** A runner's folders and files, and a way to run a step's script as it would. */
function runner(variables) {
  const temp = scratch({ path: "", output: "", summary: "" });
  const base = {
    ...process.env,
    RUNNER_TEMP: temp,
    GITHUB_PATH: `${temp}/path`,
    GITHUB_OUTPUT: `${temp}/output`,
    GITHUB_STEP_SUMMARY: `${temp}/summary`,
    ...variables,
  };

  function runStep(step, cwd) {
    const added = read(temp, "path").split("\n").filter(Boolean);
    const PATH = [...added, process.env.PATH].join(":");
    // The variables of the test take the place of the step's expressions.
    const env = { ...base, ...step.env, ...variables, PATH };
    return attempt("bash", ["-e", "-o", "pipefail", "-c", step.run], { cwd, env });
  }
  return { temp, runStep };
}

const [download, , compile] = parse(read(project("action.yml"))).runs.steps;

/** Puts the action where a runner does. Without a ref, it is a checkout of its own. */
function actionRunner(server, ref) {
  const folder = path.join(scratch(), ref ? `_actions/owner/crdbook/${ref}` : "checkout");
  write(folder, SMALL_SOURCE);
  return runner({ GITHUB_SERVER_URL: server, GITHUB_ACTION_PATH: folder, RUNNER_OS: "Linux" });
}

test("the action puts its own release on the PATH, and asks for no compiling", async (t) => {
  const { temp, runStep } = actionRunner((await forge(t)).server, TAG);

  assert.equal(runStep(download).status, 0);

  assert.equal(runStep({ run: "crdbook --version" }).stdout, VERSION);
  assert.doesNotMatch(read(temp, "output"), /source=/);
});

test("the action compiles a ref that has no release, under a key for its source", async (t) => {
  const { server } = await forge(t);

  for (const ref of ["feature/next", null]) {
    const { temp, runStep } = actionRunner(server, ref);

    assert.equal(runStep(download).status, 0);
    assert.match(read(temp, "output"), /^source=\w{40}$/m);
    assert.equal(runStep(compile).status, 0);
    assert.equal(runStep({ run: "crdbook" }).stdout, "compiled\n");
  }
});

test("the action fails on a wrong checksum", async (t) => {
  const { server, release } = await forge(t);
  fs.appendFileSync(path.join(release, ARCHIVE), "x");

  assert.equal(actionRunner(server, TAG).runStep(download).status, 1);
});

function widgetWith(properties) {
  return crd("Widget", { description: "What it should be.", properties });
}

/** An operator's repository in which `init` has written both workflows, and a runner for one. */
async function initialized(t, workflowName) {
  const { repository } = await forge(t);
  const cwd = scratch({
    "config/crd/widget.json": widgetWith({ size: { type: "integer", description: "How large." } }),
    "config/samples/a.yaml": "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}}",
  });
  git(cwd, "init");
  crdbook(["init", "--github-pages", "--pull-requests", "--install-from", repository], { cwd });
  crdbook(["markdown"], { cwd });
  commitAll(cwd);
  git(cwd, "commit", "--allow-empty", "--message", "Merge the pull request");

  const workflow = parse(read(cwd, ".github/workflows", workflowName));
  const { temp, runStep } = runner({
    ...workflow.env,
    HOME: scratch(),
    GITHUB_SERVER_URL: "https://github.com",
    GITHUB_REPOSITORY: "owner/operator",
    BASE_URL: "https://example.com/operator",
  });
  const scripts = Object.values(workflow.jobs)[0].steps.filter((step) => step.run);
  const failedSteps = () =>
    scripts.filter((step) => runStep(step, cwd).status !== 0).map((step) => step.name ?? step.run);
  return { cwd, temp, workflow, runStep, failedSteps };
}

test("the steps of the publishing workflow install crdbook and build the site", async (t) => {
  const { temp, failedSteps } = await initialized(t, "crdbook.yml");

  assert.deepEqual(failedSteps(), []);

  const page = read(temp, "site/example.com/Widget/v1/index.html");
  assert.match(page, /github\.com\/owner\/operator\/blob\/\w+\/config\/crd\/widget\.json/);
});

test("after a tag, the publishing workflow asks for a run of itself on the branch", async (t) => {
  const { cwd, temp, workflow, runStep } = await initialized(t, "crdbook.yml");
  const programs = scratch({ gh: '#!/bin/sh\necho "$@"\n' });
  fs.chmodSync(path.join(programs, "gh"), 0o755);
  write(temp, { path: `${programs}\n` });

  const [step] = workflow.jobs["after-tag"].steps;

  const [branch] = workflow.on.push.branches;
  assert.equal(
    runStep(step, cwd).stdout,
    `workflow run crdbook.yml --repo owner/operator --ref ${branch}\n`,
  );
});

test("the steps for a pull request pass on no change", async (t) => {
  const { failedSteps } = await initialized(t, "crdbook-check.yml");

  assert.deepEqual(failedSteps(), []);
});

test("the steps for a pull request name what it breaks", async (t) => {
  const { cwd, temp, failedSteps } = await initialized(t, "crdbook-check.yml");

  write(cwd, { "config/crd/widget.json": widgetWith({}) });

  assert.deepEqual(failedSteps(), ["The Markdown reference is up to date", "API changes"]);
  assert.match(read(temp, "summary"), /spec\.size/);
});
