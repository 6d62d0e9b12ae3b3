//! crdbook's folder in the user's cache, and the choice between a host and the copy there.
//!
//! Anyone may delete the folder, and several runs may use it at once. So a file appears whole or
//! not at all, and nothing in it is needed for long.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use crdbook_core::diagnostic::{Diagnostic, Outlook};
use xxhash_rust::xxh3::xxh3_128;

use super::folder;
use crate::config::IfDown;

static IS_OFFLINE: AtomicBool = AtomicBool::new(false);
static ROOT: OnceLock<Result<Root, Diagnostic>> = OnceLock::new();

struct Root {
    folder: PathBuf,
    /// A user who cannot write to a cache gets a folder that lasts for one run.
    is_temporary: bool,
}

/// Keeps this run from asking any host.
pub fn go_offline() {
    IS_OFFLINE.store(true, Ordering::Relaxed);
}

pub(crate) fn is_offline() -> bool {
    IS_OFFLINE.load(Ordering::Relaxed)
}

/// Names the file or folder for `key`. The name is a digest, so it shows nothing of an address.
pub fn path(section: &str, key: &str) -> Result<PathBuf, Diagnostic> {
    let root = ROOT
        .get_or_init(Root::find)
        .as_ref()
        .map_err(Clone::clone)?;
    let digest = xxh3_128(key.as_bytes());
    Ok(root.folder.join(section).join(format!("{digest:032x}")))
}

/// Removes the folder that stood in for the cache, if this run needed one.
pub fn remove_temporary_folder() {
    if let Some(Ok(root)) = ROOT.get()
        && root.is_temporary
    {
        std::fs::remove_dir_all(&root.folder).ok();
    }
}

/// A file that has these bytes already is left alone, so that its stamp stays.
pub fn save(file: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    if std::fs::read(file).is_ok_and(|old| old == bytes) {
        return Ok(());
    }

    let folder = folder::parent_of(file);
    let write = || -> io::Result<()> {
        std::fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_data()?;
        draft.persist(file)?;
        Ok(())
    };
    write().map_err(|error| Diagnostic::io("write", file, error))
}

/// Gives what the host says, or else what `recall` finds in the cache.
///
/// `subject` is what messages call the thing that is asked for.
pub(crate) fn ask_or_recall<T>(
    subject: &dyn Display,
    if_down: IfDown,
    warnings: &mut Vec<Diagnostic>,
    ask: impl FnOnce() -> Result<T, Diagnostic>,
    recall: impl FnOnce() -> Option<T>,
) -> Result<T, Diagnostic> {
    if is_offline() {
        return recall().ok_or_else(|| not_cached(subject));
    }

    let error = match ask() {
        // An old copy must not hide that something is gone.
        Err(error) if error.outlook != Outlook::Gone => error,
        answer => return answer,
    };
    match (recall(), if_down) {
        (Some(copy), IfDown::UseCache) => {
            let mut warning = error.into_warning();
            warning.message += "; the copy in the cache is used, and may be out of date";
            warnings.push(warning);
            Ok(copy)
        }
        (Some(_), IfDown::Fail) => Err(error.hint("to use the copy in the cache, add --offline")),
        (None, _) => Err(error),
    }
}

pub(crate) fn not_cached(subject: &dyn Display) -> Diagnostic {
    Diagnostic::error(format!("{subject} is not in the cache"))
        .hint("run the command once without --offline")
        .with_outlook(Outlook::MayPass)
}

impl Root {
    fn find() -> Result<Self, Diagnostic> {
        let usual = dirs::cache_dir().map(|all| all.join("crdbook"));
        let is_usable = |folder: &PathBuf| is_offline() || prepare(folder).is_ok();
        Ok(match usual.filter(is_usable) {
            Some(folder) => Self {
                folder,
                is_temporary: false,
            },
            None => Self {
                folder: private(super::scratch_folder()?.keep())?,
                is_temporary: true,
            },
        })
    }
}

/// Makes the folder, and sees that it takes a file.
fn prepare(folder: &Path) -> Result<(), Diagnostic> {
    let cannot_write = |error| Diagnostic::io("write in", folder, error);
    std::fs::create_dir_all(folder).map_err(cannot_write)?;
    tempfile::tempfile_in(folder).map_err(cannot_write)?;
    private(folder.to_owned()).map(drop)
}

/// What a login has fetched is for its owner alone.
fn private(folder: PathBuf) -> Result<PathBuf, Diagnostic> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        std::fs::set_permissions(&folder, std::fs::Permissions::from_mode(0o700))
            .map_err(|error| Diagnostic::io("protect", &folder, error))?;
    }
    Ok(folder)
}
