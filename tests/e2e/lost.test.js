// Searching in a release, and the page for a wrong address on a site with releases.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { host, launch, search, visit } from "./support/browser.js";
import { build, crd, scratch } from "./support/programs.js";

const widget = crd("Widget", { properties: { size: { type: "integer" } } });
const oldWidget = JSON.stringify(widget).replace('"name":"v1"', '"name":"v1beta1"');
const cwd = scratch({
  "crdbook.yaml": "{sources: v2.0.0, releases: {folders: 'v*'}, site: {pages: docs}}",
  "docs/care.md": "# Polishing",
  "v1.0.0/widget.json": oldWidget,
  "v1.0.1/widget.json": oldWidget,
  "v1.0.1/gadget.json": crd("Gadget", {}),
  "v2.0.0/widget.json": widget,
});
const root = await host(build([], { cwd }));
const browser = await launch();
after(() => browser.close());

const WIDGET = "example.com/Widget/v1/index.html";
const OLD_WIDGET = "releases/v1.0.1/example.com/Widget/v1beta1/index.html";

for (const [wrong, address, ...expected] of [
  ["version", "example.com/Widget/v9/", WIDGET],
  ["folder", "api-types/widget.html", WIDGET],
  ["removed version", "example.com/Widget/v1beta1/", WIDGET, OLD_WIDGET],
  ["removed kind", "example.com/Gadget/", "releases/v1.0.1/example.com/Gadget/index.html"],
  ["patch release", `${OLD_WIDGET.replace("1.0.1", "1.0.0")}#spec.size`, `${OLD_WIDGET}#spec.size`],
  ["spelling", "example.com/Wigdet/v1/#spec.size", `${WIDGET}#spec.size`],
]) {
  test(`an address with a wrong ${wrong} offers the nearest page first`, async (t) => {
    const page = await visit(t, browser, root + address);
    const links = page.locator(".nearest-pages a");
    await links.first().waitFor();

    const offered = await links.evaluateAll((all) => all.map((link) => link.href));

    assert.deepEqual(
      offered.slice(0, expected.length),
      expected.map((path) => root + path),
    );
  });
}

test("the page of a release says which release it searches, and finds the guides", async (t) => {
  const page = await visit(t, browser, root + OLD_WIDGET);

  assert.deepEqual(await search(page, "polishing"), ["Polishing"]);
  assert.equal(await page.locator("dialog .scope").textContent(), "Searching v1.0.1 (old)");

  await page.keyboard.press("Enter");
  await page.waitForURL(`${root}guides/care.html`);
});
