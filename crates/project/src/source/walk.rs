//! Lists what lies below a folder.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use foldhash::HashSet;
use ignore::WalkBuilder;

use super::git::Repository;
use super::real_path;
use crate::authorship::file_list::FileList;

/// The files and folders are sorted.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

/// Lists everything below `root` that is not hidden, git-ignored or crdbook's own output.
pub fn list(root: &Path) -> Listing {
    let mut listing = list_without(root, |_| false);
    if has_left_out_any(&listing) && real_path::repository_around(root).is_some() {
        add_tracked_files(&mut listing, root);
    }
    leave_out_output(&mut listing, root);
    listing
}

/// Whether an ignore file has kept anything off the list. If not, git need not be asked.
fn has_left_out_any(listing: &Listing) -> bool {
    let folders = listing.folders.iter().flat_map(|folder| folder.read_dir());
    let visible = folders
        .flatten()
        .flatten()
        .filter(|entry| !is_hidden(&entry.file_name()));
    // The root is a folder of the listing, but an entry of none.
    visible.count() + 1 > listing.files.len() + listing.folders.len()
}

/// git ignores no file that it tracks, whatever the rules say.
fn add_tracked_files(listing: &mut Listing, root: &Path) {
    for name in Repository::around(root).tracked_despite_rules() {
        let file = root.join(&name);
        if file.is_file() && !Path::new(&name).iter().any(is_hidden) {
            listing.folders.extend(file.parent().map(Path::to_owned));
            listing.files.push(file);
        }
    }
    for paths in [&mut listing.files, &mut listing.folders] {
        paths.sort();
        paths.dedup();
    }
}

pub(super) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Lists what is not hidden or git-ignored, and does not look into what `is_unwanted` by its name.
pub fn list_without(
    root: &Path,
    is_unwanted: impl Fn(&str) -> bool + Send + Sync + 'static,
) -> Listing {
    let in_repository = real_path::repository_around(root).is_some();
    let mut walk = sorted_walk(root);
    walk.require_git(in_repository)
        .git_global(false)
        .ignore(false);
    walk.filter_entry(move |entry| !is_unwanted(&entry.file_name().to_string_lossy()));

    let listing = collect(walk.parents(in_repository));
    if listing.files.is_empty() && in_repository {
        // A rule from above can hide every file of a folder that the user named on purpose.
        return collect(walk.parents(false));
    }
    listing
}

/// Lists all files below `root` as another program sees them, with hidden and git-ignored ones.
pub fn every_file(root: &Path) -> Vec<PathBuf> {
    let mut walk = sorted_walk(root);
    walk.standard_filters(false)
        .filter_entry(|entry| entry.file_name() != ".git");
    collect(&walk).files
}

fn sorted_walk(root: &Path) -> WalkBuilder {
    let mut walk = WalkBuilder::new(root);
    walk.follow_links(true).sort_by_file_name(Ord::cmp);
    walk
}

fn collect(walk: &WalkBuilder) -> Listing {
    let mut listing = Listing::default();
    for entry in walk.build() {
        match entry {
            Ok(entry) => match entry.file_type() {
                Some(found) if found.is_dir() => listing.folders.push(entry.into_path()),
                Some(found) if found.is_file() => listing.files.push(entry.into_path()),
                _ => {}
            },
            Err(error) if is_denied(&error) => listing
                .warnings
                .push(Diagnostic::warning(format!("skipped {error}"))),
            // A loop of links or a dangling link hides nothing.
            Err(_) => {}
        }
    }
    listing
}

fn is_denied(error: &ignore::Error) -> bool {
    error
        .io_error()
        .is_some_and(|cause| cause.kind() == ErrorKind::PermissionDenied)
}

/// An output folder may hold the user's files too, so only those on its `FileList` are left out.
fn leave_out_output(listing: &mut Listing, root: &Path) {
    let folders = listing
        .folders
        .iter()
        .map(PathBuf::as_path)
        .chain(root.ancestors().skip(1));
    let written: HashSet<PathBuf> = folders.flat_map(written_files).collect();
    listing.files.retain(|file| !written.contains(file));

    let mut holding_only_output: HashSet<&Path> =
        written.iter().flat_map(|file| file.ancestors()).collect();
    for folder in listing
        .files
        .iter()
        .flat_map(|file| file.ancestors())
        .chain([root])
    {
        holding_only_output.remove(folder);
    }
    listing
        .folders
        .retain(|folder| !holding_only_output.contains(folder.as_path()));
}

fn written_files(folder: &Path) -> Vec<PathBuf> {
    let file_list = FileList::read(folder).unwrap_or_default();
    let files = file_list.all_files();
    files.map(|file| folder.join(file)).collect()
}
