//! Copies what the guides of a tag need into the cache, where they are read like today's.

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::paths::{self, folder_and_file};
use foldhash::HashSet;
use regex::regex;

use crate::source::git::{Blob, Commit};
use crate::source::{cache, folder, public, read_text};

/// Returns the root of the copy. `places` are paths from the root of the repository.
pub fn copy_of(commit: &Commit, places: &[String]) -> Result<PathBuf, Diagnostic> {
    let root = cache::path(
        "guides",
        &format!("{} {} {places:?}", env!("CARGO_PKG_VERSION"), commit.tree),
    )?;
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
    let public_links = links_to_public_files(commit, &others)?;
    others.retain(|blob| !blob.is_link || public_links.contains(&blob.path));
    let is_in_place = |blob: &mut Blob| {
        places
            .iter()
            .any(|place| Path::new(&blob.path).starts_with(place))
    };

    let mut mentioned = HashSet::default();
    let mut wanted = Vec::from_iter(others.extract_if(.., is_in_place));
    while !wanted.is_empty() {
        commit.copy(&wanted, root)?;
        for page in wanted
            .iter()
            .map(|blob| root.join(&blob.path))
            .filter(|file| folder::is_markdown(file))
        {
            let text = read_text(&page).unwrap_or_default().replace("%20", " ");
            mentioned.extend(words_in(&text).map(str::to_owned));
        }
        let is_mentioned = |blob: &mut Blob| {
            words_in(folder_and_file(&blob.path).1).all(|word| mentioned.contains(word))
        };
        wanted = Vec::from_iter(others.extract_if(.., is_mentioned));
    }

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

/// The copy of a link is a plain file, so nobody could tell later that it led to a hidden one.
fn links_to_public_files(commit: &Commit, all: &[Blob]) -> Result<HashSet<String>, Diagnostic> {
    let (links, files): (Vec<&Blob>, Vec<&Blob>) = all.iter().partition(|blob| blob.is_link);
    let files = HashSet::from_iter(files.iter().map(|blob| blob.path.as_str()));
    // Read as a plain file, a link gives its target.
    let as_files = Vec::from_iter(links.into_iter().map(|link| Blob {
        is_link: false,
        ..link.clone()
    }));
    let targets = commit.read(&Vec::from_iter(&as_files))?;

    let mut public_links = HashSet::default();
    for (link, target) in as_files.into_iter().zip(targets) {
        let target =
            paths::beside(&link.path, &String::from_utf8_lossy(&target)).unwrap_or_default();
        if files.contains(target.as_str()) && !public::is_hidden(Path::new(&target)) {
            public_links.insert(link.path);
        }
    }
    Ok(public_links)
}

fn words_in(text: &str) -> impl Iterator<Item = &str> {
    regex!(r"[\w.+@-]+")
        .find_iter(text)
        .map(|word| word.as_str())
}

fn is_of_a_dependency(blob: &Blob) -> bool {
    blob.path.starts_with("vendor/") || blob.path.contains("node_modules/")
}
