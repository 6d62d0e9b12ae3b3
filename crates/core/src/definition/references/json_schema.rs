//! Turns the words of JSON Schema into those of a CRD, where the two differ.

use serde_json::json;

use crate::model::{Junctor, Keyword, Schema, Type};
use crate::yaml::{MapEntry, Node};

/// Whether a key says nothing about the value, or only holds the schemas that references lead to.
pub fn is_about_the_file(key: &str) -> bool {
    ["$schema", "$id", "id", "$comment", "$defs", "definitions"].contains(&key)
}

/// In the place of a schema, `true` takes every value and `false` none.
pub fn of_flag(takes_all: bool) -> Schema {
    Schema {
        not: (!takes_all).then(|| Schema::default().share()),
        ..Schema::any_value()
    }
}

/// Returns the branches of a junctor if they are no choice, but together describe one value.
///
/// That is so for an `allOf` that adds fields to a type, and for an `anyOf` of one type and null.
pub fn parts_of_one_schema<'n, 'a>(
    junctor: Junctor,
    branches: &'n [Node<'a>],
) -> Option<Vec<&'n Node<'a>>> {
    let has_fields = |own: &Node<'_>| own.get("$ref").or(own.get("properties")).is_some();
    // A null counts as a field that is left out, so it needs no branch.
    let others = Vec::from_iter(
        branches
            .iter()
            .filter(|own| own.text_at(&["type"]) != Some("null")),
    );

    let are_parts = match junctor {
        Junctor::AllOf => branches.iter().any(has_fields),
        Junctor::AnyOf | Junctor::OneOf => others.len() == 1,
        Junctor::Not => false,
    };
    are_parts.then_some(others)
}

/// Adds to a schema what the keys beside a reference to it say. Where both have a word, theirs counts.
pub fn extended(mut base: Schema, own: Schema) -> Schema {
    for (keyword, value) in own.keywords {
        base.set(keyword, value);
    }
    for (name, field) in own.properties {
        base.set_property(&name, field);
    }
    base.require(own.required);
    base.rules.extend(own.rules);
    base.all_of.extend(own.all_of);

    if !own.description.is_empty() {
        base.description = own.description;
    }
    if !own.any_of.is_empty() {
        base.any_of = own.any_of;
    }
    if !own.one_of.is_empty() {
        base.one_of = own.one_of;
    }
    base.declared_type = own.declared_type.or(base.declared_type);
    base.items = own.items.or(base.items);
    base.values = own.values.or(base.values);
    base.not = own.not.or(base.not);
    base
}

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
        _ => return false,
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
    // Each part of the schema was finished by itself, and another may have closed it since.
    schema.remove(&Keyword::PreserveUnknownFields);
    schema.declared_type = schema.effective_type();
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
