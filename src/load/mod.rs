//! From sources to a catalog: in parallel, and without reading again what has not changed.

pub mod discover;
mod incomplete;
mod merge;
pub mod releases;
pub mod samples;

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use rayon::prelude::*;

use crate::config::Config;
use crate::crd::{self, Extent, Reading};
use crate::decode::decode;
use crate::diagnostic::{Diagnostic, Failure, Result};
use crate::memo::{Fingerprint, locked};
use crate::model::Catalog;
use crate::progress;
use crate::source::{Content, Found, Input, Source};

pub struct Loaded {
    pub catalog: Catalog,
    pub warnings: Vec<Diagnostic>,
    /// How many files were looked at, and how many of them held a definition.
    pub files_seen: usize,
    pub files_used: usize,
}

/// What one source held.
struct Batch {
    readings: Vec<Arc<Reading>>,
    warnings: Vec<Diagnostic>,
    hints_if_empty: Vec<&'static str>,
}

#[derive(Default)]
pub struct Loader {
    measures_size: bool,
    by_stamp: Mutex<HashMap<Fingerprint, Arc<Reading>>>,
    /// Standard input cannot be read twice, and a download or a cluster should not be on every save.
    by_source: Mutex<HashMap<Fingerprint, Arc<Batch>>>,
}

impl Loader {
    pub fn with_sizes() -> Self {
        Self {
            measures_size: true,
            ..Self::default()
        }
    }

    pub fn load(&self, sources: &[Source], config: &Config) -> Result<Loaded> {
        combine(
            sources,
            sources
                .iter()
                .map(|source| self.batch(source, config))
                .collect(),
        )
    }

    fn batch(&self, source: &Source, config: &Config) -> Result<Arc<Batch>, Diagnostic> {
        let key = Fingerprint::of(&(source, config.source_settings()));
        if let Some(batch) = locked(&self.by_source).get(&key) {
            return Ok(batch.clone());
        }
        let found = open(source, config, &|stamp| {
            locked(&self.by_stamp).contains_key(&stamp)
        })?;
        let batch = Arc::new(read_all(found, |input| self.reading(input)));
        if !source.is_local() {
            locked(&self.by_source).insert(key, batch.clone());
        }
        Ok(batch)
    }

    fn reading(&self, input: Input) -> Arc<Reading> {
        // What helm renders has no stamp, but is often the same from one tag or save to the next.
        let stamp = input.stamp.or_else(|| {
            if let Content::Bytes(bytes) = &input.content {
                Some(Fingerprint::of(bytes))
            } else {
                None
            }
        });
        if let Some(known) = stamp.and_then(|stamp| locked(&self.by_stamp).get(&stamp).cloned()) {
            return known;
        }
        let reading = Arc::new(read(
            input,
            Extent {
                measures_size: self.measures_size,
                ..Extent::ALL_DOCUMENTS
            },
        ));
        if let Some(stamp) = stamp.filter(|_| reading.errors.is_empty()) {
            locked(&self.by_stamp).insert(stamp, reading.clone());
        }
        reading
    }
}

/// Loads little more than the kinds that go by `name`, by passing over documents where that is never a value.
/// If `accept` finds that too little, it gets the whole catalog instead.
pub fn load_named(
    name: &str,
    sources: &[Source],
    config: &Config,
    accept: impl Fn(&Catalog) -> bool,
) -> Result<Loaded> {
    let can_read_twice = |source: &Source| matches!(source, Source::Path(path) if (path.is_dir() || path.is_file()) && !crate::source::is_chart(path));
    if sources.iter().all(can_read_twice)
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-')
    {
        let as_value = regex::bytes::Regex::new(&format!(
            r#"(?im-u)[\s"'\[,]{name}["']?[ \t]*(?:[,\]}}#]|$)"#
        ))
        .expect("the name is plain");
        let wanted = |document: &str| as_value.is_match(names_block(document).as_bytes());
        let batch = |source| {
            Ok(Arc::new(read_all(
                open(source, config, &|_| false)?,
                |input| {
                    Arc::new(read(
                        input,
                        Extent {
                            wanted: &wanted,
                            measures_size: false,
                        },
                    ))
                },
            )))
        };
        if let Some(loaded) = combine(sources, sources.iter().map(batch).collect())
            .ok()
            .filter(|loaded| accept(&loaded.catalog))
        {
            return Ok(loaded);
        }
    }
    Loader::default().load(sources, config)
}

/// A file's text, and the kinds that it defines.
pub struct Text {
    pub name: Arc<str>,
    pub named: bool,
    pub text: String,
    pub reading: Arc<Reading>,
}

