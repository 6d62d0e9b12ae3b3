//! Answers whether a source could have read a file, so that no command writes over its own input.

use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Source, folder, helm, kustomize};
use crate::config::Config;

impl Source {
    /// Links and other spellings of the file's path make no difference.
    pub fn could_read(&self, file: &Path, config: &Config) -> bool {
        let inputs = match self {
            Self::Stdin => return is_standard_input(file),
            Self::Path(chart) if chart.is_dir() && helm::is_chart(chart) => {
                helm::readable_files(chart)
            }
            Self::Path(path) => folder::manifests_at(path, config)
                .map(|listing| listing.files)
                .unwrap_or_default(),
            Self::Kustomize(folder) => kustomize::Parts::of(folder).files.into_iter().collect(),
            Self::Git(tree) => tree.work_tree_files(config).unwrap_or_default(),
            Self::Remote(_) | Self::Url(_) | Self::Cluster(_) => Vec::new(),
        };
        is_among(file, &inputs)
    }
}

/// Whether the file exists, and is one of the others under any name.
pub fn is_among(file: &Path, others: &[PathBuf]) -> bool {
    let Ok(file) = file.canonicalize() else {
        return false;
    };
    others
        .iter()
        .any(|other| other.canonicalize().is_ok_and(|other| other == file))
}

fn is_standard_input(file: &Path) -> bool {
    matches!((Handle::stdin(), Handle::from_path(file)), (Ok(input), Ok(file)) if input == file)
}
