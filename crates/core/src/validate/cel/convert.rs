//! Converts JSON into CEL values, typed as Kubernetes presents them to a rule.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE;
use chrono::NaiveTime;
use serde_json::{Number, Value as Json};

use super::value::{List, ListType, Map, Value};
use crate::model::{Keyword, Schema, Type};
use crate::validate::formats::time;

/// There is no schema for a value inside a free-form object.
pub fn convert(schema: Option<&Schema>, json: &Json) -> Value {
    match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => convert_number(schema, number),
        Json::String(text) => convert_text(schema, text).unwrap_or(Value::Unreadable),
        Json::Array(items) => {
            let item_schema = schema.and_then(|schema| schema.items.as_deref());
            let items = items.iter().map(|item| convert(item_schema, item));
            List::of_type(schema.map_or(ListType::Atomic, list_type), items.collect())
        }
        Json::Object(fields) => convert_object(schema, fields).into(),
    }
}

/// In a field of the type `number`, even a whole number is a double.
fn convert_number(schema: Option<&Schema>, number: &Number) -> Value {
    let is_double = schema.is_some_and(|schema| schema.declared_type == Some(Type::Number));
    match number.as_i64() {
        Some(whole) if !is_double => Value::Int(whole),
        _ => Value::Double(number.as_f64().unwrap_or_default()),
    }
}

fn convert_text(schema: Option<&Schema>, text: &str) -> Option<Value> {
    let only_text = schema.filter(|schema| !schema.flag(&Keyword::IntOrString));
    Some(
        match only_text.and_then(|schema| schema.text(&Keyword::Format)) {
            Some("duration") => Value::Duration(time::lenient_duration(text)?),
            Some("date-time") => Value::Timestamp(time::timestamp(text)?),
            Some("date") => {
                let midnight = time::date(text)?.and_time(NaiveTime::MIN);
                Value::Timestamp(midnight.and_utc().fixed_offset())
            }
            // The server decodes with the alphabet for URLs here, so `+` and `/` fail.
            Some("byte") => Value::Bytes(decode_base_64(text)?.into()),
            _ => text.into(),
        },
    )
}

/// Unlike Rust, Go does not mind spare bits at the end.
fn decode_base_64(text: &str) -> Option<Vec<u8>> {
    let config = URL_SAFE.config().with_decode_allow_trailing_bits(true);
    let engine = base64::engine::GeneralPurpose::new(&base64::alphabet::URL_SAFE, config);
    engine.decode(text).ok()
}

fn list_type(schema: &Schema) -> ListType {
    match schema.text(&Keyword::ListType) {
        Some("set") => ListType::Set,
        Some("map") => ListType::Map {
            keys: schema.list_map_keys().map(Value::from).collect(),
        },
        _ => ListType::Atomic,
    }
}

fn convert_object(schema: Option<&Schema>, fields: &serde_json::Map<String, Json>) -> Map {
    let is_map = schema.is_some_and(|schema| schema.values.is_some());

    let mut entries = Vec::with_capacity(fields.len());
    // To a rule, a field that is null is absent. An entry of a map is not.
    for (name, field) in fields
        .iter()
        .filter(|(_, field)| is_map || !field.is_null())
    {
        let field_schema = schema.and_then(|schema| schema.for_key(name));
        let value = convert(field_schema.map(|shared| &**shared), field);
        entries.push((name.as_str().into(), value));
    }

    if is_map {
        Map::new(entries)
    } else {
        Map::object(entries)
    }
}
