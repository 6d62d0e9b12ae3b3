// CEL rules over one object, and bounds for its fields, drawn at random.

const SIZES = [1, 2, 5, 17, 64, 253, 1000, 4096];

/** An object with a field of each type. `bound` gives a size for each keyword, or nothing. */
export function objectWith(bound) {
  const text = (more) => ({ type: "string", maxLength: bound(), ...more });
  const list = (items) => ({ type: "array", items, maxItems: bound() });
  const map = (values) => ({
    type: "object",
    additionalProperties: values,
    maxProperties: bound(),
  });
  const number = { type: "integer" };
  const port = () => ({
    type: "object",
    required: ["name"],
    properties: { name: text(), number, tags: list(text()) },
  });

  return {
    type: "object",
    required: ["count"],
    properties: {
      name: text(),
      namespace: text(),
      mode: { type: "string", enum: ["Fast", "Thorough"] },
      data: text({ format: "byte" }),
      wait: { type: "string", format: "duration" },
      either: { "x-kubernetes-int-or-string": true, maxLength: bound() },
      count: number,
      absent: text(),
      numbers: list(number),
      hosts: list(text()),
      labels: map(text()),
      ports: list(port()),
      main: port(),
    },
  };
}

export function randomBounds(random) {
  return () => (random.onceIn(6) ? undefined : random.pick(SIZES));
}

/** A value of that object, on which no rule from here fails with an error. */
export function randomValue(random) {
  const text = () => "ab-é.".repeat(9).slice(0, 1 + random.below(40));
  const some = (make) => Array.from({ length: 1 + random.below(4) }, make);
  const port = () => ({ name: text(), number: random.below(3), tags: some(text) });
  return {
    name: text(),
    namespace: text(),
    mode: "Fast",
    data: "YWJj",
    wait: "5s",
    either: text(),
    count: random.below(3),
    numbers: some(() => random.below(3)),
    hosts: some(text),
    labels: { app: text() },
    ports: some(port),
    main: port(),
  };
}

// In a form, `{type}` stands for an expression of that type. `{x:type}` declares the variable
// that the rest of the form can use.
const LEAVES = {
  bool: ["has(self.absent)", "has(self.main.tags)", "true", "self.?absent.hasValue()"],
  int: ["self.count", "2", "self.main.number", "self.numbers[0]"],
  text: [
    "self.name",
    "self.mode",
    "'ab'",
    "'ab-cd.example.com'",
    "self.main.name",
    "self.labels['app']",
  ],
  texts: ["self.hosts", "self.main.tags", "['ab', 'cde']"],
  ints: ["self.numbers", "[1, 2]"],
  port: ["self.ports[0]"],
  ports: ["self.ports"],
};

