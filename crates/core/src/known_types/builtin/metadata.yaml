# Only the types are here. What the values must look like is in validate/metadata.rs.
properties:
  name: &text {type: string}
  generateName: *text
  namespace: *text
  labels: {additionalProperties: *text}
  annotations: {additionalProperties: *text}
  finalizers: {items: *text}
  ownerReferences:
    items:
      required: [apiVersion, kind, name, uid]
      properties:
        apiVersion: {type: string, pattern: "^([^/]*/)?[^/]+$"}
        kind: &filled {type: string, minLength: 1}
        name: *filled
        uid: *filled
        controller: {type: boolean}
        blockOwnerDeletion: {type: boolean}
  uid: *text
  selfLink: *text
  resourceVersion: *text
  generation: {type: integer}
  creationTimestamp: &time {type: string, format: date-time}
  deletionTimestamp: *time
  deletionGracePeriodSeconds: {type: integer}
  managedFields:
    items:
      properties:
        manager: *text
        operation: *text
        apiVersion: *text
        time: *time
        fieldsType: *text
        fieldsV1: {x-kubernetes-preserve-unknown-fields: true}
        subresource: *text
