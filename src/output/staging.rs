//! Where changed files wait. It lies inside the output folder, so that a move from it is a rename.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;

const STAGING: &str = ".crdbook-staging";

/// Holds the output folder's lock, and is gone when dropped.
pub struct Staging {
    folder: PathBuf,
    files: PathBuf,
    /// Folders that did not exist before, the deepest first.
    created: Vec<PathBuf>,
    _lock: File,
}

impl Staging {
    pub fn create(root: &Path) -> Result<Self, Diagnostic> {
        let failed = |error: io::Error| Diagnostic::io("write to", root, error);
        let folder = root.join(STAGING);
        if root.exists() && !root.is_dir() {
            return Err(Diagnostic::io("write to", root, "it is a file").hint("name a folder"));
        }
        if folder.is_symlink() {
            return Err(Diagnostic::io("write to", &folder, "it is a link").hint("remove it"));
        }
        let created = root.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned).collect();
        fs::create_dir_all(&folder).map_err(failed)?;
        let lock =
            File::options().create(true).truncate(false).write(true).open(folder.join("lock")).map_err(failed)?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Diagnostic::io("write to", root, "another crdbook is writing there").hint("wait for it to end"));
        }
        let staging = Self { files: folder.join("files"), folder, created, _lock: lock };
        // An interrupted run may have left some.
        fs::remove_dir_all(&staging.files).ok();
        fs::create_dir(&staging.files).map_err(failed)?;
        Ok(staging)
    }

    pub fn move_into(&self, root: &Path) -> Result<(), Diagnostic> {
        move_into(&self.files, root)
    }

    pub fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let file = self.files.join(path);
        match fs::write(&file, bytes) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                fs::create_dir_all(file.parent().unwrap_or(&self.files)).and_then(|()| fs::write(&file, bytes))
            }
            result => result,
        }
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.folder).ok();
        self.created.iter().try_for_each(fs::remove_dir).ok();
    }
}

/// A folder that is new moves whole.
fn move_into(from: &Path, to: &Path) -> Result<(), Diagnostic> {
    let unreadable = |error| Diagnostic::io("read", from, error);
    for entry in from.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(unreadable)? {
        let target = to.join(entry.file_name());
        if entry.file_type().map_err(unreadable)?.is_dir() && target.is_dir() {
            move_into(&entry.path(), &target)?;
        } else {
            fs::rename(entry.path(), &target).map_err(|error| Diagnostic::io("write", &target, error))?;
        }
    }
    Ok(())
}
