//! JSON into CEL values, typed and named as Kubernetes presents them to a rule.

use std::collections::HashMap;

use cel::objects::Key;
use serde_json::Value;

use super::library;
use crate::model::{Keyword, Schema, Type};

const ESCAPES: [(&str, &str); 4] = [
    ("__", "__underscores__"),
    (".", "__dot__"),
    ("-", "__dash__"),
    ("/", "__slash__"),
];
const RESERVED: [&str; 21] = [
    "true",
    "false",
    "null",
    "in",
    "as",
    "break",
    "const",
    "continue",
    "else",
    "for",
    "function",
    "if",
    "import",
    "let",
    "loop",
    "package",
    "namespace",
    "return",
    "var",
    "void",
    "while",
];

pub fn convert(schema: Option<&Schema>, value: &Value) -> cel::Value {
    match value {
        Value::Null => cel::Value::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => match number.as_i64() {
            Some(whole)
                if schema.is_none_or(|schema| schema.declared_type != Some(Type::Number)) =>
            {
                whole.into()
            }
            _ => number.as_f64().unwrap_or_default().into(),
        },
        Value::String(text) => match schema.and_then(|schema| schema.text(&Keyword::Format)) {
            Some("duration") => library::construct("duration", text),
            Some("date-time") => library::construct("timestamp", text),
            Some("date") => library::construct("timestamp", &format!("{text}T00:00:00Z")),
            _ => None,
        }
        .unwrap_or_else(|| text.as_str().into()),
        Value::Array(items) => {
            let item_schema = schema.and_then(|schema| schema.items.as_deref());
            items
                .iter()
                .map(|item| convert(item_schema, item))
                .collect::<Vec<_>>()
                .into()
        }
        Value::Object(fields) => {
            let map_values = schema.and_then(|schema| schema.values.as_deref());
            let mut converted = HashMap::<Key, cel::Value>::with_capacity(fields.len());
            for (name, field) in fields
                .iter()
                .filter(|(_, field)| !field.is_null() || map_values.is_some())
            {
                let field = convert(
                    schema
                        .and_then(|schema| schema.property(name))
                        .map(|field| &**field)
                        .or(map_values),
                    field,
                );
                if map_values.is_some() || RESERVED.contains(&name.as_str()) {
                    converted.insert(name.clone().into(), field.clone());
                }
                if map_values.is_none() {
                    converted.insert(escape(name).into(), field);
                }
            }
            converted.into()
        }
    }
}

fn escape(name: &str) -> String {
    if RESERVED.contains(&name) {
        return format!("__{name}__");
    }
    ESCAPES
        .iter()
        .fold(name.to_owned(), |name, (plain, escaped)| {
            if name.contains(plain) {
                name.replace(plain, escaped)
            } else {
                name
            }
        })
}

pub fn unescape(identifier: &str) -> String {
    let reserved = identifier
        .strip_prefix("__")
        .and_then(|rest| rest.strip_suffix("__"))
        .filter(|word| RESERVED.contains(word));
    reserved.map_or_else(
        || {
            ESCAPES
                .iter()
                .rev()
                .fold(identifier.to_owned(), |name, (plain, escaped)| {
                    name.replace(escaped, plain)
                })
        },
        str::to_owned,
    )
}
