//! The files of a site that need only a few variables each.

use std::borrow::Cow;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Group, Kind};
use crdbook_core::util::text::visible_line;
use serde::Serialize;

use crate::guides::Guide;
use crate::markup::markdown::Writer;
use crate::site::book::Book;
use crate::site::variables::SiteVariables;
use crate::theme::prepared::Prepared;
use crate::view::{page, urls};

type SiteSettings<'a> = &'a Prepared<SiteVariables>;

/// The variables of `redirect.html`.
#[derive(Serialize)]
struct RedirectVariables<'a> {
    site: SiteSettings<'a>,
    title: &'a str,
    url: String,
}

pub fn redirect(book: &Book, kind: &Kind) -> Result<String, Diagnostic> {
    let variables = RedirectVariables {
        site: &book.variables,
        title: &kind.name,
        url: urls::default_version_from_kind(kind),
    };
    book.theme.render("redirect.html", &variables)
}

pub fn redirect_to_guide(book: &Book, path: &str, guide: &Guide) -> Result<String, Diagnostic> {
    let variables = RedirectVariables {
        site: &book.variables,
        title: &guide.title,
        url: urls::root_from(path) + &urls::encode(&guide.path),
    };
    book.theme.render("redirect.html", &variables)
}

/// The variables of `404.html`.
#[derive(Serialize)]
struct NotFoundVariables<'a> {
    site: SiteSettings<'a>,
    /// The path of the site on its host, if the base URL is known.
    base_path: Option<&'a str>,
}

pub fn not_found_page(book: &Book) -> Result<String, Diagnostic> {
    let base_path = book.base_url.as_deref().map(urls::base_path);
    book.theme.render(
        "404.html",
        &NotFoundVariables {
            site: &book.variables,
            base_path,
        },
    )
}

/// The variables of `sitemap.xml` and of `sitemap-index.xml`.
#[derive(Serialize)]
struct SitemapVariables<'a> {
    site: SiteSettings<'a>,
    paths: Vec<Cow<'a, str>>,
}

pub fn sitemap<'a>(
    book: &'a Book,
    template: &str,
    paths: &'a [String],
) -> Result<String, Diagnostic> {
    let paths = paths.iter().map(|path| urls::encode(urls::canonical(path)));
    let variables = SitemapVariables {
        site: &book.variables,
        paths: paths.collect(),
    };
    book.theme.render(template, &variables)
}

/// The variables of `llms.txt`. Titles and summaries are Markdown already.
#[derive(Serialize)]
struct LlmsVariables<'a> {
    site: SiteSettings<'a>,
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
    pages: Vec<PageLink>,
}

#[derive(Serialize)]
struct PageLink {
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
        site: &book.variables,
        guides: guides.collect(),
        groups: book.content().shown.groups().map(group_links).collect(),
    };
    book.theme.render("llms.txt", &variables)
}

fn group_links(group: Group<'_>) -> GroupLinks<'_> {
    let mut pages = Vec::new();
    for kind in group.kinds {
        for version in &kind.versions {
            pages.push(PageLink {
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
