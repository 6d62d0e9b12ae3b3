// Changes a CRD in one place, as a slip of the hand or a wrong marker would.

const KEYWORDS = {
  type: ["string", "integer", "object", "array", undefined],
  default: ["", "example", 0, 1, true, [], {}],
  enum: [["a"], [1]],
  minimum: [1000],
  maxLength: [1],
  nullable: [true],
  required: [undefined, ["name"]],
  format: ["date-time", "duration", "byte"],
  pattern: ["^a+$", "^(?!a)", "^[a-z]{2000}$", "^\\w+\\Z"],
  additionalProperties: [true, false, { type: "string" }],
  oneOf: [[{ required: ["name"] }], [{ type: "string" }]],
  "x-kubernetes-list-type": ["atomic", "set", "map", undefined],
  "x-kubernetes-list-map-keys": [["name"], ["type"], undefined],
  "x-kubernetes-map-type": ["atomic"],
  "x-kubernetes-int-or-string": [true],
  "x-kubernetes-embedded-resource": [true],
  "x-kubernetes-preserve-unknown-fields": [true, false],
  "x-kubernetes-nullable": [true],
};
const RULES = [
  ...["self == oldSelf", "size(self) > 0", "self > 0", "self != ''", "has(self.name)"],
  ...["self.all(item, item != '')", "self.?name.orValue('') != 'a'", "!self", "'a' in self"],
];
/** Each pair is something in a rule, and what it is replaced with. */
const RULE_EDITS = [
  [/\.(\w+)/, ".$1s"],
  [/has\(([^)]*)\)/, "$1"],
  [/'[^']*'/, "1"],
  [/\b\d+\b/, "1.0"],
  ["==", ">="],
  ["&&", "+"],
  ["self", "oldSelf"],
  [")", ""],
  [".all(", ".map("],
];

export function mutateDefinition(original, random) {
  const definition = structuredClone(original);
  const version = random.pick(definition.spec.versions);
  const schemas = schemasIn(version.schema.openAPIV3Schema);
  const rules = schemas.flatMap((schema) => schema["x-kubernetes-validations"] ?? []);

  if (random.onceIn(10)) {
    const holder = random.pick([definition.spec, definition.spec.names, version]);
    changeKey(holder, random);
  } else if (rules.length > 0 && random.onceIn(3)) {
    const entry = random.pick(rules);
    entry.rule = entry.rule.replace(...random.pick(RULE_EDITS));
  } else if (random.onceIn(4)) {
    random.pick(schemas)["x-kubernetes-validations"] = [{ rule: random.pick(RULES) }];
  } else {
    const [keyword, values] = random.pick(Object.entries(KEYWORDS));
    random.pick(schemas)[keyword] = random.pick(values);
  }
  return definition;
}

function schemasIn(schema) {
  const inner = [
    ...Object.values(schema.properties ?? {}),
    schema.items,
    schema.additionalProperties,
  ];
  return [schema, ...inner.filter((part) => part instanceof Object).flatMap(schemasIn)];
}

/** Drops a key, misspells it, or changes the case of its value. */
function changeKey(holder, random) {
  const key = random.pick(Object.keys(holder));
  const value = holder[key];
  delete holder[key];

  if (random.onceIn(3)) holder[`${key}s`] = value;
  else if (typeof value === "string" && random.onceIn(2)) holder[key] = value.toUpperCase();
}
