// Scratch folders, and running crdbook and other programs in them.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const project = (name) => path.join(import.meta.dirname, "../../..", name);
export const samples = project("sample-crds");
export const cases = project("tests/cases");

/** The folders of real CRDs, if the run was given any. */
export const corpus = process.env.CRDBOOK_CORPUS
  ? fs
      .readdirSync(process.env.CRDBOOK_CORPUS)
      .map((name) => path.join(process.env.CRDBOOK_CORPUS, name, "/"))
  : [];

const base = fs.mkdtempSync(path.join(os.tmpdir(), "crdbook-e2e-"));
process.on("exit", () => fs.rmSync(base, { recursive: true, force: true }));

export function scratch(files = {}) {
  const folder = fs.mkdtempSync(path.join(base, "scratch-"));
  write(folder, files);
  return folder;
}

/** An object is written as JSON. */
export function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(
      path.join(folder, name),
      typeof content === "string" ? content : JSON.stringify(content),
    );
  }
}

export const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");

export function filesIn(folder, pattern = /./) {
  return fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => pattern.test(name) && fs.statSync(path.join(folder, name)).isFile())
    .sort();
}

export function attempt(program, args, options = {}) {
  const result = spawnSync(program, args, {
    cwd: base,
    encoding: "utf8",
    maxBuffer: 1 << 30,
    timeout: 300_000,
    ...options,
  });
  if (result.error) throw result.error;
  return result;
}

export function run(program, args, options) {
  const { status, stdout, stderr } = attempt(program, args, options);
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${stderr}${stdout.slice(0, 2000)}`);
  return stdout;
}

export const crdbook = (args, options) => run(process.env.CRDBOOK, args, options);
export const tryCrdbook = (args, options) => attempt(process.env.CRDBOOK, args, options);

export function build(args, options) {
  const site = path.join(scratch(), "site");
  crdbook(["build", ...args, "--output", site], options);
  return site;
}

export async function serve(cwd) {
  const child = spawn(process.env.CRDBOOK, ["serve", "--port", "0"], {
    cwd,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [greeting] = await once(child.stdout, "data");
  return { url: String(greeting).match(/http\S+/)[0], stop: () => child.kill() };
}

export function git(cwd, ...args) {
  return run("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
    cwd,
    env: { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null" },
  });
}

/** A CRD of the group example.com, whose `spec` has this schema. */
export function crd(kind, spec) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = {
    type: "object",
    description: `A ${kind}.`,
    properties: { spec: { type: "object", ...spec } },
  };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.example.com` },
    spec: {
      group: "example.com",
      names: { kind, plural },
      scope: "Namespaced",
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: schema } }],
    },
  };
}
