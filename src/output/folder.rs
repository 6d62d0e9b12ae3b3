//! An output folder. Changed files gather in a staging folder, and move in only once all of them are whole.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::record::{Producer, Record};
use crate::diagnostic::{Diagnostic, Failure, Result};
use crate::text::count;

const STAGING: &str = ".crdbook-staging";
const MOST_LISTED_CONFLICTS: usize = 10;

pub struct Folder {
    root: PathBuf,
    producer: Producer,
    /// What an earlier run wrote.
    own: BTreeSet<String>,
    was_empty: bool,
    offered: Mutex<Vec<(String, State)>>,
    staging: Staging,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    Unchanged,
    Staged,
    /// Something that crdbook did not write is in the way.
    Blocked,
}

pub struct Written {
    pub files: usize,
    pub changed: usize,
    pub removed: usize,
}

impl Folder {
    pub fn open(root: &Path, producer: Producer) -> Result<Self, Diagnostic> {
        let own = std::mem::take(Record::read(root)?.files(producer));
        let was_empty = root.read_dir().map_or(true, |mut entries| entries.next().is_none());
        let staging = Staging::create(root)?;
        Ok(Self { root: root.to_owned(), producer, own, was_empty, offered: Mutex::default(), staging })
    }

    /// Takes one file of the output. Nothing shows in the folder before `commit`.
    pub fn offer(&self, path: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        let target = self.root.join(path);
        let existing = if self.was_empty { None } else { target.symlink_metadata().ok() };
        let is_same =
            |old: &fs::Metadata| old.len() == bytes.len() as u64 && fs::read(&target).is_ok_and(|old| old == bytes);
        let state = match existing {
            // Where file names ignore case, this is the old file, which is about to go.
            Some(_) if !self.own.contains(path) && self.owns_in_other_case(path) => State::Staged,
            Some(old) if old.is_file() && is_same(&old) => State::Unchanged,
            Some(old) if !old.is_file() || !self.own.contains(path) => State::Blocked,
            _ => State::Staged,
        };
        if state == State::Staged {
            self.staging.write(path, bytes).map_err(|error| Diagnostic::io("write", &target, error))?;
        }
        self.offered.lock().unwrap_or_else(PoisonError::into_inner).push((path.to_owned(), state));
        Ok(())
    }

    fn owns_in_other_case(&self, path: &str) -> bool {
        !cfg!(target_os = "linux") && self.own.iter().any(|own| own.eq_ignore_ascii_case(path))
    }

    pub fn commit(mut self) -> Result<Written> {
        let mut offered = std::mem::take(self.offered.get_mut().unwrap_or_else(PoisonError::into_inner));
        offered.sort_unstable();
        self.refuse_conflicts(&offered)?;
        let changed = offered.iter().filter(|(_, state)| *state == State::Staged).count();
        let files: BTreeSet<String> = offered.into_iter().map(|(path, _)| path).collect();
        let stale: Vec<&String> = self.own.difference(&files).collect();
        let written = Written { files: files.len(), changed, removed: stale.len() };

        // While files come and go the record names them all, so that an interrupted run orphans none.
        let mut record = Record::read(&self.root)?;
        record.files(self.producer).extend(files.iter().cloned());
        record.write(&self.root)?;
        stale.iter().try_for_each(|path| self.remove(path))?;
        move_into(&self.staging.files, &self.root)?;
        if !stale.is_empty() {
            *record.files(self.producer) = files;
            record.write(&self.root)?;
        }
        Ok(written)
    }

    fn refuse_conflicts(&self, offered: &[(String, State)]) -> Result<()> {
        let with_state =
            |wanted| offered.iter().filter(move |(_, state)| *state == wanted).map(|(path, _)| path.as_str());
        let parents: BTreeSet<&str> =
            with_state(State::Staged).filter(|_| !self.was_empty).flat_map(folders_of).collect();
        let is_no_folder = |path: &&str| {
            self.root
                .join(path)
                .symlink_metadata()
                .is_ok_and(|old| !(old.is_dir() || old.is_file() && self.own.contains(*path)))
        };
        let blocked: Vec<&str> = with_state(State::Blocked).chain(parents.into_iter().filter(is_no_folder)).collect();
        let refusal = |path: &&str| {
            Diagnostic::error(format!("{} is in the way, and crdbook did not write it", self.root.join(path).display()))
        };
        let mut errors: Vec<_> = blocked.iter().take(MOST_LISTED_CONFLICTS).map(refusal).collect();
        if let Some(mut last) = errors.pop() {
            if blocked.len() > MOST_LISTED_CONFLICTS {
                last.message += &format!("; nor {}", count(blocked.len() - MOST_LISTED_CONFLICTS, "more file"));
            }
            errors.push(last.hint("move it away, or choose another folder with --output"));
        }
        Failure::unless_empty(errors)
    }

    /// Also removes the folders that this leaves empty. What has become a link or lies behind one is not ours.
    fn remove(&self, path: &str) -> Result<(), Diagnostic> {
        let has_type = |path: &str, test: fn(&fs::Metadata) -> bool| {
            self.root.join(path).symlink_metadata().is_ok_and(|found| test(&found))
        };
        if folders_of(path).all(|folder| has_type(folder, fs::Metadata::is_dir))
            && has_type(path, fs::Metadata::is_file)
        {
            let file = self.root.join(path);
            fs::remove_file(&file).map_err(|error| Diagnostic::io("remove", &file, error))?;
            folders_of(path).rev().try_for_each(|folder| fs::remove_dir(self.root.join(folder))).ok();
        }
        Ok(())
    }
}

/// `a` and `a/b`, for `a/b/c`.
fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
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

/// Lies inside the output folder, so that a move from it is a rename. It is gone when dropped.
struct Staging {
    folder: PathBuf,
    files: PathBuf,
    /// Folders that did not exist before, the deepest first.
    created: Vec<PathBuf>,
    lock: Option<File>,
}

impl Staging {
    fn create(root: &Path) -> Result<Self, Diagnostic> {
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
        let staging = Self { files: folder.join("files"), folder, created, lock: Some(lock) };
        // An interrupted run may have left some.
        fs::remove_dir_all(&staging.files).ok();
        fs::create_dir(&staging.files).map_err(failed)?;
        Ok(staging)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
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
        fs::remove_dir_all(&self.files).ok();
        // Windows keeps a file that is open.
        drop(self.lock.take());
        fs::remove_dir_all(&self.folder).ok();
        self.created.iter().try_for_each(fs::remove_dir).ok();
    }
}
