//! Judges what would be lost if a command replaced the file that `--output` names.

mod definitions;
mod document;
mod generated;

use std::path::Path;

use crate::decode::decode;
use crate::source::{self, folder};

pub use definitions::{check_definitions, is_own_bundle};
pub use document::{check_is_document, check_no_words_are_lost, is_edited_document};

/// Whether a folder holds files that are not crdbook's, apart from `CNAME` and hidden ones.
pub fn holds_other_files(folder: &Path) -> bool {
    folder::list(folder)
        .files
        .iter()
        .any(|file| !file.ends_with("CNAME"))
}

/// Returns `None` where nothing can be lost: for a new or empty file, a device or a pipe.
fn existing_text(path: &Path) -> Option<String> {
    if !path.is_file() {
        return None;
    }
    // A file that cannot be read may hold anything.
    let bytes = source::read_file(path).unwrap_or_else(|_| b"unreadable".to_vec());
    Some(decode(&bytes).text).filter(|text| !text.trim().is_empty())
}
