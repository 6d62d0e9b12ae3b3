// What random CEL rules cost, by crdbook and by a real API server.
//
// CRDBOOK_SEED chooses other rules, and CRDBOOK_ROUNDS how many there are.
import assert from "node:assert/strict";
import { test } from "node:test";
import { create, judgeDefinition, judgeManifest } from "./support/api.js";
import { scratchFile, tryCrdbook } from "./support/programs.js";
import { Random } from "./support/random.js";
import { objectWith, randomBounds, randomExpression, randomValue } from "./support/random-rules.js";
import { definitionFrom } from "./support/recorded.js";

const SEED = process.env.CRDBOOK_SEED ?? "1";
const ROUNDS = Number(process.env.CRDBOOK_ROUNDS ?? 20);
const LIMIT = 10_000_000;

function jsonLines(objects) {
  return objects.map((object) => JSON.stringify(object)).join("\n");
}

/** Returns the errors of `lint` on the rules of each definition. */
function errorsOf(definitions) {
  const source = scratchFile("crds.json", jsonLines(definitions));
  const { stdout, stderr, status } = tryCrdbook(["lint", source, "--format", "json"]);
  assert.notEqual(status, 2, stderr);

  const errors = JSON.parse(stdout).findings.filter(({ rule }) => rule.endsWith("-rule"));
  return definitions.map(({ spec }) => errors.filter(({ kind }) => kind === spec.names.kind));
}

function listOf(items, maxItems) {
  return { type: "array", items, maxItems };
}

function withRules(schema, rules) {
  return { ...schema, "x-kubernetes-validations": rules };
}

function randomDefinition(random, number) {
  const bound = randomBounds(random);
  const rules = Array.from({ length: random.pick([1, 1, 2, 3]) }, () => ({
    rule: randomExpression("bool", random),
    messageExpression: random.onceIn(4) ? randomExpression("text", random) : undefined,
  }));
  // Copies of a rule reach the limit on the total.
  const copies = Array(random.pick([1, 1, 1, 40])).fill(rules);

  const object = withRules(objectWith(bound), copies.flat());
  const field = random.pick([
    object,
    listOf(object, bound()),
    { type: "object", additionalProperties: listOf(object, bound()), maxProperties: bound() },
  ]);
  return definitionFrom({ field }, `Random${number}x`);
}

/** Reads the bounds that the help of some findings asks for. */
function remedyIn(errors) {
  const step =
    /(?:add `(\w+): (\d+)` to|lower `(\w+): \d+` of) ((?:the \w+ of )*)`([\w.]+)`(?: to (\d+))?/g;
  const steps = errors.flatMap(({ help }) => [...help.matchAll(step)]);
  return steps.map(([, added, value, lowered, inner, path, lowerValue]) => ({
    keyword: added ?? lowered,
    value: Number(value ?? lowerValue),
    names: path.split("."),
    depthInField: inner.split(" of ").length - 1,
  }));
}

function withBounds(definition, bounds) {
  const elementOf = (schema) => schema.items ?? schema.additionalProperties;
  const copy = JSON.parse(JSON.stringify(definition));

  for (const { keyword, value, names, depthInField } of bounds) {
    let schema = copy.spec.versions[0].schema.openAPIV3Schema;
    for (const name of names) {
      while (!schema.properties) schema = elementOf(schema);
      schema = schema.properties[name];
    }
    for (let depth = 0; depth < depthInField; depth++) schema = elementOf(schema);
    schema[keyword] = value;
  }
  return copy;
}

test("lint refuses the CRDs that the server does, and its bounds are the largest that fit", async (t) => {
  const random = new Random(SEED);
  const definitions = Array.from({ length: 10 * ROUNDS }, (_, n) => randomDefinition(random, n));
  const counts = { accepted: 0, refused: 0, mended: 0 };

  for (const [index, errors] of errorsOf(definitions).entries()) {
    const definition = definitions[index];
    const subject = `${scratchFile("crd.json", definition)} ${JSON.stringify(errors.slice(0, 3))}`;
    const { isAccepted, message } = await judgeDefinition(definition);
    assert.equal(errors.length === 0, isAccepted, `${subject}\n${message}`);
    counts[isAccepted ? "accepted" : "refused"]++;
    if (isAccepted || errors.some(({ help }) => help.startsWith("no bound"))) continue;

    const remedy = remedyIn(errors);
    const mended = await judgeDefinition(withBounds(definition, remedy));
    assert.ok(mended.isAccepted, `${subject}\n${mended.message}`);
    counts.mended++;

    const last = remedy.at(-1);
    const larger = withBounds(definition, [...remedy, { ...last, value: last.value + 1 }]);
    assert.ok(!(await judgeDefinition(larger)).isAccepted, subject);
  }

  t.diagnostic(JSON.stringify(counts));
  assert.ok(
    Object.values(counts).every((count) => count >= ROUNDS),
    JSON.stringify(counts),
  );
});

