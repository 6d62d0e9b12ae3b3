//! Reads TOML into the values of JSON.

use serde_json::{Map, Value};

use crate::diagnostic::{Diagnostic, Position};

pub fn read(text: &str) -> Result<Map<String, Value>, Diagnostic> {
    let table: toml::Table = toml::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let before = &text[..text.floor_char_boundary(offset)];
        Diagnostic::error(error.message()).at(Position::after(before))
    })?;
    Ok(table
        .into_iter()
        .map(|(key, value)| (key, as_json(value)))
        .collect())
}

/// JSON has no dates, so each becomes a string.
fn as_json(value: toml::Value) -> Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) => number.into(),
        toml::Value::Boolean(flag) => flag.into(),
        toml::Value::Datetime(date) => date.to_string().into(),
        toml::Value::Array(items) => items.into_iter().map(as_json).collect(),
        toml::Value::Table(table) => table
            .into_iter()
            .map(|(key, value)| (key, as_json(value)))
            .collect(),
    }
}
