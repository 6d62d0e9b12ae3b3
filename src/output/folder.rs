//! An output folder, which takes all the files of a run or none of them.
//!
//! Changed files gather in a staging folder, and move in only once all of them are whole.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::util::fingerprint::stable_digest;
use crdbook_core::util::memo::locked;
use crdbook_core::util::text::count;
use crdbook_project::authorship::file_list::{self, FileList, Producer};
use crdbook_project::source::real_path;
use rayon::prelude::*;

use super::journal::Journal;
use super::ownership::{Occupant, Ownership};
use super::staging::Staging;

const MOST_LISTED_CONFLICTS: usize = 10;

pub struct Folder {
    root: PathBuf,
    producer: Producer,
    own: Ownership,
    /// Whether it held nothing but the staging folder.
    was_empty: bool,
    offers: Mutex<Vec<Offer>>,
    staging: Staging,
}

struct Offer {
    path: String,
    occupant: Occupant,
    checksum: String,
}

/// What a run did to the folder, in numbers of files.
pub struct Written {
    pub files: usize,
    pub changed: usize,
    pub removed: usize,
    /// The stale files that stay, since someone has edited them.
    pub spared: Vec<PathBuf>,
}

impl Folder {
    /// `originals` are the user's files that the site copies, such as a guide's images.
    pub fn for_site(root: &Path, originals: &[PathBuf]) -> Result<Self, Diagnostic> {
        let staging = Staging::create(root)?;
        let mut file_list = FileList::read(root)?;
        if staging.was_left_over {
            // After a crash, a file may hold less than was written to it, which is nobody's edit.
            file_list.checksums.clear();
        }

        let own = Ownership {
            files: std::mem::take(file_list.files(Producer::Site)),
            checksums: file_list.checksums,
            originals: real_path::of_all(originals).collect(),
        };
        Ok(Self::new(root, Producer::Site, own, staging))
    }

    /// Each file of a reference holds its own checksum, so the caller says which are `own`.
    pub fn for_markdown(root: &Path, own: BTreeSet<String>) -> Result<Self, Diagnostic> {
        let own = Ownership {
            files: own,
            ..Ownership::default()
        };
        Ok(Self::new(
            root,
            Producer::Markdown,
            own,
            Staging::create(root)?,
        ))
    }

    fn new(root: &Path, producer: Producer, own: Ownership, staging: Staging) -> Self {
        Self {
            root: root.to_owned(),
            producer,
            own,
            was_empty: root.read_dir().is_ok_and(|entries| entries.count() == 1),
            offers: Mutex::default(),
            staging,
        }
    }

    /// Takes one file of the output. Nothing shows in the folder before `commit`.
    pub fn offer(&self, path: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        let occupant = if self.was_empty {
            Occupant::Replaceable
        } else {
            self.own.look(&self.root, path, bytes)
        };
        if occupant == Occupant::Replaceable {
            self.staging
                .write(path, bytes)
                .map_err(|error| Diagnostic::io("write", &self.root.join(path), error))?;
        }

        let offer = Offer {
            path: path.to_owned(),
            occupant,
            checksum: stable_digest(bytes),
        };
        locked(&self.offers).push(offer);
        Ok(())
    }

    /// Takes files of an earlier run as they stand, if all of them still have these checksums.
    pub fn keep_if_intact(&self, checksums: &BTreeMap<String, String>) -> bool {
        let is_intact = |(path, checksum): (&String, &String)| {
            self.had(path) && self.checksum_at(path).as_ref() == Some(checksum)
        };
        let are_intact = checksums.par_iter().all(is_intact);
        if are_intact {
            self.keep(checksums.clone());
        }
        are_intact
    }

    /// Leaves the files of an earlier run that are not offered, and not `is_replaced`. Call this last.
    pub fn keep_others(&self, is_replaced: impl Fn(&str) -> bool) {
        let offered =
            BTreeSet::from_iter(locked(&self.offers).iter().map(|offer| offer.path.clone()));
        let others = self
            .own
            .files
            .difference(&offered)
            .filter(|path| !is_replaced(path));
        self.keep(others.filter_map(|path| {
            let listed = self.own.checksums.get(path).cloned();
            Some((path.clone(), listed.or_else(|| self.checksum_at(path))?))
        }));
    }

    fn keep(&self, checksums: impl IntoIterator<Item = (String, String)>) {
        let offers = checksums.into_iter().map(|(path, checksum)| Offer {
            path,
            occupant: Occupant::Fresh,
            checksum,
        });
        locked(&self.offers).extend(offers);
    }

    fn checksum_at(&self, path: &str) -> Option<String> {
        self.type_at(path).filter(fs::FileType::is_file)?;
        Some(stable_digest(&fs::read(self.root.join(path)).ok()?))
    }

    /// Whether an earlier run wrote this file.
    pub fn had(&self, path: &str) -> bool {
        self.own.files.contains(path)
    }

    /// Whether crdbook has written here before. Ask once all files are offered.
    pub fn has_earlier_output(&self) -> bool {
        !self.own.files.is_empty() || is_whole_copy(&locked(&self.offers))
    }

