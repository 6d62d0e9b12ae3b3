// The throwaway API server of `with-apiserver`.
import assert from "node:assert/strict";
import { attempt, run } from "./programs.js";

export const kubectl = (args, input) => run("kubectl", args, { input });
export const tryKubectl = (args, input) => attempt("kubectl", args, { input });

assert.match(
  kubectl(["config", "view", "--minify", "-o=jsonpath={..server}"]),
  /^https:\/\/127\.0\.0\.1:/,
  "run this through tests/e2e/run",
);

/** The objects in a file or folder, as kubectl reads them. */
export function objectsIn(source) {
  const { status, stdout } = tryKubectl([
    "patch",
    "--local",
    "--type=merge",
    "--patch={}",
    "--output=json",
    "--recursive",
    "--filename",
    source,
  ]);
  return status === 0 ? JSON.parse(`[${stdout.replaceAll("\n}\n{", "\n},{")}]`) : [];
}

export const definitionsIn = (source) =>
  objectsIn(source).filter(
    ({ apiVersion, spec }) => apiVersion === "apiextensions.k8s.io/v1" && spec?.names,
  );

export const listOf = (items) => JSON.stringify({ apiVersion: "v1", kind: "List", items });

/** Returns once the server takes objects of these kinds. */
export function install(definitions) {
  // No conversion webhook runs here.
  const list = definitions
    .map((definition) =>
      JSON.stringify({ ...definition, spec: { ...definition.spec, conversion: undefined } }),
    )
    .join("\n");
  kubectl(["apply", "--server-side", "--force-conflicts", "--filename=-"], list);
  kubectl(["wait", "--for=condition=Established", "--filename=-"], list);
}

/** Discovery and the OpenAPI document lag a moment behind a new CRD. */
export async function eventually(check) {
  for (let tries = 1; ; tries++) {
    try {
      return check();
    } catch (error) {
      if (tries === 20) throw error;
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
  }
}

export const dryRun = (manifest) =>
  tryKubectl(
    ["create", "--dry-run=server", "--validate=strict", "--output=json", "--filename=-"],
    manifest,
  );
