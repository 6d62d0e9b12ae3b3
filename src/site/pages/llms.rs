//! `llms.txt`, which lists the pages of a site for a language model.

use std::borrow::Cow;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Group;
use crdbook_core::util::text::{byte_size, one_line, visible_line};
use serde::Serialize;

use super::small_files;
use crate::markup::markdown::Writer;
use crate::site::book::Book;
use crate::site::parts::{PageSizes, Parts};
use crate::site::variables::root_of;
use crate::view::{page, urls};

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
    /// Words such as "12 KiB".
    size: String,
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
    size: String,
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

/// The pages of one project, or those of the hub itself.
struct Lister<'a> {
    parts: &'a Parts,
    sizes: &'a PageSizes,
}

pub fn render(book: &Book, sizes: &PageSizes) -> Result<String, Diagnostic> {
    let parts = &book.parts;
    let own = Lister { parts, sizes }.links();
    if !book.role.is_hub() {
        return small_files::render(book, "llms.txt", own);
    }

    let as_text = |text: &str| Writer::GITHUB.text(&one_line(text));
    let mut projects = Vec::new();
    for member in book.role.members() {
        if let Some(parts) = &member.parts {
            projects.push(ProjectLinks {
                title: as_text(&member.title),
                description: member.description.as_deref().map(as_text),
                release: member.release().map(as_text),
                root: member.url(""),
                links: Lister { parts, sizes }.links(),
            });
        }
    }
    let guides = own.guides;
    small_files::render(book, "projects.txt", HubLlmsVariables { guides, projects })
}

impl<'a> Lister<'a> {
    fn links(&self) -> LlmsVariables<'a> {
        let guides = self.parts.guides.pages.iter().map(|guide| GuideLink {
            title: link_label(&guide.title),
            url: urls::encode(&guide.path),
            size: self.size_of(&guide.path),
        });
        let groups = self.parts.project.content.shown.groups();
        LlmsVariables {
            guides: guides.collect(),
            groups: groups.map(|group| self.group_links(group)).collect(),
        }
    }

    fn group_links(&self, group: Group<'a>) -> GroupLinks<'a> {
        let mut pages = Vec::new();
        for kind in group.kinds {
            for version in &kind.versions {
                let url = urls::markdown(kind, version);
                pages.push(TwinLink {
                    title: link_label(&page::title(kind, version)),
                    summary: Writer::GITHUB.text(&page::summary(version)),
                    size: self.size_of(&url),
                    only_in: version.only_in.clone(),
                    served: version.served,
                    deprecated: version.deprecated,
                    url,
                });
            }
        }
        GroupLinks {
            name: group.name,
            pages,
        }
    }

    /// `path` starts at the root of the project.
    fn size_of(&self, path: &str) -> String {
        let root = root_of(&self.parts.project.config);
        byte_size(self.sizes.get(&(root + path)).copied().unwrap_or_default())
    }
}

fn link_label(text: &str) -> String {
    Writer::GITHUB.in_link().text(&visible_line(text))
}
