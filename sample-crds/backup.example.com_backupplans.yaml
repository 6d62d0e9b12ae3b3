apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backupplans.backup.example.com
spec:
  group: backup.example.com
  scope: Namespaced
  names:
    kind: BackupPlan
    listKind: BackupPlanList
    plural: backupplans
    singular: backupplan
    shortNames: [bp, plan]
    categories: [backups]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Schedule, type: string, jsonPath: .spec.schedule}
        - {name: Suspended, type: boolean, jsonPath: .spec.suspend}
        - {name: Repository, type: string, jsonPath: .spec.repository.name, priority: 1}
        - name: Last success
          description: How long ago the newest snapshot was finished.
          type: date
          jsonPath: .status.lastSuccessTime
      selectableFields:
        - jsonPath: .spec.repository.name
        - jsonPath: .spec.target.engine
      schema:
        openAPIV3Schema:
          description: |-
            A BackupPlan copies a database to a Repository on a schedule.

            Each run takes three steps:

            1. Connect to the database and open a consistent view of it.
            2. Upload that view as a snapshot named <plan>-<timestamp>.
            3. Read the snapshot back and compare checksums.

            Deleting a plan keeps its snapshots. To get the data back, create a Restore.
          externalDocs:
            description: Planning your backups
            url: https://example.com/docs/plans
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
              description: What to back up, when, and where to keep it.
              type: object
              required: [schedule, repository, target]
              properties:
                schedule:
                  description: |-
                    When runs start, as five cron fields read in UTC:

                    ```text
                    30 2 * * *     every night at 02:30
                    0 */6 * * *    every six hours
                    ```

                    A run is skipped if the one before it is still going. For more
                    recipes, see https://example.com/docs/schedules.
                  type: string
                  minLength: 9
                  maxLength: 100
                  example: "30 2 * * *"
                suspend:
                  description: Holds back new runs. One that has already begun is left to finish.
                  type: boolean
                  default: false
                retries:
                  description: How many more times to try a failed run before waiting for the next.
                  type: integer
                  format: int32
                  default: 0
                  minimum: 0
                  maximum: 10
                compression:
                  description: |-
                    How to shrink the data before it is uploaded:

                    - `Zstd` gives the smallest snapshots.
                    - `LZ4` uses the least CPU.
                    - `None` suits data that is compressed already.
                  type: string
                  enum: [Zstd, LZ4, None]
                  default: Zstd
                repository:
                  description: Where the snapshots go.
                  type: object
                  required: [name]
                  properties:
                    name:
                      description: The Repository to write to. It must admit this plan's namespace.
                      type: string
                      minLength: 1
                      maxLength: 253
                    prefix:
                      description: The folder inside the Repository. Left out, it is <namespace>/<plan>.
                      type: string
                      pattern: '^[a-z0-9][-a-z0-9/]*$'
                target:
                  description: The database to copy, and how to reach it.
                  type: object
                  required: [engine, host]
                  x-kubernetes-validations:
                    - rule: "!has(self.schemas) || self.engine == 'PostgreSQL'"
                      message: schemas can be chosen only for PostgreSQL
                  properties:
                    engine:
                      description: The database software, which decides the format of the snapshots.
                      type: string
                      enum: [PostgreSQL, MySQL, MongoDB]
                      x-kubernetes-validations:
                        - rule: self == oldSelf
                          message: engine cannot change; create another plan
                    host:
                      description: The server's DNS name. Name a replica to spare the primary the load.
                      type: string
                      format: hostname
                      example: orders-replica.shop.svc
                    port:
                      description: A port number, or the name of a Service port. Left out, it is the engine's usual one.
                      x-kubernetes-int-or-string: true
                      example: 5432
                    schemas:
                      description: The schemas to copy. Leave it out to copy them all.
                      type: array
                      minItems: 1
                      maxItems: 64
                      x-kubernetes-list-type: set
                      items:
                        description: A schema's name, or a glob such as tenant_*.
                        type: string
                        minLength: 1
                        maxLength: 63
                    username:
                      description: The account to log in with. Read access is enough.
                      type: string
                      default: backup
                    passwordSecretRef:
                      description: The account's password, from a Secret in the plan's namespace.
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
                    tlsConfig:
                      description: Encrypts the connection. Set it to `{}` to trust the system's authorities.
                      type: object
                      not:
                        required: [ca, insecureSkipVerify]
                      properties:
                        ca:
                          description: The PEM certificate of the authority that signed the server's own.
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
                        insecureSkipVerify:
                          description: |-
                            Accepts any certificate that the server offers.

                            Deprecated: set `ca` to the server's own certificate instead.
                          type: boolean
            status:
              description: How recent runs went. The operator writes this.
              type: object
              properties:
                lastSuccessTime:
                  description: When the newest snapshot was finished.
                  type: string
                  format: date-time
                nextRunTime:
                  description: When the next run is due, or `null` while the plan is suspended.
                  type: string
                  format: date-time
                  nullable: true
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
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: backup.example.com/v1beta1 BackupPlan is deprecated; use backup.example.com/v1
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          description: |-
            A BackupPlan copies a database to a Repository on a schedule.

            To move a manifest to `v1`:

            - Rename `paused` to `suspend`, and `repositoryName` to `repository.name`.
            - Set `schedule`, which no longer has a default.
            - Replace `Gzip` compression with `Zstd`, and keep `retries` to 10 or fewer.

            The [migration guide](https://example.com/docs/migrate-to-v1) has a worked example.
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
              description: What to back up, when, and where to keep it.
              type: object
              required: [repositoryName, target]
              properties:
                schedule:
                  description: When runs start, as five cron fields read in UTC.
                  type: string
                  default: "0 0 * * *"
                paused:
                  description: Holds back new runs. One that has already begun is left to finish.
                  type: boolean
                  default: false
                retries:
                  description: How many more times to try a failed run before waiting for the next.
                  type: integer
                  format: int32
                  default: 3
                  minimum: 0
                compression:
                  description: How to shrink the data before it is uploaded.
                  type: string
                  enum: [Gzip, Zstd, None]
                  default: Gzip
                repositoryName:
                  description: The Repository to write to.
                  type: string
                target:
                  description: The database to copy, and how to reach it.
                  type: object
                  required: [engine, host]
                  properties:
                    engine:
                      description: The database software, which decides the format of the snapshots.
                      type: string
                      enum: [PostgreSQL, MySQL]
                    host:
                      description: The server's DNS name.
                      type: string
                    port:
                      description: A port number. Left out, it is the engine's usual one.
                      type: integer
                    passwordSecretRef:
                      description: The password of the `backup` account, from a Secret in the plan's namespace.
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
            status:
              description: How recent runs went. The operator writes this.
              type: object
              properties:
                lastSuccessTime:
                  description: When the newest snapshot was finished.
                  type: string
                  format: date-time
    - name: v1alpha1
      served: false
      storage: false
      schema:
        openAPIV3Schema:
          description: A BackupPlan dumps one PostgreSQL database to a bucket at a fixed interval.
          type: object
          properties:
            spec:
              description: The database, the bucket and the interval.
              type: object
              properties:
                host:
                  description: The server's DNS name.
                  type: string
                bucket:
                  description: The S3 bucket that takes the dumps.
                  type: string
                intervalHours:
                  description: The hours between one dump and the next.
                  type: integer
