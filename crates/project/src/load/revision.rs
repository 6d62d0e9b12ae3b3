//! Reads a project's sources as they were at a tag, a branch or a commit.

use std::path::Path;

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::Catalog;

use super::channels::SourceGroup;
use super::{Loader, batch};
use crate::config::Config;
use crate::source::Source;
use crate::source::git::{Tree, path_from_root};

/// Reads the same sources at one revision after another.
pub struct RevisionReader<'a> {
    loader: &'a Loader,
    config: &'a Config,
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

impl<'a> RevisionReader<'a> {
    pub fn new(
        loader: &'a Loader,
        sources: &[Source],
        config: &'a Config,
        root: &Path,
    ) -> Result<Self, Diagnostic> {
        let usual = SourceInGit::all_of(sources, root);
        let former = SourceInGit::all_of(
            &Source::parse_all(&config.releases.paths, &config.folder)?,
            root,
        );

        if usual.is_empty() && former.is_empty() {
            let error = Diagnostic::error("tags need a source inside this repository");
            return Err(error.hint("name the folder with the CRDs, or set `releases.paths`"));
        }
        Ok(Self {
            loader,
            config,
            usual,
            former,
        })
    }

    pub fn of_channel(loader: &'a Loader, group: &'a SourceGroup<'_>, root: &Path) -> Self {
        Self {
            loader,
            config: &group.config,
            usual: SourceInGit::all_of(&group.sources, root),
            former: Vec::new(),
        }
    }

    /// Whether any of today's sources lies in the repository.
    pub fn has_sources(&self) -> bool {
        !self.usual.is_empty()
    }

    /// The catalog is empty if the revision lacks the channel's paths, or has no CRD there.
    pub fn read_channel(&self, revision: &str) -> Result<Catalog> {
        let sources = self.existing_at(revision, &self.usual)?;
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
    pub fn read(&self, revision: &str) -> Result<Catalog> {
        let attempts = std::iter::once(&self.usual[..]).chain(self.former.chunks(1));

        let mut failures = Vec::new();
        for sources in attempts.filter(|sources| !sources.is_empty()) {
            match self
                .loader
                .load(&self.existing_at(revision, sources)?, self.config)
            {
                Ok(loaded) => return Ok(loaded.catalog),
                Err(failure) => failures.push(failure),
            }
        }
        Err(failures.swap_remove(0))
    }

    /// Leaves out the sources that the revision lacks. If it lacks all, they stay, to give the error.
    fn existing_at(&self, revision: &str, sources: &[SourceInGit]) -> Result<Vec<Source>> {
        let mut trees = Vec::new();
        for source in sources {
            let mut tree = Tree::new(&self.config.folder, revision, &source.path)?;
            tree.kustomized = source.kustomized;
            trees.push(tree);
        }

        if trees.len() > 1 && trees.iter().any(Tree::exists) {
            trees.retain(Tree::exists);
        }
        Ok(trees.into_iter().map(Source::Git).collect())
    }
}

impl SourceInGit {
    /// Leaves out the sources that are not in the repository at `root`.
    fn all_of(sources: &[Source], root: &Path) -> Vec<Self> {
        sources
            .iter()
            .filter_map(|source| Self::of(source, root))
            .collect()
    }

    fn of(source: &Source, root: &Path) -> Option<Self> {
        let path = match source {
            Source::Path(path) | Source::Kustomize(path) => path_from_root(path, root)?,
            Source::Git(tree) => tree.path().to_owned(),
            _ => return None,
        };
        Some(Self {
            path,
            kustomized: matches!(source, Source::Kustomize(_)),
        })
    }
}

/// Replaces the hints of a message about a revision that could not be read.
pub fn suggesting_former_paths(mut diagnostic: Diagnostic) -> Diagnostic {
    diagnostic.hints.clear();
    diagnostic.hint("if the CRDs lived elsewhere then, list that path under `releases.paths`")
}

/// Whether git knows the past of a source. `root` is the repository's.
pub fn is_in_git(source: &Source, root: &Path) -> bool {
    SourceInGit::of(source, root).is_some()
}
