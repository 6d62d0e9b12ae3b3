//! Checks the type, enum, bounds, length, pattern and format of a value, but not what it holds.

use serde_json::Value;

use super::formats::quantity::{Quantity, Unreadable};
use super::violation::{Cause, Violation};
use super::{formats, numbers, pattern};
use crate::model::{Keyword, Schema, Type};
use crate::util::text::count;

pub fn type_mismatch(schema: &Schema, value: &Value) -> Option<Violation> {
    if value.is_null() && schema.flag(&Keyword::Nullable) {
        return None;
    }

    let actual = type_of(value);
    let (fits, expected) = if schema.is_quantity() {
        (value.is_number() || value.is_string(), "number or string")
    } else if schema.flag(&Keyword::IntOrString) {
        (
            matches!(actual, Some(Type::Integer | Type::String)),
            "integer or string",
        )
    } else {
        match schema.declared_type? {
            Type::Number => (value.is_number(), "number"),
            declared => (actual == Some(declared), declared.name()),
        }
    };
    if fits {
        return None;
    }

    let found = actual.map_or("null", Type::name);
    let violation = if is_overlooked(schema, value) {
        Violation::tolerated(format!(
            "is a list, which the server lets pass, but must be of type {expected}"
        ))
    } else {
        Violation::certain(format!("must be of type {expected}")).found(found)
    };
    Some(violation.because(Cause::WrongType))
}

/// The server takes a list for a string that has a format, unless something else refuses it.
fn is_overlooked(schema: &Schema, value: &Value) -> bool {
    let has_format = schema
        .text(&Keyword::Format)
        .is_some_and(formats::is_checked_on_strings);
    let has_other_checks = schema.has(&Keyword::Enum) || !schema.rules.is_empty();
    value.is_array()
        && schema.declared_type == Some(Type::String)
        && has_format
        && !has_other_checks
}

/// Checks a value that has the right type.
pub fn check(schema: &Schema, value: &Value) -> Vec<Violation> {
    let mut violations = Vec::from_iter(check_enum(schema, value));
    match value {
        Value::String(text) => {
            violations.extend(check_length(schema, text));
            violations.extend(check_pattern(schema, text).map(|own| own.of(Keyword::Pattern)));
            violations.extend(check_format(schema, text).map(|own| own.of(Keyword::Format)));
            violations.extend(check_quantity(schema, text));
        }
        Value::Number(number) => violations.extend(numbers::check(schema, number)),
        _ => {}
    }
    violations
}

/// The server finds no null in an `enum`, even where one is listed.
fn check_enum(schema: &Schema, value: &Value) -> Option<Violation> {
    let listed = schema.list(&Keyword::Enum);
    if listed.is_empty() || (listed.contains(value) && !value.is_null()) {
        return None;
    }

    let allowed = listed.iter().filter(|allowed| !allowed.is_null());
    let choices: Vec<String> = allowed.map(Value::to_string).collect();
    let violation = Violation::certain(format!("must be one of {}", choices.join(", ")));
    Some(violation.of(Keyword::Enum).found(value.to_string()))
}

fn check_length(schema: &Schema, text: &str) -> Option<Violation> {
    let length = text.chars().count();
    let (keyword, message) = match (
        schema.count(&Keyword::MinLength),
        schema.count(&Keyword::MaxLength),
    ) {
        (Some(least), _) if length < least => (
            Keyword::MinLength,
            format!("must have at least {}", count(least, "character")),
        ),
        (_, Some(most)) if length > most => (
            Keyword::MaxLength,
            format!("must have at most {}", count(most, "character")),
        ),
        _ => return None,
    };
    Some(Violation::certain(message).of(keyword))
}

fn check_pattern(schema: &Schema, text: &str) -> Option<Violation> {
    let source = schema.text(&Keyword::Pattern)?;
    match pattern::compile(source) {
        Ok(matcher) if matcher.is_match(text) => None,
        Ok(_) => Some(Violation::certain(format!("must match `{source}`"))),
        Err(_) => Some(Violation::unchecked(format!(
            "has a pattern that crdbook cannot evaluate: `{source}`"
        ))),
    }
}

fn check_format(schema: &Schema, text: &str) -> Option<Violation> {
    let format = schema.text(&Keyword::Format)?;
    if formats::fits(format, text) {
        return None;
    }

    let message = format!("must have the format {format}");
    Some(if formats::is_checked_only_by_later_versions(format) {
        Violation::only_in_later_versions(&message)
    } else {
        Violation::certain(message)
    })
}

fn check_quantity(schema: &Schema, text: &str) -> Option<Violation> {
    let is_invalid =
        schema.is_quantity() && Quantity::parse(text.trim()).err() == Some(Unreadable::Invalid);
    is_invalid.then(|| {
        Violation::certain("must be a quantity such as 500m or 2Gi")
            .found(Value::from(text).to_string())
    })
}

/// A whole number past 64 bits is no integer to the server.
fn type_of(value: &Value) -> Option<Type> {
    match value {
        Value::Null => None,
        Value::Bool(_) => Some(Type::Boolean),
        Value::Number(number) if number.is_i64() => Some(Type::Integer),
        Value::Number(_) => Some(Type::Number),
        Value::String(_) => Some(Type::String),
        Value::Array(_) => Some(Type::Array),
        Value::Object(_) => Some(Type::Object),
    }
}
