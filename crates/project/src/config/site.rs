//! The `site` section of the config.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crdbook_core::diagnostic::Position;
use crdbook_core::yaml::one_or_many;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use super::mkdocs::MkdocsConfig;
use super::nav::{Nav, NavEntry};
use super::redirects::Redirects;
use super::{Generator, MovedFrom};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a mapping of site settings, such as `output`"
)]
pub struct SiteSettings {
    pub output: Option<PathBuf>,
    pub base_url: Option<String>,
    pub theme: Option<ThemeChoice>,
    pub logo: Option<PathBuf>,
    pub logo_dark: Option<PathBuf>,
    pub favicon: Option<PathBuf>,
    pub accent: Option<String>,
    #[serde(skip)]
    pub accent_position: Option<Position>,
    #[serde(deserialize_with = "one_or_many")]
    pub css: Vec<PathBuf>,
    pub repository: Option<String>,
    pub branch: Option<String>,
    #[serde(deserialize_with = "read_from_the_tree")]
    pub links: Vec<NavEntry>,
    pub footer: Option<String>,
    pub pages: Option<PathBuf>,
    /// Files and folders from elsewhere, by the name that each has among the pages.
    pub mounts: BTreeMap<String, PathBuf>,
    #[serde(deserialize_with = "one_or_many")]
    pub exclude_pages: Vec<String>,
    /// Files and folders that readers may see, though they are hidden, ignored or outside.
    #[serde(deserialize_with = "one_or_many")]
    pub also_publish: Vec<PathBuf>,
    /// Only a preview sets this.
    #[serde(skip)]
    pub shows_drafts: bool,
    #[serde(deserialize_with = "read_from_the_tree")]
    pub nav: Option<Nav>,
    pub dead_links: DeadLinks,
    pub params: BTreeMap<String, String>,
    /// The folders in which an included file is looked for first.
    #[serde(deserialize_with = "one_or_many")]
    pub include_paths: Vec<PathBuf>,
    /// The folder of the data files that shortcodes see.
    pub data: Option<PathBuf>,
    /// A folder whose files are copied to the root of the site.
    #[serde(rename = "static")]
    pub static_folder: Option<PathBuf>,
    /// The project's copy of the script that draws diagrams.
    pub mermaid: Option<PathBuf>,
    pub moved_from: MovedFrom,
    #[serde(deserialize_with = "read_from_the_tree")]
    pub redirects: Redirects,
    /// What the `mkdocs.yml` under `nav` says beside the navigation.
    #[serde(skip)]
    pub of_mkdocs: MkdocsConfig,
    #[serde(deserialize_with = "one_or_many")]
    pub usage: Vec<PathBuf>,
    pub coverage: bool,
}

/// What a link of a page to a missing file, kind or field is.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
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

#[derive(Clone, Debug, Deserialize)]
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
