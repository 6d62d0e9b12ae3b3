// `init cluster:`, on a real server with CRDs that real helm has installed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withHelmHome } from "./support/charts.js";
import { install } from "./support/cluster.js";
import { crd, crdbook, filesIn, read, refusalOf, run, scratch } from "./support/programs.js";

function definition(group, kind, labels = {}) {
  const { metadata, spec, ...rest } = crd(kind, { properties: { size: { type: "integer" } } });
  const name = metadata.name.replace("example.com", group);
  return { ...rest, metadata: { name, labels }, spec: { ...spec, group } };
}

function installWithHelm(release, crds) {
  const chart = scratch({
    "Chart.yaml": { apiVersion: "v2", name: "chart", version: "1.0.0" },
    "templates/crds.yaml": crds.map((one) => JSON.stringify(one)).join("\n---\n"),
  });
  run("helm", ["install", release, chart], { env: withHelmHome(scratch()) });
}

test("a cluster without CRDs gives no config", () => {
  const cwd = scratch();

  assert.match(refusalOf(["init", "cluster:"], { cwd }), /the cluster has no CRDs/);
  assert.deepEqual(filesIn(cwd), []);
});

test("the config has a project for each operator, and every command takes it", () => {
  installWithHelm("production", [
    definition("certs.example.com", "Issuer", { "helm.sh/chart": "cert-manager-v1.16.2" }),
    definition("acme.example.com", "Order", { "helm.sh/chart": "cert-manager-v1.16.2" }),
  ]);
  installWithHelm("queues", [definition("shared.example.com", "Topic")]);
  install([
    definition("shared.example.com", "Scaler", { "app.kubernetes.io/part-of": "keda" }),
    definition("plain.example.com", "Widget"),
  ]);
  const cwd = scratch();

  crdbook(["init", "cluster:"], { cwd });
  crdbook(["build"], { cwd });

  assert.deepEqual(filesIn(`${cwd}/site`, /v1\/index\.html$/), [
    "cert-manager/acme.example.com/Order/v1/index.html",
    "cert-manager/certs.example.com/Issuer/v1/index.html",
    "keda/shared.example.com/Scaler/v1/index.html",
    "plain.example.com/plain.example.com/Widget/v1/index.html",
    "queues/shared.example.com/Topic/v1/index.html",
  ]);
  assert.match(read(cwd, "site/index.html"), /5 kinds in 4 projects/);
  const input = crdbook(["example", "topic"], { cwd });
  crdbook(["validate", "-"], { cwd, input });
  assert.match(refusalOf(["build", "--offline"], { cwd }), /a cluster is never cached/);
});
