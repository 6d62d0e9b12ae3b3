//! The one rule for which files on disk may reach readers, however a page or the config gets to them.
//!
//! A file counts by its real path. That must lie in the repository, or in a place that the config
//! names for readers. From there down, no part of it may be hidden or ignored by git.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use crdbook_core::diagnostic::{Diagnostic, fold};
use crdbook_core::util::memo::locked;
use foldhash::{HashMap, HashSet};
use ignore::{IncrementalIgnore, WalkBuilder};

use super::git::Repository;
use super::{folder, real_path, walk};
use crate::config::Config;

/// Projects keep their logo, their guide for contributors and their workflows in this folder.
const FOLDER_FOR_GITHUB: &str = ".github";

pub struct PublicFiles {
    /// All of these paths are canonical.
    repository: PathBuf,
    named_places: Vec<PathBuf>,
    /// What git ignores, by the folder from which the rules count.
    rules: Mutex<HashMap<PathBuf, IncrementalIgnore>>,
    tracked_despite_rules: OnceLock<HashSet<PathBuf>>,
}

/// Why a file is kept from readers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Private {
    Outside,
    Hidden,
    Ignored,
    /// In CI, git's own folder holds a token, so no setting opens it.
    OfGit,
}

impl PublicFiles {
    pub fn new(repository: &Path, config: &Config) -> Self {
        let site = &config.site;
        let mut for_readers = Vec::from_iter(config.examples.iter().chain(&site.usage));
        for_readers.extend(site.pages.iter().chain(site.theme_folder()));
        for_readers.extend(site.static_folder.iter().chain(&site.data));
        // Who names a link has not named the place that it leads to.
        for_readers.retain(|place| !place.components().as_path().is_symlink());

        let mut public = Self {
            repository: repository.to_owned(),
            named_places: Vec::new(),
            rules: Mutex::default(),
            tracked_despite_rules: OnceLock::new(),
        };
        public.open(for_readers.into_iter().chain(&site.also_publish));
        public
    }

    /// Lets these files and folders count as named for readers.
    pub fn open<P: AsRef<Path>>(&mut self, places: impl IntoIterator<Item = P>) {
        self.named_places.extend(real_path::of_all(places));
    }

    /// Says why a file must not be published, if it must not.
    pub fn check(&self, file: &Path) -> Result<(), Private> {
        let real = real_path::of(file).map_err(|_| Private::Outside)?;
        let places = self.named_places.iter().chain([&self.repository]);
        let place = places
            .filter(|place| real.starts_with(place))
            .max_by_key(|place| place.as_os_str().len())
            .ok_or(Private::Outside)?;

        if real.iter().any(|name| name == ".git") {
            return Err(Private::OfGit);
        }
        if is_hidden(real.strip_prefix(place).unwrap_or(&real)) {
            return Err(Private::Hidden);
        }

        // Who names an ignored folder, such as that of generated pages, means what is in it.
        let is_ordinary =
            place.starts_with(&self.repository) && !self.ignores(&self.repository, place);
        let top = if is_ordinary { &self.repository } else { place };
        if real != *place && self.ignores(top, &real) && !self.is_tracked(&real) {
            return Err(Private::Ignored);
        }
        Ok(())
    }

    /// Fails for a file that must not be published, where leaving it out would not do.
    pub fn demand(&self, file: &Path) -> Result<(), Diagnostic> {
        self.check(file)
            .map_err(|reason| reason.warning(&folder::display(file)).into_error())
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

    fn is_tracked(&self, ignored: &Path) -> bool {
        let tracked = self.tracked_despite_rules.get_or_init(|| {
            let names = Repository::around(&self.repository).tracked_despite_rules();
            names
                .iter()
                .map(|name| self.repository.join(name))
                .collect()
        });
        tracked.contains(ignored)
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
            Self::OfGit => "git's own folder",
        };
        let warning = Diagnostic::warning(format!(
            "`{name}` is not published, since it leads to {file}"
        ));
        if self == Self::OfGit {
            return warning;
        }
        warning.hint("if it is meant for readers, list its real path under `site.alsoPublish`")
    }
}

/// Whether a path has a hidden file or folder in it.
pub fn is_hidden(path: &Path) -> bool {
    path.iter()
        .any(|name| walk::is_hidden(name) && name != FOLDER_FOR_GITHUB)
}
