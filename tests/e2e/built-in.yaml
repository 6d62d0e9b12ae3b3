# Objects of Kubernetes' own kinds that the server takes. They set many fields that a schema requires.
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop, labels: {app: shop}}
spec:
  replicas: 2
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 1}}
  selector:
    matchLabels: {app: shop}
    matchExpressions: [{key: app, operator: Exists}]
  template:
    metadata: {labels: {app: shop}, creationTimestamp: "2020-01-01T1:02:03,5Z"}
    spec:
      restartPolicy: Always
      dnsPolicy: ClusterFirst
      os: {name: linux}
      preemptionPolicy: Never
      hostAliases: [{ip: 192.0.2.1, hostnames: [till]}]
      readinessGates: [{conditionType: example.com/ready}]
      schedulingGates: [{name: example.com/wait}]
      imagePullSecrets: [{name: login}]
      resourceClaims: [{name: card, resourceClaimName: card}]
      tolerations: [{key: spot, operator: Equal, value: "yes", effect: NoSchedule}]
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: Honor}
      securityContext:
        fsGroupChangePolicy: OnRootMismatch
        sysctls: [{name: kernel.shm_rmid_forced, value: "0"}]
        seccompProfile: {type: RuntimeDefault}
        appArmorProfile: {type: RuntimeDefault}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: Exists}]}]
          preferredDuringSchedulingIgnoredDuringExecution:
            - {weight: 1, preference: {matchExpressions: [{key: disk, operator: Exists}]}}
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - {weight: 1, podAffinityTerm: {topologyKey: zone}}
      containers:
        - name: shop
          image: registry.example.com/shop:1
          imagePullPolicy: Always
          terminationMessagePolicy: File
          args: [serve]
          ports: [{containerPort: 8080, protocol: TCP}]
          resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
          resources: {limits: {cpu: 0.5, memory: 1Gi}, claims: [{name: card}]}
          env:
            - {name: MODE, value: fast}
            - {name: MODE, value: slow}
            - {name: A, valueFrom: {secretKeyRef: {name: login, key: a}}}
            - {name: B, valueFrom: {configMapKeyRef: {name: settings, key: b}}}
            - {name: C, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: D, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1}}}
          volumeMounts: [{name: data, mountPath: /data, mountPropagation: None}]
          volumeDevices: [{name: disk, devicePath: /dev/disk}]
          livenessProbe:
            httpGet: {port: 8080, scheme: HTTP, httpHeaders: [{name: Probe, value: live}]}
          readinessProbe: {tcpSocket: {port: http}}
          startupProbe: {grpc: {port: 9090}}
          lifecycle: {stopSignal: SIGTERM, preStop: {sleep: {seconds: 1}}}
      volumes:
        - {name: data, hostPath: {path: /srv, type: Directory}}
        - {name: disk, persistentVolumeClaim: {claimName: disk}}
        - {name: shared, nfs: {server: files.example.com, path: /shop}}
        - {name: keys, csi: {driver: keys.example.com}}
        - {name: settings, configMap: {name: settings, items: [{key: a, path: a.txt}]}}
        - {name: own, downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}
        - {name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}
        - name: scratch
          ephemeral:
            volumeClaimTemplate:
              spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: till}
spec:
  automountServiceAccountToken: false
  containers: [{name: till, image: registry.example.com/till:1}]
status: {phase: Pending, conditions: [{type: Ready, status: "False"}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: store}
spec:
  podManagementPolicy: Parallel
  updateStrategy: {type: OnDelete}
  selector: {matchLabels: {app: store}}
  template:
    metadata: {labels: {app: store}}
    spec: {containers: [{name: store, image: registry.example.com/store:1}]}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], volumeMode: Filesystem, resources: {requests: {storage: 1Gi}}}
      status: {phase: Pending}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: store}
