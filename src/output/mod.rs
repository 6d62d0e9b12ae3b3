//! Writing, so that nothing is ever half-written and nothing of anyone else's is lost.

pub mod check;
mod folder;
pub mod guard;
mod journal;
mod staging;

use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::diagnostic::Diagnostic;

pub use folder::{Folder, Written};

/// Replaces the file in one step, unless it has this content already. Returns whether it changed.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<bool, Diagnostic> {
    let failed = |error| Diagnostic::io("write", path, error);
    let existing = match path.metadata() {
        Ok(metadata) if metadata.is_dir() => {
            return Err(Diagnostic::io("write", path, "it is a folder").hint("name a file"));
        }
        // A device or a pipe cannot be replaced.
        Ok(metadata) if !metadata.is_file() => {
            return std::fs::write(path, bytes).map(|()| true).map_err(failed);
        }
        Ok(_) if std::fs::read(path).is_ok_and(|old| old == bytes) => return Ok(false),
        Ok(metadata) => Some(metadata),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(failed(error)),
    };
    let target = path
        .canonicalize()
        .or_else(|_| std::path::absolute(path))
        .map_err(failed)?;
    let folder = target.parent().unwrap_or(&target);
    std::fs::create_dir_all(folder).map_err(failed)?;
    // A plain new file has the permissions that the user expects, unlike tempfile's private one.
    let mut draft = tempfile::Builder::new()
        .prefix(".crdbook-")
        .make_in(folder, |path| std::fs::File::create_new(path))
        .map_err(|error| failed(error.kind().into()))?;
    draft.as_file_mut().write_all(bytes).map_err(failed)?;
    if let Some(metadata) = existing {
        draft
            .as_file()
            .set_permissions(metadata.permissions())
            .map_err(failed)?;
    }
    draft
        .persist(&target)
        .map(|_| true)
        .map_err(|error| failed(error.error))
}
