apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        description: A Widget holds things.
        properties:
          spec:
            type: object
            description: What it should be.
            properties:
              size: {type: integer, description: How large.}
              colour: {type: string, description: What it looks like.}
