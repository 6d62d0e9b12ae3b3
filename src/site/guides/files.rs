//! Tells from its name what each of the maintainer's files is for.

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Catalog, Kind, lookup};
use crdbook_project::guides::PageFiles;
use crdbook_project::source::{WorkTree, folder};

use super::anchors::Anchors;
use crate::view::urls;

/// A file of one of these names stands for its folder. Of several, the earliest does.
const INDEX_NAMES: [&str; 5] = [
    "index.md",
    "readme.md",
    "_index.md",
    "index.mdx",
    "readme.mdx",
];

/// These are the home page and nothing else. Any other home page keeps its address as a guide too.
pub const USUAL_HOMES: [&str; 2] = ["index.md", "README.md"];

pub struct PageFile<'a> {
    pub on_disk: PathBuf,
    /// Its path among the pages.
    pub name: String,
    /// Its path from the root of the repository, if it is inside.
    pub in_repository: Option<String>,
    pub role: FilePurpose<'a>,
    /// A page has them once it is parsed.
    pub anchors: Option<Anchors>,
}

#[derive(Clone, Copy)]
pub enum FilePurpose<'a> {
    Home,
    Page,
    Notes(&'a Kind),
    Attachment,
}

/// A kind as a guide names it, perhaps with a version.
pub struct Mention<'c, 't> {
    pub kind: &'c Kind,
    pub version: Option<&'t str>,
}

impl PageFile<'_> {
    pub fn path_in_site(&self) -> String {
        match self.role {
            FilePurpose::Home => urls::HOME.to_owned(),
            FilePurpose::Notes(kind) => urls::default_page(kind),
            FilePurpose::Page => urls::guide(&self.name),
            FilePurpose::Attachment => urls::attachment(&self.name),
        }
    }

    pub fn is_attachment(&self) -> bool {
        matches!(self.role, FilePurpose::Attachment)
    }

    /// Whether a fault in it stops the build. MDX can hold much that crdbook cannot follow.
    pub fn is_strict(&self) -> bool {
        is_plain_markdown(&self.name)
    }
}

/// Notes on a kind that does not exist are left out, and add to `errors`.
///
/// Markdown of another extension than `.md` is listed twice: as a page, and then as an attachment.
pub fn list<'a>(
    all: &PageFiles,
    work_tree: &WorkTree,
    catalog: &'a Catalog,
    errors: &mut Vec<Diagnostic>,
) -> Vec<PageFile<'a>> {
    let home = home_among(all);
    let mut files = Vec::new();
    for (name, on_disk) in all {
        let with_role = |role| PageFile {
            on_disk: on_disk.clone(),
            name: name.clone(),
            in_repository: work_tree.path_of(on_disk),
            role,
            anchors: None,
        };

        if home == Some(name) {
            files.push(with_role(FilePurpose::Home));
        } else if is_page(name, all) {
            match role_of_page(name, catalog) {
                Ok(role) => files.push(with_role(role)),
                Err(error) => errors.push(error.in_file(folder::display(on_disk))),
            }
        }
        if !is_plain_markdown(name) {
            files.push(with_role(FilePurpose::Attachment));
        }
    }
    files
}

/// Returns the rank of a file among those that can stand for its folder. The lowest one does.
pub fn rank_as_index(name: &str) -> Option<usize> {
    let (_, file) = folder_and_file(name);
    INDEX_NAMES
        .iter()
        .position(|index| index.eq_ignore_ascii_case(file))
}

/// The folder is empty for a file at the top.
pub fn folder_and_file(name: &str) -> (&str, &str) {
    name.rsplit_once('/').unwrap_or(("", name))
}

pub fn without_extension(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn home_among(all: &PageFiles) -> Option<&String> {
    let usual = USUAL_HOMES.iter().find_map(|name| all.get_key_value(*name));
    let at_the_top = all.keys().filter(|name| !name.contains('/'));
    let ranked = at_the_top.filter_map(|name| Some((rank_as_index(name)?, name)));
    let other = ranked.min().map(|(_, name)| name);
    usual.map(|(name, _)| name).or(other)
}

fn is_plain_markdown(name: &str) -> bool {
    let extension = Path::new(name).extension();
    extension.is_some_and(|extension| extension.eq_ignore_ascii_case("md"))
}

/// Of the files that would have one address in the site, only that of the first extension is a page.
fn is_page(name: &str, all: &PageFiles) -> bool {
    let stem = without_extension(name);
    let mut rivals = ["md", "html", "mdx", "markdown"]
        .map(|extension| format!("{stem}.{extension}"))
        .into_iter();
    let first = rivals.find(|rival| all.contains_key(rival));
    is_plain_markdown(name)
        || (folder::is_markdown(Path::new(name)) && first.as_deref() == Some(name))
}

fn role_of_page<'a>(name: &str, catalog: &'a Catalog) -> Result<FilePurpose<'a>, Diagnostic> {
    let Some(kind) = without_extension(name).strip_prefix("kinds/") else {
        return Ok(FilePurpose::Page);
    };
    match Mention::parse(kind, catalog) {
        Ok(mention) => Ok(FilePurpose::Notes(mention.kind)),
        Err(_) if rank_as_index(name).is_some() || !is_plain_markdown(name) => {
            Ok(FilePurpose::Page)
        }
        Err(error) => Err(error),
    }
}

impl<'c, 't> Mention<'c, 't> {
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