const FORMS = {
  bool: [
    "({bool} && {bool})",
    "({bool} || {bool})",
    "!({bool})",
    "({bool} ? {bool} : {bool})",
    "({int} == {int})",
    "({int} < {int})",
    "({text} == {text})",
    "({text} != {text})",
    "({text} <= {text})",
    "({port} == {port})",
    "({texts} == {texts})",
    "({text} in {texts})",
    "({int} in {ints})",
    "({text} in self.labels)",
    "has(self.ports[0].tags)",
    "{text}.startsWith({text})",
    "{text}.endsWith('b')",
    "{text}.contains({text})",
    "{text}.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')",
    "matches({text}, '^a+')",
    "{texts}.all({x:text}, {bool})",
    "{texts}.exists({x:text}, {bool})",
    "{ints}.exists_one({x:int}, {bool})",
    "{ports}.all({x:port}, {bool})",
    "{ports}.exists_one({x:port}, {bool})",
    "self.ports.exists({x:port}, {texts}.all({x:text}, {bool}))",
    "self.labels.all({x:text}, {bool})",
    "self.labels.exists({x:text}, {x:text}, {bool})",
    "{texts}.all({x:int}, {x:text}, {bool})",
    "{texts}.isSorted()",
    "sets.contains({texts}, {texts})",
    "sets.equivalent({ints}, {ints})",
    "isIP({text})",
    "isCIDR({text})",
    "isURL({text})",
    "isQuantity({text})",
    "isSemver({text})",
    "(quantity('1Gi') == quantity('2Gi'))",
    "(semver('1.0.0') == semver('1.0.1'))",
    "(url('https://a/b') == url('https://a/c'))",
    "(ip('10.0.0.1') == cidr('10.0.0.0/8').ip())",
    "cidr('10.0.0.0/24').containsIP('10.0.0.1')",
    "cidr('10.0.0.0/8').containsCIDR(cidr('10.1.0.0/16'))",
    "format.dns1123Label().validate({text}).hasValue()",
    "format.uuid().validate({text}).hasValue()",
    "format.date().validate({text}).hasValue()",
    "(type(self.either) == string)",
    "(self.either == {text})",
    "self.either.matches('^a')",
    "(self.wait < duration('1m'))",
    "(bytes({text}) == self.data)",
    "self.?name.optMap({x:text}, {bool}).orValue(true)",
    "self.?absent.optFlatMap({x:text}, optional.of({int})).hasValue()",
    "self.labels[?{text}].hasValue()",
  ],
  int: [
    "size({text})",
    "{texts}.size()",
    "({int} + {int})",
    "({bool} ? {int} : {int})",
    "{port}.number",
    "{ints}.sum()",
    "{text}.indexOf('b')",
    "{texts}.indexOf({text})",
    "self.?count.orValue({int})",
    "{ports}.filter({x:port}, {bool}).size()",
    "self.labels.transformMap({x:text}, {x:text}, {int}).size()",
    "{'a': {int}, 'b': 1}['a']",
  ],
  text: [
    "{port}.name",
    "{port}.name",
    "({text} + {text})",
    "({bool} ? {text} : {text})",
    "{text}.lowerAscii()",
    "{text}.trim()",
    "{text}.substring(0)",
    "{text}.replace('a', {text})",
    "{text}.replace('ab', 'c')",
    "{text}.find('[a-z]+')",
    "{texts}.join(', ')",
    "strings.quote({text})",
    "'%s has %d'.format([{text}, {int}])",
    "string({int})",
    "string(self.data)",
    "self.?absent.orValue({text})",
    "self.labels.app",
    "self.namespace",
    "self.__namespace__",
    "self.hosts[self.count - self.count]",
  ],
  texts: [
    "{port}.tags",
    "{port}.tags",
    "[{text}, {text}]",
    "({texts} + {texts})",
    "({bool} ? {texts} : [])",
    "{texts}.filter({x:text}, {bool})",
    "{ports}.map({x:port}, {text})",
    "{texts}.transformList({x:int}, {x:text}, {text})",
    "{text}.split('.')",
    "{text}.split('-', 2)",
    "{text}.findAll('[a-z]+')",
  ],
  ints: ["[{int}]", "({bool} ? [] : {ints})", "{texts}.map({x:text}, {bool}, {int})"],
  port: ["({bool} ? {port} : {port})"],
  ports: ["{ports}.filter({x:port}, {bool})"],
};

/** An expression of the type `bool` or `text`. */
export function randomExpression(type, random, depth = 3, outerVariables = []) {
  const ownOfType = outerVariables.filter((variable) => variable.type === type);
  if (ownOfType.length > 0 && !random.onceIn(3)) return random.pick(ownOfType).name;
  if (depth === 0 || (type !== "bool" && random.onceIn(2))) return random.pick(LEAVES[type]);

  const variables = [...outerVariables];
  return random.pick(FORMS[type]).replaceAll(/\{(x:)?([a-z]+)\}/g, (_, declares, wanted) => {
    if (!declares) return randomExpression(wanted, random, depth - 1, variables);

    variables.push({ name: `v${variables.length}`, type: wanted });
    return variables.at(-1).name;
  });
}
