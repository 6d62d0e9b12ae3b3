//! The list of the files that crdbook wrote in a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::paths::stays_inside;
use serde::{Deserialize, Serialize};

pub const FILE_NAME: &str = ".crdbook-files.json";
const FORMAT: u32 = 1;

/// Each command has its own list, so that both can write to one folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Producer {
    Site,
    Markdown,
}

#[derive(Default, Serialize, Deserialize)]
pub struct FileList {
    format: u32,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    site: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    markdown: BTreeSet<String>,
    /// The checksums of the site's files, by path. A file without one counts as untouched.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub checksums: BTreeMap<String, String>,
}

impl FileList {
    /// Reads the list of a folder. A folder without one has an empty list.
    pub fn read(folder: &Path) -> Result<Self, Diagnostic> {
        let path = folder.join(FILE_NAME);
        if path.symlink_metadata().is_err() {
            return Ok(Self {
                format: FORMAT,
                ..Self::default()
            });
        }

        let bytes = std::fs::read(&path).map_err(|error| unusable(&path, error))?;
        let file_list: Self =
            serde_json::from_slice(&bytes).map_err(|error| unusable(&path, error))?;

        if file_list.format > FORMAT {
            return Err(
                Diagnostic::io("use", &path, "a newer crdbook wrote it").hint("upgrade crdbook")
            );
        }
        if let Some(file) = file_list
            .site
            .iter()
            .chain(&file_list.markdown)
            .find(|file| !stays_inside(file))
        {
            return Err(unusable(&path, format!("{file:?} is outside the folder")));
        }
        Ok(file_list)
    }

    pub fn files(&mut self, producer: Producer) -> &mut BTreeSet<String> {
        match producer {
            Producer::Site => &mut self.site,
            Producer::Markdown => &mut self.markdown,
        }
    }

    pub(crate) fn all_files(self) -> impl Iterator<Item = String> {
        self.site.into_iter().chain(self.markdown)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("it has only string keys") + "\n"
    }
}

fn unusable(path: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::io("use the record of written files", path, cause)
        .hint("restore it, or delete it together with the files that crdbook wrote there")
}
