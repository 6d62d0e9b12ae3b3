//! Checks manifests against the schemas that they are for.

mod excerpts;
mod header;
mod kubernetes_kinds;
mod stand_ins;

use std::cmp::Reverse;

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::known_types;
use crdbook_core::model::{
    Catalog, Completeness, DefinedBy, FieldPath, Kind, KindKey, Sample, Samples, Step,
    UnreadableSample, Version,
};
use crdbook_core::util::grouping::group_by;
use crdbook_core::util::text::{count, single_spaced};
use crdbook_core::validate::{self, Budget, Cause, Violation};
use rayon::prelude::*;

use super::advice;
use super::finding::{Finding, InObject, Level};
use super::rule::Rule;
use super::rules::examples::{DOUBTFUL, INVALID, UNCHECKED};

use header::Match;

pub use excerpts::has_placeholder;
pub use header::is_foreign;

/// A fault that one sample has more often than this is reported once, with a count.
const MOST_SEPARATE_REPORTS: usize = 3;

const TEMPLATE_HINT: &str = "kubectl cannot read `{{ }}`, and the file is in no chart; \
    check what is made of it, and list the template under `excludeFiles`";

pub fn check_all(catalog: &Catalog, samples: &Samples) -> Vec<Finding> {
    let readable = samples.readable.par_iter();
    let mut findings: Vec<_> = readable
        .flat_map_iter(|sample| check(catalog, sample))
        .collect();
    for sample in &samples.unreadable {
        if let Some(set) = catalog.sets().find(|set| sample.concerns(set)) {
            findings.extend(check_unreadable(set, sample));
        }
    }
    findings
}

/// A sample may be meant for a channel. So the set that has the least against it judges it.
pub fn check(catalog: &Catalog, sample: &Sample) -> Vec<Finding> {
    let mut verdicts = Vec::new();
    let mut finding_in_header = None;
    for set in catalog.named_sets() {
        match header::find_version(set.value, sample) {
            Match::Version(kind, version) => {
                verdicts.push((set.channel, check_against(kind, version, sample)));
            }
            Match::Fault(finding) => finding_in_header = finding_in_header.or(Some(*finding)),
            Match::Foreign => {}
        }
    }

    let mildest = verdicts
        .into_iter()
        .min_by_key(|(_, findings)| gravity(findings));
    let Some((channel, mut findings)) = mildest else {
        return Vec::from_iter(finding_in_header);
    };
    if let Some(channel) = channel {
        for finding in &mut findings {
            finding.message += &format!(" (judged by the {channel} channel)");
        }
    }
    findings
}

/// Of two sets with as many faults, the one that follows the sample deeper knows it better.
fn gravity(findings: &[Finding]) -> (usize, Reverse<usize>) {
    let certain = || findings.iter().filter(|finding| finding.rule == INVALID.id);
    let number = certain().map(|finding| finding.count).sum();
    let depth = certain().map(|finding| finding.path.depth()).sum();
    (number, Reverse(depth))
}

/// Lists what can be held against a sample. The version is as it is installed.
pub fn violations(kind: &Kind, version: &Version, sample: &Sample) -> Vec<Violation> {
    let budget = Budget::for_manifest(&sample.value);
    let mut violations = validate::manifest(kind, version, &sample.value, &budget);
    violations.extend(validate::in_open_fields(
        &version.schema,
        &sample.value,
        &budget,
    ));
    if sample.completeness == Completeness::Excerpt {
        violations.retain(|violation| !excerpts::excuses(violation, &sample.value));
    }
    if sample.is_completed_later {
        violations
            .retain(|violation| !stand_ins::excuse(violation, &version.schema, &sample.value));
    }
    if kind.origin.defined_by == DefinedBy::GoStruct {
        // Without a CRD, only the code that serves the kind knows what it fills in.
        violations.retain(|violation| !matches!(violation.cause, Cause::Absence));
    }

    violations
}

fn check_against(kind: &Kind, declared: &Version, sample: &Sample) -> Vec<Finding> {
    let version = &*known_types::as_installed(kind, declared);
    let violations = violations(kind, version, sample);

    // A finding in an open field names the fields that the pages show there.
    let version = &*version.with_open_fields_shown();
    let mut findings = Vec::new();
    for repeats in group_by(&violations, |violation| {
        apart_from_its_value(violation, version)
    }) {
        if repeats.len() <= MOST_SEPARATE_REPORTS {
            findings.extend(
                repeats
                    .iter()
                    .map(|violation| finding_for(violation, sample, kind, version)),
            );
        } else {
            let mut finding = finding_for(repeats[0], sample, kind, version);
            finding.message +=
                &format!(" (the same in {})", count(repeats.len() - 1, "more place"));
            finding.count = repeats.len();
            findings.push(finding);
        }
    }
    findings.extend(header::deprecation(sample, kind, declared));
    findings
}

