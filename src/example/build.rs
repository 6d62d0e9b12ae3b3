//! Builds a value for a schema from the bottom up, mending each level before the next.

use std::sync::LazyLock;

use serde_json::{Map, Value, json};

use super::{numbers, repair, strings};
use crate::memo::{Fingerprint, Memo};
use crate::model::{Keyword, Schema, Shared, Type};
use crate::validate;

/// Past this many values in one list or map, an example is no help to anyone. The warning says what is short.
const MOST_VALUES: usize = 2000;

/// Different `variant`s give different values where the schema allows, for lists whose items must differ.
pub fn value(schema: &Shared, name: &str, variant: usize) -> Value {
    static BUILT: LazyLock<Memo<Value>> = LazyLock::new(Memo::default);
    BUILT.get_or(Fingerprint::of(&(schema, name, variant)), || {
        let stated = [Keyword::Example, Keyword::Default].into_iter().filter_map(|keyword| schema.get(&keyword));
        let stated = stated
            .chain(schema.list(&Keyword::Enum))
            .filter(|value| !value.is_null() && (**value != "" || schema.list(&Keyword::Enum).len() == 1));
        let built = match schema.effective_type() {
            _ if schema.flag(&Keyword::IntOrString) => None,
            Some(Type::Array) => Some(list(schema, name)),
            Some(Type::Object) => Some(object(schema, name, variant)),
            None if schema.flag(&Keyword::EmbeddedResource) => Some(object(schema, name, variant)),
            _ => None,
        };
        match built {
            Some(built) => stated
                .filter(|value| is_valid(schema, value))
                .nth(variant)
                .cloned()
                .unwrap_or_else(|| mended(schema, built, name)),
            None => scalar(schema, name, stated.cloned().collect(), variant),
        }
    })
}

pub fn is_valid(schema: &Schema, value: &Value) -> bool {
    validate::value(schema, value).iter().all(|violation| !violation.is_certain)
}

fn mended(schema: &Schema, value: Value, name: &str) -> Value {
    let is_constrained = !schema.rules.is_empty() || schema.junctors().iter().any(|(_, branches)| !branches.is_empty());
    if is_constrained { repair::repair(schema, value, name, &|value| validate::value(schema, value)).0 } else { value }
}

fn scalar(schema: &Schema, name: &str, stated: Vec<Value>, variant: usize) -> Value {
    let mut seen = Vec::new();
    let mut fallback = None;
    for candidate in stated.into_iter().chain(scalar_candidates(schema, name)) {
        if !seen.contains(&candidate) && is_valid(schema, &candidate) {
            if seen.len() == variant {
                return candidate;
            }
            seen.push(candidate.clone());
        }
        fallback.get_or_insert(candidate);
    }
    seen.pop().or(fallback).unwrap_or_default()
}

/// Values of the right type, the most natural first. Not all of them are valid.
pub fn scalar_candidates<'a>(schema: &'a Schema, name: &'a str) -> Box<dyn Iterator<Item = Value> + 'a> {
    match schema.declared_type {
        _ if schema.flag(&Keyword::IntOrString)
            && schema.get(&Keyword::Pattern).is_some()
            && !name.to_lowercase().contains("port") =>
        {
            Box::new(strings::candidates(schema, name).chain(numbers::candidates(schema, name)))
        }
        _ if schema.flag(&Keyword::IntOrString) => {
            Box::new(numbers::candidates(schema, name).chain(strings::candidates(schema, name)))
        }
        Some(Type::Boolean) => Box::new([true, false].into_iter().map(Value::from)),
        Some(Type::Integer | Type::Number) => Box::new(numbers::candidates(schema, name)),
        Some(Type::String) => Box::new(strings::candidates(schema, name)),
        _ => Box::new(std::iter::once(json!({})).chain(strings::candidates(schema, name))),
    }
}

/// At least one member, unless the schema forbids it.
fn wanted_size(schema: &Schema, least: &Keyword, most: &Keyword) -> usize {
    schema.count(least).unwrap_or(0).max(1).min(schema.count(most).unwrap_or(usize::MAX))
}

