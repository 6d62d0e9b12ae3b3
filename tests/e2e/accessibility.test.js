// Every sort of page, judged by axe.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { host, launch, visit } from "./support/browser.js";
import { build, project, sampleFiles, samples, scratch } from "./support/programs.js";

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
const SCREENS = [
  { colorScheme: "light", width: 1440 },
  { colorScheme: "dark", width: 1440 },
  { colorScheme: "light", width: 375 },
];
const QUOTED_NODES = 3;
const QUOTED_HTML_CHARACTERS = 200;

const browser = await launch();
after(() => browser.close());

// A renamed field gives the site changes to show.
const olderSamples = scratch(sampleFiles(".", (text) => text.replaceAll("retries:", "attempts:")));

function buildWithTheme(theme) {
  const releases = ["--release", `v1.0.0=${olderSamples}`, "--release", `v1.1.0=${samples}`];
  return build(["--config", project("crdbook.yaml"), ...releases, "--theme", theme]);
}

/** axe passes over what is folded. */
function unfoldAll(page) {
  return page.evaluate(() => {
    for (const fold of document.querySelectorAll("main details")) {
      fold.open = true;
    }
    scrollTo(0, 0);
  });
}

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());

  const messages = [];
  for (const { id, nodes } of violations) {
    for (const { html, failureSummary } of nodes.slice(0, QUOTED_NODES)) {
      messages.push(`${id}: ${html.slice(0, QUOTED_HTML_CHARACTERS)} ${failureSummary}`);
    }
  }
  assert.deepEqual(messages, [], [page.url(), ...messages].join("\n"));
}

const roots = {
  default: await host(buildWithTheme("default")),
  plain: await host(buildWithTheme("plain")),
};

for (const { colorScheme, width } of SCREENS) {
  const screen = `${colorScheme}, at ${width} px`;
  const options = { colorScheme, viewport: { width, height: 900 } };

  for (const [theme, root] of Object.entries(roots)) {
    test(`axe finds no violation in the ${theme} theme, ${screen}`, async (t) => {
      const page = await visit(t, browser, root, options);

      for (const address of PAGES) {
        await page.goto(root + address);
        await unfoldAll(page);
        await assertAccessible(page);
      }
    });
  }

  test(`axe finds no violation in the search dialog, ${screen}`, async (t) => {
    const page = await visit(t, browser, roots.default, options);

    await page.keyboard.press("/");
    await page.keyboard.type("name");
    await page.waitForSelector("dialog[data-query=name]");

    await assertAccessible(page);
  });
}
