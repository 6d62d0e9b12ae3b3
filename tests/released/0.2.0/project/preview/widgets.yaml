apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets, shortNames: [wd]}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    deprecated: true
    subresources: {status: {}}
    additionalPrinterColumns:
    - {name: Size, type: integer, jsonPath: .spec.size}
    schema:
      openAPIV3Schema:
        type: object
        description: A Widget holds things.
        properties:
          spec:
            type: object
            description: What it should be.
            required: [size]
            x-kubernetes-validations:
            - {rule: self.size < 10, message: it is too large}
            properties:
              size: {type: integer, description: How large., minimum: 1}
              mode: {type: string, description: How fast., enum: [Fast, Safe], default: Safe}
              turbo: {type: boolean, description: Faster still.}
              secret: {type: string, description: Hidden by the config.}
              ports:
                type: array
                description: Where it listens.
                items:
                  type: object
                  properties:
                    log.level: {type: string}
          status:
            type: object
            description: What it is.
            properties:
              phase: {type: string}
  - name: v1alpha1
    served: false
    storage: false
    schema:
      openAPIV3Schema: {type: object, description: An early Widget.}
