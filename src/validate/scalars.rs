//! Checks the type, enum, bounds, length, pattern and format of a value, but not what it holds.

use std::cmp::Ordering;

use serde_json::{Number, Value};

use super::{Violation, formats, pattern};
use crate::model::{Keyword, Schema, Type};
use crate::text::count;

pub fn type_mismatch(schema: &Schema, value: &Value) -> Option<Violation> {
    let actual = type_of(value);
    let (fits, expected) = if schema.flag(&Keyword::IntOrString) {
        (
            matches!(actual, Some(Type::Integer | Type::String)),
            "integer or string",
        )
    } else {
        match schema.effective_type()? {
            Type::Number => (value.is_number(), "number"),
            declared => (actual == Some(declared), declared.name()),
        }
    };
    if fits {
        return None;
    }
    let found = Some(actual.map_or("null", Type::name).to_owned());
    Some(Violation {
        found,
        ..Violation::certain(format!("must be of type {expected}"))
    })
}

/// Checks a value that has the right type.
pub fn check(schema: &Schema, value: &Value) -> Vec<Violation> {
    let mut violations = Vec::new();

    let allowed = schema.list(&Keyword::Enum);
    if !allowed.is_empty() && !allowed.contains(value) {
        let choices: Vec<String> = allowed.iter().map(Value::to_string).collect();
        let violation = Violation::certain(format!("must be one of {}", choices.join(", ")));
        violations.push(Violation {
            found: Some(value.to_string()),
            ..violation
        });
    }

    match value {
        Value::String(text) => {
            violations.extend(check_length(schema, text));
            violations.extend(check_pattern(schema, text));
            violations.extend(check_format(schema, text));
        }
        Value::Number(number) => violations.extend(
            check_number(schema, number)
                .into_iter()
                .map(Violation::certain),
        ),
        _ => {}
    }
    violations
}

fn check_length(schema: &Schema, text: &str) -> Vec<Violation> {
    let length = text.chars().count();
    let mut violations = Vec::new();
    if let Some(least) = schema
        .count(&Keyword::MinLength)
        .filter(|least| length < *least)
    {
        violations.push(Violation::certain(format!(
            "must have at least {}",
            count(least, "character")
        )));
    }
    if let Some(most) = schema
        .count(&Keyword::MaxLength)
        .filter(|most| length > *most)
    {
        violations.push(Violation::certain(format!(
            "must have at most {}",
            count(most, "character")
        )));
    }
    violations
}

fn check_pattern(schema: &Schema, text: &str) -> Option<Violation> {
    let source = schema.text(&Keyword::Pattern)?;
    match pattern::compile(source) {
        Some(regex) if regex.is_match(text) => None,
        Some(_) => Some(Violation::certain(format!("must match `{source}`"))),
        None => Some(Violation::unchecked(format!(
            "has a pattern that crdbook cannot evaluate: `{source}`"
        ))),
    }
}

fn check_format(schema: &Schema, text: &str) -> Option<Violation> {
    let format = schema.text(&Keyword::Format)?;
    match formats::fits(format, text) {
        Some(true) => None,
        Some(false) => Some(Violation::certain(format!("must have the format {format}"))),
        None => Some(Violation::unchecked(format!(
            "has a format that crdbook cannot evaluate: `{format}`"
        ))),
    }
}

/// Returns a message for each fault.
fn check_number(schema: &Schema, value: &Number) -> Vec<String> {
    let mut messages = Vec::new();

    if let Some(least) = schema.get(&Keyword::Minimum).and_then(Value::as_number) {
        let order = compare(value, least);
        match schema.flag(&Keyword::ExclusiveMinimum) {
            true if order.is_le() => messages.push(format!("must be greater than {least}")),
            false if order.is_lt() => messages.push(format!("must be at least {least}")),
            _ => {}
        }
    }
    if let Some(most) = schema.get(&Keyword::Maximum).and_then(Value::as_number) {
        let order = compare(value, most);
        match schema.flag(&Keyword::ExclusiveMaximum) {
            true if order.is_ge() => messages.push(format!("must be less than {most}")),
            false if order.is_gt() => messages.push(format!("must be at most {most}")),
            _ => {}
        }
    }
    if let Some(step) = schema.get(&Keyword::MultipleOf).and_then(Value::as_number)
        && !is_multiple(value, step)
    {
        messages.push(format!("must be a multiple of {step}"));
    }

    let is_past_32_bits = value
        .as_i128()
        .is_some_and(|whole| i32::try_from(whole).is_err());
    if schema.text(&Keyword::Format) == Some("int32") && is_past_32_bits {
        messages.push("must fit in 32 bits".to_owned());
    }
    messages
}

/// Exact for whole numbers, however large.
pub fn compare(a: &Number, b: &Number) -> Ordering {
    match (a.as_i128(), b.as_i128()) {
        (Some(a), Some(b)) => a.cmp(&b),
        _ => a
            .as_f64()
            .partial_cmp(&b.as_f64())
            .unwrap_or(Ordering::Equal),
    }
}

pub fn is_multiple(value: &Number, step: &Number) -> bool {
    if let (Some(value), Some(step)) = (value.as_i128(), step.as_i128()) {
        return value.checked_rem(step) == Some(0);
    }
    let ratio = value.as_f64().unwrap_or_default() / step.as_f64().unwrap_or_default();
    (ratio - ratio.round()).abs() < 1e-9
}

fn type_of(value: &Value) -> Option<Type> {
    match value {
        Value::Null => None,
        Value::Bool(_) => Some(Type::Boolean),
        Value::Number(number) => Some(if number.is_f64() {
            Type::Number
        } else {
            Type::Integer
        }),
        Value::String(_) => Some(Type::String),
        Value::Array(_) => Some(Type::Array),
        Value::Object(_) => Some(Type::Object),
    }
}
