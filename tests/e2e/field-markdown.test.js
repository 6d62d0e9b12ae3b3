// "Copy as Markdown", for one field of a kind's page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { micromark } from "micromark";
import { clipboardText, field, host, launch, visit } from "./support/browser.js";
import { build, crd, scratchFile } from "./support/programs.js";

const browser = await launch();
after(() => browser.close());

async function copied(t, properties, fieldPath, options) {
  const root = await host(build([scratchFile("crd.json", crd("Widget", { properties }))]));
  const page = await visit(t, browser, `${root}example.com/Widget/v1/#${fieldPath}`, options);

  await field(page, fieldPath).locator(".name").focus();
  if (options) await page.getByRole("button", { name: "Usage", exact: true }).click();
  await page.getByRole("button", { name: "Copy as Markdown" }).click();
  return (await clipboardText(page)).replace(root, "ROOT/");
}

const TLS = {
  type: "object",
  description: "Secures the port.\n\n- `Strict` refuses others.\n- Lax takes them.",
  required: ["mode"],
  "x-kubernetes-validations": [{ rule: "self.mode != 'Lax' || !has(self.ca)", message: "no CA" }],
  properties: {
    mode: { type: "string", enum: ["Strict", "Lax"], description: "See https://example.com/modes" },
    ca: {
      type: "object",
      required: ["name"],
      properties: { name: { type: "string", description: "Too deep." } },
    },
  },
};

test("it has the field, its constraints and its children, on a phone too", async (t) => {
  const properties = { tls: TLS, other: { type: "string" } };

  const markdown = await copied(t, properties, "spec.tls");

  assert.deepEqual(markdown.split("\n\n"), [
    "## `spec.tls` in Widget (example.com/v1)",
    "<ROOT/example.com/Widget/v1/#spec.tls>",
    "Inside `spec` (object)",
    "`object`",
    "Secures the port.",
    "- `Strict` refuses others.\n- Lax takes them.",
    "* Rule: no CA `self.mode != 'Lax' || !has(self.ca)`",
    "### `spec.tls.ca`",
    "`object`",
    "Its fields: `name` (required)",
    "### `spec.tls.mode`",
    "`string`, required",
    "See <https://example.com/modes>",
    '* Allowed: `"Strict"`, `"Lax"`\n',
  ]);
  const phone = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };
  assert.equal(await copied(t, properties, "spec.tls", phone), markdown);
});

test("a description stays text", async (t) => {
  const words = "+1 <img src=x> &amp; __init__ a*b*c [d] ~e~ snake_case";
  const odd = { type: "string", description: words, pattern: "^`a``$" };

  const markdown = await copied(t, { odd }, "spec.odd");

  const html = micromark(markdown, { allowDangerousHtml: true });
  const asText = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  assert.ok(html.includes(`<p>${asText}</p>`), html);
  assert.ok(html.includes("<code>^`a``$</code>"), html);
});
