//! The sections of the config that say how sources are read.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;

use crdbook_core::util::fingerprint::hash_entries;
use crdbook_core::yaml::one_or_many;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct ChannelSources(#[serde(deserialize_with = "one_or_many")] pub Vec<String>);

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of Helm settings, such as `set`"
)]
pub struct Helm {
    /// Values files.
    #[serde(deserialize_with = "one_or_many")]
    pub values: Vec<PathBuf>,
    /// Single values, by dotted path.
    pub set: BTreeMap<String, serde_json::Value>,
    /// APIs that a chart finds in `.Capabilities`, such as `monitoring.coreos.com/v1`.
    #[serde(deserialize_with = "one_or_many")]
    pub api_versions: Vec<String>,
    /// The version of Kubernetes that a chart sees, such as `"1.34"`.
    pub kube_version: Option<String>,
    /// The namespace of the Helm release.
    pub namespace: Option<String>,
    /// The name of the Helm release.
    pub release_name: Option<String>,
    /// Reach an OCI registry without TLS.
    pub plain_http: bool,
}

impl Hash for Helm {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self {
            values,
            set,
            api_versions,
            kube_version,
            namespace,
            release_name,
            plain_http,
        } = self;
        (values, api_versions, kube_version).hash(state);
        (namespace, release_name, plain_http).hash(state);
        hash_entries(set.iter(), state);
    }
}

#[derive(Clone, Debug, Default, Hash, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping with `enableHelm`"
)]
pub struct Kustomize {
    /// Let kustomize run Helm for its `helmCharts`. See sources.md#kustomize.
    pub enable_helm: bool,
}

#[derive(Clone, Debug, Default, Hash, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping with `allKinds`"
)]
pub struct Cluster {
    /// Have `cluster:` read built-in kinds and aggregated APIs too. See kubernetes.md.
    pub all_kinds: bool,
}