/// Returns `None` for a template of a chart, which is no manifest yet.
fn check_unreadable(catalog: &Catalog, sample: &UnreadableSample) -> Option<Finding> {
    if sample.is_template_of_chart() {
        return None;
    }

    let is_excerpt = sample.completeness == Completeness::Excerpt;
    let error = &sample.error;
    let mut hints = error.hints.clone();
    if is_excerpt {
        hints.push(excerpts::SKIP_HINT.to_owned());
    } else if sample.is_template() {
        hints = vec![TEMPLATE_HINT.to_owned()];
    } else if hints.is_empty() {
        hints.push("check the indentation and the quotes here and just above".to_owned());
    }

    // It may be only a gap, a placeholder or an action that cannot be read.
    let may_be_fine = sample.is_template() || (is_excerpt && has_placeholder(&sample.text));
    let rule = if may_be_fine { &UNCHECKED } else { &INVALID };

    let kind = KindKey {
        group: sample.group_among(catalog).unwrap_or_default(),
        name: "",
    };
    let position = error.position.unwrap_or(Position::new(1, 1));
    let message = format!("this sample cannot be read: {}", error.message);
    Some(rule.finding_in_file(
        error.file.clone()?,
        position,
        kind,
        message,
        hints.join("; "),
    ))
}

/// Makes a finding of each overlay and chart that could not be rendered, and may have our kinds.
pub fn unrendered(catalog: &Catalog, samples: &Samples) -> Vec<Finding> {
    let all = samples.unrendered.iter();
    let ours = all.filter(|unit| unit.concerns_any_set_of(catalog));
    ours.filter_map(|unit| check_unrendered(&unit.error))
        .collect()
}

fn check_unrendered(error: &Diagnostic) -> Option<Finding> {
    let mut message = error.message.clone();
    if !error.quotation.is_empty() {
        message += &format!(": {}", single_spaced(&error.quotation));
    }
    let no_kind = KindKey {
        group: "",
        name: "",
    };
    let position = error.position.unwrap_or(Position::new(1, 1));
    let help = error.hints.join("; ");
    Some(UNCHECKED.finding_in_file(error.file.clone()?, position, no_kind, message, help))
}

/// Makes the finding that a sample [is foreign](is_foreign), for those to whom that is a failure.
pub fn without_schema(sample: &Sample) -> Finding {
    let api_version = sample.value["apiVersion"].as_str().unwrap_or_default();
    let message = format!("there is no schema for {api_version} {}", sample.kind);
    let help = if kubernetes_kinds::is_built_in(&sample.group, &sample.kind) {
        "name your version of Kubernetes with --kubernetes, or the key `kubernetes`"
    } else {
        "add its CRD with -f, or to the config's sources"
    };
    let finding =
        DOUBTFUL.finding_in_sample(sample, &Step::keys(["kind"]), message, help.to_owned());
    Finding {
        level: Level::Error,
        ..finding
    }
}

/// This is equal for violations that differ only in an index, a map's key or the offending value.
fn apart_from_its_value<'a>(violation: &'a Violation, version: &Version) -> impl Ord + use<'a> {
    let is_unknown = matches!(violation.cause, Cause::UnknownField { .. });
    let unknown_key = violation.steps.last().filter(|_| is_unknown);
    (
        version.schema.path_of(&violation.steps),
        unknown_key,
        &violation.message,
    )
}

fn finding_for(violation: &Violation, sample: &Sample, kind: &Kind, version: &Version) -> Finding {
    let path = version.schema.path_of(&violation.steps);
    let mut message = format!("in this {}, {}", kind.name, violation.sentence());
    if violation.is_in_open_field {
        message += " (the API server does not check this)";
    }
    let help = advice::suggestion(violation, &version.schema, &sample.value)
        .unwrap_or_else(|| where_to_look(violation, &path, kind, &version.name));
    Finding {
        group: kind.group.clone(),
        version: version.name.clone(),
        path,
        in_object: Some(InObject {
            check: violation.check(),
            ..InObject::of(sample, &violation.steps)
        }),
        ..rule_for(violation).finding_in_sample(sample, &violation.steps, message, help)
    }
}

fn rule_for(violation: &Violation) -> &'static Rule {
    if violation.is_certain {
        &INVALID
    } else if violation.is_tolerated {
        &DOUBTFUL
    } else {
        &UNCHECKED
    }
}

fn where_to_look(violation: &Violation, path: &FieldPath, kind: &Kind, version: &str) -> String {
    let declared = kind.version(version).map(|version| &version.schema);
    let is_declared = declared.is_some_and(|schema| schema.path_of(&violation.steps) == *path);

    if violation.steps.first().and_then(Step::key) == Some("metadata") {
        "see `kubectl explain pod.metadata`, which holds for every kind".to_owned()
    } else if !violation.is_certain && !violation.is_in_open_field {
        "try it with `kubectl create --dry-run=server`".to_owned()
    } else if kind.origin.defined_by.is_xrd() && !is_declared && !violation.is_in_open_field {
        format!("Crossplane adds `{path}`, and its manual describes that")
    } else if path.is_root() {
        format!("see `crdbook explain {}`", kind.singular)
    } else {
        format!("see `crdbook explain {}.{path}`", kind.singular)
    }
}
