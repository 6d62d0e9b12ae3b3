//! The APIs of all projects at one moment, as the tools need them.

use std::collections::BTreeMap;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Catalog, FieldPattern, KindKey};
use crdbook_project::config::Config;
use crdbook_project::load::{self, LoadedSources};
use crdbook_project::loaded::idle_patterns;
use crdbook_project::project::{Project, Selection};

use crate::cli::apis::Apis;
use crate::cli::summary;

pub struct Library {
    pub selection: Selection,
    pub apis: Apis,
    /// All kinds by which manifests are judged.
    pub for_manifests: Catalog,
    /// The part of those that a tool may tell of.
    pub shown_for_manifests: Catalog,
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

    /// What was loaded earlier must not escape a new `hide`.
    pub fn under(self, config: &Config) -> Self {
        Self::new(config, self.sources)
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        let all_sets = self.sources.catalog.with_channels_shown();
        let mut warnings = self.sources.warnings.clone();
        warnings.extend(idle_patterns(&self.config, &all_sets));
        self.config.all_naming_project(warnings)
    }
}

impl Library {
    /// Of two projects with the same kind, the first counts.
    pub fn new(selection: Selection, projects: &[&ProjectApis]) -> Self {
        let sources = projects.iter().map(|own| (&own.config, &own.sources));
        let joined = load::joined(&Vec::from_iter(sources));
        let shown = Catalog::joined(projects.iter().map(|own| &own.shown));
        Self {
            selection,
            shown_for_manifests: shown.beside(&joined.built_in),
            for_manifests: joined.for_manifests(),
            apis: Apis {
                real: joined.catalog,
                shown,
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

    pub fn hidden_fields_of(&self, kind: KindKey<'_>) -> &[FieldPattern] {
        self.project_of(kind)
            .map_or(&[], |project| &project.config.hide)
    }

    /// Whether the site lacks any kind or field of the sources.
    pub fn leaves_anything_out(&self) -> bool {
        self.selection
            .projects
            .iter()
            .any(|Project { config, .. }| {
                !config.hide.is_empty()
                    || !config.kinds.is_empty()
                    || !config.exclude_kinds.is_empty()
            })
    }

    /// Names the pinned releases of these kinds, since a later one may have what a call is about.
    pub fn pins_of<'k>(&self, kinds: impl IntoIterator<Item = KindKey<'k>>) -> Option<String> {
        let mut by_name = BTreeMap::new();
        for project in kinds.into_iter().filter_map(|kind| self.project_of(kind)) {
            by_name.insert(&project.config.name, project);
        }
        summary::pins(by_name.into_values())
    }
}
