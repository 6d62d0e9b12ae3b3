//! What every HTML page has around its content, such as the sidebar and the release picker.

pub mod navigation;
mod picker;
mod sidebar;
pub mod window;

use std::borrow::Cow;

use crdbook_core::diagnostic::Diagnostic;
use serde::Serialize;

use super::book::Book;
use super::edition::Edition;
use super::variables::SiteVariables;
use crate::guides::HeaderLink;
use crate::markup::html::Html;
use crate::theme::Prepared;
use crate::view::urls;

pub use sidebar::Topic;

use navigation::NavigationLine;
use picker::{EditionLink, Picker, ReleaseVariables};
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
        let guides = self.book.guides_of(self.edition);
        let path_among_guides = if self.edition.parts.is_some() {
            path_in_edition
        } else {
            self.path
        };
        let root = urls::root_from(self.path);
        let picker = Picker {
            book: self.book,
            edition: self.edition,
            topic: self.topic,
            path_in_edition,
        };
        let variables = FrameVariables {
            site: &self.book.variables,
            page: PageVariables {
                path: urls::encode(self.path),
                title: self.title,
            },
            home: urls::root_from(path_in_edition),
            home_label: guides.home_label(),
            navigation: navigation::for_sidebar(&guides.navigation, path_among_guides, self.topic),
            header_links: self.header_links(&root),
            footer: self.footer(&root),
            root,
            sidebar: Sidebar::new(&self.edition.shown, self.book.role.members(), self.topic),
            release: picker.release(),
            releases: picker.links(),
            content,
        };
        self.book.theme.render(template, &variables)
    }

    /// Those of a project come before those of its hub.
    fn header_links(&self, root: &str) -> Vec<HeaderLinkVariables<'a>> {
        let as_variables = |link: &'a HeaderLink, root: &str| HeaderLinkVariables {
            title: &link.title,
            href: link.address.href(root),
        };
        let own = self.book.guides().header_links.iter();
        let mut links = Vec::from_iter(own.map(|link| as_variables(link, root)));
        if let Some(hub) = self.book.role.hub_frame() {
            let to_hub = format!("{root}{}", urls::HUB);
            links.extend(
                hub.header_links
                    .iter()
                    .map(|link| as_variables(link, &to_hub)),
            );
        }
        links
    }

    fn footer(&self, root: &str) -> Option<Html> {
        let html = match &self.book.guides().footer {
            Some(own) => own.html(root),
            None => {
                let of_hub = self.book.role.hub_frame()?.footer.as_ref()?;
                of_hub.html(&format!("{root}{}", urls::HUB))
            }
        };
        Some(Html::trusted(&html))
    }
}
