apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: restores.backup.example.com
spec:
  group: backup.example.com
  scope: Namespaced
  names:
    kind: Restore
    listKind: RestoreList
    plural: restores
    singular: restore
    shortNames: [rst]
    categories: [backups]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale:
          specReplicasPath: .spec.workers.replicas
          statusReplicasPath: .status.activeWorkers
          labelSelectorPath: .status.selector
      additionalPrinterColumns:
        - {name: Plan, type: string, jsonPath: .spec.source.plan}
        - {name: Phase, type: string, jsonPath: .status.phase}
        - {name: Workers, type: integer, jsonPath: .status.activeWorkers}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      selectableFields:
        - jsonPath: .status.phase
      schema:
        openAPIV3Schema:
          description: |-
            A Restore loads a snapshot into a database, once.

            You can add workers to a slow one while it runs:

                kubectl scale restore/<name> --replicas=8

            Rehearse before you need to: the [recovery drill](https://example.com/docs/drill)
            leaves the live database untouched.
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
              description: Which data to bring back, and where to put it.
              type: object
              required: [source, destination]
              properties:
                source:
                  description: The data to load, chosen by snapshot or by time.
                  type: object
                  required: [plan]
                  oneOf:
                    - required: [snapshot]
                    - required: [pointInTime]
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: source cannot change; create another Restore
                  properties:
                    plan:
                      description: The BackupPlan, in this namespace, that took the snapshot.
                      type: string
                      maxLength: 253
                    snapshot:
                      description: A snapshot's name, in the form <plan>-<timestamp>.
                      type: string
                      maxLength: 270
                      pattern: '^[-.a-z0-9]+-\d{14}$'
                      example: orders-20250314023000
                    pointInTime:
                      description: Picks the last snapshot that was finished before this moment.
                      type: string
                      format: date-time
                destination:
                  description: The server that receives the data. It must run the plan's engine.
                  type: object
                  required: [host]
                  properties:
                    host:
                      description: The server's DNS name.
                      type: string
                      format: hostname
                    username:
                      description: The account to log in with. It must be able to create tables.
                      type: string
                      default: restore
                    passwordSecretRef:
                      description: The account's password, from a Secret in this namespace.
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
                    overwrite:
                      description: |-
                        Drops existing tables that the snapshot also holds. Otherwise the
                        Restore fails, before it writes anything, if it finds one.
                      type: boolean
                      default: false
                engineOptions:
                  description: |-
                    Settings handed unchecked to the engine's loader. For PostgreSQL, you might use:

                    ```yaml
                    noOwner: true
                    session:
                      maintenance_work_mem: 1GB
                    ```
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  externalDocs:
                    description: Options for each engine
                    url: https://example.com/docs/engine-options
                afterRestore:
                  description: |-
                    A whole object, usually a Job, to create once the data is in place. Use it
                    to mask personal data or to run a smoke test.
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
                workers:
                  description: The pods that do the loading.
                  type: object
                  default: {}
                  properties:
                    replicas:
                      description: How many tables to load at once, one in each pod. Zero pauses the Restore.
                      type: integer
                      format: int32
                      default: 1
                      minimum: 0
                      maximum: 32
                    batchRows:
                      description: How many rows a worker writes in one transaction.
                      type: integer
                      default: 50000
                      minimum: 1000
                      maximum: 1000000
                      multipleOf: 1000
                    resources:
                      description: The CPU and memory of each worker.
                      type: object
                      properties:
                        requests:
                          description: What a node must set aside for the worker, by resource name.
                          type: object
                          additionalProperties:
                            anyOf:
                              - type: integer
                              - type: string
                            x-kubernetes-int-or-string: true
                        limits:
                          description: The most that the worker may use, by resource name.
                          type: object
                          additionalProperties:
                            anyOf:
                              - type: integer
                              - type: string
                            x-kubernetes-int-or-string: true
                        claims:
                          description: The pod's device claims that the worker can draw on.
                          type: array
                          x-kubernetes-list-type: map
                          x-kubernetes-list-map-keys: [name]
                          items:
                            type: object
                            required: [name]
                            properties:
                              name:
                                description: What the pod calls the claim.
                                type: string
                              request:
                                description: Narrows the claim to one of its requests.
                                type: string
                    tolerations:
                      description: Lets workers run on tainted nodes, such as those kept for databases.
                      type: array
                      items:
                        type: object
                        properties:
                          key:
                            description: Which taint to put up with. Leave it out to cover them all.
                            type: string
                          operator:
                            description: Use `Equal` to compare the taint with `value`, or `Exists` to skip that.
                            type: string
                          value:
                            description: What the taint must be set to under `Equal`.
                            type: string
                          effect:
                            description: Covers only taints with this effect, such as `NoSchedule`.
                            type: string
                          tolerationSeconds:
                            description: How long a worker may stay once its node gains a `NoExecute` taint.
                            type: integer
                            format: int64
            status:
              description: How far the Restore has come. The operator writes this.
              type: object
              properties:
                phase:
                  description: The stage reached. `Succeeded` and `Failed` are final.
                  type: string
                  enum: [Pending, Loading, Succeeded, Failed]
                activeWorkers:
                  description: How many workers are loading a table now.
                  type: integer
                  format: int32
                selector:
                  description: A label query that finds the workers, for autoscalers and `kubectl get pods -l`.
                  type: string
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
