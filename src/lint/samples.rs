//! Checks the maintainer's sample manifests against the schemas that they are for.

use foldhash::HashMap;

use super::{Finding, default_level};
use crate::diagnostic::{Position, did_you_mean};
use crate::model::{
    Catalog, FieldPath, Kind, LintRule, Sample, Step, UnreadableSample, Version, field_path,
};
use crate::shapes;
use crate::text::count;
use crate::validate::{self, Budget, Violation};

/// A fault that one sample has more often than this is one finding.
const MOST_SEPARATE_FINDINGS: usize = 3;

pub fn check(catalog: &Catalog, sample: &Sample) -> Vec<Finding> {
    let Some(kind) = catalog.get((&sample.group, &sample.kind)) else {
        return unknown_kind(catalog, sample).into_iter().collect();
    };
    let Some(version) = kind
        .version(&sample.version)
        .filter(|version| version.served)
    else {
        let message = format!("{} is not served as {}", kind.name, sample.version);
        let help = format!("use {}", kind.api_version(kind.default_version()));
        return vec![wrong_header(sample, "apiVersion", message, help)];
    };

    let installed = shapes::as_installed(kind, version);
    let violations =
        validate::manifest(&installed, &sample.value, &Budget::for_value(&sample.value));

    let mut findings = Vec::new();
    for repeats in group_repeats(&violations, version) {
        if repeats.len() <= MOST_SEPARATE_FINDINGS {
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
    findings
}

/// A sample that does not parse is an error only if it names one of the catalog's groups.
pub fn check_unreadable(catalog: &Catalog, sample: &UnreadableSample) -> Option<Finding> {
    let mut groups = catalog.groups().map(|kinds| kinds[0].group.as_str());
    let group = groups.find(|group| sample.text.contains(&format!("{group}/")))?;
    if sample.is_template() {
        return None;
    }

    let error = &sample.error;
    let position = error.position.unwrap_or(Position::new(1, 1));
    Some(Finding {
        rule: LintRule::InvalidExample,
        level: default_level(LintRule::InvalidExample),
        file: error.file.clone()?,
        line: position.line,
        column: position.column,
        group: group.to_owned(),
        kind: String::new(),
        version: String::new(),
        path: FieldPath::default(),
        message: format!("this sample cannot be read: {}", error.message),
        help: error.hints.join("; "),
        count: 1,
    })
}

/// Samples come with Deployments and other projects' objects, so only a known group counts.
fn unknown_kind(catalog: &Catalog, sample: &Sample) -> Option<Finding> {
    let siblings = catalog.group(&sample.group);
    if siblings.is_empty() {
        return None;
    }
    let message = format!("{} has no kind {}", sample.group, sample.kind);
    let help = nearest(&sample.kind, siblings.iter().map(|kind| kind.name.as_str()));
    Some(wrong_header(sample, "kind", message, help))
}

/// Gathers the violations that differ only in a list's index, a map's key or the offending value.
fn group_repeats<'a>(violations: &'a [Violation], version: &Version) -> Vec<Vec<&'a Violation>> {
    let mut groups: Vec<Vec<&Violation>> = Vec::new();
    let mut group_numbers = HashMap::default();
    for violation in violations {
        let (path, _) = field_path(&version.schema, &violation.steps);
        let key = (path, unknown_key(violation, version), &violation.message);
        let number = *group_numbers.entry(key).or_insert(groups.len());
        if number == groups.len() {
            groups.push(Vec::new());
        }
        groups[number].push(violation);
    }
    groups
}

/// The last key of the violation, if the object that holds it declares fields but not this one.
fn unknown_key<'a>(violation: &'a Violation, version: &Version) -> Option<&'a str> {
    let Some((Step::Key(key), way_to_parent)) = violation.steps.split_last() else {
        return None;
    };
    let parent = version.schema.at_steps(way_to_parent)?;
    (!parent.properties.is_empty() && parent.property(key).is_none()).then_some(key)
}

fn finding_for(violation: &Violation, sample: &Sample, kind: &Kind, version: &Version) -> Finding {
    let rule = if violation.is_certain {
        LintRule::InvalidExample
    } else {
        LintRule::UncheckedExample
    };
    let (path, _) = field_path(&version.schema, &violation.steps);
    let message = format!("in this {}, {}", kind.name, violation.sentence());
    let help = help_for(violation, &path, kind, version);
    Finding {
        path,
        ..finding(rule, sample, &violation.steps, message, help)
    }
}

fn help_for(violation: &Violation, path: &FieldPath, kind: &Kind, version: &Version) -> String {
    if let Some(key) = unknown_key(violation, version)
        && let Some(parent) = version.schema.field_at(&path.names())
    {
        return nearest(key, parent.fields().iter().map(|(name, _)| name.as_str()));
    }

    if matches!(violation.steps.first(), Some(Step::Key(key)) if key == "metadata") {
        "see `kubectl explain pod.metadata`, which holds for every kind".to_owned()
    } else if !violation.is_certain {
        "try it with `kubectl create --dry-run=server`".to_owned()
    } else if path.is_root() {
        format!("see `crdbook explain {}`", kind.singular)
    } else {
        format!("see `crdbook explain {}.{path}`", kind.singular)
    }
}

fn wrong_header(sample: &Sample, key: &str, message: String, help: String) -> Finding {
    finding(
        LintRule::InvalidExample,
        sample,
        &[Step::Key(key.to_owned())],
        message,
        help,
    )
}

fn finding(
    rule: LintRule,
    sample: &Sample,
    steps: &[Step],
    message: String,
    help: String,
) -> Finding {
    let position = sample.outline.locate(steps);
    Finding {
        rule,
        level: default_level(rule),
        file: sample.file.as_str().into(),
        line: position.line,
        column: position.column,
        group: sample.group.clone(),
        kind: sample.kind.clone(),
        version: sample.version.clone(),
        path: FieldPath::default(),
        message,
        help,
        count: 1,
    }
}

fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    did_you_mean(typed, names).unwrap_or_else(|| "bring the sample in line with the CRD".to_owned())
}
