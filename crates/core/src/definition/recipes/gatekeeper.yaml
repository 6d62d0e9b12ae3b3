# What Gatekeeper gives the CRD of every constraint. The descriptions are crdbook's.
spec: {group: constraints.gatekeeper.sh, scope: Cluster}
names: {categories: [constraint, constraints]}

versions:
  - &version
    name: v1beta1
    served: true
    storage: true
    subresources: {status: {}}
    additionalPrinterColumns:
      - {name: enforcement-action, type: string, jsonPath: .spec.enforcementAction}
      - {name: total-violations, type: integer, jsonPath: .status.totalViolations}
  - {<<: *version, name: v1alpha1, storage: false}

root:
  type: object
  properties:
    metadata:
      type: object
      properties:
        name: {type: string, maxLength: 63}
    status:
      description: What Gatekeeper has found, such as the objects that its last audit objected to.
      x-kubernetes-preserve-unknown-fields: true
    spec:
      description: Which objects are checked, with which values, and what happens to one that fails.
      type: object
      properties:
        enforcementAction:
          description: What happens to an object that fails, such as `deny`, `warn`, `dryrun` or `scoped`.
          type: string
          default: deny
        scopedEnforcementActions:
          description: With the action `scoped`, what happens at each point of enforcement.
          type: array
          items:
            type: object
            properties:
              action: {description: What happens to an object that fails there., type: string}
              enforcementPoints:
                description: Where the action is taken.
                type: array
                items:
                  type: object
                  properties:
                    name: {description: "A name such as `audit.gatekeeper.sh`, or `*`.", type: string}
        match:
          description: Which objects are checked. An object must meet every condition that is set.
          type: object
          properties:
            kinds:
              description: The object must be of one of these kinds.
              type: array
              items:
                type: object
                properties:
                  apiGroups:
                    description: The API groups. The core group is an empty string, and `*` is any.
                    type: array
                    items: &text {type: string}
                  kinds: {description: "The names of the kinds, or `*`.", type: array, items: *text}
            name:
              description: The name of the object. It may start or end with `*`.
              <<: &wildcard {type: string, pattern: '^\*?[-:a-z0-9]*\*?$'}
            namespaces:
              description: An object in a namespace must be in one of these. Each may start or end with `*`.
              type: array
              items: *wildcard
            excludedNamespaces:
              description: An object in one of these namespaces is not checked.
              type: array
              items: *wildcard
            scope:
              description: "`Cluster` or `Namespaced`, to check only objects of that scope. `*` is both."
              type: string
            source:
              description: Whether to check the objects that are sent, those that Gatekeeper expands them to, or all.
              type: string
              enum: [All, Generated, Original]
            labelSelector:
              description: The labels that the object must have.
              <<: &selector
                type: object
                x-kubernetes-map-type: atomic
                properties:
                  matchLabels:
                    description: Labels that must be there, with these values.
                    type: object
                    additionalProperties: *text
                  matchExpressions:
                    description: Conditions on labels, which must all hold.
                    type: array
                    x-kubernetes-list-type: atomic
                    items:
                      type: object
                      required: [key, operator]
                      properties:
                        key: {description: The name of the label., type: string}
                        operator: {description: "`In`, `NotIn`, `Exists` or `DoesNotExist`.", type: string}
                        values:
                          description: The values that `In` and `NotIn` compare with.
                          type: array
                          x-kubernetes-list-type: atomic
                          items: *text
            namespaceSelector:
              description: The labels that the object's namespace must have.
              <<: *selector
