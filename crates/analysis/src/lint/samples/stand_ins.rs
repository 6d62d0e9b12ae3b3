//! A value that Flux substitutes, or that SOPS decrypts, cannot be wrong yet.

use crdbook_core::model::{CelRule, Schema, Step, stand_in, value_at};
use crdbook_core::validate::{Cause, Violation, cel};
use serde_json::Value;

/// Whether the violation might go away once the real values are in.
pub fn excuse(violation: &Violation, root: &Schema, manifest: &Value) -> bool {
    let steps = &violation.steps;
    let mut texts = steps
        .iter()
        .filter_map(Step::key)
        .chain(violation.found.as_deref());
    if texts.any(stand_in::is_in_text) {
        return true;
    }
    let Some(value) = value_at(manifest, steps) else {
        return false;
    };

    match &violation.cause {
        Cause::UnknownField { .. } | Cause::Repeat => false,
        _ if value.is_string() => holds_any(value),
        Cause::Rule(rule) => reads_any(rule, value),
        // Of a list or an object itself, only a junctor looks at the values inside.
        Cause::Value | Cause::Absence => {
            let schema = root.at_steps(steps);
            schema.is_some_and(|own| own.branches().next().is_some()) && holds_any(value)
        }
        Cause::WrongType | Cause::Cost => false,
    }
}

fn holds_any(value: &Value) -> bool {
    stand_in::count_in(value) > 0
}

fn reads_any(rule: &CelRule, value: &Value) -> bool {
    let Some(program) = cel::compile(rule) else {
        return false;
    };
    let mentions = &program.mentions;
    if mentions.whole_self || !value.is_object() {
        return holds_any(value);
    }

    // An object that is only the way to other fields may hold anything beside them.
    let read = mentions.deepest_fields();
    read.iter().any(|path| is_at(path, value))
}

/// The names pass through lists without a mark.
fn is_at(names: &[String], value: &Value) -> bool {
    match (names, value) {
        ([_, ..], Value::Array(items)) => items.iter().any(|item| is_at(names, item)),
        ([first, rest @ ..], Value::Object(fields)) => {
            fields.get(first).is_some_and(|field| is_at(rest, field))
        }
        _ => holds_any(value),
    }
}