/// Also keeps the text of each file that was named or holds a definition. `skipped` is not read.
pub fn load_with_texts(
    sources: &[Source],
    config: &Config,
    skipped: Option<&std::path::Path>,
) -> Result<(Loaded, Vec<Text>)> {
    let (mut batches, mut texts) = (Vec::new(), Vec::<Text>::new());
    for source in sources {
        let Found {
            mut inputs,
            warnings,
            hints_if_empty,
        } = open(source, config, &|_| false)?;
        if let Some(skipped) = skipped {
            inputs.retain(|input| !input.is_file(skipped));
        }
        let read = |input: Input| {
            let (name, named, decoded) = (input.name.clone(), input.named, input.decoded()?);
            let reading = Arc::new(crd::read(&name, &decoded, named, Extent::ALL_DOCUMENTS));
            // A file that cannot be decoded has its error in the reading.
            let text = (named || !reading.kinds.is_empty())
                .then(|| decoded.into_text().ok())
                .flatten();
            Ok((
                reading.clone(),
                text.map(|text| Text {
                    name,
                    named,
                    text,
                    reading,
                }),
            ))
        };
        let (readings, kept): (Vec<_>, Vec<_>) = inputs
            .into_par_iter()
            .map(read)
            .collect::<Result<_, Diagnostic>>()?;
        texts.extend(kept.into_iter().flatten());
        batches.push(Ok(Arc::new(Batch {
            readings,
            warnings,
            hints_if_empty,
        })));
    }
    Ok((combine(sources, batches)?, texts))
}

/// `spec.names` where the document has the usual layout, and otherwise all of it.
fn names_block(document: &str) -> &str {
    let find = |needle: &str| memchr::memmem::find(document.as_bytes(), needle.as_bytes());
    let is_usual = find("\nkind: CustomResourceDefinition\n").is_some();
    let Some(start) = find("\n  names:\n")
        .filter(|_| is_usual)
        .map(|at| at + "\n  names:\n".len())
    else {
        return document;
    };
    let inside = document[start..].split_inclusive('\n').take_while(|line| {
        line.starts_with("   ") || !line.trim().starts_with(char::is_alphabetic)
    });
    let block = &document[start..start + inside.map(str::len).sum::<usize>()];
    if block.contains('*') { document } else { block }
}

fn open(
    source: &Source,
    config: &Config,
    is_known: &dyn Fn(Fingerprint) -> bool,
) -> Result<Found, Diagnostic> {
    match source {
        // These may prompt for a password or wait for typing, and a spinner would draw over that.
        Source::Stdin | Source::Remote(_) | Source::Cluster(_) => source.open(config, is_known),
        _ => progress::track(&format!("Opening {source}"), None, |_| {
            source.open(config, is_known)
        }),
    }
}

fn read_all(found: Found, read: impl Fn(Input) -> Arc<Reading> + Sync) -> Batch {
    let Found {
        inputs,
        warnings,
        hints_if_empty,
    } = found;
    let readings = progress::track("Reading", Some(inputs.len()), |bar| {
        inputs
            .into_par_iter()
            .with_max_len(1)
            .map(&read)
            .inspect(|_| bar.inc(1))
            .collect()
    });
    Batch {
        readings,
        warnings,
        hints_if_empty,
    }
}

fn read(input: Input, extent: Extent<'_>) -> Reading {
    let (name, named) = (input.name.clone(), input.named);
    let path = if let Content::File(path) = &input.content {
        Some(path.clone())
    } else {
        None
    };
    match input.decoded() {
        Ok(decoded) => crd::read(&name, &decoded, named, extent),
        // A huge data file that happens to lie in the repository is none of our business.
        Err(_) if !named && path.is_some_and(|path| opens_without_definition(&path)) => {
            Reading::default()
        }
        Err(error) => Reading::failed(error),
    }
}

fn opens_without_definition(path: &std::path::Path) -> bool {
    use std::io::Read;
    let mut opening = Vec::new();
    let read =
        std::fs::File::open(path).and_then(|file| file.take(16 << 20).read_to_end(&mut opening));
    read.is_ok() && !crd::mentions_definition(&decode(&opening).text)
}

fn combine(sources: &[Source], batches: Vec<Result<Arc<Batch>, Diagnostic>>) -> Result<Loaded> {
    let opened = || batches.iter().flatten();
    let readings: Vec<&Reading> = opened()
        .flat_map(|batch| batch.readings.iter().map(|reading| &**reading))
        .collect();
    let merge::Merged {
        catalog,
        mut errors,
        mut warnings,
    } = merge::merge(&readings);
    errors.splice(
        0..0,
        batches
            .iter()
            .filter_map(|batch| batch.as_ref().err().cloned()),
    );
    Failure::unless_empty(errors)?;
    let is_empty = |batch: &Batch| {
        batch
            .readings
            .iter()
            .all(|reading| reading.kinds.is_empty())
    };
    let empty = sources
        .iter()
        .zip(opened())
        .filter(|(_, batch)| is_empty(batch))
        .map(|(source, batch)| no_definition_in(source, batch));
    if catalog.kinds().is_empty() {
        return Err(Failure(warnings.into_iter().chain(empty).collect()));
    }
    warnings.extend(
        empty
            .map(Diagnostic::into_warning)
            .chain(opened().flat_map(|batch| batch.warnings.clone())),
    );
    let files_used = readings
        .iter()
        .filter(|reading| !reading.kinds.is_empty())
        .count();
    Ok(Loaded {
        catalog,
        warnings,
        files_seen: readings.len(),
        files_used,
    })
}

fn no_definition_in(source: &Source, batch: &Batch) -> Diagnostic {
    let name = source.to_string();
    let place = if name == "." {
        "the current folder"
    } else {
        &name
    };
    let error = Diagnostic::error(format!("found no CRD in {place}"));
    if batch.hints_if_empty.is_empty() {
        return error.hint("crdbook reads documents of kind CustomResourceDefinition or CompositeResourceDefinition");
    }
    batch
        .hints_if_empty
        .iter()
        .fold(error, |error, hint| error.hint(*hint))
}
