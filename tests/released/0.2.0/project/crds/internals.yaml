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
