# Each of the properties here holds the fields that Crossplane adds to one `spec` or `status`.
# The descriptions are crdbook's.
properties:
  compositeSpec:
    properties:
      crossplane:
        description: Settings for how Crossplane composes this resource.
        properties: &common
          compositionRef: &composition
            description: The Composition to use.
            <<: &reference
              required: [name]
              properties:
                name: &name {description: Its name., type: string}
          compositionRevisionRef: &revision
            description: The revision of the Composition to use.
            <<: *reference
          compositionSelector: &compositionSelector
            description: Chooses the Composition by its labels.
            <<: &selector
              required: [matchLabels]
              properties:
                matchLabels:
                  description: The labels that it must have.
                  additionalProperties: &text {type: string}
          compositionRevisionSelector: &revisionSelector
            description: Chooses the revision of the Composition by its labels.
            <<: *selector
          compositionUpdatePolicy: &policy
            description: Whether a new revision of the Composition is taken up by itself.
            type: string
            enum: [Automatic, Manual]
          resourceRefs:
            description: The resources that were composed. Crossplane sets this.
            items:
              required: [apiVersion, kind]
              properties: &object
                apiVersion: &apiVersion {description: Its API group and version., type: string}
                kind: &kind {description: Its kind., type: string}
                name: *name
                namespace: &namespace {description: Its namespace., type: string}

  legacyCompositeSpec:
    properties:
      <<: *common
      claimRef:
        description: The claim that this resource was made for. Crossplane sets this.
        required: [apiVersion, kind, name, namespace]
        properties: *object
      writeConnectionSecretToRef:
        description: &secret The Secret to which the connection details are written.
        required: [name, namespace]
        properties: {name: *name, namespace: *namespace}
      environmentConfigRefs:
        description: The EnvironmentConfigs that were chosen. Only Crossplane 1 has this.
        x-kubernetes-preserve-unknown-fields: true
      publishConnectionDetailsTo: &publish
        description: An outside store for the connection details. Only Crossplane 1 has this.
        x-kubernetes-preserve-unknown-fields: true

  claimSpec:
    properties:
      compositionRef: *composition
      compositionRevisionRef: *revision
      compositionSelector: *compositionSelector
      compositionRevisionSelector: *revisionSelector
      compositionUpdatePolicy: *policy
      compositeDeletePolicy:
        description: Whether deleting the claim waits until all composed resources are gone.
        type: string
        enum: [Background, Foreground]
      resourceRef:
        description: The composite resource behind this claim.
        required: [apiVersion, kind, name]
        properties: {apiVersion: *apiVersion, kind: *kind, name: *name}
      writeConnectionSecretToRef:
        description: *secret
        <<: *reference
      publishConnectionDetailsTo: *publish

  status:
    properties:
      conditions: &conditions
        description: What Crossplane has observed, such as whether the resource is ready.
        items:
          properties:
            type: {description: "What the condition is about, such as `Ready` or `Synced`.", type: string}
            status: {description: "`True`, `False` or `Unknown`.", type: string}
            reason: {description: "Why it has this status, in one word.", type: string}
            message: {description: "Why it has this status, for people to read.", type: string}
            lastTransitionTime: {description: When the status last changed., type: string, format: date-time}
            observedGeneration: {description: The generation that Crossplane looked at., type: integer}

  legacyStatus:
    properties:
      conditions: *conditions
      claimConditionTypes:
        description: The types of the conditions that are copied to the claim.
        items: *text
      connectionDetails:
        description: The state of the connection details.
        properties:
          lastPublishedTime: {description: When they were last written., type: string, format: date-time}
