//! People copy samples, so one that the API server refuses is worse than none.

use crate::lint::finding::{Finding, Level};
use crate::lint::rule::{Check, Rule, Subject};

pub static RULE: Rule = Rule {
    id: "invalid-example",
    level: Level::Error,
    summary: "A sample manifest does not fit its schema",
    check: Check::Loaded(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let certain = subject
        .sample_faults
        .iter()
        .filter(|fault| fault.is_certain);
    certain.map(|fault| RULE.finding_in_sample(fault)).collect()
}
