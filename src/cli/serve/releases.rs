//! Keeps the releases of a project from one build of the preview to the next.

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_project::load::Loader;
use crdbook_project::load::releases::{ReleaseList, Releases, Wanted};
use crdbook_project::loaded::{LoadedProject, Past};
use crdbook_project::project::Project;
use crdbook_project::source::git::Repository;

use crate::cli::old_guides::OldGuides;
use crate::site::PartsOfReleases;

#[derive(Default)]
pub struct KeptReleases {
    list: ReleaseList,
    /// The settings, and the tags of the config's own repository, under which the list was made.
    settings: Option<Fingerprint>,
    /// This is `None` until the releases of the list are read, and when that can no longer be trusted.
    read: Option<ReadReleases>,
    /// The fingerprint sums up what they were loaded for.
    old_guides: Option<(Fingerprint, OldGuides)>,
}

struct ReadReleases {
    releases: Releases,
    stamp: Option<Fingerprint>,
}

impl KeptReleases {
    /// Lists them again only if a save can have changed them, since that asks git or a host.
    pub fn list(&mut self, project: &Project) -> Result<&ReleaseList> {
        let config = &project.config;
        let own_tags = (config.releases.tags.is_some())
            .then(|| Repository::around(&config.folder).tags("*").ok());
        let settings = Some(Fingerprint::of(&(
            project.reading_settings(),
            &config.releases,
            own_tags,
        )));
        let mut named = project.named_releases.iter();
        let are_local =
            config.releases.folders.is_some() || named.any(|release| release.source.is_local());

        if settings != self.settings || are_local {
            self.list = ReleaseList::of(project, Wanted::All)?;
            self.settings = settings;
            self.read.take_if(|read| read.stamp.is_none());
        }
        Ok(&self.list)
    }

    /// Call [`Self::list`] first.
    pub fn past(
        &mut self,
        project: &Project,
        loaded: &LoadedProject,
        loader: &Loader,
    ) -> Result<Past> {
        let stamp = self.list.stamp(project);
        let read = match self.read.take().filter(|read| read.stamp == stamp) {
            Some(unchanged) => unchanged,
            None => ReadReleases {
                releases: self.list.read_all(project, loader)?,
                stamp,
            },
        };
        let releases = self.read.insert(read).releases.all.clone();
        Ok(loaded.past(project, &self.list, releases))
    }

    /// Call [`Self::past`] first. A save of today's pages changes nothing at a tag.
    pub fn parts(&mut self, loaded: &LoadedProject, past: &Past) -> &PartsOfReleases {
        let stamp = self.read.as_ref().and_then(|read| read.stamp);
        let inputs =
            Fingerprint::of(&(stamp, loaded.config.fingerprint(), loaded.guides.shortcodes));
        self.old_guides.take_if(|(known, _)| *known != inputs);

        let load = || (inputs, OldGuides::load(loaded, past, &self.list));
        let (_, old_guides) = self.old_guides.get_or_insert_with(load);
        &old_guides.parts
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        let of_reading = self.read.iter().flat_map(|read| &read.releases.warnings);
        self.list
            .warnings
            .iter()
            .chain(of_reading)
            .chain(self.old_guides.iter().flat_map(|(_, own)| &own.warnings))
            .cloned()
            .collect()
    }
}
