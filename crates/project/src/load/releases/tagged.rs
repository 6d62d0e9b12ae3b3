//! Lists the releases that git tags, the versions of a chart, or `releases.names` stand for.

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::Release;
use crdbook_core::util::grouping::group_by;
use glob::Pattern;

use super::listed::{Listing, Place, Wanted};
use super::skipped;
use crate::load::Loader;
use crate::load::revision::{GitHome, RevisionReader};
use crate::project::Project;
use crate::source::git::{Remote, Repository, SHALLOW_HINT, Tag};
use crate::source::published::{self, ChartVersions, Files, Misses};
use crate::source::{Source, cache};

/// Whoever has the tags.
enum Publisher<'a> {
    Git(GitHome),
    Chart(ChartVersions<'a>),
    /// Only the config names the releases.
    Nobody,
}

pub fn add_to(listing: &mut Listing<'_>) -> Result<()> {
    let project = listing.project;
    let settings = &project.config.releases;
    let (publisher, tags) = match pattern_of_tags(listing)? {
        Some(pattern) => ask_publisher(&pattern, listing)?,
        None => (Publisher::Nobody, Vec::new()),
    };

    let mut tags = releases_among(tags, listing);
    tags.extend(named_downloads(&tags, listing));
    tags.retain(|tag| !listing.has(&tag.name) && listing.offer(&tag.name));

    let mut found = Vec::new();
    let misses = match (&settings.url, &publisher) {
        (Some(template), _) => fetch_files(&Files::Downloads(template), &tags, &mut found)?,
        (None, Publisher::Chart(versions)) => {
            fetch_files(&Files::Chart(versions), &tags, &mut found)?
        }
        (None, Publisher::Git(home)) => {
            // A fault of the config must not pass for one of each tag.
            RevisionReader::new(&Loader::default(), &project.sources, &project.config, home)?;
            found.extend(tags.iter().map(|tag| Place::Tag(home.clone(), tag.clone())));
            match home {
                GitHome::Own(_) => Misses::new(),
                GitHome::Other(mirror) => published::fetch_tags(mirror, &tags),
            }
        }
        (None, Publisher::Nobody) => Misses::new(),
    };

    report_misses(&tags, &misses, listing)?;
    for (tag, place) in tags.iter().zip(found) {
        if !misses.contains_key(&tag.name) {
            listing.add(&tag.name, place);
        }
    }
    Ok(())
}

/// A release that is asked for by its name needs no pattern in the config, unless that has it elsewhere.
fn pattern_of_tags(listing: &Listing<'_>) -> Result<Option<TagPattern>, Diagnostic> {
    let project = listing.project;
    let settings = &project.config.releases;
    if let Some(text) = &settings.tags {
        let glob = Pattern::new(&text.replace("**", "*")).map_err(|error| {
            Diagnostic::error(format!("invalid pattern of tags `{text}`: {}", error.msg))
        })?;
        return Ok(Some(TagPattern::Glob(glob)));
    }

    let has_others =
        settings.url.is_some() || !listing.offered.is_empty() || settings.folders.is_some();
    Ok((!has_others && !listing.demanded().is_empty()).then_some(TagPattern::OnlyDemanded))
}

enum TagPattern {
    Glob(Pattern),
    OnlyDemanded,
}

/// Returns the publisher, and those of its tags that match or are demanded.
fn ask_publisher<'a>(
    pattern: &TagPattern,
    listing: &mut Listing<'a>,
) -> Result<(Publisher<'a>, Vec<Tag>)> {
    let project = listing.project;
    let config = &project.config;
    let demanded = listing.demanded();
    let (publisher, mut tags) = match publishing_source(project)? {
        Some(Source::Remote(remote)) => {
            let (mirror, tags) = remote.tags(&mut listing.warnings)?;
            (Publisher::Git(GitHome::Other(mirror)), tags)
        }
        Some(Source::Chart(chart)) => {
            let mut versions = ChartVersions::of(&chart, &config.helm);
            let needs_all = matches!(
                (listing.wanted, pattern),
                (Wanted::All, TagPattern::Glob(_))
            );
            let mut tags = Vec::new();
            if needs_all || !versions.is_in_registry() {
                tags = versions.list(config.releases.prereleases, &mut listing.warnings)?;
            }
            if versions.is_in_registry() {
                tags.extend(untagged(&demanded, &tags));
            }
            (Publisher::Chart(versions), tags)
        }
        _ => {
            let home = GitHome::around(config)?;
            (
                Publisher::Git(home),
                Repository::around(&config.folder).tags("*")?,
            )
        }
    };

    let TagPattern::Glob(glob) = pattern else {
        listing
            .offered
            .extend(tags.iter().map(|tag| tag.name.clone()));
        tags.retain(|tag| demanded.contains(&&*tag.name));
        return Ok((publisher, tags));
    };
    let example = tags.last().map(|tag| tag.name.clone());
    tags.retain(|tag| glob.matches(&tag.name) || demanded.contains(&&*tag.name));
    listing
        .warnings
        .extend(doubt_about(&tags, &publisher, glob, example, project));
    Ok((publisher, tags))
}

