//! Writes a single file.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_project::source::real_path;

pub enum Saved {
    Written,
    /// The file had this content already, and was not touched.
    UpToDate,
}

/// Replaces the file in one step.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<Saved, Diagnostic> {
    check_way_to(path)?;
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(Diagnostic::io("write", path, "it is a folder").hint("name a file"));
    }
    save(path, bytes).map_err(|error| Diagnostic::io("write", path, error))
}

pub(super) fn check_way_to(output: &Path) -> Result<(), Diagnostic> {
    if real_path::goes_up_from_missing_folder(output) {
        let cause = "it has `..` after a folder that does not exist";
        return Err(Diagnostic::io("write", output, cause));
    }
    Ok(())
}

fn save(path: &Path, bytes: &[u8]) -> io::Result<Saved> {
    match path.metadata() {
        // A device or a pipe cannot be replaced.
        Ok(existing) if !existing.is_file() => fs::write(path, bytes)?,
        Ok(_) if fs::read(path).is_ok_and(|old| old == bytes) => return Ok(Saved::UpToDate),
        Ok(existing) => replace(path, bytes, Some(existing))?,
        Err(error) if error.kind() == ErrorKind::NotFound => replace(path, bytes, None)?,
        Err(error) => return Err(error),
    }
    Ok(Saved::Written)
}

/// Writes a draft beside the file, and renames it. If the path is a link, its target is replaced.
fn replace(path: &Path, bytes: &[u8], existing: Option<Metadata>) -> io::Result<()> {
    let target = real_path::as_far_as_known(path);
    let folder = target.parent().unwrap_or(&target);
    fs::create_dir_all(folder)?;

    // A plain new file has the permissions that the user expects, unlike tempfile's private one.
    let draft = tempfile::Builder::new()
        .prefix(".crdbook-")
        .make_in(folder, |path| File::create_new(path));
    // The draft's name would only confuse, so the error keeps nothing but its kind.
    let mut draft = draft.map_err(|error| error.kind())?;

    draft.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(&target)?;
    Ok(())
}
