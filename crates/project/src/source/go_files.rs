//! Lists and reads the Go files of a project, on disk or in git.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::fingerprint::Fingerprint;
use rayon::prelude::*;

use super::git::{Blob, Commit};
use super::{folder, read_file, real_path, walk};
use crate::config::Config;

pub(crate) const MODULE_FILE: &str = "go.mod";
const VENDOR: &str = "vendor";

/// The Go files that can matter: those in the named folders, and the rest of their modules.
pub(crate) struct GoFiles<'a> {
    pub files: Vec<GoFile>,
    commit: Option<&'a Commit>,
}

pub(crate) struct GoFile {
    /// What messages call it.
    pub name: Arc<str>,
    /// Its path on disk or in git, with forward slashes.
    pub path: String,
    /// Whether it lies in one of the named folders, where kinds are looked for.
    pub is_searched: bool,
    blob: Option<Blob>,
}

impl GoFile {
    /// Returns a value that changes whenever the file or its name does.
    pub fn stamp(&self) -> Option<Fingerprint> {
        match &self.blob {
            Some(blob) => Some(Fingerprint::of(&(&blob.id, &self.name))),
            None => folder::stamp(Path::new(&self.path)),
        }
    }
}

impl<'a> GoFiles<'a> {
    /// Lists the files for the config's `go.sources`, as the commit has them if there is one.
    pub fn list(config: &Config, commit: Option<&'a Commit>) -> Result<Self, Diagnostic> {
        let Some(commit) = commit else {
            return Self::on_disk(&config.go.sources);
        };

        let folders = config
            .go
            .sources
            .iter()
            .map(|folder| commit.path_of(folder, &config.folder));
        match folders.collect::<Option<Vec<String>>>() {
            Some(folders) => Self::in_commit(commit, &folders),
            // What lies outside the repository is the same at every commit.
            None => Self::on_disk(&config.go.sources),
        }
    }

    pub fn on_disk(folders: &[PathBuf]) -> Result<Self, Diagnostic> {
        let searched: Vec<PathBuf> = folders
            .iter()
            .map(|folder| real_folder(folder))
            .collect::<Result<_, _>>()?;
        let current_folder = real_path::current_folder();

        let files = listing_of(&searched).files.into_iter().map(|path| GoFile {
            name: folder::display_below(&current_folder, &path).into(),
            is_searched: searched.iter().any(|folder| path.starts_with(folder)),
            path: folder::display(&path),
            blob: None,
        });
        Ok(Self {
            files: files.collect(),
            commit: None,
        })
    }

    fn in_commit(commit: &'a Commit, folders: &[String]) -> Result<Self, Diagnostic> {
        let mut files = Vec::new();
        for blob in commit.files()? {
            let path = Path::new(&blob.path);
            let below_searched = folders
                .iter()
                .find_map(|folder| path.strip_prefix(folder).ok());
            let is_passed_over = below_searched
                .unwrap_or(path)
                .iter()
                .any(|name| is_passed_over(&name.to_string_lossy()));

            if is_go_input(path) && !is_passed_over {
                files.push(GoFile {
                    name: commit.name_of(&blob).into(),
                    path: blob.path.clone(),
                    is_searched: below_searched.is_some(),
                    blob: Some(blob),
                });
            }
        }
        Ok(Self {
            files,
            commit: Some(commit),
        })
    }

    /// Lists the files of a package that one of the modules keeps in `vendor`.
    ///
    /// A git-ignored `vendor` does not count, since not everyone has it.
    pub fn vendored(&self, import_path: &str) -> Vec<GoFile> {
        let modules = self
            .files
            .iter()
            .filter_map(|file| file.path.strip_suffix(MODULE_FILE));
        let blobs = self.commit.and_then(|commit| commit.files().ok());
        let blobs = blobs.unwrap_or_default();
        let mut found = modules.map(|module| match self.commit {
            Some(commit) => vendored_in_commit(commit, &blobs, module, import_path),
            None => vendored_on_disk(Path::new(module), import_path),
        });
        found.find(|files| !files.is_empty()).unwrap_or_default()
    }

