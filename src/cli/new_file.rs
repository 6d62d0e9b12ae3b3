//! Writes the files of `init` and `theme`, which never replace anything.

use std::io::ErrorKind;
use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;

use super::console::Console;
use crate::output;

/// Whether something is at the path already. If so, the user is told that it stays.
pub fn is_kept(path: &Path, console: &Console) -> bool {
    let is_new = path
        .symlink_metadata()
        .is_err_and(|error| error.kind() == ErrorKind::NotFound);
    if !is_new {
        console.say(&format!("Kept {}, which exists already", path.display()));
    }
    !is_new
}

pub fn write_new(path: &Path, text: &str, console: &Console) -> Result<(), Diagnostic> {
    output::write_file(path, text.as_bytes())?;
    console.say(&format!("Wrote {}", path.display()));
    Ok(())
}
