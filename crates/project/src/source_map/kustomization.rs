//! Finds the file of a kustomization that defines what a finding is about.

use std::path::{Path, PathBuf};

use crdbook_analysis::lint::Finding;
use crdbook_core::model::Catalog;

use super::Location;
use crate::load::Loader;
use crate::source::kustomize::{self, OverlayParts};
use crate::source::real_path;

pub struct Kustomization {
    file: PathBuf,
    /// The definitions in each of its files, as they are before any patch.
    bases: Vec<Catalog>,
}

impl Kustomization {
    pub fn read(root: &Path) -> Self {
        let loader = Loader::default();

        let mut bases = Vec::new();
        for file in OverlayParts::of(root).files {
            let file = real_path::from_current_folder(&file);
            // Most of the files hold no whole definition, which is no fault here.
            if let Ok(catalog) = loader.load_path(&file) {
                bases.push(catalog);
            }
        }
        Self {
            file: kustomize::file_in(root),
            bases,
        }
    }

    /// A field that only a patch adds is placed at its nearest parent, and a remote CRD at the top.
    pub fn locate(&self, finding: &Finding) -> Location {
        let Some(kind) = self
            .bases
            .iter()
            .find_map(|base| base.get(finding.kind_key()))
        else {
            return Location::start_of(&self.file);
        };

        let position = match kind.version(&finding.version) {
            Some(version) => version.position_nearest_to(&finding.path.names()),
            None => kind.origin.position,
        };
        Location {
            file: kind.origin.file.clone(),
            position,
        }
    }
}
