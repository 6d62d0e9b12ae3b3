//! Turns the words of JSON Schema into those of a CRD, where the two differ.

use serde_json::json;

use crate::model::{Keyword, Schema, Type};
use crate::yaml::MapEntry;

/// These keys are about the file, or hold the schemas that references lead to.
const NOT_ABOUT_THE_VALUE: [&str; 6] = ["$schema", "$id", "id", "$comment", "$defs", "definitions"];

/// Reads a key that a CRD lacks or spells otherwise. Returns whether it was one.
pub fn read_key(entry: &MapEntry<'_>, schema: &mut Schema) -> bool {
    let mut add = |keyword, value| schema.keywords.push((keyword, value));
    let value = &entry.value;
    match &*entry.key {
        "const" => add(Keyword::Enum, json!([value.to_json()])),
        "examples" if let Some([first, ..]) = value.as_list() => {
            add(Keyword::Example, first.to_json());
        }
        "exclusiveMinimum" if value.to_json().is_number() => {
            add(Keyword::Minimum, value.to_json());
            add(Keyword::ExclusiveMinimum, true.into());
        }
        "exclusiveMaximum" if value.to_json().is_number() => {
            add(Keyword::Maximum, value.to_json());
            add(Keyword::ExclusiveMaximum, true.into());
        }
        "type" if let Some(names) = value.as_list() => {
            read_types(names.iter().filter_map(|name| name.as_str()), schema);
        }
        key => return NOT_ABOUT_THE_VALUE.contains(&key),
    }
    true
}

fn read_types<'a>(names: impl Iterator<Item = &'a str>, schema: &mut Schema) {
    let mut types = Vec::new();
    for name in names {
        match Type::named(name) {
            Some(known) => types.push(known),
            None if name == "null" => schema.keywords.push((Keyword::Nullable, true.into())),
            None => {}
        }
    }

    match types[..] {
        [only] => schema.declared_type = Some(only),
        _ if schema.any_of.is_empty() => {
            let branches = types.iter().map(|own| Schema::of_type(*own).share());
            schema.any_of = branches.collect();
        }
        _ => {}
    }
}

/// In JSON Schema, an object takes any further key unless it says otherwise.
pub fn finish(schema: &mut Schema) {
    let may_be_object = matches!(schema.declared_type, None | Some(Type::Object));
    // Without the patterns, crdbook cannot tell which other keys are right.
    if schema.has(&Keyword::named("patternProperties")) {
        schema.values = None;
        schema.remove(&Keyword::AdditionalProperties);
    }

    let says_what_else = schema.values.is_some()
        || schema.get(&Keyword::AdditionalProperties) == Some(&false.into());
    let is_bare_list = schema.declared_type == Some(Type::Array) && schema.items.is_none();
    if (may_be_object && !says_what_else) || is_bare_list {
        schema.remove(&Keyword::AdditionalProperties);
        schema.set(Keyword::PreserveUnknownFields, true.into());
    }
}
