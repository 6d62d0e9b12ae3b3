//! The pages that are about more than one kind.

use std::sync::Arc;

use tera::{Context, Value};

use super::guides::Guide;
use super::navigation::Spot;
use super::routes::Subject;
use super::{Edition, Site};
use crate::config::Flavor;
use crate::diagnostic::Diagnostic;
use crate::history::Entry;
use crate::lint::{self, Coverage};
use crate::model::{FieldPath, Kind, Version};
use crate::render::html::changes;
use crate::render::markdown::Writer;
use crate::render::theme::{context, record};
use crate::text::{count, thousands, visible_line};
use crate::view::{kinds, urls};

type Rendered = Result<String, Diagnostic>;

/// With more kinds than this, the index lists only their names, and leaves summaries to the groups' pages.
const MOST_KINDS_WITH_SUMMARIES: usize = 150;

impl Site {
    pub(super) fn index_page(&self, path: &str, edition: &Edition) -> Rendered {
        let home = self
            .guides
            .home
            .as_ref()
            .filter(|_| edition.release.is_none());
        let catalog = &edition.shown;
        let variables = context! {
            content: home.map(|home| Value::safe_string(&home.html)),
            groups: catalog.groups().map(group_listing).collect::<Vec<_>>(),
            extent: format!("{} in {}", count(catalog.kinds().len(), "kind"), count(catalog.groups().count(), "group")),
            is_large: catalog.kinds().len() > MOST_KINDS_WITH_SUMMARIES,
        };
        let title = home.map_or(self.config.title(), |home| &home.title);
        self.framed(
            "index.html",
            self.frame(path, title, edition, Spot::default()),
            variables,
        )
    }

    pub(super) fn group_page(
        &self,
        path: &str,
        Subject { edition, kind, .. }: Subject<'_>,
    ) -> Rendered {
        let frame = self.frame(
            path,
            &kind.group,
            edition,
            Spot {
                group: Some(&kind.group),
                version: None,
            },
        );
        self.framed(
            "group.html",
            frame,
            context! { group: group_listing(edition.shown.group(&kind.group)) },
        )
    }

    pub(super) fn redirect_page(&self, kind: &Kind) -> Rendered {
        let url = format!("{}/{}", kind.default_version().name, urls::HOME);
        self.theme.render(
            "redirect.html",
            &context! { site: self.settings, title: kind.name, url },
        )
    }

    pub(super) fn guide_page(&self, guide: &Guide) -> Rendered {
        self.framed(
            "guide.html",
            self.plain_frame(&guide.path, &guide.title),
            context! { content: Value::safe_string(&guide.html) },
        )
    }

    pub(super) fn changes_page(&self) -> Rendered {
        let root = urls::root_from(urls::CHANGES);
        // The newest page that has the field. For a removed one, that is a page of an old release.
        let link = |key: (&str, &str), versions: &[&str], path: &str| {
            let names = FieldPath::split(path);
            self.editions.iter().find_map(|edition| {
                let kind = edition.shown.get(key)?;
                let mut candidates = versions
                    .iter()
                    .filter_map(|name| kind.version(name))
                    .chain(versions.is_empty().then(|| kind.default_version()));
                let version =
                    candidates.find(|version| version.schema.field_at(&names).is_some())?;
                Some(format!(
                    "{root}{}{}",
                    urls::encode(&edition.prefix),
                    urls::field(kind, version, path)
                ))
            })
        };
        let entry = |(index, entry): (usize, &Entry)| {
            record! {
                name: entry.release.name.as_str(),
                id: entry.release.folder.as_str(),
                url: entry.has_pages.then(|| urls::encode(&urls::release(&entry.release)).into_owned() + urls::HOME),
                is_oldest: index == 0,
                sections: changes::sections(&entry.changes, &link),
            }
        };
        let entries: Vec<_> = self
            .history
            .entries
            .iter()
            .enumerate()
            .rev()
            .map(entry)
            .collect();
        self.framed(
            "changes.html",
            self.plain_frame(urls::CHANGES, "Changes"),
            context! { entries },
        )
    }

