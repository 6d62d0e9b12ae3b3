properties:
  externalDocs:
    properties:
      description: &text {type: string}
      url: *text
  x-kubernetes-list-map-keys: {items: *text}
  x-kubernetes-validations:
    items:
      properties:
        rule: *text
        message: *text
        messageExpression: *text
        fieldPath: *text
        optionalOldSelf: {type: boolean}
        reason:
          type: string
          enum: [FieldValueInvalid, FieldValueForbidden, FieldValueRequired, FieldValueDuplicate]
