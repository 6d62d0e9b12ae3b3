//! The kinds of Kubernetes itself, whose names an operator may use for its own kinds too.

#[rustfmt::skip]
const NAMES: [&str; 54] = [
    "APIService", "Binding", "CertificateSigningRequest", "ClusterRole", "ClusterRoleBinding",
    "Config", "ConfigMap", "ControllerRevision", "CronJob", "CSIDriver", "CSINode", "DaemonSet",
    "Deployment", "DeviceClass", "Endpoints", "EndpointSlice", "Event", "Eviction", "FlowSchema",
    "HorizontalPodAutoscaler", "Ingress", "IngressClass", "IPAddress", "Job", "Lease",
    "LimitRange", "List", "Namespace", "NetworkPolicy", "Node", "PersistentVolume",
    "PersistentVolumeClaim", "Pod", "PodDisruptionBudget", "PodTemplate", "PriorityClass",
    "ReplicaSet", "ReplicationController", "ResourceClaim", "ResourceClaimTemplate",
    "ResourceQuota", "ResourceSlice", "Role", "RoleBinding", "RuntimeClass", "Scale", "Secret",
    "Service", "ServiceAccount", "ServiceCIDR", "StatefulSet", "Status", "StorageClass",
    "VolumeAttachment",
];

/// Whether an object of this group and kind is likely to be one that every cluster knows.
pub fn is_built_in(group: &str, kind: &str) -> bool {
    is_reserved(group) && NAMES.contains(&kind)
}

fn is_reserved(group: &str) -> bool {
    !group.contains('.') || group.ends_with(".k8s.io")
}
