//! The page of a guide, and the page that lists them all.

use crdbook_core::diagnostic::Diagnostic;
use serde::Serialize;

use crate::guides::{ContentsEntry, Guide, Guides, Navigation};
use crate::markup::html::Html;
use crate::site::book::Book;
use crate::site::edition::Edition;
use crate::site::frame::navigation::{self, NavigationLine};
use crate::site::frame::{Frame, Topic};
use crate::view::urls;

/// The variables of `guide.html`. `index.html` has them too, for the maintainer's home page.
#[derive(Default, Serialize)]
pub struct GuideVariables<'a> {
    content: Option<Html>,
    /// The id of the heading that became the title.
    title_id: Option<&'a str>,
    description: Option<&'a str>,
    contents: &'a [ContentsEntry],
    /// The sections that it is in, from the top down.
    breadcrumbs: Vec<PageLink<'a>>,
    /// What is in the section whose page it is.
    children: Vec<PageLink<'a>>,
    previous: Option<PageLink<'a>>,
    next: Option<PageLink<'a>>,
    edit_url: Option<String>,
}

#[derive(Serialize)]
struct PageLink<'a> {
    title: &'a str,
    href: Option<String>,
    description: Option<&'a str>,
    /// The title of the section that it is in.
    section: Option<&'a str>,
}

/// The variables of `contents.html`.
#[derive(Serialize)]
struct ContentsVariables<'a> {
    entries: Vec<NavigationLine<'a>>,
}

pub fn render(
    book: &Book,
    path: &str,
    edition: &Edition,
    guide: &Guide,
) -> Result<String, Diagnostic> {
    Frame::new(book, path, &guide.title)
        .in_edition(edition)
        .about(Topic::Guide)
        .render("guide.html", variables(book, edition, guide))
}

pub fn render_contents(book: &Book, path: &str, edition: &Edition) -> Result<String, Diagnostic> {
    let entries = navigation::in_full(&book.guides_of(edition).navigation, urls::CONTENTS);
    Frame::new(book, path, "All guides")
        .in_edition(edition)
        .about(Topic::Guide)
        .render("contents.html", ContentsVariables { entries })
}

pub fn variables<'a>(book: &'a Book, edition: &'a Edition, guide: &'a Guide) -> GuideVariables<'a> {
    let guides = book.guides_of(edition);
    let navigation = &guides.navigation;
    let root = urls::root_from(&guide.path);
    let link_to = |place: usize| page_link(navigation, place, &root);
    // Nobody can edit a tag.
    let repository = book.repository_links().filter(|_| edition.is_current());
    let editable = repository.zip(guide.in_repository.as_ref());

    let mut variables = GuideVariables {
        content: Some(Html::trusted(&guide.html)),
        title_id: guide.title_id.as_deref(),
        description: guide.description.as_deref(),
        contents: &guide.contents,
        edit_url: editable.map(|(repository, file)| repository.edit(file)),
        ..GuideVariables::default()
    };
    if guide.path == urls::HOME {
        variables.next = navigation.first_guide_from(0).map(link_to);
    }

    if let Some(place) = navigation.place_of(&guide.path) {
        let mut sections = navigation.trail_to(place);
        sections.pop();
        let children = navigation.entries[place].children.iter().copied();
        let previous = navigation.guide_before(place).map(link_to);

        variables.breadcrumbs = sections.into_iter().map(link_to).collect();
        variables.children = children.map(link_to).collect();
        variables.previous = previous.or_else(|| Some(home_link(guides, &root)));
        variables.next = navigation.first_guide_from(place + 1).map(link_to);
    }
    variables
}

fn page_link<'a>(navigation: &'a Navigation, place: usize, root: &str) -> PageLink<'a> {
    let entry = &navigation.entries[place];
    PageLink {
        title: &entry.title,
        href: navigation
            .first_address(place)
            .map(|address| address.href(root)),
        description: entry
            .guide
            .as_ref()
            .and_then(|guide| guide.description.as_deref()),
        section: entry
            .parent
            .map(|parent| &*navigation.entries[parent].title),
    }
}

fn home_link(guides: &Guides, root: &str) -> PageLink<'static> {
    PageLink {
        title: guides.home_label(),
        href: Some(format!("{root}{}", urls::HOME)),
        description: None,
        section: None,
    }
}
