// Every sort of page, judged by axe.
import { after, test } from "node:test";
import { assertAccessible, filterBy, host, launch, visit } from "./support/browser.js";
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
  "use-these-schemas.html",
  "missing",
];
const SCREENS = [
  { colorScheme: "light", width: 1440 },
  { colorScheme: "dark", width: 1440 },
  { colorScheme: "light", width: 375 },
];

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

  test(`axe finds no violation at a field, or with a filter on, ${screen}`, async (t) => {
    const page = await visit(t, browser, `${roots.default}${PLAN}/v1/#spec.target.host`, options);
    await assertAccessible(page);

    await filterBy(page, "tls");
    await assertAccessible(page);
  });

  test(`axe finds no violation in the search dialog, ${screen}`, async (t) => {
    const page = await visit(t, browser, roots.default, options);

    await page.keyboard.press("/");
    await page.keyboard.type("name");
    await page.waitForSelector("dialog[data-query=name]");

    await assertAccessible(page);
  });
}
