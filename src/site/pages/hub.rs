//! The home page of a site of many projects, and the list from which a reader switches between them.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Catalog;
use crdbook_core::util::text::count;
use serde::Serialize;

use super::guide::{self, GuideVariables};
use crate::site::book::Book;
use crate::site::frame::{Frame, Topic};
use crate::site::role::Member;
use crate::site::search;
use crate::site::variables::UpgradeVariables;
use crate::view::urls;

/// So many kinds say what a project is about, even if it has no description.
const MOST_KINDS_NAMED: usize = 4;

/// The variables of `projects.html`.
#[derive(Serialize)]
struct ProjectsVariables<'a> {
    /// The platform's own home page.
    #[serde(flatten)]
    own_home: GuideVariables<'a>,
    projects: Vec<ProjectListing<'a>>,
    /// Words such as "310 kinds in 25 projects".
    extent: String,
    /// How many projects have a release that is newer than the pinned one.
    behind: usize,
    has_releases: bool,
}

/// The addresses in it start at the project's `root`.
#[derive(Serialize)]
struct ProjectListing<'a> {
    name: &'a str,
    title: &'a str,
    description: Option<&'a str>,
    root: String,
    /// The release or the version that its root pages show.
    release: Option<&'a str>,
    pinned: Option<&'a str>,
    /// A preview knows what follows only once someone has opened the project.
    is_loaded: bool,
    newest: Option<&'a str>,
    is_newest_unread: bool,
    upgrade: Option<UpgradeVariables>,
    groups: Vec<&'a str>,
    /// Its first kinds.
    kinds: Vec<KindLink<'a>>,
    more_kinds: usize,
}

#[derive(Serialize)]
struct KindLink<'a> {
    name: &'a str,
    url: String,
}

pub fn home_page(book: &Book) -> Result<String, Diagnostic> {
    let own_home = book.guides().home.as_ref();
    let titled_home = own_home.filter(|home| home.has_own_title);
    let title = titled_home.map_or(book.config().title(), |home| &home.title);

    let projects = Vec::from_iter(book.role.members().iter().map(listing));
    let variables = ProjectsVariables {
        own_home: own_home
            .map(|home| guide::variables(book, &book.current, home))
            .unwrap_or_default(),
        extent: extent(&projects),
        behind: count_behind(&projects),
        has_releases: projects
            .iter()
            .any(|project| project.release.or(project.newest).is_some()),
        projects,
    };
    Frame::new(book, urls::HOME, title)
        .about(Topic::Guide)
        .render("projects.html", variables)
}

/// It is a script, since a page on `file://` cannot fetch.
pub fn project_list(book: &Book) -> String {
    let records = search::project_records(book.role.members());
    search::script_call("crdbookProjects", &records.to_string())
}

fn listing(member: &Member) -> ProjectListing<'_> {
    let parts = member.parts.as_deref();
    let catalog = parts.map(|parts| &parts.project.content.shown);
    let kinds = catalog.map(Catalog::kinds).unwrap_or_default();
    let named_kinds = kinds.iter().take(MOST_KINDS_NAMED).map(|kind| KindLink {
        name: &kind.name,
        url: urls::default_page(kind),
    });
    let groups = catalog.into_iter().flat_map(Catalog::groups);

    ProjectListing {
        name: &member.name,
        title: &member.title,
        description: member.description.as_deref(),
        root: member.url(""),
        release: member.release(),
        pinned: member.pinned.as_deref(),
        is_loaded: parts.is_some(),
        is_newest_unread: parts.is_some_and(|parts| parts.project.is_newest_unread),
        newest: parts.and_then(|parts| parts.project.newest.as_deref()),
        upgrade: parts
            .and_then(|parts| parts.project.upgrade.as_ref())
            .map(UpgradeVariables::new),
        groups: groups.map(|group| group.name).collect(),
        kinds: named_kinds.collect(),
        more_kinds: kinds.len().saturating_sub(MOST_KINDS_NAMED),
    }
}

/// A preview that has loaded only some would give too small a number, so it gives none.
fn count_behind(projects: &[ProjectListing<'_>]) -> usize {
    if !projects.iter().all(|project| project.is_loaded) {
        return 0;
    }
    let is_behind = |project: &&ProjectListing<'_>| {
        project.pinned.is_some() && (project.upgrade.is_some() || project.is_newest_unread)
    };
    projects.iter().filter(is_behind).count()
}

fn extent(projects: &[ProjectListing<'_>]) -> String {
    let number = count(projects.len(), "project");
    if !projects.iter().all(|project| project.is_loaded) {
        return number;
    }
    let kinds = projects
        .iter()
        .map(|project| project.kinds.len() + project.more_kinds);
    format!("{} in {number}", count(kinds.sum(), "kind"))
}
