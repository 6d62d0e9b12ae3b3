//! An output folder, which takes all the files of a run or none of them.
//!
//! Changed files gather in a staging folder, and move in only once all of them are whole.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::journal::Journal;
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
    /// The user's files of which the output holds copies, by their canonical paths.
    originals: BTreeSet<PathBuf>,
    /// Whether it held nothing but the staging folder.
    was_empty: bool,
    offers: Mutex<Vec<Offer>>,
    staging: Staging,
}

struct Offer {
    path: String,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// The file has the right content already. If no record lists it, it now becomes crdbook's.
    Unchanged,
    Staged,
    /// The file is the very one that would be copied here. It stays the user's.
    Original,
    /// Something that crdbook did not write is in the way.
    Blocked,
}

/// What a run did to the folder, in numbers of files.
pub struct Written {
    pub files: usize,
    pub changed: usize,
    pub removed: usize,
}

impl Folder {
    /// `originals` are the user's files that the output copies, such as a guide's images.
    pub fn open(
        root: &Path,
        producer: Producer,
        originals: &[PathBuf],
    ) -> Result<Self, Diagnostic> {
        let staging = Staging::create(root)?;
        Ok(Self {
            root: root.to_owned(),
            producer,
            own: std::mem::take(Record::read(root)?.files(producer)),
            originals: originals
                .iter()
                .filter_map(|file| file.canonicalize().ok())
                .collect(),
            was_empty: root.read_dir().is_ok_and(|entries| entries.count() == 1),
            offers: Mutex::default(),
            staging,
        })
    }

    /// Takes one file of the output. Nothing shows in the folder before `commit`.
    pub fn offer(&self, path: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        let state = if self.was_empty {
            State::Staged
        } else {
            self.state_of(path, bytes)
        };
        if state == State::Staged {
            self.staging
                .write(path, bytes)
                .map_err(|error| Diagnostic::io("write", &self.root.join(path), error))?;
        }
        locked(&self.offers).push(Offer {
            path: path.to_owned(),
            state,
        });
        Ok(())
    }

    fn state_of(&self, path: &str, bytes: &[u8]) -> State {
        let target = self.root.join(path);
        let Ok(existing) = target.symlink_metadata() else {
            return State::Staged;
        };
        let is_own = self.own.contains(path);
        if !is_own && self.owns_in_other_case(path) {
            return State::Staged;
        }
        if !existing.is_file() {
            return State::Blocked;
        }

        let is_same =
            existing.len() == bytes.len() as u64 && fs::read(&target).is_ok_and(|old| old == bytes);
        match (is_own, is_same) {
            (true, true) => State::Unchanged,
            (true, false) => State::Staged,
            (false, true) if self.is_original(&target) => State::Original,
            (false, true) => State::Unchanged,
            (false, false) => State::Blocked,
        }
    }

    /// Where file names ignore case, such a path finds our old file, which is about to go.
    fn owns_in_other_case(&self, path: &str) -> bool {
        !cfg!(target_os = "linux") && self.own.iter().any(|own| own.eq_ignore_ascii_case(path))
    }

    fn is_original(&self, file: &Path) -> bool {
        file.canonicalize()
            .is_ok_and(|file| self.originals.contains(&file))
    }

    /// Moves the offered files in and removes stale ones. On a failure, the folder is as it was.
    pub fn commit(self) -> Result<Written> {
        let mut offers = std::mem::take(&mut *locked(&self.offers));
        offers.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        self.refuse_conflicts(&offers)?;

        let changed = paths_in(&offers, State::Staged).count();
        let files: BTreeSet<String> = offers
            .into_iter()
            .filter(|offer| offer.state != State::Original)
            .map(|offer| offer.path)
            .collect();
        let written = Written {
            files: files.len(),
            changed,
            removed: self.own.difference(&files).count(),
        };

        let mut journal = Journal::new(self.staging.backups());
        if let Err(error) = self.apply(files, &mut journal) {
            journal.undo();
            return Err(error.into());
        }
        Ok(written)
    }

    fn apply(&self, files: BTreeSet<String>, journal: &mut Journal) -> Result<(), Diagnostic> {
        // While files come and go, the record names them all. So an interrupted run orphans none.
        let mut record = Record::read(&self.root)?;
        record.files(self.producer).extend(files.iter().cloned());
        self.save(&record, journal)?;

        for stale in self.own.difference(&files) {
            self.remove(stale, journal)?;
        }
        journal.merge(&self.staging.files(), &self.root)?;

        *record.files(self.producer) = files;
        self.save(&record, journal)
    }

    fn save(&self, record: &Record, journal: &mut Journal) -> Result<(), Diagnostic> {
        let target = self.root.join(record::FILE_NAME);
        let json = record.to_json();
        if fs::read(&target).is_ok_and(|old| old == json.as_bytes()) {
            return Ok(());
        }

        let draft = self.staging.draft();
        fs::write(&draft, json).map_err(|error| Diagnostic::io("write", &target, error))?;
        journal.put(&draft, &target)
    }

    /// Removes a file, and the folders that this leaves empty.
    fn remove(&self, path: &str, journal: &mut Journal) -> Result<(), Diagnostic> {
        // What has become a link, or lies behind one, is no longer ours.
        let is_in_place = folders_of(path)
            .all(|folder| self.type_at(folder).is_some_and(|found| found.is_dir()))
            && self.type_at(path).is_some_and(|found| found.is_file());
        if !is_in_place {
            return Ok(());
        }

        journal.remove_file(&self.root.join(path))?;
        for folder in folders_of(path).rev() {
            journal.remove_folder(&self.root.join(folder));
        }
        Ok(())
    }

    fn refuse_conflicts(&self, offers: &[Offer]) -> Result<()> {
        if self.was_empty {
            return Ok(());
        }
        let needed_folders: BTreeSet<&str> = paths_in(offers, State::Staged)
            .flat_map(folders_of)
            .collect();
        let mut blocked: Vec<&str> = paths_in(offers, State::Blocked).collect();
        blocked.extend(
            needed_folders
                .into_iter()
                .filter(|folder| !self.can_be_folder(folder)),
        );

        let mut errors = Vec::new();
        for path in blocked.iter().take(MOST_LISTED_CONFLICTS) {
            let path = self.root.join(path);
            errors.push(Diagnostic::error(format!(
                "{} is in the way, and crdbook did not write it",
                path.display()
            )));
        }
        if let Some(mut last) = errors.pop() {
            if blocked.len() > MOST_LISTED_CONFLICTS {
                last.message += &format!(
                    "; nor {}",
                    count(blocked.len() - MOST_LISTED_CONFLICTS, "more file")
                );
            }
            errors.push(last.hint("move it away, or choose another folder with --output"));
        }
        Failure::unless_empty(errors)
    }

    /// A file of our own is no obstacle, since it is stale and goes first.
    fn can_be_folder(&self, path: &str) -> bool {
        self.type_at(path)
            .is_none_or(|found| found.is_dir() || (found.is_file() && self.own.contains(path)))
    }

    /// Does not follow a link.
    fn type_at(&self, path: &str) -> Option<fs::FileType> {
        Some(self.root.join(path).symlink_metadata().ok()?.file_type())
    }
}

fn paths_in(offers: &[Offer], state: State) -> impl Iterator<Item = &str> {
    offers
        .iter()
        .filter(move |offer| offer.state == state)
        .map(|offer| offer.path.as_str())
}

/// Returns `a` and `a/b` for `a/b/c`.
fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(offset, _)| &path[..offset])
}
