//! An output folder. Changed files gather in a staging folder, and move in only once all of them are whole.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::staging::Staging;
use crate::diagnostic::{Diagnostic, Failure, Result};
use crate::memo::locked;
use crate::record::{self, Producer, Record};
use crate::text::count;

const MOST_LISTED_CONFLICTS: usize = 10;

pub struct Folder {
    root: PathBuf,
    producer: Producer,
    /// What an earlier run wrote.
    own: BTreeSet<String>,
    /// But for the staging folder.
    was_empty: bool,
    offered: Mutex<Vec<(String, State)>>,
    staging: Staging,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    Unchanged,
    Staged,
    /// Someone else's file has the right content already. It stays theirs.
    Foreign,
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
        let staging = Staging::create(root)?;
        let own = std::mem::take(Record::read(root)?.files(producer));
        let was_empty = root.read_dir().is_ok_and(|entries| entries.count() == 1);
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
            Some(old) if old.is_file() && is_same(&old) => {
                if self.own.contains(path) {
                    State::Unchanged
                } else {
                    State::Foreign
                }
            }
            Some(old) if !old.is_file() || !self.own.contains(path) => State::Blocked,
            _ => State::Staged,
        };
        if state == State::Staged {
            self.staging.write(path, bytes).map_err(|error| Diagnostic::io("write", &target, error))?;
        }
        locked(&self.offered).push((path.to_owned(), state));
        Ok(())
    }

    fn owns_in_other_case(&self, path: &str) -> bool {
        !cfg!(target_os = "linux") && self.own.iter().any(|own| own.eq_ignore_ascii_case(path))
    }

    pub fn commit(self) -> Result<Written> {
        let mut offered = std::mem::take(&mut *locked(&self.offered));
        offered.sort_unstable();
        self.refuse_conflicts(&offered)?;
        let changed = offered.iter().filter(|(_, state)| *state == State::Staged).count();
        let files: BTreeSet<String> =
            offered.into_iter().filter(|(_, state)| *state != State::Foreign).map(|(path, _)| path).collect();
        let stale: Vec<&String> = self.own.difference(&files).collect();
        let written = Written { files: files.len(), changed, removed: stale.len() };

        // While files come and go the record names them all, so that an interrupted run orphans none.
        let mut record = Record::read(&self.root)?;
        record.files(self.producer).extend(files.iter().cloned());
        self.save(&record)?;
        stale.iter().try_for_each(|path| self.remove(path))?;
        self.staging.move_into(&self.root)?;
        if !stale.is_empty() {
            *record.files(self.producer) = files;
            self.save(&record)?;
        }
        Ok(written)
    }

    fn save(&self, record: &Record) -> Result<(), Diagnostic> {
        super::write_file(&self.root.join(record::FILE_NAME), record.to_json().as_bytes()).map(drop)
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
