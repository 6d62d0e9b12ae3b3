//! The short names of Kubernetes' own kinds. A cluster knows them, but its document does not.

const SHORT_NAMES: [(&str, &str); 29] = [
    ("apiextensions.k8s.io/CustomResourceDefinition", "crd crds"),
    ("apps/DaemonSet", "ds"),
    ("apps/Deployment", "deploy"),
    ("apps/ReplicaSet", "rs"),
    ("apps/StatefulSet", "sts"),
    ("autoscaling/HorizontalPodAutoscaler", "hpa"),
    ("batch/CronJob", "cj"),
    ("certificates.k8s.io/CertificateSigningRequest", "csr"),
    ("core/ComponentStatus", "cs"),
    ("core/ConfigMap", "cm"),
    ("core/Endpoints", "ep"),
    ("core/Event", "ev"),
    ("core/LimitRange", "limits"),
    ("core/Namespace", "ns"),
    ("core/Node", "no"),
    ("core/PersistentVolume", "pv"),
    ("core/PersistentVolumeClaim", "pvc"),
    ("core/Pod", "po"),
    ("core/ReplicationController", "rc"),
    ("core/ResourceQuota", "quota"),
    ("core/Service", "svc"),
    ("core/ServiceAccount", "sa"),
    ("networking.k8s.io/IPAddress", "ip"),
    ("networking.k8s.io/Ingress", "ing"),
    ("networking.k8s.io/NetworkPolicy", "netpol"),
    ("policy/PodDisruptionBudget", "pdb"),
    ("scheduling.k8s.io/PriorityClass", "pc"),
    ("storage.k8s.io/StorageClass", "sc"),
    ("storage.k8s.io/VolumeAttributesClass", "vac"),
];

pub fn of(group: &str, kind: &str) -> Vec<String> {
    let key = format!("{group}/{kind}");
    let known = SHORT_NAMES.iter().find(|(own, _)| *own == key);
    let names = known.into_iter().flat_map(|(_, names)| names.split(' '));
    names.map(str::to_owned).collect()
}
