//! Reads the navigation from the files `.pages` and `.nav.yml`, which MkDocs' plugins keep in each folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::paths;
use crdbook_core::yaml;

use super::list::PageFiles;
use super::names::rank_as_index;
use super::nav_file::WrittenNav;
use crate::config::nav::{self, NavEntry};
use crate::source::{folder, read_text};

const FILE_NAMES: [&str; 2] = [".nav.yml", ".pages"];
const THE_REST: &str = "...";

/// What the file of one folder says.
#[derive(Default)]
struct FolderSettings {
    title: Option<String>,
    is_hidden: bool,
    entries: Option<Vec<NavEntry>>,
}

struct Folders<'a> {
    root: &'a Path,
    pages: BTreeSet<&'a str>,
    /// The first of those files that was read.
    first_file: Option<PathBuf>,
}

/// Lists where such files are, or could come.
pub fn possible_files(root: &Path, files: &PageFiles) -> Vec<PathBuf> {
    let above = files
        .keys()
        .flat_map(|name| Path::new(name).ancestors().skip(1));
    let folders = BTreeSet::from_iter(above).into_iter();
    folders
        .flat_map(|folder| FILE_NAMES.map(|name| root.join(folder).join(name)))
        .collect()
}

/// Returns `None` if no folder has such a file.
pub fn read(root: &Path, files: &PageFiles) -> Result<Option<WrittenNav>, Diagnostic> {
    let names = files.keys().map(String::as_str);
    let mut folders = Folders {
        root,
        pages: names
            .filter(|name| folder::is_markdown(Path::new(name)))
            .collect(),
        first_file: None,
    };
    let entries = folders
        .section("")?
        .map(|top| top.children)
        .unwrap_or_default();
    Ok(folders.first_file.map(|file| WrittenNav { entries, file }))
}

impl Folders<'_> {
    /// `prefix` is the name of a folder with a slash, or empty for the top.
    fn section(&mut self, prefix: &str) -> Result<Option<NavEntry>, Diagnostic> {
        let settings = self.settings_of(prefix)?;
        if settings.is_hidden {
            return Ok(None);
        }

        let mut rest = self.names_in(prefix);
        let entries = settings.entries.unwrap_or(vec![entry_for(THE_REST)]);
        remove_named(&mut rest, &entries);
        Ok(Some(NavEntry {
            title: settings
                .title
                .or(Some(super::titles::of_folder(prefix.trim_end_matches('/')))),
            children: self.starting_at_the_top(entries, prefix, &rest)?,
            ..NavEntry::default()
        }))
    }

    /// Lets the targets start at the top of the pages. `rest` is what the folder holds beside them.
    fn starting_at_the_top(
        &mut self,
        entries: Vec<NavEntry>,
        prefix: &str,
        rest: &[String],
    ) -> Result<Vec<NavEntry>, Diagnostic> {
        let mut resolved = Vec::new();
        for mut entry in entries {
            let target = entry.target.take().unwrap_or_default();
            let name = paths::normalized(&format!("{prefix}{target}")).unwrap_or_default();
            if target.starts_with(THE_REST) || target == "*" {
                let others = rest.iter().map(|name| entry_for(name)).collect();
                resolved.extend(self.starting_at_the_top(others, prefix, &[])?);
            } else if target.is_empty() {
                entry.children = self.starting_at_the_top(entry.children, prefix, rest)?;
                resolved.push(entry);
            } else if name.len() > prefix.len() && !self.names_in(&format!("{name}/")).is_empty() {
                let section = self.section(&format!("{name}/"))?;
                resolved.extend(section.map(|section| NavEntry {
                    title: entry.title.or(section.title),
                    ..section
                }));
            } else {
                entry.target = Some(if target.contains(':') || target.starts_with('/') {
                    target
                } else {
                    name
                });
                resolved.push(entry);
            }
        }
        Ok(resolved)
    }

    /// Lists the pages and the folders in a folder, with its index first.
    fn names_in(&self, prefix: &str) -> Vec<String> {
        let below = self
            .pages
            .range(prefix..)
            .map_while(|name| name.strip_prefix(prefix));
        let mut names = Vec::from_iter(
            below
                .filter_map(|name| name.split('/').next())
                .map(str::to_owned),
        );
        names.dedup();
        names.sort_by_key(|name| rank_as_index(name).is_none());
        names
    }

    fn settings_of(&mut self, prefix: &str) -> Result<FolderSettings, Diagnostic> {
        let mut files = FILE_NAMES
            .iter()
            .map(|name| self.root.join(prefix).join(name));
        let Some(file) = files.find(|file| file.is_file() && !file.is_symlink()) else {
            return Ok(FolderSettings::default());
        };

        let settings =
            settings_in(&read_text(&file)?).map_err(|error| error.in_file(folder::display(&file)));
        self.first_file.get_or_insert(file);
        settings
    }
}

fn settings_in(text: &str) -> Result<FolderSettings, Diagnostic> {
    let mut settings = FolderSettings::default();
    for chunk in yaml::split(text) {
        for document in chunk.parse()? {
            let root = &document.root;
            settings.title = root
                .get("title")
                .and_then(|title| title.as_str())
                .map(str::to_owned);
            settings.is_hidden = root.get("hide").is_some_and(|hide| hide.to_json() == true);
            settings.entries = root
                .get("nav")
                .or(root.get("arrange"))
                .map(nav::entries)
                .transpose()?;
        }
    }
    Ok(settings)
}

fn remove_named(names: &mut Vec<String>, entries: &[NavEntry]) {
    for entry in entries {
        let target = entry.target.as_deref().unwrap_or_default();
        names.retain(|name| name != target.trim_end_matches('/'));
        remove_named(names, &entry.children);
    }
}

fn entry_for(target: &str) -> NavEntry {
    NavEntry {
        target: Some(target.to_owned()),
        ..NavEntry::default()
    }
}
