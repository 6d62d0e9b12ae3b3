# No manifest that `old` takes is refused or pruned by `new`. Both are the schema of `spec.v`.

- name: a bound in other words
  old: {type: integer, minimum: 0, exclusiveMinimum: true}
  new: {type: integer, minimum: 1}

- name: a bound that the format implied
  old: {type: integer, format: int32}
  new: {type: integer, format: int32, maximum: 2147483647}

- name: lengths that the pattern implied
  old: {type: string, pattern: '^[a-z]{2,8}$'}
  new: {type: string, pattern: '^[a-z]{2,8}$', minLength: 2, maxLength: 8}

- name: a least length where the format forbade the empty string
  old: {type: string, format: date-time}
  new: {type: string, format: date-time, minLength: 1}

- name: an enum in place of a pattern
  old: {type: string, pattern: '^(on|off)$'}
  new: {type: string, enum: ['on', 'off']}

- name: a wider format
  old: {type: string, format: uuid4}
  new: {type: string, format: uuid}

- name: no more keys than are declared
  old: {type: object, properties: {a: {type: string}, b: {type: string}}}
  new: {type: object, properties: {a: {type: string}, b: {type: string}}, maxProperties: 2}

- name: a rule that only a new field can break
  old: {type: object, properties: {role: {type: string}}}
  new:
    type: object
    properties: {role: {type: string}, id: {type: string}}
    x-kubernetes-validations: [{rule: '!has(self.id) || has(self.role)'}]

- name: a rule that only a new value in an item can break
  old:
    type: array
    maxItems: 8
    items: {type: object, required: [type], properties: {type: {type: string, enum: [A, B]}}}
  new:
    type: array
    maxItems: 8
    items: {type: object, required: [type], properties: {type: {type: string, enum: [A, B, C]}}}
    x-kubernetes-validations: [{rule: "self.filter(f, f.type == 'C').size() <= 1"}]

- name: a rule that a new default meets
  old: {type: object, properties: {a: {type: string}}}
  new:
    type: object
    properties: {a: {type: string}, mode: {type: string, default: Simple}}
    x-kubernetes-validations: [{rule: "self.mode == 'Simple' || has(self.a)"}]

- name: a rule that the old bounds implied
  old:
    type: array
    maxItems: 2
    items: {type: object, properties: {m: {type: array, maxItems: 4, items: {type: integer}}}}
  new:
    type: array
    maxItems: 2
    items: {type: object, properties: {m: {type: array, maxItems: 9, items: {type: integer}}}}
    x-kubernetes-validations:
    - rule: >-
        (self.size() > 0 ? (has(self[0].m) ? self[0].m.size() : 0) : 0) +
        (self.size() > 1 ? (has(self[1].m) ? self[1].m.size() : 0) : 0) <= 8

- name: a rule that is rewritten to allow more
  old:
    type: object
    properties: {a: {type: string}, b: {type: string}}
    x-kubernetes-validations: [{rule: has(self.a)}]
  new:
    type: object
    properties: {a: {type: string}, b: {type: string}}
    x-kubernetes-validations: [{rule: has(self.a) || has(self.b)}]

- name: a field that a rule already demanded
  old:
    type: object
    properties: {a: {type: string}}
    x-kubernetes-validations: [{rule: has(self.a)}]
  new: {type: object, properties: {a: {type: string}}, required: [a]}

- name: a rule about updates of a new field
  old: {type: object, properties: {a: {type: string}}}
  new:
    type: object
    properties: {a: {type: string}, b: {type: string}}
    x-kubernetes-validations: [{rule: '!has(oldSelf.b) || has(self.b)'}]

- name: a further choice that needs a new field
  old:
    type: object
    properties: {a: {type: string}, b: {type: string}}
    oneOf: [{required: [a]}, {required: [b]}]
  new:
    type: object
    properties: {a: {type: string}, b: {type: string}, c: {type: string}}
    oneOf: [{required: [a]}, {required: [b]}, {required: [c]}]

- name: a rule in place of a set
  old: {type: array, maxItems: 8, items: {type: integer}, x-kubernetes-list-type: set}
  new:
    type: array
    maxItems: 8
    items: {type: integer}
    x-kubernetes-list-type: set
    x-kubernetes-validations: [{rule: 'self.all(a, self.filter(b, b == a).size() == 1)'}]

- name: a rule on the holder that repeats the keys of a list
  old:
    type: object
    properties: &ports
      ports:
        type: array
        maxItems: 8
        x-kubernetes-list-type: map
        x-kubernetes-list-map-keys: [port]
        items: {type: object, required: [port], properties: {port: {type: integer}}}
  new:
    type: object
    properties: *ports
    x-kubernetes-validations:
    - rule: '!has(self.ports) || self.ports.all(a, self.ports.exists_one(b, a.port == b.port))'
