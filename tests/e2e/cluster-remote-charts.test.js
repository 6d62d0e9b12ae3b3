// Charts in a Helm repository and in an OCI registry, with real helm and a real registry on loopback.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { publish, startRepository, withHelmHome } from "./support/charts.js";
import {
  commitAll,
  crd,
  crdbook,
  filesIn,
  git,
  read,
  refusalOf,
  run,
  scratch,
  tryCrdbook,
} from "./support/programs.js";

/** Runs the registry until the test ends, and returns its `host:port`. */
async function startRegistry(t) {
  const storage = { filesystem: { rootdirectory: scratch() } };
  const cwd = scratch({ "config.yml": { version: "0.1", storage, http: { addr: "127.0.0.1:0" } } });
  const registry = spawn("docker-registry", ["serve", "config.yml"], {
    cwd,
    stdio: ["ignore", "ignore", "pipe"],
  });
  t.after(() => registry.kill());

  for await (const line of createInterface({ input: registry.stderr })) {
    const address = line.match(/listening on (127\.0\.0\.1:\d+)/)?.[1];
    if (address) return address;
  }
  assert.fail("the registry did not start");
}

function fieldsOf(source, options) {
  const reference = crdbook(["markdown", source, "--output=-"], options);
  return reference.match(/locked|newer/g).join();
}

test("a chart in a repository is read by its address or its alias, at any version", async (t) => {
  const { charts, url } = await startRepository(t);
  publish(charts, "1.1.0", "newer");
  const options = { env: withHelmHome(scratch()) };

  assert.equal(fieldsOf(`helm:${url}/crds`, options), "newer");
  assert.equal(fieldsOf(`helm:${url}/crds@1.0.0`, options), "locked");
  assert.match(
    refusalOf(["build", `helm:${url}/crds@2.0.0`], options),
    /cannot fetch the chart.*2\.0\.0/,
  );

  run("helm", ["repo", "add", "ours", url], options);
  assert.equal(fieldsOf("helm:ours/crds@~1.0", options), "locked");
});

test("the login of a repository works, and stands in no message", async (t) => {
  const { url } = await startRepository(t);
  const options = { env: withHelmHome(scratch()) };
  const source = (password) => `helm:${url.replace("//", `//me:${password}@`)}/private/crds`;

  assert.equal(fieldsOf(source("secret"), options), "locked");
  const message = refusalOf(["build", source("hunter2")], options);
  assert.match(message, /401/);
  assert.doesNotMatch(message, /hunter2/);
});

test("a chart in an OCI registry is read by its version or its tag", async (t) => {
  const home = `oci://${await startRegistry(t)}/charts`;
  const charts = scratch();
  const env = withHelmHome(scratch());
  for (const [version, field] of [
    ["1.0.0", "locked"],
    ["1.1.0", "newer"],
  ]) {
    publish(charts, version, field);
    run("helm", ["push", path.join(charts, `crds-${version}.tgz`), home, "--plain-http"], { env });
  }
  const options = { env, cwd: scratch({ "crdbook.yaml": "helm: {plainHttp: true}" }) };

  assert.equal(fieldsOf(`${home}/crds`, options), "newer");
  assert.equal(fieldsOf(`${home}/crds@1.0.0`, options), "locked");
  assert.equal(fieldsOf(`${home}/crds:1.0.0`, options), "locked");
  assert.match(
    crdbook(["diff", `${home}/crds@1.0.0`, `${home}/crds@1.1.0`], options),
    /field removed/,
  );
  assert.match(refusalOf(["build", `${home}/crds@1.0.0`], { env }), /helm\.plainHttp/);
  assert.match(refusalOf(["build", `${home}/other@1.0.0`], options), /cannot fetch the chart oci:/);
});

/** A folder with a config whose one project has all versions of the chart, and pins the first. */
function platformOf(source) {
  const project = { sources: source, releases: { tags: "*" }, pinned: "1.0.0" };
  const cwd = scratch({
    "crdbook.yaml": { helm: { plainHttp: true }, projects: { ours: project } },
  });
  return { cwd, env: withHelmHome(scratch()) };
}

/** Builds the site, and returns what crdbook says. */
function messagesOfBuild(options, ...flags) {
  const { status, stderr } = tryCrdbook(["build", ...flags], options);
  assert.equal(status, 0, stderr);
  return stderr;
}

function pinnedPage({ cwd }) {
  return read(cwd, "site/ours/example.com/Widget/v1/index.html");
}

