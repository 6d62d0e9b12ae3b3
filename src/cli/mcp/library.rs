//! The APIs of all projects at one moment, as the tools need them.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Catalog, KindKey};
use crdbook_project::config::Config;
use crdbook_project::load::{self, LoadedSources};
use crdbook_project::project::{Project, Selection};

use crate::cli::apis::Apis;

pub struct Library {
    pub selection: Selection,
    pub apis: Apis,
    /// All kinds by which manifests are judged.
    pub for_manifests: Catalog,
}

/// What one project has loaded.
pub struct ProjectApis {
    config: Config,
    sources: LoadedSources,
    /// What its pages show, which is all that a tool may tell of.
    shown: Catalog,
}

impl ProjectApis {
    pub fn new(config: &Config, sources: LoadedSources) -> Self {
        Self {
            config: config.clone(),
            shown: config.shown(&sources.catalog),
            sources,
        }
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.config
            .all_naming_project(self.sources.warnings.clone())
    }
}

impl Library {
    /// Of two projects with the same kind, the first counts.
    pub fn new(selection: Selection, projects: &[&ProjectApis]) -> Self {
        let sources = projects.iter().map(|own| (&own.config, &own.sources));
        let joined = load::joined(&Vec::from_iter(sources));
        Self {
            selection,
            for_manifests: joined.for_manifests(),
            apis: Apis {
                real: joined.catalog,
                shown: Catalog::joined(projects.iter().map(|own| &own.shown)),
                owners: joined.owners,
            },
        }
    }

    /// Finds the project that documents a kind.
    pub fn project_of(&self, kind: KindKey<'_>) -> Option<&Project> {
        let name = self.apis.owners.of(kind);
        let mut projects = self.selection.projects.iter();
        projects.find(|project| project.config.name.as_deref() == name)
    }

    pub fn settings_for(&self, kind: KindKey<'_>) -> &Config {
        match self.project_of(kind) {
            Some(project) => &project.config,
            None => self.selection.common_settings(),
        }
    }
}
