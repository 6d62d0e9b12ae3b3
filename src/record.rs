//! The list of the files that crdbook wrote in a folder.

use std::collections::BTreeSet;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;

pub const FILE_NAME: &str = ".crdbook-files.json";
const FORMAT: u32 = 1;

/// Each command has its own list, so that both can write to one folder.
#[derive(Clone, Copy)]
pub enum Producer {
    Site,
    Markdown,
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    format: u32,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    site: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    markdown: BTreeSet<String>,
}

impl Record {
    pub fn read(folder: &Path) -> Result<Self, Diagnostic> {
        let path = folder.join(FILE_NAME);
        let unusable = |cause: &dyn std::fmt::Display| {
            Diagnostic::io("use the record of written files", &path, cause)
                .hint("restore it, or delete it together with the files that crdbook wrote there")
        };
        let record: Self = match std::fs::read(&path) {
            Ok(bytes) => serde_json::from_slice(&bytes).map_err(|error| unusable(&error))?,
            Err(_) if path.symlink_metadata().is_err() => Self {
                format: FORMAT,
                site: BTreeSet::new(),
                markdown: BTreeSet::new(),
            },
            Err(error) => return Err(unusable(&error)),
        };
        if record.format > FORMAT {
            return Err(
                Diagnostic::io("use", &path, "a newer crdbook wrote it").hint("upgrade crdbook")
            );
        }
        let leaves = |file: &&String| {
            !Path::new(file)
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
        };
        match record.site.iter().chain(&record.markdown).find(leaves) {
            Some(file) => Err(unusable(&format!("{file:?} is outside the folder"))),
            None => Ok(record),
        }
    }

    pub fn files(&mut self, producer: Producer) -> &mut BTreeSet<String> {
        match producer {
            Producer::Site => &mut self.site,
            Producer::Markdown => &mut self.markdown,
        }
    }

    pub fn all_files(self) -> impl Iterator<Item = String> {
        self.site.into_iter().chain(self.markdown)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a record has only string keys") + "\n"
    }
}
