//! Loads the projects of a site of many as readers ask for them, and keeps them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo::locked;
use crdbook_project::lanes;
use crdbook_project::load::{Loader, PROJECTS_LOADED_AT_ONCE};
use crdbook_project::project::Project;

use super::releases::KeptReleases;
use crate::cli::load_site::{Hub, load_parts};
use crate::cli::review;
use crate::serve::{Demand, Sites};
use crate::site::{Member, Parts, Site};

/// The keys are the names of the projects.
#[derive(Default)]
pub struct KeptProjects(BTreeMap<String, Mutex<KeptProject>>);

/// After a failure, it has the last that could be loaded.
#[derive(Default)]
struct KeptProject {
    releases: KeptReleases,
    /// The settings at the last attempt to load it.
    settings: Option<Fingerprint>,
    parts: Option<Arc<Parts>>,
    site: Option<Arc<Site>>,
    /// All that `site` was made from, if that can be summed up.
    inputs_of_site: Option<Fingerprint>,
    errors: Vec<Diagnostic>,
}

impl KeptProjects {
    /// A project that fails leaves the others alone.
    pub fn load(
        &mut self,
        hub: &Hub,
        projects: &[Project],
        demands: &BTreeSet<Demand>,
        loader: &Loader,
    ) -> Result<Sites> {
        let mut earlier = std::mem::take(&mut self.0);
        for project in projects {
            let name = name_of(project);
            self.0
                .insert(name.to_owned(), earlier.remove(name).unwrap_or_default());
        }
        lanes::map(projects, PROJECTS_LOADED_AT_ONCE, |project| {
            locked(&self.0[name_of(project)]).update(project, hub, demands, loader);
        });

        let mut sites = Sites::default();
        let mut members = Vec::new();
        for project in projects {
            let kept = locked(&self.0[name_of(project)]);
            let member = Member::new(&project.config, kept.parts.clone());
            kept.add_to(&mut sites, &member.url(""), project);
            members.push(member);
        }

        sites.warnings.extend(hub.warnings(&members));
        sites
            .by_root
            .insert(String::new(), Arc::new(hub.own_site(members)?));
        Ok(sites)
    }
}

impl KeptProject {
    /// The files of a project that is only searched are not watched, so only its settings can be new.
    fn update(
        &mut self,
        project: &Project,
        hub: &Hub,
        demands: &BTreeSet<Demand>,
        loader: &Loader,
    ) {
        let settings = Some(project.config.fingerprint());
        let outcome = if demands.contains(&Demand::Project(name_of(project).to_owned())) {
            self.update_site(project, hub, loader)
        } else if demands.contains(&Demand::Overview) && settings != self.settings {
            self.update_parts(project, loader).map(drop)
        } else {
            return;
        };

        self.settings = settings;
        self.errors = outcome
            .err()
            .map(|failure| project.blamed_for(failure).0)
            .unwrap_or_default();
    }

    fn update_parts(&mut self, project: &Project, loader: &Loader) -> Result<Arc<Parts>> {
        let parts = load_parts(project, loader, self.releases.list(project)?)?;
        self.parts = Some(Arc::clone(&parts));
        Ok(parts)
    }

    fn update_site(&mut self, project: &Project, hub: &Hub, loader: &Loader) -> Result<()> {
        let parts = self.update_parts(project, loader)?;
        let inputs = hub.inputs_of(project, &parts, self.releases.last_list());
        if inputs.is_some() && inputs == self.inputs_of_site {
            return Ok(());
        }

        let past = self.releases.past(project, &parts.project, loader)?;
        self.site = Some(Arc::new(hub.site_of(&parts, &past)?));
        self.inputs_of_site = inputs;
        Ok(())
    }

    fn add_to(&self, sites: &mut Sites, root: &str, project: &Project) {
        if let Some(site) = &self.site {
            sites.by_root.insert(root.to_owned(), Arc::clone(site));
        }
        if !self.errors.is_empty() {
            sites
                .errors_by_root
                .insert(root.to_owned(), self.errors.clone());
        }

        sites
            .warnings
            .extend(project.config.all_naming_project(self.releases.warnings()));
        sites.warnings.extend(
            self.parts
                .iter()
                .flat_map(|parts| review::of_parts(parts, project)),
        );
    }
}

fn name_of(project: &Project) -> &str {
    project.config.name.as_deref().unwrap_or_default()
}