test("the estimate of a rule is the server's own number", async (t) => {
  const random = new Random(SEED);
  const objects = Array.from({ length: 15 * ROUNDS }, () =>
    withRules(
      objectWith(() => random.pick([1, 3, 8, 21])),
      [{ rule: randomExpression("bool", random) }],
    ),
  );
  const repeated = (number, times) =>
    definitionFrom({ field: listOf(objects[number], times) }, `Exact${number}x`);

  // Both tell a cost only when it is over the limit, and the server only when it is not far over.
  let compared = 0;
  const overLimit = errorsOf(objects.map((_, number) => repeated(number, LIMIT + 1)));
  for (const [number, errors] of overLimit.entries()) {
    const figure = errors
      .find(({ message }) => message.includes("can run"))
      ?.message.match(/cost of ([\d,]+)/);
    const cost = Number(figure?.[1].replaceAll(",", "")) / (LIMIT + 1);
    if (!(cost < LIMIT / 3)) continue;

    const times = Math.floor(LIMIT / cost) + 1;
    const { message } = await judgeDefinition(repeated(number, times));
    const factor = Number(message?.match(/by factor of ([\d.]+)x/)?.[1]);
    const { rule } = objects[number]["x-kubernetes-validations"][0];
    assert.ok(
      Math.abs(factor - (cost * times) / LIMIT) < 1e-6,
      `${rule}: ${cost} ${times}\n${message}`,
    );
    compared++;
  }

  t.diagnostic(`${compared} estimates are equal`);
  assert.ok(compared > 7 * ROUNDS);
});

/** `startsWith` costs a tenth of its string's length, so two strings can fill up any budget. */
function paddedDefinition(rule, kind) {
  const object = objectWith(() => 45);
  Object.assign(object.properties, { coarse: { type: "string" }, fine: { type: "string" } });
  const padding = `${"self.coarse.startsWith('x') || ".repeat(100)}self.fine.startsWith('x')`;
  return definitionFrom(
    { field: withRules(object, [{ rule: `${padding} || (${rule}) || true` }]) },
    kind,
  );
}

function paddedManifest({ definition, value }, fineCost) {
  const v = { ...value, coarse: "a".repeat(99_700), fine: "a".repeat(10 * fineCost) };
  const { kind } = definition.spec.names;
  return { apiVersion: "example.com/v1", kind, metadata: { name: "a" }, spec: { v } };
}

/** Returns whether `validate` takes each manifest. */
function verdictsOf(definitions, manifests) {
  const source = scratchFile("crds.json", jsonLines(definitions));
  const args = ["validate", "-", "-f", source, "--format", "json"];
  const { findings } = JSON.parse(tryCrdbook(args, { input: jsonLines(manifests) }).stdout);

  for (const { message } of findings) assert.match(message, /more than the server's limit/);
  return manifests.map((_, index) => !findings.some(({ line }) => line === index + 1));
}

test("validate stops a rule at the very cost at which the server does", async (t) => {
  const random = new Random(SEED);
  const cases = [];
  while (cases.length < 2 * ROUNDS) {
    const rule = randomExpression("bool", random);
    const definition = paddedDefinition(rule, `Padded${cases.length}x`);
    if (!(await judgeDefinition(definition)).isAccepted) continue;

    await create(definition);
    cases.push({ rule, definition, value: randomValue(random), taken: 0 });
  }

  const definitions = cases.map(({ definition }) => definition);
  for (let step = 2048; step >= 1; step /= 2) {
    const manifests = cases.map((own) => paddedManifest(own, own.taken + step));
    for (const [index, isTaken] of verdictsOf(definitions, manifests).entries()) {
      if (isTaken) cases[index].taken += step;
    }
  }

  const wrong = [];
  for (const own of cases.filter(({ taken }) => taken > 0)) {
    const atLimit = await judgeManifest(own.definition, paddedManifest(own, own.taken));
    const over = await judgeManifest(own.definition, paddedManifest(own, own.taken + 1));
    if (!atLimit.isAccepted || over.isAccepted) wrong.push(`${atLimit.isAccepted} ${own.rule}`);
  }
  t.diagnostic(`${cases.filter(({ taken }) => taken > 0).length} limits were compared`);
  assert.deepEqual(wrong, []);
  assert.ok(cases.filter(({ taken }) => taken > 0).length > ROUNDS);
});

test("validate stops the rules of an object when together they cost too much", async () => {
  // Each item costs 100 times 1,002.
  const rule = `${"self.startsWith('xy') || ".repeat(100)}true`;
  const field = listOf(withRules({ type: "string" }, [{ rule }]), 200);
  const definition = definitionFrom({ field }, "Total");
  await create(definition);

  const manifests = [99, 100].map((count) => ({
    apiVersion: "example.com/v1",
    kind: "Total",
    metadata: { name: "a" },
    spec: { v: Array(count).fill("a".repeat(10_010)) },
  }));
  const ofServer = [];
  for (const manifest of manifests)
    ofServer.push((await judgeManifest(definition, manifest)).isAccepted);

  assert.deepEqual(ofServer, [true, false]);
  assert.deepEqual(verdictsOf([definition], manifests), ofServer);
});
