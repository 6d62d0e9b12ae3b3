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
    let loaded = LoadedProject::load(project, loader, releases)?;
    let theme = theme::load(&loaded.config)?;
    let guides = guides::render(&loaded)?;
    Ok(Site::new(loaded, guides, Arc::new(theme), ROOT)?)
}
