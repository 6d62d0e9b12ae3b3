//! Every reader meets `spec` and `status`, so they matter more than other fields.

use crate::lint::fields::{self, Next};
use crate::lint::finding::{Finding, Level};
use crate::lint::rule::{Check, Linted, Rule};

pub static RULE: Rule = Rule {
    id: "undescribed-section",
    level: Level::Error,
    summary: "spec or status has no description",
    check: Check::Loaded(check),
};

fn check(subject: &Linted<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for kind in subject.kinds() {
        fields::walk(kind, subject.ignored, |field| {
            if field.is_section() && !field.is_described() {
                findings.push(RULE.undescribed(field));
            }
            Next::PastItsFields
        });
    }
    findings
}
