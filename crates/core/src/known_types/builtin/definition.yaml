# What one value alone can get wrong. The rest is in lint/rules/invalid_definition.
required: [spec]
properties:
  apiVersion: &text {type: string}
  kind: *text
  metadata: &anything {x-kubernetes-preserve-unknown-fields: true}
  status: *anything
  spec:
    required: [scope, versions]
    properties:
      group: *text
      scope: {type: string, enum: [Namespaced, Cluster]}
      preserveUnknownFields: &flag {type: boolean}
      names:
        properties:
          kind: *text
          listKind: *text
          plural: *text
          singular: *text
          shortNames: {items: *text}
          categories: {items: *text}
      versions:
        minItems: 1
        items:
          properties:
            name: *text
            served: *flag
            storage: *flag
            deprecated: *flag
            deprecationWarning: &filled {type: string, minLength: 1}
            schema:
              properties:
                openAPIV3Schema: *anything
            subresources:
              properties:
                status: {type: object}
                scale:
                  required: [specReplicasPath, statusReplicasPath]
                  properties:
                    specReplicasPath: *text
                    statusReplicasPath: *text
                    labelSelectorPath: *text
            additionalPrinterColumns:
              items:
                required: [name, type, jsonPath]
                properties:
                  name: *filled
                  type: {type: string, enum: [integer, number, string, boolean, date]}
                  format: *text
                  description: *text
                  priority: {type: integer}
                  jsonPath: *text
            selectableFields:
              maxItems: 8
              items:
                properties:
                  jsonPath: *text
      conversion:
        required: [strategy]
        properties:
          strategy: {type: string, enum: [None, Webhook]}
          webhook:
            properties:
              conversionReviewVersions: {items: *text, x-kubernetes-list-type: set}
              clientConfig:
                properties:
                  url: *text
                  caBundle: *text
                  service:
                    required: [name, namespace]
                    properties:
                      name: *filled
                      namespace: *filled
                      path: *text
                      port: {type: integer, minimum: 1, maximum: 65535}
