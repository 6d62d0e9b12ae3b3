//! Tells from its name what each of the maintainer's files is for.

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::markdown::FrontMatter;
use crdbook_core::model::{Catalog, Kind, lookup};
use crdbook_project::guides::names::{is_plain_markdown, rank_as_index, without_extension};
use crdbook_project::guides::{GuideSources, OldReference};
use crdbook_project::source::{WorkTree, folder, read_text};

use super::anchors::PageAnchors;
use super::moved::{OldLayout, OldPlaces, ReferenceAnchors};
use crate::view::urls;

pub struct PageFile<'a> {
    pub on_disk: PathBuf,
    /// Its path among the pages.
    pub name: String,
    /// Its path from the root of the repository, if it is inside.
    pub in_repository: Option<String>,
    pub purpose: FilePurpose<'a>,
    /// A page has these three once it is parsed.
    pub text: &'a str,
    pub anchors: Option<PageAnchors>,
    pub old_places: OldPlaces,
}

#[derive(Clone, Copy)]
pub enum FilePurpose<'a> {
    Home,
    Page,
    Notes(&'a Kind),
    Attachment,
    /// It is a file of `site.static`, and its name is its path in the site.
    Static,
    /// It is not published, and links to it lead to the site's own reference.
    OldReference(&'a ReferenceAnchors<'a>),
}

/// A kind as a guide names it, perhaps with a version.
pub struct NamedKind<'c, 't> {
    pub kind: &'c Kind,
    pub version: Option<&'t str>,
}

impl<'a> PageFile<'a> {
    pub fn new(name: &str, on_disk: &Path, purpose: FilePurpose<'a>, work_tree: &WorkTree) -> Self {
        Self {
            on_disk: on_disk.to_owned(),
            name: name.to_owned(),
            in_repository: work_tree.path_of(on_disk),
            purpose,
            text: "",
            anchors: None,
            old_places: OldPlaces::default(),
        }
    }

    /// Returns its name, unless it has no place among the pages.
    pub fn name_among_pages(&self) -> Option<&str> {
        let is_apart = matches!(self.purpose, FilePurpose::Static) || self.name.is_empty();
        (!is_apart).then_some(&self.name)
    }

    pub fn path_in_site(&self) -> String {
        match self.purpose {
            FilePurpose::Home | FilePurpose::OldReference(_) => urls::HOME.to_owned(),
            FilePurpose::Static => self.name.clone(),
            FilePurpose::Notes(kind) => urls::default_page(kind),
            FilePurpose::Page => urls::guide(&self.name),
            FilePurpose::Attachment => urls::attachment(&self.name),
        }
    }

    pub fn is_attachment(&self) -> bool {
        matches!(self.purpose, FilePurpose::Attachment | FilePurpose::Static)
    }

    /// Whether a fault in it stops the build. MDX can hold much that crdbook cannot follow.
    pub fn is_strict(&self) -> bool {
        is_plain_markdown(&self.name)
    }
}

/// Notes on a kind that does not exist are left out, and add to `errors`.
pub fn list<'a>(
    sources: &GuideSources,
    work_tree: &WorkTree,
    catalog: &'a Catalog,
    errors: &mut Vec<Diagnostic>,
) -> Vec<PageFile<'a>> {
    let mut files = Vec::new();
    for (name, on_disk) in &sources.files {
        let with_purpose = |purpose| PageFile::new(name, on_disk, purpose, work_tree);

        if sources.home.as_ref() == Some(name) {
            files.push(with_purpose(FilePurpose::Home));
        } else if sources.texts.contains_key(name) {
            match purpose_of_page(name, catalog) {
                Ok(purpose) => files.push(with_purpose(purpose)),
                Err(error) => errors.push(error.in_file(folder::display(on_disk))),
            }
        }
        if !sources.texts.contains_key(name) {
            files.push(with_purpose(FilePurpose::Attachment));
        }
    }
    files
}

/// Lists the old references, each under the name and the addresses that it had.
pub fn of_old_references<'a>(
    all: &'a [ReferenceAnchors<'a>],
    layout: &OldLayout,
    work_tree: &WorkTree,
) -> Vec<PageFile<'a>> {
    let files = all.iter().map(|reference| {
        let OldReference { name, file, .. } = reference.source;
        let purpose = FilePurpose::OldReference(reference);
        let mut page = PageFile::new(
            name.as_deref().unwrap_or_default(),
            file,
            purpose,
            work_tree,
        );
        if let Some(name) = name {
            let text = read_text(file).unwrap_or_default();
            page.old_places = layout.places_of(name, &FrontMatter::despite_faults(&text));
        }
        page
    });
    files.collect()
}

fn purpose_of_page<'a>(name: &str, catalog: &'a Catalog) -> Result<FilePurpose<'a>, Diagnostic> {
    let Some(kind) = without_extension(name).strip_prefix("kinds/") else {
        return Ok(FilePurpose::Page);
    };
    match NamedKind::parse(kind, catalog) {
        Ok(named) => Ok(FilePurpose::Notes(named.kind)),
        Err(_) if rank_as_index(name).is_some() || !is_plain_markdown(name) => {
            Ok(FilePurpose::Page)
        }
        Err(error) => Err(error),
    }
}

impl<'c, 't> NamedKind<'c, 't> {
    /// Reads `[GROUP/]Kind[/VERSION]`. Only a group has a dot in its name.
    pub fn parse(text: &'t str, catalog: &'c Catalog) -> Result<Self, Diagnostic> {
        let (group, rest) = match text.split_once('/') {
            Some((group, rest)) if group.contains('.') => (Some(group), rest),
            _ => (None, text),
        };
        let (name, version) = match rest.split_once('/') {
            Some((name, version)) => (name, Some(version)),
            None => (rest, None),
        };

        match lookup::kind(catalog, &[name.to_owned()], group) {
            Ok(found) => Ok(Self {
                kind: found.kind,
                version,
            }),
            Err(error) => Err(error.hint("a group goes first, as in example.com/Widget")),
        }
    }
}
