//! Finds one of the maintainer's files by any of the names that links have for it.

use std::collections::BTreeMap;

use crdbook_core::util::paths::folder_and_file;
use crdbook_project::guides::names::{rank_as_index, without_extension};
use foldhash::HashMap;

use super::files::PageFile;

/// A dead link is compared with this many names on each side of its own.
const NEIGHBOURS: usize = 50;

#[derive(Default)]
pub struct Names<'a> {
    exact: BTreeMap<String, &'a PageFile<'a>>,
    /// The addresses that other generators give pages, such as `install/helm` for `install/Helm.md`.
    loose: HashMap<String, &'a PageFile<'a>>,
}

impl<'a> Names<'a> {
    /// Of two files that have one name, the earlier keeps it.
    pub fn of(
        files: &[&'a PageFile<'a>],
        name_of: fn(&'a PageFile<'a>) -> Option<&'a str>,
    ) -> Self {
        let mut names = Self::default();
        let mut indexes = Vec::new();
        for &file in files {
            let Some(name) = name_of(file) else {
                continue;
            };
            names.exact.entry(name.to_owned()).or_insert(file);
            names.add_loose(name, file);

            if name.ends_with("/index.html") {
                names.add_loose(folder_and_file(name).0, file);
            } else if !file.is_attachment() {
                for ending in ["", ".md", ".html"] {
                    names.add_loose(&format!("{}{ending}", without_extension(name)), file);
                }
                indexes.extend(rank_as_index(name).map(|rank| (rank, name, file)));
            }
        }

        indexes.sort_by_key(|(rank, _, _)| *rank);
        for (_, name, file) in indexes {
            let (folder, _) = folder_and_file(name);
            for ending in ["", "/index.html", "/index.md"] {
                names.add_loose(format!("{folder}{ending}").trim_start_matches('/'), file);
            }
        }
        names
    }

    /// Adds the names that other generators make of a `slug`, an `id` or a number in front.
    pub fn with_old_names(mut self, files: &[&'a PageFile<'a>]) -> Self {
        for &page in files {
            for name in page.old_places.names.iter().filter(|name| !name.is_empty()) {
                self.add_loose(name, page);
            }
        }
        self
    }

    /// Lets the name of a folder that has no index lead to its first page.
    pub fn with_first_pages(mut self, files: &[&'a PageFile<'a>]) -> Self {
        for &page in files.iter().filter(|file| !file.is_attachment()) {
            for (slash, _) in page.name.match_indices('/') {
                self.add_loose(&page.name[..slash], page);
            }
        }
        self
    }

    pub fn get(&self, name: &str) -> Option<&'a PageFile<'a>> {
        let found = self.exact.get(name);
        found.or_else(|| self.loose.get(&loosely(name))).copied()
    }

    /// Lists the names that sort near one, which in all but large sites is all of them.
    pub fn near(&self, name: &str) -> impl Iterator<Item = &str> {
        let before = self.exact.range(..name.to_owned()).rev().take(NEIGHBOURS);
        let after = self.exact.range(name.to_owned()..).take(NEIGHBOURS);
        before.chain(after).map(|(name, _)| name.as_str())
    }

    fn add_loose(&mut self, name: &str, file: &'a PageFile<'a>) {
        self.loose.entry(loosely(name)).or_insert(file);
    }
}

fn loosely(name: &str) -> String {
    name.to_lowercase().replace(' ', "-")
}
