// lint's sizes, strip and explain, against kubectl and a real API server.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import {
  definitionsIn,
  eventually,
  install,
  kubectl,
  listOf,
  tryKubectl,
} from "./support/cluster.js";
import {
  QUOTED_CHARACTERS,
  corpus,
  crd,
  crdbook,
  numberedProperties,
  samples,
  scratchFile,
  tryCrdbook,
} from "./support/programs.js";

/** The folders of these projects, if the run was given a corpus. */
function inCorpus(...projects) {
  return corpus.filter((folder) => projects.includes(path.basename(folder)));
}

function fileOf(definitions) {
  return scratchFile("crds.json", listOf(definitions));
}

// Sizes

/** Client-side apply keeps a copy of an object in its annotations, and those may take this much. */
const MAX_ANNOTATION_BYTES = 262_144;

function sizeFindings(source) {
  const { findings } = JSON.parse(tryCrdbook(["lint", source, "--format", "json"]).stdout);
  return findings.filter(({ rule }) => rule === "too-large-for-apply");
}

function kindsTooLargeForLint(source) {
  return sizeFindings(source)
    .map(({ kind }) => kind)
    .sort();
}

function kindsTooLargeForKubectl(definitions) {
  if (definitions.length === 0) return [];

  const args = ["apply", "--dry-run=server", "--output=name", "--filename=-"];
  const { stdout, stderr } = tryKubectl(args, listOf(definitions));
  const refused = definitions.filter(({ metadata }) => !stdout.includes(`/${metadata.name}\n`));

  // A definition that is refused for another reason would spoil the comparison.
  const sizeErrors = stderr.match(/annotations: Too long/g) ?? [];
  assert.equal(sizeErrors.length, refused.length, stderr.slice(0, QUOTED_CHARACTERS));

  return refused.map(({ spec }) => spec.names.kind).sort();
}

/** A CRD that grows by one byte with each step of padding. */
function paddedDefinition(padding, annotations) {
  // kubectl escapes most of these characters, so they take more bytes than they seem to.
  const definition = crd("Edge", { description: `"<é>"\n\u2028\t${"x".repeat(padding)}` });
  definition.metadata.annotations = annotations;
  return definition;
}

/** The padding with which lint takes the CRD to be exactly at the limit. */
function paddingAtLimit(annotations) {
  const TOO_MUCH_PADDING = 270_000;

  const [finding] = sizeFindings(fileOf([paddedDefinition(TOO_MUCH_PADDING, annotations)]));
  const [, bytes] = finding.message.match(/takes ([\d,]+)/);
  const excess = Number(bytes.replaceAll(",", "")) - MAX_ANNOTATION_BYTES;

  return TOO_MUCH_PADDING - excess;
}

for (const { label, annotations } of [
  { label: "without annotations", annotations: undefined },
  { label: "with annotations", annotations: { "example.com/note": "<é> & more" } },
]) {
  test(`too-large-for-apply agrees with kubectl to the byte, ${label}`, () => {
    const padding = paddingAtLimit(annotations);

    for (const excess of [-2, 0, 1, 3]) {
      const definitions = [paddedDefinition(padding + excess, annotations)];
      const expected = excess > 0 ? ["Edge"] : [];
      const size = `${excess} bytes over the limit`;

      assert.deepEqual(kindsTooLargeForKubectl(definitions), expected, `kubectl, at ${size}`);
      assert.deepEqual(kindsTooLargeForLint(fileOf(definitions)), expected, `lint, at ${size}`);
    }
  });
}

for (const source of [samples, ...corpus]) {
  test(`too-large-for-apply agrees with kubectl on ${path.basename(source)}`, (t) => {
    const definitions = definitionsIn(source);
    if (definitions.length === 0) return t.skip("kubectl reads no v1 definition here");

    const refused = kindsTooLargeForKubectl(definitions);

    assert.deepEqual(kindsTooLargeForLint(source), refused);
    t.diagnostic(`${refused.length} of ${definitions.length} are too large`);
  });
}

// strip

/** A CRD that is too large to apply. It has fields named `description`, which must stay. */
function largeDefinition() {
  const inner = { type: "string", default: "on", description: "Long. ".repeat(200) };
  const outer = { type: "object", description: "Outer.", properties: { description: inner } };
  return crd("Large", { properties: numberedProperties("field", outer, { count: 300 }) });
}

/** The `spec` that the server holds for each of the definitions. */
function storedSpecs(definitions) {
  const stored = JSON.parse(kubectl(["get", "--output=json", "--filename=-"], listOf(definitions)));
  // kubectl prints a single object without a list around it.
  const objects = stored.items ?? [stored];
  return objects.map(({ spec }) => spec);
}

function jsonWithoutDescriptions(specs) {
  return JSON.stringify(specs, (key, value) => {
    const isDescription = key === "description" && typeof value === "string";
    return isDescription ? undefined : value;
  });
}

