// `crdbook mcp`, as the protocol's own TypeScript client sees it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "./support/agent.js";
import { crd, numberedProperties, project, scratch, write } from "./support/programs.js";

const PLATFORM = ["mcp", "--config", project("sample-platform/crdbook.yaml")];

for (const mode of ["legacy", "auto"]) {
  test(`a client that negotiates in the mode "${mode}" gets five tools that only read`, async (t) => {
    const { client, ask } = await connect(t, PLATFORM, { versionNegotiation: { mode } });

    const { tools } = await client.listTools();

    const required = tools.map(({ name, inputSchema }) => `${name} ${inputSchema.required}`);
    assert.deepEqual(required, [
      "find query",
      "explain field",
      "example kind",
      "validate manifest",
      "changes to",
    ]);
    for (const { annotations, inputSchema } of tools) {
      assert.equal(annotations.readOnlyHint, true);
      for (const { type, description } of Object.values(inputSchema.properties)) {
        assert.ok(typeof type === "string" && description, JSON.stringify(inputSchema));
      }
    }
    assert.match(client.getInstructions(), /`validate`/);
    assert.match(await ask("find", { query: "topic" }), /^Topic /);
  });
}

test("an agent gets from a few words to a valid manifest, and learns what will break it", async (t) => {
  const { ask } = await connect(t, PLATFORM);

  const [field] = (await ask("find", { query: "certificate common name" })).split(" ");
  assert.equal(field, "Certificate.spec.commonName");
  assert.match(await ask("explain", { field }), /pinned at v1\.1\.0/);

  const manifest = await ask("example", { kind: "Certificate", fields: [field] });
  assert.match(await ask("validate", { manifest }), /found 0 errors/);

  const mistyped = manifest.replace("commonName", "comonName");
  assert.match(await ask("validate", { manifest: mistyped }), /did you mean `commonName`/);
  assert.match(
    await ask("changes", { kind: "Certificate", to: "v2.0.0" }),
    /commonName: field removed/,
  );
});

test("calls at the same time, and a cancelled one, each get their own answer", async (t) => {
  const properties = numberedProperties("part", { type: "string" }, { count: 50 });
  const folder = scratch({ "widget.json": crd("Widget", { properties }) });
  const { client, ask } = await connect(t, ["mcp", "-f", folder]);

  const cancelling = new AbortController();
  const call = { name: "find", arguments: { query: "part" } };
  const cancelled = client.callTool(call, { signal: cancelling.signal });
  cancelling.abort();
  await assert.rejects(cancelled);

  const names = Object.keys(properties);
  const answers = names.map((name) => ask("explain", { field: `widget.spec.${name}` }));
  const explained = (await Promise.all(answers)).map((text) => text.match(/^FIELD: (\w+)/m)[1]);
  assert.deepEqual(explained, names);
});

test("a refusal is a result that a model can read, and a save mends it", async (t) => {
  const folder = scratch({ "widget.json": crd("Widget", {}) });
  const { client, ask } = await connect(t, ["mcp", "-f", folder]);

  const refusal = await client.callTool({ name: "example", arguments: { kind: "Gadget" } });
  assert.equal(refusal.isError, true);
  assert.match(refusal.content[0].text, /did you mean `Widget`/);

  write(folder, { "gadget.json": crd("Gadget", {}) });
  assert.match(await ask("example", { kind: "Gadget" }), /^kind: Gadget$/m);
});
