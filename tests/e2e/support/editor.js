// yaml-language-server, and the little of an editor that tests need.
import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import path from "node:path";
import { pathToFileURL } from "node:url";
import rpc from "vscode-jsonrpc/node.js";
import { project, scratch } from "./programs.js";

/** Starts the server with the `yaml` section of an editor's settings, until the test ends. */
export async function startEditor(t, yamlSettings, folder = scratch()) {
  const program = project("node_modules/yaml-language-server/bin/yaml-language-server");
  const env = { HTTPS_PROXY: await refusingProxy(t) };
  const server = spawn(process.execPath, [program, "--stdio"], { env });
  const connection = rpc.createMessageConnection(server.stdout, server.stdin);
  t.after(() => {
    connection.dispose();
    server.kill();
  });

  const yaml = { ...yamlSettings, schemaStore: { enable: false } };
  const isConfigured = new Promise((resolve) => {
    connection.onRequest("workspace/configuration", ({ items }) => {
      setImmediate(resolve);
      return items.map(({ section }) => (section === "yaml" ? yaml : {}));
    });
  });
  connection.listen();

  const rootUri = pathToFileURL(folder).href;
  const capabilities = { workspace: { configuration: true } };
  await connection.sendRequest("initialize", { processId: null, rootUri, capabilities });
  await connection.sendNotification("initialized", {});
  await isConfigured;

  return { open: (name, text) => open(connection, path.join(folder, name), text) };
}

/** The server would fetch the schemas of Kubernetes' own kinds, and no test may ask another host. */
async function refusingProxy(t) {
  const proxy = http.createServer((_, response) => response.writeHead(403).end());
  proxy.on("connect", (_, socket) => socket.end("HTTP/1.1 403 Forbidden\r\n\r\n"));
  proxy.listen(0, "127.0.0.1");
  t.after(() => proxy.close());

  await once(proxy, "listening");
  return `http://127.0.0.1:${proxy.address().port}`;
}

/** Returns the file's problems, and a way to ask about the place after some words in it. */
async function open(connection, file, text) {
  const uri = pathToFileURL(file).href;
  const problems = new Promise((resolve) => {
    connection.onNotification("textDocument/publishDiagnostics", (report) => {
      if (report.uri === uri) resolve(report.diagnostics);
    });
  });
  const opened = { uri, languageId: "yaml", version: 1, text };
  await connection.sendNotification("textDocument/didOpen", { textDocument: opened });

  function askAfter(words, method) {
    const lines = text.slice(0, text.indexOf(words) + words.length).split("\n");
    const position = { line: lines.length - 1, character: lines.at(-1).length };
    return connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, position });
  }
  return { problems: await problems, askAfter };
}
