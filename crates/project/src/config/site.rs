//! The `site` section of the config.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crdbook_core::diagnostic::Position;
use crdbook_core::yaml::one_or_many;
use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::mkdocs::MkdocsConfig;
use super::nav::{Nav, NavEntry};
use super::redirects::Redirects;
use super::{DEFAULT_SITE, Generator, MovedFrom};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of site settings, such as `output`"
)]
pub struct SiteSettings {
    /// The folder that `build` writes.
    #[schemars(extend("default" = DEFAULT_SITE))]
    pub output: Option<PathBuf>,
    /// Where the site is published, for the sitemap, `404.html` and the schemas' addresses.
    pub base_url: Option<String>,
    /// `default`, `plain`, or the folder of your own theme. See themes.md.
    #[schemars(extend("default" = "default"))]
    pub theme: Option<ThemeChoice>,
    /// An image for the header.
    pub logo: Option<PathBuf>,
    /// Another logo for the dark scheme.
    pub logo_dark: Option<PathBuf>,
    /// An image for the browser's tab, if not the logo.
    pub favicon: Option<PathBuf>,
    /// A CSS colour for links, in quotes: `"#0a7c66"`.
    pub accent: Option<String>,
    #[serde(skip)]
    pub accent_position: Option<Position>,
    /// Further style sheets.
    #[serde(deserialize_with = "one_or_many")]
    pub css: Vec<PathBuf>,
    /// The repository's web page, for links to it and to the source of each page.
    pub repository: Option<String>,
    /// The branch for links to the repository. Without it, that is the remote's default, or else `main`
    /// or `master`.
    pub branch: Option<String>,
    /// Links for the header: a mapping from each title to a page or an address.
    #[serde(deserialize_with = "read_from_the_tree")]
    #[schemars(with = "Value", extend("type" = ["object", "array"]))]
    pub links: Vec<NavEntry>,
    /// Markdown for the foot of every page.
    pub footer: Option<String>,
    /// The folder of your guides, in Markdown. See guides.md.
    pub pages: Option<PathBuf>,
    /// Further files and folders for the guides: a mapping from each name there to its path.
    pub mounts: BTreeMap<String, PathBuf>,
    /// Files to leave out of the guides, as patterns of `.gitignore`.
    #[serde(deserialize_with = "one_or_many")]
    pub exclude_pages: Vec<String>,
    /// Files and folders to publish although they are hidden, git-ignored or outside the
    /// repository. See safety.md#what-is-published.
    #[serde(deserialize_with = "one_or_many")]
    pub also_publish: Vec<PathBuf>,
    /// Only a preview sets this.
    #[serde(skip)]
    pub shows_drafts: bool,
    /// The navigation, or the path of a `mkdocs.yml` or a `SUMMARY.md`. See guides.md#navigation.
    #[serde(deserialize_with = "read_from_the_tree")]
    #[schemars(with = "Value", extend("type" = ["array", "object", "string"]))]
    pub nav: Option<Nav>,
    /// Whether a dead link in a guide stops the build. See guides.md#links.
    pub dead_links: DeadLinks,
    /// Values for Hugo's `param`, and for your own shortcodes. See shortcodes.md.
    #[schemars(extend("additionalProperties" = {"type": ["string", "number", "boolean"]}))]
    pub params: BTreeMap<String, String>,
    /// The folders in which an included file is looked for first.
    #[serde(deserialize_with = "one_or_many")]
    pub include_paths: Vec<PathBuf>,
    /// A folder of data files for shortcodes.
    pub data: Option<PathBuf>,
    /// A folder whose files are copied to the root of the site.
    #[serde(rename = "static")]
    pub static_folder: Option<PathBuf>,
    /// Your copy of the script that draws diagrams. See guides.md#diagrams.
    pub mermaid: Option<PathBuf>,
    /// The site that this one replaces. See moving-a-site.md.
    pub moved_from: MovedFrom,
    /// A mapping from old addresses to their targets, a `_redirects` file, or a list of both. See
    /// moving-a-site.md#addresses.
    #[serde(deserialize_with = "read_from_the_tree")]
    #[schemars(with = "Value", extend("type" = ["object", "array", "string"]))]
    pub redirects: Redirects,
    /// What the `mkdocs.yml` under `nav` says beside the navigation.
    #[serde(skip)]
    pub of_mkdocs: MkdocsConfig,
    /// Further files and folders whose manifests show each field in use. See
    /// examples.md#each-field-in-use.
    #[serde(deserialize_with = "one_or_many")]
    pub usage: Vec<PathBuf>,
    /// Add the coverage page and badge. See lint.md#coverage.
    pub coverage: bool,
}

/// What a link of a page to a missing file, kind or field is.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum DeadLinks {
    #[default]
    Error,
    Warning,
}

impl SiteSettings {
    /// Takes the settings that are the same for all projects of a site.
    pub fn take_look_of(&mut self, whole_site: &Self) {
        self.base_url.clone_from(&whole_site.base_url);
        self.theme.clone_from(&whole_site.theme);
        self.logo.clone_from(&whole_site.logo);
        self.logo_dark.clone_from(&whole_site.logo_dark);
        self.favicon.clone_from(&whole_site.favicon);
        self.accent.clone_from(&whole_site.accent);
        self.css.clone_from(&whole_site.css);
        self.mermaid.clone_from(&whole_site.mermaid);
    }

    /// Returns the folder of the user's own theme, if there is one.
    pub fn theme_folder(&self) -> Option<&PathBuf> {
        match &self.theme {
            Some(ThemeChoice::Folder(path)) => Some(path),
            _ => None,
        }
    }

    /// Lists the folders and files that hold the maintainer's pages.
    pub fn page_roots(&self) -> impl Iterator<Item = &PathBuf> {
        self.pages.iter().chain(self.mounts.values())
    }

    /// Returns the generator whose file `nav` names.
    pub fn generator_of_nav(&self) -> Option<Generator> {
        let is_summary = self
            .nav_file()?
            .extension()
            .is_some_and(|own| own.eq_ignore_ascii_case("md"));
        Some(if is_summary {
            Generator::Mdbook
        } else {
            Generator::Mkdocs
        })
    }

    /// Fills `of_mkdocs` from the file that `nav` names.
    pub(crate) fn read_mkdocs_config(&mut self) {
        let file = self
            .nav_file()
            .filter(|_| self.generator_of_nav() == Some(Generator::Mkdocs));
        self.of_mkdocs = file
            .map(|file| MkdocsConfig::read(file))
            .unwrap_or_default();
    }

    /// Lists the folders in which an included file is looked for first.
    pub fn all_include_paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.include_paths
            .iter()
            .chain(&self.of_mkdocs.include_paths)
    }

    pub fn images(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.logo, &self.logo_dark, &self.favicon]
            .into_iter()
            .flatten()
    }

    pub fn nav_file(&self) -> Option<&PathBuf> {
        match &self.nav {
            Some(Nav::File(path)) => Some(path),
            _ => None,
        }
    }
}

/// Leaves a key to `read.rs`, whose tree of the config knows the line of each entry.
fn read_from_the_tree<'de, D: Deserializer<'de>, T: Default>(value: D) -> Result<T, D::Error> {
    IgnoredAny::deserialize(value).map(|_| T::default())
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(from = "String")]
pub enum ThemeChoice {
    Default,
    Plain,
    Folder(PathBuf),
}

impl From<String> for ThemeChoice {
    fn from(text: String) -> Self {
        match text.as_str() {
            "default" => Self::Default,
            "plain" => Self::Plain,
            _ => Self::Folder(text.into()),
        }
    }
}
