//! The page that lists what each release changed.

use serde::Serialize;

use super::book::Book;
use super::edition::Edition;
use super::frame::Frame;
use crate::diagnostic::Diagnostic;
use crate::diff::fold::Line;
use crate::history::Entry;
use crate::model::FieldPath;
use crate::render::html::changes::{self, SectionVariables};
use crate::view::urls;

/// The variables of `changes.html`.
#[derive(Serialize)]
struct ChangesVariables<'a> {
    /// The newest comes first.
    entries: Vec<EntryVariables<'a>>,
}

#[derive(Serialize)]
struct EntryVariables<'a> {
    name: &'a str,
    id: &'a str,
    /// The home page of the release, if it keeps its pages.
    url: Option<String>,
    is_oldest: bool,
    sections: Vec<SectionVariables<'a>>,
}

pub fn render(book: &Book) -> Result<String, Diagnostic> {
    let mut entries: Vec<_> = book
        .history
        .entries
        .iter()
        .rev()
        .map(|entry| entry_variables(entry, book))
        .collect();
    if let Some(oldest) = entries.last_mut() {
        oldest.is_oldest = true;
    }
    Frame::general(book, urls::CHANGES, "Changes")
        .render("changes.html", ChangesVariables { entries })
}

fn entry_variables<'a>(entry: &'a Entry, book: &Book) -> EntryVariables<'a> {
    let release = &entry.release;
    EntryVariables {
        name: &release.name,
        id: &release.folder,
        url: entry
            .has_pages
            .then(|| urls::encode(&(urls::release(release) + urls::HOME)).into_owned()),
        is_oldest: false,
        sections: changes::sections(&entry.changes, &|line, path| {
            newest_page_with(line, path, book)
        }),
    }
}

/// For a field that was removed, this is a page of an old release.
fn newest_page_with(line: &Line<'_>, path: &FieldPath, book: &Book) -> Option<String> {
    let url = book
        .editions()
        .find_map(|edition| page_with(line, path, edition))?;
    Some(urls::root_from(urls::CHANGES) + &url)
}

fn page_with(line: &Line<'_>, path: &FieldPath, edition: &Edition) -> Option<String> {
    let kind = edition.shown.get(line.kind?)?;
    let candidates = match line.versions[..] {
        [] => vec![kind.default_version()],
        _ => line
            .versions
            .iter()
            .filter_map(|name| kind.version(name))
            .collect(),
    };

    let names = path.names();
    let version = candidates
        .into_iter()
        .find(|version| version.schema.field_at(&names).is_some())?;
    Some(edition.url(&urls::field(kind, version, path.as_str())))
}
