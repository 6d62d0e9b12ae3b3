//! The key `site.movedFrom`: the site that crdbook's takes the place of.

use crdbook_core::model::Release;
use crdbook_core::yaml::one_or_many;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a mapping with `generator`, `path` or `reference`"
)]
pub struct MovedFrom {
    /// What built the old site. See moving-a-site.md.
    pub generator: Option<Generator>,
    /// Where the old site had the folder of the pages, if not at `/`. See
    /// moving-a-site.md#addresses.
    #[serde(deserialize_with = "one_or_many")]
    pub path: Vec<String>,
    /// The pages of its API reference. They need not exist. See
    /// moving-a-site.md#the-old-api-reference.
    #[serde(deserialize_with = "one_or_many")]
    pub reference: Vec<String>,
    /// Where the old site had the pages of the release that this config is for, if it is for one.
    #[serde(skip)]
    pub paths_of_release: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Generator {
    Mkdocs,
    Hugo,
    Docusaurus,
    Mdbook,
}

impl MovedFrom {
    pub fn is_stated(&self) -> bool {
        self.generator.is_some() || !self.path.is_empty()
    }

    /// Lists those of its paths that are for the current pages.
    pub fn current_paths(&self) -> Vec<&str> {
        let all = self.path.iter().map(String::as_str);
        all.filter(|path| !path.contains('{')).collect()
    }

    /// Lists where the old site had the pages of a release. In a path, `{release}` stands for a name
    /// such as `v1.4.2`, `{version}` for `1.4.2`, and `{line}` for `1.4`.
    pub fn paths_of(&self, release: &Release) -> Vec<String> {
        let Some(version) = &release.version else {
            return Vec::new();
        };
        let with_places = self.path.iter().filter(|path| path.contains('{'));
        let filled = with_places.map(|path| {
            path.replace("{release}", &release.name)
                .replace("{version}", &version.to_string())
                .replace("{line}", &format!("{}.{}", version.major, version.minor))
        });
        filled.collect()
    }
}

impl Generator {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mkdocs => "MkDocs",
            Self::Hugo => "Hugo",
            Self::Docusaurus => "Docusaurus",
            Self::Mdbook => "mdBook",
        }
    }
}
