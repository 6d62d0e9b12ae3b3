// What holds for all the modules.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { buildSync } from "esbuild";

const files = fs.readdirSync(import.meta.dirname, { recursive: true });
const modules = files.filter((file) => /^\w+\/[\w-]+\.js$/.test(file));
const mainModules = modules.filter((file) => file.endsWith("/main.js"));

const { inputs } = buildSync({
  absWorkingDir: import.meta.dirname,
  entryPoints: mainModules,
  bundle: true,
  metafile: true,
  outdir: "unwritten",
  write: false,
}).metafile;

test("only a main.js needs a page to be imported", async () => {
  for (const file of modules.filter((file) => !mainModules.includes(file))) {
    await assert.doesNotReject(import(`./${file}`), file);
  }
});

test("no modules import each other in a circle", () => {
  const circles = mainModules.flatMap((file) => circlesFrom(file, []));

  assert.deepEqual(circles, []);
});

function circlesFrom(file, importers) {
  const chain = [...importers, file];
  if (importers.includes(file)) return [chain.join(" -> ")];
  return inputs[file].imports.flatMap(({ path }) => circlesFrom(path, chain));
}
