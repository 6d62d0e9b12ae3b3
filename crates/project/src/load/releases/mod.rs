//! A project's past releases. They are listed first, which is quick, and read only where needed.

mod checkout;
pub mod folders;
mod listed;
mod publisher;
mod reader;
mod skipped;
mod tagged;

use std::collections::BTreeSet;

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::{Catalog, Release};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::text::first_few;
use rayon::prelude::*;

use super::revision::GitHome;
use super::{Loader, open_fields};
use crate::config::{Config, IfDown};
use crate::progress;
use crate::project::{NamedRelease, Project};
use crate::source::git::Commit;
use crate::source::{Source, folder, go_files};

pub use listed::Wanted;
pub use reader::LoadedRelease;

use listed::{ListedRelease, Listing, Place};
use reader::ReleaseReader;

const MOST_NAMES_IN_A_HINT: usize = 5;

/// The releases that a project has, of which the remote ones are in the cache by now.
#[derive(Default)]
pub struct ReleaseList {
    /// The oldest comes first.
    listed: Vec<ListedRelease>,
    /// The name of the newest release, if that is known. It may be one that cannot be read.
    pub newest: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Default)]
pub struct Releases {
    /// The oldest comes first, and each has every kind and field.
    pub all: Vec<Release>,
    /// These name what was skipped.
    pub warnings: Vec<Diagnostic>,
    /// Whether something was skipped that the next attempt may be able to read.
    pub is_provisional: bool,
}

