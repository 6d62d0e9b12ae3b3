# Values for those of Kubernetes' types of which the server demands more than their schemas do.
# An example takes them wherever the type stands, so each serves many kinds.
core.v1.Container: &container {name: app, image: "registry.example.com/app:1.0.0"}
meta.v1.LabelSelector: {matchLabels: &labels {app: example}}
core.v1.PodTemplateSpec: &template
  metadata: {labels: *labels}
  spec: {containers: [*container]}
apps.v1.ReplicaSetSpec: {selector: {matchLabels: *labels}, template: *template}
core.v1.ReplicationControllerSpec: {selector: *labels, template: *template}
core.v1.PersistentVolumeClaimSpec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
core.v1.ServiceSpec:
  selector: *labels
  ports: [{port: 80}]
batch.v1.JobSpec: &job
  template:
    spec: {containers: [*container], restartPolicy: Never}
batch.v1.JobTemplateSpec: {spec: *job}
networking.v1.IngressSpec:
  defaultBackend:
    service: {name: my-service, port: {number: 80}}
rbac.v1.RoleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