for (const source of [fileOf([largeDefinition()]), ...inCorpus("prometheus-operator")]) {
  const name = path.basename(source);

  test(`after strip --fit, ${name} applies client-side, and differs only in descriptions`, () => {
    const originals = definitionsIn(source);
    assert.notDeepEqual(kindsTooLargeForKubectl(originals), [], "nothing needs to be stripped");

    kubectl(["apply", "--filename=-"], crdbook(["strip", source, "--fit"]));
    const fitted = storedSpecs(originals);
    assert.match(JSON.stringify(fitted[0]), /"description":"/, "no description is left");

    kubectl(["replace", "--filename=-"], listOf(originals));
    const whole = storedSpecs(originals);
    assert.equal(jsonWithoutDescriptions(fitted), jsonWithoutDescriptions(whole));
  });
}

// explain

const SPACES_PER_LEVEL = 2;
const START_OF_ROW = /^(?= +\S+\t<)/m;
const ROW = /^(?<indent> +)(?<name>\S+)\t<(?<type>.*?)>(?<required> -required-)?(?<text>.*)$/s;
const ENUM_LINES = /^ *enum: .*(\n {8}.*)*/m;
/** crdbook leaves out what is meant for generators: `+optional`, `<gateway:experimental>`. */
const GENERATOR_MARKERS = /^ *\+\w.*$|<\/?gateway:[^>]*>/gm;

/** The fields that an explanation lists, in a form in which both programs should agree. */
function listedFields(explanation) {
  const [, list = ""] = explanation.split(/^FIELDS:\n/m);
  const rows = list.split(START_OF_ROW).filter(Boolean);
  return withoutStandardFields(rows.map(parseRow));
}

function parseRow(row) {
  const { indent, name, type, required, text } = row.match(ROW).groups;
  const description = text.replace(ENUM_LINES, "").replace(GENERATOR_MARKERS, "");

  return {
    level: indent.length / SPACES_PER_LEVEL,
    name,
    type: type.replace("IntOrString", "Object"),
    isRequired: Boolean(required),
    // The programs wrap their lines differently.
    description: description.replaceAll(/\s/g, ""),
  };
}

/** The server adds `apiVersion`, `kind` and all of `metadata` to an embedded object. */
function withoutStandardFields(fields) {
  const metadataFields = fields.filter(({ type }) => type === "ObjectMeta");

  const standard = new Set(
    metadataFields.flatMap((metadata) => [
      earlierSibling(fields, metadata, "apiVersion"),
      earlierSibling(fields, metadata, "kind"),
      metadata,
      ...fieldsBelow(fields, metadata),
    ]),
  );
  return fields.filter((field) => !standard.has(field));
}

function earlierSibling(fields, field, name) {
  const earlier = fields.slice(0, fields.indexOf(field));
  return earlier.findLast((other) => other.level === field.level && other.name === name);
}

function fieldsBelow(fields, parent) {
  const below = [];
  for (const field of fields.slice(fields.indexOf(parent) + 1)) {
    if (field.level <= parent.level) break;
    below.push(field);
  }
  return below;
}

/** The kind as each program names it, in the version that crdbook chooses. */
function subjectOf(source, { metadata, spec }) {
  const [, version] = crdbook(["explain", metadata.name, "-f", source]).match(/VERSION: +(\S+)/);

  return {
    source,
    name: metadata.name,
    plural: spec.names.plural,
    apiVersion: `${spec.group}/${version}`,
  };
}

/** The fields that crdbook lists at a path, and those that kubectl lists. */
async function explainWithBoth({ source, name, plural, apiVersion }, fieldPath, ...flags) {
  const ours = crdbook(["explain", `${name}.${fieldPath}`, "-f", source, ...flags]);
  const theirs = await eventually(() =>
    kubectl(["explain", `${plural}.${fieldPath}`, `--api-version=${apiVersion}`, ...flags]),
  );
  return { ours: listedFields(ours), theirs: listedFields(theirs) };
}

function shapeOf({ level, name, type, isRequired }) {
  return { level, name, type, isRequired };
}

/** The paths of the fields of `spec` that have fields of their own. */
function objectsInSpec(fields) {
  const parents = fields.filter(
    (field) => field.level === 1 && fieldsBelow(fields, field).length > 0,
  );
  return parents.map(({ name }) => `spec.${name}`);
}

async function assertSameDescriptions(subject, fieldPath) {
  const { ours, theirs } = await explainWithBoth(subject, fieldPath);

  for (const [position, { name, description: expected }] of theirs.entries()) {
    // crdbook adds lines in brackets after a description.
    const actual = ours[position].description;
    const message = `${subject.name}.${fieldPath}.${name}:\n${actual}\n${expected}`;
    assert.ok(actual.startsWith(expected), message);
  }
}

test("explain agrees with kubectl on names, types, required marks and descriptions", async (t) => {
  let comparedFields = 0;

  for (const source of [samples, ...inCorpus("tailscale", "gateway-api")]) {
    const definitions = definitionsIn(source);
    install(definitions);

    for (const definition of definitions) {
      const subject = subjectOf(source, definition);

      const { ours, theirs } = await explainWithBoth(subject, "spec", "--recursive");
      assert.deepEqual(ours.map(shapeOf), theirs.map(shapeOf), subject.name);
      comparedFields += ours.length;

      for (const fieldPath of ["spec", ...objectsInSpec(ours)]) {
        await assertSameDescriptions(subject, fieldPath);
      }
    }
  }

  t.diagnostic(`${comparedFields} fields agree`);
  assert.ok(comparedFields > 50, `only ${comparedFields} fields were compared`);
});
