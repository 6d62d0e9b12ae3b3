//! Finds missing descriptions, CRDs that Kubernetes will refuse, and stale samples.

mod descriptions;
mod samples;
mod sizes;

use std::sync::Arc;

use serde::Serialize;

use crate::config::{self, Level};
use crate::diagnostic::Position;
use crate::model::{Catalog, FieldPath, Kind, LintRule, Sample, Samples};

pub use descriptions::{Coverage, coverage, undescribed_kinds};

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub rule: LintRule,
    pub level: Level,
    pub file: Arc<str>,
    pub line: u32,
    pub column: u32,
    pub group: String,
    pub kind: String,
    pub version: String,
    pub path: FieldPath,
    pub message: String,
    pub help: String,
    /// How many fields this finding stands for.
    pub count: usize,
}

impl Finding {
    fn new(rule: LintRule, kind: &Kind, position: Position, message: String, help: String) -> Self {
        Self {
            rule,
            level: default_level(rule),
            file: kind.origin.file.clone(),
            line: position.line,
            column: position.column,
            group: kind.group.clone(),
            kind: kind.name.clone(),
            version: String::new(),
            path: FieldPath::default(),
            message,
            help,
            count: 1,
        }
    }

    fn about(self, version: &str, path: &FieldPath) -> Self {
        Self {
            version: version.to_owned(),
            path: path.clone(),
            ..self
        }
    }
}

pub fn is_invalid(catalog: &Catalog, sample: &Sample) -> bool {
    samples::check(catalog, sample)
        .iter()
        .any(|finding| finding.rule == LintRule::InvalidExample)
}

pub fn default_level(rule: LintRule) -> Level {
    if rule.is_error_by_default() {
        Level::Error
    } else {
        Level::Warning
    }
}

/// Errors first, and then in the order of the files. Samples are judged against `everything` that was loaded.
pub fn findings(
    catalog: &Catalog,
    everything: &Catalog,
    samples: &Samples,
    settings: &config::Lint,
) -> Vec<Finding> {
    let mut findings = descriptions::check(catalog, &settings.ignore);
    for kind in catalog.kinds() {
        findings.extend(sizes::check(kind));
        let notes = kind.origin.notes.iter();
        findings.extend(notes.map(|note| {
            Finding::new(
                note.rule,
                kind,
                note.position,
                note.message.clone(),
                note.hint.clone(),
            )
            .about(&note.version, &note.path)
        }));
    }
    findings.extend(
        samples
            .readable
            .iter()
            .flat_map(|sample| samples::check(everything, sample)),
    );
    findings.extend(
        samples
            .unreadable
            .iter()
            .filter_map(|sample| samples::check_unreadable(everything, sample)),
    );
    findings.retain_mut(|finding| {
        finding.level = settings
            .rules
            .get(&finding.rule)
            .copied()
            .unwrap_or(finding.level);
        let kind = everything.get((&finding.group, &finding.kind));
        let is_ignored = kind.is_some_and(|kind| {
            settings
                .ignore
                .iter()
                .any(|pattern| pattern.applies_to(kind) && pattern.covers(&finding.path.names()))
        });
        finding.level != Level::Off && !is_ignored
    });
    findings.sort_by(|a, b| {
        (a.level, &a.file, a.line, a.column).cmp(&(b.level, &b.file, b.line, b.column))
    });
    findings
}
