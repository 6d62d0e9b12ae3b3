//! Fills in defaults, as the API server does before it validates.

use serde_json::{Map, Value};

use super::budget::{Budget, size_of};
use crate::model::{Keyword, Schema};

/// Defaults inside defaults multiply, so what they add is bounded by the size of the object.
const FIXED_ALLOWANCE: usize = 20_000;
const ALLOWANCE_PER_VALUE: usize = 1_000;
/// Kubernetes cannot store an object with this many values.
const LARGEST_ALLOWANCE: usize = 2_000_000;

/// Returns `None` if the defaults would add too many values.
pub fn with_defaults(schema: &Schema, value: &Value) -> Option<Value> {
    let allowance = FIXED_ALLOWANCE + ALLOWANCE_PER_VALUE * size_of(value);
    let room = Budget::new(allowance.min(LARGEST_ALLOWANCE));

    let mut value = value.clone();
    fill(schema, &mut value, &room);
    (!room.is_spent()).then_some(value)
}

fn fill(schema: &Schema, value: &mut Value, room: &Budget) {
    if room.is_spent() {
        return;
    }
    match (value, &schema.items) {
        (Value::Object(fields), _) => fill_object(schema, fields, room),
        (Value::Array(items), Some(item_schema)) => {
            for item in items {
                replace_null(item_schema, item, room);
                fill(item_schema, item, room);
            }
        }
        _ => {}
    }
}

fn fill_object(schema: &Schema, fields: &mut Map<String, Value>, room: &Budget) {
    // The server drops a null that the schema does not allow, unless a default takes its place.
    fields.retain(|name, field| {
        !field.is_null()
            || schema.for_key(name).is_none_or(|field_schema| {
                field_schema.flag(&Keyword::Nullable) || field_schema.has(&Keyword::Default)
            })
    });

    for (name, field_schema) in &schema.properties {
        if let Some(default) = field_schema.get(&Keyword::Default)
            && !fields.contains_key(name)
        {
            room.spend(size_of(default));
            fields.insert(name.clone(), default.clone());
        }
    }

    for (name, field) in fields {
        if let Some(field_schema) = schema.for_key(name) {
            replace_null(field_schema, field, room);
            fill(field_schema, field, room);
        }
    }
}

fn replace_null(schema: &Schema, value: &mut Value, room: &Budget) {
    if value.is_null()
        && !schema.flag(&Keyword::Nullable)
        && let Some(default) = schema.get(&Keyword::Default)
        && !room.is_spent()
    {
        room.spend(size_of(default));
        value.clone_from(default);
    }
}
