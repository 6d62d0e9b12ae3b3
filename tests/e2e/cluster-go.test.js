// fill against a real API server, and lint's places against real Helm and kustomize.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, kubectl } from "./support/cluster.js";
import { crdbook, scratch, tryCrdbook } from "./support/programs.js";

const TYPES = `// +groupName=fill.example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// A Lamp lights a room.
type Lamp struct {
	metav1.TypeMeta \`json:",inline"\`
	// The server refuses a description here.
	metav1.ObjectMeta \`json:"metadata,omitempty"\`
	Spec LampSpec \`json:"spec"\`
}

type LampSpec struct {
	// How bright it is.
	Watts int \`json:"watts"\`
	Bulbs map[string]Bulb \`json:"bulbs"\`
}

// A Bulb can be changed.
type Bulb struct {
	// Its colour: "warm" or "cold".
	//
	// Most people like it warm.
	Colour string \`json:"colour"\`
}
`;

const DEFINITION = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: lamps.fill.example.com
spec:
  group: fill.example.com
  scope: Namespaced
  names: {kind: Lamp, plural: lamps}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          metadata: {type: object}
          spec:
            type: object
            anyOf: [{properties: {watts: {minimum: 1}}}]
            properties:
              watts:
                type: integer
              bulbs:
                type: object
                additionalProperties:
                  type: object
                  properties:
                    colour: {type: string}
`;

test("the API server takes what fill writes, and kubectl explain prints the comments", async () => {
  const cwd = scratch({ "api/v1/types.go": TYPES, "crd.yaml": DEFINITION });

  kubectl(["apply", "--filename=-"], crdbook(["fill", "crd.yaml", "--go", "api"], { cwd }));

  await eventually(() => assert.match(kubectl(["explain", "lamp"]), /A Lamp lights a room\./));
  assert.match(kubectl(["explain", "lamp.spec.watts"]), /How bright it is\./);
  assert.match(kubectl(["explain", "lamp.spec.bulbs.colour"]), /"cold"\.\s+Most people/);
});

/** The file and line of lint's finding on `spec`, in a project with these files. */
function placeOfFinding(source, files) {
  const { stdout } = tryCrdbook(["lint", source, "--format", "json"], { cwd: scratch(files) });
  const { file, line } = JSON.parse(stdout).findings.find((finding) => finding.path === "spec");
  return { file, text: files[file]?.split("\n")[line - 1] };
}

const CHART = { "chart/Chart.yaml": "apiVersion: v2\nname: lamps\nversion: 1.0.0\n" };
const LINE_OF_SPEC = "          spec:";

test("a finding in a chart is at its line of the template", () => {
  const labels = "metadata:\n  labels:\n    {{- toYaml .Values.labels | nindent 4 }}\n";
  const guarded = `{{- /* Three\nlines\nlong */}}\n{{- if true }}\n${DEFINITION}{{- end }}\n`;

  const place = placeOfFinding("chart", {
    ...CHART,
    "chart/values.yaml": "labels: {a: b, c: d, e: f}\n",
    "chart/templates/a.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n",
    "chart/templates/crd.yaml": guarded.replace("metadata:\n", labels),
  });

  assert.deepEqual(place, { file: "chart/templates/crd.yaml", text: LINE_OF_SPEC });
});

test("a finding in what a template includes is at the include", () => {
  const [before, after] = DEFINITION.split(`${LINE_OF_SPEC}\n`);
  const include = '{{- include "spec" . | nindent 0 }}';

  const place = placeOfFinding("chart", {
    ...CHART,
    "chart/templates/_spec.tpl": `{{- define "spec" }}\n${LINE_OF_SPEC}\n${after}{{- end }}\n`,
    "chart/templates/crd.yaml": `${before}{{- $unused := 1 }}\n${include}\n`,
  });

  assert.deepEqual(place, { file: "chart/templates/crd.yaml", text: include });
});

test("a finding in a chart's crds folder is at its line of that file", () => {
  const place = placeOfFinding("chart", { ...CHART, "chart/crds/lamp.yaml": DEFINITION });

  assert.deepEqual(place, { file: "chart/crds/lamp.yaml", text: LINE_OF_SPEC });
});

test("a finding in a kustomization is at its line of the base", () => {
  const base = "base/lamp.yaml";

  const place = placeOfFinding("kustomize:overlay", {
    "overlay/kustomization.yaml": "resources: [../base]\n",
    "base/kustomization.yaml": "resources: [lamp.yaml]\n",
    [base]: DEFINITION,
  });

  assert.deepEqual(place, { file: base, text: LINE_OF_SPEC });
});
