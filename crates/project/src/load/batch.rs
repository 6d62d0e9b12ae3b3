//! The steps that all ways of loading share: open a source, read its files, and combine them.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crdbook_analysis::lint;
use crdbook_core::decode::{Decoded, decode};
use crdbook_core::definition::{self, FileReader, Reading};
use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::model::Catalog;
use crdbook_core::util::fingerprint::Fingerprint;
use foldhash::HashMap;
use rayon::prelude::*;

use super::go_types::{GoReader, SourceKinds};
use super::merge::{RivalCopies, merge};
use crate::config::Config;
use crate::progress;
use crate::source::git::Commit;
use crate::source::{self, Found, Input, InputBytes, Source};

/// This much of a file that is too large to read tells whether it was meant to hold a definition.
const OPENING_BYTES: u64 = 16 << 20;

const NO_DEFINITION: &str = "found no CRD in";

#[derive(Default)]
pub struct Loaded {
    /// The kinds, with what their Go types add if the config names any.
    pub catalog: Catalog,
    /// The kinds as the files define them.
    pub definitions: Catalog,
    /// What Helm rendered of each chart, by the name of that input. Only `lint` asks for this.
    pub rendered: HashMap<Arc<str>, Arc<str>>,
    pub warnings: Vec<Diagnostic>,
    /// How many files were looked at.
    pub files_seen: usize,
    /// How many of those held a definition.
    pub files_used: usize,
}

/// What one source held.
pub struct Batch {
    readings: Vec<Arc<Reading>>,
    warnings: Vec<Diagnostic>,
    hints_if_empty: Vec<&'static str>,
    commit: Option<Commit>,
}

/// Says how much of a file to read.
#[derive(Clone, Copy)]
pub struct Extent<'a> {
    /// Whether to gather what only `lint` needs: sizes, and the text that Helm rendered.
    pub is_for_lint: bool,
    /// Tells from the text of a document whether to parse it.
    pub is_wanted: &'a (dyn Fn(&str) -> bool + Sync),
}

impl Extent<'_> {
    pub const ALL_DOCUMENTS: Self = Self {
        is_for_lint: false,
        is_wanted: &|_| true,
    };

    pub fn read(self, input: Input) -> Reading {
        self.read_with_text(input).0
    }

    /// Also returns the file's text, if the file could be opened.
    pub fn read_with_text(self, input: Input) -> (Reading, Option<Decoded>) {
        let decoded = match input.decoded() {
            Ok(decoded) => decoded,
            // A huge data file that happens to lie in the repository is none of our business.
            Err(_) if is_other_data(&input) => return (Reading::default(), None),
            Err(error) => return (Reading::failed(error), None),
        };

        let options = definition::Options {
            inspect: lint::inspect,
            measures_size: self.is_for_lint,
            is_template: false,
        };
        let reader = FileReader {
            file: &input.name,
            named: input.named,
            options,
        };
        let mut reading = reader.read(&decoded, |chunks| {
            let wanted = chunks
                .par_iter()
                .filter(|chunk| (self.is_wanted)(chunk.text));
            wanted.map(|chunk| reader.read_chunk(chunk)).collect()
        });
        if self.is_for_lint && source::is_rendered(&input.name) {
            reading.rendered = Some((Arc::clone(&input.name), decoded.text.as_str().into()));
        }
        (reading, Some(decoded))
    }
}

fn is_other_data(input: &Input) -> bool {
    let InputBytes::File(path) = &input.content else {
        return false;
    };
    !input.named
        && opening_of(path)
            .is_ok_and(|bytes| !definition::mentions_definition(&decode(&bytes).text))
}

fn opening_of(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut opening = Vec::new();
    std::fs::File::open(path)?
        .take(OPENING_BYTES)
        .read_to_end(&mut opening)?;
    Ok(opening)
}

pub fn open(
    source: &Source,
    config: &Config,
    is_known: &dyn Fn(Fingerprint) -> bool,
) -> Result<Found, Diagnostic> {
    match source {
        // These may ask for a password or wait for typing, and a spinner would draw over that.
        Source::Stdin | Source::Remote(_) | Source::Cluster(_) => source.open(config, is_known),
        _ => progress::track(&format!("Opening {source}"), None, |_| {
            source.open(config, is_known)
        }),
    }
}

