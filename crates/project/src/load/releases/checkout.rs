//! Works out where the sources stand among the tags: after the newest, or at an older one.
//!
//! Many projects tag on release branches, so a checkout that lacks a tag need not be older than it.

use std::collections::BTreeSet;

use crdbook_analysis::diff;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Catalog, Release};
use crdbook_core::util::fingerprint::Fingerprint;
use rayon::prelude::*;

use crate::project::Project;
use crate::source::Source;
use crate::source::git::Repository;

/// How one tag relates to the checkout.
struct Relation<'a> {
    tag: &'a Release,
    /// The number of commits that the checkout has and the tag lacks.
    distance: usize,
    /// Whether the checkout has all commits of the tag.
    is_merged: bool,
    /// Whether its last commit was made after that of the checkout.
    is_younger: bool,
}

/// Counts the releases, from the oldest, that the sources build on.
///
/// `own_tags` names those that are tags of the repository around the config.
pub fn releases_reached(
    project: &Project,
    releases: &[Release],
    own_tags: &BTreeSet<&str>,
    current: &Catalog,
) -> usize {
    let tags = Vec::from_iter(
        releases
            .iter()
            .filter(|release| own_tags.contains(&*release.name)),
    );
    if tags.is_empty() {
        // git knows nothing of other releases, so only a name in the source, or the content, tells.
        let named = project.version_in_sources();
        let is_named = |release: &Release| Some(&release.name) == named.as_ref();
        let is_same = |release: &Release| diff::count(&release.catalog, current) == 0;
        let place = releases.iter().position(is_named);
        return place
            .or_else(|| releases.iter().rposition(is_same))
            .map_or(releases.len(), |place| place + 1);
    }

    let repository = Repository::around(&project.config.folder);
    // A branch without a commit, for one, has no place among the tags.
    let Ok(later) = later_tags(&repository, revision_of(&project.sources), current, &tags) else {
        return releases.len();
    };

    let is_reached = |release: &&Release| later.first().is_none_or(|tag| tag.name != release.name);
    releases.iter().take_while(is_reached).count()
}

/// Sums up where the checkout stands. The tags themselves are not part of this.
pub fn stamp(project: &Project) -> Fingerprint {
    let repository = Repository::around(&project.config.folder);
    let revision = revision_of(&project.sources);
    Fingerprint::of(&(
        repository.commit_of(revision).ok(),
        repository.tags_merged_into(revision).ok(),
        repository.is_shallow(),
    ))
}

fn revision_of(sources: &[Source]) -> &str {
    match sources.first() {
        Some(Source::Git(tree)) => tree.reference(),
        _ => "HEAD",
    }
}

fn later_tags<'a>(
    repository: &Repository,
    revision: &str,
    current: &Catalog,
    tags: &'a [&'a Release],
) -> Result<&'a [&'a Release], Diagnostic> {
    let Some(newest) = tags.last() else {
        return Ok(&[]);
    };
    let merged = repository.tags_merged_into(revision)?;
    if merged.contains(&newest.name) {
        return Ok(&[]);
    }

    let time_of_checkout = repository.time_of(revision)?;
    let relation_of = |tag: &&'a Release| {
        Ok(Relation {
            tag,
            distance: repository.count_commits_since_tag(&tag.name, revision)?,
            is_merged: merged.contains(&tag.name),
            is_younger: repository.time_of(&format!("refs/tags/{}", tag.name))? > time_of_checkout,
        })
    };
    let mut relations: Vec<Relation<'_>> = tags
        .par_iter()
        .map(relation_of)
        .collect::<Result<_, Diagnostic>>()?;
    relations.sort_by_key(|relation| relation.distance);

    Ok(match base_of(&relations, current) {
        Some(base) => &tags[tags.partition_point(|tag| tag.version <= base.version)..],
        None if relations.iter().all(Relation::came_later) => tags,
        // The tags share no history with the checkout, as in a shallow clone.
        None => &[],
    })
}

/// Picks the tag that the checkout builds on. The nearest of the relations comes first.
fn base_of<'a>(relations: &[Relation<'a>], current: &Catalog) -> Option<&'a Release> {
    let by_distance = relations.chunk_by(|a, b| a.distance == b.distance);
    let mut candidates = by_distance.filter_map(base_among);
    let nearest = candidates.next()?;
    if nearest.is_merged {
        return Some(nearest.tag);
    }

    // To git, the trunk beside a release branch looks like a stale branch beside the trunk.
    let both = std::iter::once(nearest).chain(candidates.next());
    let tags = both.map(|candidate| candidate.tag);
    tags.min_by_key(|tag| diff::count(&tag.catalog, current))
}

/// Picks one of the tags that part from the checkout at the same commit.
fn base_among<'r, 'a>(relations: &'r [Relation<'a>]) -> Option<&'r Relation<'a>> {
    let (first, last) = (relations.first()?, relations.last()?);
    let merged = relations.iter().rfind(|relation| relation.is_merged);
    if first.distance == 0 {
        // These have the whole checkout. Unless one is at that very commit, they came after it.
        return merged;
    }

    // One minor line is a release branch. Several are the trunk, which went on without the checkout.
    let is_release_branch = first.tag.is_in_minor_line_of(last.tag);
    let line = merged.or(is_release_branch.then_some(first))?.tag;
    let mut earlier = relations.iter().filter(|relation| !relation.came_later());
    earlier.rfind(|relation| relation.tag.is_in_minor_line_of(line))
}

impl Relation<'_> {
    /// A release branch may gain what the trunk did not have yet, so there the dates decide.
    fn came_later(&self) -> bool {
        !self.is_merged && (self.distance == 0 || self.is_younger)
    }
}
