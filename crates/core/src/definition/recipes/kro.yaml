# What kro gives the CRD of every ResourceGraphDefinition. The descriptions are crdbook's.
spec: {group: kro.run, scope: Namespaced}

version:
  served: true
  storage: true
  subresources: {status: {}}
  additionalPrinterColumns:
    - {name: State, type: string, jsonPath: .status.state}
    - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}

status:
  description: What kro reports about the instance and its resources.
  type: object
  properties:
    state: {description: "How far kro has come, such as `ACTIVE`.", type: string}
    conditions:
      description: What kro has observed, such as whether all resources are ready.
      type: array
      items:
        type: object
        properties:
          type: {description: "What the condition is about, such as `Ready`.", type: string}
          status: {description: "`True`, `False` or `Unknown`.", type: string}
          reason: {description: "Why it has this status, in one word.", type: string}
          message: {description: "Why it has this status, for people to read.", type: string}
          lastTransitionTime: {description: When the status last changed., type: string}
          observedGeneration: {description: The generation of the instance that kro looked at., type: integer}
