//! The files of a site that need only a few variables each.

use std::borrow::Cow;

use crdbook_core::diagnostic::Diagnostic;
use serde::Serialize;
use serde_json::Value;

use crate::guides::Redirect;
use crate::site::book::Book;
use crate::site::edition::Edition;
use crate::site::variables::SiteVariables;
use crate::theme::Prepared;
use crate::view::urls;

/// These files have no frame. They get only `site` beside their own variables.
#[derive(Serialize)]
struct FramelessVariables<'a, T> {
    site: &'a Prepared<SiteVariables>,
    #[serde(flatten)]
    content: T,
}

pub(super) fn render(
    book: &Book,
    template: &str,
    content: impl Serialize,
) -> Result<String, Diagnostic> {
    let site = &book.variables;
    book.theme
        .render(template, &FramelessVariables { site, content })
}

/// The variables of `redirect.html`.
#[derive(Serialize)]
struct RedirectVariables<'a> {
    title: &'a str,
    url: &'a str,
    /// For an old reference, this is JSON with the address for each of its anchors in lower case.
    anchors: Option<String>,
}

pub fn redirect(book: &Book, title: &str, url: &str) -> Result<String, Diagnostic> {
    render(
        book,
        "redirect.html",
        RedirectVariables {
            title,
            url,
            anchors: None,
        },
    )
}

pub fn moved(
    book: &Book,
    path: &str,
    edition: &Edition,
    redirect: &Redirect,
) -> Result<String, Diagnostic> {
    let root = urls::root_from(path) + &edition.url("");
    let anchors = redirect.anchors.as_ref().map(|table| {
        let addresses = table
            .iter()
            .map(|(anchor, address)| (anchor, format!("{root}{address}")));
        Value::from_iter(addresses).to_string()
    });
    let variables = RedirectVariables {
        title: &redirect.title,
        url: &redirect.to.href(&root),
        anchors,
    };
    render(book, "redirect.html", variables)
}

/// The variables of `404.html`.
#[derive(Serialize)]
struct NotFoundVariables<'a> {
    /// The path of the site on its host, if the base URL is known.
    base_path: Option<&'a str>,
}

/// A host shows it at any address, so a project has the very page of its hub.
pub fn not_found_page(book: &Book) -> Result<String, Diagnostic> {
    let base_url = book.config().site.base_url.as_deref();
    let content = NotFoundVariables {
        base_path: base_url.map(urls::base_path),
    };
    match book.role.hub_frame() {
        Some(hub) => {
            let site = &Prepared::new(&hub.variables);
            book.theme
                .render("404.html", &FramelessVariables { site, content })
        }
        None => render(book, "404.html", content),
    }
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