impl ReleaseList {
    pub fn of(project: &Project, wanted: Wanted<'_>) -> Result<Self> {
        let mut listing = Listing::new(project, wanted);
        for named in &project.named_releases {
            add_named(named, &mut listing)?;
        }
        folders::add_to(&mut listing)?;
        tagged::add_to(&mut listing)?;

        for name in listing.demanded() {
            check_is_listed(name, &listing)?;
        }
        let newest = listing.newest();
        let mut listed = listing.releases;
        // Names that are no versions keep the order in which they were given.
        if listed.iter().all(|release| release.version().is_some()) {
            listed.sort_by_cached_key(ListedRelease::version);
        }
        refuse_shared_folders(&listed)?;

        let is_pinned =
            |release: &&ListedRelease| Some(&release.name) == project.config.pinned.as_ref();
        if let Some(pinned) = listed.iter().find(is_pinned) {
            listing
                .warnings
                .extend(skipped::left_out_of(pinned, project));
        }
        Ok(Self {
            listed,
            newest,
            warnings: listing.warnings,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// The oldest comes first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.listed.iter().map(|release| release.name.as_str())
    }

    /// Returns the commit of a release that is a tag of the repository around the config.
    pub fn own_commit(&self, name: &str) -> Option<Commit> {
        let listed = self.listed.iter().find(|release| release.name == name)?;
        match &listed.place {
            Place::Tag(GitHome::Own(root), tag) => Some(Commit::of_tag(root, tag)),
            _ => None,
        }
    }

    /// Reads a release that the list was asked for by its name.
    pub fn read(&self, name: &str, project: &Project, loader: &Loader) -> Result<LoadedRelease> {
        let listed = self.listed.iter().find(|release| release.name == name);
        ReleaseReader::new(project, loader).read(listed.expect("the listing has demanded it"))
    }

    /// Reads the release that stands in for the sources: the pinned one, or else the newest.
    pub fn read_main(&self, project: &Project, loader: &Loader) -> Result<LoadedRelease> {
        match &project.config.pinned {
            Some(name) => self.read(name, project, loader),
            None => self.read_newest(project, loader),
        }
    }

    /// Passes over those that the history skips too.
    pub fn read_newest(&self, project: &Project, loader: &Loader) -> Result<LoadedRelease> {
        let reader = ReleaseReader::new(project, loader);
        let mut first_failure = None;
        for listed in self.listed.iter().rev() {
            match reader.read(listed) {
                Err(failure) if listed.can_be_skipped() => first_failure.get_or_insert(failure),
                result => return result,
            };
        }
        let mut failure = first_failure
            .unwrap_or_else(|| Diagnostic::error("there is no release to show").into());
        failure.0.splice(..0, self.warnings.clone());
        Err(failure)
    }

    pub fn read_all(&self, project: &Project, loader: &Loader) -> Result<Releases> {
        let Some((first, others)) = self.listed.split_first() else {
            return Ok(Releases::default());
        };
        let reader = ReleaseReader::new(project, loader);
        let read = |listed| reader.read(listed);

        let results = progress::track("Reading releases", Some(self.listed.len()), |bar| {
            // The first fills the cache, so that the others do not all parse the same files.
            let mut results = vec![read(first)];
            results.par_extend(others.par_iter().map(read).inspect(|_| bar.inc(1)));
            results
        });

        let mut releases = Releases::default();
        let mut unreadable = Vec::new();
        for (listed, result) in self.listed.iter().zip(results) {
            match result {
                Ok(read) => {
                    releases
                        .warnings
                        .extend(skipped::unreadable(std::mem::take(&mut unreadable)));
                    releases
                        .all
                        .push(Release::new(&read.name, read.sources.catalog));
                    releases.is_provisional |=
                        read.broken_channels.iter().any(Diagnostic::may_pass);
                    releases.warnings.extend(read.broken_channels);
                }
                Err(failure) if listed.can_be_skipped() => {
                    releases.is_provisional |= failure.may_pass();
                    unreadable.push((listed, failure));
                }
                Err(failure) => return Err(failure),
            }
        }
        releases.warnings.extend(skipped::unreadable(unreadable));
        Ok(releases)
    }

    /// Equal stamps mean that [`Self::read_all`] gives the same. `None` means that nobody can tell.
    pub fn stamp(&self, project: &Project) -> Option<Fingerprint> {
        if self.is_empty() {
            return Some(Fingerprint::of(&()));
        }
        let config = &project.config;
        let of_releases = self.listed.par_iter().map(|listed| listed.stamp(project));
        let of_releases: Vec<Fingerprint> = of_releases.collect::<Option<_>>()?;

        let kubernetes = match Source::of_kubernetes(config).ok()? {
            Some(source) => Some(source.stamp(&Config::in_folder(&config.folder))?),
            None => None,
        };
        // A release in git has Go types of its own.
        let mut side_files = config.helm.values.clone();
        if self.listed.iter().any(|listed| !listed.is_in_git()) {
            side_files.extend(go_files::listing_of(&config.go.sources).files);
        }

        Some(Fingerprint::of(&(
            of_releases,
            kubernetes,
            folder::stamp_of_all(&side_files)?,
            open_fields::fingerprint(config),
            project.reading_settings(),
            (&config.releases, config.field_order),
        )))
    }

    /// Counts the releases, from the oldest, that the sources build on.
    pub fn count_reached(
        &self,
        project: &Project,
        releases: &[Release],
        current: &Catalog,
    ) -> usize {
        checkout::releases_reached(project, releases, &self.own_tags(), current)
    }

    /// Sums up all else that [`Self::count_reached`] depends on.
    pub fn stamp_of_place(&self, project: &Project, current: &Catalog) -> Option<Fingerprint> {
        if self.is_empty() || project.shows_a_release() {
            return None;
        }
        let checkout = (!self.own_tags().is_empty()).then(|| checkout::stamp(project));
        Some(Fingerprint::of(&(current, checkout)))
    }

    fn own_tags(&self) -> BTreeSet<&str> {
        let tags = self.listed.iter().filter(|listed| listed.is_own_tag());
        tags.map(|listed| listed.name.as_str()).collect()
    }
}

fn add_named(named: &NamedRelease, listing: &mut Listing<'_>) -> Result<()> {
    if Release::folder_for(&named.name) != named.name {
        let error = Diagnostic::error(format!("{:?} is not a valid release name", named.name));
        let hint = "it names a folder of the output, so use only letters and digits, \
            with `.`, `-`, `_` or `+` between them";
        return Err(error.hint(hint).into());
    }

    listing.note_offered(&named.name);
    if listing.wants(&named.name) {
        let config = &listing.project.config;
        let source = named
            .source
            .fetch(config, IfDown::UseCache, &mut listing.warnings)?;
        listing.add(&named.name, Place::Named(source));
    }
    Ok(())
}

fn check_is_listed(name: &str, listing: &Listing<'_>) -> Result<(), Diagnostic> {
    if listing.has(name) {
        return Ok(());
    }

    let mut known = Vec::from_iter(listing.offered.iter().map(String::as_str));
    known.sort_by_cached_key(|name| std::cmp::Reverse(Release::version_in(name)));
    let error = Diagnostic::error(format!("there is no release named {name:?}"));
    if known.is_empty() {
        let origins = "a release is a git tag, a chart's version, \
            or what `releases.folders`, `releases.url` or `releases.named` gives";
        return Err(error
            .hint(origins)
            .hint("if `sources` is that release already, it needs no `pinned`"));
    }

    // Names of releases are all alike, so the nearest by its letters would be a guess.
    let version = Release::version_in(name);
    let same = known
        .iter()
        .find(|other| version.is_some() && Release::version_in(other) == version);
    Err(match same {
        Some(meant) => error.hint(format!("did you mean `{meant}`?")),
        None => error.hint(format!(
            "the newest are {}",
            first_few(&known, MOST_NAMES_IN_A_HINT)
        )),
    })
}

/// Some file systems ignore case, so names must differ in more than that.
fn refuse_shared_folders(releases: &[ListedRelease]) -> Result<(), Diagnostic> {
    let mut folders = BTreeSet::new();
    for listed in releases {
        let folder = Release::folder_for(&listed.name);
        if !folders.insert(folder.to_lowercase()) {
            return Err(Diagnostic::error(format!(
                "two releases are named {folder}"
            )));
        }
    }
    Ok(())
}
