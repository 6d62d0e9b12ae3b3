# `new` refuses the `value` that `old` takes, for a reason that is easy to miss. All three are of `spec.v`.
# crdbook need not find that value, but must not call the change compatible.

- name: metadata that an embedded resource must now have
  old: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
  new: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true, required: [metadata]}
  value: {apiVersion: v1, kind: Pod}

- name: a bound on the labels of an embedded resource
  old: {type: object, x-kubernetes-embedded-resource: true, properties: {metadata: {type: object}}}
  new:
    type: object
    x-kubernetes-embedded-resource: true
    properties:
      metadata: {type: object, properties: {labels: {type: object, maxProperties: 1, additionalProperties: {type: string}}}}
  value: {apiVersion: v1, kind: Pod, metadata: {labels: {a: b, c: d}}}

- name: a rule about metadata that was never declared
  old: {type: object, x-kubernetes-embedded-resource: true, properties: {metadata: {type: object}}}
  new:
    type: object
    x-kubernetes-embedded-resource: true
    properties:
      metadata: {type: object, properties: {name: {type: string}}, x-kubernetes-validations: [{rule: '!has(self.name)'}]}
  value: {apiVersion: v1, kind: Pod, metadata: {name: a}}

- name: a field in the items of a list that keeps unknown fields
  old: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object, properties: {a: {type: string}}}}
  new: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object, properties: {a: {type: string}, b: {type: integer}}}}
  value: [{b: x}]

- name: a maximum that overflows
  old: {type: integer, maximum: 10}
  new: {type: integer, maximum: 9223372036854775807}
  value: 1

- name: a step that whole numbers take for 0
  old: {type: number, multipleOf: 2.5}
  new: {type: number, multipleOf: 0.5}
  value: 10

- name: a comparison that fails on a string
  old: {type: object, properties: {x: {x-kubernetes-int-or-string: true}}}
  new:
    type: object
    properties: {x: {x-kubernetes-int-or-string: true}, fresh: {type: string}}
    x-kubernetes-validations: [{rule: 'has(self.x) && self.x > 5 ? !has(self.fresh) : true'}]
  value: {x: 50%}

- name: a null that now counts as set
  old: {type: object, oneOf: [{required: [a]}, {required: [b]}], properties: {a: {type: string}, b: {type: string}}}
  new: {type: object, oneOf: [{required: [a]}, {required: [b]}], properties: {a: {type: string, nullable: true}, b: {type: string}}}
  value: {a: null, b: x}

- name: a format without which a rule counts other things
  old: {type: string, format: byte, x-kubernetes-validations: [{rule: self.size() <= 3}]}
  new: {type: string, x-kubernetes-validations: [{rule: self.size() <= 3}]}
  value: YWJj

- name: a default that a junctor counts
  old: {type: object, anyOf: [{maxProperties: 1}], properties: {a: {type: string}}}
  new: {type: object, anyOf: [{maxProperties: 1}], properties: {a: {type: string}, b: {type: string, default: x}}}
  value: {a: x}

- name: a default that an enum of objects lacks
  old: {type: object, enum: [{a: x}], properties: {a: {type: string}}}
  new: {type: object, enum: [{a: x}], properties: {a: {type: string}, b: {type: string, default: x}}}
  value: {a: x}

- name: a branch that is there twice
  old: {type: object, oneOf: [{required: [a]}, {required: [b]}], properties: {a: {type: string}, b: {type: string}}}
  new: {type: object, oneOf: [{required: [a]}, {required: [b]}, {required: [b]}], properties: {a: {type: string}, b: {type: string}}}
  value: {b: x}
