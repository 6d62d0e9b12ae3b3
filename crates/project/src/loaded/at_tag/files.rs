//! Copies what the guides of a tag need into the cache, where they are read like today's.

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::paths::folder_and_file;
use foldhash::HashSet;
use regex::regex;

use crate::source::git::{Blob, Commit};
use crate::source::{cache, folder, read_text};

/// The pages mention files, and so do the pages that they include.
const ROUNDS: usize = 2;

/// Returns the root of the copy. `places` are paths from the root of the repository.
pub fn copy_of(commit: &Commit, places: &[String]) -> Result<PathBuf, Diagnostic> {
    let root = cache::path("guides", &format!("{} {places:?}", commit.tree))?;
    if root.is_dir() {
        return Ok(root);
    }

    // Another run may read the cache at any time, so the folder appears whole or not at all.
    let cannot_write = |error| Diagnostic::io("write", &root, error);
    std::fs::create_dir_all(folder::parent_of(&root)).map_err(cannot_write)?;
    let draft = tempfile::tempdir_in(folder::parent_of(&root)).map_err(cannot_write)?;
    fill(draft.path(), commit, places)?;
    // This marks the root, should the cache itself lie in a repository.
    std::fs::create_dir(draft.path().join(".git")).map_err(cannot_write)?;
    match std::fs::rename(draft.path(), &root) {
        Err(error) if !root.is_dir() => Err(cannot_write(error)),
        _ => Ok(root),
    }
}

/// A page can include, show or link to any file. So all that has a name which a page mentions comes too.
fn fill(root: &Path, commit: &Commit, places: &[String]) -> Result<(), Diagnostic> {
    let mut others = commit.files_and_links()?;
    // All these files are tracked, whatever the rules say.
    others.retain(|blob| !blob.path.ends_with(".gitignore") && !is_of_a_dependency(blob));
    // The copy of a link is a plain file, so nobody could tell later that it led to a hidden one.
    others.retain(|blob| !blob.is_link || folder::is_markdown(Path::new(&blob.path)));
    let is_in_place = |blob: &mut Blob| {
        places
            .iter()
            .any(|place| Path::new(&blob.path).starts_with(place))
    };

    let mut mentioned = HashSet::default();
    let mut wanted = Vec::from_iter(others.extract_if(.., is_in_place));
    for _ in 0..ROUNDS {
        commit.copy(&wanted, root)?;
        for page in wanted
            .iter()
            .map(|blob| root.join(&blob.path))
            .filter(|file| folder::is_markdown(file))
        {
            let text = read_text(&page).unwrap_or_default();
            mentioned.extend(
                regex!(r"[\w.+@-]+")
                    .find_iter(&text)
                    .map(|word| word.as_str().to_owned()),
            );
        }
        wanted = Vec::from_iter(
            others.extract_if(.., |blob| mentioned.contains(folder_and_file(&blob.path).1)),
        );
    }
    commit.copy(&wanted, root)?;

    // A link to a folder needs only the folder.
    let folders = others
        .iter()
        .flat_map(|blob| Path::new(&blob.path).ancestors().skip(1));
    for folder in HashSet::from_iter(folders) {
        if folder
            .file_name()
            .is_some_and(|name| mentioned.contains(&*name.to_string_lossy()))
        {
            let path = root.join(folder);
            std::fs::create_dir_all(&path)
                .map_err(|error| Diagnostic::io("write", &path, error))?;
        }
    }
    Ok(())
}

fn is_of_a_dependency(blob: &Blob) -> bool {
    blob.path.starts_with("vendor/") || blob.path.contains("node_modules/")
}
