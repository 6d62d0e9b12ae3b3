//! Checks the maintainer's sample manifests against the schemas that they are for.

use std::sync::Arc;

use crate::diagnostic::{Position, did_you_mean};
use crate::grouping::group_by;
use crate::model::{Catalog, FieldPath, Kind, Sample, Samples, Step, UnreadableSample, Version};
use crate::shapes;
use crate::text::count;
use crate::validate::{self, Budget, Violation};

/// A fault that one sample has more often than this is reported once, with a count.
const MOST_SEPARATE_REPORTS: usize = 3;

/// Something that is wrong with a sample, or that could not be checked.
pub struct SampleFault {
    /// This is false where crdbook could not evaluate a check.
    pub is_certain: bool,
    pub file: Arc<str>,
    pub position: Position,
    pub group: String,
    pub kind: String,
    pub version: String,
    pub path: FieldPath,
    pub message: String,
    pub help: String,
    /// How many places have the same fault.
    pub count: usize,
}

impl SampleFault {
    fn new(sample: &Sample, steps: &[Step], message: String, help: String) -> Self {
        Self {
            is_certain: true,
            file: sample.file.as_str().into(),
            position: sample.outline.locate(steps),
            group: sample.group.clone(),
            kind: sample.kind.clone(),
            version: sample.version.clone(),
            path: FieldPath::default(),
            message,
            help,
            count: 1,
        }
    }
}

pub fn check_all(catalog: &Catalog, samples: &Samples) -> Vec<SampleFault> {
    let mut faults = Vec::new();
    for sample in &samples.readable {
        faults.extend(check(catalog, sample));
    }
    for sample in &samples.unreadable {
        faults.extend(check_unreadable(catalog, sample));
    }
    faults
}

pub fn check(catalog: &Catalog, sample: &Sample) -> Vec<SampleFault> {
    let Some(kind) = catalog.get(sample.kind_key()) else {
        return unknown_kind(catalog, sample).into_iter().collect();
    };
    let Some(version) = kind
        .version(&sample.version)
        .filter(|version| version.served)
    else {
        return vec![unserved_version(kind, sample)];
    };

    let installed = shapes::as_installed(kind, version);
    let budget = Budget::for_value(&sample.value);
    let violations = validate::manifest(&installed, &sample.value, &budget);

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
    faults
}

/// A sample that does not parse is at fault only if it names one of the catalog's groups.
fn check_unreadable(catalog: &Catalog, sample: &UnreadableSample) -> Option<SampleFault> {
    let group = catalog
        .groups()
        .find(|group| sample.text.contains(&format!("{}/", group.name)))?;
    if sample.is_template() {
        return None;
    }

    let error = &sample.error;
    Some(SampleFault {
        is_certain: true,
        file: error.file.clone()?,
        position: error.position.unwrap_or(Position::new(1, 1)),
        group: group.name.to_owned(),
        kind: String::new(),
        version: String::new(),
        path: FieldPath::default(),
        message: format!("this sample cannot be read: {}", error.message),
        help: error.hints.join("; "),
        count: 1,
    })
}

/// Samples come with Deployments and other projects' objects, so only a known group counts.
fn unknown_kind(catalog: &Catalog, sample: &Sample) -> Option<SampleFault> {
    let siblings = catalog.group(&sample.group)?.kinds;
    let message = format!("{} has no kind {}", sample.group, sample.kind);
    let help = nearest(&sample.kind, siblings.iter().map(|kind| kind.name.as_str()));
    Some(SampleFault::new(
        sample,
        &[Step::Key("kind".to_owned())],
        message,
        help,
    ))
}

fn unserved_version(kind: &Kind, sample: &Sample) -> SampleFault {
    let message = format!("{} is not served as {}", kind.name, sample.version);
    let help = format!("use {}", kind.api_version(kind.default_version()));
    SampleFault::new(sample, &[Step::Key("apiVersion".to_owned())], message, help)
}

/// This is equal for violations that differ only in an index, a map's key or the offending value.
fn likeness<'a>(violation: &'a Violation, version: &Version) -> impl Ord + use<'a> {
    let path = version.schema.path_of(&violation.steps);
    (path, unknown_key(violation, version), &violation.message)
}

/// Returns the violation's last key, if the object that holds it declares fields but not this one.
fn unknown_key<'a>(violation: &'a Violation, version: &Version) -> Option<&'a str> {
    let (last, way_to_parent) = violation.steps.split_last()?;
    let key = last.key()?;
    let parent = version.schema.at_steps(way_to_parent)?;
    (!parent.properties.is_empty() && parent.property(key).is_none()).then_some(key)
}

fn fault_for(
    violation: &Violation,
    sample: &Sample,
    kind: &Kind,
    version: &Version,
) -> SampleFault {
    let path = version.schema.path_of(&violation.steps);
    let message = format!("in this {}, {}", kind.name, violation.sentence());
    let help = help_for(violation, &path, kind, version);
    SampleFault {
        is_certain: violation.is_certain,
        path,
        ..SampleFault::new(sample, &violation.steps, message, help)
    }
}

fn help_for(violation: &Violation, path: &FieldPath, kind: &Kind, version: &Version) -> String {
    if let Some(key) = unknown_key(violation, version)
        && let Some(parent) = version.schema.field_at(&path.names())
    {
        return nearest(key, parent.fields().iter().map(|(name, _)| name.as_str()));
    }

    if violation.steps.first().and_then(Step::key) == Some("metadata") {
        "see `kubectl explain pod.metadata`, which holds for every kind".to_owned()
    } else if !violation.is_certain {
        "try it with `kubectl create --dry-run=server`".to_owned()
    } else if path.is_root() {
        format!("see `crdbook explain {}`", kind.singular)
    } else {
        format!("see `crdbook explain {}.{path}`", kind.singular)
    }
}

fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    did_you_mean(typed, names).unwrap_or_else(|| "bring the sample in line with the CRD".to_owned())
}
