//! Inside a list or a map, and in an XRD, a misspelt key is dropped and nobody says so.

use crdbook_core::definition::{Fault, Written};

use crate::lint::finding::Level;
use crate::lint::rule::{Check, Rule};
use crate::lint::written::unknown_keys;

pub static RULE: Rule = Rule {
    id: "ignored-key",
    level: Level::Warning,
    summary: "A key of a schema is unknown, and has no effect",
    check: Check::Written(check),
};

fn check(part: &Written<'_>) -> Vec<Fault> {
    match part {
        Written::Schema(written) if written.drops_unknown_keys() => {
            unknown_keys::of_schema(written)
        }
        _ => Vec::new(),
    }
}
