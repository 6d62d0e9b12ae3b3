//! The newest release of a project, which its root pages name.

use crdbook_core::model::Release;

use crate::load::Loader;
use crate::load::releases::{LoadedRelease, ReleaseList};
use crate::project::Project;

#[derive(Default)]
pub struct Newest {
    pub name: Option<String>,
    /// The newest release that can be read. It is an older one if that of `name` cannot.
    pub readable: Option<LoadedRelease>,
}

impl Newest {
    pub fn of(project: &Project, loader: &Loader, releases: &ReleaseList) -> Self {
        let Some(listed) = &releases.newest else {
            return Self::default();
        };
        // Whatever is wrong with the releases is told when all of them are read.
        let readable = releases.read_newest(project, loader).ok();

        // A folder with neither a version nor CRDs was no release at all.
        let name = match Release::version_in(listed) {
            Some(_) => Some(listed.clone()),
            None => readable.as_ref().map(|release| release.name.clone()),
        };
        Self { name, readable }
    }

    pub fn is_unread(&self) -> bool {
        self.name.as_ref() != self.readable.as_ref().map(|release| &release.name)
    }
}
