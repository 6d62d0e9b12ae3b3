//! What `lint` finds in a definition.

use serde_json::Value;

use crdbook_analysis::lint::{self, Finding, Settings};
use crdbook_core::model::{Catalog, Samples};
use crdbook_testing::{read_definitions, yaml};

use super::spaced;

pub const CRD_FILE: &str = "crds/widget.yaml";

/// Lints a definition with the usual settings, and returns a [`report`].
#[track_caller]
pub fn findings(crd: &Value) -> String {
    findings_in_text(&yaml(crd), "{}")
}

/// `settings` is the `lint` section of a config.
#[track_caller]
pub fn findings_in_text(text: &str, settings: &str) -> String {
    report(&lint_all(&inspected(text), settings), &[(CRD_FILE, text)])
}

/// Reads definitions as `lint` does, which shows each part to the rules.
#[track_caller]
pub fn inspected(text: &str) -> Catalog {
    let reading = read_definitions(CRD_FILE, text, lint::inspect);
    assert_eq!(reading.errors, []);
    assert!(reading.incomplete.is_empty(), "a definition is incomplete");
    Catalog::new(reading.kinds)
}

pub fn lint_all(catalog: &Catalog, settings: &str) -> Vec<Finding> {
    let settings: Settings = serde_yaml::from_str(settings).unwrap();
    lint::findings(
        catalog,
        catalog,
        &Samples::default(),
        &settings,
        lint::Server::Usual,
    )
}

/// Returns a block for each finding. Its line is quoted if `files` has that name with its text.
pub fn report(findings: &[Finding], files: &[(&str, &str)]) -> String {
    let mut report = String::new();
    for finding in findings {
        report += &spaced(&[
            finding.level.name(),
            finding.rule,
            &finding.kind,
            &finding.version,
            finding.path.as_str(),
        ]);
        if finding.count != 1 {
            report += &format!(" ({} times)", finding.count);
        }
        report += &format!("\n  {}\n", finding.message);

        if let Some((name, text)) = files.iter().find(|(name, _)| **name == *finding.file) {
            let line = text.lines().nth(finding.line as usize - 1).unwrap();
            let place = format!("{name}:{}:{}", finding.line, finding.column);
            report += &format!("  at {place}: {:.60}\n", line.trim());
        }
        report += &format!("  help: {}\n", finding.help);
    }
    report
}
