//! Lists the files of the site.

use std::collections::BTreeSet;
use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Channel;

use super::book::Book;
use super::edition::{Edition, Subject};
use super::frame::navigation;
use super::role::Member;
use super::route::{Route, Target};
use crate::guides::TakenPaths;
use crate::view::urls;

/// Search engines take no more addresses from one file.
const MOST_IN_A_SITEMAP: usize = 50_000;

#[derive(Default)]
pub struct Routes {
    /// The files of one version stand together. Rendered in a row, they share most of their work.
    in_order: Vec<Arc<Route>>,
    by_path: Vec<Arc<Route>>,
}

impl Routes {
    pub fn of(book: &Book) -> Result<Self, Diagnostic> {
        let mut routes = Self::default();
        routes.add_fixed(book);
        for edition in book.editions() {
            routes.add_users_files(edition);
        }
        if book.role.is_hub() {
            routes.add_hub(book.role.members());
        } else {
            routes.add_reports(book);
            for edition in book.editions() {
                routes.add_edition(edition);
            }
        }
        routes.add_redirects(book);
        if book.config().site.base_url.is_some() {
            routes.add_sitemaps(book.role.members());
        }
        routes.by_path = routes.in_order.clone();
        routes.by_path.sort_by(|a, b| a.path.cmp(&b.path));

        if let Some(path) = routes.clash(book) {
            let error = Diagnostic::error(format!("two parts of the site would both be {path}"));
            return Err(error.hint("leave one kind out with `excludeKinds`, or rename the page"));
        }
        Ok(routes)
    }

    pub fn all(&self) -> &[Arc<Route>] {
        &self.in_order
    }

    pub fn get(&self, path: &str) -> Option<&Route> {
        let position = self
            .by_path
            .binary_search_by(|route| route.path.as_str().cmp(path))
            .ok()?;
        Some(&self.by_path[position])
    }

    fn add(&mut self, path: impl Into<String>, target: Target) {
        self.in_order.push(Arc::new(Route {
            path: path.into(),
            target,
        }));
    }

    fn add_fixed(&mut self, book: &Book) {
        self.add(urls::NOT_FOUND, Target::NotFound);
        self.add(urls::LLMS_TEXT, Target::LlmsText);
        self.add(urls::NO_JEKYLL, Target::EmptyFile);
        // The projects of one site share these with their hub.
        if book.role.hub_frame().is_none() {
            for (name, asset) in &book.theme.assets {
                self.add(&asset.url, Target::Asset { name: name.clone() });
            }
            self.add(urls::SCHEMAS_PAGE, Target::SchemasPage);
        }
    }

    /// Of two projects with the same kind, the first gives its schemas.
    fn add_hub(&mut self, members: &[Member]) {
        self.add(urls::HOME, Target::Projects);
        self.add(urls::PROJECT_LIST, Target::ProjectList);

        let mut taken = BTreeSet::new();
        for parts in members.iter().filter_map(|member| member.parts.as_ref()) {
            for kind in parts.project.content.selected.kinds() {
                // The path of a schema is in lower case.
                if !taken.insert(urls::kind_folder(kind).to_lowercase()) {
                    continue;
                }
                for version in &kind.versions {
                    let target = Target::SchemaOfProject {
                        parts: Arc::clone(parts),
                        kind: Arc::clone(kind),
                        version: version.name.clone(),
                    };
                    self.add(urls::schema(kind, version), target);
                }
            }
        }
    }

    fn add_reports(&mut self, book: &Book) {
        if book.project().upgrade.is_some() {
            self.add(urls::UPGRADE, Target::Upgrade);
        }
        if !book.history.entries.is_empty() {
            self.add(urls::CHANGES, Target::Changes);
            for Channel { name, .. } in book.content().everything.channels() {
                self.add(
                    urls::channel_changes(name),
                    Target::ChannelChanges(name.clone()),
                );
            }
        }
        if book.config().site.coverage {
            self.add(urls::COVERAGE, Target::Coverage);
            self.add(urls::BADGE, Target::Badge);
        }
    }

    fn add_users_files(&mut self, edition: &Arc<Edition>) {
        let Some(guides) = edition.guides() else {
            return;
        };
        let mut add = |path: &str, target| self.add(format!("{}{path}", edition.prefix), target);

        for guide in &guides.pages {
            let target = Target::Guide {
                edition: Arc::clone(edition),
                guide: Arc::clone(guide),
            };
            add(&guide.path, target);
        }
        if navigation::needs_contents_page(&guides.navigation) {
            add(urls::CONTENTS, Target::Contents(Arc::clone(edition)));
        }
        for attachment in &guides.attachments {
            add(
                &attachment.path,
                Target::Attachment(attachment.file.clone()),
            );
        }
    }

