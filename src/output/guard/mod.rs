//! Judges what would be lost if a command replaced the file that `--output` names.

mod definitions;
mod document;
mod forms;
mod generated;
mod lines;

use std::path::Path;

use crdbook_core::decode::decode;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_project::source::{self, folder};

pub use definitions::{check_definitions, is_own_bundle};
pub use document::{check_is_document, check_no_words_are_lost, is_only_generated};

/// Whether a folder holds files that are not crdbook's, apart from `CNAME` and hidden ones.
pub fn holds_other_files(folder: &Path) -> bool {
    folder::list(folder)
        .files
        .iter()
        .any(|file| !file.ends_with("CNAME"))
}

/// Returns `None` where nothing can be lost: for a new or empty file, a device or a pipe.
fn existing_text(path: &Path) -> Result<Option<String>, Diagnostic> {
    if !path.is_file() {
        return Ok(None);
    }
    let text = decode(&source::read_file(path)?).text;
    Ok(Some(text).filter(|text| !text.trim().is_empty()))
}
