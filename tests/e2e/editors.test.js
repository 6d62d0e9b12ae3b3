// The settings on the page "Use these schemas", copied from it into the tools that they are for.
import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { connect } from "./support/agent.js";
import { clipboardText, host, launch, visit } from "./support/browser.js";
import { startEditor } from "./support/editor.js";
import { build, crdbook, project, read, run, samples, serve } from "./support/programs.js";

const PLAN = crdbook(["example", "backupplan", "-f", samples]);

const browser = await launch();
after(() => browser.close());

const site = build([samples]);
const root = await host(site);

/** Goes from the home page to the settings, and copies the block that has these words. */
async function copySettings(t, home, words) {
  const page = await visit(t, browser, home);
  await page.getByRole("link", { name: "Use these schemas" }).click();

  await page.locator(".copyable", { hasText: words }).getByRole("button").click();
  return clipboardText(page);
}

/** VS Code turns the dots in the names of its settings into levels. */
async function startVsCode(t, home) {
  const settings = {};
  for (const [name, value] of Object.entries(JSON.parse(await copySettings(t, home, '"yaml.')))) {
    const levels = name.split(".");
    const last = levels.pop();
    levels.reduce((parent, level) => (parent[level] ??= {}), settings)[last] = value;
  }
  return startEditor(t, settings.yaml);
}

test("yaml-language-server completes, describes and checks a kind of a published site", async (t) => {
  const editor = await startVsCode(t, root);

  const valid = await editor.open("manifests/valid.yaml", PLAN);
  assert.deepEqual(valid.problems, []);

  const hover = await valid.askAfter("  sched", "hover");
  assert.match(hover.contents.value, /cron/);

  const typing = await editor.open("manifests/a/typing.yaml", `${PLAN}  comp\n`);
  const { items } = await typing.askAfter("  comp", "completion");
  assert.ok(
    items.some(({ label }) => label === "compression"),
    JSON.stringify(items),
  );

  const mistyped = await editor.open("manifests/typo.yaml", `${PLAN}  retires: 3\n`);
  assert.deepEqual(
    mistyped.problems.map(({ message }) => message),
    ["Property retires is not allowed."],
  );
});

test("it finds the pinned release of each project in the preview of a site of many", async (t) => {
  const editor = await startVsCode(t, await serve(t, project("sample-platform")));
  const shop = read(project("sample-platform/manifests/shop.yaml"));
  const text = shop.replace("partitions: 3", "partitions: many");

  const { problems } = await editor.open("manifests/shop.yaml", text);

  const lines = problems.map(({ range }) => text.split("\n")[range.start.line]);
  assert.deepEqual(lines, ["  partitions: many"]);
});

/** Has a shell split a command line, and returns what follows the first use of the flag. */
function valueOf(flag, commandLine) {
  const words = run("sh", ["-c", `printf '%s\\n' ${commandLine}`]).split("\n");
  return words[words.indexOf(flag) + 1];
}

test("kubeconform's template leads to a schema, on a host and on disk", async (t) => {
  async function schemaLocation(home) {
    return valueOf("-schema-location", await copySettings(t, home, "kubeconform"))
      .replace("{{.Group}}", "backup.example.com")
      .replace("{{.ResourceKind}}", "backupplan")
      .replace("{{.ResourceAPIVersion}}", "v1");
  }

  const hosted = await fetch(await schemaLocation(root));
  const onDisk = await schemaLocation(pathToFileURL(path.join(site, "index.html")).href);

  assert.equal(await hosted.text(), read(onDisk));
});

test("flux-schema and Neovim get the folder of the schemas", async (t) => {
  const flux = await copySettings(t, root, "flux schema");
  const neovim = await copySettings(t, root, "vim.lsp");

  assert.equal(valueOf("--schema-location", flux), `${root}schemas`);
  assert.ok(neovim.includes(`url = "${root}schemas"`), neovim);
});

test("an MCP client starts a server that links to the site", async (t) => {
  const settings = JSON.parse(await copySettings(t, root, "mcpServers"));
  const args = settings.mcpServers.crdbook.args.map((word) =>
    word.replace("path/to/", project("./")),
  );
  const { ask } = await connect(t, args);

  const answer = await ask("explain", { field: "backupplan.spec.retries" });

  const page = await visit(t, browser, answer.match(/^Documented at (\S+)$/m)[1]);
  assert.equal(await page.locator(":target").getAttribute("id"), "spec.retries");
});
