//! The `releases` section of the config.

use std::collections::BTreeMap;

use crdbook_core::yaml::one_or_many;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Hash, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of release settings, such as `tags`"
)]
pub struct ReleaseSettings {
    /// A glob of the git tags, or of a chart's versions, that are releases.
    pub tags: Option<String>,
    /// The git repository whose tags name the downloads of `url`, if no source names it.
    pub repository: Option<String>,
    /// The address of each release's CRDs, with `{release}` or `{version}` in it.
    pub url: Option<String>,
    /// The releases to download from `url`, beside those of `tags`.
    #[serde(deserialize_with = "one_or_many")]
    pub names: Vec<String>,
    /// A glob of folders or files, of which each is a release.
    pub folders: Option<String>,
    /// Releases by hand: a mapping from each name to its source.
    pub named: BTreeMap<String, String>,
    /// Include tags such as `v1.2.0-rc.1`.
    pub prereleases: bool,
    /// Where to look at a tag whose usual sources have no CRD.
    #[serde(deserialize_with = "one_or_many")]
    pub paths: Vec<String>,
    /// How many minor lines keep their full pages.
    pub keep: usize,
    /// Give each release the guides and samples of its tag. See
    /// releases.md#guides-of-each-release.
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
