apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: apps.platform.example.com
spec:
  group: platform.example.com
  names:
    kind: App
    plural: apps
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        description: An App runs a container image, with a host name and a certificate.
        properties:
          spec:
            type: object
            description: What the App should be.
            required: [image]
            properties:
              host:
                type: string
                description: The host name at which it is reached.
              image:
                type: string
                description: The container image to run.
              replicas:
                type: integer
                description: How many copies run.
                minimum: 1
                default: 2
