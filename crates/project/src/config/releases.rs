//! The `releases` section of the config.

use std::collections::BTreeMap;

use crdbook_core::yaml::one_or_many;
use serde::Deserialize;

#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of release settings, such as `tags`"
)]
pub struct ReleaseSettings {
    /// A glob of git tags, or of a chart's versions.
    pub tags: Option<String>,
    /// The git repository that has the tags, where no source names it.
    pub repository: Option<String>,
    /// An address with a place for the name of a release.
    pub url: Option<String>,
    /// The releases to download from `url`, beside those of `tags`.
    #[serde(deserialize_with = "one_or_many")]
    pub names: Vec<String>,
    /// A glob of folders or files, of which each is a release.
    pub folders: Option<String>,
    pub named: BTreeMap<String, String>,
    pub prereleases: bool,
    /// Where the CRDs lived at tags that do not have them in the usual sources.
    #[serde(deserialize_with = "one_or_many")]
    pub paths: Vec<String>,
    /// How many minor lines keep full pages.
    pub keep: usize,
    /// Whether those also get the guides and the samples of their tags.
    pub guides: bool,
}

impl ReleaseSettings {
    /// With one of these, a part of `folders` matches more than one name.
    pub const WILDCARDS: [char; 3] = ['*', '?', '['];

    /// Whether its releases are folders or downloads, and so need no `sources`.
    pub fn has_own_files(&self) -> bool {
        self.folders.is_some() || self.url.is_some()
    }
}

impl Default for ReleaseSettings {
    fn default() -> Self {
        Self {
            tags: None,
            repository: None,
            url: None,
            names: Vec::new(),
            folders: None,
            named: BTreeMap::new(),
            prereleases: false,
            paths: Vec::new(),
            keep: 10,
            guides: false,
        }
    }
}
