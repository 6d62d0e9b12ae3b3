//! Checks the inputs of `validate`, and counts what it has looked at.

use std::collections::BTreeMap;
use std::path::Path;

use crdbook_analysis::lint::{self, Finding, Renderer};
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Catalog, Sample, stand_in};
use crdbook_core::util::text::{count, first_few, thousands};
use crdbook_core::yaml;
use crdbook_project::deployed::{Objects, Reader, Unit};
use crdbook_project::source::folder;
use crdbook_project::source_map::Locator;
use rayon::prelude::*;

use crate::cli::passed_over::PassedOver;

/// What came of one input, or of several.
#[derive(Default)]
pub struct Tally {
    pub findings: Vec<Finding>,
    /// No baseline takes these, since each stands for objects that nobody has looked at.
    pub unrendered: Vec<Finding>,
    pub passed_over: PassedOver,
    /// The inputs that were named, are no Markdown, and hold no object at all.
    pub empty: Vec<String>,
    pub checked: usize,
    /// How many objects of each kind had no schema, by words such as "apps/v1 Deployment".
    foreign: BTreeMap<String, usize>,
    stand_ins: usize,
    /// How many of each gave a manifest that was checked.
    files: usize,
    overlays: usize,
    charts: usize,
}

pub struct Checker<'a> {
    pub catalog: &'a Catalog,
    pub reader: Reader<'a>,
    /// Whether an object without a schema is a finding.
    pub demands_schemas: bool,
}

impl Tally {
    pub fn plus(mut self, other: Self) -> Self {
        self.findings.extend(other.findings);
        self.unrendered.extend(other.unrendered);
        self.passed_over.append(other.passed_over);
        self.empty.extend(other.empty);
        self.checked += other.checked;
        for (kind, objects) in other.foreign {
            *self.foreign.entry(kind).or_default() += objects;
        }
        self.stand_ins += other.stand_ins;
        self.files += other.files;
        self.overlays += other.overlays;
        self.charts += other.charts;
        self
    }

    /// Returns words such as "3 manifests in 2 files, and skipped 1 of other groups".
    pub fn extent(&self) -> String {
        let sorts = [
            (self.files, "file"),
            (self.overlays, "overlay"),
            (self.charts, "chart"),
        ];
        let used = sorts.iter().filter(|(number, _)| *number > 0);
        let places = Vec::from_iter(used.map(|(number, noun)| count(*number, noun)));

        let mut work = count(self.checked, "manifest");
        if !places.is_empty() {
            work += &format!(" in {}", places.join(" and "));
        }
        if !self.foreign.is_empty() {
            let objects = thousands(self.foreign.values().sum());
            work += &format!(", and skipped {objects} of other groups");
        }
        if self.passed_over.count() > 0 {
            work += &format!(
                ", and could not read {}",
                thousands(self.passed_over.count())
            );
        }
        work
    }

    /// Says what else was not judged.
    pub fn gaps(&self) -> Vec<String> {
        const MOST_NAMED: usize = 30;

        let mut lines = Vec::new();
        if !self.foreign.is_empty() {
            let kinds = self
                .foreign
                .iter()
                .map(|(kind, objects)| format!("{kind} ({objects})"));
            let kinds = Vec::from_iter(kinds);
            let kinds = first_few(
                &Vec::from_iter(kinds.iter().map(String::as_str)),
                MOST_NAMED,
            );
            lines.push(format!("No schema for {kinds}"));
        }
        if self.stand_ins > 0 {
            let values = count(self.stand_ins, "value");
            lines.push(format!(
                "Left {values} unchecked that Flux substitutes or SOPS decrypts"
            ));
        }
        lines
    }
}

impl Checker<'_> {
    pub fn check_all(&self, units: &[Unit]) -> Result<Tally, Diagnostic> {
        let tallies = units.par_iter().map(|unit| self.check(unit));
        let tallies: Vec<Tally> = tallies.collect::<Result<_, _>>()?;
        Ok(tallies.into_iter().fold(Tally::default(), Tally::plus))
    }

    fn check(&self, unit: &Unit) -> Result<Tally, Diagnostic> {
        let Objects { samples, rendered } = self.reader.read(unit)?;
        let mut tally = Tally {
            findings: lint::findings_in_samples(self.catalog, &samples),
            unrendered: lint::unrendered(self.catalog, &samples),
            passed_over: PassedOver::among(&samples, self.catalog),
            ..Tally::default()
        };
        for sample in &samples.readable {
            self.count(sample, &mut tally);
        }

        let sort = match rendered.as_ref().map(|own| &own.renderer) {
            None => &mut tally.files,
            Some(Renderer::Overlay(_)) => &mut tally.overlays,
            Some(Renderer::Chart(_)) => &mut tally.charts,
        };
        *sort = usize::from(tally.checked > 0);

        if let Some(rendered) = rendered.filter(|_| !tally.findings.is_empty()) {
            let mut locator = Locator::new(&rendered, &samples.readable);
            for finding in &mut tally.findings {
                locator.relocate(finding);
            }
        }
        if samples.readable.is_empty() && samples.unreadable.is_empty() {
            note_emptiness(unit, &mut tally)?;
        }
        Ok(tally)
    }

    fn count(&self, sample: &Sample, tally: &mut Tally) {
        // SOPS encrypts even the kind, unless it is told otherwise.
        if stand_in::is_in_text(&sample.kind) {
            tally.stand_ins += stand_in::count_in(&sample.value);
            return;
        }
        if !lint::is_foreign(self.catalog, sample) {
            tally.checked += 1;
            tally.stand_ins += sample.unknown_values();
            return;
        }

        let api_version = sample.value["apiVersion"].as_str().unwrap_or_default();
        let kind = format!("{api_version} {}", sample.kind);
        *tally.foreign.entry(kind.trim().to_owned()).or_default() += 1;
        if self.demands_schemas {
            tally.findings.push(lint::without_schema(sample));
        }
    }
}

/// A program that fails leaves an empty file or pipe. A page may well have no manifest.
fn note_emptiness(unit: &Unit, tally: &mut Tally) -> Result<(), Diagnostic> {
    match unit {
        Unit::File { input, .. } if folder::is_prose(Path::new(&*input.name)) => {}
        Unit::File { input, .. } if !input.named => {
            if yaml::is_blank(&input.decoded()?.text) {
                tally.passed_over.add_empty_file(&input.name);
            }
        }
        Unit::Overlay {
            is_named: false, ..
        }
        | Unit::Chart {
            is_named: false, ..
        } => {}
        _ => tally.empty.push(unit.name()),
    }
    Ok(())
}
