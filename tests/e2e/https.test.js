// A source on a server with real TLS.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { crd, run, scratch, startServer, tryCrdbook } from "./support/programs.js";

const SERVER = `
  const fs = require("node:fs");
  const keys = { key: fs.readFileSync("server.key"), cert: fs.readFileSync("server.pem") };
  const server = require("node:https").createServer(keys, (_, response) => response.end(fs.readFileSync("widget.json")));
  server.listen(0, "127.0.0.1", () => console.log("https://127.0.0.1:" + server.address().port + "/widget.json"));
`;

/** Writes NAME.key and NAME.pem. */
function makeCertificate(cwd, name, ...options) {
  const key = ["-newkey", "rsa:2048", "-nodes", "-keyout", `${name}.key`];
  run(
    "openssl",
    ["req", "-x509", ...key, "-subj", `/CN=${name}`, "-out", `${name}.pem`, ...options],
    { cwd },
  );
}

test("a download needs a certificate that the system trusts", async (t) => {
  const cwd = scratch({ "widget.json": crd("Widget", {}) });
  makeCertificate(cwd, "authority");
  makeCertificate(cwd, "stranger");
  const extensions = [
    "-addext",
    "subjectAltName=IP:127.0.0.1",
    "-addext",
    "basicConstraints=CA:FALSE",
  ];
  makeCertificate(cwd, "server", "-CA", "authority.pem", "-CAkey", "authority.key", ...extensions);

  const url = (await startServer(t, process.execPath, ["--eval", SERVER], cwd)).trim();
  assert.match(url, /^https:\/\/127\.0\.0\.1:\d+\//);
  const trusting = (name) => {
    const env = { SSL_CERT_FILE: path.join(cwd, `${name}.pem`) };
    return tryCrdbook(["explain", "widget", "-f", url], { env });
  };

  const trusted = trusting("authority");
  const refused = trusting("stranger");

  assert.deepEqual([trusted.status, refused.status], [0, 2]);
  assert.match(trusted.stdout, /A Widget\./);
  assert.match(refused.stderr, /UnknownIssuer/);
});
