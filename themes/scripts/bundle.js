// Bundles each folder of modules into one classic script, since a page on file:// cannot load modules.
//
//   npm run bundle              writes the bundles
//   npm run bundle -- --check   fails if one is stale
//
// The bundles are committed, so that Rust alone builds crdbook.
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";

const THEMES = path.join(import.meta.dirname, "..");

/** Where the bundle of each folder goes. Those outside a theme cannot be replaced by users. */
const BUNDLES = {
  changes: "default/assets/changes.js",
  channels: "default/assets/channels.js",
  directory: "default/assets/directory.js",
  fields: "default/assets/fields.js",
  guide: "default/assets/guide.js",
  search: "default/assets/search.js",
  site: "default/assets/site.js",
  engine: "engine.js",
  reload: "reload.js",
};

const isChecking = process.argv.includes("--check");

for (const [folder, name] of Object.entries(BUNDLES)) {
  const file = path.join(THEMES, name);
  const text = bundle(folder);
  if (fs.existsSync(file) && fs.readFileSync(file, "utf8") === text) continue;

  if (isChecking) {
    console.error(`error: themes/${name} is not what the modules in themes/scripts/ give`);
    console.error("  help: edit only the modules, then run `npm run bundle` and commit the result");
    process.exitCode = 1;
  } else {
    fs.writeFileSync(file, text);
  }
}

/** It is not minified, since users copy a bundle into their theme and edit it. */
function bundle(folder) {
  const { outputFiles } = buildSync({
    // A bundle names its modules by their paths from here, wherever the command is run.
    absWorkingDir: import.meta.dirname,
    entryPoints: [`${folder}/main.js`],
    bundle: true,
    format: "iife",
    charset: "utf8",
    banner: { js: `// Bundled from crdbook's themes/scripts/${folder}/, which has the comments.` },
    write: false,
  });
  return outputFiles[0].text;
}
