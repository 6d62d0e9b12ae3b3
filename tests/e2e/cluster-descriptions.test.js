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
import { corpus, crd, crdbook, samples, scratch, tryCrdbook } from "./support/programs.js";

const inCorpus = (...names) => corpus.filter((folder) => names.includes(path.basename(folder)));
const fileOf = (definitions) =>
  path.join(scratch({ "crds.json": listOf(definitions) }), "crds.json");

function tooLargeToLint(source) {
  const { findings } = JSON.parse(tryCrdbook(["lint", source, "--format", "json"]).stdout);
  return findings.filter(({ rule }) => rule === "too-large-for-apply");
}

function tooLargeToKubectl(definitions) {
  const { stdout, stderr } = tryKubectl(
    ["apply", "--dry-run=server", "--output=name", "--filename=-"],
    listOf(definitions),
  );
  const refused = definitions.filter(({ metadata }) => !stdout.includes(`/${metadata.name}\n`));
  assert.equal(
    stderr.match(/annotations: Too long/g)?.length ?? 0,
    refused.length,
    stderr.slice(0, 2000),
  );
  return refused.map(({ spec }) => spec.names.kind).sort();
}

test("too-large-for-apply agrees with kubectl to the byte", () => {
  for (const annotations of [undefined, { "example.com/note": "<é> & more" }]) {
    const padded = (length) => {
      const definition = crd("Edge", { description: `"<é>"\n\u2028\t${"x".repeat(length)}` });
      return { ...definition, metadata: { ...definition.metadata, annotations } };
    };
    const size = Number(
      tooLargeToLint(fileOf([padded(270_000)]))[0]
        .message.match(/takes ([\d,]+)/)[1]
        .replaceAll(",", ""),
    );
    for (const excess of [-2, 0, 1, 3]) {
      const definition = padded(270_000 - (size - 262_144) + excess);
      const expected = excess > 0 ? ["Edge"] : [];
      assert.deepEqual(
        [
          tooLargeToKubectl([definition]),
          tooLargeToLint(fileOf([definition])).map(({ kind }) => kind),
        ],
        [expected, expected],
      );
    }
  }
});

test("too-large-for-apply agrees with kubectl on real CRDs", (t) => {
  for (const source of [samples, ...corpus]) {
    const definitions = definitionsIn(source);
    const refused = definitions.length > 0 ? tooLargeToKubectl(definitions) : [];
    assert.deepEqual(
      tooLargeToLint(source)
        .map(({ kind }) => kind)
        .sort(),
      refused,
      source,
    );
    t.diagnostic(
      `${path.basename(source)}: ${refused.length} of ${definitions.length} are too large`,
    );
  }
});

test("after strip --fit, CRDs apply client-side, and differ only in descriptions", () => {
  const field = {
    type: "object",
    description: "Outer.",
    properties: {
      description: { type: "string", default: "on", description: "Long. ".repeat(200) },
    },
  };
  const large = crd("Large", {
    properties: Object.fromEntries(
      Array.from({ length: 300 }, (_, number) => [`field${number}`, field]),
    ),
  });
  for (const source of [fileOf([large]), ...inCorpus("prometheus-operator")]) {
    const originals = definitionsIn(source);
    assert.notDeepEqual(tooLargeToKubectl(originals), []);
    const stored = () =>
      JSON.parse(kubectl(["get", "--output=json", "--filename=-"], listOf(originals)));
    const withoutDescriptions = (list) =>
      JSON.stringify(
        (list.items ?? [list]).map(({ spec }) => spec),
        (key, value) => (key === "description" && typeof value === "string" ? undefined : value),
      );
    kubectl(["apply", "--filename=-"], crdbook(["strip", source, "--fit"]));
    const fitted = stored();
    assert.match(JSON.stringify((fitted.items?.[0] ?? fitted).spec), /"description":"/);
    kubectl(["replace", "--filename=-"], listOf(originals));
    assert.equal(withoutDescriptions(fitted), withoutDescriptions(stored()));
  }
});

/** The fields that an explanation lists. Lines in brackets are crdbook's additions. */
function listed(explanation) {
  const rows = (explanation.split(/^FIELDS:\n/m)[1] ?? "").split(/^(?= +\S+\t<)/m).filter(Boolean);
  return rows.map((row) => {
    const [, indent, name, type, required, rest] = row.match(
      /^( +)(\S+)\t<(.*?)>( -required-)?(.*)$/s,
    );
    const words = rest
      .replace(/^ *enum: .*(\n {8}.*)*/m, "")
      .replace(/^ *\+\w.*$|<\/?gateway:[^>]*>/gm, "")
      .replaceAll(/\s/g, "");
    return {
      name: indent + name,
      type: type.replace("IntOrString", "Object"),
      required: Boolean(required),
      words,
    };
  });
}

/** The server adds `apiVersion`, `kind` and all of `metadata` to an embedded object. */
function withoutStandardFields(rows) {
  const depth = ({ name }) => name.search(/\S/);
  const dropped = new Set();
  for (const [index, row] of rows.entries()) {
    if (row.type !== "ObjectMeta") continue;
    for (const name of ["metadata", "kind", "apiVersion"])
      dropped.add(
        rows.findLast((other, at) => at <= index && other.name === " ".repeat(depth(row)) + name),
      );
    for (let at = index + 1; at < rows.length && depth(rows[at]) > depth(row); at++)
      dropped.add(rows[at]);
  }
  return rows.filter((row) => !dropped.has(row));
}

test("explain agrees with kubectl on names, types, required marks and descriptions", async (t) => {
  let compared = 0;
  for (const source of [samples, ...inCorpus("tailscale", "gateway-api")]) {
    const definitions = definitionsIn(source);
    install(definitions);
    for (const {
      metadata: { name },
      spec,
    } of definitions) {
      const version = crdbook(["explain", name, "-f", source]).match(/VERSION: +(\S+)/)[1];
      const both = async (subject, ...flags) => {
        const theirs = await eventually(() =>
          kubectl([
            "explain",
            `${spec.names.plural}${subject}`,
            `--api-version=${spec.group}/${version}`,
            ...flags,
          ]),
        );
        return [crdbook(["explain", name + subject, "-f", source, ...flags]), theirs].map((text) =>
          withoutStandardFields(listed(text)),
        );
      };
      const [ours, theirs] = await both(".spec", "--recursive");
      const shape = (rows) => rows.map(({ name, type, required }) => [name, type, required]);
      assert.deepEqual(shape(ours), shape(theirs), name);
      const parents = ours
        .filter((row, index) => /^ {2}\S/.test(row.name) && /^ {4}/.test(ours[index + 1]?.name))
        .map((row) => `.spec.${row.name.trim()}`);
      for (const subject of [".spec", ...parents]) {
        const [described, expected] = await both(subject);
        for (const [index, { name: field, words }] of expected.entries()) {
          assert.ok(
            described[index].words.startsWith(words),
            `${name}${subject}.${field.trim()}:\n${described[index].words}\n${words}`,
          );
        }
      }
      compared += ours.length;
    }
  }
  t.diagnostic(`${compared} fields agree`);
  assert.ok(compared > 50);
});
