//! Reads one release that was listed.

use crdbook_core::diagnostic::{Diagnostic, Result};

use super::listed::{ListedRelease, Place};
use crate::config::Config;
use crate::load::channels::{self, SourceGroup};
use crate::load::revision::{GitHome, RevisionReader};
use crate::load::{LoadedSources, Loader};
use crate::project::Project;
use crate::source::git::Tag;

pub struct ReleaseReader<'a> {
    project: &'a Project,
    loader: &'a Loader,
    /// At a tag, this keeps the files of the channels out of the main set.
    main_config: Config,
    channels: Vec<SourceGroup<'a>>,
}

/// One release, with all that loading it gave.
pub struct LoadedRelease {
    pub name: String,
    pub sources: LoadedSources,
    /// These name the channels that are left out, since a file of theirs is broken.
    pub broken_channels: Vec<Diagnostic>,
}

impl LoadedRelease {
    pub fn into_sources(mut self) -> LoadedSources {
        self.sources.warnings.extend(self.broken_channels);
        self.sources
    }
}

impl<'a> ReleaseReader<'a> {
    pub fn new(project: &'a Project, loader: &'a Loader) -> Self {
        let config = &project.config;
        Self {
            project,
            loader,
            main_config: channels::config_for_main(&project.sources, &project.channels, config),
            channels: channels::source_groups(&project.channels, config),
        }
    }

    pub fn read(&self, listed: &ListedRelease) -> Result<LoadedRelease> {
        let mut broken_channels = Vec::new();
        let sources = match &listed.place {
            Place::Found(source) => self.loader.load_published(source, &self.project.config)?,
            Place::Named(source) => self
                .loader
                .load(std::slice::from_ref(source), &self.project.config)?,
            Place::Tag(home, tag) => self.read_tag(home, tag, &mut broken_channels)?,
        };
        Ok(LoadedRelease {
            name: listed.name.clone(),
            sources,
            broken_channels,
        })
    }

    /// A channel without files at a tag added nothing then. One with a broken file is left out there.
    fn read_tag(
        &self,
        home: &GitHome,
        tag: &Tag,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<LoadedSources> {
        let sources = &self.project.sources;
        let mut main =
            RevisionReader::new(self.loader, sources, &self.main_config, home)?.read(tag)?;

        let mut catalogs = Vec::new();
        for group in &self.channels {
            let reader = RevisionReader::of_channel(self.loader, group, home);
            // The tags know nothing about a source outside the repository.
            if !reader.has_sources() {
                continue;
            }
            match reader.read_channel(tag) {
                Ok(catalog) => catalogs.push((group.name, catalog)),
                Err(failure) => {
                    warnings.extend(failure.into_first_error().map(Diagnostic::into_warning))
                }
            }
        }
        main.catalog = main.catalog.with_channels(catalogs);
        Ok(main)
    }
}
