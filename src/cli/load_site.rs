//! The steps from a project to the parts of its site, which `build` and `serve` share.

use std::sync::Arc;

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_project::config::Config;
use crdbook_project::load::Loader;
use crdbook_project::load::releases::ReleaseList;
use crdbook_project::load::shared_kinds::{self, ProjectKinds};
use crdbook_project::loaded::{LoadedProject, Past};
use crdbook_project::project::Project;

use crate::site::{HubFrame, Member, Parts, PartsOfReleases, Role, Site};
use crate::theme::Theme;
use crate::{guides, theme};

/// What a site of many projects has without them.
pub struct Hub {
    pub parts: Arc<Parts>,
    pub theme: Arc<Theme>,
    frame: Arc<HubFrame>,
    /// This sums up the theme and the frame, which are all that a project shows of the hub.
    surroundings: Fingerprint,
}

pub fn load_parts(
    project: &Project,
    loader: &Loader,
    releases: &ReleaseList,
) -> Result<Arc<Parts>> {
    with_guides(LoadedProject::load(project, loader, releases)?)
}

/// Does the same for a project that is a whole site, and so has a theme of its own.
pub fn load_parts_and_theme(
    project: &Project,
    loader: &Loader,
    releases: &ReleaseList,
) -> Result<(Arc<Parts>, Arc<Theme>)> {
    // The theme is read meanwhile. The project stays on this thread, since it may wait for programs.
    let mut theme = None;
    let loaded = rayon::in_place_scope(|scope| {
        scope.spawn(|_| theme = Some(theme::load(&project.config)));
        LoadedProject::load(project, loader, releases)
    })?;
    let theme = theme.expect("the scope has waited for it")?;
    Ok((with_guides(loaded)?, Arc::new(theme)))
}

fn with_guides(loaded: LoadedProject) -> Result<Arc<Parts>> {
    let guides = guides::render(&loaded)?;
    Ok(Parts::new(loaded, guides))
}

impl Hub {
    pub fn load(config: &Config) -> Result<Self> {
        let theme = Arc::new(theme::load(config)?);
        let parts = with_guides(LoadedProject::of_hub(config)?)?;
        let frame = HubFrame::of(&parts, &theme);
        Ok(Self {
            surroundings: Fingerprint::of(&(theme.fingerprint(), &frame)),
            frame,
            parts,
            theme,
        })
    }

    /// Lists the warnings about its own pages and theme, and about what its members share.
    pub fn warnings(&self, members: &[Member]) -> Vec<Diagnostic> {
        let loaded = members.iter().filter_map(|member| member.parts.as_ref());
        let kinds = Vec::from_iter(loaded.map(|parts| ProjectKinds {
            config: &parts.project.config,
            catalog: parts.project.content.selected.clone(),
        }));
        [
            self.theme.warnings.clone(),
            self.parts.warnings_beside_content(),
            shared_kinds::warnings(&kinds),
        ]
        .concat()
    }

    pub fn own_site(&self, members: Vec<Member>) -> Result<Site, Diagnostic> {
        let theme = Arc::clone(&self.theme);
        Site::new(
            Arc::clone(&self.parts),
            &Past::default(),
            &PartsOfReleases::new(),
            theme,
            Role::Hub(members),
        )
    }

    /// Sums up all that the files of a project depend on, without reading its releases.
    ///
    /// Returns `None` if it has a release of which only reading tells whether it has changed.
    pub fn inputs_of(
        &self,
        project: &Project,
        parts: &Parts,
        releases: &ReleaseList,
    ) -> Option<Fingerprint> {
        Some(Fingerprint::of(&(
            self.surroundings,
            parts.fingerprint(),
            releases.stamp(project)?,
            releases.stamp_of_place(project, &parts.project.content.everything),
        )))
    }

    pub fn site_of(
        &self,
        parts: &Arc<Parts>,
        past: &Past,
        of_releases: &PartsOfReleases,
    ) -> Result<Site, Diagnostic> {
        let role = Role::Member(Arc::clone(&self.frame));
        Site::new(
            Arc::clone(parts),
            past,
            of_releases,
            Arc::clone(&self.theme),
            role,
        )
    }
}