    /// For the page and for the badge.
    pub(super) fn coverage(&self, template: &str) -> Rendered {
        let figures = |coverage: Coverage| {
            record! { percent: coverage.percent(), fields: thousands(coverage.fields), described: thousands(coverage.described) }
        };
        let mut all: Vec<_> = self
            .content
            .selected
            .kinds()
            .iter()
            .map(|kind| (kind, lint::coverage(kind, &self.config.lint.ignore)))
            .collect();
        all.sort_by(|a, b| a.1.percent().total_cmp(&b.1.percent()));
        let row = |(kind, coverage): &(&Arc<Kind>, Coverage)| {
            record! { name: kind.name.as_str(), group: kind.group.as_str(), url: urls::page(kind, kind.default_version()), coverage: figures(*coverage) }
        };
        let variables = context! { total: figures(all.iter().map(|(_, coverage)| *coverage).sum()), kinds: all.iter().map(row).collect::<Vec<_>>() };
        self.framed(
            template,
            self.plain_frame(urls::COVERAGE, "Description coverage"),
            variables,
        )
    }

    pub(super) fn not_found_page(&self) -> Rendered {
        self.theme.render(
            "404.html",
            &context! { site: self.settings, base_path: self.base_url().map(urls::base_path) },
        )
    }

    pub(super) fn llms_text(&self) -> Rendered {
        let writer = Writer::new(Flavor::Github);
        let label = |text: &str| writer.in_link().text(&visible_line(text));
        let link = |kind: &Kind, version: &Version| {
            let summary = writer.text(&crate::prose::summary(version.schema.own_words()));
            record! { title: label(&format!("{} {}", kind.name, version.name)), url: urls::markdown(kind, version), summary: summary }
        };
        let group = |kinds: &[Arc<Kind>]| {
            let links = kinds
                .iter()
                .flat_map(|kind| kind.versions.iter().map(|version| link(kind, version)));
            record! { name: kinds[0].group.as_str(), pages: links.collect::<Vec<_>>() }
        };
        let guides =
            self.guides.pages.iter().map(
                |guide| record! { title: label(&guide.title), url: urls::encode(&guide.path) },
            );
        let groups: Vec<_> = self.content.shown.groups().map(group).collect();
        self.theme.render(
            "llms.txt",
            &context! { site: self.settings, groups, guides: guides.collect::<Vec<_>>() },
        )
    }

    pub(super) fn sitemap(&self) -> Rendered {
        let pages = self
            .routes
            .iter()
            .filter(|(_, route)| route.is_current_page());
        let paths: Vec<_> = pages
            .map(|(path, _)| urls::encode(urls::canonical(path)))
            .collect();
        self.theme
            .render("sitemap.xml", &context! { site: self.settings, paths })
    }

    fn plain_frame(&self, path: &str, title: &str) -> Context {
        self.frame(path, title, &self.editions[0], Spot::default())
    }

    fn framed(&self, template: &str, mut frame: Context, variables: Context) -> Rendered {
        frame.extend(variables);
        self.theme.render(template, &frame)
    }
}

fn group_listing(members: &[Arc<Kind>]) -> Value {
    let entry = |kind: &Arc<Kind>| {
        record! {
            name: kind.name.as_str(),
            url: urls::page(kind, kind.default_version()),
            summary: kinds::summary(kind),
            scope: kind.scope.name(),
            versions: version_links(kind),
        }
    };
    record! { name: members[0].group.as_str(), url: urls::group(&members[0].group), kinds: members.iter().map(entry).collect::<Vec<_>>() }
}

pub fn version_links(kind: &Kind) -> Vec<Value> {
    let link = |version: &Version| {
        record! {
            name: version.name.as_str(),
            url: urls::page(kind, version),
            served: version.served,
            storage: version.storage,
            deprecated: version.deprecated,
        }
    };
    kind.versions.iter().map(link).collect()
}
