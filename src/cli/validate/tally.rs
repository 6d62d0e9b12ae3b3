//! Checks the inputs of `validate`, and counts what it has looked at.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;
use rayon::prelude::*;

use crate::cli::passed_over::PassedOver;
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::lint::{self, Finding};
use crate::load::samples::{self, SampleReader};
use crate::model::{Catalog, Completeness, Samples};
use crate::source::{Input, folder};
use crate::text::{count, thousands};
use crate::yaml;

/// What came of one input, or of several.
#[derive(Default)]
pub struct Tally {
    pub findings: Vec<Finding>,
    pub passed_over: PassedOver,
    /// The inputs that were named, are no Markdown, and are blank.
    pub empty: Vec<Arc<str>>,
    pub checked: usize,
    foreign: usize,
    files: usize,
}

struct Checker<'a> {
    catalog: &'a Catalog,
    reader: SampleReader<'a>,
    /// These two hold names of inputs.
    all_inputs: HashSet<&'a str>,
    patches: HashSet<String>,
}

impl Tally {
    pub fn of(inputs: &[Input], catalog: &Catalog, config: &Config) -> Result<Self, Diagnostic> {
        let checker = Checker {
            catalog,
            reader: SampleReader::new(config),
            all_inputs: inputs.iter().map(|input| &*input.name).collect(),
            patches: samples::patches_among(inputs),
        };
        let tallies: Vec<Self> = inputs
            .par_iter()
            .map(|input| checker.check(input))
            .collect::<Result<_, _>>()?;
        Ok(tallies.into_iter().fold(Self::default(), Self::plus))
    }

    fn plus(mut self, other: Self) -> Self {
        self.findings.extend(other.findings);
        self.passed_over.append(other.passed_over);
        self.empty.extend(other.empty);
        self.checked += other.checked;
        self.foreign += other.foreign;
        self.files += other.files;
        self
    }

    /// Returns words such as "3 manifests in 2 files, and skipped 1 of other groups".
    pub fn extent(&self) -> String {
        let mut work = format!(
            "{} in {}",
            count(self.checked, "manifest"),
            count(self.files, "file")
        );
        if self.foreign > 0 {
            work += &format!(", and skipped {} of other groups", thousands(self.foreign));
        }
        if self.passed_over.count() > 0 {
            work += &format!(
                ", and could not read {}",
                thousands(self.passed_over.count())
            );
        }
        work
    }
}

impl Checker<'_> {
    fn check(&self, input: &Input) -> Result<Tally, Diagnostic> {
        let samples = self.read(input)?;

        let is_foreign = |sample: &&_| lint::is_foreign(self.catalog, sample);
        let foreign = samples.readable.iter().filter(is_foreign).count();
        let checked = samples.readable.len() - foreign;
        let mut tally = Tally {
            findings: lint::findings_in_samples(self.catalog, &samples),
            passed_over: PassedOver::among(&samples, self.catalog),
            empty: Vec::new(),
            checked,
            foreign,
            files: usize::from(checked > 0),
        };

        let holds_nothing = samples.readable.is_empty() && samples.unreadable.is_empty();
        if holds_nothing && input.named && is_blank(input)? {
            tally.empty.push(Arc::clone(&input.name));
        }
        Ok(tally)
    }

    fn read(&self, input: &Input) -> Result<Samples, Diagnostic> {
        let completeness = if self.patches.contains(&*input.name) {
            Completeness::Excerpt
        } else {
            Completeness::Whole
        };
        let mut samples = self.reader.of_input(input, completeness)?;

        // What a page includes from another of the inputs is checked there.
        let is_for_here = |file: &str| file == &*input.name || !self.all_inputs.contains(file);
        samples.readable.retain(|sample| is_for_here(&sample.file));
        samples
            .unreadable
            .retain(|sample| sample.error.file.as_deref().is_none_or(is_for_here));
        Ok(samples)
    }
}

/// A program that fails leaves an empty file or pipe. A page may well have no manifest.
fn is_blank(input: &Input) -> Result<bool, Diagnostic> {
    let is_markdown = folder::is_markdown(Path::new(&*input.name));
    Ok(!is_markdown && yaml::is_blank(&input.decoded()?.text))
}
