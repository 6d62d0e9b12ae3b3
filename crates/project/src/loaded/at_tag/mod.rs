//! Loads the guides and the samples that a release had at its tag.
//!
//! A page can name any file. So the pages, and the files whose names they mention, are copied into
//! the cache, and a config points there. From then on, a release is a project like today's.

mod files;
mod settings;

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::Release;

use super::{Content, LoadedProject, Past};
use crate::config::Go;
use crate::load::releases::ReleaseList;
use crate::load::{LoadedSources, Loader};

impl LoadedProject {
    /// Returns the project as it was at one of the releases of `past`.
    pub fn at_tag(&self, release: &Release, past: &Past, list: &ReleaseList) -> Result<Self> {
        // Pages are trusted, and those of another repository cannot be.
        let commit = list
            .own_commit(&release.name)
            .ok_or_else(|| Diagnostic::error("it is no tag of this repository"))?;
        let mut config = settings::config_for(release, &past.releases, &commit, &self.config)?;
        // The release's kinds have their Go types already.
        config.go = Go::default();

        let sources = LoadedSources {
            catalog: release.catalog.clone(),
            ..LoadedSources::default()
        };
        let content = Content::new(sources, &config)?.with_samples(&config)?;
        Ok(Self {
            is_at_tag: true,
            ..Self::around(content, &config, &Loader::default())?
        })
    }
}
