//! The checks on a value that need no look inside it: type, enum, bounds, length, pattern and format.

use std::cmp::Ordering;

use serde_json::{Number, Value};

use super::{formats, pattern};
use crate::model::{Keyword, Schema, Type};
use crate::text::count;

pub fn type_mismatch(schema: &Schema, value: &Value) -> Option<String> {
    let actual = type_of(value);
    let (fits, expected) = match schema.effective_type() {
        _ if schema.flag(&Keyword::IntOrString) => {
            (matches!(actual, Some(Type::Integer | Type::String)), "integer or string")
        }
        Some(Type::Number) => (value.is_number(), "number"),
        Some(declared) => (actual == Some(declared), declared.name()),
        None => return None,
    };
    (!fits).then(|| format!("must be of type {expected}, not {}", actual.map_or("null", Type::name)))
}

/// `report` takes a message, and whether the fault is certain.
pub fn check(schema: &Schema, value: &Value, report: &mut impl FnMut(String, bool)) {
    let allowed = schema.list(&Keyword::Enum);
    if !allowed.is_empty() && !allowed.contains(value) {
        report(
            format!(
                "must be one of {}, not {value}",
                allowed.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
            ),
            true,
        );
    }
    match value {
        Value::String(text) => string(schema, text, report),
        Value::Number(value) => number(schema, value, &mut |message| report(message, true)),
        _ => {}
    }
}

fn string(schema: &Schema, text: &str, report: &mut impl FnMut(String, bool)) {
    let length = text.chars().count();
    if let Some(least) = schema.count(&Keyword::MinLength).filter(|least| length < *least) {
        report(format!("must have at least {}", count(least, "character")), true);
    }
    if let Some(most) = schema.count(&Keyword::MaxLength).filter(|most| length > *most) {
        report(format!("must have at most {}", count(most, "character")), true);
    }
    if let Some(source) = schema.text(&Keyword::Pattern) {
        match pattern::compile(source) {
            Some(regex) if regex.is_match(text) => {}
            Some(_) => report(format!("must match `{source}`"), true),
            None => report(format!("has a pattern that crdbook cannot evaluate: `{source}`"), false),
        }
    }
    if let Some(format) = schema.text(&Keyword::Format) {
        match formats::fits(format, text) {
            Some(true) => {}
            Some(false) => report(format!("must have the format {format}"), true),
            None => report(format!("has a format that crdbook cannot evaluate: `{format}`"), false),
        }
    }
}

fn number(schema: &Schema, value: &Number, fail: &mut impl FnMut(String)) {
    let bounds = [
        (Keyword::Minimum, Keyword::ExclusiveMinimum, Ordering::Less, ["at least", "greater than"]),
        (Keyword::Maximum, Keyword::ExclusiveMaximum, Ordering::Greater, ["at most", "less than"]),
    ];
    for (keyword, exclusive, outside, words) in bounds {
        let Some(bound) = schema.get(&keyword).and_then(Value::as_number) else { continue };
        let (order, exclusive) = (compare(value, bound), schema.flag(&exclusive));
        if order == outside || exclusive && order == Ordering::Equal {
            fail(format!("must be {} {bound}", words[usize::from(exclusive)]));
        }
    }
    if let Some(step) =
        schema.get(&Keyword::MultipleOf).and_then(Value::as_number).filter(|step| !is_multiple(value, step))
    {
        fail(format!("must be a multiple of {step}"));
    }
    if schema.text(&Keyword::Format) == Some("int32")
        && value.as_i128().is_some_and(|whole| i32::try_from(whole).is_err())
    {
        fail("must fit in 32 bits".to_owned());
    }
}

/// Exact for whole numbers, however large.
pub fn compare(a: &Number, b: &Number) -> Ordering {
    match (a.as_i128(), b.as_i128()) {
        (Some(a), Some(b)) => a.cmp(&b),
        _ => a.as_f64().partial_cmp(&b.as_f64()).unwrap_or(Ordering::Equal),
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
        Value::Number(number) => Some(if number.is_f64() { Type::Number } else { Type::Integer }),
        Value::String(_) => Some(Type::String),
        Value::Array(_) => Some(Type::Array),
        Value::Object(_) => Some(Type::Object),
    }
}
