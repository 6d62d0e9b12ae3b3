//! Tells from its name what each file of the pages folder is for.

use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::lookup;
use crate::model::{Catalog, Kind};
use crate::source::folder;
use crate::view::urls;

pub struct PageFile<'a> {
    pub on_disk: PathBuf,
    /// Its path in the pages folder.
    pub name: String,
    pub role: Role<'a>,
}

#[derive(Clone, Copy)]
pub enum Role<'a> {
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
            Role::Home => urls::HOME.to_owned(),
            Role::Notes(kind) => urls::default_page(kind),
            Role::Page | Role::Attachment => urls::guide(&self.name),
        }
    }
}

/// Notes on a kind that does not exist are left out, and add to `errors`.
pub fn list<'a>(
    root: &Path,
    catalog: &'a Catalog,
    errors: &mut Vec<Diagnostic>,
) -> Vec<PageFile<'a>> {
    let all = folder::list(root).files;
    let home = ["index.md", "README.md"]
        .into_iter()
        .find(|name| all.contains(&root.join(name)));

    let mut files = Vec::new();
    for on_disk in all {
        let name = folder::display_below(root, &on_disk);
        let role = if home == Some(&name) {
            Ok(Role::Home)
        } else {
            role_of(&name, catalog)
        };
        match role {
            Ok(role) => files.push(PageFile {
                on_disk,
                name,
                role,
            }),
            Err(error) => errors.push(error.in_file(folder::display(&on_disk))),
        }
    }
    files
}

fn role_of<'a>(name: &str, catalog: &'a Catalog) -> Result<Role<'a>, Diagnostic> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    if !extension.eq_ignore_ascii_case("md") {
        return Ok(Role::Attachment);
    }

    match stem.strip_prefix("kinds/") {
        Some(kind) => Ok(Role::Notes(Mention::parse(kind, catalog)?.kind)),
        None => Ok(Role::Page),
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
