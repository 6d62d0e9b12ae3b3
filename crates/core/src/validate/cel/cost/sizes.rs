//! How large the server expects a value to get, by its schema.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::model::{Keyword, Schema, Type};

/// Without a bound, a value may fill a whole request.
const REQUEST_BYTES: u64 = 3 * 1024 * 1024;
/// This much fits between a pair of quotes or brackets.
const CONTENT_BYTES: u64 = REQUEST_BYTES - 2;
const BYTES_PER_CHARACTER: u64 = 4;

/// One step into a schema.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Field(String),
    Items,
    Values,
}

/// The way from the root of a version to one of its schemas.
pub type Place = Vec<Part>;

/// Bounds to assume in place of those that the schema states.
pub type Bounds = BTreeMap<Place, u64>;

/// The keyword that limits the size of a value, and what the schema says for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub keyword: Keyword,
    pub stated: Option<u64>,
}

impl Bound {
    /// Returns `None` for a value whose size is settled by its type, format or enum.
    pub fn of(schema: &Schema) -> Option<Self> {
        let keyword = match schema.declared_type {
            _ if schema.flag(&Keyword::IntOrString) => Keyword::MaxLength,
            Some(Type::Array) => Keyword::MaxItems,
            Some(Type::Object) if takes_further_keys(schema) => Keyword::MaxProperties,
            Some(Type::String) if !has_settled_length(schema) => Keyword::MaxLength,
            _ => return None,
        };
        let stated = schema.get(&keyword).and_then(Value::as_i64);
        Some(Self {
            keyword,
            stated: stated.map(|stated| u64::try_from(stated).unwrap_or(0)),
        })
    }
}

fn takes_further_keys(schema: &Schema) -> bool {
    schema.values.is_some() || schema.has(&Keyword::AdditionalProperties)
}

fn has_settled_length(string: &Schema) -> bool {
    match string.text(&Keyword::Format) {
        Some("duration" | "date" | "date-time") => true,
        Some("byte") => false,
        _ => !string.has(&Keyword::MaxLength) && !string.list(&Keyword::Enum).is_empty(),
    }
}

/// Returns the most items, entries or bytes of a value. Numbers and objects count as empty.
pub fn largest_size(schema: &Schema, bound: Option<u64>) -> u64 {
    if schema.flag(&Keyword::IntOrString) {
        return longest_text(bound);
    }
    match (schema.declared_type, &schema.items, &schema.values) {
        (Some(Type::String), ..) => longest_string(schema, bound),
        (Some(Type::Array), Some(items), _) => {
            bound.unwrap_or_else(|| CONTENT_BYTES / (fewest_bytes(items) + ",".len() as u64))
        }
        (Some(Type::Object), _, Some(values)) => {
            const BYTES_AROUND_A_VALUE: u64 = 6;
            bound.unwrap_or_else(|| CONTENT_BYTES / (fewest_bytes(values) + BYTES_AROUND_A_VALUE))
        }
        _ => 0,
    }
}

fn longest_string(schema: &Schema, bound: Option<u64>) -> u64 {
    let allowed = schema.list(&Keyword::Enum);
    match schema.text(&Keyword::Format) {
        Some("duration" | "date-time") => 32,
        Some("date") => 12,
        Some("byte") => bound.unwrap_or(CONTENT_BYTES),
        _ if bound.is_none() && !allowed.is_empty() => {
            let lengths = allowed.iter().filter_map(Value::as_str).map(str::len);
            lengths.max().unwrap_or(0) as u64
        }
        _ => longest_text(bound),
    }
}

fn longest_text(bound: Option<u64>) -> u64 {
    bound.map_or(CONTENT_BYTES, |characters| {
        characters.saturating_mul(BYTES_PER_CHARACTER)
    })
}

/// Returns how many values of this schema a request can hold.
pub fn most_in_one_request(schema: &Schema) -> u64 {
    REQUEST_BYTES / (fewest_bytes(schema) + 1)
}

/// Returns the length of the shortest JSON that the server takes a value to need.
fn fewest_bytes(schema: &Schema) -> u64 {
    const EMPTY: u64 = 2;
    const BYTES_AROUND_A_FIELD: u64 = 4;

    match schema.declared_type {
        _ if schema.flag(&Keyword::IntOrString) => 1,
        Some(Type::Integer | Type::Number) => 1,
        Some(Type::Boolean) => 4,
        Some(Type::String) => match schema.text(&Keyword::Format) {
            Some("duration") => 3,
            Some("date") => 12,
            Some("date-time") => 21,
            _ => EMPTY,
        },
        Some(Type::Object) if schema.values.is_none() => {
            let mut bytes = EMPTY;
            for name in &schema.required {
                if let Some(field) = schema.property(name)
                    && is_visible(field)
                    && !field.has(&Keyword::Default)
                {
                    bytes += name.len() as u64 + BYTES_AROUND_A_FIELD + fewest_bytes(field);
                }
            }
            bytes
        }
        _ => EMPTY,
    }
}

/// Whether rules can see the value, which needs a type for it and for what it holds.
fn is_visible(schema: &Schema) -> bool {
    let element = schema.items.as_ref().or(schema.values.as_ref());
    schema.flag(&Keyword::IntOrString)
        || (schema.declared_type.is_some() && element.is_none_or(|element| is_visible(element)))
}