impl Batch {
    /// Reads all the inputs in parallel.
    pub fn read(found: Found, read: impl Fn(Input) -> Arc<Reading> + Sync) -> Arc<Self> {
        let readings = progress::track("Reading", Some(found.inputs.len()), |bar| {
            let inputs = found.inputs.into_par_iter().with_max_len(1);
            inputs.map(&read).inspect(|_| bar.inc(1)).collect()
        });
        Arc::new(Self {
            readings,
            warnings: found.warnings,
            hints_if_empty: found.hints_if_empty,
            commit: found.commit,
        })
    }

    fn readings(&self) -> Vec<&Reading> {
        self.readings.iter().map(|reading| &**reading).collect()
    }

    fn kinds(&self) -> SourceKinds<'_> {
        SourceKinds {
            kinds: self
                .readings
                .iter()
                .flat_map(|reading| &reading.kinds)
                .collect(),
            commit: self.commit.as_ref(),
        }
    }

    fn has_definition(&self) -> bool {
        self.readings
            .iter()
            .any(|reading| !reading.kinds.is_empty())
    }
}

/// Makes one catalog of what `batch_of` gives for each source. It reports the errors of them all.
pub fn combine(
    sources: &[Source],
    rivals: RivalCopies,
    go_reader: &GoReader<'_>,
    batch_of: impl Fn(&Source) -> Result<Arc<Batch>, Diagnostic>,
) -> Result<Loaded> {
    let mut batches = Vec::new();
    let mut errors = Vec::new();
    for source in sources {
        match batch_of(source) {
            Ok(batch) => batches.push(batch),
            Err(error) => errors.push(error),
        }
    }

    let by_source = Vec::from_iter(batches.iter().map(|batch| batch.readings()));
    let readings = by_source.concat();
    let merged = merge(&by_source, rivals);
    errors.extend(merged.errors);
    Failure::unless_empty(errors)?;

    let mut warnings = merged.warnings;
    let kinds_by_source: Vec<SourceKinds<'_>> = batches.iter().map(|batch| batch.kinds()).collect();
    let catalog = go_reader.add_to(&merged.catalog, &kinds_by_source, &mut warnings)?;

    let empty_sources = sources
        .iter()
        .zip(&batches)
        .filter(|(_, batch)| !batch.has_definition())
        .map(|(source, batch)| no_definition_in(source, batch));
    if catalog.kinds().is_empty() {
        return Err(Failure(warnings.into_iter().chain(empty_sources).collect()));
    }
    // A project whose kinds all come from Go has no CRD to miss.
    if !merged.catalog.kinds().is_empty() {
        warnings.extend(empty_sources.map(Diagnostic::into_warning));
    }
    warnings.extend(batches.iter().flat_map(|batch| batch.warnings.clone()));

    Ok(Loaded {
        catalog,
        definitions: merged.catalog,
        rendered: readings
            .iter()
            .filter_map(|reading| reading.rendered.clone())
            .collect(),
        warnings,
        files_seen: readings.len(),
        files_used: readings
            .iter()
            .filter(|reading| !reading.kinds.is_empty())
            .count(),
    })
}

/// Whether a load has failed only because its sources hold no definition.
pub fn found_nothing(Failure(diagnostics): &Failure) -> bool {
    let mut errors = diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.is_error());
    errors.all(|error| error.message.starts_with(NO_DEFINITION))
}

fn no_definition_in(source: &Source, batch: &Batch) -> Diagnostic {
    const USUAL_HINT: &str =
        "crdbook reads documents of kind CustomResourceDefinition or CompositeResourceDefinition";

    let name = source.to_string();
    let place = if name == "." {
        "the current folder"
    } else {
        &name
    };
    let hints = if batch.hints_if_empty.is_empty() {
        &[USUAL_HINT]
    } else {
        &batch.hints_if_empty[..]
    };

    let mut error = Diagnostic::error(format!("{NO_DEFINITION} {place}"));
    for hint in hints {
        error = error.hint(*hint);
    }
    error
}
