// Excerpts, from the plans that crdbook writes. A real server judges them in `cluster-excerpts.test.js`.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { excerptsOf } from "../../../tests/e2e/support/excerpts.js";
import { build, cases, crd, scratch } from "../../../tests/e2e/support/programs.js";

const STRING = { type: "string" };

function excerptsByPath(site, kind) {
  const excerpts = excerptsOf(site, `example.com/${kind}/v1/index.html`);
  return Object.fromEntries(excerpts.map((one) => [one.path, one.yaml]));
}

const harness = excerptsByPath(
  build([path.join(cases, "example-fields-under-rules.yaml")]),
  "Harness",
);

test("a large integer keeps its digits", () => {
  assert.match(harness["spec.large"], /large: 9007199254740993\n/);
});

test("only a field that no valid object can have gets a warning", () => {
  const marked = Object.keys(harness).filter((field) => harness[field].startsWith("# WARNING"));

  assert.deepEqual(marked, ["spec.fixed.other"]);
});

test("an object that requires a hidden field brings a warning that does not name it", () => {
  const login = {
    type: "object",
    required: ["secret"],
    properties: { secret: STRING, user: STRING },
  };
  const cwd = scratch({
    "crdbook.yaml": "{sources: a.json, hide: [spec.login.secret]}",
    "a.json": crd("Widget", { properties: { login, size: STRING } }),
  });

  const excerpts = excerptsByPath(build([], { cwd }), "Widget");

  assert.match(excerpts["spec.login.user"], /`spec.login` requires a field that is not shown/);
  assert.doesNotMatch(excerpts["spec.login.user"], /secret/);
  assert.doesNotMatch(excerpts["spec.size"], /WARNING/);
});

test("a field of a channel follows the rules of that channel", () => {
  const cwd = scratch({
    "main/a.json": crd("Widget", { properties: { mode: { ...STRING, enum: ["Fast"] } } }),
    "alpha/a.json": crd("Widget", {
      properties: { mode: { ...STRING, enum: ["Fast", "Wild"] }, wild: STRING },
      "x-kubernetes-validations": [
        { rule: "!has(self.wild) || has(self.mode) && self.mode == 'Wild'" },
      ],
    }),
  });

  const excerpts = excerptsByPath(build(["main", "--channel", "alpha=alpha"], { cwd }), "Widget");

  assert.match(excerpts["spec.wild"], /mode: Wild/);
  assert.match(excerpts["spec.mode"], /mode: Fast/);
});
