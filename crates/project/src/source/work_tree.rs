//! The project's folder on disk.

use std::path::{Path, PathBuf};

use super::public::PublicFiles;
use super::{folder, real_path};
use crate::config::Config;

pub struct WorkTree {
    root: PathBuf,
    pub public: PublicFiles,
}

impl WorkTree {
    /// Finds the repository around the config or, without git, what holds the config and the pages.
    pub fn of(config: &Config) -> Self {
        let project = real_path::as_far_as_known(&config.folder);
        let pages = config.site.pages.as_ref();
        let pages = pages.and_then(|pages| real_path::of(pages).ok());

        let holds_pages = |above: &&Path| pages.iter().all(|pages| pages.starts_with(above));
        let repository = real_path::repository_around(&project);
        let root = repository
            .as_deref()
            .or_else(|| project.ancestors().find(holds_pages));
        let root = root.unwrap_or(&project);
        Self {
            root: root.to_owned(),
            public: PublicFiles::new(root, config),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Returns the path from the root of a file or folder that exists inside. Links are followed.
    pub fn path_of(&self, file: &Path) -> Option<String> {
        let real = real_path::of(file).ok()?;
        let inside = real.strip_prefix(&self.root).ok()?;
        // In CI, git's own folder holds a token.
        let is_gits_own = inside.iter().any(|name| name == ".git");
        (!is_gits_own).then(|| folder::display(inside))
    }

    /// Finds a file from the folder of `near`, or else from the nearest folder above that has it.
    ///
    /// Above the root, it finds only what is public.
    pub fn find(&self, name: &str, near: &Path) -> Option<PathBuf> {
        let start = real_path::of(folder::parent_of(near)).ok()?;
        for folder in start.ancestors() {
            let file = folder.join(name.trim_start_matches('/'));
            if file.is_file()
                && (folder.starts_with(&self.root) || self.public.check(&file).is_ok())
            {
                return Some(file);
            }
        }
        None
    }

    /// Lists the paths inside the root at which [`Self::find`] looks.
    pub fn places_for(&self, name: &str, near: &Path) -> Vec<PathBuf> {
        let start = real_path::as_far_as_known(folder::parent_of(near));
        let folders = start
            .ancestors()
            .take_while(|folder| folder.starts_with(&self.root));
        Vec::from_iter(folders.map(|folder| folder.join(name.trim_start_matches('/'))))
    }
}
