// Ranking, on indexes that crdbook writes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build, crd, project, scratch } from "../../../tests/e2e/support/programs.js";
import { labelsOf, searchOf } from "../../../tests/e2e/support/search-engine.js";
import { DEEP_PATH, buildServerSite } from "../../../tests/e2e/support/server-site.js";

const text = (description, more) => ({ type: "string", description, ...more });
const object = (properties) => ({ type: "object", properties });

const searchSamples = await searchOf(build(["--config", project("crdbook.yaml")]));
const searchServer = await searchOf(buildServerSite());

/** Searches a site whose kinds have these fields in their `spec`. */
function searchOfKinds(fieldsByKind, { files, args = [] } = {}) {
  const definitions = Object.entries(fieldsByKind).map(([kind, properties]) => [
    `crds/${kind}.json`,
    crd(kind, { properties }),
  ]);
  const cwd = scratch({ ...Object.fromEntries(definitions), ...files });
  return searchOf(build(["crds", ...args], { cwd }));
}

async function assertFirstResults(search, cases) {
  const found = [];
  for (const [query] of cases) {
    const [first] = labelsOf(await search(query));
    found.push([query, first]);
  }
  assert.deepEqual(found, cases);
}

// The first result

test("the best match comes first", async () => {
  await assertFirstResults(searchSamples, [
    ["bp", "BackupPlan"],
    ["schedule", "BackupPlan.spec.schedule"],
    ["shrink uploaded", "BackupPlan.spec.compression"],
    ["MongoDB", "BackupPlan.spec.target.engine"],
    ["status.conditions[0].reason", "BackupPlan.status.conditions.reason"],
    ["pre-commit", "guide guides/publishing.html#pre-commit"],
    ["tls ca", "BackupPlan.spec.target.tlsConfig.ca"],
    ["SecretKeyRef", "type types/example.com/backup-operator/api/common/SecretKeyRef.html"],
    ["LoginFailed", "BackupPlan.status.conditions.reason"],
  ]);
});

test("what people paste leads to its place", async () => {
  await assertFirstResults(searchServer, [
    [DEEP_PATH, `Server.${DEEP_PATH}`],
    ["kind: Server", "Server"],
    ["apiVersion: example.com/v1 kind: Server metadata: name: a", "Server"],
    [
      'The Server "a" is invalid: spec.remoteWrite[0].url: Required value',
      "Server.spec.remoteWrite.url",
    ],
    [
      'Server in version "v1" cannot be handled as a Server: strict decoding error: ' +
        'unknown field "spec.remoteWrite[0].tlsConfig.caFlie"',
      "Server.spec.remoteWrite.tlsConfig.caFile",
    ],
    ["choose either a token or a password", "Server.spec.login"],
  ]);
});

test("a name is found however it is spelled", async () => {
  const queries = ["min version", "min_version", "minVersion", "MINVERSION", "min vresion"];

  await assertFirstResults(
    searchServer,
    queries.map((query) => [query, "Server.spec.remoteWrite.tlsConfig.minVersion"]),
  );
});

test("a name is found in any script", async () => {
  const search = await searchOfKinds({
    Widget: { İzmirPort: text(""), secure: text("Uses ＴＬＳ."), greeting: text("挨拶です") },
  });

  await assertFirstResults(search, [
    ["İzmir", "Widget.spec.İzmirPort"],
    ["ＴＬＳ", "Widget.spec.secure"],
    ["挨拶", "Widget.spec.greeting"],
  ]);
});

test("an empty query finds nothing", async () => {
  const { results, missingWords } = await searchServer(" . ");

  assert.deepEqual([results, missingWords], [[], []]);
});

// Kinds

test("a kind ranks by how much of its name was typed", async () => {
  const search = await searchOfKinds({ Reroute: {}, Router: {}, RouteTable: {}, Route: {} });

  const kinds = (await search("route")).results.filter(({ sort }) => sort === "kind");

  assert.deepEqual(labelsOf({ results: kinds }), ["Route", "Router", "RouteTable", "Reroute"]);
});

test("a kind leads to the version that was typed, or else to its default", async () => {
  const versionFor = async (query) => (await searchServer(query)).results[0].places[0].version;

  assert.equal(await versionFor("server v1beta1"), "v1beta1");
  assert.equal(await versionFor("server"), "v1");
});