/// Returns `None` for the repository around the config, which any source of its own makes the publisher.
fn publishing_source(project: &Project) -> Result<Option<Source>, Diagnostic> {
    if let Some(text) = &project.config.releases.repository {
        let remote = Remote::parse(text.strip_prefix("git+").unwrap_or(text))?;
        return Ok(Some(Source::Remote(remote)));
    }

    let sources = &project.sources;
    if sources
        .iter()
        .any(|source| source.is_local() || matches!(source, Source::Git(_)))
    {
        return Ok(None);
    }
    let mut remote = sources
        .iter()
        .filter(|source| matches!(source, Source::Remote(_) | Source::Chart(_)));
    Ok(remote.next().cloned())
}

/// `example` is any tag that the publisher has.
fn doubt_about(
    matching: &[Tag],
    publisher: &Publisher<'_>,
    glob: &Pattern,
    example: Option<String>,
    project: &Project,
) -> Option<Diagnostic> {
    let is_own = matches!(publisher, Publisher::Git(GitHome::Own(_)));
    if is_own && Repository::around(&project.config.folder).is_shallow() {
        return Some(
            Diagnostic::warning("releases may be missing from the history").hint(SHALLOW_HINT),
        );
    }
    if !matching.is_empty() {
        return None;
    }

    let noun = match publisher {
        Publisher::Chart(_) => "version of the chart",
        Publisher::Git(_) | Publisher::Nobody => "git tag",
    };
    let warning = Diagnostic::warning(format!("no {noun} matches `{glob}`"));
    Some(match example {
        _ if is_own => warning.hint("run `git fetch --tags`, and quote the pattern"),
        Some(name) => warning.hint(format!("there are others, such as {name}")),
        None => warning,
    })
}

/// Keeps the tags that are releases, and puts the oldest first.
fn releases_among(tags: Vec<Tag>, listing: &mut Listing<'_>) -> Vec<Tag> {
    let takes_prereleases = listing.project.config.releases.prereleases;
    let demanded = listing.demanded();
    let mut releases = Vec::new();
    let mut prereleases = Vec::new();
    let mut unnumbered = Vec::new();
    for tag in tags {
        match Release::version_in(&tag.name) {
            _ if demanded.contains(&&*tag.name) => releases.push(tag),
            Some(version) if version.pre.is_empty() || takes_prereleases => releases.push(tag),
            Some(_) => prereleases.push(tag.name),
            None => unnumbered.push(tag.name),
        }
    }
    if matches!(listing.wanted, Wanted::All) {
        listing
            .warnings
            .extend(skipped::without_a_number(&unnumbered));
    }

    if let Some(example) = prereleases.last().filter(|_| releases.is_empty()) {
        let message =
            format!("the history is empty, because tags such as {example} count as pre-releases");
        listing.warnings.push(
            Diagnostic::warning(message).hint("set `releases.prereleases: true` to include them"),
        );
    }
    releases.sort_by_cached_key(|tag| Release::version_in(&tag.name));
    releases
}

/// Without a publisher, only a download can tell whether there is a demanded release.
fn named_downloads(tags: &[Tag], listing: &Listing<'_>) -> Vec<Tag> {
    let settings = &listing.project.config.releases;
    let mut names = Vec::from_iter(settings.names.iter().map(String::as_str));
    if settings.url.is_some() && settings.tags.is_none() {
        names.extend(listing.demanded());
    }
    untagged(&names, tags)
}

/// Makes a tag of each name that has none yet.
fn untagged(names: &[&str], tags: &[Tag]) -> Vec<Tag> {
    let mut made: Vec<Tag> = Vec::new();
    for name in names {
        if tags.iter().chain(&made).all(|tag| tag.name != *name) {
            made.push(Tag {
                name: (*name).to_owned(),
                id: String::new(),
            });
        }
    }
    made
}

/// Adds the place of each tag to `found`.
fn fetch_files(
    files: &Files<'_>,
    tags: &[Tag],
    found: &mut Vec<Place>,
) -> Result<Misses, Diagnostic> {
    for tag in tags {
        found.push(Place::Found(files.source(tag)?));
    }
    files.fetch(tags)
}

/// A release that did not come is skipped, unless it is demanded, or none has come.
fn report_misses(
    tags: &[Tag],
    misses: &Misses,
    listing: &mut Listing<'_>,
) -> Result<(), Diagnostic> {
    let demanded = listing.demanded();
    if let Some(error) = demanded.iter().find_map(|name| misses.get(*name)) {
        return Err(error.clone());
    }

    let missed = Vec::from_iter(
        tags.iter()
            .filter_map(|tag| misses.get_key_value(&tag.name)),
    );
    if let Some((_, error)) = missed.last().filter(|_| missed.len() == tags.len()) {
        return Err((*error).clone());
    }

    for alike in group_by(missed, |(_, error)| cache::says_it_is_gone(error)) {
        let names = Vec::from_iter(alike.iter().map(|(name, _)| name.as_str()));
        let (_, cause) = alike[alike.len() - 1];
        listing
            .warnings
            .push(skipped::in_a_row("release", &names, cause.clone()));
    }
    Ok(())
}
