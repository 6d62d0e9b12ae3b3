//! Finds the manifests in a folder on disk.

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::fingerprint::Fingerprint;
use rayon::prelude::*;

use super::excluded::Excluded;
use super::{Found, Input, InputBytes, real_path};
use crate::config::Config;

pub use super::walk::{Listing, every_file, list};

const EMPTY_FOLDER_HINT: &str = "a folder is searched for .yaml, .yml and .json files, \
    apart from hidden, git-ignored and excluded ones";

pub fn has_manifest_extension(path: &Path) -> bool {
    has_extension_among(&["yaml", "yml", "json"], path)
}

pub fn is_markdown(path: &Path) -> bool {
    has_extension_among(&["md", "markdown", "mdx"], path)
}

pub fn is_asciidoc(path: &Path) -> bool {
    has_extension_among(&["adoc", "asciidoc"], path)
}

/// Whether the file is a text for readers, whose blocks of code may be manifests.
pub fn is_prose(path: &Path) -> bool {
    is_markdown(path) || is_asciidoc(path)
}

/// Whether the file is one from which another program makes a text.
pub fn is_template(path: &Path) -> bool {
    has_extension_among(&["tpl", "tmpl", "gotmpl", "j2", "jinja", "jinja2"], path)
}

/// Whether the file is one that an editor, a merge or `patch` has left behind.
pub fn is_backup(path: &Path) -> bool {
    has_extension_among(
        &["bak", "old", "orig", "rej", "save", "swo", "swp", "tmp"],
        path,
    ) || path.to_string_lossy().ends_with(['~', '#'])
}

fn has_extension_among(known: &[&str], path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    known
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

pub(super) fn open(path: &Path, config: &Config) -> Result<Found, Diagnostic> {
    let listing = manifests_at(path, config)?;
    let named = !path.is_dir();
    let files = listing.files.into_par_iter();
    let inputs = files.map(|file| input_for(file, named)).collect();
    let hints_if_empty = if named {
        Vec::new()
    } else {
        vec![EMPTY_FOLDER_HINT]
    };
    Ok(Found {
        inputs,
        warnings: listing.warnings,
        hints_if_empty,
        commit: None,
    })
}

/// Lists the file at `path`, or the manifests in that folder that the config does not exclude.
pub fn manifests_at(path: &Path, config: &Config) -> Result<Listing, Diagnostic> {
    list_files(path, config, Exclusions::AnyFolder, has_manifest_extension)
}

/// Does what [`manifests_at`] does, even for a folder that the config excludes from the sources.
pub(crate) fn samples_at(path: &Path, config: &Config) -> Result<Listing, Diagnostic> {
    list_files(path, config, Exclusions::OnlyBelow, has_manifest_extension)
}

/// Does what [`samples_at`] does, and lists Markdown files too.
pub fn documents_at(path: &Path, config: &Config) -> Result<Listing, Diagnostic> {
    list_files(path, config, Exclusions::OnlyBelow, is_document)
}

/// Tells whether a file can hold manifests, either as a whole or in its code blocks.
pub fn is_document(file: &Path) -> bool {
    has_manifest_extension(file) || is_prose(file)
}

/// Whether `excludeFiles` can exclude the very folder that was named.
#[derive(Clone, Copy)]
enum Exclusions {
    AnyFolder,
    OnlyBelow,
}

fn list_files(
    path: &Path,
    config: &Config,
    exclusions: Exclusions,
    is_wanted: fn(&Path) -> bool,
) -> Result<Listing, Diagnostic> {
    let metadata = path
        .metadata()
        .map_err(|error| unreadable_path(path, &error))?;
    if !metadata.is_dir() {
        return Ok(Listing {
            files: vec![path.to_owned()],
            ..Listing::default()
        });
    }

    // Patterns must not match the folders above the project, which an absolute path names too.
    let from_project = real_path::below(&config.folder, path).unwrap_or_default();

    let excluded = Excluded::new(config)?;
    let mut listing = list(path);
    listing.files.retain(|file| {
        let below = file.strip_prefix(path).unwrap_or(file);
        let is_excluded = match exclusions {
            Exclusions::AnyFolder => excluded.covers(&from_project.join(below)),
            Exclusions::OnlyBelow => excluded.covers_below(&from_project, below),
        };
        is_wanted(file) && !is_excluded && !excluded.is_of_another_set(below)
    });
    Ok(listing)
}

/// Suggests a file beside the one that was not found.
pub(super) fn unreadable_path(path: &Path, error: &std::io::Error) -> Diagnostic {
    let typed = path.file_name().unwrap_or_default().to_string_lossy();
    let siblings: Vec<String> = match parent_of(path).read_dir() {
        Ok(entries) => entries
            .flatten()
            .map(|entry| entry.file_name().display().to_string())
            .collect(),
        Err(_) => Vec::new(),
    };
    let others = siblings
        .iter()
        .map(String::as_str)
        .filter(|name| *name != typed);
    Diagnostic::io("read", path, error).suggest(&typed, others)
}

/// Returns the folder that holds a file, which is `.` for a bare name.
pub fn parent_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

pub fn input_for(path: PathBuf, named: bool) -> Input {
    let stamp = stamp(&path).map(|stamp| Fingerprint::of(&(stamp, named)));
    Input {
        name: display(&path).into(),
        named,
        stamp,
        content: InputBytes::File(path),
    }
}

/// Returns a value that changes whenever the file does. Only a regular file has one.
pub fn stamp(path: &Path) -> Option<Fingerprint> {
    let metadata = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
    Some(Fingerprint::of(&(
        path,
        metadata.len(),
        metadata.modified().ok(),
        change_time(&metadata),
    )))
}

/// Returns `None` if one of them is no regular file.
pub fn stamp_of_all<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> Option<Fingerprint> {
    let stamps: Option<Vec<Fingerprint>> = files.into_iter().map(|file| stamp(file)).collect();
    Some(Fingerprint::of(&stamps?))
}

/// Catches a rewrite that keeps the size and the modification time, as `cp -p` can.
#[cfg(unix)]
fn change_time(metadata: &std::fs::Metadata) -> (u64, i64, i64) {
    use std::os::unix::fs::MetadataExt;
    (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
fn change_time(metadata: &std::fs::Metadata) -> Option<std::time::SystemTime> {
    metadata.created().ok()
}

/// Writes a path with forward slashes on every platform, and without a leading `./`.
pub fn display(path: &Path) -> String {
    path.strip_prefix(".")
        .unwrap_or(path)
        .display()
        .to_string()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

/// Writes the path of a file from a folder above it, as [`display`] does.
pub fn display_below(folder: &Path, file: &Path) -> String {
    display(file.strip_prefix(folder).unwrap_or(file))
}

/// Does what [`display_below`] does, and gives `.` for the root itself.
pub fn display_below_or_dot(root: &Path, path: &Path) -> String {
    let name = display_below(root, path);
    if name.is_empty() {
        ".".to_owned()
    } else {
        name
    }
}
