//! The rules on what CEL costs and needs. `lint::cel` makes the findings of all three in one pass.

use crate::lint::finding::Level;
use crate::lint::rule::{Check, Rule};

pub static TOO_COSTLY: Rule = Rule {
    id: "too-costly-rule",
    level: Level::Error,
    summary: "Kubernetes refuses a CEL rule for its estimated cost",
    check: Check::Loaded(|subject| subject.found_for(&TOO_COSTLY)),
};

pub static TOO_NEW: Rule = Rule {
    id: "too-new-rule",
    level: Level::Error,
    summary: "A CEL rule needs a later version of Kubernetes",
    check: Check::Loaded(|subject| subject.found_for(&TOO_NEW)),
};

pub static DOUBTFUL: Rule = Rule {
    id: "doubtful-rule",
    level: Level::Warning,
    summary: "A CEL rule may need a later version of Kubernetes",
    check: Check::Loaded(|subject| subject.found_for(&DOUBTFUL)),
};
