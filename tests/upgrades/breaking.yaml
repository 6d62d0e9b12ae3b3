# `new` refuses or prunes some manifest that `old` takes. Both are the schema of `spec.v`.
# A snapshot in crates/analysis/tests/it/diff has the witness of each, and what crdbook says of it.

- name: another type
  old: {type: string}
  new: {type: integer}

- name: a lower maximum
  old: {type: integer, maximum: 9}
  new: {type: integer, maximum: 8}

- name: a bound in other words, which is not the same for a fraction
  old: {type: number, minimum: 0, exclusiveMinimum: true}
  new: {type: number, minimum: 1}

- name: a step
  old: {type: integer, multipleOf: 2}
  new: {type: integer, multipleOf: 4}

- name: a greatest length for a string with a pattern
  old: {type: string, pattern: '^(ab)+$'}
  new: {type: string, pattern: '^(ab)+$', maxLength: 40}

- name: a tighter pattern
  old: {type: string, pattern: '^[a-z][-a-z]*$'}
  new: {type: string, pattern: '^[a-z]([-a-z]*[a-z])?$'}

- name: another format
  old: {type: string, format: date}
  new: {type: string, format: date-time}

- name: a value that is gone
  old: {type: string, enum: [A, B, C]}
  new: {type: string, enum: [A, C]}

- name: a shorter set
  old: {type: array, items: {type: string}, x-kubernetes-list-type: set}
  new: {type: array, items: {type: string}, x-kubernetes-list-type: set, maxItems: 20}

- name: a smaller map
  old: {type: object, additionalProperties: {type: string}}
  new: {type: object, additionalProperties: {type: string}, maxProperties: 3}

- name: a list that becomes a map
  old:
    type: array
    items: {type: object, required: [name], properties: {name: {type: string}}}
  new:
    type: array
    items: {type: object, required: [name], properties: {name: {type: string}}}
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [name]

- name: a sort of item that may no longer come twice, and that needs a field of its own
  old:
    type: array
    maxItems: 8
    items: &filter
      type: object
      required: [type]
      properties: {type: {type: string, enum: [Log, Cors], maxLength: 8}, log: {type: object}, cors: {type: object}}
      x-kubernetes-validations:
        - rule: has(self.log) == (self.type == 'Log')
        - rule: has(self.cors) == (self.type == 'Cors')
  new:
    type: array
    maxItems: 8
    items: *filter
    x-kubernetes-validations: [{rule: "self.filter(f, f.type == 'Cors').size() <= 1"}]

- name: a key that is dropped
  old:
    type: array
    items: {type: object, required: [a, b], properties: {a: {type: string}, b: {type: integer}}}
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [a, b]
  new:
    type: array
    items: {type: object, required: [a, b], properties: {a: {type: string}, b: {type: integer}}}
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [a]

- name: a field that is gone from the values of a map
  old: {type: object, additionalProperties: {type: object, properties: {a: {type: string}}}}
  new: {type: object, additionalProperties: {type: object}}

- name: pruning that starts
  old: {type: object, x-kubernetes-preserve-unknown-fields: true}
  new: {type: object}

- name: pruning that starts one level down
  old: {type: object, x-kubernetes-preserve-unknown-fields: true}
  new: {type: object, additionalProperties: true}

- name: a null that is no longer kept
  old: {type: string, nullable: true}
  new: {type: string}

- name: a null that is no longer dropped
  old: {type: string, enum: [A]}
  new: {type: string, enum: [A], nullable: true}

- name: a required field, where a rule asks for another
  old:
    type: object
    properties: {a: {type: string}, b: {type: string}}
    x-kubernetes-validations: [{rule: has(self.a) != has(self.b)}]
  new:
    type: object
    properties: {a: {type: string}, b: {type: string}}
    x-kubernetes-validations: [{rule: has(self.a) != has(self.b)}]
    required: [a]

