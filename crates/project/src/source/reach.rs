//! Answers whether a source could have read a file, so that no command writes over its own input.

use std::path::Path;

use same_file::Handle;

use super::{Source, folder, helm, kustomize, real_path};
use crate::config::Config;

impl Source {
    /// Links and other spellings of the file's path make no difference.
    pub(crate) fn could_read(&self, file: &Path, config: &Config) -> bool {
        let inputs = match self {
            Self::Stdin => return is_standard_input(file),
            Self::Path(chart) if chart.is_dir() && helm::is_chart(chart) => {
                helm::readable_files(chart)
            }
            Self::Path(path) => folder::manifests_at(path, config)
                .map(|listing| listing.files)
                .unwrap_or_default(),
            Self::Kustomize(folder) => kustomize::OverlayParts::of(folder)
                .files
                .into_iter()
                .collect(),
            Self::Git(tree) => tree.work_tree_files(config).unwrap_or_default(),
            Self::Remote(_)
            | Self::Url(_)
            | Self::Cluster(_)
            | Self::Kubernetes(_)
            | Self::Chart(_)
            | Self::Fetched(_) => Vec::new(),
        };
        real_path::is_among(file, &inputs)
    }
}

fn is_standard_input(file: &Path) -> bool {
    matches!((Handle::stdin(), Handle::from_path(file)), (Ok(input), Ok(file)) if input == file)
}
