//! One thing that gives objects.

use std::path::{Path, PathBuf};

use crdbook_core::model::Completeness;

use super::kustomizations::Overlay;
use crate::source::{self, Input, Source, folder};

/// What the user has `named` must be rendered, whatever it holds.
pub enum Unit {
    File {
        input: Input,
        completeness: Completeness,
    },
    Overlay {
        overlay: Overlay,
        is_named: bool,
    },
    Chart {
        source: Source,
        is_named: bool,
    },
}

impl Unit {
    /// Returns what messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::File { input, .. } => input.name.to_string(),
            Self::Overlay { overlay, .. } => {
                folder::display_below_or_dot(Path::new(""), &overlay.folder)
            }
            Self::Chart { source, .. } => source.to_string(),
        }
    }

    /// Returns the files of an overlay that does nothing but list them.
    pub(super) fn listed_files(&self) -> Option<Vec<PathBuf>> {
        match self {
            Self::Overlay { overlay, .. } => overlay.listed_files(),
            Self::File { .. } | Self::Chart { .. } => None,
        }
    }

    /// Lists the files on this machine from which it is rendered.
    pub(super) fn parts(&self) -> Vec<PathBuf> {
        match self {
            Self::Overlay { overlay, .. } => overlay.parts.files.iter().cloned().collect(),
            Self::Chart {
                source: Source::Path(chart),
                ..
            } => source::files_of_chart(chart),
            Self::File { .. } | Self::Chart { .. } => Vec::new(),
        }
    }
}
