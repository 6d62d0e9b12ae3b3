//! The steps that all ways of loading share: open a source, read its files, and combine them.

use std::path::Path;
use std::sync::Arc;

use crdbook_core::definition::Reading;
use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::model::Catalog;
use crdbook_core::util::fingerprint::Fingerprint;
use rayon::prelude::*;

use super::Owners;
use super::file::{Extent, FileText, ReadFile};
use super::go_types::{GoReader, SourceKinds};
use super::merge::{RivalCopies, merge};
use crate::config::Config;
use crate::progress;
use crate::source::git::Commit;
use crate::source::{Found, Input, Source, real_path};

const NO_DEFINITION: &str = "found no CRD in";
const STRAY_DOCUMENT_HINT: &str =
    "it has Kubernetes' own OpenAPI document; to read that, name its file";

#[derive(Default)]
pub struct LoadedSources {
    /// The kinds, with what their Go types add if the config names any.
    pub catalog: Catalog,
    /// The kinds as the files define them.
    pub definitions: Catalog,
    /// The kinds of the key `kubernetes`. Manifests are judged by them, but they get no pages.
    pub built_in: Catalog,
    /// Only the kinds of several projects have these.
    pub owners: Owners,
    /// The texts that were to be kept, in the order of the sources.
    pub texts: Vec<Arc<FileText>>,
    pub warnings: Vec<Diagnostic>,
    /// How many files were looked at.
    pub files_seen: usize,
    /// How many of those held a definition.
    pub files_used: usize,
}

impl LoadedSources {
    /// Returns all kinds by which manifests are judged.
    pub fn for_manifests(&self) -> Catalog {
        self.catalog.beside(&self.built_in)
    }
}

/// What one source held.
#[derive(Clone)]
pub struct Batch {
    files: Vec<Arc<ReadFile>>,
    warnings: Vec<Diagnostic>,
    hints_if_empty: Vec<&'static str>,
    commit: Option<Commit>,
}

pub fn open(
    source: &Source,
    config: &Config,
    is_known: &dyn Fn(Fingerprint) -> bool,
) -> Result<Found, Diagnostic> {
    match source {
        // These may ask for a password or wait for typing, and a spinner would draw over that.
        Source::Stdin | Source::Remote(_) | Source::Cluster(_) | Source::Chart(_) => {
            source.open(config, is_known)
        }
        _ => progress::track(&format!("Opening {source}"), None, |_| {
            source.open(config, is_known)
        }),
    }
}

impl Batch {
    /// Reads all the inputs in parallel.
    pub fn read(found: Found, read: impl Fn(Input) -> Arc<ReadFile> + Sync) -> Arc<Self> {
        let files = progress::track("Reading", Some(found.inputs.len()), |bar| {
            let inputs = found.inputs.into_par_iter().with_max_len(1);
            inputs.map(&read).inspect(|_| bar.inc(1)).collect()
        });
        Arc::new(Self {
            files,
            warnings: found.warnings,
            hints_if_empty: found.hints_if_empty,
            commit: found.commit,
        })
    }

    /// Reads the copies of Kubernetes' own document that were put aside, if the folder is for them.
    ///
    /// Such a folder has no other definitions, and few other files.
    fn with_wanted_documents(self: Arc<Self>, source: &Source, config: &Config) -> Arc<Self> {
        if !self.has_put_aside() {
            return self;
        }
        let others = Vec::from_iter(self.files.iter().filter(|file| !file.is_openapi));
        let has_own_kinds =
            holds_kinds_in_go(source, config) || others.iter().any(|file| !file.reading.is_empty());
        if has_own_kinds || 2 * others.len() > self.files.len() {
            return self;
        }

        let files = self
            .files
            .par_iter()
            .map(|file| match file.put_aside.clone() {
                Some(input) => Arc::new(Extent::ALL_DOCUMENTS.read(Input {
                    named: true,
                    ..input
                })),
                None => Arc::clone(file),
            });
        Arc::new(Self {
            files: files.collect(),
            ..Self::clone(&self)
        })
    }

    fn has_put_aside(&self) -> bool {
        self.files.iter().any(|file| file.put_aside.is_some())
    }

    fn readings(&self) -> Vec<&Reading> {
        self.files.iter().map(|file| &file.reading).collect()
    }

    fn kinds(&self) -> SourceKinds<'_> {
        let kinds = self.files.iter().flat_map(|file| &file.reading.kinds);
        SourceKinds {
            kinds: kinds.collect(),
            commit: self.commit.as_ref(),
        }
    }

    /// Lists them by path, whatever order the source has.
    fn texts(&self) -> Vec<Arc<FileText>> {
        let mut texts = Vec::from_iter(self.files.iter().filter_map(|file| file.text.clone()));
        texts.sort_by(|a, b| Path::new(&*a.name).cmp(Path::new(&*b.name)));
        texts
    }

    fn has_definition(&self) -> bool {
        self.files.iter().any(|file| !file.reading.kinds.is_empty())
    }
}

/// Whether the source is the whole of a project that has kinds without a CRD.
fn holds_kinds_in_go(source: &Source, config: &Config) -> bool {
    let is_whole_project = match source {
        Source::Path(folder) => real_path::below(folder, &config.beside(".")).is_some(),
        _ => true,
    };
    is_whole_project && !config.go.kinds.is_empty()
}

/// Makes one catalog of what `batch_of` gives for each source. It reports the errors of them all.
pub fn combine(
    sources: &[Source],
    rivals: RivalCopies,
    go_reader: &GoReader<'_>,
    batch_of: impl Fn(&Source) -> Result<Arc<Batch>, Diagnostic>,
) -> Result<LoadedSources> {
    let mut batches = Vec::new();
    let mut errors = Vec::new();
    for source in sources {
        match batch_of(source) {
            Ok(batch) => batches.push(batch.with_wanted_documents(source, go_reader.config)),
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

    Ok(LoadedSources {
        catalog,
        definitions: merged.catalog,
        built_in: Catalog::default(),
        owners: Owners::default(),
        texts: batches.iter().flat_map(|batch| batch.texts()).collect(),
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
    errors.all(is_about_empty_source)
}

pub fn is_about_empty_source(diagnostic: &Diagnostic) -> bool {
    diagnostic.message.starts_with(NO_DEFINITION)
}

fn no_definition_in(source: &Source, batch: &Batch) -> Diagnostic {
    const USUAL_HINT: &str = "crdbook reads documents of kind CustomResourceDefinition, CompositeResourceDefinition, \
         ResourceGraphDefinition or ConstraintTemplate, and Kubernetes OpenAPI documents that have `paths`";

    let name = source.to_string();
    let place = if name == "." {
        "the current folder"
    } else {
        &name
    };
    let hints = if batch.has_put_aside() {
        &[STRAY_DOCUMENT_HINT]
    } else if batch.hints_if_empty.is_empty() {
        &[USUAL_HINT]
    } else {
        &batch.hints_if_empty[..]
    };

    let mut error = Diagnostic::error(format!("{NO_DEFINITION} {place}"));
    for hint in hints {
        error = error.hint(*hint);
    }
    if name == "." {
        error = error
            .hint("name where the CRDs are, under `sources` in crdbook.yaml or as a SOURCE, which `--help` explains");
    }
    error
}
