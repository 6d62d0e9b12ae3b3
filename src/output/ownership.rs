//! Knows which files of an output folder are crdbook's to replace or remove.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crdbook_core::util::fingerprint::stable_digest;
use crdbook_project::source::real_path;

/// All paths but those of `originals` start at the output folder.
#[derive(Default)]
pub struct Ownership {
    /// What an earlier run wrote.
    pub files: BTreeSet<String>,
    /// What those files held then, as far as that is known.
    pub checksums: BTreeMap<String, String>,
    /// The user's files of which the output holds copies, by their canonical paths.
    pub originals: BTreeSet<PathBuf>,
}

/// What stands at the path of a file that is offered to the folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Occupant {
    /// Nothing, or an outdated file of our own.
    Replaceable,
    /// Our own file, with the right content.
    Fresh,
    /// A file with the right content, which is on no list.
    Twin,
    /// The very file that would be copied here.
    Original,
    /// Our own file, which someone has changed.
    Edited,
    /// Something else that crdbook did not write.
    Obstacle,
}

impl Ownership {
    /// Looks at `path` in the folder `root`, where `bytes` are to stand.
    pub fn look(&self, root: &Path, path: &str, bytes: &[u8]) -> Occupant {
        let target = root.join(path);
        let Ok(existing) = target.symlink_metadata() else {
            return Occupant::Replaceable;
        };
        let is_own = self.files.contains(path);
        if !is_own && self.has_in_other_case(path) {
            return Occupant::Replaceable;
        }
        if !existing.is_file() {
            return Occupant::Obstacle;
        }

        let is_same =
            existing.len() == bytes.len() as u64 && fs::read(&target).is_ok_and(|old| old == bytes);
        match (is_own, is_same) {
            (true, true) => Occupant::Fresh,
            (true, false) if self.is_edited(root, path) => Occupant::Edited,
            (true, false) => Occupant::Replaceable,
            (false, true) if self.is_original(&target) => Occupant::Original,
            (false, true) => Occupant::Twin,
            (false, false) => Occupant::Obstacle,
        }
    }

    pub fn is_edited(&self, root: &Path, path: &str) -> bool {
        let (Some(checksum), Ok(bytes)) = (self.checksums.get(path), fs::read(root.join(path)))
        else {
            return false;
        };
        // git may check out a published site with the line ends of Windows.
        let with_plain_lines = || String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        stable_digest(&bytes) != *checksum
            && stable_digest(with_plain_lines().as_bytes()) != *checksum
    }

    /// Where file names ignore case, such a path finds our old file, which is about to go.
    fn has_in_other_case(&self, path: &str) -> bool {
        !cfg!(target_os = "linux") && self.files.iter().any(|own| own.eq_ignore_ascii_case(path))
    }

    fn is_original(&self, file: &Path) -> bool {
        real_path::of(file).is_ok_and(|file| self.originals.contains(&file))
    }
}
