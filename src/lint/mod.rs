//! Finds missing descriptions, CRDs that Kubernetes will refuse, and stale samples.

mod advice;
mod coverage;
mod fields;
mod finding;
mod go_types;
mod rule;
mod rules;
mod samples;
mod settings;
mod written;

use rayon::prelude::*;

use crate::crd::{Objection, Written};
use crate::model::{Catalog, FieldPattern, Kind, Sample, Samples};
use crate::prose;

pub use coverage::Coverage;
pub use finding::{Finding, Level};
pub use rule::Rule;
pub use rules::RULES;
pub use samples::is_foreign;
pub use settings::Settings;

use rule::{Check, Subject};
use rules::{invalid_example, unchecked_example};
use samples::SampleFault;

/// Runs the rules that need a definition as it was written. The reader calls this for each part.
pub fn inspect(part: &Written<'_>) -> Vec<Objection> {
    if matches!(part, Written::Schema(schema) if written::is_plain_scalar(schema)) {
        return Vec::new();
    }

    let mut objections = Vec::new();
    for rule in RULES {
        if let Check::Written(check) = rule.check {
            let faults = check(part).into_iter();
            objections.extend(faults.map(|fault| Objection {
                rule: rule.id,
                fault,
            }));
        }
    }
    objections
}

/// Runs all rules on the kinds of `catalog`. Errors come first, then in the order of the files.
///
/// Samples are judged against `everything` that was loaded, whether or not it is documented.
pub fn findings(
    catalog: &Catalog,
    everything: &Catalog,
    samples: &Samples,
    settings: &Settings,
) -> Vec<Finding> {
    let subject = Subject {
        catalog,
        ignored: &settings.ignore,
        sample_faults: samples::check_all(everything, samples),
    };

    let mut findings: Vec<Finding> = RULES
        .par_iter()
        .flat_map_iter(|rule| match rule.check {
            Check::Loaded(check) => check(&subject),
            Check::Written(_) => Vec::new(),
        })
        .collect();
    for kind in catalog.kinds() {
        findings.extend(findings_from_reading(kind));
    }

    for finding in &mut findings {
        finding.level = settings.level_of(finding.rule);
    }
    findings.retain(|finding| {
        finding.level != Level::Off && !is_ignored(finding, everything, &settings.ignore)
    });
    for finding in &mut findings {
        go_types::move_to_declaration(finding, catalog);
    }
    findings.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
    findings
}

/// Runs only the rules on samples. The config's settings for `lint` do not apply.
pub fn findings_in_samples(catalog: &Catalog, samples: &Samples) -> Vec<Finding> {
    samples::check_all(catalog, samples)
        .iter()
        .map(finding_for)
        .collect()
}

fn finding_for(fault: &SampleFault) -> Finding {
    let rule = if fault.is_certain {
        &invalid_example::RULE
    } else {
        &unchecked_example::RULE
    };
    rule.finding_in_sample(fault)
}

/// Turns what [`inspect`] found in a kind's file into findings.
fn findings_from_reading(kind: &Kind) -> Vec<Finding> {
    let mut findings = Vec::new();
    for note in &kind.origin.notes {
        let rule = rules::named(note.rule).expect("a rule made the note");
        let finding = rule.finding(kind, note.position, note.message.clone(), note.hint.clone());
        findings.push(finding.about(&note.version, &note.path));
    }
    findings
}

fn is_ignored(finding: &Finding, catalog: &Catalog, patterns: &[FieldPattern]) -> bool {
    let Some(kind) = catalog.get(finding.kind_key()) else {
        return false;
    };
    patterns
        .iter()
        .any(|pattern| pattern.applies_to(kind) && pattern.covers(&finding.path.names()))
}

/// Whether a version's page has no words at its top, from the CRD or from Go.
pub fn is_undescribed(kind: &Kind) -> bool {
    kind.versions
        .iter()
        .any(|version| !prose::has_words(version.schema.words()))
}

/// Whether the API server would certainly refuse the sample.
pub fn is_invalid(catalog: &Catalog, sample: &Sample) -> bool {
    samples::check(catalog, sample)
        .iter()
        .any(|fault| fault.is_certain)
}
