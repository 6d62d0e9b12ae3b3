//! Builds what the preview shows, and keeps what need not be read again.

use std::path::PathBuf;
use std::sync::Arc;

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::util::memo;
use crdbook_project::config::{DeadLinks, SiteSettings};
use crdbook_project::load::Loader;
use crdbook_project::project::Selection;

use super::many::{self, KeptProjects};
use super::releases::KeptReleases;
use crate::cli::console::Console;
use crate::cli::load_site::{Hub, load_parts_and_theme};
use crate::cli::options::SiteOptions;
use crate::cli::{Context, review};
use crate::panics::catch_panic;
use crate::serve::{Demands, Sites, State, Watch};
use crate::site::{Role, Site};

pub struct Preview<'a> {
    options: &'a SiteOptions,
    context: &'a Context,
    pub watch: Watch,
    loader: Arc<Loader>,
    /// A config has either one project, of which this has the releases, or many.
    releases: KeptReleases,
    projects: KeptProjects,
    /// What the last build had to say, which the next one does not repeat.
    known_messages: Vec<Diagnostic>,
}

impl<'a> Preview<'a> {
    pub fn new(options: &'a SiteOptions, context: &'a Context, watch: Watch) -> Self {
        Self {
            options,
            context,
            loader: Arc::new(Loader::for_history()),
            releases: KeptReleases::default(),
            projects: KeptProjects::new(watch.alarm()),
            watch,
            known_messages: Vec::new(),
        }
    }

    pub fn console(&self) -> &Console {
        &self.context.console
    }

    /// Of many projects, it loads only what `demands` ask for.
    pub fn build(&mut self, demands: &Demands) -> Result<Sites> {
        let selection = self.options.selection_with_drafts(self.context)?;
        let mut watched = Vec::from_iter(&selection.projects);
        watched.retain(|project| selection.hub.is_none() || many::is_watched(project, demands));
        self.watch.follow(selection.hub.as_ref(), &watched);

        match self.load(&selection, demands) {
            Ok(sites) => Ok(sites),
            Err(Failure(errors)) => {
                self.watch.follow_also(sought_by(&errors).collect());
                Err(Failure(self.context.with_places(errors)))
            }
        }
    }

    /// Returns `None` if the fault is elsewhere, or if the config names a folder that is not there.
    pub fn build_what_works(&mut self) -> Option<Sites> {
        let mut selection = self.options.selection_with_drafts(self.context).ok()?;
        let settings = &selection.top().site;
        let own_files = Vec::from_iter(settings.page_roots().chain(settings.theme_folder()));
        if own_files.is_empty() || !own_files.iter().all(|path| path.exists()) {
            return None;
        }
        let reference_alone = SiteSettings {
            base_url: settings.base_url.clone(),
            ..SiteSettings::default()
        };

        selection.top_mut().site.dead_links = DeadLinks::Warning;
        self.try_to_load(&selection).or_else(|| {
            selection.top_mut().site = reference_alone;
            self.try_to_load(&selection)
        })
    }

    /// Prints the warnings, and the errors of single projects, that the build before did not have.
    pub fn report_news(&mut self, state: &State) {
        let mut messages = [state.sites.warnings.clone(), state.warnings()].concat();
        messages.extend(state.sites.errors_by_root.values().flatten().cloned());
        for message in messages
            .iter()
            .filter(|message| !self.known_messages.contains(message))
        {
            self.console().report(message.clone());
        }
        self.known_messages = messages;
    }

    /// Without this, every edit would stay in memory for as long as the server runs.
    pub fn forget_unused(&self) {
        self.loader.forget_unused();
        memo::forget_unused_globally();
    }

    fn try_to_load(&mut self, selection: &Selection) -> Option<Sites> {
        catch_panic("build the site", || {
            self.load(selection, &Demands::default())
        })
        .ok()?
        .ok()
    }

    fn load(&mut self, selection: &Selection, demands: &Demands) -> Result<Sites> {
        let mut sites = match &selection.hub {
            Some(config) => {
                let hub = Hub::load(config)?;
                self.projects
                    .load(hub, &selection.projects, demands, &self.loader)?
            }
            None => self.load_one(selection)?,
        };

        let files = sites
            .by_root
            .values()
            .flat_map(|site| site.files_from_elsewhere());
        let of_projects = sites
            .errors_by_root
            .values()
            .flat_map(|errors| sought_by(errors));
        let missing = sought_by(&sites.warnings).chain(of_projects);
        self.watch.follow_also(files.chain(missing).collect());

        for errors in sites.errors_by_root.values_mut() {
            *errors = self.context.with_places(std::mem::take(errors));
        }
        if selection.top().site.theme_folder().is_some() {
            sites.top().try_templates()?;
        }
        Ok(sites)
    }

    fn load_one(&mut self, selection: &Selection) -> Result<Sites> {
        let project = &selection.projects[0];
        let list = self.releases.list(project)?;
        let (parts, theme) = load_parts_and_theme(project, &self.loader, list)?;
        let past = self.releases.past(project, &parts.project, &self.loader)?;
        let of_releases = self.releases.parts(&parts.project, &past).clone();

        let warnings = [
            self.releases.warnings(),
            theme.warnings.clone(),
            review::of_parts(&parts, project),
        ];
        let site = Site::new(parts, &past, &of_releases, theme, Role::Alone)?;
        Ok(Sites::of_one(site, warnings.concat()))
    }
}

/// Lists the files whose coming would mend these faults.
fn sought_by(faults: &[Diagnostic]) -> impl Iterator<Item = PathBuf> {
    let paths = faults.iter().flat_map(|fault| &fault.sought);
    paths.filter(|path| !path.exists()).cloned()
}
