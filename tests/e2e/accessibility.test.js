import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { host, launch, visit } from "./support/browser.js";
import { build, project, read, samples, scratch, filesIn } from "./support/programs.js";

const browser = await launch();
after(() => browser.close());

const older = scratch(
  Object.fromEntries(
    filesIn(samples, /^[^/]+\.yaml$/).map((name) => [
      name,
      read(samples, name).replaceAll("retries:", "attempts:"),
    ]),
  ),
);
const options = [
  "--config",
  project("crdbook.yaml"),
  "--release",
  `v1.0.0=${older}`,
  "--release",
  `v1.1.0=${samples}`,
];
const PLAN = "backup.example.com/BackupPlan";
const PAGES = [
  "",
  "backup.example.com/",
  `${PLAN}/v1/#spec.retries`,
  `releases/v1.0.0/${PLAN}/v1beta1/`,
  "guides/site.html",
  "changes/",
  "coverage/",
  "missing",
];

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const found = violations.flatMap(({ id, nodes }) =>
    nodes
      .slice(0, 3)
      .map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`),
  );
  assert.deepEqual(found, [], page.url());
}

for (const theme of ["default", "plain"]) {
  const root = await host(build([...options, "--theme", theme]));
  for (const [colorScheme, width] of [
    ["light", 1440],
    ["dark", 1440],
    ["light", 375],
  ]) {
    test(`axe finds no violation in the ${theme} theme, ${colorScheme}, at ${width} px`, async (t) => {
      const page = await visit(t, browser, root, { colorScheme, viewport: { width, height: 900 } });
      for (const address of PAGES) {
        await page.goto(root + address);
        await page.$$eval("main details", (folds) => folds.forEach((fold) => (fold.open = true)));
        await page.evaluate(() => scrollTo(0, 0));
        await assertAccessible(page);
      }
      if (theme === "plain") return;
      await page.goto(root);
      await page.keyboard.press("/");
      await page.keyboard.type("name");
      await page.waitForSelector("dialog[data-query=name]");
      await assertAccessible(page);
    });
  }
}
