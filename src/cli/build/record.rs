//! What the last build of a project gave, so that the next can pass over it.
//!
//! A record lies in the user's cache, since the output must not depend on what was built before. It
//! only says which files some inputs give. Whether the output has those files is checked each time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_project::source::{cache, folder, read_file, real_path};
use serde::{Deserialize, Serialize};

use crate::site::PageSizes;

#[derive(Serialize, Deserialize)]
pub struct Record {
    /// The checksums of the project's files, by their paths in the output.
    pub checksums: BTreeMap<String, String>,
    pub page_sizes: PageSizes,
    pub releases: usize,
    /// Those about the releases, which a build that does not read them must still give.
    pub warnings: Vec<Diagnostic>,
}

/// The place for the record of one project in one output folder.
pub struct Slot {
    file: PathBuf,
    /// This sums up the inputs of the present build, and the binary that runs it.
    inputs: String,
}

impl Slot {
    /// Returns `None` if the binary cannot be told from another, or if there is no cache.
    pub fn new(output: &Path, project: &str, inputs: Fingerprint) -> Option<Self> {
        let binary = folder::stamp(&std::env::current_exe().ok()?)?;
        let place = real_path::as_far_as_known(output).join(project);
        Some(Self {
            file: cache::path("builds", &place.to_string_lossy()).ok()?,
            inputs: Fingerprint::of(&(inputs, binary)).to_string(),
        })
    }

    /// Returns the record, if it is of the same inputs.
    pub fn read(&self) -> Option<Record> {
        let (inputs, record): (String, Record) =
            serde_json::from_slice(&read_file(&self.file).ok()?).ok()?;
        (inputs == self.inputs).then_some(record)
    }

    pub fn write(&self, record: &Record) -> Result<(), Diagnostic> {
        let json = serde_json::to_vec(&(&self.inputs, record)).expect("it has only string keys");
        cache::save(&self.file, &json)
    }
}
