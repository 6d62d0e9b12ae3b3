//! The JSON Schema of the config, and the tables of keys that are generated from it.

use std::collections::BTreeSet;

use crdbook_testing::manual::{assert_file_is, assert_generated_part_is};
use regex::Regex;
use serde_json::Value;

use crate::support::{Sandbox, captures, plain_widget, read};

/// These have many keys, and get a table each.
const SECTIONS: [&str; 6] = ["helm", "site", "markdown", "lint", "validate", "releases"];

#[test]
fn the_published_schema_is_that_of_the_code() {
    let printed = Sandbox::new().ok("config-schema").stdout;

    assert_file_is("docs/crdbook.schema.json", &printed);
}

#[test]
fn the_manual_describes_every_key_as_the_schema_does() {
    let schema = Sandbox::new().ok("config-schema").json();

    let mut top_level = String::new();
    for (key, setting) in keys_of(&schema) {
        if !SECTIONS.contains(&key.as_str()) {
            top_level += &rows(key, setting);
        }
    }

    let mut text = table(&top_level);
    for name in SECTIONS {
        let section = &schema["properties"][name];
        text += &format!("### {name}\n\n{}\n", meaning(section));
        text += &table(&rows(name, section));
    }
    assert_generated_part_is("docs/configuration.md", &text);
}

fn keys_of(setting: &Value) -> impl Iterator<Item = (&String, &Value)> {
    setting["properties"].as_object().into_iter().flatten()
}

fn table(rows: &str) -> String {
    format!("\n| Key | Meaning |\n| --- | --- |\n{rows}\n")
}

/// Returns the row of a key or, if it has keys of its own, their rows.
fn rows(path: &str, setting: &Value) -> String {
    // The names under `lint.rules` have no descriptions, since `lint.md` has them.
    let has_described_keys = keys_of(setting).any(|(_, inner)| inner["description"].is_string());
    if has_described_keys {
        return keys_of(setting)
            .map(|(key, inner)| rows(&format!("{path}.{key}"), inner))
            .collect();
    }

    format!("| `{path}` | {} |\n", meaning(setting))
}

/// Adds the choices and the default to a description, and makes a link of its "See PAGE.md."
fn meaning(setting: &Value) -> String {
    let description = setting["description"].as_str().unwrap();
    let pointer = Regex::new(r" See (\S+)\.$").unwrap();
    let mut text = pointer.replace(description, "").into_owned();

    let choices = Vec::from_iter(choices(setting).into_iter().map(as_code));
    if !choices.is_empty() {
        text += &format!(" Takes {}.", choices.join(", "));
    }
    // A switch is off unless it is set.
    if let Some(default) = setting.get("default").filter(|value| **value != false) {
        text += &format!(" Default: {}.", as_code(default));
    }
    if let Some(found) = pointer.captures(description) {
        text += &format!(" [More]({})", &found[1]);
    }
    text
}

fn choices(setting: &Value) -> Vec<&Value> {
    let mut all = Vec::from_iter(setting.get("const"));
    all.extend(setting["enum"].as_array().into_iter().flatten());
    for keyword in ["anyOf", "oneOf"] {
        for branch in setting[keyword].as_array().into_iter().flatten() {
            all.extend(choices(branch));
        }
    }
    all.retain(|choice| !choice.is_null());
    all
}

fn as_code(value: &Value) -> String {
    match value.as_str() {
        Some(text) => format!("`{text}`"),
        None => format!("`{value}`"),
    }
}

#[test]
fn the_documented_keys_are_exactly_those_that_the_config_takes() {
    let page = read("docs/configuration.md");
    let (_, tables) = page.split_once("## Keys").unwrap();
    let (tables, _) = tables.split_once("## Naming").unwrap();

    let documented = captures(r"(?m)^\| `([\w.]+)` \|", tables);

    assert_eq!(BTreeSet::from_iter(documented), accepted_keys(&[]));
}

/// Asks the reader of the config for every key at or below this path, such as `site.output`.
fn accepted_keys(path: &[&str]) -> BTreeSet<String> {
    let mut config = "{zzz: 1}".to_owned();
    for key in path.iter().rev() {
        config = format!("{{{key}: {config}}}");
    }

    let mut keys = BTreeSet::new();
    for key in keys_offered_for(&config) {
        keys.extend(accepted_keys(&[path, &[&key]].concat()));
    }
    if keys.is_empty() {
        keys.insert(path.join("."));
    }
    keys
}

/// Returns the keys that crdbook offers in place of the unknown one in this config.
fn keys_offered_for(config: &str) -> Vec<String> {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", config);

    let message = sandbox.run("lint").stderr;
    captures("(?s)unknown key.*the choices here are ([^\n]*)", &message)
        .iter()
        .flat_map(|list| list.split(", "))
        .map(str::to_owned)
        .collect()
}
