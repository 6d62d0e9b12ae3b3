//! An excerpt leaves things out on purpose, so only what it does say can be wrong.

use crdbook_core::model::{CelRule, Step, value_at};
use crdbook_core::validate::cel::{self, MentionedField};
use crdbook_core::validate::{Cause, Violation};
use regex::regex;
use serde_json::Value;

pub const SKIP_HINT: &str =
    "if that is on purpose, write `crdbook-skip` after the block's language";

/// Whether the text holds `<name>`, `...`, a shell's variable or a template's action.
pub fn has_placeholder(text: &str) -> bool {
    regex!(r"<[^<>\n]+>|\.\.\.|…|\$[{(A-Za-z_]|\{\{|@[A-Z_]+@").is_match(text)
}

/// Whether the violation might go away if the gaps and placeholders were filled in.
pub fn excuses(violation: &Violation, excerpt: &Value) -> bool {
    let mut keys = violation.steps.iter().filter_map(Step::key);
    let Some(value) = value_at(excerpt, &violation.steps) else {
        return true;
    };
    if keys.any(has_placeholder) {
        return true;
    }

    match &violation.cause {
        Cause::Absence => true,
        Cause::Cost | Cause::UnknownField { .. } => false,
        Cause::WrongType => is_only_placeholder(value),
        // The keys of an item may be left out too.
        Cause::Repeat => value.is_object() || holds_placeholder(value),
        Cause::Rule(rule) => holds_placeholder(value) || !sees_all_it_needs(rule, value),
        Cause::Value => holds_placeholder(value),
    }
}

/// Whether the value is nothing, or only something such as `<size>`, `[...]` or `{...}`.
fn is_only_placeholder(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => has_placeholder(text),
        Value::Array(items) => matches!(&items[..], [only] if *only == "..." || *only == "…"),
        Value::Object(fields) => fields.len() == 1 && fields.keys().all(|key| has_placeholder(key)),
        _ => false,
    }
}

fn holds_placeholder(value: &Value) -> bool {
    match value {
        Value::String(text) => text.is_empty() || has_placeholder(text),
        Value::Array(items) => items.iter().any(holds_placeholder),
        Value::Object(fields) => fields
            .iter()
            .any(|(key, field)| has_placeholder(key) || holds_placeholder(field)),
        _ => false,
    }
}

/// Whether no further field or item could change what the rule says.
fn sees_all_it_needs(rule: &CelRule, value: &Value) -> bool {
    if !value.is_object() {
        return !value.is_array();
    }
    cel::compile(rule).is_some_and(|program| {
        let mentions = &program.mentions;
        let deepest = mentions.deepest_fields();
        let mut fields = mentions.fields.iter();
        !mentions.whole_self && fields.all(|field| is_settled(field, &deepest, value))
    })
}

/// A list or a map may have more in it. An object is only the way to the fields that are named.
fn is_settled(field: &MentionedField, deepest: &[Vec<String>], holder: &Value) -> bool {
    let is_only_passed = !deepest.contains(&field.path);
    match value_at(holder, &Step::keys(&field.path)) {
        None | Some(Value::Null) => false,
        Some(Value::Array(_) | Value::Object(_)) => field.is_tested || is_only_passed,
        Some(_) => true,
    }
}