test("of one name, the kind comes first, then the group, the field and the guide", async () => {
  const search = await searchOfKinds(
    { Example: { example: text("") } },
    { files: { "crdbook.yaml": "site: {pages: docs}", "docs/a.md": "# Example" } },
  );

  assert.deepEqual(labelsOf(await search("example")), [
    "Example",
    "group example.com/index.html",
    "Example.spec.example",
    "guide guides/a.html",
    "Example.spec",
  ]);
});

// Fields

test("a field ranks by where it has the word", async () => {
  const search = await searchOfKinds({
    Widget: {
      a: text("Writes to a disk."),
      b: text("", { enum: ["Disk"] }),
      diskSize: text(""),
      diskless: text(""),
      disk: object({ label: text("") }),
      ramdisk: text(""),
    },
  });

  assert.deepEqual(labelsOf(await search("disk")), [
    "Widget.spec.disk",
    "Widget.spec.diskSize",
    "Widget.spec.diskless",
    "Widget.spec.disk.label",
    "Widget.spec.b",
    "Widget.spec.a",
  ]);
});

test("a repeated field leads to the kind that was typed, or else to the reader's", async () => {
  const search = await searchOfKinds({ Gadget: { size: text("") }, Widget: { size: text("") } });
  const onWidget = { currentKind: "example.com/Widget" };

  assert.deepEqual(labelsOf(await search("size")), ["Gadget.spec.size"]);
  assert.deepEqual(labelsOf(await search("size", onWidget)), ["Widget.spec.size"]);
  assert.deepEqual(labelsOf(await search("gadget size", onWidget)), ["Gadget.spec.size"]);
});

test("after five fields of one name, other names come first", async () => {
  const parents = [..."abcdef"].map((name) => [name, object({ port: text(`Of ${name}.`) })]);
  const search = await searchOfKinds({
    Widget: { ...Object.fromEntries(parents), portName: text("") },
  });

  const names = (await search("port")).results.map(({ name }) => name);

  assert.deepEqual(names, ["port", "port", "port", "port", "port", "portName", "port"]);
});

test("what only a hidden channel has is not found", async () => {
  const withDelay = crd("Widget", { properties: { retry: text(""), retryDelay: text("") } });
  const search = await searchOfKinds(
    { Widget: { retry: text("") } },
    { files: { "alpha/widget.json": withDelay }, args: ["--channel", "alpha=alpha"] },
  );

  const all = await search("retry");
  const withoutAlpha = await search("retry", { hiddenChannels: ["alpha"] });

  assert.deepEqual(labelsOf(all), ["Widget.spec.retry", "Widget.spec.retryDelay"]);
  assert.deepEqual(labelsOf(withoutAlpha), ["Widget.spec.retry"]);
  assert.deepEqual(labelsOf({ results: withoutAlpha.hiddenResults }), ["Widget.spec.retryDelay"]);
});

// Guides and Go types

test("a guide's heading counts more than its text, where only starts of words match", async () => {
  const guide = "# Care\n\n## Daily\n\nRotates keys.\n\n## Rotate\n\nSo.\n\n## Odd\n\nUnrotated.\n";
  const search = await searchOfKinds(
    { Widget: {} },
    { files: { "crdbook.yaml": "site: {pages: docs}", "docs/care.md": guide } },
  );

  assert.deepEqual(labelsOf(await search("rotate")), [
    "guide guides/care.html#rotate",
    "guide guides/care.html#daily",
  ]);
});

const GO_TYPES = `// +groupName=example.com
package v1

type Widget struct {
  Spec WidgetSpec \`json:"spec"\`
}

type WidgetSpec struct {
  Retry  Retry       \`json:"retry"\`
  Limits RetryLimits \`json:"limits"\`
}

type Retry struct{}
type RetryLimits struct{}
`;

test("a Go type comes after the field of its name, and before those that only have it", async () => {
  const files = {
    "crdbook.yaml": "go: {sources: api}",
    "go.mod": "module example.com/op\n",
    "api/v1/types.go": GO_TYPES,
  };
  const search = await searchOfKinds(
    { Widget: { retry: object({}), limits: object({}) } },
    { files },
  );

  assert.deepEqual(labelsOf(await search("retry")), [
    "Widget.spec.retry",
    "type types/example.com/op/api/v1/Retry.html",
    "type types/example.com/op/api/v1/RetryLimits.html",
    "Widget.spec.limits",
  ]);
  assert.deepEqual(labelsOf(await search("retry limits")), [
    "type types/example.com/op/api/v1/RetryLimits.html",
    "Widget.spec.limits",
  ]);
});
