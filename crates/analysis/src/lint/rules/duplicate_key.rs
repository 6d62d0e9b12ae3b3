//! kubectl takes the last of two equal keys, and says nothing of the first.

use crdbook_core::definition::{Fault, Written};
use crdbook_core::yaml::{Remark, RemarkKind};

use crate::lint::finding::Level;
use crate::lint::rule::{Check, Rule};

pub static RULE: Rule = Rule {
    id: "duplicate-key",
    level: Level::Warning,
    summary: "A key is written twice, and the first is lost",
    check: Check::Written(check),
};

fn check(part: &Written<'_>) -> Vec<Fault> {
    let Written::Key(Remark {
        position,
        key,
        kind: RemarkKind::Duplicate { earlier_line },
    }) = part
    else {
        return Vec::new();
    };

    let predicate =
        format!("has the duplicate key `{key}`, so the one on line {earlier_line} is lost");
    vec![Fault::new(*position, predicate, "keep one of the two")]
}