test("the versions of a chart are releases, of which a new or replaced one is fetched", async (t) => {
  const { charts, url, stop } = await startRepository(t);
  publish(charts, "1.1.0", "newer");
  publish(charts, "2.0.0-rc.1", "candidate");
  const options = platformOf(`helm:${url.replace("//", "//me:secret@")}/private/crds`);

  assert.match(
    messagesOfBuild(options),
    /Fetching 2 releases from helm:http:..127[^]*with 2 releases/,
  );
  assert.match(pinnedPage(options), /The newest is 1\.1\.0: .*1 breaking change[^]*spec\.locked/);
  assert.match(messagesOfBuild(options), /^Built .*1 unchanged/);

  publish(charts, "1.0.0", "replaced");
  assert.match(messagesOfBuild(options), /Fetching 1 release from/);
  assert.match(pinnedPage(options), /spec\.replaced/);

  await stop();
  const messages = messagesOfBuild(options);
  assert.match(messages, /in the project ours: cannot list the versions.*cache is used/);
  assert.doesNotMatch(messages, /secret/);
  assert.doesNotMatch(messagesOfBuild(options, "--offline"), /warning/);
  const cache = options.env.XDG_CACHE_HOME;
  for (const name of filesIn(cache)) assert.doesNotMatch(name + read(cache, name), /secret/);
});

test("a repository that Helm has added gives its versions with the user's login", async (t) => {
  const { charts, url } = await startRepository(t);
  publish(charts, "1.1.0", "newer");

  for (const source of ["helm:theirs/crds", `helm:${url}/private/crds`]) {
    const options = platformOf(source);
    const login = ["--username", "me", "--password", "secret"];
    run("helm", ["repo", "add", "theirs", `${url}/private`, ...login], options);

    assert.match(messagesOfBuild(options), /with 2 releases/);
  }
  assert.match(refusalOf(["build"], platformOf("helm:nobodys/crds")), /no such repository/);
  assert.match(refusalOf(["build"], platformOf(`helm:${url}/crd`)), /did you mean `crds`/);
});

test("the versions in an OCI registry are releases, each fetched once", async (t) => {
  const home = `oci://${await startRegistry(t)}/charts`;
  const charts = scratch();
  const options = platformOf(`${home}/crds`);
  const push = (version, field) => {
    publish(charts, version, field);
    run("helm", ["push", path.join(charts, `crds-${version}.tgz`), home, "--plain-http"], options);
  };
  push("1.0.0", "locked");
  push("1.1.0+build.1", "newer");

  assert.match(crdbook(["explain", "widget.spec"], options), /locked/);
  assert.match(messagesOfBuild(options), /with 2 releases/);
  assert.match(messagesOfBuild(options), /^Built .*1 unchanged/);

  push("1.0.1", "patched");
  assert.match(messagesOfBuild(options), /^Fetched \S+@1\.0\.1\nBuilt .*with 3 releases/);
  assert.match(messagesOfBuild(options, "--offline"), /with 3 releases/);
  assert.match(refusalOf(["build"], platformOf(`${home}/other`)), /in the project ours/);
});

/** Returns another repository, whose chart at v1.0.0 has its CRDs from this dependency. */
function repositoryWithChart(dependency, files = {}) {
  const dependencies = [{ name: "crds", version: "1.0.0", ...dependency }];
  const chart = { apiVersion: "v2", name: "operator", version: "1.0.0", dependencies };
  const repository = scratch({ "chart/Chart.yaml": chart, ...files });
  commitAll(repository);
  git(repository, "tag", "1.0.0");
  return platformOf(`git+${repository}#chart`);
}

test("a chart of another repository gets its dependencies once, and none from this machine", async (t) => {
  const { url, stop } = await startRepository(t);
  const options = repositoryWithChart({ repository: url });
  messagesOfBuild(options);
  await stop();
  messagesOfBuild(options, "--offline", "--output", "again");

  const chart = { apiVersion: "v2", name: "crds", version: "1.0.0" };
  const files = { "Chart.yaml": chart, "crds/widget.json": crd("Widget", {}) };
  const inside = { "own/Chart.yaml": chart, "own/crds/widget.json": crd("Widget", {}) };
  messagesOfBuild(repositoryWithChart({ repository: "file://../own" }, inside));
  const address = `file://${scratch(files)}`;
  for (const dependency of [
    { repository: address },
    { REPOSITORY: address },
    { repository: `\u200b${address}` },
  ]) {
    assert.match(refusalOf(["build"], repositoryWithChart(dependency)), /not in its repository/);
  }
  const encoded = `{name: crds, version: 1.0.0, repository: !!binary ${btoa(address)}}`;
  const text = `{apiVersion: v2, name: operator, version: 1.0.0, dependencies: [${encoded}]}`;
  refusalOf(["build"], repositoryWithChart({}, { "chart/Chart.yaml": text }));
});
