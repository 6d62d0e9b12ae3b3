//! The steps from a project to its site, which `build` and `serve` share.

use std::sync::Arc;

use crdbook_core::diagnostic::Result;
use crdbook_core::model::Release;
use crdbook_project::load::Loader;
use crdbook_project::loaded::LoadedProject;
use crdbook_project::project::Project;

use crate::site::Site;
use crate::{guides, theme};

/// The site of one project fills the whole output.
const ROOT: &str = "";

pub fn load_site(project: &Project, loader: &Loader, releases: Vec<Release>) -> Result<Site> {
    // The theme is read meanwhile. The project stays on this thread, since it may wait for programs.
    let mut theme = None;
    let loaded = rayon::in_place_scope(|scope| {
        scope.spawn(|_| theme = Some(theme::load(&project.config)));
        LoadedProject::load(project, loader, releases)
    })?;
    let theme = theme.expect("the scope has waited for it")?;

    let guides = guides::render(&loaded)?;
    Ok(Site::new(loaded, guides, Arc::new(theme), ROOT)?)
}
