//! The project's folder on disk.

use std::path::{Path, PathBuf};

use super::folder;
use super::public::PublicFiles;
use crate::config::Config;

pub struct WorkTree {
    root: PathBuf,
    pub public: PublicFiles,
}

impl WorkTree {
    /// Finds the repository around the config or, without git, what holds the config and the pages.
    pub fn of(config: &Config) -> Self {
        let project = Path::new(".").join(&config.folder);
        let project = project.canonicalize().unwrap_or(project);
        let pages = config.site.pages.as_ref();
        let pages = pages.and_then(|pages| pages.canonicalize().ok());

        let holds_pages = |above: &&Path| pages.iter().all(|pages| pages.starts_with(above));
        let repository = repository_around(&project);
        let root = repository.or_else(|| project.ancestors().find(holds_pages));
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
        let real = file.canonicalize().ok()?;
        let inside = real.strip_prefix(&self.root).ok()?;
        // In CI, git's own folder holds a token.
        let is_gits_own = inside.iter().any(|name| name == ".git");
        (!is_gits_own).then(|| folder::display(inside))
    }

    /// Finds a file from the folder of `near`, or else from the nearest folder above that has it.
    ///
    /// Above the root, it finds only what is public.
    pub fn find(&self, name: &str, near: &Path) -> Option<PathBuf> {
        let start = folder::parent_of(near).canonicalize().ok()?;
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
}

/// Finds the root of the git repository that holds a canonical path.
pub fn repository_around(path: &Path) -> Option<&Path> {
    path.ancestors().find(|above| above.join(".git").exists())
}