spec:
  updateStrategy: {type: OnDelete}
  selector: {matchLabels: {app: store}}
  template:
    metadata: {labels: {app: store}}
    spec: {containers: [{name: store, image: registry.example.com/store:1}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: store}
spec:
  selector: {matchLabels: {app: store}}
  template:
    metadata: {labels: {app: store}}
    spec: {containers: [{name: store, image: registry.example.com/store:1}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: count}
spec:
  schedule: "0 2 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 2
      podReplacementPolicy: Failed
      podFailurePolicy:
        rules:
          - {action: FailJob, onExitCodes: {operator: In, values: [2]}}
          - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
      template:
        spec: {restartPolicy: Never, containers: [{name: count, image: registry.example.com/count:1}]}
---
apiVersion: v1
kind: Service
metadata: {name: shop}
spec:
  type: NodePort
  sessionAffinity: None
  externalTrafficPolicy: Local
  internalTrafficPolicy: Local
  ipFamilyPolicy: SingleStack
  ipFamilies: [IPv4]
  ports: [{port: 80, targetPort: http, protocol: TCP}]
---
apiVersion: v1
kind: Secret
metadata: {name: login}
data: {a: c2VjcmV0, empty: "", wrapped: "c2Vj\ncmV0\n"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {a: "1", b: null}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  persistentVolumeReclaimPolicy: Retain
  csi: {driver: disks.example.com, volumeHandle: one}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  local: {path: /mnt}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: copy}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: PersistentVolumeClaim, name: disk}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits}
spec: {limits: [{type: Container, max: {cpu: 2}}]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota}
spec:
  hard: {pods: 10}
  scopes: [NotTerminating]
  scopeSelector: {matchExpressions: [{scopeName: BestEffort, operator: Exists}]}
---
apiVersion: v1
kind: Node
metadata: {name: one}
spec: {taints: [{key: spot, effect: NoSchedule}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "shop:reader"}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: "shop:reader"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: shop}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "shop:reader"}
roleRef: {kind: ClusterRole, name: view}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop}
spec:
  rules:
    - http:
        paths: [{path: /, pathType: Prefix, backend: {service: {name: shop, port: {number: 80}}}}]
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: edge}
spec: {controller: example.com/edge, parameters: {kind: Settings, name: edge}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: shop}
spec:
  podSelector: {}
  policyTypes: [Ingress]
  ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/24}}], ports: [{port: 80, protocol: TCP}]}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: shop}
addressType: IPv4
endpoints: [{addresses: [10.0.0.1]}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: shop}
spec: {minAvailable: 50%, unhealthyPodEvictionPolicy: AlwaysAllow}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
  maxReplicas: 5
  behavior: {scaleDown: {policies: [{type: Pods, value: 1, periodSeconds: 60}]}}
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}
    - {type: Pods, pods: {metric: {name: orders}, target: {type: AverageValue, averageValue: 10}}}
    - {type: External, external: {metric: {name: queue}, target: {type: Value, value: 10}}}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
  maxReplicas: 5
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: urgent}
value: 10
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disks.example.com
reclaimPolicy: Retain
volumeBindingMode: Immediate
allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a]}]}]
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: disks.example.com}
spec: {tokenRequests: [{audience: disks}]}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: safe}
handler: safe
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: shop}
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    matchPolicy: Exact
    clientConfig: {caBundle: "\n", service: {name: shop, namespace: default}}
    matchConditions: [{name: always, expression: "true"}]
    rules: [{apiGroups: [example.com], apiVersions: [v1], resources: [widgets], operations: [CREATE], scope: "*"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: shop}
webhooks:
  - name: change.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    reinvocationPolicy: Never
    clientConfig: {url: "https://example.com/change"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: shop}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [example.com], apiVersions: [v1], resources: [widgets], operations: [CREATE]}]
  variables: [{name: fine, expression: "true"}]
  validations: [{expression: "true"}]
  auditAnnotations: [{key: seen, valueExpression: "'yes'"}]
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.sales.example.com}
spec: {group: sales.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10}
---
apiVersion: authentication.k8s.io/v1
kind: TokenReview
spec: {token: unknown}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tills.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Till, plural: tills}
  conversion: {strategy: None}
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns: [{name: Sum, type: integer, jsonPath: .sum}]
      subresources: {status: {}, scale: {specReplicasPath: .spec.count, statusReplicasPath: .status.count}}
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations: [{rule: "true"}]
          properties: {sum: {type: integer, default: 1, minimum: 0.5, nullable: true}}
    - {name: v2, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
