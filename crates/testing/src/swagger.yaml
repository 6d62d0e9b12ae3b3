# A small document in the manner of Kubernetes' own, with each of its habits once.
swagger: "2.0"
info: {title: Kubernetes, version: unversioned}
paths:
  /api/v1/pods:
    get: &pod {x-kubernetes-group-version-kind: {group: "", version: v1, kind: Pod}}
  /api/v1/watch/pods: {get: *pod}
  /api/v1/namespaces/{namespace}/pods: {get: *pod, post: *pod, parameters: []}
  /api/v1/namespaces/{namespace}/pods/{name}: {get: *pod, put: *pod, delete: *pod}
  /api/v1/namespaces/{namespace}/pods/{name}/status: {put: *pod}
  /api/v1/namespaces/{namespace}/pods/{name}/exec:
    get: {x-kubernetes-group-version-kind: {group: "", version: v1, kind: PodExecOptions}}
  /api/v1/namespaces:
    post: &namespace {x-kubernetes-group-version-kind: {group: "", version: v1, kind: Namespace}}
  /api/v1/namespaces/{name}: {get: *namespace}
  /api/v1/namespaces/{name}/finalize: {put: *namespace}
  /apis/rbac.authorization.k8s.io/v1/clusterrolebindings:
    get: &binding
      x-kubernetes-group-version-kind: {group: rbac.authorization.k8s.io, version: v1, kind: ClusterRoleBinding}
    post: *binding
  /apis/forms/v1/forms:
    get: &form {x-kubernetes-group-version-kind: {group: forms, version: v1, kind: Form}}
    post: *form
  /apis/forms/v1beta1/forms:
    get: {x-kubernetes-group-version-kind: {group: forms, version: v1beta1, kind: Form}}
  /version/: {get: {}}
definitions:
  io.k8s.api.core.v1.Pod:
    description: Containers that run together.
    x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Pod}]
    type: object
    properties:
      apiVersion: &text {type: string}
      kind: *text
      metadata: &metadata {$ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}
      spec: {$ref: "#/definitions/io.k8s.api.core.v1.PodSpec", description: What is to run., default: {}}
  io.k8s.api.core.v1.PodList:
    x-kubernetes-group-version-kind: [{group: "", version: v1, kind: PodList}]
    properties:
      items: {type: array, items: {$ref: "#/definitions/io.k8s.api.core.v1.Pod"}}
  io.k8s.api.core.v1.PodSpec:
    description: The parts of a pod.
    type: object
    required: [containers]
    properties:
      containers:
        description: The containers to run.
        type: array
        items: {$ref: "#/definitions/io.k8s.api.core.v1.Container"}
        x-kubernetes-list-type: map
        x-kubernetes-list-map-keys: [name]
        x-kubernetes-patch-strategy: merge,retainKeys
        x-kubernetes-patch-merge-key: name
      dnsPolicy: {description: How names are looked up., type: string, enum: [Default, None]}
      tolerations:
        description: The taints that the pod puts up with.
        type: array
        items: {$ref: "#/definitions/io.k8s.api.core.v1.Toleration"}
  io.k8s.api.core.v1.Container:
    description: One program in a pod.
    type: object
    required: [name]
    properties:
      name: {description: What it is called., type: string, default: ""}
      image: {description: What it runs., type: string}
      imagePullPolicy: {description: When to fetch the image., type: string}
      protocol: {description: What it speaks., type: string, default: TCP}
      port: {$ref: "#/definitions/io.k8s.apimachinery.pkg.util.intstr.IntOrString", description: Where it listens.}
      extra: {$ref: "#/definitions/io.k8s.apimachinery.pkg.runtime.RawExtension", description: Anything else.}
      limits:
        description: What it may use.
        type: object
        additionalProperties: {$ref: "#/definitions/io.k8s.apimachinery.pkg.api.resource.Quantity"}
  io.k8s.api.core.v1.Toleration:
    description: Lets a pod run on a node with a taint.
    type: object
    properties:
      effect: {description: The effect of the taint., type: string}
      key: {description: The key of the taint. An empty one means any., type: string}
      operator: {description: How the value is compared., type: string}
      tolerationSeconds: {description: How long the pod may stay., type: integer, format: int64}
      value: {description: The value of the taint., type: string}
  io.k8s.api.core.v1.Namespace:
    description: A home for objects.
    x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Namespace}]
    properties: {metadata: *metadata}
  io.k8s.api.rbac.v1.ClusterRoleBinding:
    description: Gives someone a role.
    x-kubernetes-group-version-kind: [{group: rbac.authorization.k8s.io, version: v1, kind: ClusterRoleBinding}]
    required: [roleRef]
    properties:
      metadata: *metadata
      roleRef: {$ref: "#/definitions/io.k8s.api.rbac.v1.RoleRef"}
  io.k8s.api.rbac.v1.RoleRef:
    description: Names a role.
    required: [apiGroup, kind, name]
    properties: {apiGroup: *text, kind: *text, name: *text}
  io.k8s.api.forms.v1.Form:
    description: Something to fill in.
    x-kubernetes-group-version-kind: [{group: forms, version: v1, kind: Form}]
    properties:
      metadata: *metadata
      body: {$ref: "#/definitions/io.k8s.api.forms.v1.Part"}
  io.k8s.api.forms.v1beta1.Form:
    description: "Something to fill in. Deprecated: use v1."
    x-kubernetes-group-version-kind: [{group: forms, version: v1beta1, kind: Form}]
    properties: {metadata: *metadata}
  io.k8s.api.forms.v1.Part:
    description: A piece of a form.
    required: [title]
    properties:
      title: *text
      parts: {type: array, items: {$ref: "#/definitions/io.k8s.api.forms.v1.Part"}}
  io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta:
    description: What every object has.
    properties:
      name: *text
      labels: {type: object, additionalProperties: *text}
  io.k8s.apimachinery.pkg.apis.meta.v1.DeleteOptions:
    x-kubernetes-group-version-kind:
      - {group: "", version: v1, kind: DeleteOptions}
      - {group: forms, version: v1, kind: DeleteOptions}
    properties: {dryRun: *text}
  io.k8s.apimachinery.pkg.api.resource.Quantity: {description: An amount., type: string}
  io.k8s.apimachinery.pkg.util.intstr.IntOrString: {type: string, format: int-or-string}
  io.k8s.apimachinery.pkg.runtime.RawExtension: {type: object}
