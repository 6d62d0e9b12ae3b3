//! Loads the projects of a site of many as readers ask for them.
//!
//! A first load may wait minutes for a host. So it runs on a thread of its own, while saves and other
//! projects go on. Once a project is there, keeping it fresh is quick, and part of each build.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::limits;
use crdbook_project::lanes;
use crdbook_project::load::{Loader, PROJECTS_LOADED_AT_ONCE};
use crdbook_project::project::Project;

use super::kept_project::{KeptProject, Need};
use crate::cli::load_site::Hub;
use crate::serve::{Alarm, Demands, Sites};
use crate::site::Member;

pub struct KeptProjects {
    by_name: BTreeMap<String, KeptProject>,
    /// The names of those that another thread is loading.
    pending: BTreeSet<String>,
    finished: Receiver<(String, KeptProject)>,
    to_finish: Sender<(String, KeptProject)>,
    builder: Alarm,
}

/// Says whether the files of a project are watched.
///
/// Those of one that is only searched are, if they are the readers' own. Releases are too many.
pub fn is_watched(project: &Project, demands: &Demands) -> bool {
    match need_of(project, demands) {
        Some(Need::Site) => true,
        Some(Need::Parts) => !project.is_someone_elses(),
        None => false,
    }
}

impl KeptProjects {
    /// It rings `builder` each time that a first load has ended.
    pub fn new(builder: Alarm) -> Self {
        let (to_finish, finished) = mpsc::channel();
        Self {
            by_name: BTreeMap::new(),
            pending: BTreeSet::new(),
            finished,
            to_finish,
            builder,
        }
    }

    /// A project that fails leaves the others alone.
    pub fn load(
        &mut self,
        hub: Hub,
        projects: &[Project],
        demands: &Demands,
        loader: &Arc<Loader>,
    ) -> Result<Sites> {
        for (name, kept) in self.finished.try_iter() {
            self.pending.remove(&name);
            self.by_name.insert(name, kept);
        }
        let names = BTreeSet::from_iter(projects.iter().map(name_of));
        self.by_name.retain(|name, _| names.contains(name.as_str()));

        let mut first_loads = Vec::new();
        for project in projects {
            let name = name_of(project);
            let Some(need) = need_of(project, demands).filter(|_| !self.pending.contains(name))
            else {
                continue;
            };

            let kept = self.by_name.entry(name.to_owned()).or_default();
            let is_news = !kept.has_tried(need, project);
            if kept.has(need) && (is_news || is_watched(project, demands)) {
                kept.update(need, project, &hub, loader);
            } else if !kept.has(need) && (is_news || demands.retried.contains(name)) {
                self.pending.insert(name.to_owned());
                first_loads.push((project.clone(), need));
            }
        }

        let sites = self.sites(&hub, projects);
        self.start(first_loads, hub, Arc::clone(loader))?;
        sites
    }

    fn sites(&self, hub: &Hub, projects: &[Project]) -> Result<Sites> {
        let nothing = KeptProject::default();
        let mut sites = Sites::default();
        let mut members = Vec::new();
        for project in projects {
            let kept = self.by_name.get(name_of(project)).unwrap_or(&nothing);
            let member = Member::new(&project.config, kept.parts.clone());
            if let Some(site) = &kept.site {
                sites.by_root.insert(member.url(""), Arc::clone(site));
            }
            if !kept.errors.is_empty() {
                sites
                    .errors_by_root
                    .insert(member.url(""), kept.errors.clone());
            }
            sites.warnings.extend(kept.warnings(project));
            members.push(member);
        }

        sites.warnings.extend(hub.warnings(&members));
        sites
            .by_root
            .insert(String::new(), Arc::new(hub.own_site(members)?));
        Ok(sites)
    }

    fn start(
        &self,
        loads: Vec<(Project, Need)>,
        hub: Hub,
        loader: Arc<Loader>,
    ) -> Result<(), Diagnostic> {
        if loads.is_empty() {
            return Ok(());
        }
        let to_finish = self.to_finish.clone();
        let builder = self.builder.clone();
        let load = move |(project, need): &(Project, Need)| {
            let mut kept = KeptProject::default();
            kept.update(*need, project, &hub, &loader);
            to_finish.send((name_of(project).to_owned(), kept)).ok();
            builder.ring();
        };

        let thread = std::thread::Builder::new().stack_size(limits::STACK_BYTES);
        thread
            .spawn(move || lanes::map(&loads, PROJECTS_LOADED_AT_ONCE, load))
            .map(drop)
            .map_err(|error| Diagnostic::error(format!("cannot load a project: {error}")))
    }
}

fn need_of(project: &Project, demands: &Demands) -> Option<Need> {
    if demands.opened.contains(name_of(project)) {
        Some(Need::Site)
    } else {
        demands.wants_overview.then_some(Need::Parts)
    }
}

fn name_of(project: &Project) -> &str {
    project.config.name.as_deref().unwrap_or_default()
}
