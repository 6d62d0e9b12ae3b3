// Bundles each folder of modules into one classic script, since a page on file:// cannot load modules.
// It also minifies the scripts and the styles, which is the form that a site gets.
//
//   npm run bundle              writes the files
//   npm run bundle -- --check   fails if one is stale
//
// The results are committed, so that Rust alone builds crdbook.
import fs from "node:fs";
import path from "node:path";
import { buildSync, transformSync } from "esbuild";

const THEMES = path.join(import.meta.dirname, "..");

/** Users can copy these into their own theme, so each also has a bundle that people can read. */
const SCRIPTS_OF_THEME = [
  "changes",
  "channels",
  "directory",
  "fields",
  "guide",
  "projects",
  "search",
  "site",
];
const OTHER_SCRIPTS = ["engine", "reload"];

const isChecking = process.argv.includes("--check");

for (const folder of SCRIPTS_OF_THEME) {
  const banner = `// Bundled from crdbook's themes/scripts/${folder}/, which has the comments.`;
  save(`default/assets/${folder}.js`, bundle(folder, { banner: { js: banner } }));
  save(`minified/${folder}.js`, bundle(folder, { minify: true }));
}
for (const folder of OTHER_SCRIPTS) {
  save(`${folder}.js`, bundle(folder, { minify: true }));
}
save("minified/style.css", minifiedStyles());

/**
 * @param {string} folder
 * @param {import("esbuild").BuildOptions} options
 */
function bundle(folder, options) {
  const { outputFiles } = buildSync({
    ...options,
    // A bundle names its modules by their paths from here, wherever the command is run.
    absWorkingDir: import.meta.dirname,
    entryPoints: [`${folder}/main.js`],
    bundle: true,
    format: "iife",
    charset: "utf8",
    write: false,
  });
  return outputFiles[0].text;
}

/** The parts are joined by name, as in the `style.css` that `crdbook theme` copies. */
function minifiedStyles() {
  const folder = path.join(THEMES, "style");
  const names = fs.readdirSync(folder).filter((name) => name.endsWith(".css"));
  names.sort();
  const parts = names.map((name) => fs.readFileSync(path.join(folder, name), "utf8"));
  return transformSync(parts.join("\n"), { loader: "css", minify: true, charset: "utf8" }).code;
}

/**
 * @param {string} name The path of the file in themes/.
 * @param {string} text
 */
function save(name, text) {
  const file = path.join(THEMES, name);
  if (fs.existsSync(file) && fs.readFileSync(file, "utf8") === text) return;

  if (isChecking) {
    console.error(`error: themes/${name} is not what themes/scripts/ and themes/style/ give`);
    console.error(
      "  help: edit only those folders, then run `npm run bundle` and commit the result",
    );
    process.exitCode = 1;
  } else {
    fs.writeFileSync(file, text);
  }
}
