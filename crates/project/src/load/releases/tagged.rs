//! Lists the releases that git tags, the versions of a chart, or `releases.names` stand for.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Release;
use crdbook_core::util::grouping::group_by;

use super::listed::{Listing, Place, Wanted};
use super::publisher::{self, Publisher};
use super::skipped;
use crate::load::revision::GitHome;
use crate::source::git::Tag;
use crate::source::published::{self, Files, Misses};

pub fn add_to(listing: &mut Listing<'_>) -> Result<(), Diagnostic> {
    let settings = &listing.project.config.releases;
    let (publisher, tags) = match publisher::ask(listing)? {
        Some(answer) => (Some(answer.publisher), answer.tags),
        None => (None, Vec::new()),
    };

    let mut tags = releases_among(tags, listing);
    publisher::add_bare_tags(
        &mut tags,
        &Vec::from_iter(settings.names.iter().map(String::as_str)),
    );
    if settings.url.is_some() && publisher.is_none() {
        publisher::add_bare_tags(&mut tags, &listing.demanded());
    }
    tags.retain(|tag| !listing.has(&tag.name));
    for tag in &tags {
        listing.note_offered(&tag.name);
    }
    tags.retain(|tag| listing.wants(&tag.name));

    match (&settings.url, &publisher) {
        (Some(template), _) => add_files(&Files::Downloads(template), &tags, listing),
        (None, Some(Publisher::Chart(versions))) => {
            add_files(&Files::Chart(versions), &tags, listing)
        }
        (None, Some(Publisher::Git(home))) => add_commits(home, &tags, listing),
        (None, None) => Ok(()),
    }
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

fn add_files(files: &Files<'_>, tags: &[Tag], listing: &mut Listing<'_>) -> Result<(), Diagnostic> {
    let misses = files.fetch(tags)?;
    report_misses(tags, &misses, listing)?;
    for tag in tags.iter().filter(|tag| !misses.contains_key(&tag.name)) {
        listing.add(&tag.name, Place::Found(files.source(tag)?));
    }
    Ok(())
}

fn add_commits(home: &GitHome, tags: &[Tag], listing: &mut Listing<'_>) -> Result<(), Diagnostic> {
    // A fault of the config must not pass for one of each tag.
    home.check_has_any(&listing.project.sources, &listing.project.config)?;

    let misses = match home {
        GitHome::Own(_) => Misses::new(),
        GitHome::Other(mirror) => published::fetch_tags(mirror, tags),
    };
    report_misses(tags, &misses, listing)?;
    for tag in tags.iter().filter(|tag| !misses.contains_key(&tag.name)) {
        listing.add(&tag.name, Place::Tag(home.clone(), tag.clone()));
    }
    Ok(())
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

    for alike in group_by(missed, |(_, error)| error.may_pass()) {
        let names = Vec::from_iter(alike.iter().map(|(name, _)| name.as_str()));
        let (_, cause) = alike[alike.len() - 1];
        listing
            .warnings
            .push(skipped::in_a_row("release", &names, cause.clone()));
    }
    Ok(())
}
