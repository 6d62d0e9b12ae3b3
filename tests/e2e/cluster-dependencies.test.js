// A chart at a git ref, with real helm and a chart repository on loopback.
import assert from "node:assert/strict";
import { test } from "node:test";
import { publish, startRepository, withHelmHome } from "./support/charts.js";
import {
  commitAll,
  crdbook,
  filesIn,
  read,
  refusalOf,
  run,
  scratch,
  write,
} from "./support/programs.js";

function chartNeeding(repository, version = "^1.0.0") {
  const dependencies = [{ name: "crds", version, repository }];
  return { "op/Chart.yaml": { apiVersion: "v2", name: "op", version: "1.0.0", dependencies } };
}

/** A git repository with the chart `op` and its Chart.lock, but not its dependency. */
function lockedProject(repository, env) {
  const cwd = scratch({ ...chartNeeding(repository), ".gitignore": "*.tgz\n" });
  run("helm", ["dependency", "update", "op"], { cwd, env });
  commitAll(cwd);
  return cwd;
}

function changesSinceHead(options) {
  return JSON.parse(crdbook(["diff", "git:HEAD:op", "op", "--format", "json"], options)).changes;
}

function helmFilesIn(home) {
  return filesIn(home, /repositor/).map((name) => [name, read(home, name)]);
}

test("a chart at a ref gets the locked version, from a repository that Helm does not know", async (t) => {
  const { charts, url } = await startRepository(t);
  const cwd = lockedProject(url, withHelmHome(scratch()));
  publish(charts, "1.1.0", "newer");
  const home = scratch();

  assert.deepEqual(changesSinceHead({ cwd, env: withHelmHome(home) }), []);
  assert.deepEqual(helmFilesIn(home), []);
});

for (const spelling of ["address", "alias"]) {
  test(`the user's login is used for a repository's ${spelling}, and no setting changes`, async (t) => {
    const { charts, url } = await startRepository(t);
    const home = scratch();
    const env = withHelmHome(home);
    const login = ["--username", "me", "--password", "secret"];
    run("helm", ["repo", "add", "ours", `${url}/private`, ...login], { env });
    const cwd = lockedProject(spelling === "alias" ? "@ours" : `${url}/private/`, env);
    publish(charts, "1.1.0", "newer");
    const before = helmFilesIn(home);

    assert.deepEqual(changesSinceHead({ cwd, env }), []);
    assert.deepEqual(helmFilesIn(home), before);
  });
}

test("a chart without a lock gets the newest version in its range", async (t) => {
  const { charts, url } = await startRepository(t);
  publish(charts, "1.1.0", "newer");
  const cwd = scratch(chartNeeding(url));
  commitAll(cwd);

  const env = withHelmHome(scratch());
  assert.match(crdbook(["explain", "widget.spec", "-f", "git:HEAD:op"], { cwd, env }), /newer/);
});

test("a lock that does not fit its chart is an error", async (t) => {
  const { url } = await startRepository(t);
  const env = withHelmHome(scratch());
  const cwd = lockedProject(url, env);
  write(cwd, chartNeeding(url, "^2.0.0"));
  commitAll(cwd);

  const stderr = refusalOf(["build", "git:HEAD:op"], { cwd, env });

  assert.match(stderr, /cannot fetch the dependencies.*out of sync/s);
});
