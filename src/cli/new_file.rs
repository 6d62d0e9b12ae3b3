//! Writes the files of `init` and `theme`, which never replace anything.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::console::Console;
use crate::diagnostic::Diagnostic;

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
    create(path, text).map_err(|error| Diagnostic::io("write", path, error))?;
    console.say(&format!("Wrote {}", path.display()));
    Ok(())
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    File::create_new(path)?.write_all(text.as_bytes())
}
