//! Defaulting, which the API server does before it validates.

use serde_json::Value;

use crate::model::{Keyword, Schema};

/// Defaults inside defaults multiply, so stop at some point. No real object comes near it.
const MOST_VALUES: usize = 20_000;

pub fn with_defaults(schema: &Schema, value: &Value) -> Value {
    let mut value = value.clone();
    apply(schema, &mut value, &mut { MOST_VALUES });
    value
}

fn apply(schema: &Schema, value: &mut Value, budget: &mut usize) {
    let Some(left) = budget.checked_sub(1) else { return };
    *budget = left;
    match value {
        Value::Object(fields) => {
            let schema_of = |name: &str| schema.property(name).or(schema.values.as_ref());
            fields.retain(|name, field| {
                !field.is_null() || schema_of(name).is_none_or(|field| field.flag(&Keyword::Nullable))
            });
            for (name, field) in &schema.properties {
                if let Some(default) = field.get(&Keyword::Default).filter(|_| !fields.contains_key(name)) {
                    fields.insert(name.clone(), default.clone());
                }
            }
            for (name, field) in fields {
                schema_of(name).into_iter().for_each(|schema| apply(schema, field, budget));
            }
        }
        Value::Array(items) => {
            schema.items.iter().for_each(|schema| items.iter_mut().for_each(|item| apply(schema, item, budget)))
        }
        _ => {}
    }
}
