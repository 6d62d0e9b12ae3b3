//! The pages that list kinds: the home page, and the page of each API group.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Group, Kind, Scope, Version};
use crdbook_core::util::text::count;
use serde::Serialize;

use super::guide::{self, GuideVariables};
use crate::site::book::Book;
use crate::site::edition::Edition;
use crate::site::frame::{Frame, Topic};
use crate::view::{page, urls};

/// With more kinds than this, the home page lists only their names.
const MOST_KINDS_WITH_SUMMARIES: usize = 150;
/// A home page with more bytes of HTML than this is taken to fill the screen.
const LONGEST_SHORT_HOME: usize = 800;
const MOST_SHORTCUTS: usize = 12;

/// The variables of `index.html`.
#[derive(Serialize)]
struct HomeVariables<'a> {
    /// The maintainer's own home page.
    #[serde(flatten)]
    own_home: GuideVariables<'a>,
    groups: Vec<GroupListing<'a>>,
    /// Words such as "8 kinds in 2 groups".
    extent: String,
    is_large: bool,
    /// The first few kinds, if the maintainer's text would push the list of all off the screen.
    shortcuts: Vec<KindListing<'a>>,
}

/// The variables of `group.html`.
#[derive(Serialize)]
struct GroupVariables<'a> {
    group: GroupListing<'a>,
}

#[derive(Serialize)]
struct GroupListing<'a> {
    name: &'a str,
    url: String,
    /// The scope of its kinds, if all have the same.
    scope: Option<&'static str>,
    kinds: Vec<KindListing<'a>>,
}

#[derive(Serialize)]
struct KindListing<'a> {
    name: &'a str,
    url: String,
    summary: String,
    scope: &'static str,
    only_in: Vec<String>,
    versions: Vec<VersionLink<'a>>,
}

#[derive(Serialize)]
pub struct VersionLink<'a> {
    name: &'a str,
    url: String,
    served: bool,
    storage: bool,
    deprecated: bool,
    only_in: &'a [String],
}

pub fn home_page(book: &Book, path: &str, edition: &Edition) -> Result<String, Diagnostic> {
    let own_home = edition.guides().and_then(|guides| guides.home.as_ref());
    let titled_home = own_home.filter(|home| home.has_own_title);
    let title = titled_home.map_or(book.config().title(), |home| &home.title);

    let kinds = edition.shown.kinds().len();
    let groups: Vec<GroupListing<'_>> = edition.shown.groups().map(group_listing).collect();
    let is_long = own_home.is_some_and(|home| home.html.len() > LONGEST_SHORT_HOME);
    let shortcuts = edition
        .shown
        .kinds()
        .iter()
        .take(if is_long { MOST_SHORTCUTS } else { 0 });
    let variables = HomeVariables {
        shortcuts: shortcuts.map(|kind| kind_listing(kind)).collect(),
        own_home: own_home
            .map(|home| guide::variables(book, edition, home))
            .unwrap_or_default(),
        extent: format!(
            "{} in {}",
            count(kinds, "kind"),
            count(groups.len(), "group")
        ),
        is_large: kinds > MOST_KINDS_WITH_SUMMARIES,
        groups,
    };
    Frame::new(book, path, title)
        .in_edition(edition)
        .about(Topic::Guide)
        .render("index.html", variables)
}

pub fn group_page(
    book: &Book,
    path: &str,
    edition: &Edition,
    name: &str,
) -> Result<String, Diagnostic> {
    let group = edition
        .shown
        .group(name)
        .expect("only a group that exists has a route");
    let group = group_listing(group);
    Frame::new(book, path, name)
        .in_edition(edition)
        .about(Topic::Group(name))
        .render("group.html", GroupVariables { group })
}

fn group_listing(group: Group<'_>) -> GroupListing<'_> {
    let first_scope = group.kinds.first().map(|kind| kind.scope);
    let shared_scope =
        first_scope.filter(|scope| group.kinds.iter().all(|kind| kind.scope == *scope));
    GroupListing {
        scope: shared_scope.map(Scope::name),
        name: group.name,
        url: urls::group(group.name),
        kinds: group.kinds.iter().map(|kind| kind_listing(kind)).collect(),
    }
}

fn kind_listing(kind: &Kind) -> KindListing<'_> {
    KindListing {
        name: &kind.name,
        url: urls::default_page(kind),
        summary: page::summary(kind.default_version()),
        scope: kind.scope.name(),
        only_in: kind.only_in(),
        versions: version_links(kind, &kind.versions),
    }
}

pub fn version_links<'a>(kind: &Kind, versions: &'a [Version]) -> Vec<VersionLink<'a>> {
    let links = versions.iter().map(|version| VersionLink {
        name: &version.name,
        url: urls::page(kind, version),
        served: version.served,
        storage: version.storage,
        deprecated: version.deprecated,
        only_in: &version.only_in,
    });
    links.collect()
}
