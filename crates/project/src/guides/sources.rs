//! All that the guides of a site are made from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crdbook_core::diagnostic::{Diagnostic, fold};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::yaml;
use rayon::prelude::*;

use super::list::{self, PageFiles, Withheld};
use super::nav_file::WrittenNav;
use super::old_references::{self, OldReference};
use super::shortcodes::Shortcodes;
use super::text::{PageReader, PageText};
use super::{names, nav_file, nav_in_folders};
use crate::config::nav::Nav;
use crate::config::redirects::{self, RedirectRule};
use crate::config::{Config, Generator};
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
    /// The hidden files that have a say in it, or would have if they came.
    pub nav_files: Vec<PathBuf>,
    /// The keys are the names of folders among the pages.
    pub categories: BTreeMap<String, Category>,
    /// The files of `site.static`, by their paths in the site.
    pub static_files: PageFiles,
    pub redirects: Vec<RedirectRule>,
    pub old_references: Vec<OldReference>,
    /// This sums up the project's own shortcodes, if it has any.
    pub shortcodes: Option<Fingerprint>,
    pub warnings: Vec<Diagnostic>,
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

        let shortcodes = &Shortcodes::read(config, work_tree)?;
        let reader = PageReader {
            config,
            work_tree,
            shortcodes,
        };
        let texts = files
            .par_iter()
            .filter(|(name, _)| home.as_ref() == Some(name) || names::is_page(name, &files))
            .map(|(name, file)| (name.clone(), reader.read(file)))
            .collect();

        let mut nav = written_nav(config)?;
        let mut nav_files = Vec::new();
        let site = &config.site;
        let is_for_mkdocs =
            site.nav_file().is_some() || site.moved_from.generator == Some(Generator::Mkdocs);
        if let Some(root) = site
            .pages
            .as_ref()
            .filter(|_| nav.is_none() && is_for_mkdocs)
        {
            nav = nav_in_folders::read(root, &files)?;
            nav_files = nav_in_folders::possible_files(root, &files);
        }

        let mut warnings = published.warnings;
        Ok(Self {
            static_files: list::static_files(config, work_tree, &mut warnings)?,
            redirects: redirect_rules(config, &mut warnings)?,
            old_references: old_references::find(config, &files, &published.withheld),
            shortcodes: shortcodes.fingerprint,
            withheld: published.withheld,
            home,
            texts,
            nav,
            nav_files,
            categories: categories(&files),
            warnings,
            files,
        })
    }

    /// Names the shortcodes and components that the pages use, and that have no template.
    pub fn missing_shortcodes(&self) -> BTreeSet<&str> {
        let foreign = self
            .texts
            .values()
            .flatten()
            .flat_map(|text| &text.body.notes.foreign_syntax);
        foreign.filter_map(|own| own.shortcode.as_deref()).collect()
    }

    /// Lists the files that the pages include.
    pub fn included(&self) -> impl Iterator<Item = &PathBuf> {
        let readable = self.texts.values().flatten();
        readable.flat_map(|text| &text.body.notes.included)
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

/// Of two rules for one address, the first counts.
fn redirect_rules(
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<RedirectRule>, Diagnostic> {
    let mut rules = config.site.redirects.rules.clone();
    let mut unusable = Vec::new();
    for file in &config.site.redirects.files {
        for rule in redirects::in_file(&read_text(file)?, file) {
            match rule {
                Ok(rule) => rules.push(rule),
                Err(warning) => unusable.push(warning),
            }
        }
    }
    warnings.extend(fold(unusable, "other rule"));
    rules.extend_from_slice(&config.site.of_mkdocs.redirects);
    Ok(rules)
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
