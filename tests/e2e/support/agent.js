// The Model Context Protocol's own client.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

/** Runs crdbook as a server until the test ends. `ask` calls a tool, and expects an answer. */
export async function connect(t, args, options = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  t.after(() => client.close());

  const env = { XDG_CACHE_HOME: process.env.XDG_CACHE_HOME };
  const command = process.env.CRDBOOK;
  await client.connect(new StdioClientTransport({ command, args, env, stderr: "ignore" }));

  async function ask(name, values) {
    const { isError, content } = await client.callTool({ name, arguments: values });
    assert.equal(isError, false, content[0].text);
    return content[0].text;
  }
  return { client, ask };
}
