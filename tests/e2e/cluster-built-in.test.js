// Kubernetes' own kinds: crdbook's verdicts and examples, against those of the real server.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { judgeObject } from "./support/api.js";
import { kubectl, objectsIn } from "./support/cluster.js";
import { crdbook, project, read, scratchFile, tryCrdbook } from "./support/programs.js";

const ALL_KINDS = ["--filename=cluster:", "--all-kinds"];
/** The server finds the kind of an object from its address, so these are not changed. */
const HEADER = ["apiVersion", "kind"];

const objects = objectsIn(project("tests/e2e/built-in.yaml"));

// No controller runs here, and the server takes no Pod without its account.
before(() => kubectl(["create", "serviceaccount", "default"]));

/** The built-in objects in the files that CRDBOOK_MANIFESTS names, all in one namespace. */
function furtherObjects() {
  if (!process.env.CRDBOOK_MANIFESTS) return [];

  const served = kubectl(["api-versions"]).split("\n");
  const all = objectsIn(process.env.CRDBOOK_MANIFESTS);
  const builtIn = all.filter(({ apiVersion }) => served.includes(apiVersion));
  for (const { metadata } of builtIn) delete metadata.namespace;
  // A CRD has too many values to change each of them.
  return builtIn.filter(({ kind }) => kind !== "CustomResourceDefinition");
}

/** Every key and index in a value, each as the way to it. */
function waysIn(value, way = []) {
  if (value === null || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const own = [...way, key];
    return [own, ...waysIn(inner, own)];
  });
}

/** The ways to change one value. Each gets the object or the list that holds it. */
const CHANGES = {
  removed: (holder, key) => (Array.isArray(holder) ? holder.splice(key, 1) : delete holder[key]),
  null: (holder, key) => (holder[key] = null),
  empty: (holder, key) => (holder[key] = ""),
  "another word": (holder, key) => (holder[key] = "Other"),
  "a number": (holder, key) => (holder[key] = Number.isInteger(holder[key]) ? 2 ** 40 : 1.5),
  repeated: (holder, key) =>
    Array.isArray(holder) ? holder.push(holder[key]) : (holder.zzz = "x"),
};

function variantsOf(object) {
  const ways = waysIn(object).filter((way) => !HEADER.includes(way[0]));
  const changed = ways.flatMap((way) =>
    Object.entries(CHANGES).map(([change, apply]) => {
      const variant = structuredClone(object);
      const holder = way.slice(0, -1).reduce((outer, key) => outer[key], variant);
      apply(holder, way.at(-1));
      return { variant, label: `${object.kind} ${way.join(".")}: ${change}` };
    }),
  );
  return [{ variant: object, label: object.kind }, ...changed];
}

/** The findings of each manifest, in their order. */
function findingsOf(manifests, source) {
  const file = scratchFile("all.json", manifests.map((own) => JSON.stringify(own)).join("\n"));
  const { stdout } = tryCrdbook(["validate", file, "--format=json", ...source]);

  const byLine = manifests.map(() => []);
  for (const finding of JSON.parse(stdout).findings) byLine[finding.line - 1].push(finding);
  return byLine;
}

function errorsAmong(findings) {
  return findings.filter(({ level }) => level === "error");
}

test("the server takes the objects of this test, and crdbook has nothing against them", async () => {
  assert.ok(objects.length > 30);
  for (const object of objects) {
    const { isAccepted, message } = await judgeObject(object);
    assert.ok(isAccepted, `${object.kind}: ${message}`);
  }

  assert.deepEqual(findingsOf(objects, ALL_KINDS).flat(), []);
});

