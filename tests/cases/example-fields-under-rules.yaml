# expect: the excerpt of each field is valid, or says that it is not. Each object below has a check that
# a plain way to its fields would break.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: harnesses.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Harness, plural: harnesses}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              emptyByDefault:
                type: array
                maxItems: 4
                default: []
                items:
                  type: object
                  x-kubernetes-validations: [{rule: has(self.url)}]
                  properties:
                    note: {type: string}
                    url: {type: string}
              pair:
                type: object
                x-kubernetes-validations: [{rule: "!has(self.ends) || self.ends.size() == 2"}]
                properties:
                  ends:
                    type: array
                    maxItems: 4
                    items:
                      type: object
                      x-kubernetes-validations: [{rule: "!has(self.port) || has(self.host)"}]
                      properties:
                        host: {type: string}
                        port: {type: integer}
              inBranch:
                type: array
                allOf: [{items: {properties: {code: {pattern: "^[0-9]+$"}}}}]
                items:
                  type: object
                  properties:
                    code: {type: string}
              fixed:
                type: object
                enum: [{side: left}]
                properties:
                  side: {type: string}
                  other: {type: string}
              large: {type: integer, format: int64, default: 9007199254740993}
