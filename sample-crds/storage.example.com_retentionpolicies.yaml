apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: retentionpolicies.storage.example.com
spec:
  group: storage.example.com
  scope: Namespaced
  names:
    kind: RetentionPolicy
    listKind: RetentionPolicyList
    plural: retentionpolicies
    singular: retentionpolicy
    shortNames: [retention]
    categories: [backups]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Dry run, type: boolean, jsonPath: .spec.dryRun}
        - {name: Expired, type: integer, jsonPath: .status.expiredSnapshots}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          description: |-
            A RetentionPolicy deletes snapshots that are no longer worth their space.

            A snapshot stays as long as any of these is true:

            - A policy that selects its plan keeps it.
            - No policy selects its plan.
            - A Restore is reading it.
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
              description: Which plans the policy covers, and which of their snapshots to keep.
              type: object
              required: [planSelector]
              anyOf:
                - required: [keepLast]
                - required: [keepWithin]
                - required: [tiers]
              properties:
                planSelector:
                  description: The BackupPlans to cover in this namespace. Set it to `{}` for all of them.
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
                keepLast:
                  description: Keeps this many of each plan's newest snapshots, however old they are.
                  type: integer
                  format: int32
                  minimum: 1
                keepWithin:
                  description: Keeps every snapshot younger than this.
                  type: string
                  format: duration
                  example: 72h
                  x-kubernetes-validations:
                    - rule: self >= duration('1h')
                      message: keepWithin must be at least an hour
                tiers:
                  description: Thins out older snapshots, so that one remains for each day, week, month or year.
                  type: array
                  minItems: 1
                  maxItems: 4
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [period]
                  items:
                    description: A tier keeps the last snapshot of each recent period.
                    type: object
                    required: [period, count]
                    properties:
                      period:
                        description: The calendar unit, in UTC. Weeks begin on Monday.
                        type: string
                        enum: [Day, Week, Month, Year]
                      count:
                        description: How many periods to reach back.
                        type: integer
                        format: int32
                        minimum: 1
                        maximum: 366
                holdUntil:
                  title: Legal hold
                  description: Nothing is deleted before this date. Set it to `null` to lift the hold.
                  type: string
                  format: date
                  nullable: true
                  example: "2030-12-31"
                dryRun:
                  description: Counts the snapshots that would go, and deletes none.
                  type: boolean
                  default: false
            status:
              description: The outcome of the last sweep. The operator writes this.
              type: object
              properties:
                expiredSnapshots:
                  description: How many snapshots the sweep deleted, or would have in a dry run.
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
