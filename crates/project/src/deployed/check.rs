//! Checks the inputs of `validate`, and counts what it has looked at.

use std::collections::BTreeMap;
use std::path::Path;

use crdbook_analysis::lint::{self, Finding, Level, Renderer};
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Catalog, Sample, stand_in};
use crdbook_core::yaml;
use foldhash::HashSet;
use rayon::prelude::*;

use super::{Objects, PassedOver, Reader, Unit};
use crate::config::{Validate, ValidateGate};
use crate::source::folder;
use crate::source_map::Locator;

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
    pub foreign: BTreeMap<String, usize>,
    /// How many values are known only when they are deployed.
    pub stand_ins: usize,
    /// How many of each gave a manifest that was checked.
    pub files: usize,
    pub overlays: usize,
    pub charts: usize,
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

pub fn set_levels(findings: &mut [Finding], settings: &Validate) {
    let fails_on_deprecated = settings.fail_on.contains(&ValidateGate::Deprecated);
    for finding in findings {
        if finding.rule == lint::UNCHECKED_EXAMPLE.id && settings.allow_unchecked {
            finding.level = Level::Warning;
        } else if finding.rule == lint::DEPRECATED_EXAMPLE.id && fails_on_deprecated {
            finding.level = Level::Error;
        }
    }
}

/// Sorts the findings. A file that several pages include has each of its own only once.
pub fn in_order(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));

    let mut seen = HashSet::default();
    findings.retain(|finding| {
        seen.insert((
            finding.file.clone(),
            finding.position(),
            finding.message.clone(),
        ))
    });
    findings
}
