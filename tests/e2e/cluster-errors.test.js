// Search leads from the errors that kubectl, Helm and the API server print to what they are about.
//
// With CRDBOOK_RECORD=1, this also writes the errors down for `benches/finding.mjs`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, install, kubectl } from "./support/cluster.js";
import { attempt, build, crd, project, scratch, write } from "./support/programs.js";
import { labelsOf, searchOf } from "./support/search-engine.js";

const maxSize = {
  type: "integer",
  maximum: 10,
  "x-kubernetes-validations": [{ rule: "self != 7", message: "this number brings bad luck" }],
};
const limits = { type: "object", required: ["maxSize"], properties: { maxSize } };
const widget = crd("Widget", { properties: { limits, maxSize: { type: "string" } } });

// These have the words that errors are made of, and the same field.
const decoys = ["Error", "Request", "Schema", "Server", "WidgetSet"].map((kind) =>
  crd(kind, { properties: { limits, field: { type: "string" }, value: { type: "string" } } }),
);

const MISTAKES = [
  { mistake: "a misspelled field", limits: { maxSize: 1, maxSzie: 1 } },
  { mistake: "a value of the wrong type", limits: { maxSize: "big" } },
  { mistake: "a missing field", limits: {} },
  { mistake: "a value out of range", limits: { maxSize: 11 } },
  { mistake: "a broken rule", limits: { maxSize: 7 } },
  { mistake: "a wrong version", apiVersion: "example.com/v9" },
  { mistake: "a wrong group", apiVersion: "example.org/v1" },
];

const FILE = "chart/templates/object.json";
const HELM_INSTALL = ["helm", "install", "shop", "chart", "--rollback-on-failure"];
const COMMANDS = [
  { tool: "kubectl create", words: ["kubectl", "create", "-f", FILE] },
  { tool: "kubectl apply", words: ["kubectl", "apply", "-f", FILE], name: "existing" },
  { tool: "kubectl apply --server-side", words: ["kubectl", "apply", "--server-side", "-f", FILE] },
  { tool: "helm install", words: HELM_INSTALL },
  { tool: "helm install --server-side=false", words: [...HELM_INSTALL, "--server-side=false"] },
];

function manifestOf({ apiVersion = "example.com/v1", limits }, name = "main") {
  return { apiVersion, kind: "Widget", metadata: { name }, spec: { limits } };
}

function provokeErrors() {
  const errors = [];
  for (const made of MISTAKES) {
    for (const { tool, words, name } of COMMANDS) {
      const cwd = scratch({
        "chart/Chart.yaml": "{apiVersion: v2, name: shop, version: 1.0.0}",
        [FILE]: manifestOf(made, name),
      });
      const { stderr } = attempt(words[0], words.slice(1), { cwd });
      attempt("helm", ["uninstall", "shop", "--ignore-not-found"]);

      const about = made.apiVersion ? "kind" : "field";
      errors.push({ tool, mistake: made.mistake, about, text: stderr.trim() });
    }
  }
  return errors;
}

test("each error leads to its field, or else to its kind", async () => {
  install([widget]);
  const existing = JSON.stringify(manifestOf({ limits: { maxSize: 1 } }, "existing"));
  await eventually(() => kubectl(["apply", "--filename=-"], existing));

  const files = [...decoys, widget].map((one) => [`${one.spec.names.kind}.json`, one]);
  const search = await searchOf(build([scratch(Object.fromEntries(files))]));
  const errors = provokeErrors();
  if (process.env.CRDBOOK_RECORD) {
    const lines = errors.map((error) => `${JSON.stringify(error)}\n`);
    write(project("benches/finding"), { "errors.jsonl": lines.join("") });
  }

  for (const { tool, mistake, about, text } of errors) {
    const [first] = labelsOf(await search(text));

    const expected = about === "kind" ? "Widget" : "Widget.spec.limits.maxSize";
    // A mere warning names no kind, so any with the field will do.
    const found = text.includes("Widget") ? first : first.replace(/^\w+/, "Widget");
    assert.equal(found, expected, `${tool}, with ${mistake}: ${text}`);
  }
});
