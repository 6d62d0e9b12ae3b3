//! All that the guides of a site are made from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::yaml;
use rayon::prelude::*;

use super::list::{self, PageFiles, Withheld};
use super::text::{self, PageText};
use super::{names, nav_file};
use crate::config::Config;
use crate::config::nav::{Nav, NavEntry};
use crate::source::{WorkTree, read_text};

pub struct GuideSources {
    /// The pages, and the files that are copied with them.
    pub files: PageFiles,
    /// The files that readers do not get, by their names among the pages.
    pub withheld: BTreeMap<String, Withheld>,
    /// The name of the home page.
    pub home: Option<String>,
    /// The text of each page by its name, or why it cannot be read.
    pub texts: BTreeMap<String, Result<Arc<PageText>, Diagnostic>>,
    /// Without it, the folders give the navigation.
    pub nav: Option<WrittenNav>,
    /// The keys are the names of folders among the pages.
    pub categories: BTreeMap<String, Category>,
    pub warnings: Vec<Diagnostic>,
}

/// The navigation of `site.nav`.
pub struct WrittenNav {
    pub entries: Vec<NavEntry>,
    /// The config, or the file that it names.
    pub file: PathBuf,
}

/// What Docusaurus's `_category_.json` says of its folder.
pub struct Category {
    pub label: Option<String>,
    pub position: Option<f64>,
}

impl GuideSources {
    pub fn read(config: &Config, work_tree: &WorkTree) -> Result<Self, Diagnostic> {
        let published = list::to_publish(config, work_tree)?;
        let files = published.files;
        let home = names::home_among(&files).cloned();

        let texts = files
            .par_iter()
            .filter(|(name, _)| home.as_ref() == Some(name) || names::is_page(name, &files))
            .map(|(name, file)| (name.clone(), text::read(file, config, work_tree)))
            .collect();

        Ok(Self {
            withheld: published.withheld,
            home,
            texts,
            nav: written_nav(config)?,
            categories: categories(&files),
            warnings: published.warnings,
            files,
        })
    }

    /// Lists the files that the pages include.
    pub fn included(&self) -> impl Iterator<Item = &PathBuf> {
        let readable = self.texts.values().flatten();
        readable.flat_map(|text| &text.body.included)
    }
}

fn written_nav(config: &Config) -> Result<Option<WrittenNav>, Diagnostic> {
    let (entries, file) = match &config.site.nav {
        Some(Nav::Entries(entries)) => (Some(entries.clone()), config.file.clone()),
        Some(Nav::File(file)) => (nav_file::read(file)?, Some(file.clone())),
        None => (None, None),
    };
    Ok(entries.map(|entries| WrittenNav {
        entries,
        file: file.unwrap_or_default(),
    }))
}

fn categories(files: &PageFiles) -> BTreeMap<String, Category> {
    let mut categories = BTreeMap::new();
    // Where a folder has several, the last of these counts.
    for ending in ["/_category_.yaml", "/_category_.yml", "/_category_.json"] {
        for (name, file) in files {
            if let Some(folder) = name.strip_suffix(ending)
                && let Some(category) = category_in(file)
            {
                categories.insert(folder.to_owned(), category);
            }
        }
    }
    categories
}

fn category_in(file: &Path) -> Option<Category> {
    let text = read_text(file).ok()?;
    let settings = yaml::readable_documents(&text).first()?.root.to_json();
    Some(Category {
        label: settings["label"].as_str().map(str::to_owned),
        position: settings["position"].as_f64(),
    })
}
