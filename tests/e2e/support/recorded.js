// The verdicts in tests/conformance, whose README describes the rows.
import { project, read } from "./programs.js";

export function rowsOf(file) {
  const lines = read(project("tests/conformance"), file).trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line));
}

export function definitionFrom({ field, root, version, spec, names, metadata }, kind) {
  const plural = `${kind.toLowerCase()}s`;
  const properties = { spec: { type: "object", properties: { v: field ?? { type: "string" } } } };
  const schema = { openAPIV3Schema: { type: "object", properties, ...root } };

  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.example.com`, ...metadata },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind, plural, ...names },
      versions: [{ name: "v1", served: true, storage: true, schema, ...version }],
      ...spec,
    },
  };
}

/** Each row of values.jsonl as a CRD of its own, with the manifests that it accepts and refuses. */
export function valueCases() {
  return rowsOf("values.jsonl").map((row, number) => {
    const kind = `Value${number}x`;
    return {
      definition: definitionFrom(row, kind),
      accepted: row.accepted.map((value) => manifestWith(kind, value)),
      refused: row.refused.map((value) => manifestWith(kind, value)),
    };
  });
}

function manifestWith(kind, value) {
  return { apiVersion: "example.com/v1", kind, metadata: { name: "a" }, spec: { v: value } };
}
