mod docs;
mod sandbox;

use std::path::PathBuf;

use regex::Regex;
use serde_json::{Value, json};

pub use docs::{Docs, Page, select, text_of};
pub use sandbox::{Run, Sandbox};

pub const COMMANDS: [&str; 10] = [
    "build",
    "serve",
    "markdown",
    "explain",
    "example",
    "lint",
    "diff",
    "strip",
    "init",
    "completions",
];

pub const PAGE: &str = "site/example.com/Widget/v1/index.html";

pub fn project(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Reads a file of the project.
#[track_caller]
pub fn read(path: &str) -> String {
    std::fs::read_to_string(project(path)).unwrap()
}

/// The first group of each match.
pub fn captures(pattern: &str, text: &str) -> Vec<String> {
    let regex = Regex::new(pattern).unwrap();
    regex
        .captures_iter(text)
        .map(|found| found[1].to_owned())
        .collect()
}

pub fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

/// A CRD of the group example.com with the version v1, whose `spec` has this schema.
pub fn crd_of(kind: &str, mut spec: Value) -> Value {
    let plural = format!("{}s", kind.to_lowercase());
    spec.as_object_mut()
        .unwrap()
        .entry("description")
        .or_insert(json!("What it should be."));
    let schema = json!({"type": "object", "description": format!("A {kind}."), "properties": {"spec": spec}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.example.com")},
        "spec": {
            "group": "example.com",
            "names": {"kind": kind, "plural": plural},
            "scope": "Namespaced",
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
        },
    })
}

/// The kind Widget, whose `spec` has these fields.
pub fn widget(fields: Value) -> Value {
    crd_of("Widget", object(fields))
}

pub fn plain_widget() -> Value {
    widget(json!({"size": {"type": "integer", "description": "How large."}}))
}

pub fn root_schema(crd: &mut Value) -> &mut Value {
    &mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
}

pub fn yaml(value: &Value) -> String {
    serde_yaml::to_string(value).unwrap()
}

pub fn parse_yaml(text: &str) -> Vec<Value> {
    let documents = serde_yaml::Deserializer::from_str(text);
    documents
        .map(|document| serde::Deserialize::deserialize(document).unwrap())
        .filter(|value: &Value| !value.is_null())
        .collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[track_caller]
pub fn assert_lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "{part:?} is in:\n{text}");
    }
}
