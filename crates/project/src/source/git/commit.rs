//! The commit that a source was read from, so that its other files can be read too.

use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::paths::normalized;

use super::objects::Blob;
use super::{Repository, Tag};
use crate::source::{folder, real_path};

#[derive(Clone)]
pub struct Commit {
    pub(super) repository: Repository,
    /// An id that git takes for its tree.
    pub tree: String,
    /// What messages put before a path.
    pub(super) label: String,
}

impl Commit {
    /// Returns that of a tag of the repository around `folder`.
    pub fn of_tag(folder: &Path, tag: &Tag) -> Self {
        Self {
            repository: Repository::around(folder),
            tree: tag.id.clone(),
            label: format!("git:{}:", tag.name),
        }
    }

    /// Writes these files below a folder.
    pub fn copy(&self, blobs: &[Blob], folder: &Path) -> Result<(), Diagnostic> {
        self.repository.copy(&self.tree, blobs, folder)
    }

    pub fn files_and_links(&self) -> Result<Vec<Blob>, Diagnostic> {
        self.repository.list(&self.tree, "")
    }

    /// Says where a path of the config or the command line lies in this commit.
    ///
    /// For another repository, the path counts from its root. Returns `None` if it leads outside.
    pub fn path_of(&self, path: &Path, config_folder: &Path) -> Option<String> {
        if self.repository.is_mirror {
            let as_written = path.strip_prefix(config_folder).unwrap_or(path);
            return normalized(&folder::display(as_written)).filter(|_| as_written.is_relative());
        }
        path_from_root(path, &self.repository.root().ok()?)
    }

    /// Lists every file that is no link.
    pub fn files(&self) -> Result<Vec<Blob>, Diagnostic> {
        let mut blobs = self.files_and_links()?;
        blobs.retain(|blob| !blob.is_link);
        Ok(blobs)
    }

    pub fn name_of(&self, blob: &Blob) -> String {
        format!("{}{}", self.label, blob.path)
    }

    /// Returns the content of each of the files, in their order.
    pub fn read(&self, blobs: &[&Blob]) -> Result<Vec<Vec<u8>>, Diagnostic> {
        let mut contents = Vec::new();
        self.repository.read(&self.tree, blobs, |_, bytes| {
            contents.push(bytes);
            Ok(())
        })?;
        Ok(contents)
    }
}

/// Writes a path on disk as git would, from the root of its repository.
///
/// The path may exist only in older commits, so links are resolved in the part of it that is there.
pub fn path_from_root(path: &Path, root: &Path) -> Option<String> {
    let real = real_path::as_far_as_known(path);
    let inside = real.strip_prefix(real_path::of(root).ok()?).ok()?;
    Some(folder::display(inside))
}
