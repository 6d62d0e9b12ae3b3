//! The rules on samples. `samples` makes the findings of all four in one pass.

use crate::lint::finding::Level;
use crate::lint::rule::{Check, Rule};

/// People copy samples, so one that the API server refuses is worse than none.
pub static INVALID: Rule = Rule {
    id: "invalid-example",
    level: Level::Error,
    summary: "A sample manifest does not fit its schema",
    check: Check::Loaded(|subject| subject.found_for(&INVALID)),
};

/// A check that crdbook could not evaluate must not pass for one that held.
pub static UNCHECKED: Rule = Rule {
    id: "unchecked-example",
    level: Level::Error,
    summary: "A sample manifest could not be judged",
    check: Check::Loaded(|subject| subject.found_for(&UNCHECKED)),
};

/// It may well be a slip, but the server would not refuse the sample for that.
pub static DOUBTFUL: Rule = Rule {
    id: "doubtful-example",
    level: Level::Warning,
    summary: "A sample manifest has what is probably a slip",
    check: Check::Loaded(|subject| subject.found_for(&DOUBTFUL)),
};

pub static DEPRECATED: Rule = Rule {
    id: "deprecated-example",
    level: Level::Warning,
    summary: "A sample manifest is of a deprecated version",
    check: Check::Loaded(|subject| subject.found_for(&DEPRECATED)),
};
