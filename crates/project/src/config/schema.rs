//! The JSON Schema of the config, with which an editor completes and checks it.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

use super::Config;

/// Returns the schema as the text of a file.
pub fn json_schema_text() -> String {
    format!("{:#}\n", json_schema())
}

/// Makes the schema from the config's own types, so that it knows exactly their keys.
fn json_schema() -> Value {
    let mut settings = SchemaSettings::draft07()
        .with_transform(RecursiveTransform(allow_short_forms))
        .with_transform(RecursiveTransform(tidy_annotations));
    settings.inline_subschemas = true;

    let mut schema = settings.into_generator().into_root_schema_for::<Config>();
    schema.insert("title".to_owned(), super::FILE_NAME.into());
    schema.to_value()
}

/// Says where the config has a key of this name, as in "under `site`".
pub(super) fn places_of(key: &str) -> Vec<String> {
    let schema = json_schema();
    let top_level = &schema["properties"];

    let mut places = Vec::new();
    if top_level.get(key).is_some() {
        places.push("outside any section".to_owned());
    }
    for (name, section) in top_level.as_object().into_iter().flatten() {
        if section["properties"].get(key).is_some() {
            places.push(format!("under `{name}`"));
        }
    }
    places
}

/// Lets a schema take all that the reader of the config does, so that an editor marks nothing valid.
fn allow_short_forms(schema: &mut Schema) {
    // An unquoted `1.34` is read as text.
    let is_choice = schema.get("enum").is_some() || schema.get("const").is_some();
    if has_type(schema, "string") && !is_choice {
        add_type(schema, "number");
    }

    // A key with nothing after it is an empty list or mapping.
    if has_type(schema, "array") || has_type(schema, "object") {
        add_type(schema, "null");
    }

    // A list of one text needs no brackets.
    if schema.pointer("/items/type") == Some(&json!("string")) {
        add_type(schema, "string");
        if let Some(choices) = schema.pointer("/items/enum") {
            let forms = json!([{"enum": choices}, {"type": ["array", "null"]}]);
            schema.insert("anyOf".to_owned(), forms);
        }
    }
}

/// Joins the lines of a doc comment, and drops a default that only says that the key is not set.
fn tidy_annotations(schema: &mut Schema) {
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }

    let unset = [json!(null), json!([]), json!({})];
    if schema.get("default").is_some_and(|own| unset.contains(own)) {
        schema.remove("default");
    }
}

fn has_type(schema: &Schema, name: &str) -> bool {
    types_of(schema).contains(&name.into())
}

fn add_type(schema: &mut Schema, name: &str) {
    if !has_type(schema, name) {
        let mut types = types_of(schema);
        types.push(name.into());
        schema.insert("type".to_owned(), types.into());
    }
}

fn types_of(schema: &Schema) -> Vec<Value> {
    match schema.get("type") {
        Some(Value::Array(several)) => several.clone(),
        Some(one) => vec![one.clone()],
        None => Vec::new(),
    }
}
