//! kubectl follows YAML 1.1, in which an unquoted `on`, `no` or `y` is a boolean.

use crdbook_core::definition::{Fault, Written, WrittenSchema};
use crdbook_core::model::Type;
use crdbook_core::yaml::{Data, Remark, RemarkKind};

use crate::lint::finding::Level;
use crate::lint::rule::{Check, Rule};

pub static RULE: Rule = Rule {
    id: "ambiguous-scalar",
    level: Level::Warning,
    summary: "An unquoted word is not read as a string",
    check: Check::Written(check),
};

fn check(part: &Written<'_>) -> Vec<Fault> {
    match part {
        Written::Key(Remark {
            position,
            key,
            kind: RemarkKind::Respelled { written },
        }) => {
            let predicate =
                format!("has the unquoted key `{written}`, which Kubernetes reads as `{key}`");
            vec![Fault::new(*position, predicate, quote_it(written))]
        }
        Written::Schema(written) if written.schema.declared_type == Some(Type::String) => {
            check_values(written)
        }
        _ => Vec::new(),
    }
}

/// Checks the `enum` and the `default` of a string.
fn check_values(string: &WrittenSchema<'_>) -> Vec<Fault> {
    let allowed = string.node.items_at(&["enum"]);

    let mut faults = Vec::new();
    for value in allowed.iter().chain(string.node.get("default")) {
        if let Data::Literal(_, written) = &value.data
            && !value.is_null()
        {
            let predicate = format!(
                "is a string, but Kubernetes reads the unquoted `{written}` as {}",
                value.describe()
            );
            faults.push(Fault::new(value.position, predicate, quote_it(written)));
        }
    }
    faults
}

fn quote_it(word: &str) -> String {
    format!("quote it: \"{word}\"")
}
