//! Loads two releases of a project, to compare them.

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::model::Catalog;

use super::releases::{ReleaseList, Wanted};
use super::{Loader, current};
use crate::project::Project;

/// The two sides of an upgrade, with the kinds that the config asks for.
pub struct TwoReleases {
    pub old: Catalog,
    pub new: Catalog,
    /// The old side has no name if it is the sources.
    pub old_name: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

/// Without `from`, the old side is what the root pages show: as a rule, the pinned release.
pub fn two_releases(
    from: Option<&str>,
    to: &str,
    project: &Project,
    loader: &Loader,
) -> Result<TwoReleases> {
    let config = &project.config;
    let from = from.or(config.pinned.as_deref());
    let names = Vec::from_iter(from.into_iter().chain([to]));
    let list = ReleaseList::of(project, Wanted::Only(&names))?;

    // That a host did not answer, for one, may be why a release cannot be read.
    let with_warnings = |Failure(errors)| Failure([list.warnings.clone(), errors].concat());
    let read = |name| list.read(name, project, loader).map_err(with_warnings);
    let old = match from {
        Some(name) => read(name)?.into_sources(),
        None => current(project, loader).map_err(with_warnings)?,
    };
    let new = read(to)?.into_sources();
    Ok(TwoReleases {
        old: config.select(&old.catalog),
        new: config.select(&new.catalog),
        old_name: from.map(str::to_owned),
        warnings: [list.warnings, old.warnings, new.warnings].concat(),
    })
}
