//! Tells whether a source is as it was in an earlier run, without reading it.

use std::path::{Path, PathBuf};

use crdbook_core::util::fingerprint::Fingerprint;

use super::{Source, folder, helm, kubernetes};
use crate::config::Config;

impl Source {
    /// Equal stamps mean equal files. Returns `None` if only reading the source could tell.
    pub(crate) fn stamp(&self, config: &Config) -> Option<Fingerprint> {
        match self {
            Self::Path(path) => folder::stamp_of_all(&files_at(path, config)?),
            Self::Git(tree) => Some(Fingerprint::of(&(tree, tree.tree_id().ok()?))),
            Self::Fetched(fetched) => folder::stamp(&fetched.file),
            Self::Kubernetes(version) => {
                Some(Fingerprint::of(&kubernetes::address_of(*version).ok()?))
            }
            // A kustomization may draw on other hosts.
            Self::Kustomize(_)
            | Self::Stdin
            | Self::Remote(_)
            | Self::Url(_)
            | Self::Cluster(_)
            | Self::Chart(_) => None,
        }
    }
}

fn files_at(path: &Path, config: &Config) -> Option<Vec<PathBuf>> {
    if path.is_dir() && helm::is_chart(path) {
        return Some(folder::every_file(path));
    }
    Some(folder::manifests_at(path, config).ok()?.files)
}
