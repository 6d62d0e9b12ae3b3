// The maintainer's guides in a browser: the navigation, the contents, tabs and linked manifests.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import {
  assertAccessible,
  clipboardText,
  comesIntoView,
  host,
  launch,
  press,
  visit,
} from "./support/browser.js";
import { build, crd, scratch } from "./support/programs.js";

const FILLER = "Words that fill the page. ".repeat(150);
const PHONE = { viewport: { width: 375, height: 700 } };
const DESKTOP = { viewport: { width: 1440, height: 900 } };

const TABS = `
=== "Helm"

    Install the chart.

=== "Kustomize"

    ### Overlays

    Apply the overlay.
`;

const INSTALL = `
# Install

## Choose
${TABS}
${FILLER}

## Create

\`\`\`yaml title="widget.yaml" hl_lines="4"
apiVersion: example.com/v1
kind: Widget
spec:
  size: 3 # ${"A comment that is wider than any phone. ".repeat(3)}
\`\`\`

\`\`\`console
$ kubectl get widgets
NAME   AGE
\`\`\`

${FILLER}

## Check

!!! warning "Mind"
    - [x] A task

| ${"Heading | ".repeat(20)}
| ${"--- | ".repeat(20)}
| ${"`unbreakable` | ".repeat(20)}

${TABS}
${FILLER}
`;

const logo = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0" fill="${colour}"/></svg>`;

const folder = scratch({
  "crdbook.yaml": {
    sources: "widget.json",
    site: {
      pages: "docs",
      repository: "https://github.com/example/operator",
      links: { Help: "faq.md" },
      footer: "© Example, with [help](faq.md)",
      logo: "light.svg",
      logoDark: "dark.svg",
    },
  },
  "light.svg": logo("black"),
  "dark.svg": logo("white"),
  "widget.json": crd("Widget", {
    properties: { size: { type: "integer", description: "How large it is. More words follow." } },
  }),
  "docs/index.md": "# Welcome",
  "docs/faq.md": `# Questions\n${TABS}`,
  "docs/running/backups.md": "# Backups",
  "docs/setup/index.md": "---\norder: 1\n---\n# Setup",
  "docs/setup/install.md": INSTALL,
});

const browser = await launch();
after(() => browser.close());
const root = await host(build([], { cwd: folder }));
const install = `${root}guides/setup/install.html`;

function focusedText(page) {
  return page.evaluate(() => document.activeElement.textContent);
}

function shownPanels(page) {
  return page.$$eval(".tab p:not(.tab-label)", (all) =>
    all.filter((text) => text.checkVisibility()).map((text) => text.textContent),
  );
}

