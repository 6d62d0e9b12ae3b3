//! Reads a project's sources as they were at a tag, a branch or a commit.

use std::path::PathBuf;

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::model::Catalog;

use super::channels::SourceGroup;
use super::{LoadedSources, Loader, batch};
use crate::config::Config;
use crate::source::Source;
use crate::source::git::{Mirror, Repository, Tag, Tree, path_from_root};

/// The repository that knows a project's past.
#[derive(Clone)]
pub enum GitHome {
    /// The repository around the config, by its root.
    Own(PathBuf),
    Other(Mirror),
}

/// Reads the same sources at one revision after another.
pub struct RevisionReader<'a> {
    loader: &'a Loader,
    config: &'a Config,
    home: &'a GitHome,
    /// Where today's sources lie in the repository.
    usual: Vec<SourceInGit>,
    /// Where the CRDs lived before, as `releases.paths` says.
    former: Vec<SourceInGit>,
}

/// A source, by its path from the root of the repository.
struct SourceInGit {
    path: String,
    kustomized: bool,
}

impl GitHome {
    pub fn around(config: &Config) -> Result<Self, Diagnostic> {
        Repository::around(&config.folder).root().map(Self::Own)
    }

    /// Whether it knows the past of a source.
    pub fn has(&self, source: &Source) -> bool {
        self.place_of(source).is_some()
    }

    /// Fails unless a source or one of `releases.paths` lies in it.
    pub fn check_has_any(&self, sources: &[Source], config: &Config) -> Result<(), Diagnostic> {
        if sources.iter().any(|source| self.has(source)) || !self.former_places(config)?.is_empty()
        {
            return Ok(());
        }
        let error = Diagnostic::error(
            "tags need a source inside this repository, git+URL, or a published chart",
        );
        Err(error.hint("name the folder with the CRDs, or set `releases.paths`"))
    }

    fn place_of(&self, source: &Source) -> Option<SourceInGit> {
        let path = match (self, source) {
            (Self::Own(root), Source::Path(path) | Source::Kustomize(path)) => {
                path_from_root(path, root)?
            }
            (Self::Own(_), Source::Git(tree)) => tree.path().to_owned(),
            (Self::Other(mirror), Source::Remote(remote)) if remote.is_in(mirror) => {
                remote.path().to_owned()
            }
            _ => return None,
        };
        Some(SourceInGit {
            path,
            kustomized: matches!(source, Source::Kustomize(_)),
        })
    }

    /// Leaves out the sources that are not in it.
    fn places_of(&self, sources: &[Source]) -> Vec<SourceInGit> {
        sources
            .iter()
            .filter_map(|source| self.place_of(source))
            .collect()
    }

    /// In another repository, the paths start at its root.
    fn former_places(&self, config: &Config) -> Result<Vec<SourceInGit>, Diagnostic> {
        let paths = &config.releases.paths;
        if matches!(self, Self::Own(_)) {
            return Ok(self.places_of(&Source::parse_all(paths, &config.folder)?));
        }
        let places = paths.iter().map(|path| SourceInGit {
            path: path.clone(),
            kustomized: false,
        });
        Ok(places.collect())
    }
}

impl<'a> RevisionReader<'a> {
    pub fn new(
        loader: &'a Loader,
        sources: &[Source],
        config: &'a Config,
        home: &'a GitHome,
    ) -> Result<Self, Diagnostic> {
        home.check_has_any(sources, config)?;
        Ok(Self {
            loader,
            config,
            home,
            usual: home.places_of(sources),
            former: home.former_places(config)?,
        })
    }

    pub fn of_channel(loader: &'a Loader, group: &'a SourceGroup<'_>, home: &'a GitHome) -> Self {
        Self {
            loader,
            config: &group.config,
            home,
            usual: home.places_of(&group.sources),
            former: Vec::new(),
        }
    }

    /// Whether any of today's sources lies in the repository.
    pub fn has_sources(&self) -> bool {
        !self.usual.is_empty()
    }

    /// The catalog is empty if the revision lacks the channel's paths, or has no CRD there.
    pub fn read_channel(&self, revision: &Tag) -> Result<Catalog> {
        let sources = self.existing_at(revision, &self.usual);
        if !sources
            .iter()
            .any(|source| matches!(source, Source::Git(tree) if tree.exists()))
        {
            return Ok(Catalog::default());
        }
        match self.loader.load(&sources, self.config) {
            Err(failure) if batch::found_nothing(&failure) => Ok(Catalog::default()),
            result => Ok(result?.catalog),
        }
    }

    /// Reads the usual sources, or else the first former one that holds a CRD there.
    pub fn read(&self, revision: &Tag) -> Result<LoadedSources> {
        let attempts = std::iter::once(&self.usual[..]).chain(self.former.chunks(1));

        let mut failures = Vec::new();
        for sources in attempts.filter(|sources| !sources.is_empty()) {
            match self
                .loader
                .load(&self.existing_at(revision, sources), self.config)
            {
                Ok(loaded) => return Ok(loaded),
                Err(failure) => failures.push(failure),
            }
        }
        // An attempt that may work next time matters more than one that found nothing.
        let telling = failures.iter().position(Failure::may_pass);
        Err(failures.swap_remove(telling.unwrap_or(0)))
    }

    /// Leaves out the sources that the revision lacks. If it lacks all, they stay, to give the error.
    fn existing_at(&self, revision: &Tag, sources: &[SourceInGit]) -> Vec<Source> {
        let mut trees = Vec::new();
        for source in sources {
            let mut tree = match self.home {
                GitHome::Own(_) => Tree::at_tag(&self.config.folder, revision, &source.path),
                GitHome::Other(mirror) => Tree::in_mirror(mirror, revision, &source.path),
            };
            tree.kustomized = source.kustomized;
            trees.push(tree);
        }

        if trees.len() > 1 && trees.iter().any(Tree::exists) {
            trees.retain(Tree::exists);
        }
        trees.into_iter().map(Source::Git).collect()
    }
}

/// Replaces the hints of a message about a revision that could not be read.
pub fn suggesting_former_paths(mut diagnostic: Diagnostic) -> Diagnostic {
    diagnostic.hints.clear();
    diagnostic.hint("if the CRDs lived elsewhere then, list that path under `releases.paths`")
}
