//! The rules on samples. `samples` makes the findings of all four in one pass.

use crate::lint::finding::{Finding, Level};
use crate::lint::rule::{Check, Linted, Rule};

/// People copy samples, so one that the API server refuses is worse than none.
pub static INVALID: Rule = Rule {
    id: "invalid-example",
    level: Level::Error,
    summary: "A sample manifest does not fit its schema",
    check: Check::Loaded(|subject| findings_of(&INVALID, subject)),
};

/// A check that crdbook could not evaluate must not pass for one that held.
pub static UNCHECKED: Rule = Rule {
    id: "unchecked-example",
    level: Level::Error,
    summary: "A sample manifest could not be judged",
    check: Check::Loaded(|subject| findings_of(&UNCHECKED, subject)),
};

/// It may well be a slip, but the server would not refuse the sample for that.
pub static DOUBTFUL: Rule = Rule {
    id: "doubtful-example",
    level: Level::Warning,
    summary: "A sample manifest has what is probably a slip",
    check: Check::Loaded(|subject| findings_of(&DOUBTFUL, subject)),
};

pub static DEPRECATED: Rule = Rule {
    id: "deprecated-example",
    level: Level::Warning,
    summary: "A sample manifest is of a deprecated version",
    check: Check::Loaded(|subject| findings_of(&DEPRECATED, subject)),
};

fn findings_of(rule: &Rule, subject: &Linted<'_>) -> Vec<Finding> {
    let all = subject.in_samples.iter();
    all.filter(|finding| finding.rule == rule.id)
        .cloned()
        .collect()
}
