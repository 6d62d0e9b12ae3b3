//! The one rule for which files on disk may reach readers, however a page or the config gets to them.
//!
//! A file counts by its real path. That must lie in the repository, or in a place that the config
//! names for readers. From there down, no part of it may be hidden or ignored by git.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use foldhash::HashMap;
use ignore::{IncrementalIgnore, WalkBuilder};

use super::folder;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, fold};
use crate::memo::locked;

/// Projects keep their logo, their guide for contributors and their workflows in this folder.
const FOLDER_FOR_GITHUB: &str = ".github";

pub struct PublicFiles {
    /// All of these paths are canonical.
    repository: PathBuf,
    named_places: Vec<PathBuf>,
    /// What git ignores, by the folder from which the rules count.
    rules: Mutex<HashMap<PathBuf, IncrementalIgnore>>,
}

/// Why a file is kept from readers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Private {
    Outside,
    Hidden,
    Ignored,
}

impl PublicFiles {
    pub fn new(repository: &Path, config: &Config) -> Self {
        let site = &config.site;
        let mut places: Vec<&Path> = Vec::new();
        places.extend(site.css.iter().map(|sheet| folder::parent_of(sheet)));
        for named in [&config.examples, &site.usage, &site.also_publish] {
            places.extend(named.iter().map(PathBuf::as_path));
        }
        places.extend(site.pages.as_deref());
        places.extend(site.theme_folder().map(PathBuf::as_path));

        let places = places.into_iter().flat_map(Path::canonicalize);
        Self {
            repository: repository.to_owned(),
            named_places: places.collect(),
            rules: Mutex::default(),
        }
    }

    /// Says why a file must not be published, if it must not.
    pub fn check(&self, file: &Path) -> Result<(), Private> {
        let real = file.canonicalize().map_err(|_| Private::Outside)?;
        let places = self.named_places.iter().chain([&self.repository]);
        let place = places
            .filter(|place| real.starts_with(place))
            .max_by_key(|place| place.as_os_str().len())
            .ok_or(Private::Outside)?;

        let below = real.strip_prefix(place).unwrap_or(&real);
        // In CI, git's own folder holds a token, so no setting opens it.
        if below.iter().any(is_hidden) || real.iter().any(|name| name == ".git") {
            return Err(Private::Hidden);
        }

        // Who names an ignored folder, such as that of generated pages, means what is in it.
        let is_tracked =
            place.starts_with(&self.repository) && !self.ignores(&self.repository, place);
        let top = if is_tracked { &self.repository } else { place };
        if self.ignores(top, &real) {
            return Err(Private::Ignored);
        }
        Ok(())
    }

    /// Takes the private files out of a list, and warns of them.
    pub fn sift<T>(&self, items: &mut Vec<T>, file_of: impl Fn(&T) -> &Path) -> Vec<Diagnostic> {
        let mut withheld = Vec::new();
        items.retain(|item| {
            let verdict = self.check(file_of(item));
            if let Err(reason) = verdict {
                withheld.push((reason, folder::display(file_of(item))));
            }
            verdict.is_ok()
        });
        withheld.dedup();

        let warnings = withheld.iter().map(|(reason, name)| reason.warning(name));
        fold(warnings, "other file")
    }

    /// Asks the ignore files from `top` down about a path below it.
    fn ignores(&self, top: &Path, path: &Path) -> bool {
        let below = path.strip_prefix(top).unwrap_or(Path::new(""));
        if below.as_os_str().is_empty() {
            return false;
        }

        let mut all_rules = locked(&self.rules);
        let rules = all_rules.entry(top.to_owned()).or_insert_with(|| {
            let mut walk = WalkBuilder::new(top);
            walk.hidden(false).ignore(false).parents(false);
            walk.require_git(top.join(".git").exists()).current_dir(top);
            walk.build_matchers().remove(0)
        });
        rules.matched(below, path.is_dir()).is_ignore()
    }
}

impl Private {
    /// `name` is the file as the user wrote it, which may be a link.
    pub fn warning(self, name: &str) -> Diagnostic {
        let file = match self {
            Self::Outside => "a file outside the repository",
            Self::Hidden => "a hidden file",
            Self::Ignored => "a file that git ignores",
        };
        Diagnostic::warning(format!(
            "`{name}` is not published, since it leads to {file}"
        ))
        .hint("if it is meant for readers, list its real path under `site.alsoPublish`")
    }
}

fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") && name != FOLDER_FOR_GITHUB
}