    /// Moves the offered files in and removes stale ones. On a failure, the folder is as it was.
    pub fn commit(self) -> Result<Written> {
        self.refuse_conflicts()?;
        let mut offers = std::mem::take(&mut *locked(&self.offers));

        // A single twin is someone's own file, such as a `.nojekyll`, and stays theirs.
        let adopts_twins = self.own.files.is_empty() && is_whole_copy(&offers);
        offers.retain(|offer| match offer.occupant {
            Occupant::Twin => adopts_twins,
            other => other != Occupant::Original,
        });
        let changed = paths_in(&offers, Occupant::Replaceable).count();
        let checksums: BTreeMap<String, String> = offers
            .into_iter()
            .map(|offer| (offer.path, offer.checksum))
            .collect();

        let outdated = self
            .own
            .files
            .iter()
            .filter(|path| !checksums.contains_key(*path));
        let (edited, stale): (Vec<&String>, Vec<&String>) =
            outdated.partition(|path| self.own.is_edited(&self.root, path));
        let written = Written {
            files: checksums.len(),
            changed,
            removed: stale.len(),
            spared: edited.iter().map(|path| self.root.join(path)).collect(),
        };

        let mut journal = Journal::new(self.staging.backups());
        if let Err(error) = self.apply(checksums, &stale, &mut journal) {
            journal.undo();
            return Err(error.into());
        }
        Ok(written)
    }

    /// `checksums` are those of all files of the output, by path.
    fn apply(
        &self,
        checksums: BTreeMap<String, String>,
        stale: &[&String],
        journal: &mut Journal,
    ) -> Result<(), Diagnostic> {
        // While files come and go, the list names them all, and vouches for none that will change.
        // So an interrupted run orphans none.
        let mut file_list = FileList::read(&self.root)?;
        let is_site = self.producer == Producer::Site;
        file_list
            .files(self.producer)
            .extend(checksums.keys().cloned());
        if is_site {
            let stays = |path: &String, old: &mut String| checksums.get(path) == Some(old);
            file_list.checksums.retain(stays);
        }
        self.save(&file_list, journal)?;

        for path in stale {
            self.remove(path, journal)?;
        }
        journal.merge(&self.staging.files(), &self.root)?;

        *file_list.files(self.producer) = checksums.keys().cloned().collect();
        if is_site {
            file_list.checksums = checksums;
        }
        self.save(&file_list, journal)
    }

    fn save(&self, file_list: &FileList, journal: &mut Journal) -> Result<(), Diagnostic> {
        let target = self.root.join(file_list::FILE_NAME);
        let json = file_list.to_json();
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

    /// Fails if anything that is not crdbook's stands in the way of an offered file.
    pub fn refuse_conflicts(&self) -> Result<()> {
        if self.was_empty {
            return Ok(());
        }
        let offers = &mut *locked(&self.offers);
        offers.sort_unstable_by(|a, b| a.path.cmp(&b.path));

        let needed_folders: BTreeSet<&str> = paths_in(offers, Occupant::Replaceable)
            .flat_map(folders_of)
            .collect();
        let mut obstacles: Vec<&str> = paths_in(offers, Occupant::Obstacle).collect();
        obstacles.extend(
            needed_folders
                .into_iter()
                .filter(|folder| !self.can_be_folder(folder)),
        );
        let edited: Vec<&str> = paths_in(offers, Occupant::Edited).collect();

        let mut errors = self.conflicts(&obstacles, "is in the way, and crdbook did not write it");
        errors.extend(self.conflicts(&edited, "was edited after crdbook wrote it"));
        Failure::unless_empty(errors)
    }

    /// Gives an error for each of the first paths, and counts the others.
    fn conflicts(&self, paths: &[&str], complaint: &str) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for path in paths.iter().take(MOST_LISTED_CONFLICTS) {
            let path = self.root.join(path);
            errors.push(Diagnostic::error(format!("{} {complaint}", path.display())));
        }

        if let Some(mut last) = errors.pop() {
            if paths.len() > MOST_LISTED_CONFLICTS {
                let others = count(paths.len() - MOST_LISTED_CONFLICTS, "more file");
                last.message += &format!("; the same holds for {others}");
            }
            errors.push(last.hint("move it away, or choose another folder with --output"));
        }
        errors
    }

    /// A file of our own is no obstacle, since it is stale and goes first.
    fn can_be_folder(&self, path: &str) -> bool {
        let is_own = self.own.files.contains(path) && !self.own.is_edited(&self.root, path);
        self.type_at(path)
            .is_none_or(|found| found.is_dir() || (found.is_file() && is_own))
    }

    /// Does not follow a link.
    fn type_at(&self, path: &str) -> Option<fs::FileType> {
        Some(self.root.join(path).symlink_metadata().ok()?.file_type())
    }
}

/// A host may drop the hidden files of a site, the list among them, but it keeps all others.
fn is_whole_copy(offers: &[Offer]) -> bool {
    offers.iter().all(|offer| {
        matches!(offer.occupant, Occupant::Twin | Occupant::Original) || offer.path.starts_with('.')
    })
}

fn paths_in(offers: &[Offer], occupant: Occupant) -> impl Iterator<Item = &str> {
    offers
        .iter()
        .filter(move |offer| offer.occupant == occupant)
        .map(|offer| offer.path.as_str())
}

/// Returns `a` and `a/b` for `a/b/c`.
fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(offset, _)| &path[..offset])
}