- name: a default that breaks a rule
  old:
    type: object
    properties: {a: {type: string}, b: {type: string}}
    x-kubernetes-validations: [{rule: '!(has(self.a) && has(self.b))'}]
  new:
    type: object
    properties: {a: {type: string, default: x}, b: {type: string}}
    x-kubernetes-validations: [{rule: '!(has(self.a) && has(self.b))'}]

- name: a tighter rule, in a field that needs a sibling
  old:
    type: object
    required: [type]
    properties:
      type: {type: string, enum: [None, Retry]}
      retry: {type: object, properties: {times: {type: integer, x-kubernetes-validations: [{rule: self < 9}]}}}
    x-kubernetes-validations: [{rule: "has(self.retry) == (self.type == 'Retry')"}]
  new:
    type: object
    required: [type]
    properties:
      type: {type: string, enum: [None, Retry]}
      retry: {type: object, properties: {times: {type: integer, x-kubernetes-validations: [{rule: self < 5}]}}}
    x-kubernetes-validations: [{rule: "has(self.retry) == (self.type == 'Retry')"}]

- name: a rule that reads a field which may be absent
  old: {type: object, properties: {a: {type: string}}}
  new:
    type: object
    properties: {a: {type: string}, b: {type: string}}
    x-kubernetes-validations: [{rule: "self.b != ''"}]

- name: a sum that the old bounds allowed
  old:
    type: array
    maxItems: 2
    items: {type: object, properties: {m: {type: array, maxItems: 9, items: {type: integer}}}}
  new:
    type: array
    maxItems: 2
    items: {type: object, properties: {m: {type: array, maxItems: 9, items: {type: integer}}}}
    x-kubernetes-validations:
    - rule: >-
        (self.size() > 0 ? (has(self[0].m) ? self[0].m.size() : 0) : 0) +
        (self.size() > 1 ? (has(self[1].m) ? self[1].m.size() : 0) : 0) <= 8

- name: a further choice of old fields
  old:
    type: object
    properties: {a: {type: string}, b: {type: string}, c: {type: string}}
    oneOf: [{required: [a]}, {required: [b]}]
  new:
    type: object
    properties: {a: {type: string}, b: {type: string}, c: {type: string}}
    oneOf: [{required: [a]}, {required: [b]}, {required: [c]}]

- name: a field that can no longer be changed
  old: {type: string}
  new: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}
  isUpdate: true

- name: a field of an item that can no longer be removed
  old:
    type: array
    maxItems: 4
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [name]
    items: {type: object, required: [name], properties: {name: {type: string}, a: {type: integer}}}
  new:
    type: array
    maxItems: 4
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [name]
    items:
      type: object
      required: [name]
      properties: {name: {type: string}, a: {type: integer}}
      x-kubernetes-validations: [{rule: '!has(oldSelf.a) || has(self.a)'}]
  isUpdate: true

- name: a default that a rule needs
  old: {type: object, x-kubernetes-validations: [{rule: self.a > 0}], properties: {a: {type: integer, default: 1}}}
  new: {type: object, x-kubernetes-validations: [{rule: self.a > 0}], properties: {a: {type: integer}}}

- name: an object with one required field becomes immutable
  old: {type: object, required: [name], properties: {name: {type: string}}}
  new:
    type: object
    required: [name]
    properties: {name: {type: string}}
    x-kubernetes-validations: [{rule: self == oldSelf, message: is immutable}]
  isUpdate: true

- name: a rule on fewer fields than the keys of a list
  old:
    type: array
    maxItems: 8
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [port, protocol]
    items:
      type: object
      required: [port, protocol]
      properties: {port: {type: integer}, protocol: {type: string, enum: [TCP, UDP]}}
  new:
    type: array
    maxItems: 8
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [port, protocol]
    items:
      type: object
      required: [port, protocol]
      properties: {port: {type: integer}, protocol: {type: string, enum: [TCP, UDP]}}
    x-kubernetes-validations: [{rule: 'self.all(a, self.exists_one(b, a.port == b.port))'}]
