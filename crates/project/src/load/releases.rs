//! Loads the catalogs of past releases, from git tags or from sources named by hand.

use std::collections::BTreeSet;

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::Release;

use super::{Loader, tags};
use crate::config::Config;
use crate::project::{NamedRelease, Project};

#[derive(Default)]
pub struct Releases {
    /// The oldest comes first, and each has every kind and field.
    pub all: Vec<Release>,
    pub warnings: Vec<Diagnostic>,
}

pub fn load(project: &Project, loader: &Loader) -> Result<Releases> {
    let config = &project.config;
    let named = &project.named_releases;
    let mut releases = Releases::default();
    for release in named {
        releases.all.push(load_named(loader, release, config)?);
    }

    if let Some(glob) = &config.releases.tags {
        let mut tagged = tags::load(project, loader, glob, &mut releases.warnings)?;
        tagged.retain(|tag| named.iter().all(|release| release.name != tag.name));
        releases.all.extend(tagged);
    }

    // Names that are no versions keep the order in which they were given.
    if releases.all.iter().all(|release| release.version.is_some()) {
        releases.all.sort_by(|a, b| a.version.cmp(&b.version));
    }
    refuse_shared_folders(&releases.all)?;
    Ok(releases)
}

fn load_named(loader: &Loader, named: &NamedRelease, config: &Config) -> Result<Release> {
    let loaded = loader.load(std::slice::from_ref(&named.source), config)?;
    let release = Release::new(&named.name, loaded.catalog);

    if release.folder != named.name {
        let error = Diagnostic::error(format!("{:?} is not a valid release name", named.name));
        let hint = "it names a folder of the output, so use only letters and digits, \
            with `.`, `-`, `_` or `+` between them";
        return Err(error.hint(hint).into());
    }
    Ok(release)
}

/// Some file systems ignore case, so names must differ in more than that.
fn refuse_shared_folders(releases: &[Release]) -> Result<(), Diagnostic> {
    let mut folders = BTreeSet::new();
    for release in releases {
        if !folders.insert(release.folder.to_lowercase()) {
            return Err(Diagnostic::error(format!(
                "two releases are named {}",
                release.folder
            )));
        }
    }
    Ok(())
}
