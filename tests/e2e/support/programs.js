// Scratch folders, and running crdbook and other programs in them.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const MAX_OUTPUT_BYTES = 1024 ** 3;
const PROGRAM_TIMEOUT_MS = 5 * 60 * 1000;
/** How much of a program's output a failure quotes. */
export const QUOTED_CHARACTERS = 2000;

// The project's files

/** The path of a file of this project. */
export function project(name) {
  return path.join(import.meta.dirname, "../../..", name);
}

process.env.CRDBOOK ??= project("target/debug/crdbook");

export const samples = project("sample-crds");
export const cases = project("tests/cases");

/** The folders of real CRDs, if the run was given any. */
export const corpus = corpusFolders(process.env.CRDBOOK_CORPUS);

function corpusFolders(root) {
  if (!root) return [];
  return fs.readdirSync(root).map((name) => path.join(root, name, "/"));
}

/** The names of the files that define the sample CRDs. */
export const sampleNames = filesIn(samples, /^[^/]+\.yaml$/);

/** The sample CRDs as files for `scratch`, in a folder and perhaps edited. */
export function sampleFiles(folder, edit = (text) => text) {
  const files = {};
  for (const name of sampleNames) {
    files[`${folder}/${name}`] = edit(read(samples, name));
  }
  return files;
}

// Files

const scratchRoot = fs.mkdtempSync(path.join(os.tmpdir(), "crdbook-e2e-"));
process.on("exit", () => fs.rmSync(scratchRoot, { recursive: true, force: true }));
// No test may fill the developer's cache, or pass because of what is in it.
process.env.XDG_CACHE_HOME = path.join(scratchRoot, ".cache");

/** A new folder with these files, which lasts until the process ends. */
export function scratch(files = {}) {
  const folder = fs.mkdtempSync(path.join(scratchRoot, "scratch-"));
  write(folder, files);
  return folder;
}

/** The path of a new file in a folder of its own. */
export function scratchFile(name, content) {
  return path.join(scratch({ [name]: content }), name);
}

/** Writes files, given as `{ name: content }`. An object is written as JSON. */
export function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    const text = typeof content === "string" ? content : JSON.stringify(content);

    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
}

export function read(...pathParts) {
  return fs.readFileSync(path.join(...pathParts), "utf8");
}

export function readJson(...pathParts) {
  return JSON.parse(read(...pathParts));
}

/** The sorted names of the matching files at any depth, relative to the folder. */
export function filesIn(folder, pattern = /./) {
  return fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => pattern.test(name))
    .filter((name) => fs.statSync(path.join(folder, name)).isFile())
    .sort();
}

/** The same files as `filesIn`, by their whole paths. */
export function pathsIn(folder, pattern) {
  return filesIn(folder, pattern).map((name) => path.join(folder, name));
}

// Programs

/** Runs a program that may fail, and returns its `status`, `stdout` and `stderr`. */
export function attempt(program, args, options = {}) {
  const result = spawnSync(program, args, {
    cwd: scratchRoot,
    encoding: "utf8",
    maxBuffer: MAX_OUTPUT_BYTES,
    timeout: PROGRAM_TIMEOUT_MS,
    ...options,
  });
  if (result.error) throw result.error;
  return result;
}

/** Runs a program that must succeed, and returns what it printed. */
export function run(program, args, options) {
  const { status, stdout, stderr } = attempt(program, args, options);

  const command = [program, ...args].join(" ");
  assert.equal(status, 0, `${command}\n${stderr}${stdout.slice(0, QUOTED_CHARACTERS)}`);
  return stdout;
}

export function crdbook(args, options) {
  return run(process.env.CRDBOOK, args, options);
}

/** Runs crdbook where it may fail. No test may take a crash for a result. */
export function tryCrdbook(args, options) {
  const result = attempt(process.env.CRDBOOK, args, options);

  const { status, signal, stderr } = result;
  assert.ok([0, 1, 2].includes(status), `crdbook ended with ${signal ?? status}\n${stderr}`);
  return result;
}

/** Runs crdbook, expects exit status 2, and returns its standard error. */
export function refusalOf(args, options) {
  const { status, stderr } = tryCrdbook(args, options);

  assert.equal(status, 2, stderr);
  return stderr;
}

/** Builds a site, and returns its folder. */
export function build(args, options) {
  const site = path.join(scratch(), "site");
  crdbook(["build", ...args, "--output", site], options);
  return site;
}

/** Runs `crdbook serve` on a free port until the test ends, and returns its address. */
export async function serve(t, cwd) {
  const greeting = await startServer(t, process.env.CRDBOOK, ["serve", "--port", "0"], cwd);
  return greeting.match(/http\S+/)[0];
}

/** Runs a program until the test ends, and returns the first text that it prints. */
export async function startServer(t, program, args, cwd) {
  const server = spawn(program, args, { cwd, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());

  const [greeting] = await once(server.stdout, "data");
  return String(greeting);
}

/** Runs git without the developer's own settings. */
export function git(cwd, ...args) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null" };
  return run("git", [...identity, ...args], { cwd, env });
}

/** Commits all that is in the folder, and makes it a repository first if it is none. */
export function commitAll(folder) {
  git(folder, "init");
  git(folder, "add", ".");
  git(folder, "commit", "--message", "Add the files");
}

// CRDs

/** A CRD of the group example.com, whose `spec` has this schema. */
export function crd(kind, specSchema) {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = {
    type: "object",
    description: `A ${kind}.`,
    properties: { spec: { type: "object", ...specSchema } },
  };

  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.example.com` },
    spec: {
      group: "example.com",
      names: { kind, plural },
      scope: "Namespaced",
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  };
}

/** Properties that share a schema, with numbered names such as `part0` and `part1`. */
export function numberedProperties(prefix, schema, { count, first = 0 }) {
  const properties = {};
  for (let number = first; number < first + count; number++) {
    properties[`${prefix}${number}`] = schema;
  }
  return properties;
}
