//! Keeps the library fresh. It looks at the files before each call, so an answer knows of each save before it.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::text::{count, shorten, visible_line};
use crdbook_project::load::{self, Loader};
use crdbook_project::project::{Project, Selection};
use crdbook_project::watched::Inputs;
use rayon::prelude::*;

use super::library::{Library, ProjectApis};
use crate::cli::Context;
use crate::panics::catch_panic;

/// A host that is down must not hold up every call.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(60);

/// After a failure, it has the last that could be loaded.
#[derive(Default)]
pub struct KeptLibrary {
    loader: Loader,
    /// A project that stands alone has no name.
    projects: BTreeMap<Option<String>, KeptProject>,
    library: Option<Library>,
    /// The settings that the library was made under.
    settings: Option<Fingerprint>,
    config_errors: Vec<Diagnostic>,
}

struct KeptProject {
    apis: Option<ProjectApis>,
    /// These tell of the last attempt to load it.
    stamp: Fingerprint,
    tried: Instant,
    errors: Vec<Diagnostic>,
}

impl KeptLibrary {
    /// Loads the projects whose settings or files have changed. One that fails leaves the others alone.
    pub fn update(&mut self, selection: Result<Selection>, context: &Context) {
        let selection = match selection {
            Ok(selection) => selection,
            Err(Failure(errors)) => {
                self.config_errors = errors;
                return;
            }
        };
        self.config_errors.clear();

        let has_loaded = self.load_stale(&selection.projects, context);
        let settings = Some(selection.top().fingerprint());
        if !has_loaded && settings == self.settings {
            return;
        }

        let names = Vec::from_iter(selection.projects.iter().map(|own| own.config.name.clone()));
        self.projects.retain(|name, _| names.contains(name));
        let loaded = names
            .iter()
            .filter_map(|name| self.projects[name].apis.as_ref());
        let loaded = Vec::from_iter(loaded);
        self.library = (!loaded.is_empty()).then(|| Library::new(selection, &loaded));
        self.settings = settings;
    }

    /// Fails if no project could be loaded yet.
    pub fn library(&self) -> Result<&Library> {
        let errors = || Failure(self.errors().cloned().collect());
        self.library.as_ref().ok_or_else(errors)
    }

    /// Returns what must stand above an answer while some of its sources are broken. Otherwise it is empty.
    ///
    /// It is a comment in YAML, so that an example stays a manifest.
    pub fn notice(&self) -> String {
        const LONGEST_CAUSE: usize = 400;

        let errors = Vec::from_iter(self.errors().filter(|error| error.is_error()));
        let Some((first, others)) = errors.split_first().filter(|_| self.library.is_some()) else {
            return String::new();
        };

        let mut cause = shorten(&first.message, LONGEST_CAUSE);
        if let Some(location) = first.location() {
            cause += &format!(" ({location})");
        }
        if !others.is_empty() {
            cause += &format!(", and {}", count(others.len(), "more error"));
        }
        format!(
            "# Warning: this answer goes by what could last be loaded, because of an error: {}\n\n",
            visible_line(&cause)
        )
    }

    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        let of_projects = self.projects.values().flat_map(|kept| &kept.errors);
        self.config_errors.iter().chain(of_projects)
    }

    /// Says whether there was any such project.
    fn load_stale(&mut self, projects: &[Project], context: &Context) -> bool {
        // A stamp is taken before the load, so that a save during the load leads to another.
        let stamps: BTreeMap<_, _> = projects
            .par_iter()
            .map(|project| (&project.config.name, stamp_of(project)))
            .collect();
        let stale = projects
            .iter()
            .filter(|project| self.is_stale(project, stamps[&project.config.name]));
        let stale = Vec::from_iter(stale.cloned());
        if stale.is_empty() {
            return false;
        }

        let outcomes = load::try_each(&stale, |project| load_apis(project, &self.loader));
        self.loader.forget_unused();
        for (project, outcome) in stale.iter().zip(outcomes) {
            self.keep(project, stamps[&project.config.name], outcome, context);
        }
        true
    }

    fn is_stale(&self, project: &Project, stamp: Fingerprint) -> bool {
        let Some(kept) = self.projects.get(&project.config.name) else {
            return true;
        };
        let may_work_now = kept.errors.iter().any(Diagnostic::may_pass);
        kept.stamp != stamp || (may_work_now && kept.tried.elapsed() > PAUSE_AFTER_FAILURE)
    }

    fn keep(
        &mut self,
        project: &Project,
        stamp: Fingerprint,
        outcome: Result<ProjectApis>,
        context: &Context,
    ) {
        let name = project.config.name.clone();
        let earlier = self.projects.remove(&name).and_then(|kept| kept.apis);
        let (apis, errors) = match outcome {
            Ok(apis) => {
                context.console.diagnostics(&apis.warnings());
                (Some(apis), Vec::new())
            }
            Err(Failure(errors)) => (
                earlier.map(|apis| apis.under(&project.config)),
                context.with_places(errors),
            ),
        };
        context.console.diagnostics(&errors);

        let kept = KeptProject {
            apis,
            stamp,
            tried: Instant::now(),
            errors,
        };
        self.projects.insert(name, kept);
    }
}

fn stamp_of(project: &Project) -> Fingerprint {
    let files = Inputs::of_current_kinds(project).stamp();
    Fingerprint::of(&(project.config.fingerprint(), files))
}

fn load_apis(project: &Project, loader: &Loader) -> Result<ProjectApis> {
    catch_panic("load the project", || {
        let sources = load::current(project, loader)?;
        Ok(ProjectApis::new(&project.config, sources))
    })?
}
