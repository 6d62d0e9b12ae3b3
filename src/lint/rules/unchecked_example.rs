//! A check that crdbook could not evaluate must not pass for one that held.

use crate::lint::finding::{Finding, Level};
use crate::lint::rule::{Check, Rule, Subject};

pub static RULE: Rule = Rule {
    id: "unchecked-example",
    level: Level::Warning,
    summary: "A rule could not be checked against a sample manifest",
    check: Check::Loaded(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let uncertain = subject
        .sample_faults
        .iter()
        .filter(|fault| !fault.is_certain);
    uncertain
        .map(|fault| RULE.finding_in_sample(fault))
        .collect()
}
