apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: repositories.storage.example.com
spec:
  group: storage.example.com
  scope: Cluster
  names:
    kind: Repository
    listKind: RepositoryList
    plural: repositories
    singular: repository
    shortNames: [repo]
    categories: [backups]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Snapshots, type: integer, jsonPath: .status.snapshots}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          description: |-
            A Repository is a place that holds snapshots: a bucket or an NFS share.

            Plans in many namespaces can share one without seeing its credentials, because
            the Secrets named here are read from the operator's own namespace.
          type: object
          required: [spec]
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: Where the storage is, and who may use it.
              type: object
              oneOf:
                - required: [s3]
                - required: [nfs]
              x-kubernetes-validations:
                - rule: has(self.encryptionKeySecretRef) == has(oldSelf.encryptionKeySecretRef)
                  message: encryption cannot be turned on or off after creation
              properties:
                s3:
                  description: Keeps snapshots in a bucket on any service that speaks the S3 protocol.
                  type: object
                  required: [bucket, endpoint]
                  properties:
                    bucket:
                      description: The bucket's name. The operator does not create it.
                      type: string
                      minLength: 3
                      maxLength: 63
                      pattern: '^[a-z0-9][-.a-z0-9]*[a-z0-9]$'
                      x-kubernetes-validations:
                        - rule: self == oldSelf
                          message: bucket cannot change; create another Repository
                    endpoint:
                      description: The address of the service, without the bucket's name.
                      type: string
                      format: uri
                      maxLength: 2048
                      example: https://objects.example.com
                      x-kubernetes-validations:
                        - rule: self.startsWith('https://')
                          message: endpoint must use HTTPS
                    storageClass:
                      description: The service's tier for new objects. Empty means the bucket's own setting.
                      type: string
                      default: ""
                    credentialsSecretRef:
                      description: |-
                        An access key, written as <key-id>:<secret>. Leave it out to use the
                        operator's own identity (see https://example.com/docs/identity).
                      type: object
                      required: [name, key]
                      x-kubernetes-map-type: atomic
                      properties:
                        name:
                          description: The Secret to read.
                          type: string
                          minLength: 1
                          maxLength: 253
                        key:
                          description: Which entry of the Secret's `data` holds the value.
                          type: string
                          pattern: '^[-._a-zA-Z0-9]+$'
                    tags:
                      description: Tags to put on each uploaded object, for cost reports.
                      type: object
                      minProperties: 1
                      maxProperties: 10
                      x-kubernetes-map-type: granular
                      additionalProperties:
                        type: string
                        maxLength: 256
                nfs:
                  description: Keeps snapshots on a network share that every node can mount.
                  type: object
                  required: [server, path]
                  properties:
                    server:
                      description: The file server's name or address.
                      type: string
                    path:
                      description: The exported folder. It cannot be the server's root.
                      type: string
                      allOf:
                        - pattern: '^/'
                        - not:
                            enum: ["/"]
                encryptionKeySecretRef:
                  description: |-
                    A 32-byte key that encrypts snapshots before they leave the cluster.

                    **Keep a copy outside the cluster.** Nothing can be restored without it.
                  type: object
                  required: [name, key]
                  x-kubernetes-map-type: atomic
                  properties:
                    name:
                      description: The Secret to read.
                      type: string
                      minLength: 1
                      maxLength: 253
                    key:
                      description: Which entry of the Secret's `data` holds the value.
                      type: string
                      pattern: '^[-._a-zA-Z0-9]+$'
                namespaceSelector:
                  description: The namespaces whose plans may write here. Leave it out to admit them all.
                  type: object
                  x-kubernetes-map-type: atomic
                  properties:
                    matchLabels:
                      description: Labels that an object must carry, each with exactly this value.
                      type: object
                      additionalProperties:
                        type: string
                    matchExpressions:
                      description: Further tests on labels. An object must pass them all.
                      type: array
                      x-kubernetes-list-type: atomic
                      items:
                        type: object
                        required: [key, operator]
                        properties:
                          key:
                            description: The label to test.
                            type: string
                          operator:
                            description: How to test it, with `In`, `NotIn`, `Exists` or `DoesNotExist`.
                            type: string
                          values:
                            description: What `In` and `NotIn` compare against. The other two tests take none.
                            type: array
                            x-kubernetes-list-type: atomic
                            items:
                              type: string
                quota:
                  description: A cap on the space that snapshots take up.
                  type: object
                  required: [size]
                  properties:
                    size:
                      description: The cap, in bytes or with a unit. Runs that would pass it fail.
                      anyOf:
                        - type: integer
                        - type: string
                      x-kubernetes-int-or-string: true
                      example: 500Gi
                    warnAt:
                      description: The fraction of `size` at which the `NearlyFull` condition turns true.
                      type: number
                      format: double
                      default: 0.8
                      minimum: 0
                      exclusiveMinimum: true
                      maximum: 1
                      exclusiveMaximum: true
            status:
              description: What the last scan of the storage found. The operator writes this.
              type: object
              properties:
                snapshots:
                  description: How many complete snapshots there are.
                  type: integer
                  format: int64
                usedBytes:
                  description: Their total size after compression.
                  type: integer
                  format: int64
                conditions:
                  description: What the operator last found, one entry for each aspect of health.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type:
                        description: The aspect that was checked, such as `Ready`.
                        type: string
                      status:
                        description: Whether it holds. `Unknown` means that the check has not finished.
                        type: string
                        enum: ["True", "False", Unknown]
                      reason:
                        description: A one-word cause that scripts can match, such as `BucketNotFound`.
                        type: string
                      message:
                        description: The cause in a sentence, with what to do about it.
                        type: string
                      lastTransitionTime:
                        description: When `status` took its present value.
                        type: string
                        format: date-time
