//! Kubernetes reads a `pattern` as Go does, which has less than JavaScript or Perl.

use crdbook_core::definition::{Fault, Written};
use crdbook_core::validate::pattern;
use crdbook_core::yaml::Node;

use crate::lint::finding::Level;
use crate::lint::rule::{Check, Rule};
use crate::lint::written::branches;

pub static RULE: Rule = Rule {
    id: "invalid-pattern",
    level: Level::Error,
    summary: "A pattern is not in the syntax of RE2",
    check: Check::Written(check),
};

fn check(part: &Written<'_>) -> Vec<Fault> {
    match part {
        Written::Schema(written) if written.context.has_real_schemas() => {
            let branches = branches::below(written.node)
                .into_iter()
                .map(|branch| branch.node);
            branches
                .chain([written.node])
                .filter_map(check_pattern)
                .collect()
        }
        _ => Vec::new(),
    }
}

fn check_pattern(schema: &Node<'_>) -> Option<Fault> {
    let entry = schema.entry("pattern")?;
    let reason = pattern::fault_in(entry.value.as_str()?)?;
    Some(Fault::new(
        entry.position,
        format!("uses a pattern that Kubernetes refuses, since it {reason}"),
        "keep to RE2's syntax; say the rest with `maxLength`, `not` or a CEL rule",
    ))
}
