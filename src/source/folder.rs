//! Files on disk.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use ignore::WalkBuilder;

use super::{Content, Found, Input};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::memo::Fingerprint;
use crate::record::Record;

pub fn has_manifest_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        ["yaml", "yml", "json"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    })
}

pub(super) fn open(path: &Path, config: &Config) -> Result<Found, Diagnostic> {
    let Listing {
        files, warnings, ..
    } = manifests_at(path, config)?;
    if !path.is_dir() {
        return Ok(file(path.to_owned(), true).into());
    }
    let hint = "a folder is searched for .yaml, .yml and .json files, apart from hidden, git-ignored and excluded ones";
    let inputs = files.into_iter().map(|path| file(path, false)).collect();
    Ok(Found {
        inputs,
        warnings,
        hints_if_empty: vec![hint],
    })
}

/// Lists the file at `path`, or the manifests in that folder that the config does not exclude.
pub fn manifests_at(path: &Path, config: &Config) -> Result<Listing, Diagnostic> {
    list_manifests(path, config, Exclusions::AnyFolder)
}

/// Like [`manifests_at`]. A config may exclude its samples from the sources, and still name them.
pub fn samples_at(path: &Path, config: &Config) -> Result<Listing, Diagnostic> {
    list_manifests(path, config, Exclusions::OnlyBelow)
}

/// Whether `excludeFiles` can exclude the very folder that was named.
#[derive(Clone, Copy)]
enum Exclusions {
    AnyFolder,
    OnlyBelow,
}

fn list_manifests(
    path: &Path,
    config: &Config,
    exclusions: Exclusions,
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
    let real_path = path.canonicalize().unwrap_or_default();
    let project = Path::new(".")
        .join(&config.folder)
        .canonicalize()
        .unwrap_or_default();
    let from_project = real_path.strip_prefix(project).unwrap_or(Path::new(""));

    let excluded = Excluded::new(config)?;
    let mut listing = list(path);
    listing.files.retain(|file| {
        let below = file.strip_prefix(path).unwrap_or(file);
        let is_excluded = match exclusions {
            Exclusions::AnyFolder => excluded.covers(&from_project.join(below)),
            Exclusions::OnlyBelow => excluded.covers_below(from_project, below),
        };
        has_manifest_extension(file) && !is_excluded
    });
    Ok(listing)
}

