//! The rules on samples, one for each verdict.

use crate::lint::finding::{Finding, Level};
use crate::lint::rule::{Check, Linted, Rule};
use crate::lint::samples::Verdict;

/// People copy samples, so one that the API server refuses is worse than none.
pub static INVALID: Rule = Rule {
    id: "invalid-example",
    level: Level::Error,
    summary: "A sample manifest does not fit its schema",
    check: Check::Loaded(|subject| with_verdict(Verdict::Refused, subject)),
};

/// A check that crdbook could not evaluate must not pass for one that held.
pub static UNCHECKED: Rule = Rule {
    id: "unchecked-example",
    level: Level::Error,
    summary: "A sample manifest could not be judged",
    check: Check::Loaded(|subject| with_verdict(Verdict::Unchecked, subject)),
};

pub static DOUBTFUL: Rule = Rule {
    id: "doubtful-example",
    level: Level::Warning,
    summary: "A sample manifest has what is probably a slip",
    check: Check::Loaded(|subject| with_verdict(Verdict::Doubtful, subject)),
};

pub static DEPRECATED: Rule = Rule {
    id: "deprecated-example",
    level: Level::Warning,
    summary: "A sample manifest is of a deprecated version",
    check: Check::Loaded(|subject| with_verdict(Verdict::Deprecated, subject)),
};

pub fn rule_for(verdict: Verdict) -> &'static Rule {
    match verdict {
        Verdict::Refused => &INVALID,
        Verdict::Unchecked => &UNCHECKED,
        Verdict::Doubtful => &DOUBTFUL,
        Verdict::Deprecated => &DEPRECATED,
    }
}

fn with_verdict(verdict: Verdict, subject: &Linted<'_>) -> Vec<Finding> {
    let faults = subject.sample_faults.iter();
    faults
        .filter(|fault| fault.verdict == verdict)
        .map(|fault| rule_for(verdict).finding_in_sample(fault))
        .collect()
}
