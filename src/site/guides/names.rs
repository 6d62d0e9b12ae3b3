//! Finds one of the maintainer's files by any of the names that links have for it.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::files::{PageFile, folder_and_file, rank_as_index, without_extension};

/// A dead link is compared with this many names on each side of its own.
const NEIGHBOURS: usize = 50;

/// The values are places in the list of files.
#[derive(Default)]
pub struct Names {
    exact: BTreeMap<String, usize>,
    /// The addresses that other generators give pages, such as `install/helm` for `install/Helm.md`.
    loose: HashMap<String, usize>,
}

impl Names {
    /// Of two files that have one name, the earlier keeps it.
    pub fn of(
        files: &[PageFile<'_>],
        name_of: for<'f> fn(&'f PageFile<'_>) -> Option<&'f str>,
    ) -> Self {
        let mut names = Self::default();
        let mut indexes = Vec::new();
        for (place, file) in files.iter().enumerate() {
            let Some(name) = name_of(file) else {
                continue;
            };
            names.exact.entry(name.to_owned()).or_insert(place);
            names.add_loose(name, place);

            if !file.is_attachment() {
                for ending in ["", ".md", ".html"] {
                    names.add_loose(&format!("{}{ending}", without_extension(name)), place);
                }
                indexes.extend(rank_as_index(name).map(|rank| (rank, name, place)));
            }
        }

        indexes.sort_unstable();
        for (_, name, place) in indexes {
            let (folder, _) = folder_and_file(name);
            for ending in ["", "/index.html", "/index.md"] {
                names.add_loose(format!("{folder}{ending}").trim_start_matches('/'), place);
            }
        }
        names
    }

    /// Lets the name of a folder that has no index lead to its first page.
    pub fn with_first_pages(mut self, files: &[PageFile<'_>]) -> Self {
        let pages = files.iter().enumerate();
        for (place, page) in pages.filter(|(_, file)| !file.is_attachment()) {
            for (slash, _) in page.name.match_indices('/') {
                self.add_loose(&page.name[..slash], place);
            }
        }
        self
    }

    pub fn get(&self, name: &str) -> Option<usize> {
        let found = self.exact.get(name);
        found.or_else(|| self.loose.get(&loosely(name))).copied()
    }

    /// Lists the names that sort near one, which in all but large sites is all of them.
    pub fn near(&self, name: &str) -> impl Iterator<Item = &str> {
        let before = self.exact.range(..name.to_owned()).rev().take(NEIGHBOURS);
        let after = self.exact.range(name.to_owned()..).take(NEIGHBOURS);
        before.chain(after).map(|(name, _)| name.as_str())
    }

    fn add_loose(&mut self, name: &str, place: usize) {
        self.loose.entry(loosely(name)).or_insert(place);
    }
}

fn loosely(name: &str) -> String {
    name.to_lowercase().replace(' ', "-")
}
