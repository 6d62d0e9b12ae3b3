//! Loads for a command that rewrites the files, and so needs their text too.

use std::path::Path;
use std::sync::Arc;

use crdbook_core::diagnostic::Result;

use super::Loader;
use super::batch::{self, Batch, LoadedSources};
use super::file::Extent;
use super::go_code::GoCache;
use super::go_types::GoReader;
use super::merge::RivalCopies;
use crate::project::Project;

/// Keeps the text of each file that was named or holds a definition. The file `skipped` is not read.
pub fn load_with_texts(project: &Project, skipped: Option<&Path>) -> Result<LoadedSources> {
    let config = &project.config;

    // What such a command writes goes to a cluster, where no one sees a warning.
    let go_cache = GoCache::default();
    let go_reader = GoReader {
        is_strict: true,
        ..GoReader::new(config, &go_cache)
    };

    let extent = Extent {
        keeps_text: |input, reading| {
            let mut kinds = reading.kinds.iter();
            input.named || kinds.any(|kind| kind.origin.defined_by.is_written_as_crd())
        },
        ..Extent::ALL_DOCUMENTS
    };

    let loaded = batch::combine(&project.sources, RivalCopies::Error, &go_reader, |source| {
        let mut found = batch::open(source, config, &|_| false)?;
        if let Some(skipped) = skipped {
            found.inputs.retain(|input| !input.is_file(skipped));
        }
        Ok(Batch::read(found, |input| Arc::new(extent.read(input))))
    })?;
    Loader::default().add_from_config(loaded, config)
}
