//! The variables `release` and `releases`: which release a page is about, and the ways to the others.

use crdbook_analysis::history;
use serde::Serialize;

use super::sidebar::Topic;
use crate::site::book::Book;
use crate::site::edition::Edition;
use crate::view::urls;

pub struct Picker<'a> {
    pub book: &'a Book,
    pub edition: &'a Edition,
    pub topic: Topic<'a>,
    pub path_in_edition: &'a str,
}

#[derive(Serialize)]
pub struct ReleaseVariables<'a> {
    name: &'a str,
    /// Whether it is older than the pinned release or, without one, than the newest.
    is_old: bool,
    /// Whether it has the guides of its tag. If not, the navigation leads to today's.
    has_guides: bool,
    newest: &'a str,
    newest_url: String,
    /// The same page of the pinned release, if there is one.
    pinned_url: Option<String>,
    /// Only a release after the pinned one has this: the changes since that.
    changes_url: Option<String>,
}

#[derive(Serialize)]
pub struct EditionLink<'a> {
    name: &'a str,
    url: String,
    current: bool,
    /// Whether that edition lacks the kind which the reader is looking at.
    lacks_kind: bool,
    changes_url: Option<String>,
    /// A release after the pinned one is listed even without pages. Its `url` then leads to its changes.
    has_pages: bool,
}

impl<'a> Picker<'a> {
    pub fn release(&self) -> Option<ReleaseVariables<'a>> {
        let book = self.book;
        let name = self.edition.release.as_deref()?;
        let newest = &book.history.newest_release()?.name;
        let pinned = book.config().pinned.as_deref();

        let newest_edition = if book.history.release_of_sources() == Some(newest) {
            &book.current
        } else {
            book.released.first()?
        };
        Some(ReleaseVariables {
            name,
            is_old: name != pinned.unwrap_or(newest) && !self.edition.is_ahead_of_pin,
            has_guides: self.edition.parts.is_some(),
            newest,
            newest_url: self.nearest_page_in(newest_edition),
            pinned_url: pinned.map(|_| self.nearest_page_in(&book.current)),
            changes_url: self.changes_since_pin(self.edition),
        })
    }

    /// The newest comes first. Sources that are not pinned come before all releases.
    pub fn links(&self) -> Vec<EditionLink<'a>> {
        let book = self.book;
        if book.released.is_empty() {
            return Vec::new();
        }

        // The main pages stand for the release that has the same CRDs, which is then listed once.
        let of_sources = book.history.release_of_sources();
        let name_of = |edition: &'a Edition| {
            let release = edition.release.as_deref().or(of_sources);
            release.unwrap_or(history::UNRELEASED)
        };
        let is_listed =
            |other: &&'a Edition| other.is_current() || other.release.as_deref() != of_sources;
        let mut editions = Vec::from_iter(book.editions().map(AsRef::as_ref).filter(is_listed));
        editions.sort_by_key(|other| !other.is_ahead_of_pin);

        let links = editions.into_iter().map(|other| EditionLink {
            name: name_of(other),
            url: self.nearest_page_in(other),
            current: name_of(other) == name_of(self.edition),
            lacks_kind: self
                .topic
                .kind()
                .is_some_and(|kind| other.shown.get(kind.key()).is_none()),
            changes_url: self.changes_since_pin(other),
            has_pages: true,
        });
        let mut links = Vec::from_iter(links);

        let place_of_root = book
            .released
            .iter()
            .filter(|other| other.is_ahead_of_pin)
            .count();
        links.splice(
            place_of_root..place_of_root,
            self.newer_lines_without_pages(),
        );
        links
    }

    /// A team that is far behind upgrades to these first.
    fn newer_lines_without_pages(&self) -> Vec<EditionLink<'a>> {
        let Some(pinned) = &self.book.config().pinned else {
            return Vec::new();
        };
        let newer = self.book.history.entries_after_sources();
        let lines = newer.chunk_by(|a, b| a.release.is_in_minor_line_of(&b.release));
        let newest_patches = lines.rev().filter_map(<[_]>::last);

        let links = newest_patches
            .filter(|entry| !entry.has_pages)
            .map(|entry| {
                let url = urls::changes_between(pinned, &entry.release.name);
                EditionLink {
                    name: &entry.release.name,
                    changes_url: Some(url.clone()),
                    url,
                    current: false,
                    lacks_kind: false,
                    has_pages: false,
                }
            });
        links.collect()
    }

    fn changes_since_pin(&self, edition: &Edition) -> Option<String> {
        let name = edition
            .release
            .as_ref()
            .filter(|_| edition.is_ahead_of_pin)?;
        Some(urls::changes_between(
            self.book.config().pinned.as_ref()?,
            name,
        ))
    }

    /// Leads to the same guide or version if the edition has it, or else to the kind, the group or the home.
    fn nearest_page_in(&self, edition: &Edition) -> String {
        let path = self.path_in_edition;
        if edition
            .guides()
            .is_some_and(|own| own.navigation.place_of(path).is_some())
        {
            return edition.url(&urls::encode(path));
        }
        if let Topic::Version(kind, version) = self.topic
            && let Some(kind) = edition.shown.get(kind.key())
        {
            let version = kind
                .version(&version.name)
                .unwrap_or(kind.default_version());
            return edition.url(&urls::page(kind, version));
        }

        match self
            .topic
            .group()
            .and_then(|name| edition.shown.group(name))
        {
            Some(group) => edition.url(&urls::group(group.name)),
            None => edition.url(urls::HOME),
        }
    }
}
