// `cluster:` with --all-kinds, and an aggregated API behind the real server, up and down.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { test } from "node:test";
import { eventually, install, kubectl, listOf } from "./support/cluster.js";
import { crd, crdbook, filesIn, read, run, scratch, tryCrdbook } from "./support/programs.js";

const API = "sales.example.com/v1";
const TAG = { group: "sales.example.com", version: "v1", kind: "Receipt" };

/** Answers over TLS with the JSON that `answers.json` has for each path. */
const SERVER = `
  const read = (name) => require("node:fs").readFileSync(name);
  const answers = JSON.parse(read("answers.json"));
  const tls = { key: read("key.pem"), cert: read("certificate.pem") };
  const server = require("node:https").createServer(tls, ({ url }, response) => {
    const answer = answers[url.split("?")[0]];
    response.writeHead(answer ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify(answer ?? {}));
  });
  server.listen(0, "127.0.0.1", () => console.log(server.address().port));
`;

const ANSWERS = {
  [`/apis/${API}`]: {
    kind: "APIResourceList",
    apiVersion: "v1",
    groupVersion: API,
    resources: [
      { name: "receipts", kind: "Receipt", namespaced: true, verbs: ["get"], shortNames: ["rcp"] },
      { name: "receipts/print", kind: "Receipt", namespaced: true, verbs: ["get"] },
    ],
  },
  "/openapi/v3": {
    paths: { [`apis/${API}`]: { serverRelativeURL: `/openapi/v3/apis/${API}?hash=1` } },
  },
  [`/openapi/v3/apis/${API}`]: {
    openapi: "3.0.0",
    info: { title: "Sales", version: "1" },
    paths: {},
    components: {
      schemas: {
        "com.example.sales.v1.Receipt": {
          description: "What was paid.",
          "x-kubernetes-group-version-kind": [TAG],
          properties: { total: { description: "The sum of all items.", type: "integer" } },
        },
      },
    },
  },
};

/** Starts the API on loopback, and has the real server pass its requests on to it. */
async function startAggregatedApi(t) {
  const cwd = scratch({ "answers.json": ANSWERS });
  const files = ["-keyout", "key.pem", "-out", "certificate.pem"];
  run(
    "openssl",
    ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=sales", ...files],
    { cwd },
  );

  const server = spawn(process.execPath, ["--eval", SERVER], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => server.kill());
  const port = Number(String((await once(server.stdout, "data"))[0]));
  assert.ok(port > 0);

  const service = {
    apiVersion: "v1",
    kind: "Service",
    metadata: { name: "sales" },
    spec: { type: "ExternalName", externalName: "localhost" },
  };
  const apiService = {
    apiVersion: "apiregistration.k8s.io/v1",
    kind: "APIService",
    metadata: { name: `${TAG.version}.${TAG.group}` },
    spec: {
      group: TAG.group,
      version: TAG.version,
      groupPriorityMinimum: 100,
      versionPriority: 10,
      insecureSkipTLSVerify: true,
      service: { name: "sales", namespace: "default", port },
    },
  };
  kubectl(["apply", "--filename=-"], listOf([service, apiService]));
  await eventually(() => kubectl(["get", `--raw=/openapi/v3/apis/${API}`]));
  return server;
}

function buildAllKinds() {
  const site = path.join(scratch(), "site");
  const { status, stderr } = tryCrdbook(["build", "cluster:", "--all-kinds", "--output", site]);

  assert.equal(status, 0, stderr);
  return { site, stderr };
}

/** Names such as `apps/Deployment`. */
function kindsIn(site) {
  const pages = filesIn(site, /\/example\.yaml$/);
  return [...new Set(pages.map((page) => page.split("/").slice(0, 2).join("/")))].sort();
}

function kindsOfKubectl() {
  const rows = kubectl(["api-resources", "--no-headers"]).trim().split("\n");
  const kinds = rows.map((row) => {
    const [apiVersion, , kind] = row.split(/\s+/).slice(-3);
    return `${apiVersion.includes("/") ? apiVersion.split("/")[0] : "core"}/${kind}`;
  });
  return kinds.sort();
}

test("every kind that the cluster serves gets its pages, until its API is down", async (t) => {
  const choice = { properties: { a: { type: "string" } }, oneOf: [{ required: ["a"] }] };
  install([crd("Widget", choice)]);
  const server = await startAggregatedApi(t);

  const up = buildAllKinds();

  assert.doesNotMatch(up.stderr, /warning/);
  assert.deepEqual(kindsIn(up.site), kindsOfKubectl());
  const receipt = read(up.site, "sales.example.com/Receipt/v1/index.md");
  for (const words of ["The sum of all items.", "Short names: `rcp`", "Subresources: `print`"]) {
    assert.ok(receipt.includes(words), words);
  }
  // Only its definition tells which version is stored.
  assert.match(read(up.site, "example.com/Widget/v1/index.md"), /served, storage/);
  assert.match(crdbook(["explain", "rcp.total", "-f", "cluster:", "--all-kinds"]), /sum of all/);
  assert.match(crdbook(["markdown", "cluster:", "--output=-"]), /^(?![^]*Deployment)[^]*Widget/);

  server.kill();
  await once(server, "exit");
  const down = buildAllKinds();

  assert.match(down.stderr, /warning: cannot read the API sales\.example\.com\/v1/);
  const others = kindsIn(up.site).filter((kind) => !kind.startsWith(TAG.group));
  assert.deepEqual(kindsIn(down.site), others);
});

test("the short names that crdbook knows for a document are those of the cluster", () => {
  const folder = scratch({ "v2.json": kubectl(["get", "--raw=/openapi/v2"]) });
  const ofDocument = crdbook(["markdown", path.join(folder, "v2.json"), "--output=-"]);

  const known = ofDocument
    .match(/^- Short names: .*/gm)
    .join()
    .match(/(?<=`)\w+(?=`)/g);
  const served = ["/api/v1", ...groupPaths()].flatMap((api) => {
    const { resources } = JSON.parse(kubectl(["get", `--raw=${api}`]));
    return resources.flatMap(({ shortNames }) => shortNames ?? []);
  });
  assert.deepEqual(new Set(known), new Set(served));
});

/** The preferred version of each of Kubernetes' own groups. */
function groupPaths() {
  const { groups } = JSON.parse(kubectl(["get", "--raw=/apis"]));
  const own = groups.filter(({ name }) => !name.endsWith("example.com"));
  return own.map(({ preferredVersion }) => `/apis/${preferredVersion.groupVersion}`);
}