    /// A redirect gives way to any other file, such as a page of a release.
    fn add_redirects(&mut self, book: &Book) {
        let mut all = book
            .editions()
            .flat_map(|edition| edition.redirects().map(move |own| (edition, own)))
            .peekable();
        if all.peek().is_none() {
            return;
        }

        let mut taken = TakenPaths::default();
        for route in &self.in_order {
            taken.claim(&route.path);
        }
        for (edition, (path, redirect)) in all {
            if taken.claim(path) {
                let target = Target::Moved {
                    edition: Arc::clone(edition),
                    redirect: redirect.clone(),
                };
                self.add(path, target);
            }
        }
    }

    fn add_edition(&mut self, edition: &Arc<Edition>) {
        let prefix = &edition.prefix;
        self.add_page(edition, urls::HOME, Target::Home(Arc::clone(edition)));

        for group in edition.shown.groups() {
            let target = Target::Group {
                edition: Arc::clone(edition),
                name: group.name.to_owned(),
            };
            self.add_page(edition, &urls::group(group.name), target);
        }

        for entry in edition.types.entries() {
            let target = Target::Type {
                edition: Arc::clone(edition),
                entry: Arc::clone(entry),
            };
            self.add_page(edition, &entry.path, target);
        }

        for kind in edition.shown.kinds() {
            let target = Target::Redirect {
                title: kind.name.clone(),
                url: urls::default_version_from_kind(kind),
            };
            self.add(format!("{prefix}{}", urls::kind(kind)), target);
            for place_of_version in 0..kind.versions.len() {
                self.add_version(&Subject {
                    edition: Arc::clone(edition),
                    kind: Arc::clone(kind),
                    place_of_version,
                });
            }
        }
    }

    fn add_version(&mut self, subject: &Subject) {
        let (kind, version) = (&subject.kind, subject.version());
        let prefix = &subject.edition.prefix;
        self.add_page(
            &subject.edition,
            &urls::page(kind, version),
            Target::Page(subject.clone()),
        );

        let mut add = |path: String, target| self.add(format!("{prefix}{path}"), target);
        add(
            urls::markdown(kind, version),
            Target::Markdown(subject.clone()),
        );
        add(
            urls::example(kind, version),
            Target::Example(subject.clone()),
        );
        for file in subject.schemas() {
            let target = Target::Schema {
                subject: subject.clone(),
                channel: file.channel.map(str::to_owned),
            };
            add(file.path, target);
        }
    }

    /// `inside` starts at the edition's root.
    fn add_page(&mut self, edition: &Edition, inside: &str, page: Target) {
        let path = format!("{}{inside}", edition.prefix);
        let target = match &edition.release {
            Some(name) if edition.leads_to_root => Target::Redirect {
                title: name.clone(),
                url: urls::root_from(&path) + &urls::encode(inside),
            },
            _ => page,
        };
        self.add(path, target);
    }

    /// That of a hub leads on to those of its projects.
    fn add_sitemaps(&mut self, members: &[Member]) {
        let pages = self
            .in_order
            .iter()
            .filter(|route| route.target.is_current_page());
        let mut pages = Vec::from_iter(pages.map(|route| route.path.clone()));
        pages.sort_unstable();
        if pages.len() <= MOST_IN_A_SITEMAP && members.is_empty() {
            return self.add(urls::SITEMAP, Target::Sitemap(pages));
        }

        let mut parts = Vec::new();
        for (part, number) in pages.chunks(MOST_IN_A_SITEMAP).zip(1..) {
            let path = format!("sitemap-{number}.xml");
            self.add(&path, Target::Sitemap(part.to_vec()));
            parts.push(path);
        }
        parts.extend(members.iter().map(|member| member.url(urls::SITEMAP)));
        self.add(urls::SITEMAP, Target::SitemapIndex(parts));
    }

    /// Finds a path that two files want, or that a file and the folder of a group both want.
    fn clash<'a>(&'a self, book: &'a Book) -> Option<&'a str> {
        if let Some(pair) = self
            .by_path
            .windows(2)
            .find(|pair| pair[0].path == pair[1].path)
        {
            return Some(&pair[0].path);
        }
        book.content()
            .shown
            .groups()
            .map(|group| group.name)
            .find(|folder| self.get(folder).is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the path and the number of addresses of each sitemap of so many pages.
    fn sitemaps_of(pages: usize) -> Vec<(String, usize)> {
        let mut routes = Routes::default();
        for number in 0..pages {
            routes.add(number.to_string(), Target::Changes);
        }
        routes.add_sitemaps(&[]);

        let sitemaps = routes.all().iter().filter_map(|route| match &route.target {
            Target::Sitemap(paths) | Target::SitemapIndex(paths) => {
                Some((route.path.clone(), paths.len()))
            }
            _ => None,
        });
        sitemaps.collect()
    }

    #[test]
    fn a_sitemap_is_split_after_50_000_addresses() {
        assert_eq!(sitemaps_of(50_000), [("sitemap.xml".into(), 50_000)]);
        assert_eq!(
            sitemaps_of(50_001),
            [
                ("sitemap-1.xml".into(), 50_000),
                ("sitemap-2.xml".into(), 1),
                ("sitemap.xml".into(), 2),
            ]
        );
    }
}
