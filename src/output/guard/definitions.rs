//! Guards the file that `strip` or `fill` is about to write.

use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_project::authorship::checksum::{self, Integrity, Language};
use crdbook_project::project::Project;

use super::existing_text;

/// Refuses to put the `bundle` of a command over anything but an untouched earlier output.
pub fn check_definitions(
    path: &Path,
    bundle: &str,
    command: &str,
    project: &Project,
) -> Result<(), Diagnostic> {
    let Some(old) = existing_text(path)? else {
        return Ok(());
    };

    let reason = if checksum::without(&old) == bundle {
        return Ok(());
    } else if project.is_config(path) {
        "is crdbook's config".to_owned()
    } else if project.reads(path) {
        "is one of the inputs".to_owned()
    } else {
        match checksum::verify(&old, Language::Yaml) {
            Integrity::Untouched => return Ok(()),
            Integrity::Edited => "was edited after crdbook wrote it".to_owned(),
            Integrity::Unknown => format!("does not look like an earlier output of {command}"),
        }
    };
    let error = Diagnostic::error(format!(
        "{} {reason}, and what it holds would be lost",
        path.display()
    ));
    Err(error.hint("write to another file, or add --overwrite"))
}

/// Whether a text is an untouched output of `strip` or `fill`, or the very `bundle` to be written.
pub fn is_own_bundle(text: &str, bundle: &str) -> bool {
    text == bundle || checksum::verify(text, Language::Yaml) == Integrity::Untouched
}
