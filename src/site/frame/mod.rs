//! What every HTML page has around its content, such as the sidebar and the release picker.

pub mod navigation;
mod sidebar;
pub mod window;

use std::borrow::Cow;

use crdbook_analysis::history;
use crdbook_core::diagnostic::Diagnostic;
use serde::Serialize;

use super::book::Book;
use super::edition::Edition;
use super::variables::SiteVariables;
use crate::markup::html::Html;
use crate::theme::Prepared;
use crate::view::urls;

pub use sidebar::Topic;

use navigation::NavigationLine;
use sidebar::Sidebar;

/// One HTML page of the site.
pub struct Frame<'a> {
    book: &'a Book,
    edition: &'a Edition,
    path: &'a str,
    title: &'a str,
    topic: Topic<'a>,
}

/// The variables of `base.html`, and those of the page that extends it.
#[derive(Serialize)]
struct FrameVariables<'a, T> {
    site: &'a Prepared<SiteVariables>,
    page: PageVariables<'a>,
    /// The way up to the site's root.
    root: String,
    /// The way up to the root of the edition that is being read.
    home: String,
    home_label: &'static str,
    navigation: Vec<NavigationLine<'a>>,
    header_links: Vec<HeaderLinkVariables<'a>>,
    footer: Option<Html>,
    sidebar: Sidebar<'a>,
    /// Only the pages of a release have this.
    release: Option<ReleaseVariables<'a>>,
    /// The choices of the release picker, or none if there is nothing to choose.
    releases: Vec<EditionLink<'a>>,
    #[serde(flatten)]
    content: T,
}

#[derive(Serialize)]
struct PageVariables<'a> {
    path: Cow<'a, str>,
    title: &'a str,
}

#[derive(Serialize)]
struct HeaderLinkVariables<'a> {
    title: &'a str,
    href: String,
}

#[derive(Serialize)]
struct ReleaseVariables<'a> {
    name: &'a str,
    is_old: bool,
    newest: &'a str,
    newest_url: String,
}

#[derive(Serialize)]
struct EditionLink<'a> {
    name: &'a str,
    url: String,
    current: bool,
    /// Whether that edition lacks the kind which the reader is looking at.
    lacks_kind: bool,
}

impl<'a> Frame<'a> {
    /// Makes the frame of a page that belongs to no release, group or kind.
    pub fn new(book: &'a Book, path: &'a str, title: &'a str) -> Self {
        Self {
            book,
            edition: &book.current,
            path,
            title,
            topic: Topic::General,
        }
    }

    pub fn in_edition(self, edition: &'a Edition) -> Self {
        Self { edition, ..self }
    }

    pub fn about(self, topic: Topic<'a>) -> Self {
        Self { topic, ..self }
    }

    /// Renders a template with the frame's variables and those of `content`.
    pub fn render(&self, template: &str, content: impl Serialize) -> Result<String, Diagnostic> {
        let path_in_edition = self
            .path
            .strip_prefix(&self.edition.prefix)
            .unwrap_or(self.path);
        let guides = &self.book.guides;
        let root = urls::root_from(self.path);
        let variables = FrameVariables {
            site: &self.book.variables,
            page: PageVariables {
                path: urls::encode(self.path),
                title: self.title,
            },
            home: urls::root_from(path_in_edition),
            home_label: guides.home_label(),
            navigation: navigation::for_sidebar(&guides.navigation, self.path, self.topic),
            header_links: self.header_links(&root),
            footer: guides
                .footer
                .as_ref()
                .map(|footer| Html::trusted(&footer.html(&root))),
            root,
            sidebar: Sidebar::new(&self.edition.shown, self.topic),
            release: self.release(),
            releases: self.edition_links(),
            content,
        };
        self.book.theme.render(template, &variables)
    }

    fn header_links(&self, root: &str) -> Vec<HeaderLinkVariables<'a>> {
        let links = self.book.guides.header_links.iter();
        links
            .map(|link| HeaderLinkVariables {
                title: &link.title,
                href: link.address.href(root),
            })
            .collect()
    }

    fn release(&self) -> Option<ReleaseVariables<'a>> {
        let book = self.book;
        let name = self.edition.release.as_deref()?;
        let newest = &book.history.newest_release()?.name;

        let newest_edition = if book.history.release_of_sources() == Some(newest) {
            &book.current
        } else {
            book.released.first()?
        };
        Some(ReleaseVariables {
            name,
            is_old: name != newest,
            newest,
            newest_url: self.nearest_page_in(newest_edition),
        })
    }

    fn edition_links(&self) -> Vec<EditionLink<'a>> {
        if self.book.released.is_empty() {
            return Vec::new();
        }

        // The main pages stand for the release that has the same CRDs, which is then listed once.
        let book = self.book;
        let of_sources = book.history.release_of_sources();
        let name_of = |edition: &'a Edition| {
            let release = edition.release.as_deref().or(of_sources);
            release.unwrap_or(history::UNRELEASED)
        };
        let editions = book
            .editions()
            .filter(|other| other.is_current() || other.release.as_deref() != of_sources);

        let links = editions.map(|other| EditionLink {
            name: name_of(other),
            url: self.nearest_page_in(other),
            current: name_of(other) == name_of(self.edition),
            lacks_kind: self
                .topic
                .kind()
                .is_some_and(|kind| other.shown.get(kind.key()).is_none()),
        });
        links.collect()
    }

    /// Leads to the same version if the edition has it, or else to the kind, the group or the home.
    fn nearest_page_in(&self, edition: &Edition) -> String {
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
