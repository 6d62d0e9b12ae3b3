//! Lists the files of the site, and knows what renders each.

use std::path::PathBuf;
use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Channel, HiddenFields, Version};
use crdbook_project::source::read_file;

use super::book::Book;
use super::edition::{Edition, Subject};
use super::frame::navigation;
use super::json_schema;
use super::pages::{changes, coverage, guide, kind, listings, named_type, small_files};
use crate::guides::Guide;
use crate::view::types::TypeEntry;
use crate::view::urls;

/// Search engines take no more addresses from one file.
const MOST_IN_A_SITEMAP: usize = 50_000;

#[derive(Default)]
pub struct Routes {
    /// The files of one version stand together. Rendered in a row, they share most of their work.
    in_order: Vec<Arc<Route>>,
    by_path: Vec<Arc<Route>>,
}

pub struct Route {
    pub path: String,
    pub target: Target,
}

pub enum Target {
    Home(Arc<Edition>),
    Group {
        edition: Arc<Edition>,
        name: String,
    },
    /// This leads on to a kind's default version, or to a guide.
    Redirect {
        title: String,
        url: String,
    },
    Page(Subject),
    Markdown(Subject),
    Example(Subject),
    Schema {
        subject: Subject,
        /// The main set has no name.
        channel: Option<String>,
    },
    Type {
        edition: Arc<Edition>,
        entry: Arc<TypeEntry>,
    },
    Guide(Arc<Guide>),
    Contents,
    Attachment(PathBuf),
    Asset {
        name: String,
    },
    Changes,
    ChannelChanges(String),
    Coverage,
    Badge,
    NotFound,
    LlmsText,
    /// This holds the paths of pages.
    Sitemap(Vec<String>),
    /// This holds the paths of sitemaps.
    SitemapIndex(Vec<String>),
    EmptyFile,
}

impl Routes {
    pub fn of(book: &Book) -> Result<Self, Diagnostic> {
        let mut routes = Self::default();
        routes.add_fixed(book);
        routes.add_users_files(book);
        for edition in book.editions() {
            routes.add_edition(edition);
        }
        if book.base_url.is_some() {
            routes.add_sitemaps();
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

    fn add_users_files(&mut self, book: &Book) {
        for (name, asset) in &book.theme.assets {
            self.add(&asset.url, Target::Asset { name: name.clone() });
        }
        for guide in &book.guides.pages {
            self.add(&guide.path, Target::Guide(Arc::clone(guide)));
        }
        if navigation::needs_contents_page(&book.guides.navigation) {
            self.add(urls::CONTENTS, Target::Contents);
        }
        for (path, guide) in book.guides.redirects() {
            let target = Target::Redirect {
                title: guide.title.clone(),
                url: urls::root_from(&path) + &guide.url(),
            };
            self.add(path, target);
        }
        for attachment in &book.guides.attachments {
            self.add(
                &attachment.path,
                Target::Attachment(attachment.file.clone()),
            );
        }
    }

    fn add_edition(&mut self, edition: &Arc<Edition>) {
        let prefix = &edition.prefix;
        self.add(
            format!("{prefix}{}", urls::HOME),
            Target::Home(Arc::clone(edition)),
        );

        for group in edition.shown.groups() {
            let target = Target::Group {
                edition: Arc::clone(edition),
                name: group.name.to_owned(),
            };
            self.add(format!("{prefix}{}", urls::group(group.name)), target);
        }

        for entry in edition.types.entries() {
            let target = Target::Type {
                edition: Arc::clone(edition),
                entry: Arc::clone(entry),
            };
            self.add(format!("{prefix}{}", entry.path), target);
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
        let mut add = |path: String, target| self.add(format!("{prefix}{path}"), target);

        add(urls::page(kind, version), Target::Page(subject.clone()));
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

    fn add_sitemaps(&mut self) {
        let pages = self
            .in_order
            .iter()
            .filter(|route| route.target.is_current_page());
        let mut pages = Vec::from_iter(pages.map(|route| route.path.clone()));
        pages.sort_unstable();
        if pages.len() <= MOST_IN_A_SITEMAP {
            return self.add(urls::SITEMAP, Target::Sitemap(pages));
        }

        let mut parts = Vec::new();
        for (part, number) in pages.chunks(MOST_IN_A_SITEMAP).zip(1..) {
            let path = format!("sitemap-{number}.xml");
            self.add(&path, Target::Sitemap(part.to_vec()));
            parts.push(path);
        }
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

impl Route {
    pub fn render(&self, book: &Book) -> Result<Vec<u8>, Diagnostic> {
        let path = &self.path;
        let text = match &self.target {
            Target::Home(edition) => listings::home_page(book, path, edition)?,
            Target::Group { edition, name } => listings::group_page(book, path, edition, name)?,
            Target::Redirect { title, url } => small_files::redirect(book, title, url)?,
            Target::Page(subject) => kind::html(book, path, subject)?,
            Target::Markdown(subject) => kind::markdown(book, subject)?,
            Target::Example(subject) => book.extras(subject).example.to_yaml(),
            Target::Type { edition, entry } => named_type::render(book, path, edition, entry)?,
            Target::Guide(guide) => guide::render(book, guide)?,
            Target::Contents => guide::render_contents(book)?,
            Target::Changes => changes::render(book)?,
            Target::ChannelChanges(channel) => changes::render_channel(book, channel)?,
            Target::Coverage => coverage::render(book, "coverage.html")?,
            Target::Badge => coverage::render(book, "badge.svg")?,
            Target::NotFound => small_files::not_found_page(book)?,
            Target::LlmsText => small_files::llms_text(book)?,
            Target::Sitemap(pages) => small_files::sitemap(book, "sitemap.xml", pages)?,
            Target::SitemapIndex(parts) => small_files::sitemap(book, "sitemap-index.xml", parts)?,
            Target::EmptyFile => String::new(),
            Target::Schema { subject, channel } => {
                return Ok(schema_of(subject, channel.as_deref(), book));
            }
            Target::Attachment(file) => return read_file(file),
            Target::Asset { name } => return Ok(book.theme.assets[name].bytes.clone()),
        };
        Ok(text.into_bytes())
    }
}

impl Target {
    fn is_current_page(&self) -> bool {
        match self {
            Self::Home(edition) | Self::Group { edition, .. } | Self::Type { edition, .. } => {
                edition.is_current()
            }
            Self::Page(subject) => subject.edition.is_current(),
            Self::Guide(_)
            | Self::Contents
            | Self::Changes
            | Self::ChannelChanges(_)
            | Self::Coverage => true,
            _ => false,
        }
    }
}

fn schema_of(subject: &Subject, channel: Option<&str>, book: &Book) -> Vec<u8> {
    let mut files = subject.schemas().into_iter();
    let file = files.find(|file| file.channel == channel);
    let file = file.expect("only a schema that exists has a route");

    let Some(hidden) = HiddenFields::of(file.kind, &book.config().hide) else {
        return json_schema::render(file.kind, file.version);
    };
    let blanked = Version {
        schema: hidden.blanked_in(&file.version.schema),
        ..file.version.clone()
    };
    json_schema::render(file.kind, &blanked)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the path and the number of addresses of each sitemap of so many pages.
    fn sitemaps_of(pages: usize) -> Vec<(String, usize)> {
        let mut routes = Routes::default();
        for number in 0..pages {
            routes.add(number.to_string(), Target::Contents);
        }
        routes.add_sitemaps();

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
