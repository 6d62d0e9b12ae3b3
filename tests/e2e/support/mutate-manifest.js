// Changes a manifest in one place. About every second change keeps it valid.

const STRINGS = [
  ...["", "a", "example", "Example", "a b", "a-b", "-a", "a.b.example.com", "*.example.com", "é"],
  ...["0", "1", "-1", "0.5", "50%", "500m", "1.5Gi", "30s", "1h30m", "2d", "true", "a\nb"],
  ...["/", "/a//b", "/a/../b", "https://example.com/a?b=c", "example.com/name", "a@example.com"],
  ...["10.0.0.1", "10.0.0.0/8", "::1", "2024-02-29T12:00:00Z", "2024-02-30T25:00:00Z", "YQ=="],
];
const NUMBERS = [0, 1, -1, 2, 80, 100, 65535, 65536, 2 ** 31 - 1, 0.5];
const OF_ANY_TYPE = [null, null, true, 1, 1.5, "1", [], [null], ["a"], {}, { unknown: 1 }];
const METADATA = {
  type: "object",
  properties: {
    name: { type: "string" },
    generateName: { type: "string" },
    labels: { type: "object", additionalProperties: { type: "string" } },
    annotations: { type: "object", additionalProperties: { type: "string" } },
    finalizers: { type: "array", items: { type: "string" } },
  },
};
/** Below this depth, a new value gets no required fields, so that a large schema stays cheap. */
const DEEPEST_NEW_VALUE = 5;

export function mutateManifest(manifest, schema, random) {
  const others = Object.keys(schema.properties ?? {}).filter(
    (name) => name !== "apiVersion" && name !== "kind",
  );
  const isUsual = others.includes("spec") && !random.onceIn(8);
  const key = isUsual ? "spec" : random.pick([...others, "metadata"]);
  const field = key === "metadata" ? METADATA : schema.properties[key];

  const mutator = new Mutator(random);
  mutator.learnFrom(schema);
  return { ...manifest, [key]: mutator.changed(manifest[key], field) };
}

class Mutator {
  /** The strings in the rules that were passed on the way down. Rules turn on just those. */
  #literals = [];

  constructor(random) {
    this.random = random;
  }

  learnFrom(schema) {
    for (const { rule } of schema["x-kubernetes-validations"] ?? []) {
      this.#literals.push(...Array.from(rule.matchAll(/'([^']*)'/g), (match) => match[1]));
    }
  }

  changed(value, schema) {
    this.learnFrom(schema);
    if (this.random.onceIn(25)) return this.random.pick(OF_ANY_TYPE);
    if (schema.type === "object") return this.#changedObject(value, schema);
    if (schema.type === "array") return this.#changedList(value, schema);
    return this.#scalar(schema);
  }

  #changedObject(value, schema) {
    const isObject = value?.constructor === Object;
    const object = { ...(isObject ? value : this.#fresh(schema, 0)) };
    const present = Object.keys(object);

    if (present.length > 0 && this.random.onceIn(10)) {
      delete object[this.random.pick(present)];
      return object;
    }
    const declared = Object.keys(schema.properties ?? {});
    const names = present.length > 0 && this.random.onceIn(2) ? present : declared;
    const name = names.length > 0 ? this.random.pick(names) : this.#string({});
    const field = schema.properties?.[name] ?? schema.additionalProperties ?? {};
    return { ...object, [name]: this.changed(object[name], field) };
  }

  #changedList(value, schema) {
    const items = Array.isArray(value) ? [...value] : [];
    if (items.length > 0 && this.random.onceIn(6)) return [...items, this.random.pick(items)];
    if (items.length > 0 && this.random.onceIn(10)) return items.slice(1);

    const index = this.random.below(items.length + 1);
    items[index] = this.changed(items[index], schema.items);
    return items;
  }

  /** A value with only what its schema requires. */
  #fresh(schema, depth) {
    if (schema.type === "array") {
      const length = Math.min(schema.minItems ?? 0, 2);
      return Array.from({ length }, () => this.#fresh(schema.items, depth + 1));
    }
    if (schema.type !== "object") {
      const isPlain = schema.type === "string" && !schema.enum && !schema.format;
      return schema.default ?? (isPlain ? "example" : this.#scalar(schema));
    }

    const object = {};
    for (const name of depth < DEEPEST_NEW_VALUE ? (schema.required ?? []) : []) {
      object[name] = this.#fresh(schema.properties?.[name] ?? {}, depth + 1);
    }
    return object;
  }

  #scalar(schema) {
    if (schema.enum && !this.random.onceIn(6)) return this.random.pick(schema.enum);
    if (schema.type === "boolean") return this.random.onceIn(2);

    const isNumber = schema.type ? schema.type !== "string" : this.random.onceIn(2);
    if (!isNumber) return this.#string(schema);

    const bounds = [schema.minimum, schema.maximum].filter(Number.isSafeInteger);
    const nearBounds = bounds.flatMap((bound) => [bound - 1, bound, bound + 1]);
    return this.random.pick([...NUMBERS, ...nearBounds]);
  }

  #string(schema) {
    if (this.#literals.length > 0 && this.random.onceIn(3)) return this.random.pick(this.#literals);
    if (schema.maxLength < 5000 && this.random.onceIn(6)) {
      return "a".repeat(schema.maxLength + this.random.below(2));
    }
    return this.random.pick(STRINGS);
  }
}
