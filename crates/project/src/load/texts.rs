//! Loads for a command that rewrites the files, and so needs their text too.

use std::path::Path;
use std::sync::{Arc, Mutex};

use crdbook_core::definition::Reading;
use crdbook_core::diagnostic::Result;
use crdbook_core::util::memo::locked;

use super::batch::{self, Batch, Extent, Loaded};
use super::go_code::GoCache;
use super::go_types::GoReader;
use super::merge::RivalCopies;
use crate::config::Config;
use crate::source::{Input, Source};

/// A file's text, and the kinds that it defines.
pub struct FileText {
    pub name: Arc<str>,
    /// Whether the user named this very file.
    pub named: bool,
    pub text: String,
    pub reading: Arc<Reading>,
}

/// Also returns, in order, the text of each file that was named or holds a definition.
///
/// The file `skipped` is not read.
pub fn load_with_texts(
    sources: &[Source],
    config: &Config,
    skipped: Option<&Path>,
) -> Result<(Loaded, Vec<FileText>)> {
    // What such a command writes goes to a cluster, where no one sees a warning.
    let go_cache = GoCache::default();
    let go_reader = GoReader {
        is_strict: true,
        ..GoReader::new(config, &go_cache)
    };

    let all_texts = Mutex::new(Vec::new());
    let loaded = batch::combine(sources, RivalCopies::Error, &go_reader, |source| {
        let mut found = batch::open(source, config, &|_| false)?;
        if let Some(skipped) = skipped {
            found.inputs.retain(|input| !input.is_file(skipped));
        }

        let texts = Mutex::new(Vec::new());
        let batch = Batch::read(found, |input| read_and_keep(input, &texts));

        // The files were read in parallel, and so in no set order.
        let mut texts = std::mem::take(&mut *locked(&texts));
        texts.sort_by(|a, b| Path::new(&*a.name).cmp(Path::new(&*b.name)));
        locked(&all_texts).extend(texts);
        Ok(batch)
    })?;

    let texts = std::mem::take(&mut *locked(&all_texts));
    Ok((loaded, texts))
}

fn read_and_keep(input: Input, texts: &Mutex<Vec<FileText>>) -> Arc<Reading> {
    let name = Arc::clone(&input.name);
    let named = input.named;
    let (reading, decoded) = Extent::ALL_DOCUMENTS.read_with_text(input);
    let reading = Arc::new(reading);

    if let Some(decoded) = decoded
        && (named || !reading.kinds.is_empty())
    {
        locked(texts).push(FileText {
            name,
            named,
            text: decoded.text,
            reading: Arc::clone(&reading),
        });
    }
    reading
}
