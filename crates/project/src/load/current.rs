//! Loads what a project's root pages show, for the commands that need no history.

use crdbook_core::diagnostic::{Failure, Result};
use crdbook_core::model::Catalog;

use super::releases::{ReleaseList, Wanted};
use super::shared_kinds::{self, ProjectKinds};
use super::{LoadedSources, Loader, all_sets};
use crate::config::Config;
use crate::lanes;
use crate::project::Project;

/// Most of loading a project is waiting for a host or a program.
pub const PROJECTS_LOADED_AT_ONCE: usize = 8;

/// Loads the pinned release, or else the sources, or else the newest release.
pub fn current(project: &Project, loader: &Loader) -> Result<LoadedSources> {
    if !project.shows_a_release() {
        return all_sets(project, loader);
    }

    let pinned = Vec::from_iter(project.config.pinned.as_deref());
    let wanted = match pinned[..] {
        [] => Wanted::All,
        _ => Wanted::Only(&pinned),
    };
    let list = ReleaseList::of(project, wanted)?;
    let mut loaded = list.read_main(project, loader)?.into_sources();
    loaded.warnings.splice(..0, list.warnings);
    Ok(loaded)
}

/// Runs a step that loads for each project. A failure has the errors of all, each with its project's name.
pub fn each<'a, T: Send>(
    projects: &'a [Project],
    load: impl Fn(&'a Project) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    Failure::of_all(try_each(projects, load))
}

/// Does the same, and keeps the outcome of each project apart.
pub fn try_each<'a, T: Send>(
    projects: &'a [Project],
    load: impl Fn(&'a Project) -> Result<T> + Sync,
) -> Vec<Result<T>> {
    let load = |project: &'a Project| load(project).map_err(|failure| project.blamed_for(failure));

    // Projects may share a cluster or a document, which the first then reads for all.
    let (first, others) = projects.split_at(projects.len().min(1));
    let mut results = Vec::from_iter(first.iter().map(load));
    results.extend(lanes::map(others, PROJECTS_LOADED_AT_ONCE, load));
    results
}

/// Makes one catalog of the current kinds of all projects.
pub fn of_all_projects(projects: &[Project]) -> Result<LoadedSources> {
    let loader = Loader::default();
    let mut all = each(projects, |project| current(project, &loader))?;
    if let [only] = projects {
        let mut loaded = all.remove(0);
        loaded.warnings = only.config.all_naming_project(loaded.warnings);
        return Ok(loaded);
    }

    let configs = projects.iter().map(|project| &project.config);
    Ok(joined(&Vec::from_iter(configs.zip(&all))))
}

/// Makes one catalog of what several projects have loaded. Of two with the same kind, the first counts.
pub fn joined(all: &[(&Config, &LoadedSources)]) -> LoadedSources {
    let mut joined = LoadedSources::default();
    let mut selected = Vec::new();
    for (config, loaded) in all {
        let catalog = config.select(&loaded.catalog);
        let warnings = config.all_naming_project(loaded.warnings.clone());
        joined.warnings.extend(warnings);
        joined.owners.add(config, &catalog);
        selected.push(ProjectKinds { config, catalog });
    }
    joined.warnings.extend(shared_kinds::warnings(&selected));

    // A kind that one project documents comes before the copy that another leaves out.
    let documented = selected.iter().map(|project| &project.catalog);
    let complete = all.iter().map(|(_, loaded)| &loaded.catalog);
    joined.catalog = match all {
        [(_, only)] => only.catalog.clone(),
        _ => Catalog::joined(documented.chain(complete)),
    };
    joined.built_in = Catalog::joined(all.iter().map(|(_, loaded)| &loaded.built_in));
    joined
}
