//! Loads a release for each git tag that matches a pattern.

use std::path::Path;

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::model::{Catalog, Release};
use crdbook_core::util::text::first_few;
use rayon::prelude::*;

use super::revision::{RevisionReader, suggesting_former_paths};
use super::{Loader, channels};
use crate::config::Config;
use crate::progress;
use crate::project::Project;
use crate::source::git::{Repository, SHALLOW_HINT};

/// Returns the releases with the oldest first. A tag that cannot be read only gets a warning.
pub fn load(
    project: &Project,
    loader: &Loader,
    glob: &str,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Release>> {
    let config = &project.config;
    let repository = Repository::around(&config.folder);
    let root = repository.root()?;
    let tags = matching_tags(&repository, glob, warnings)?;
    let tags = release_tags(tags, config, warnings);

    let main_config = channels::config_for_main(&project.sources, &project.channels, config);
    let reader = RevisionReader::new(loader, &project.sources, &main_config, &root)?;
    let catalogs = read_all(&reader, &tags);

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

    let groups = channels::source_groups(&project.channels, config);
    warnings.extend(add_channels(&mut releases, loader, &groups, &root));
    Ok(releases)
}

fn read_all(reader: &RevisionReader<'_>, tags: &[String]) -> Vec<Result<Catalog>> {
    let Some((first, others)) = tags.split_first() else {
        return Vec::new();
    };
    let read = |tag: &String| reader.read(&format!("refs/tags/{tag}"));

    progress::track("Reading tags", Some(tags.len()), |bar| {
        // The first tag fills the cache, so that the others do not all parse the same files.
        let mut catalogs = vec![read(first)];
        catalogs.par_extend(others.par_iter().map(read).inspect(|_| bar.inc(1)));
        catalogs
    })
}

/// A channel without files at a tag added nothing then. One with a broken file is left out there.
fn add_channels(
    releases: &mut [Release],
    loader: &Loader,
    groups: &[channels::SourceGroup<'_>],
    root: &Path,
) -> Vec<Diagnostic> {
    let mut readers = Vec::new();
    for group in groups {
        let reader = RevisionReader::of_channel(loader, group, root);
        // The tags know nothing about a source outside the repository.
        if reader.has_sources() {
            readers.push((group.name, reader));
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
    Some(suggesting_former_paths(warning))
}
