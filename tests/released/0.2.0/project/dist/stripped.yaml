---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  names: {kind: Gadget, plural: gadgets}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: internals.example.com}
spec:
  group: example.com
  names: {kind: Internal, plural: internals}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  names:
    kind: Widget
    plural: widgets
    shortNames:
    - wd
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".spec.size"
      name: Size
      type: integer
    deprecated: true
    name: v1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              mode:
                default: Safe
                enum:
                - Fast
                - Safe
                type: string
              ports:
                items:
                  properties:
                    log.level:
                      type: string
                  type: object
                type: array
              secret:
                type: string
              size:
                minimum: 1
                type: integer
            required:
            - size
            type: object
            x-kubernetes-validations:
            - message: it is too large
              rule: "self.size < 10"
          status:
            properties:
              phase:
                type: string
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        type: object
    served: false
    storage: false
