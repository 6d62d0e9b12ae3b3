//! Tells where a path really leads, once links and `..` are followed.
//!
//! Two names of one file compare as equal only in this form. The linter keeps other modules from
//! working it out for themselves.

use std::io;
use std::path::{Path, PathBuf};

/// The file or folder must exist.
#[expect(clippy::disallowed_methods, reason = "this is the one place for it")]
pub fn of(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// Lists the real paths of those that exist.
pub fn of_all<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> impl Iterator<Item = PathBuf> {
    paths.into_iter().filter_map(|path| of(path.as_ref()).ok())
}

/// Follows a path as far as it exists, and keeps the rest. An empty one is the current folder.
pub fn as_far_as_known(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    for known in path.ancestors() {
        if let Ok(real) = of(known) {
            let rest = path.components().skip(known.components().count());
            return real.components().chain(rest).collect();
        }
    }
    path
}

pub fn current_folder() -> PathBuf {
    as_far_as_known(Path::new("."))
}

/// Whether it has `..` after a folder that is missing. It names no file now, but may once that
/// folder is made, and by then no guard would look at the file.
pub fn goes_up_from_missing_folder(path: &Path) -> bool {
    as_far_as_known(path).iter().any(|name| name == "..")
}

/// Returns the way from a folder to a path, if that exists and really lies inside.
pub fn below(folder: &Path, path: &Path) -> Option<PathBuf> {
    let real = of(path).ok()?;
    Some(real.strip_prefix(as_far_as_known(folder)).ok()?.to_owned())
}

/// Names a file as messages do: from the current folder if it lies inside, or else in full.
pub(crate) fn from_current_folder(file: &Path) -> PathBuf {
    below(Path::new("."), file).unwrap_or_else(|| as_far_as_known(file))
}

/// Whether the file exists, and is one of the others under any name.
pub(crate) fn is_among(file: &Path, others: &[PathBuf]) -> bool {
    of(file).is_ok_and(|file| of_all(others).any(|other| other == file))
}

/// Finds the root of the git repository that holds a file or folder.
pub(crate) fn repository_around(path: &Path) -> Option<PathBuf> {
    let real = of(path).ok()?;
    let root = real.ancestors().find(|above| above.join(".git").exists());
    root.map(Path::to_owned)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Returns a folder that holds `real/file`, and `link`, which leads to `real`.
    fn folder_with_link() -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("real")).unwrap();
        std::fs::write(folder.path().join("real/file"), "").unwrap();
        std::os::unix::fs::symlink("real", folder.path().join("link")).unwrap();
        folder
    }

    #[test]
    fn what_does_not_exist_yet_follows_the_real_part() {
        let folder = folder_with_link();
        let top = of(folder.path()).unwrap();

        assert_eq!(
            as_far_as_known(&top.join("link/file")),
            top.join("real/file")
        );
        assert_eq!(as_far_as_known(&top.join("link/a/b")), top.join("real/a/b"));
        assert_eq!(
            as_far_as_known(Path::new("new/a")),
            current_folder().join("new/a")
        );
    }

    #[test]
    fn a_link_makes_no_difference_to_what_lies_inside() {
        let folder = folder_with_link();
        let at = |name: &str| folder.path().join(name);

        assert_eq!(below(&at("real"), &at("link/file")), Some("file".into()));
        assert_eq!(below(&at("link"), &at("link/..")), None);
        assert_eq!(below(&at("real"), &at("real/missing")), None);
        assert!(is_among(
            &at("link/file"),
            &[at("missing"), at("real/file")]
        ));
        assert!(!is_among(&at("missing"), &[at("missing")]));
    }
}
