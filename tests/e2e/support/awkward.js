// CRDs whose text means something to the engines that render a reference.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cases, crd, pathsIn, samples, scratch } from "./programs.js";

/** Each part of this means something to one of the engines. */
const AWKWARD_TEXT =
  "import <name>, {{ .A }}, {% if x %}, {{< b >}}, --flag, \"quoted\" 'words'... a|b \\| " +
  "*c* __d__ $e$ :smile: (c) 1/2 &amp; www.example.com a@example.com " +
  "{nbsp} +f+ #g# ^h^ ~i~ <<j>> [[k]] (C) a -- b -> c pass:[<b>] image:l.png[] term:: m";

/** More of the same sort, from the descriptions and patterns in `tests/cases`. */
const AWKWARD_IN_CASES = [
  "<schema>.<table>",
  "{% if urgent %}, {% endraw %}, {# a remark",
  "^(fast|safe)(\\|[a-z]*-[a-z]*){0,2}$",
  "-----BEGIN CERTIFICATE-----",
  "\\\\files\\_new",
];

/** A block of code, each line of which means something to one of the engines. */
const AWKWARD_CODE = [
  "matches:",
  "- path: {value: /a} # <1>",
  "  run: a | b",
  "// a remark",
  "include::secret.txt[]",
  "----",
].join("\n");

/** A kind that has the awkward text in a paragraph and in table cells. */
function awkwardKind() {
  const definition = crd("Awkward", {
    description: AWKWARD_TEXT,
    properties: {
      text: { type: "string", default: "{{ x }}", description: AWKWARD_TEXT },
      code: { type: "string", description: `For example:\n\n\`\`\`\n${AWKWARD_CODE}\n\`\`\`` },
    },
    required: ["text"],
  });
  definition.spec.versions[0].schema.openAPIV3Schema.description = AWKWARD_TEXT;
  return definition;
}

export const awkwardSources = [
  samples,
  scratch({ "awkward.json": awkwardKind() }),
  ...pathsIn(cases, /^(text|names|schema|versions)-.*yaml$/),
];

/** What a reader would find in the HTML. This runs in the browser. */
export function readHtml(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");

  function all(selector) {
    return [...body.querySelectorAll(selector)];
  }

  function textOf(element) {
    return element.textContent.replace(/\s+/g, " ").trim();
  }

  return {
    rows: all("tr").map((row) => [...row.cells].map(textOf)),
    paragraphs: all("p").map(textOf),
    listings: all("pre").map((block) => block.textContent.trim()),
    ids: all("[id]").map(({ id }) => id),
    linkedIds: all("a[href^='#']").map((link) => link.getAttribute("href").slice(1)),
    liveMarkup: all("script, style, img, a[href^=javascript]").map(({ outerHTML }) => outerHTML),
  };
}

/**
 * Adds the tests that every engine must pass. `shown` returns what `readHtml` found, and
 * `beforeFact` is what the flavour puts between a description and a fact.
 */
export function testAwkwardText(shown, beforeFact) {
  test("shows every word and symbol of a paragraph", () => {
    assert.ok(shown().paragraphs.includes(AWKWARD_TEXT), `no paragraph reads: ${AWKWARD_TEXT}`);
  });

  test("shows every word and symbol of a cell", () => {
    const { rows } = shown();
    const row = rows.find(([field, type]) => field === "text" && type.includes("required"));
    const cell = `${AWKWARD_TEXT}${beforeFact}Default: "{{ x }}"`;
    assert.deepEqual(row, ["text", "string, required", cell]);

    const descriptions = rows.map(([, , description]) => description).join("\n");
    const lost = AWKWARD_IN_CASES.filter((text) => !descriptions.includes(text));
    assert.deepEqual(lost, []);
  });

  test("shows the code of a description line for line", () => {
    const listing = shown().listings.find((code) => code.startsWith("matches:"));

    assert.equal(listing, AWKWARD_CODE);
  });

  test("makes no script, style or image of a description", () => {
    assert.deepEqual(shown().liveMarkup, []);
  });
}