fn weight(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(weight).sum(),
        Value::Object(fields) => fields.values().map(weight).sum(),
        Value::String(text) => text.len() / 100,
        _ => 0,
    }
}

fn list(schema: &Schema, name: &str) -> Value {
    let Some(item_schema) = &schema.items else { return json!([]) };
    let size = wanted_size(schema, &Keyword::MinItems, &Keyword::MaxItems)
        .min(MOST_VALUES / weight(&value(item_schema, name, 0)))
        .clamp(0, 200);
    (0..size).map(|index| item(schema, name, index)).collect()
}

/// An item that differs from those at other indices in the way that the list demands.
pub fn item(list: &Schema, name: &str, index: usize) -> Value {
    let Some(schema) = &list.items else { return Value::Null };
    let keys: Vec<_> = list
        .list(&Keyword::ListMapKeys)
        .iter()
        .filter_map(|key| Some((key.as_str()?, schema.property(key.as_str()?)?)))
        .collect();
    let mut item = value(schema, name, if keys.is_empty() { index } else { 0 });
    if let Some(fields) = item.as_object_mut().filter(|_| index > 0) {
        fields.extend(keys.into_iter().map(|(key, schema)| (key.to_owned(), value(schema, key, index))));
    }
    item
}

fn object(schema: &Schema, name: &str, variant: usize) -> Value {
    let mut fields = Map::new();
    if schema.flag(&Keyword::EmbeddedResource) {
        let stated = |key, usual: &str| {
            schema
                .property(key)
                .and_then(|field| field.get(&Keyword::Default).or(field.list(&Keyword::Enum).first()))
                .map_or(json!(usual), Value::clone)
        };
        let (api_version, kind) =
            if schema.property("spec").is_some() { ("example.com/v1", "Example") } else { ("v1", "ConfigMap") };
        fields
            .extend([("apiVersion".into(), stated("apiVersion", api_version)), ("kind".into(), stated("kind", kind))]);
    }
    let mut vary = variant;
    for required in &schema.required {
        match schema.property(required).or(schema.values.as_ref()) {
            _ if fields.contains_key(required) => {}
            Some(field) => {
                let built = value(field, &qualified(name, required), vary);
                // One differing field is enough to tell two items apart.
                if vary > 0 && built != value(field, &qualified(name, required), 0) {
                    vary = 0;
                }
                fields.insert(required.clone(), built);
            }
            None if schema.takes_any_key() => drop(fields.insert(required.clone(), json!("example"))),
            None => {}
        }
    }
    let least = match schema.values {
        Some(_) => wanted_size(schema, &Keyword::MinProperties, &Keyword::MaxProperties),
        None => schema.count(&Keyword::MinProperties).unwrap_or(0).max(if vary > 0 { fields.len() + 1 } else { 0 }),
    };
    let declared =
        schema.properties.iter().map(|(key, field)| (key.clone(), value(field, &qualified(name, key), vary)));
    let free = (0..200).filter(|_| schema.values.is_some() || schema.takes_any_key()).map(|index| {
        let key = map_key(name, index);
        let entry = schema
            .values
            .as_ref()
            .map_or(json!("value"), |values| value(values, if key == "cpu" { "cpu" } else { "value" }, 0));
        (key, entry)
    });
    let (mut more, mut room) = (declared.chain(free), MOST_VALUES);
    while fields.len() < least
        && let Some((key, field)) = more.next()
        && let Some(left) = room.checked_sub(weight(&field))
    {
        room = left;
        fields.entry(key).or_insert(field);
    }
    Value::Object(fields)
}

/// `name` says little alone, but under `secretRef` it is the name of a secret.
pub fn qualified(parent: &str, name: &str) -> String {
    if name == "name" && !parent.is_empty() && parent != "spec" { format!("{parent}Name") } else { name.to_owned() }
}

fn map_key(map_name: &str, index: usize) -> String {
    let lower = map_name.to_lowercase();
    let key = match lower.as_str() {
        "limits" | "requests" => "cpu",
        _ if lower.contains("label") || lower.contains("selector") => "app",
        _ => "key",
    };
    if index == 0 { key.to_owned() } else { format!("{key}{}", index + 1) }
}
