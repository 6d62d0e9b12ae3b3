//! The maintainer's sample manifests, against the schemas that they are for.

use super::{Finding, default_level};
use crate::diagnostic::did_you_mean;
use crate::model::{Catalog, FieldPath, LintRule, Sample, Step, field_path};
use crate::validate::{self, Violation};
use crate::{shapes, yaml};

pub fn check(catalog: &Catalog, sample: &Sample) -> Vec<Finding> {
    let finding = |rule, steps: &[Step], path, message, help| {
        let documents =
            yaml::Chunk { text: &sample.document, lines_before: sample.lines_before }.parse().unwrap_or_default();
        let object = documents.iter().flat_map(|document| document.root.objects()).nth(sample.index);
        let position = object.map(|object| object.locate(steps)).unwrap_or_default();
        let (file, group, kind, version) =
            (sample.file.as_str().into(), sample.group.clone(), sample.kind.clone(), sample.version.clone());
        Finding {
            rule,
            level: default_level(rule),
            file,
            line: position.line,
            column: position.column,
            group,
            kind,
            version,
            path,
            message,
            help,
            count: 1,
        }
    };
    let wrong = |key: &str, message, help| {
        vec![finding(LintRule::InvalidExample, &[Step::Key(key.to_owned())], FieldPath::default(), message, help)]
    };

    let siblings: Vec<_> =
        catalog.kinds().iter().filter(|kind| kind.group == sample.group).map(|kind| kind.name.as_str()).collect();
    let Some(kind) = catalog.get((&sample.group, &sample.kind)) else {
        // Samples come with Deployments and other projects' objects.
        return if siblings.is_empty() {
            Vec::new()
        } else {
            wrong("kind", format!("{} has no kind {}", sample.group, sample.kind), nearest(&sample.kind, siblings))
        };
    };
    let Some(version) = kind.version(&sample.version).filter(|version| version.served) else {
        return wrong(
            "apiVersion",
            format!("{} is not served as {}", kind.name, sample.version),
            format!("use {}", kind.api_version(kind.default_version())),
        );
    };
    let report = |violation: Violation| {
        let (path, ends_on_field) = field_path(&version.schema, &violation.steps);
        let subject = violation.subject();
        let help = match (violation.steps.last(), version.schema.field_at(&path.names())) {
            (Some(Step::Key(key)), Some(parent)) if !ends_on_field && !parent.fields().is_empty() => {
                nearest(key, parent.fields().iter().map(|(name, _)| name.as_str()))
            }
            _ if subject.starts_with("`metadata") => {
                "see `kubectl explain pod.metadata`, which holds for every kind".to_owned()
            }
            _ if !violation.is_certain => "try it with `kubectl create --dry-run=server`".to_owned(),
            _ => format!("see `crdbook explain {}`", format!("{}.{path}", kind.singular).trim_end_matches('.')),
        };
        let rule = if violation.is_certain { LintRule::InvalidExample } else { LintRule::UncheckedExample };
        finding(rule, &violation.steps, path, format!("in this {}, {subject} {}", kind.name, violation.message), help)
    };
    validate::manifest(&shapes::as_installed(kind, version), &sample.value).into_iter().map(report).collect()
}

fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    did_you_mean(typed, names).unwrap_or_else(|| "bring the sample in line with the CRD".to_owned())
}
