//! What several rules need in order to read a definition as it was written.

pub mod branches;
pub mod json_path;
pub mod unknown_keys;

use crdbook_core::definition::WrittenSchema;
use crdbook_core::known_types::builtin::SCHEMA_DETAILS;
use crdbook_core::model::Type;
use crdbook_core::yaml::{Data, MapEntry, Node};
use serde_json::{Map, Value};

/// The API server rejects these OpenAPI keywords in a CRD.
pub const REFUSED: [&str; 7] = [
    "$ref",
    "$schema",
    "id",
    "definitions",
    "dependencies",
    "patternProperties",
    "additionalItems",
];

/// Whether a field states only its type, a description and what it holds.
///
/// Most fields are like that, and no rule objects to them.
pub fn is_plain(written: &WrittenSchema<'_>) -> bool {
    let schema = written.schema;
    let Some(declared) = schema.declared_type else {
        return false;
    };

    let is_plain_entry = |entry: &MapEntry<'_>| match &*entry.key {
        "type" | "description" => entry.value.as_str().is_some(),
        "properties" | "additionalProperties" => declared == Type::Object,
        "items" => declared == Type::Array,
        _ => false,
    };
    // The reader keeps contents that it cannot use as keywords.
    let has_proper_contents =
        schema.keywords.is_empty() && (declared == Type::Array) == schema.items.is_some();
    !written.is_root() && has_proper_contents && written.node.entries().iter().all(is_plain_entry)
}

/// Returns a definition without the contents of its schemas, which are nearly all of its size.
pub fn without_schemas(node: &Node<'_>) -> Value {
    if let Some(items) = node.as_list() {
        return items.iter().map(without_schemas).collect();
    }
    let Some(entries) = node.as_map() else {
        return node.to_json();
    };

    let mut fields = Map::new();
    for entry in entries {
        let value = match &*entry.key {
            "openAPIV3Schema" => Map::new().into(),
            _ => without_schemas(&entry.value),
        };
        fields.insert(entry.key.to_string(), value);
    }
    fields.into()
}

/// Returns those keys of a schema that `SCHEMA_DETAILS` describes, or `None` if it has none.
pub fn details_of(schema: &Node<'_>) -> Option<Value> {
    let details: Map<String, Value> = schema
        .entries()
        .iter()
        .filter(|entry| SCHEMA_DETAILS.property(&entry.key).is_some())
        .map(|entry| (entry.key.to_string(), entry.value.to_json()))
        .collect();
    (!details.is_empty()).then(|| details.into())
}

/// Whether the server counts a key of a schema as set. For most keys, an empty value is none.
pub fn is_set(entry: &MapEntry<'_>) -> bool {
    const SET_BY_ANY_VALUE: [&str; 10] = [
        "$ref",
        "additionalItems",
        "additionalProperties",
        "default",
        "dependencies",
        "items",
        "not",
        "x-kubernetes-list-type",
        "x-kubernetes-map-type",
        "x-kubernetes-preserve-unknown-fields",
    ];

    let is_empty = match &entry.value.data {
        Data::List(items) => items.is_empty(),
        Data::Map(entries) => entries.is_empty(),
        _ => entry.value.as_bool() == Some(false) || entry.value.as_str() == Some(""),
    };
    !entry.value.is_null() && (!is_empty || SET_BY_ANY_VALUE.contains(&&*entry.key))
}
