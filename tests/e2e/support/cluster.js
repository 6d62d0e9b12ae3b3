// The throwaway API server of `with-apiserver`.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { attempt, run } from "./programs.js";

const MAX_TRIES = 20;
const RETRY_INTERVAL_MS = 500;

// These tests install CRDs, so they must never reach a cluster that someone uses.
const server = kubectl(["config", "view", "--minify", "-o=jsonpath={..server}"]);
assert.match(server, /^https:\/\/127\.0\.0\.1:/, "run this through tests/e2e/run");

export function kubectl(args, input) {
  return run("kubectl", args, { input });
}

export function tryKubectl(args, input) {
  return attempt("kubectl", args, { input });
}

/** The objects in a file or folder, as kubectl reads them. There are none if it cannot. */
export function objectsIn(source) {
  // An empty local patch prints each object as it was read.
  const emptyPatch = ["patch", "--local", "--type=merge", "--patch={}", "--output=json"];
  const { status, stdout } = tryKubectl([...emptyPatch, "--recursive", "--filename", source]);
  if (status !== 0) return [];

  const withCommas = stdout.replaceAll("\n}\n{", "\n},{");
  return JSON.parse(`[${withCommas}]`);
}

export function definitionsIn(source) {
  return objectsIn(source).filter(
    ({ apiVersion, spec }) => apiVersion === "apiextensions.k8s.io/v1" && spec?.names,
  );
}

/** One manifest that holds all the objects. */
export function listOf(items) {
  return JSON.stringify({ apiVersion: "v1", kind: "List", items });
}

/** Returns once the server takes objects of these kinds. */
export function install(definitions) {
  const manifests = definitions.map((definition) => JSON.stringify(withoutConversion(definition)));
  const input = manifests.join("\n");

  kubectl(["apply", "--server-side", "--force-conflicts", "--filename=-"], input);
  kubectl(["wait", "--for=condition=Established", "--filename=-"], input);
}

/** No conversion webhook runs here. */
export function withoutConversion(definition) {
  return { ...definition, spec: { ...definition.spec, conversion: undefined } };
}

/** Repeats a check until it passes. Discovery and the OpenAPI document lag behind a new CRD. */
export async function eventually(check) {
  for (let tries = 1; tries < MAX_TRIES; tries++) {
    try {
      return await check();
    } catch {
      await sleep(RETRY_INTERVAL_MS);
    }
  }
  return check();
}

/** Asks the server whether it would create the objects of a manifest. */
export function dryRun(manifest) {
  const args = ["create", "--dry-run=server", "--validate=strict", "--output=json", "--filename=-"];
  return tryKubectl(args, manifest);
}
