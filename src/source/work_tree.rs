//! The project's folder on disk. Nothing outside it is published because a page names it.

use std::path::{Path, PathBuf};

use super::folder;
use crate::config::Config;

pub struct WorkTree {
    root: PathBuf,
}

impl WorkTree {
    /// Finds the repository around the config or, without git, what holds the config and the pages.
    pub fn of(config: &Config) -> Self {
        let project = Path::new(".").join(&config.folder);
        let project = project.canonicalize().unwrap_or(project);
        let pages = config.site.pages.as_ref();
        let pages = pages.and_then(|pages| pages.canonicalize().ok());

        let holds_pages = |above: &&Path| pages.iter().all(|pages| pages.starts_with(above));
        let repository = project
            .ancestors()
            .find(|above| above.join(".git").exists());
        let root = repository.or_else(|| project.ancestors().find(holds_pages));
        Self {
            root: root.unwrap_or(&project).to_owned(),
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
    pub fn find(&self, name: &str, near: &Path) -> Option<PathBuf> {
        let start = folder::parent_of(near).canonicalize().ok()?;
        let mut candidates = start
            .ancestors()
            .map(|folder| folder.join(name.trim_start_matches('/')));
        candidates.find(|file| file.is_file() && self.path_of(file).is_some())
    }
}
