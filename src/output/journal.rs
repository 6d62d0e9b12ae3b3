//! Changes an output folder step by step, and can take every step back.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crdbook_core::diagnostic::Diagnostic;

pub struct Journal {
    /// Where replaced and removed files wait. It is on the same file system as they were.
    backups: PathBuf,
    steps: Vec<Step>,
}

enum Step {
    /// A file or folder came where there was none.
    Added {
        from: PathBuf,
        to: PathBuf,
    },
    /// A file was replaced or removed.
    Displaced {
        path: PathBuf,
        backup: PathBuf,
    },
    RemovedFolder(PathBuf),
}

impl Journal {
    pub fn new(backups: PathBuf) -> Self {
        Self {
            backups,
            steps: Vec::new(),
        }
    }

    /// Moves all that `from` holds into `to`. A folder that is new there moves whole.
    pub fn merge(&mut self, from: &Path, to: &Path) -> Result<(), Diagnostic> {
        let entries: Vec<fs::DirEntry> = from
            .read_dir()
            .and_then(Iterator::collect)
            .map_err(|error| Diagnostic::io("read", from, error))?;
        for entry in entries {
            let source = entry.path();
            let target = to.join(entry.file_name());
            if target.is_dir() && source.is_dir() {
                self.merge(&source, &target)?;
            } else {
                self.put(&source, &target)?;
            }
        }
        Ok(())
    }

    /// Moves one file or folder into place, over any file that is there.
    pub fn put(&mut self, from: &Path, to: &Path) -> Result<(), Diagnostic> {
        self.try_put(from, to)
            .map_err(|error| Diagnostic::io("write", to, error))
    }

    fn try_put(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        if to.symlink_metadata().is_err() {
            fs::rename(from, to)?;
            self.steps.push(Step::Added {
                from: from.to_owned(),
                to: to.to_owned(),
            });
            return Ok(());
        }

        // With a second link as the backup, a web server never finds the file missing.
        let backup = self.next_backup();
        fs::hard_link(to, &backup).or_else(|_| fs::rename(to, &backup))?;
        self.steps.push(Step::Displaced {
            path: to.to_owned(),
            backup,
        });
        fs::rename(from, to)
    }

    pub fn remove_file(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let backup = self.next_backup();
        fs::rename(path, &backup).map_err(|error| Diagnostic::io("remove", path, error))?;
        self.steps.push(Step::Displaced {
            path: path.to_owned(),
            backup,
        });
        Ok(())
    }

    /// Does nothing unless the folder is empty.
    pub fn remove_folder(&mut self, path: &Path) {
        if fs::remove_dir(path).is_ok() {
            self.steps.push(Step::RemovedFolder(path.to_owned()));
        }
    }

    /// Each step worked a moment ago. Should its undoing fail, the next run repairs that file.
    pub fn undo(self) {
        for step in self.steps.into_iter().rev() {
            let undone = match step {
                Step::Added { from, to } => fs::rename(to, from),
                Step::Displaced { path, backup } => fs::rename(backup, path),
                Step::RemovedFolder(path) => fs::create_dir(path),
            };
            undone.ok();
        }
    }

    fn next_backup(&self) -> PathBuf {
        self.backups.join(self.steps.len().to_string())
    }
}
