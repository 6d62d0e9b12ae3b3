//! The folder in which changed files wait.
//!
//! It lies inside the output folder, so that a move from it is a rename.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;

use super::file::check_way_to;

const FOLDER_NAME: &str = ".crdbook-staging";

/// Holds the output folder's lock, and removes the staging folder when it is dropped.
pub struct Staging {
    folder: PathBuf,
    /// The folders that did not exist before, the deepest first.
    created: Vec<PathBuf>,
    /// Whether a run that was interrupted left the folder behind.
    pub was_left_over: bool,
    _lock: File,
}

impl Staging {
    pub fn create(root: &Path) -> Result<Self, Diagnostic> {
        check_way_to(root)?;
        let folder = root.join(FOLDER_NAME);
        if root.exists() && !root.is_dir() {
            return Err(Diagnostic::io("write to", root, "it is a file").hint("name a folder"));
        }
        if folder.is_symlink() {
            return Err(Diagnostic::io("write to", &folder, "it is a link").hint("remove it"));
        }

        let created = root
            .ancestors()
            .take_while(|folder| !folder.exists())
            .map(Path::to_owned)
            .collect();
        let was_left_over = folder.exists();
        let lock = open_lock(&folder).map_err(|error| Diagnostic::io("write to", root, error))?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(
                Diagnostic::io("write to", root, "another crdbook is writing there")
                    .hint("wait for it to end"),
            );
        }

        let staging = Self {
            folder,
            created,
            was_left_over,
            _lock: lock,
        };
        for part in [staging.files(), staging.backups()] {
            // An interrupted run may have left it behind.
            fs::remove_dir_all(&part).ok();
            fs::create_dir(&part).map_err(|error| Diagnostic::io("write to", root, error))?;
        }
        Ok(staging)
    }

    /// The folder that holds the staged files, each at its path in the output.
    pub fn files(&self) -> PathBuf {
        self.folder.join("files")
    }

    pub fn backups(&self) -> PathBuf {
        self.folder.join("backups")
    }

    /// A path for a file that moves in alone, and not with the staged ones.
    pub fn draft(&self) -> PathBuf {
        self.folder.join("draft")
    }

    pub fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let file = self.files().join(path);
        // Most files go into a folder that exists, so writing comes before looking.
        match (fs::write(&file, bytes), file.parent()) {
            (Err(error), Some(parent)) if error.kind() == ErrorKind::NotFound => {
                fs::create_dir_all(parent)?;
                fs::write(&file, bytes)
            }
            (result, _) => result,
        }
    }
}

fn open_lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    File::options()
        .create(true)
        .truncate(false)
        .write(true)
        .open(folder.join("lock"))
}

impl Drop for Staging {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.folder).ok();
        // Only empty folders go, so only those of a run that failed.
        for folder in &self.created {
            fs::remove_dir(folder).ok();
        }
    }
}
