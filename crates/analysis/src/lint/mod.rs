//! Finds missing descriptions, CRDs that Kubernetes will refuse, and stale samples.

mod advice;
mod cel;
mod coverage;
mod fields;
mod finding;
mod go_types;
mod rule;
mod rules;
mod samples;
mod settings;
mod written;

use crdbook_core::definition::{Objection, Written};
use crdbook_core::markdown::prose;
use crdbook_core::model::{Catalog, FieldPattern, Kind, Sample, Samples};
use crdbook_core::util::fingerprint::Fingerprint;
use foldhash::HashSet;
use rayon::prelude::*;

use rule::{Check, Linted};

pub use cel::Server;
pub use coverage::Coverage;
pub use finding::{Finding, InObject, Level, Renderer};
pub use rule::Rule;
pub use rules::RULES;
pub use rules::examples::{DEPRECATED as DEPRECATED_EXAMPLE, UNCHECKED as UNCHECKED_EXAMPLE};
pub(crate) use samples::violations;
pub use samples::{has_placeholder, is_foreign, unrendered, without_schema};
pub use settings::Settings;

/// Runs the rules that need a definition as it was written. The reader calls this for each part.
pub fn inspect(part: &Written<'_>) -> Vec<Objection> {
    if matches!(part, Written::Schema(schema) if written::is_plain(schema)) {
        debug_assert!(
            objections_to(part).is_empty(),
            "a rule objects to a plain field"
        );
        return Vec::new();
    }
    objections_to(part)
}

fn objections_to(part: &Written<'_>) -> Vec<Objection> {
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

/// Runs all rules on `catalog` and its channels. Errors come first, then in the order of the files.
///
/// Samples are judged against `everything` that was loaded, whether or not it is documented.
pub fn findings(
    catalog: &Catalog,
    everything: &Catalog,
    samples: &Samples,
    settings: &Settings,
    server: Server,
) -> Vec<Finding> {
    let in_samples = samples::check_all(everything, samples);
    let mut findings = in_one_set(catalog, in_samples, settings, server);

    // A channel repeats most of the main set, and so most of its faults.
    for channel in catalog.channels() {
        let own = channel.catalog.only(|kind| !catalog.holds(kind));
        let of_channel = in_one_set(&own, Vec::new(), settings, server);
        findings.extend(not_among(&findings, of_channel));
    }

    findings.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
    findings
}

fn in_one_set(
    catalog: &Catalog,
    in_samples: Vec<Finding>,
    settings: &Settings,
    server: Server,
) -> Vec<Finding> {
    let mut subject = Linted {
        catalog,
        ignored: &settings.ignore,
        found: in_samples,
    };
    let in_rules = cel::check_all(&subject, server);
    subject.found.extend(in_rules);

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
    findings
        .retain(|finding| finding.level != Level::Off && !is_ignored(finding, &settings.ignore));
    for finding in &mut findings {
        go_types::move_to_declaration(finding, catalog);
    }
    findings
}

fn not_among(known: &[Finding], mut findings: Vec<Finding>) -> Vec<Finding> {
    let known: HashSet<Fingerprint> = known.iter().map(Finding::apart_from_its_place).collect();
    findings.retain(|finding| !known.contains(&finding.apart_from_its_place()));
    findings
}

/// Runs only the rules on samples. The config's settings for `lint` do not apply.
pub fn findings_in_samples(catalog: &Catalog, samples: &Samples) -> Vec<Finding> {
    samples::check_all(catalog, samples)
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

fn is_ignored(finding: &Finding, patterns: &[FieldPattern]) -> bool {
    let covers =
        |pattern: &FieldPattern| pattern.covers_field_of(finding.kind_key(), &finding.path);
    patterns.iter().any(covers)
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
        .any(|finding| finding.rule == rules::examples::INVALID.id)
}
