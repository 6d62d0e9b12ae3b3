//! Asks whoever has a project's tags: its own repository, another one, or the host of a chart.

use crdbook_core::diagnostic::Diagnostic;
use glob::Pattern;

use super::listed::{Listing, Wanted};
use crate::load::revision::GitHome;
use crate::project::Project;
use crate::source::Source;
use crate::source::git::{Remote, Repository, SHALLOW_HINT, Tag};
use crate::source::published::ChartVersions;

pub enum Publisher<'a> {
    Git(GitHome),
    Chart(ChartVersions<'a>),
}

pub struct Answer<'a> {
    pub publisher: Publisher<'a>,
    /// Those that match `releases.tags`, or that are demanded by their names.
    pub tags: Vec<Tag>,
}

/// Returns `None` if the project's releases have nothing to do with tags.
pub fn ask<'a>(listing: &mut Listing<'a>) -> Result<Option<Answer<'a>>, Diagnostic> {
    let project = listing.project;
    let settings = &project.config.releases;
    let demanded = listing.demanded();
    let pattern = settings.tags.as_deref().map(parse_pattern).transpose()?;

    // A release that is demanded by its name needs no pattern, unless the config has its releases elsewhere.
    let are_elsewhere = settings.url.is_some() || project.has_history();
    if pattern.is_none() && (are_elsewhere || demanded.is_empty()) {
        return Ok(None);
    }

    if pattern.is_none() && !can_have_tags(project)? {
        return Ok(None);
    }

    let Answer { publisher, tags } = all_tags(listing)?;
    let matches = |tag: &Tag| pattern.as_ref().is_some_and(|glob| glob.matches(&tag.name));
    let (tags, others): (Vec<Tag>, Vec<Tag>) = tags
        .into_iter()
        .partition(|tag| matches(tag) || demanded.contains(&&*tag.name));

    listing.knows_others &= tags.iter().any(matches) || !listing.offered.is_empty();
    let answer = Answer { publisher, tags };
    match &pattern {
        Some(glob) => listing
            .warnings
            .extend(answer.doubt(glob, others.last(), project)),
        None => listing
            .offered
            .extend(others.into_iter().map(|tag| tag.name)),
    }
    Ok(Some(answer))
}

fn can_have_tags(project: &Project) -> Result<bool, Diagnostic> {
    let in_own_repository = |home: GitHome| {
        home.check_has_any(&project.sources, &project.config)
            .is_ok()
    };
    Ok(publishing_source(project)?.is_some()
        || GitHome::around(&project.config).is_ok_and(in_own_repository))
}

fn parse_pattern(text: &str) -> Result<Pattern, Diagnostic> {
    // As in git, one star matches a slash too.
    Pattern::new(&text.replace("**", "*")).map_err(|error| {
        Diagnostic::error(format!("invalid pattern of tags `{text}`: {}", error.msg))
    })
}

fn all_tags<'a>(listing: &mut Listing<'a>) -> Result<Answer<'a>, Diagnostic> {
    let config = &listing.project.config;
    let (publisher, tags) = match publishing_source(listing.project)? {
        Some(Source::Remote(remote)) => {
            let (mirror, tags) = remote.tags(&mut listing.warnings)?;
            (Publisher::Git(GitHome::Other(mirror)), tags)
        }
        Some(Source::Chart(chart)) => {
            let mut versions = ChartVersions::of(&chart, &config.helm);
            let tags = versions_of_chart(&mut versions, listing)?;
            (Publisher::Chart(versions), tags)
        }
        _ => {
            let publisher = Publisher::Git(GitHome::around(config)?);
            (publisher, Repository::around(&config.folder).tags("*")?)
        }
    };
    Ok(Answer { publisher, tags })
}

/// Returns `None` for the repository around the config, which any source of its own makes the publisher.
fn publishing_source(project: &Project) -> Result<Option<Source>, Diagnostic> {
    if let Some(text) = &project.config.releases.repository {
        let remote = Remote::parse(text.strip_prefix("git+").unwrap_or(text))?;
        return Ok(Some(Source::Remote(remote)));
    }

    let is_own = |source: &Source| source.is_local() || matches!(source, Source::Git(_));
    if project.sources.iter().any(is_own) {
        return Ok(None);
    }
    let has_tags = |source: &&Source| matches!(source, Source::Remote(_) | Source::Chart(_));
    Ok(project.sources.iter().find(has_tags).cloned())
}

/// To list a registry is to fetch all that it has. So a demanded version is taken on trust there.
fn versions_of_chart(
    versions: &mut ChartVersions<'_>,
    listing: &mut Listing<'_>,
) -> Result<Vec<Tag>, Diagnostic> {
    let settings = &listing.project.config.releases;
    let needs_all = !matches!(listing.wanted, Wanted::Only(_)) && settings.tags.is_some();

    let mut tags = Vec::new();
    if needs_all || !versions.is_in_registry() {
        tags = versions.list(settings.prereleases, &mut listing.warnings)?;
    }
    if versions.is_in_registry() {
        add_bare_tags(&mut tags, &listing.demanded());
    }
    Ok(tags)
}

/// Makes a tag of each name that has none yet. Only fetching it tells whether there is such a release.
pub fn add_bare_tags(tags: &mut Vec<Tag>, names: &[&str]) {
    for name in names {
        if tags.iter().all(|tag| tag.name != *name) {
            tags.push(Tag {
                name: (*name).to_owned(),
                id: String::new(),
            });
        }
    }
}

impl Answer<'_> {
    /// `other` is a tag that the pattern does not match.
    fn doubt(
        &self,
        pattern: &Pattern,
        other: Option<&Tag>,
        project: &Project,
    ) -> Option<Diagnostic> {
        let is_own = matches!(self.publisher, Publisher::Git(GitHome::Own(_)));
        if is_own && Repository::around(&project.config.folder).is_shallow() {
            return Some(
                Diagnostic::warning("releases may be missing from the history").hint(SHALLOW_HINT),
            );
        }
        if self.tags.iter().any(|tag| pattern.matches(&tag.name)) {
            return None;
        }

        let noun = match self.publisher {
            Publisher::Chart(_) => "version of the chart",
            Publisher::Git(_) => "git tag",
        };
        let warning = Diagnostic::warning(format!("no {noun} matches `{pattern}`"));
        Some(match other {
            _ if is_own => warning.hint("run `git fetch --tags`, and quote the pattern"),
            Some(tag) => warning.hint(format!("there are others, such as {}", tag.name)),
            None => warning,
        })
    }
}
