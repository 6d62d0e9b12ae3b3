//! Checks manifests against the schemas that they are for.

mod excerpts;
mod fault;
mod header;
mod kubernetes_kinds;

use std::cmp::Reverse;

use crdbook_core::diagnostic::Position;
use crdbook_core::known_types;
use crdbook_core::model::{
    Catalog, Completeness, FieldPath, Kind, Sample, Samples, Step, UnreadableSample, Version,
};
use crdbook_core::util::grouping::group_by;
use crdbook_core::util::text::count;
use crdbook_core::validate::{self, Budget, Cause, Violation};
use rayon::prelude::*;

use super::advice;

pub use excerpts::has_placeholder;
pub use fault::{SampleFault, Verdict};
pub use header::is_foreign;

use header::Match;

/// A fault that one sample has more often than this is reported once, with a count.
const MOST_SEPARATE_REPORTS: usize = 3;

const TEMPLATE_HINT: &str = "kubectl cannot read `{{ }}`, and the file is in no chart; \
    check what is made of it, and list the template under `excludeFiles`";

pub fn check_all(catalog: &Catalog, samples: &Samples) -> Vec<SampleFault> {
    let readable = samples.readable.par_iter();
    let mut faults: Vec<_> = readable
        .flat_map_iter(|sample| check(catalog, sample))
        .collect();
    for sample in &samples.unreadable {
        if let Some(set) = catalog.sets().find(|set| sample.concerns(set)) {
            faults.extend(check_unreadable(set, sample));
        }
    }
    faults
}

/// A sample may be meant for a channel. So the set that has the least against it judges it.
pub fn check(catalog: &Catalog, sample: &Sample) -> Vec<SampleFault> {
    let mut verdicts = Vec::new();
    let mut fault_in_header = None;
    for set in catalog.named_sets() {
        match header::find_version(set.value, sample) {
            Match::Version(kind, version) => {
                verdicts.push((set.channel, check_against(kind, version, sample)));
            }
            Match::Fault(fault) => fault_in_header = fault_in_header.or(Some(*fault)),
            Match::Foreign => {}
        }
    }

    let mildest = verdicts
        .into_iter()
        .min_by_key(|(_, faults)| gravity(faults));
    let Some((channel, mut faults)) = mildest else {
        return Vec::from_iter(fault_in_header);
    };
    if let Some(channel) = channel {
        for fault in &mut faults {
            fault.message += &format!(" (judged by the {channel} channel)");
        }
    }
    faults
}

/// Of two sets with as many faults, the one that follows the sample deeper knows it better.
fn gravity(faults: &[SampleFault]) -> (usize, Reverse<usize>) {
    let certain = || {
        faults
            .iter()
            .filter(|fault| fault.verdict == Verdict::Refused)
    };
    let number = certain().map(|fault| fault.count).sum();
    let depth = certain().map(|fault| fault.path.names().len()).sum();
    (number, Reverse(depth))
}

fn check_against(kind: &Kind, declared: &Version, sample: &Sample) -> Vec<SampleFault> {
    let version = &*known_types::as_installed(kind, declared);
    let budget = Budget::for_value(&sample.value);
    let mut violations = validate::manifest(kind, version, &sample.value, &budget);
    if sample.completeness == Completeness::Excerpt {
        violations.retain(|violation| !excerpts::excuses(violation, &sample.value));
    }
    if !kind.origin.defined_by.has_crd() {
        // Without a CRD, only the code that serves the kind knows what it fills in.
        violations.retain(|violation| !matches!(violation.cause, Cause::Absence));
    }

    let mut faults = Vec::new();
    for repeats in group_by(&violations, |violation| likeness(violation, version)) {
        if repeats.len() <= MOST_SEPARATE_REPORTS {
            faults.extend(
                repeats
                    .iter()
                    .map(|violation| fault_for(violation, sample, kind, version)),
            );
        } else {
            let mut fault = fault_for(repeats[0], sample, kind, version);
            fault.message += &format!(" (the same in {})", count(repeats.len() - 1, "more place"));
            fault.count = repeats.len();
            faults.push(fault);
        }
    }
    faults.extend(header::deprecation(sample, kind, declared));
    faults
}

/// Returns `None` for a template of a chart, which is no manifest yet.
fn check_unreadable(catalog: &Catalog, sample: &UnreadableSample) -> Option<SampleFault> {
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
    Some(SampleFault {
        verdict: if may_be_fine {
            Verdict::Unchecked
        } else {
            Verdict::Refused
        },
        file: error.file.clone()?,
        position: error.position.unwrap_or(Position::new(1, 1)),
        group: sample.group_among(catalog).unwrap_or_default().to_owned(),
        kind: String::new(),
        version: String::new(),
        path: FieldPath::default(),
        message: format!("this sample cannot be read: {}", error.message),
        help: hints.join("; "),
        count: 1,
    })
}

/// This is equal for violations that differ only in an index, a map's key or the offending value.
fn likeness<'a>(violation: &'a Violation, version: &Version) -> impl Ord + use<'a> {
    let is_unknown = matches!(violation.cause, Cause::UnknownField { .. });
    let unknown_key = violation.steps.last().filter(|_| is_unknown);
    (
        version.schema.path_of(&violation.steps),
        unknown_key,
        &violation.message,
    )
}

fn fault_for(
    violation: &Violation,
    sample: &Sample,
    kind: &Kind,
    version: &Version,
) -> SampleFault {
    let path = version.schema.path_of(&violation.steps);
    let message = format!("in this {}, {}", kind.name, violation.sentence());
    let help = advice::suggestion(violation, &version.schema, &sample.value)
        .unwrap_or_else(|| where_to_look(violation, &path, kind, &version.name));
    SampleFault {
        verdict: verdict_of(violation),
        group: kind.group.clone(),
        version: version.name.clone(),
        path,
        ..SampleFault::new(sample, &violation.steps, message, help)
    }
}

fn verdict_of(violation: &Violation) -> Verdict {
    if violation.is_certain {
        Verdict::Refused
    } else if violation.is_tolerated {
        Verdict::Doubtful
    } else {
        Verdict::Unchecked
    }
}

fn where_to_look(violation: &Violation, path: &FieldPath, kind: &Kind, version: &str) -> String {
    let declared = kind.version(version).map(|version| &version.schema);
    let is_declared = declared.is_some_and(|schema| schema.path_of(&violation.steps) == *path);

    if violation.steps.first().and_then(Step::key) == Some("metadata") {
        "see `kubectl explain pod.metadata`, which holds for every kind".to_owned()
    } else if !violation.is_certain {
        "try it with `kubectl create --dry-run=server`".to_owned()
    } else if kind.origin.defined_by.is_xrd() && !is_declared {
        format!("Crossplane adds `{path}`, and its manual describes that")
    } else if path.is_root() {
        format!("see `crdbook explain {}`", kind.singular)
    } else {
        format!("see `crdbook explain {}.{path}`", kind.singular)
    }
}