/// Suggests a file beside the one that was not found.
fn unreadable_path(path: &Path, error: &std::io::Error) -> Diagnostic {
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

/// The folder that holds a file, which is `.` for a bare name.
pub fn parent_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn file(path: PathBuf, named: bool) -> Input {
    let stamp = stamp(&path).map(|stamp| Fingerprint::of(&(stamp, named)));
    Input {
        name: display(&path).into(),
        named,
        stamp,
        content: Content::File(path),
    }
}

/// Changes whenever the file does. Only a regular file has one.
pub fn stamp(path: &Path) -> Option<Fingerprint> {
    let metadata = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
    Some(Fingerprint::of(&(
        path,
        metadata.len(),
        metadata.modified().ok(),
        change_time(&metadata),
    )))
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

/// With forward slashes on every platform, and without a leading `./`.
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

#[derive(Default)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

/// Everything below `root` in sorted order, minus what is hidden, git-ignored or crdbook's own output.
pub fn list(root: &Path) -> Listing {
    let in_repository = is_in_repository(root);
    let walk = |heed_parents| {
        let mut builder = WalkBuilder::new(root);
        builder
            .follow_links(true)
            .require_git(in_repository)
            .git_global(false)
            .ignore(false)
            .parents(heed_parents);
        builder.sort_by_file_name(Ord::cmp);
        collect(builder.build())
    };
    let listing = walk(in_repository);
    // A rule from above can hide every file of a folder that the user named on purpose.
    without_output(
        if listing.files.is_empty() && in_repository {
            walk(false)
        } else {
            listing
        },
        root,
    )
}

/// Lists all files below `root` as another program sees them, with hidden and git-ignored ones.
pub fn every_file(root: &Path) -> Vec<PathBuf> {
    let mut builder = WalkBuilder::new(root);
    builder
        .standard_filters(false)
        .follow_links(true)
        .sort_by_file_name(Ord::cmp);
    builder.filter_entry(|entry| entry.file_name() != ".git");
    collect(builder.build()).files
}

/// An output folder may hold the user's files too, so only what its record lists is left out.
fn without_output(mut listing: Listing, root: &Path) -> Listing {
    let folders = listing
        .folders
        .iter()
        .map(PathBuf::as_path)
        .chain(root.ancestors().skip(1));
    let recorded = |folder: &Path| -> Vec<PathBuf> {
        Record::read(folder)
            .into_iter()
            .flat_map(Record::all_files)
            .map(|file| folder.join(file))
            .collect()
    };
    let written: HashSet<PathBuf> = folders.flat_map(recorded).collect();
    listing.files.retain(|file| !written.contains(file));
    let mut filled: HashSet<&Path> = written.iter().flat_map(|file| file.ancestors()).collect();
    for folder in listing
        .files
        .iter()
        .flat_map(|file| file.ancestors())
        .chain([root])
    {
        filled.remove(folder);
    }
    listing
        .folders
        .retain(|folder| !filled.contains(folder.as_path()));
    listing
}

fn is_in_repository(folder: &Path) -> bool {
    folder.canonicalize().is_ok_and(|folder| {
        folder
            .ancestors()
            .any(|ancestor| ancestor.join(".git").exists())
    })
}

fn is_dir(entry: &ignore::DirEntry) -> bool {
    entry
        .file_type()
        .is_some_and(|file_type| file_type.is_dir())
}

fn collect(walk: ignore::Walk) -> Listing {
    let mut listing = Listing::default();
    for entry in walk {
        match entry {
            Ok(entry) if is_dir(&entry) => listing.folders.push(entry.into_path()),
            Ok(entry)
                if entry
                    .file_type()
                    .is_some_and(|file_type| file_type.is_file()) =>
            {
                listing.files.push(entry.into_path())
            }
            // A loop of links or a dangling one hides nothing, but a folder that we may not enter could.
            Err(error)
                if error
                    .io_error()
                    .is_some_and(|cause| cause.kind() == std::io::ErrorKind::PermissionDenied) =>
            {
                listing
                    .warnings
                    .push(Diagnostic::warning(format!("skipped {error}")));
            }
            _ => {}
        }
    }
    listing
}

/// The config's `excludeFiles`. A pattern matches at any depth, and takes everything below a folder with it.
pub(super) struct Excluded(GlobSet);

impl Excluded {
    pub(super) fn new(config: &Config) -> Result<Self, Diagnostic> {
        let invalid = |error: globset::Error| {
            Diagnostic::error(format!("invalid pattern in `excludeFiles`: {error}"))
        };
        let mut set = GlobSetBuilder::new();
        for pattern in &config.exclude_files {
            let anywhere = format!("**/{}", pattern.trim_start_matches("./").trim_matches('/'));
            set.add(
                GlobBuilder::new(&anywhere)
                    .literal_separator(true)
                    .build()
                    .map_err(invalid)?,
            );
        }
        set.build().map(Self).map_err(invalid)
    }

    /// Looks at `path` and the folders above it, up to but without `folder`.
    fn covers_below(&self, folder: &Path, path: &Path) -> bool {
        let mut parts = path.ancestors().filter(|part| !part.as_os_str().is_empty());
        parts.any(|part| self.0.is_match(folder.join(part)))
    }

    pub(super) fn covers(&self, path: &Path) -> bool {
        !self.0.is_empty() && path.ancestors().any(|ancestor| self.0.is_match(ancestor))
    }
}