    /// Returns the bytes of each of the files, in their order.
    pub fn read(&self, files: &[&GoFile]) -> Vec<Result<Vec<u8>, Diagnostic>> {
        let Some(commit) = self.commit else {
            return files
                .par_iter()
                .map(|file| read_file(Path::new(&file.path)))
                .collect();
        };

        let blobs: Vec<&Blob> = files.iter().filter_map(|file| file.blob.as_ref()).collect();
        match commit.read(&blobs) {
            Ok(contents) => contents.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error); files.len()],
        }
    }
}

/// Lists the Go files in the folders, and in the modules around them. The paths are canonical.
pub fn listing_of(folders: &[PathBuf]) -> folder::Listing {
    let mut roots: Vec<PathBuf> = real_path::of_all(folders)
        .flat_map(|folder| [outermost_module(&folder).to_owned(), folder])
        .collect();
    roots.sort();
    roots.dedup();

    let mut listing = folder::Listing::default();
    for root in roots {
        // A named folder needs a look of its own only if its module hides it, as `testdata` is.
        if !listing.folders.contains(&root) {
            let found = walk::list_without(&root, is_passed_over);
            listing
                .files
                .extend(found.files.into_iter().filter(|file| is_go_input(file)));
            listing.folders.extend(found.folders);
        }
    }
    listing
}

fn vendored_on_disk(module: &Path, import_path: &str) -> Vec<GoFile> {
    let package = module.join(VENDOR).join(import_path);
    if !package.is_dir() {
        return Vec::new();
    }

    // The walk starts at the module, so that its ignore files count, and goes only this one way.
    let way: Vec<String> = import_path.split('/').map(str::to_owned).collect();
    let listing = walk::list_without(module, move |name| {
        name != VENDOR && !way.iter().any(|step| step == name) && !is_go_input(Path::new(name))
    });

    let files = listing.files.into_iter();
    let files = files.filter(|path| is_in_package(path, &package));
    let files = files.map(|path| GoFile {
        name: folder::display_below(module, &path).into(),
        path: folder::display(&path),
        is_searched: false,
        blob: None,
    });
    files.collect()
}

/// `blobs` are all the files of the commit.
fn vendored_in_commit(
    commit: &Commit,
    blobs: &[Blob],
    module: &str,
    import_path: &str,
) -> Vec<GoFile> {
    let package = Path::new(module).join(VENDOR).join(import_path);
    let blobs = blobs
        .iter()
        .filter(|blob| is_in_package(Path::new(&blob.path), &package));
    let files = blobs.map(|blob| GoFile {
        name: commit.name_of(blob).into(),
        path: blob.path.clone(),
        is_searched: false,
        blob: Some(blob.clone()),
    });
    files.collect()
}

fn is_in_package(path: &Path, package: &Path) -> bool {
    path.parent() == Some(package) && is_go_input(path) && !path.ends_with(MODULE_FILE)
}

fn real_folder(path: &Path) -> Result<PathBuf, Diagnostic> {
    let real = real_path::of(path).map_err(|error| folder::unreadable_path(path, &error))?;
    if !real.is_dir() {
        let error = Diagnostic::error(format!("{} is not a folder", path.display()));
        return Err(error.hint("name the folder that holds the Go types, or the whole repository"));
    }
    Ok(real)
}

/// Types import each other across the modules of a repository. Outside one, the nearest counts.
fn outermost_module(folder: &Path) -> &Path {
    let mut modules = folder
        .ancestors()
        .filter(|ancestor| ancestor.join(MODULE_FILE).is_file());
    let module = match real_path::repository_around(folder) {
        Some(repository) => modules
            .filter(|module| module.starts_with(&repository))
            .last(),
        None => modules.next(),
    };
    module.unwrap_or(folder)
}

fn is_go_input(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name == MODULE_FILE || (name.ends_with(".go") && !name.ends_with("_test.go"))
}

/// Go itself passes over most of these. In `vendor`, only single packages are ever looked up.
fn is_passed_over(name: &str) -> bool {
    name.starts_with(['.', '_']) || [VENDOR, "testdata", "node_modules"].contains(&name)
}
