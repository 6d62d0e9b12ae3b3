// The YAML that a page writes around each field, filled in and judged by a real API server.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { create, judgeDefinition, judgeManifest } from "./support/api.js";
import { definitionsIn, withoutConversion } from "./support/cluster.js";
import { excerptsOf } from "./support/excerpts.js";
import { build, cases, corpus, pathsIn, samples } from "./support/programs.js";

const LEAST_VALID_SHARE = 0.98;
/** Of a larger page, evenly spaced ones are judged. Most of its fields are Kubernetes' own, again and again. */
const MOST_OF_A_PAGE = Number(process.env.CRDBOOK_MOST_EXCERPTS ?? Infinity);

let installedCount = 0;

/**
 * Sources may define the same kind, so each gets a group of its own. Without its subresources, the
 * server judges a status too.
 */
function asInstalled({ spec, ...definition }) {
  const group = `copy${installedCount++}.example.com`;
  const versions = spec.versions.map((version) => ({ ...version, subresources: undefined }));
  const metadata = { name: `${spec.names.plural}.${group}` };
  return withoutConversion({ ...definition, metadata, spec: { ...spec, group, versions } });
}

/** Installs those CRDs of a source that the server takes. */
async function installAll(source) {
  const installed = [];
  for (const original of definitionsIn(source)) {
    const definition = asInstalled(original);
    if (!(await judgeDefinition(definition)).isAccepted) continue;

    await create(definition);
    installed.push({ source, original, definition });
  }
  return installed;
}

/** Lists each excerpt with the server's verdict. It holds up requests for a new kind, so all go in first. */
async function judgeExcerpts(sources) {
  const installed = [];
  for (const source of sources) {
    installed.push(...(await installAll(source)));
  }

  const judged = [];
  const sites = new Map();
  for (const { source, original, definition } of installed) {
    if (!sites.has(source)) sites.set(source, build([source]));
    const { group, names, versions } = original.spec;

    for (const { name } of versions.filter(({ served }) => served)) {
      const all = [...excerptsOf(sites.get(source), group, names.kind, name, "index.html")];
      const stride = Math.max(1, Math.ceil(all.length / MOST_OF_A_PAGE));
      for (const excerpt of all.filter((_, index) => index % stride === 0)) {
        const written = parse(excerpt.yaml, { version: "1.1" });
        assert.equal(written.apiVersion, `${group}/${name}`);

        const manifest = { ...written, apiVersion: `${definition.spec.group}/${name}` };
        const verdict = await judgeManifest(definition, manifest);
        judged.push({ ...excerpt, ...verdict, field: `${names.kind}.${excerpt.path}` });
      }
    }
  }
  return judged;
}

function assertValidOrMarked(judged) {
  const wrong = judged.filter((one) => !one.isShown || (!one.isAccepted && !one.isMarked));
  const [{ field, message, yaml } = {}] = wrong;

  const fields = wrong.map((one) => one.field).join(" ");
  assert.equal(wrong.length, 0, `${field}: ${message}\n${yaml}\n${fields}`);
}

test("each excerpt of the samples and the cases is valid, unless it says that it is not", async (t) => {
  const judged = await judgeExcerpts([samples, ...pathsIn(cases, /^[^/]+\.(yaml|json)$/)]);

  const marked = judged.filter(({ isMarked }) => isMarked).map(({ field }) => field);
  t.diagnostic(`${judged.length} excerpts, of which these are marked: ${marked}`);
  assertValidOrMarked(judged);
  assert.ok(judged.length > 400, `only ${judged.length} excerpts were judged`);
  assert.ok(marked.length <= judged.length * (1 - LEAST_VALID_SHARE), `${marked}`);
});

for (const folder of corpus) {
  test(`the excerpts of ${path.basename(folder)}`, async (t) => {
    const judged = await judgeExcerpts([folder]);

    const valid = judged.filter(({ isAccepted }) => isAccepted).length;
    const marked = judged.filter(({ isMarked }) => isMarked).length;
    t.diagnostic(`${judged.length} excerpts: ${valid} valid, ${marked} marked`);
    assertValidOrMarked(judged);
    assert.ok(valid >= judged.length * LEAST_VALID_SHARE);
  });
}
