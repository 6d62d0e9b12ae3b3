//! The catalogs of past releases, from git tags or from sources named by hand.

use std::path::Path;

use rayon::prelude::*;

use super::Loader;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Failure, Result};
use crate::model::{Catalog, Release};
use crate::progress;
use crate::source::git::{Repository, SHALLOW_HINT, Tree};
use crate::source::{Source, folder};

/// Oldest first. `sources` say where to look at each tag.
pub fn load(
    loader: &Loader,
    named: &[(String, Source)],
    sources: &[Source],
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Release>> {
    let mut releases = Vec::new();
    for (name, source) in named {
        let release = Release::new(
            name,
            loader.load(std::slice::from_ref(source), config)?.catalog,
        );
        if release.folder != *name {
            return Err(Diagnostic::error(format!("{name:?} is not a valid release name"))
                .hint("it names a folder of the output, so use only letters and digits, with `.`, `-`, `_` or `+` between them")
                .into());
        }
        releases.push(release);
    }
    if let Some(glob) = &config.releases.tags {
        let tagged = load_tags(loader, glob, sources, config, warnings)?;
        releases.extend(
            tagged
                .into_iter()
                .filter(|release| named.iter().all(|(name, _)| *name != release.name)),
        );
    }
    // Names that are no versions keep the order in which they were given.
    if releases.iter().all(|release| release.version.is_some()) {
        releases.sort_by(|a, b| a.version.cmp(&b.version));
    }
    let mut folders = std::collections::BTreeSet::new();
    match releases
        .iter()
        .find(|release| !folders.insert(release.folder.to_lowercase()))
    {
        Some(twin) => {
            Err(Diagnostic::error(format!("two releases are named {}", twin.folder)).into())
        }
        None => Ok(releases),
    }
}

fn load_tags(
    loader: &Loader,
    glob: &str,
    sources: &[Source],
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Release>> {
    let repository = Repository::around(&config.folder);
    let (root, tags) = (repository.root()?, repository.tags(glob)?);
    if repository.is_shallow() {
        warnings.push(
            Diagnostic::warning("releases may be missing from the history").hint(SHALLOW_HINT),
        );
    } else if tags.is_empty() {
        warnings.push(
            Diagnostic::warning(format!("no git tag matches `{glob}`"))
                .hint("run `git fetch --tags`, and quote the pattern"),
        );
    }
    let tags = release_tags(tags, config, warnings);
    let usual: Vec<_> = sources
        .iter()
        .filter_map(|source| Place::of(source, &root))
        .collect();
    let former = config
        .releases
        .paths
        .iter()
        .map(|path| Source::parse(path, &config.folder))
        .collect::<Result<Vec<_>, _>>()?;
    let former: Vec<_> = former
        .iter()
        .filter_map(|source| Place::of(source, &root))
        .collect();
    if usual.is_empty() && former.is_empty() {
        return Err(
            Diagnostic::error("tags need a source inside this repository")
                .hint("name the folder with the CRDs, or set `releases.paths`")
                .into(),
        );
    }
    let load = |tag: &String| load_tag(loader, tag, &usual, &former, config);
    let catalogs: Vec<_> = progress::track("Reading tags", Some(tags.len()), |bar| {
        // The first tag fills the cache, so that the others do not all parse the same files.
        let first = tags.first().map(load);
        first
            .into_iter()
            .chain(
                tags.par_iter()
                    .skip(1)
                    .map(load)
                    .inspect(|_| bar.inc(1))
                    .collect::<Vec<_>>(),
            )
            .collect()
    });
    let mut releases = Vec::new();
    for (tag, catalog) in tags.iter().zip(catalogs) {
        match catalog {
            Ok(catalog) => releases.push(Release::new(tag, catalog)),
            Err(Failure(errors)) => {
                warnings.extend(errors.into_iter().find(Diagnostic::is_error).map(|error| Diagnostic {
                    message: format!("skipped the tag {tag}: {}", error.message),
                    hints: vec!["if the CRDs lived elsewhere then, list that path under `releases.paths`".to_owned()],
                    ..error.into_warning()
                }))
            }
        }
    }
    Ok(releases)
}

/// Keeps the tags that are releases, oldest first.
fn release_tags(tags: Vec<String>, config: &Config, warnings: &mut Vec<Diagnostic>) -> Vec<String> {
    let mut releases = Vec::new();
    let mut prereleases = Vec::new();
    for tag in tags {
        match Release::version_in(&tag) {
            Some(version) if version.pre.is_empty() || config.releases.prereleases => {
                releases.push(tag)
            }
            Some(_) => prereleases.push(tag),
            None => {
                warnings.push(Diagnostic::warning(format!(
                    "skipped the tag {tag}: it has no version number to sort by"
                )));
            }
        }
    }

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

/// Reads the usual places that exist at the tag, or else the first former place with a CRD.
fn load_tag(
    loader: &Loader,
    tag: &str,
    usual: &[Place],
    former: &[Place],
    config: &Config,
) -> Result<Catalog> {
    let mut first_failure = None;
    for places in std::iter::once(usual)
        .chain(former.chunks(1))
        .filter(|places| !places.is_empty())
    {
        let mut trees = places
            .iter()
            .map(|place| place.at(tag, config))
            .collect::<Result<Vec<_>, _>>()?;
        if trees.len() > 1 && trees.iter().any(Tree::exists) {
            trees.retain(Tree::exists);
        }
        match loader.load(
            &trees.into_iter().map(Source::Git).collect::<Vec<_>>(),
            config,
        ) {
            Ok(loaded) => return Ok(loaded.catalog),
            Err(failure) => first_failure = first_failure.or(Some(failure)),
        }
    }
    Err(first_failure.unwrap_or(Failure(Vec::new())))
}

/// A source as a path from the root of the repository.
struct Place {
    path: String,
    kustomized: bool,
}

impl Place {
    fn of(source: &Source, root: &Path) -> Option<Self> {
        let (path, kustomized) = match source {
            Source::Path(path) => (path, false),
            Source::Kustomize(path) => (path, true),
            Source::Git(tree) => {
                return Some(Self {
                    path: tree.path().to_owned(),
                    kustomized: false,
                });
            }
            _ => return None,
        };
        // A former place no longer exists, so resolve only the part of the path that does.
        let absolute = std::path::absolute(path).ok()?;
        let (existing, real) = absolute
            .ancestors()
            .find_map(|ancestor| Some((ancestor, ancestor.canonicalize().ok()?)))?;
        let inside = real
            .strip_prefix(root.canonicalize().ok()?)
            .ok()?
            .join(absolute.strip_prefix(existing).ok()?);
        Some(Self {
            path: folder::display(&inside).trim_end_matches('/').to_owned(),
            kustomized,
        })
    }

    fn at(&self, tag: &str, config: &Config) -> Result<Tree, Diagnostic> {
        let tree = Tree::new(&config.folder, &format!("refs/tags/{tag}"), &self.path)?;
        Ok(if self.kustomized {
            tree.kustomized()
        } else {
            tree
        })
    }
}
