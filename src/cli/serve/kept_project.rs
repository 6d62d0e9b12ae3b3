//! One project of many, as the preview keeps it from one build to the next.

use std::sync::Arc;

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_project::load::Loader;
use crdbook_project::project::Project;

use super::releases::KeptReleases;
use crate::cli::load_site::{Hub, load_parts};
use crate::cli::review;
use crate::panics::catch_panic;
use crate::site::{Parts, Site};

/// How much of a project readers need.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// What the search and the schemas are made of.
    Parts,
    Site,
}

/// After a failure, it has the last that could be loaded.
#[derive(Default)]
pub struct KeptProject {
    releases: KeptReleases,
    /// What the last attempt was to load, and under which settings.
    attempt: Option<(Need, Fingerprint)>,
    pub parts: Option<Arc<Parts>>,
    pub site: Option<Arc<Site>>,
    /// All that `site` was made from, if that can be summed up.
    inputs_of_site: Option<Fingerprint>,
    pub errors: Vec<Diagnostic>,
}

impl KeptProject {
    pub fn has(&self, need: Need) -> bool {
        match need {
            Need::Parts => self.parts.is_some(),
            Need::Site => self.site.is_some(),
        }
    }

    pub fn has_tried(&self, need: Need, project: &Project) -> bool {
        self.attempt == Some((need, project.config.fingerprint()))
    }

    pub fn update(&mut self, need: Need, project: &Project, hub: &Hub, loader: &Loader) {
        self.attempt = Some((need, project.config.fingerprint()));
        let outcome = catch_panic("load the project", || self.load(need, project, hub, loader));
        self.errors = match outcome.unwrap_or_else(|error| Err(error.into())) {
            Ok(()) => Vec::new(),
            Err(failure) => project.blamed_for(failure).0,
        };
    }

    pub fn warnings(&self, project: &Project) -> Vec<Diagnostic> {
        let mut warnings = project.config.all_naming_project(self.releases.warnings());
        warnings.extend(
            self.parts
                .iter()
                .flat_map(|parts| review::of_parts(parts, project)),
        );
        warnings
    }

    fn load(&mut self, need: Need, project: &Project, hub: &Hub, loader: &Loader) -> Result<()> {
        let releases = self.releases.list(project)?;
        let parts = self.parts.insert(load_parts(project, loader, releases)?);
        if need == Need::Parts {
            return Ok(());
        }

        let inputs = hub.inputs_of(project, parts, releases);
        if inputs.is_none() || inputs != self.inputs_of_site {
            let past = self.releases.past(project, &parts.project, loader)?;
            let of_releases = self.releases.parts(&parts.project, &past);
            self.site = Some(Arc::new(hub.site_of(parts, &past, of_releases)?));
            self.inputs_of_site = inputs;
        }
        Ok(())
    }
}
