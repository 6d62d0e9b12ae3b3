// Charts in a Helm repository and in an OCI registry, with real helm and a real registry on loopback.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { publish, startRepository, withHelmHome } from "./support/charts.js";
import { crdbook, refusalOf, run, scratch } from "./support/programs.js";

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
