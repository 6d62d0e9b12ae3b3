//! `crdbook.yaml`. After `read`, its paths are usable from the current folder.

mod read;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;

use serde::{Deserialize, Deserializer};

use crate::memo::{Fingerprint, hash_entries};
use crate::model::{FieldPattern, KindPattern, LintRule};

pub use read::{FILE_NAME, find, read};

/// The folder that `build` writes, unless the config or a flag names another.
pub const DEFAULT_SITE: &str = "site";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of settings"
)]
pub struct Config {
    /// The file that was read, if there is one.
    #[serde(skip)]
    pub file: Option<PathBuf>,
    /// What the config's paths are relative to. Empty for the current folder.
    #[serde(skip)]
    pub folder: PathBuf,
    pub title: Option<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub sources: Vec<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub exclude_files: Vec<String>,
    pub helm: Helm,
    pub kustomize: Kustomize,
    #[serde(deserialize_with = "one_or_many")]
    pub kinds: Vec<KindPattern>,
    #[serde(deserialize_with = "one_or_many")]
    pub exclude_kinds: Vec<KindPattern>,
    #[serde(deserialize_with = "one_or_many")]
    pub hide: Vec<FieldPattern>,
    #[serde(deserialize_with = "one_or_many")]
    pub examples: Vec<PathBuf>,
    pub site: Site,
    pub markdown: Markdown,
    pub lint: Lint,
    pub releases: Releases,
}

impl Config {
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or("API reference")
    }

    /// Changes whenever a setting does that decides what a source yields.
    pub fn source_settings(&self) -> Fingerprint {
        Fingerprint::of(&(&self.exclude_files, &self.helm, &self.kustomize))
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of Helm settings, such as `set`"
)]
pub struct Helm {
    #[serde(deserialize_with = "one_or_many")]
    pub values: Vec<PathBuf>,
    pub set: BTreeMap<String, serde_json::Value>,
    /// What `.Capabilities.APIVersions` holds, beside Kubernetes' own.
    #[serde(deserialize_with = "one_or_many")]
    pub api_versions: Vec<String>,
    pub kube_version: Option<String>,
    pub namespace: Option<String>,
    pub release_name: Option<String>,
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
        } = self;
        (values, api_versions, kube_version, namespace, release_name).hash(state);
        hash_entries(set.iter(), state);
    }
}

#[derive(Clone, Debug, Default, Hash, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping with `enableHelm`"
)]
pub struct Kustomize {
    pub enable_helm: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of site settings, such as `output`"
)]
pub struct Site {
    pub output: Option<PathBuf>,
    pub base_url: Option<String>,
    pub theme: Option<Theme>,
    pub logo: Option<PathBuf>,
    pub accent: Option<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub css: Vec<PathBuf>,
    pub pages: Option<PathBuf>,
    pub coverage: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub enum Theme {
    Default,
    Plain,
    Folder(PathBuf),
}

impl From<String> for Theme {
    fn from(text: String) -> Self {
        match text.as_str() {
            "default" => Self::Default,
            "plain" => Self::Plain,
            _ => Self::Folder(text.into()),
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of Markdown settings, such as `output`"
)]
pub struct Markdown {
    pub output: Option<PathBuf>,
    pub split: bool,
    pub index: Option<String>,
    pub flavor: Flavor,
    pub kubernetes_types: KubernetesTypes,
    pub front_matter: Option<serde_json::Map<String, serde_json::Value>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Flavor {
    /// Reads well on GitHub and in a diff
    #[default]
    Github,
    /// Survives Docusaurus, MkDocs, Hugo and Jekyll
    Portable,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum KubernetesTypes {
    /// Link to the Kubernetes API reference
    #[default]
    Link,
    /// Write their tables too
    Expand,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of lint settings, such as `rules`"
)]
pub struct Lint {
    pub min_coverage: Option<f64>,
    pub rules: BTreeMap<LintRule, Level>,
    #[serde(deserialize_with = "one_or_many")]
    pub ignore: Vec<FieldPattern>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Off,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of release settings, such as `tags`"
)]
pub struct Releases {
    pub tags: Option<String>,
    pub named: BTreeMap<String, String>,
    pub prereleases: bool,
    /// Where the CRDs lived at tags that do not have them in the usual sources.
    #[serde(deserialize_with = "one_or_many")]
    pub paths: Vec<String>,
    /// How many minor lines keep full pages.
    pub keep: usize,
}

impl Default for Releases {
    fn default() -> Self {
        Self {
            tags: None,
            named: BTreeMap::new(),
            prereleases: false,
            paths: Vec::new(),
            keep: 10,
        }
    }
}

/// Takes `key: item` as `key: [item]`.
fn one_or_many<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    use serde::de::{self, IntoDeserializer};
    struct Visitor<T>(std::marker::PhantomData<T>);

    impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Visitor<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a string or a list of strings")
        }

        fn visit_unit<E: de::Error>(self) -> Result<Vec<T>, E> {
            Ok(Vec::new())
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
            T::deserialize(text.into_deserializer()).map(|item| vec![item])
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
            Vec::deserialize(de::value::SeqAccessDeserializer::new(items))
        }
    }
    deserializer.deserialize_any(Visitor(std::marker::PhantomData))
}