for (const [name, screen] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  describe(`on a ${name}`, () => {
    test("the keyboard unfolds a section and opens a guide in it", async (t) => {
      const page = await visit(t, browser, install, screen);
      if (screen === PHONE) {
        await page.locator(".menu").press("Enter");
      } else {
        await page.locator(".sidebar [aria-current]").focus();
      }
      assert.equal(await focusedText(page), "Install");

      await press(page, "Tab", "Tab");
      assert.equal(await focusedText(page), "Running");
      await press(page, "Enter", "Tab", "Enter");

      await page.waitForURL(/running\/backups\.html$/);
    });

    test("a section with a page has a link, and an arrow that folds it", async (t) => {
      const page = await visit(t, browser, root, screen);
      if (screen === PHONE) await page.locator(".menu").click();
      const section = page.locator(".section", { hasText: "Setup" });
      assert.equal(await section.getByText("Install").isVisible(), false);

      await section.locator("summary").click();
      await section.getByText("Install").waitFor();

      await section.getByRole("link", { name: "Setup" }).click();
      await page.waitForURL(/setup\/index\.html$/);
    });

    test("Next leads through all guides, and a breadcrumb leads back", async (t) => {
      const page = await visit(t, browser, root, screen);
      const titles = [];
      while (await page.locator("a[rel=next]").count()) {
        await Promise.all([page.waitForEvent("load"), page.locator("a[rel=next]").press("Enter")]);
        titles.push(await page.locator("h1").textContent());
      }
      assert.deepEqual(titles, ["Setup", "Install", "Questions", "Backups"]);

      await page.goto(install);
      await page.locator(".breadcrumbs a").press("Enter");
      await page.waitForURL(/setup\/index\.html$/);
    });

    test("the contents lead to a heading, and mark it", async (t) => {
      const page = await visit(t, browser, install, screen);
      const contents = page.getByRole("navigation", { name: "On this page" });
      assert.equal(await contents.getByText("Create").isVisible(), screen === DESKTOP);

      await contents.locator("summary").focus();
      if (screen === PHONE) await press(page, "Enter");
      await press(page, "Tab", "Tab", "Enter");

      await contents.locator("[aria-current]", { hasText: "Create" }).waitFor();
      const heading = await page.locator("#create").boundingBox();
      const bar = await page.locator(".top").boundingBox();
      assert.ok(heading.y >= bar.height && heading.y < 2 * bar.height, `it is at ${heading.y}`);
    });

    test("arrows choose a tab, on this page and on the next", async (t) => {
      const page = await visit(t, browser, install, screen);
      assert.deepEqual(await shownPanels(page), ["Install the chart.", "Install the chart."]);
      const lower = page.getByRole("tablist").last();
      await lower.getByRole("tab", { selected: true }).focus();
      const before = await lower.boundingBox();

      await press(page, "ArrowRight");

      assert.equal(await focusedText(page), "Kustomize");
      assert.deepEqual(await shownPanels(page), ["Apply the overlay.", "Apply the overlay."]);
      assert.ok(Math.abs((await lower.boundingBox()).y - before.y) <= 1, "the tabs moved");

      await page.goto(`${root}guides/faq.html`);
      assert.deepEqual(await shownPanels(page), ["Apply the overlay."]);
    });

    test("a key shows its sentence on focus, and leads to its field", async (t) => {
      const page = await visit(t, browser, install, screen);
      const hint = page.getByRole("tooltip");

      await page.locator("figure pre").focus();
      await press(page, "Tab", "Tab", "Tab");
      assert.equal(await hint.textContent(), "How large it is.");
      const { x, width } = await hint.boundingBox();
      assert.ok(x >= 0 && x + width <= screen.viewport.width, "the hint leaves the window");

      await press(page, "Escape");
      assert.equal(await hint.count(), 0);

      await press(page, "Enter");
      await comesIntoView(page, "spec.size");
      await page.locator(".related").getByRole("link", { name: "Install" }).waitFor();
    });

    test("the header's links are within reach", async (t) => {
      const page = await visit(t, browser, install, screen);
      if (screen === PHONE) await page.locator(".menu").click();

      await page.getByRole("link", { name: "GitHub" }).waitFor();
      await page.getByRole("link", { name: "Help", exact: true }).click();

      await page.waitForURL(/faq\.html$/);
    });

    for (const colorScheme of ["light", "dark"]) {
      test(`a guide is accessible and no wider than the window, in ${colorScheme}`, async (t) => {
        const page = await visit(t, browser, install, { ...screen, colorScheme });
        await page.locator("table[tabindex]").waitFor();

        await assertAccessible(page);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.equal(width, screen.viewport.width);
      });
    }
  });
}

test("a key shows its sentence on hover", async (t) => {
  const page = await visit(t, browser, install);

  await page.locator("pre a", { hasText: "kind" }).hover();

  assert.equal(await page.getByRole("tooltip").textContent(), "A Widget.");
});

test("a link to a heading in a tab opens that tab", async (t) => {
  const page = await visit(t, browser, `${install}#overlays-1`);

  assert.deepEqual(await shownPanels(page), ["Install the chart.", "Apply the overlay."]);
});

test("without script, every tab and the contents are there", async (t) => {
  const page = await visit(t, browser, install, { javaScriptEnabled: false });

  for (const words of ["Kustomize", "Apply the overlay.", "Install the chart."]) {
    assert.ok(await page.getByText(words).first().isVisible(), words);
  }
  await page.locator(".contents a", { hasText: "Check" }).click();
  await page.waitForURL(/#check$/);
});

test("Copy takes the commands of a console session", async (t) => {
  const page = await visit(t, browser, install);

  await page.locator(".copyable", { hasText: "kubectl" }).getByRole("button").click();

  assert.equal(await clipboardText(page), "kubectl get widgets\n");
});

test("the logo follows the reader's choice of a scheme", async (t) => {
  const page = await visit(t, browser, install, { colorScheme: "light" });
  const shows = (name) =>
    page.waitForFunction(
      (end) => document.querySelector(".brand img").currentSrc.endsWith(end),
      name,
    );
  await shows("logo.svg");

  await page.locator(".scheme").click();
  await shows("logo-dark.svg");

  await page.reload();
  await shows("logo-dark.svg");
});

test("the footer has a row of its own, below the sidebar and the text", async (t) => {
  const page = await visit(t, browser, install);

  const footer = await page.getByRole("contentinfo").boundingBox();
  const layout = await page.locator(".layout").boundingBox();

  assert.equal(footer.width, layout.width);
  assert.ok(footer.y >= layout.y + layout.height);
});
