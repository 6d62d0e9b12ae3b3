//! Converts JSON into CEL values, typed and named as Kubernetes presents them to a rule.

use std::collections::HashMap;

use cel::objects::Key;
use serde_json::{Map, Number, Value};

use super::{library, names};
use crate::model::{Keyword, Schema, Type};

/// There is no schema for a value inside a free-form object.
pub fn convert(schema: Option<&Schema>, value: &Value) -> cel::Value {
    match value {
        Value::Null => cel::Value::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => convert_number(schema, number),
        Value::String(text) => {
            convert_by_format(schema, text).unwrap_or_else(|| text.as_str().into())
        }
        Value::Array(items) => {
            let item_schema = schema.and_then(|schema| schema.items.as_deref());
            let items: Vec<cel::Value> = items
                .iter()
                .map(|item| convert(item_schema, item))
                .collect();
            items.into()
        }
        Value::Object(entries) if schema.is_some_and(|schema| schema.values.is_some()) => {
            convert_map(schema, entries)
        }
        Value::Object(fields) => convert_object(schema, fields),
    }
}

/// In a field of the type `number`, even a whole number is a double.
fn convert_number(schema: Option<&Schema>, number: &Number) -> cel::Value {
    let is_double = schema.is_some_and(|schema| schema.declared_type == Some(Type::Number));
    match number.as_i64() {
        Some(whole) if !is_double => whole.into(),
        _ => number.as_f64().unwrap_or_default().into(),
    }
}

fn convert_by_format(schema: Option<&Schema>, text: &str) -> Option<cel::Value> {
    match schema?.text(&Keyword::Format)? {
        "duration" => library::construct("duration", text),
        "date-time" => library::construct("timestamp", text),
        "date" => library::construct("timestamp", &format!("{text}T00:00:00Z")),
        _ => None,
    }
}

/// The keys of a map stay as they are.
fn convert_map(schema: Option<&Schema>, entries: &Map<String, Value>) -> cel::Value {
    let mut converted = HashMap::<Key, cel::Value>::with_capacity(entries.len());
    for (key, value) in entries {
        converted.insert(key.clone().into(), convert(schema_for(key, schema), value));
    }
    converted.into()
}

/// The names of an object's fields are escaped, and a field that is null counts as absent.
fn convert_object(schema: Option<&Schema>, fields: &Map<String, Value>) -> cel::Value {
    let mut converted = HashMap::<Key, cel::Value>::with_capacity(fields.len());
    for (name, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
        let field = convert(schema_for(name, schema), value);
        // Newer servers also know a field such as `namespace` by its plain name.
        if names::is_reserved(name) {
            converted.insert(name.clone().into(), field.clone());
        }
        converted.insert(names::escape(name).into(), field);
    }
    converted.into()
}

fn schema_for<'a>(key: &str, parent: Option<&'a Schema>) -> Option<&'a Schema> {
    Some(parent?.for_key(key)?)
}
