//! Checks the inputs of `validate`, and counts what it has looked at.

use std::path::Path;
use std::sync::Arc;

use crdbook_analysis::lint::{self, Finding};
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Catalog, Completeness, Samples};
use crdbook_core::util::text::{count, thousands};
use crdbook_core::yaml;
use crdbook_project::samples::{self, SampleReader};
use crdbook_project::source::{Input, folder};
use foldhash::HashSet;
use rayon::prelude::*;

use crate::cli::passed_over::PassedOver;

/// What came of one input, or of several.
#[derive(Default)]
pub struct Tally {
    pub findings: Vec<Finding>,
    pub passed_over: PassedOver,
    /// The inputs that were named, are no Markdown, and hold no object at all.
    pub empty: Vec<Arc<str>>,
    pub checked: usize,
    foreign: usize,
    files: usize,
}

struct Checker<'a> {
    catalog: &'a Catalog,
    reader: SampleReader<'a>,
    /// The names of the inputs that a kustomization uses as patches.
    patches: HashSet<String>,
}

impl Tally {
    pub fn of(
        inputs: &[Input],
        catalog: &Catalog,
        reader: SampleReader<'_>,
    ) -> Result<Self, Diagnostic> {
        let checker = Checker {
            catalog,
            reader,
            patches: samples::patches_among(inputs),
        };
        let tallies: Vec<Self> = inputs
            .par_iter()
            .map(|input| checker.check(input))
            .collect::<Result<_, _>>()?;
        Ok(tallies.into_iter().fold(Self::default(), Self::plus))
    }

    pub fn plus(mut self, other: Self) -> Self {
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

        // A program that fails leaves an empty file or pipe. A page may well have no manifest.
        let holds_nothing = samples.readable.is_empty() && samples.unreadable.is_empty();
        if holds_nothing && !folder::is_markdown(Path::new(&*input.name)) {
            if input.named {
                tally.empty.push(Arc::clone(&input.name));
            } else if yaml::is_blank(&input.decoded()?.text) {
                tally.passed_over.add_empty_file(&input.name);
            }
        }
        Ok(tally)
    }

    fn read(&self, input: &Input) -> Result<Samples, Diagnostic> {
        let completeness = if self.patches.contains(&*input.name) {
            Completeness::Excerpt
        } else {
            Completeness::Whole
        };
        self.reader.of_input(input, completeness)
    }
}
