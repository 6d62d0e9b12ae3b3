// A chart repository on loopback, and Helm without the developer's own settings.
import assert from "node:assert/strict";
import path from "node:path";
import { crd, run, scratch, startServer } from "./programs.js";

/** Serves its folder. Below /private/ it serves the same, but only to `me` with `secret`. */
const SERVER = `
  const server = require("node:http").createServer(({ url, headers }, response) => {
    if (url === "/stop") process.exit();
    const hasLogin = headers.authorization === "Basic " + btoa("me:secret");
    if (url.startsWith("/private/") && !hasLogin) return response.writeHead(401).end();
    response.end(require("node:fs").readFileSync(url.split("/").pop()));
  });
  server.listen(0, "127.0.0.1", () => console.log("http://127.0.0.1:" + server.address().port));
`;

/** An environment in which Helm and crdbook keep all their settings and caches in this folder. */
export function withHelmHome(home) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("HELM_"));
  return {
    ...Object.fromEntries(inherited),
    XDG_CACHE_HOME: path.join(home, "crdbook-cache"),
    HELM_CACHE_HOME: path.join(home, "cache"),
    HELM_CONFIG_HOME: path.join(home, "config"),
    HELM_DATA_HOME: path.join(home, "data"),
  };
}

/** Adds a version of the chart `crds`, whose Widget has this one field. */
export function publish(charts, version, field) {
  const chart = scratch({
    "Chart.yaml": { apiVersion: "v2", name: "crds", version },
    "crds/widget.json": crd("Widget", { properties: { [field]: { type: "string" } } }),
  });
  const env = withHelmHome(scratch());
  run("helm", ["package", chart, "--destination", charts], { env });
  run("helm", ["repo", "index", charts], { env });
}

/** Starts a chart repository that has version 1.0.0. */
export async function startRepository(t) {
  const charts = scratch();
  publish(charts, "1.0.0", "locked");

  const url = (await startServer(t, process.execPath, ["--eval", SERVER], charts)).trim();
  assert.match(url, /^http:\/\/127\.0\.0\.1:\d+$/);
  // The server ends before it answers, so the request fails once it is gone.
  const stop = () => assert.rejects(fetch(`${url}/stop`));
  return { charts, url, stop };
}
