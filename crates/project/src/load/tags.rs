//! Loads a release for each git tag that matches a pattern.

use std::path::Path;

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::model::{Catalog, Release};
use crdbook_core::util::text::first_few;
use rayon::prelude::*;

use super::channels::{self, ChannelSource};
use super::{Loader, batch};
use crate::config::Config;
use crate::progress;
use crate::source::Source;
use crate::source::git::{Repository, SHALLOW_HINT, Tree, path_from_root};

/// Reads one tag after another.
struct TagReader<'a> {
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

/// Returns the releases with the oldest first. A tag that cannot be read only gets a warning.
pub fn load(
    loader: &Loader,
    glob: &str,
    sources: &[Source],
    channels: &[ChannelSource],
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Release>> {
    let repository = Repository::around(&config.folder);
    let root = repository.root()?;
    let tags = matching_tags(&repository, glob, warnings)?;
    let tags = release_tags(tags, config, warnings);

    let main_config = channels::config_for_main(sources, channels, config);
    let reader = TagReader::new(loader, sources, &main_config, &root)?;
    let catalogs = reader.read_all(&tags);

    let mut releases = Vec::new();
    let mut unreadable = Vec::new();
    for (tag, catalog) in tags.iter().zip(catalogs) {
        match catalog {
            Ok(catalog) => {
                warnings.extend(skipped(std::mem::take(&mut unreadable)));
                releases.push(Release::new(tag, catalog));
            }
            Err(failure) => unreadable.push((tag.as_str(), failure)),
        }
    }
    warnings.extend(skipped(unreadable));

    let parts = channels::parts(channels, config);
    warnings.extend(add_channels(&mut releases, loader, &parts, &root));
    Ok(releases)
}

/// Loads the sources as they were at a tag, a branch or a commit. `root` is the repository's.
pub fn load_revision(
    loader: &Loader,
    revision: &str,
    sources: &[Source],
    config: &Config,
    root: &Path,
) -> Result<Catalog> {
    if !sources.iter().all(|source| is_in_git(source, root)) {
        let error =
            Diagnostic::error("a source is not in this repository, so git does not know its past");
        return Err(error.hint("name the old source and the new one").into());
    }

    let reader = TagReader::new(loader, sources, config, root)?;
    reader
        .read_revision(revision)
        .map_err(|Failure(mut errors)| {
            if let Some(mut last) = errors.pop_if(|error| error.file.is_none()) {
                last.hints.clear();
                errors.push(last.hint(
                    "if the CRDs lived elsewhere then, list that path under `releases.paths`",
                ));
            }
            Failure(errors)
        })
}

/// Does the same for a channel. One that had no files then added nothing.
pub(super) fn load_channel_at(
    loader: &Loader,
    revision: &str,
    part: &channels::SourceGroup<'_>,
    root: &Path,
) -> Result<Catalog> {
    TagReader::of_channel(loader, part, root).read_channel(revision)
}

/// Whether git knows the past of a source. `root` is the repository's.
pub(super) fn is_in_git(source: &Source, root: &Path) -> bool {
    SourceInGit::of(source, root).is_some()
}

/// A channel without files at a tag added nothing then. One with a broken file is left out there.
fn add_channels(
    releases: &mut [Release],
    loader: &Loader,
    parts: &[channels::SourceGroup<'_>],
    root: &Path,
) -> Vec<Diagnostic> {
    let mut readers = Vec::new();
    for part in parts {
        let reader = TagReader::of_channel(loader, part, root);
        // The tags know nothing about a source outside the repository.
        if !reader.usual.is_empty() {
            readers.push((part.name, reader));
        }
    }

    let of_releases = releases.par_iter_mut().flat_map_iter(|release| {
        let mut warnings = Vec::new();
        let mut catalogs = Vec::new();
        for (name, reader) in &readers {
            match reader.read_channel(&format!("refs/tags/{}", release.name)) {
                Ok(catalog) => catalogs.push((*name, catalog)),
                Err(failure) => {
                    warnings.extend(failure.into_first_error().map(Diagnostic::into_warning))
                }
            }
        }
        release.catalog = std::mem::take(&mut release.catalog).with_channels(catalogs);
        warnings
    });
    of_releases.collect()
}

fn matching_tags(
    repository: &Repository,
    glob: &str,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<String>> {
    let tags = repository.tags(glob)?;
    if repository.is_shallow() {
        warnings.push(
            Diagnostic::warning("releases may be missing from the history").hint(SHALLOW_HINT),
        );
    } else if tags.is_empty() {
        let warning = Diagnostic::warning(format!("no git tag matches `{glob}`"));
        warnings.push(warning.hint("run `git fetch --tags`, and quote the pattern"));
    }
    Ok(tags)
}

/// Keeps the tags that are releases, and puts the oldest first.
fn release_tags(tags: Vec<String>, config: &Config, warnings: &mut Vec<Diagnostic>) -> Vec<String> {
    let mut releases = Vec::new();
    let mut prereleases = Vec::new();
    let mut unnumbered = Vec::new();
    for tag in tags {
        match Release::version_in(&tag) {
            Some(version) if version.pre.is_empty() || config.releases.prereleases => {
                releases.push(tag)
            }
            Some(_) => prereleases.push(tag),
            None => unnumbered.push(tag),
        }
    }
    warnings.extend(without_a_number(&unnumbered));

    if let Some(example) = prereleases.last().filter(|_| releases.is_empty()) {
        let message =
            format!("the history is empty, because tags such as {example} count as pre-releases");
        warnings.push(
            Diagnostic::warning(message).hint("set `releases.prereleases: true` to include them"),
        );
    }
    releases.sort_by_cached_key(|tag| Release::version_in(tag));
    releases
}

fn without_a_number(tags: &[String]) -> Option<Diagnostic> {
    const MOST_NAMED: usize = 5;

    let names: Vec<&str> = tags.iter().map(String::as_str).collect();
    Some(Diagnostic::warning(match names[..] {
        [] => return None,
        [only] => format!("skipped the tag {only}: it has no version number to sort by"),
        _ => format!(
            "skipped the tags {}: they have no version number to sort by",
            first_few(&names, MOST_NAMED)
        ),
    }))
}

/// Gives one warning for tags that follow each other, such as all from before the first CRD.
fn skipped(mut tags: Vec<(&str, Failure)>) -> Option<Diagnostic> {
    let number = tags.len();
    let (last, failure) = tags.pop()?;
    let mut warning = failure.into_first_error()?.into_warning();
    let cause = &warning.message;
    warning.message = match tags.first() {
        Some((first, _)) => format!("skipped the {number} tags from {first} to {last}: {cause}"),
        None => format!("skipped the tag {last}: {cause}"),
    };
    warning.hints.clear();
    Some(warning.hint("if the CRDs lived elsewhere then, list that path under `releases.paths`"))
}

impl<'a> TagReader<'a> {
    fn new(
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

    fn of_channel(loader: &'a Loader, part: &'a channels::SourceGroup<'_>, root: &Path) -> Self {
        Self {
            loader,
            config: &part.config,
            usual: SourceInGit::all_of(&part.sources, root),
            former: Vec::new(),
        }
    }

    /// The catalog is empty if the revision lacks the channel's paths, or has no CRD there.
    fn read_channel(&self, revision: &str) -> Result<Catalog> {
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

    fn read_all(&self, tags: &[String]) -> Vec<Result<Catalog>> {
        let Some((first, others)) = tags.split_first() else {
            return Vec::new();
        };

        progress::track("Reading tags", Some(tags.len()), |bar| {
            // The first tag fills the cache, so that the others do not all parse the same files.
            let mut catalogs = vec![self.read(first)];
            catalogs.par_extend(
                others
                    .par_iter()
                    .map(|tag| self.read(tag))
                    .inspect(|_| bar.inc(1)),
            );
            catalogs
        })
    }

    fn read(&self, tag: &str) -> Result<Catalog> {
        self.read_revision(&format!("refs/tags/{tag}"))
    }

    /// Reads the usual sources, or else the first former one that holds a CRD there.
    fn read_revision(&self, revision: &str) -> Result<Catalog> {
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
            let tree = Tree::new(&self.config.folder, revision, &source.path)?;
            trees.push(if source.kustomized {
                tree.kustomized()
            } else {
                tree
            });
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
