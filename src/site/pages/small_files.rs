//! The files of a site that need only a few variables each.

use std::borrow::Cow;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Group;
use crdbook_core::util::text::{one_line, visible_line};
use serde::Serialize;
use serde_json::Value;

use crate::guides::Redirect;
use crate::markup::markdown::Writer;
use crate::site::book::Book;
use crate::site::edition::Edition;
use crate::site::parts::Parts;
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

/// The variables of `projects.txt`, which is the `llms.txt` of a hub.
#[derive(Serialize)]
struct HubLlmsVariables<'a> {
    guides: Vec<GuideLink<'a>>,
    projects: Vec<ProjectLinks<'a>>,
}

#[derive(Serialize)]
struct ProjectLinks<'a> {
    title: String,
    description: Option<String>,
    release: Option<String>,
    /// The addresses of its guides and pages start here.
    root: String,
    #[serde(flatten)]
    links: LlmsVariables<'a>,
}

pub fn llms_text(book: &Book) -> Result<String, Diagnostic> {
    render(book, "llms.txt", links_of(&book.parts))
}

pub fn llms_text_of_hub(book: &Book) -> Result<String, Diagnostic> {
    let as_text = |text: &str| Writer::GITHUB.text(&one_line(text));
    let mut projects = Vec::new();
    for member in book.role.members() {
        if let Some(parts) = &member.parts {
            projects.push(ProjectLinks {
                title: as_text(&member.title),
                description: member.description.as_deref().map(as_text),
                release: member.release().map(as_text),
                root: member.url(""),
                links: links_of(parts),
            });
        }
    }

    let guides = links_of(&book.parts).guides;
    render(book, "projects.txt", HubLlmsVariables { guides, projects })
}

fn links_of(parts: &Parts) -> LlmsVariables<'_> {
    let guides = parts.guides.pages.iter().map(|guide| GuideLink {
        title: link_label(&guide.title),
        url: urls::encode(&guide.path),
    });
    let groups = parts.project.content.shown.groups();
    LlmsVariables {
        guides: guides.collect(),
        groups: groups.map(group_links).collect(),
    }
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
