//! One file of the site, and what renders it.

use std::path::PathBuf;
use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{FieldPattern, HiddenFields, Kind, Version};
use crdbook_project::source::read_file;

use super::book::Book;
use super::edition::{Edition, SchemaFile, Subject};
use super::json_schema;
use super::pages::{
    changes, coverage, guide, hub, kind, listings, llms, named_type, schemas, small_files,
};
use super::parts::{PageSizes, Parts};
use crate::guides::{Guide, Redirect};
use crate::view::types::TypeEntry;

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
    /// This leads on to a kind's default version, or to a page at the root.
    Redirect {
        title: String,
        url: String,
    },
    /// This is an old address.
    Moved {
        edition: Arc<Edition>,
        redirect: Redirect,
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
    Guide {
        edition: Arc<Edition>,
        guide: Arc<Guide>,
    },
    Contents(Arc<Edition>),
    Attachment(PathBuf),
    Asset {
        name: String,
    },
    Changes,
    Upgrade,
    ChannelChanges(String),
    /// The hub's home page.
    Projects,
    ProjectList,
    /// The hub's copy of a schema of one of its projects.
    SchemaOfProject {
        parts: Arc<Parts>,
        kind: Arc<Kind>,
        version: String,
    },
    /// This says how to use the schemas.
    SchemasPage,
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

impl Route {
    pub fn render(&self, book: &Book) -> Result<Vec<u8>, Diagnostic> {
        let path = &self.path;
        let text = match &self.target {
            Target::Home(edition) => listings::home_page(book, path, edition)?,
            Target::Group { edition, name } => listings::group_page(book, path, edition, name)?,
            Target::Redirect { title, url } => small_files::redirect(book, title, url)?,
            Target::Moved { edition, redirect } => {
                small_files::moved(book, path, edition, redirect)?
            }
            Target::Page(subject) => kind::html(book, path, subject)?,
            Target::Markdown(subject) => kind::markdown(book, subject)?,
            Target::Example(subject) => book.extras(subject).example.to_yaml(),
            Target::Type { edition, entry } => named_type::render(book, path, edition, entry)?,
            Target::Guide { edition, guide } => guide::render(book, path, edition, guide)?,
            Target::Contents(edition) => guide::render_contents(book, path, edition)?,
            Target::Changes => changes::render(book)?,
            Target::Upgrade => changes::upgrade::render(book)?,
            Target::Projects => hub::home_page(book)?,
            Target::ProjectList => hub::project_list(book),
            Target::ChannelChanges(channel) => changes::render_channel(book, channel)?,
            Target::SchemasPage => schemas::render(book)?,
            Target::Coverage => coverage::render(book, "coverage.html")?,
            Target::Badge => coverage::render(book, "badge.svg")?,
            Target::NotFound => small_files::not_found_page(book)?,
            // This only tries the template. The site gives the real file, since it knows the sizes.
            Target::LlmsText => llms::render(book, &PageSizes::new())?,
            Target::Sitemap(pages) => small_files::sitemap(book, "sitemap.xml", pages)?,
            Target::SitemapIndex(parts) => small_files::sitemap(book, "sitemap-index.xml", parts)?,
            Target::EmptyFile => String::new(),
            Target::Schema { subject, channel } => {
                return Ok(schema_of(subject, channel.as_deref(), book));
            }
            Target::SchemaOfProject {
                parts,
                kind,
                version,
            } => {
                let version = kind.version(version).expect("the route was made of it");
                return Ok(schema_without(&parts.project.config.hide, kind, version));
            }
            Target::Attachment(file) => return read_file(file),
            Target::Asset { name } => return Ok(book.theme.assets[name].bytes.clone()),
        };
        Ok(text.into_bytes())
    }
}

impl Target {
    pub fn is_current_page(&self) -> bool {
        match self {
            Self::Home(edition)
            | Self::Group { edition, .. }
            | Self::Type { edition, .. }
            | Self::Guide { edition, .. }
            | Self::Contents(edition) => edition.is_current(),
            Self::Page(subject) => subject.edition.is_current(),
            Self::Changes
            | Self::Upgrade
            | Self::Projects
            | Self::ChannelChanges(_)
            | Self::SchemasPage
            | Self::Coverage => true,
            _ => false,
        }
    }

    pub fn is_in_llms_text(&self) -> bool {
        match self {
            Self::Markdown(subject) => subject.edition.is_current(),
            Self::Guide { edition, .. } => edition.is_current(),
            _ => false,
        }
    }
}

fn schema_of(subject: &Subject, channel: Option<&str>, book: &Book) -> Vec<u8> {
    let mut files = subject.schemas().into_iter();
    let file = files.find(|file| file.channel == channel);
    let SchemaFile { kind, version, .. } = file.expect("only a schema that exists has a route");
    schema_without(&book.config().hide, kind, version)
}

fn schema_without(hide: &[FieldPattern], kind: &Kind, version: &Version) -> Vec<u8> {
    let Some(hidden) = HiddenFields::of(kind, hide) else {
        return json_schema::render(kind, version);
    };
    let blanked = Version {
        schema: hidden.blanked_in(&version.schema),
        ..version.clone()
    };
    json_schema::render(kind, &blanked)
}
