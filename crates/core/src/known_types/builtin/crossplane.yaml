# Each of the properties here holds the fields that Crossplane adds to one `spec` or `status`.
properties:
  compositeSpec:
    properties:
      crossplane:
        description: Settings for how Crossplane composes this resource.
        properties: &common
          compositionRef: &reference
            required: [name]
            properties:
              name: &text {type: string}
          compositionRevisionRef: *reference
          compositionSelector: &selector
            required: [matchLabels]
            properties:
              matchLabels: {additionalProperties: *text}
          compositionRevisionSelector: *selector
          compositionUpdatePolicy: &policy {type: string, enum: [Automatic, Manual]}
          resourceRefs:
            items:
              required: [apiVersion, kind]
              properties: &object {apiVersion: *text, kind: *text, name: *text, namespace: *text}

  legacyCompositeSpec:
    properties:
      <<: *common
      claimRef:
        required: [apiVersion, kind, name, namespace]
        properties: *object
      writeConnectionSecretToRef:
        required: [name, namespace]
        properties: {name: *text, namespace: *text}
      # Only Crossplane 1 has these two.
      environmentConfigRefs: &anything {x-kubernetes-preserve-unknown-fields: true}
      publishConnectionDetailsTo: *anything

  claimSpec:
    properties:
      compositionRef: *reference
      compositionRevisionRef: *reference
      compositionSelector: *selector
      compositionRevisionSelector: *selector
      compositionUpdatePolicy: *policy
      compositeDeletePolicy: {type: string, enum: [Background, Foreground]}
      resourceRef:
        required: [apiVersion, kind, name]
        properties: {apiVersion: *text, kind: *text, name: *text}
      writeConnectionSecretToRef: *reference
      publishConnectionDetailsTo: *anything

  status:
    properties:
      conditions: &conditions
        items:
          properties:
            type: *text
            status: *text
            reason: *text
            message: *text
            lastTransitionTime: &time {type: string, format: date-time}
            observedGeneration: {type: integer}

  legacyStatus:
    properties:
      conditions: *conditions
      claimConditionTypes: {items: *text}
      connectionDetails:
        properties:
          lastPublishedTime: *time