test("validate refuses no changed object that the server takes, by either version of OpenAPI", async (t) => {
  const variants = [...objects, ...furtherObjects()].flatMap(variantsOf);
  const verdicts = [];
  for (const { variant } of variants) verdicts.push(await judgeObject(variant));
  const version2 = scratchFile("v2.json", kubectl(["get", "--raw=/openapi/v2"]));

  for (const source of [ALL_KINDS, ["--filename", version2]]) {
    const findings = findingsOf(
      variants.map(({ variant }) => variant),
      source,
    );

    const wronglyRefused = [];
    const undecodable = [];
    let found = 0;
    for (const [index, { label }] of variants.entries()) {
      const { isAccepted, message } = verdicts[index];
      const [error] = errorsAmong(findings[index]);
      if (error && isAccepted) wronglyRefused.push(`${label}: ${error.message}`);
      // Below a type that contains itself, crdbook takes anything.
      const isInRepeat = label.includes("openAPIV3Schema.properties");
      const isOfDecoder = /strict decoding error|cannot unmarshal/.test(message ?? "");
      if (!error && isOfDecoder && !isInRepeat) undecodable.push(`${label}: ${message}`);
      if (error) found += 1;
    }

    assert.deepEqual(wronglyRefused, []);
    assert.deepEqual(undecodable, []);
    const refused = verdicts.filter(({ isAccepted }) => !isAccepted).length;
    t.diagnostic(`${variants.length} objects: the server refuses ${refused}, and crdbook ${found}`);
  }
});

test("what crdbook knows of required fields is what the server does", async () => {
  const { definitions } = JSON.parse(kubectl(["get", "--raw=/openapi/v2"]));

  const measured = new Map();
  for (const object of objects) {
    for (const { type, field, variant } of withoutEachRequiredField(object, definitions)) {
      const fields = measured.get(type) ?? new Map();
      const { isAccepted } = await judgeObject(variant);
      measured.set(type, fields.set(field, fields.get(field) || isAccepted));
    }
  }

  const asLines = [...measured].map(([type, fields]) => {
    const names = [...fields].map(([name, isTaken]) => (isTaken ? `${name}?` : name));
    return [type, ...names.sort()].join(" ");
  });
  assert.deepEqual(linesOf("required-fields.txt"), asLines.sort());
});

test("the enums that crdbook knows are those that the server lists", () => {
  const { definitions } = JSON.parse(kubectl(["get", "--raw=/openapi/v2"]));

  const lines = [];
  for (const [name, { properties = {} }] of Object.entries(definitions)) {
    for (const [field, schema] of Object.entries(properties)) {
      const values = (schema.enum ?? schema.items?.enum)?.filter(Boolean);
      if (values && !name.endsWith("Status")) lines.push(`${shortName(name)} ${field} ${values}`);
    }
  }

  assert.deepEqual(linesOf("enums.txt"), lines.sort());
});

function linesOf(name) {
  const lines = read(project("crates/core/src/known_types"), name).split("\n");
  return lines.filter((line) => line && !line.startsWith("#"));
}

/** A name such as `core.v1.Container`. */
function shortName(type) {
  return type.split(".").slice(-3).join(".");
}

function withoutEachRequiredField(object, definitions) {
  const isOfObject = ({ group, version, kind }) =>
    kind === object.kind && [group, version].filter(Boolean).join("/") === object.apiVersion;
  const root = Object.keys(definitions).find((name) =>
    definitions[name]["x-kubernetes-group-version-kind"]?.some(isOfObject),
  );

  const found = [];
  const visit = (value, schema, way) => {
    const name = schema?.$ref?.split("/").pop();
    const { required = [], properties, items } = definitions[name] ?? schema ?? {};
    if (value === null || typeof value !== "object" || way.includes("status")) return;

    for (const field of required.filter((own) => own in value)) {
      const variant = structuredClone(object);
      delete way.reduce((outer, key) => outer[key], variant)[field];
      found.push({ type: shortName(name), field, variant });
    }
    for (const [key, inner] of Object.entries(value)) {
      visit(inner, items ?? properties?.[key], [...way, key]);
    }
  };
  visit(object, { $ref: root }, []);
  return found;
}

test("the server takes the examples of the everyday kinds, and each is called an outline", async () => {
  const kinds = [
    "pod",
    "deploy",
    "svc",
    "job",
    "ing",
    "cj",
    "sts",
    "ds",
    "rs",
    "rc",
    "pvc",
    "cm",
    "rolebinding",
  ];
  const document = scratchFile("v2.json", kubectl(["get", "--raw=/openapi/v2"]));

  for (const kind of kinds) {
    const example = crdbook(["example", kind, "--filename", document]);

    assert.match(example, /^# An outline/);
    const [object] = objectsIn(scratchFile("example.yaml", example));
    const { isAccepted, message } = await judgeObject(object);
    assert.ok(isAccepted, `${kind}: ${message}`);
  }
});
