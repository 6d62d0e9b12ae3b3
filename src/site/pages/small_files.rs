//! The files of a site that need only a few variables each.

use std::borrow::Cow;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Group;
use crdbook_core::util::text::visible_line;
use serde::Serialize;

use crate::markup::markdown::Writer;
use crate::site::book::Book;
use crate::site::variables::SiteVariables;
use crate::theme::Prepared;
use crate::view::{page, urls};

/// These files have no frame. They get only `site` beside their own variables.
#[derive(Serialize)]
struct FramelessVariables<'a, T> {
    site: &'a Prepared<SiteVariables>,
    #[serde(flatten)]
    content: T,
}

fn render(book: &Book, template: &str, content: impl Serialize) -> Result<String, Diagnostic> {
    let site = &book.variables;
    book.theme
        .render(template, &FramelessVariables { site, content })
}

/// The variables of `redirect.html`.
#[derive(Serialize)]
struct RedirectVariables<'a> {
    title: &'a str,
    url: &'a str,
}

pub fn redirect(book: &Book, title: &str, url: &str) -> Result<String, Diagnostic> {
    render(book, "redirect.html", RedirectVariables { title, url })
}

/// The variables of `404.html`.
#[derive(Serialize)]
struct NotFoundVariables<'a> {
    /// The path of the site on its host, if the base URL is known.
    base_path: Option<&'a str>,
}

pub fn not_found_page(book: &Book) -> Result<String, Diagnostic> {
    let base_path = book.base_url.as_deref().map(urls::base_path);
    render(book, "404.html", NotFoundVariables { base_path })
}

/// The variables of `sitemap.xml` and of `sitemap-index.xml`.
#[derive(Serialize)]
struct SitemapVariables<'a> {
    paths: Vec<Cow<'a, str>>,
}

pub fn sitemap(book: &Book, template: &str, paths: &[String]) -> Result<String, Diagnostic> {
    let paths = Vec::from_iter(paths.iter().map(|path| urls::encode(urls::canonical(path))));
    render(book, template, SitemapVariables { paths })
}

/// The variables of `llms.txt`. Titles and summaries are Markdown already.
#[derive(Serialize)]
struct LlmsVariables<'a> {
    guides: Vec<GuideLink<'a>>,
    groups: Vec<GroupLinks<'a>>,
}

#[derive(Serialize)]
struct GuideLink<'a> {
    title: String,
    url: Cow<'a, str>,
}

#[derive(Serialize)]
struct GroupLinks<'a> {
    name: &'a str,
    pages: Vec<TwinLink>,
}

/// A link to the Markdown twin of a page.
#[derive(Serialize)]
struct TwinLink {
    title: String,
    url: String,
    summary: String,
    only_in: Vec<String>,
    served: bool,
    deprecated: bool,
}

pub fn llms_text(book: &Book) -> Result<String, Diagnostic> {
    let guides = book.guides.pages.iter().map(|guide| GuideLink {
        title: link_label(&guide.title),
        url: urls::encode(&guide.path),
    });
    let variables = LlmsVariables {
        guides: guides.collect(),
        groups: book.content().shown.groups().map(group_links).collect(),
    };
    render(book, "llms.txt", variables)
}

fn group_links(group: Group<'_>) -> GroupLinks<'_> {
    let mut pages = Vec::new();
    for kind in group.kinds {
        for version in &kind.versions {
            pages.push(TwinLink {
                title: link_label(&page::title(kind, version)),
                url: urls::markdown(kind, version),
                summary: Writer::GITHUB.text(&page::summary(version)),
                only_in: version.only_in.clone(),
                served: version.served,
                deprecated: version.deprecated,
            });
        }
    }
    GroupLinks {
        name: group.name,
        pages,
    }
}

fn link_label(text: &str) -> String {
    Writer::GITHUB.in_link().text(&visible_line(text))
}
