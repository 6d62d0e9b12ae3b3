//! What the API server demands of any object's `metadata`, whatever its schema says.

use serde_json::Value;

use super::{Violation, formats};
use crate::model::Step;

const KEYS: [&str; 15] = [
    "annotations",
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "finalizers",
    "generateName",
    "generation",
    "labels",
    "managedFields",
    "name",
    "namespace",
    "ownerReferences",
    "resourceVersion",
    "selfLink",
    "uid",
];

pub fn check(object: &Value) -> Vec<Violation> {
    let metadata = &object["metadata"];

    let mut violations = Vec::from_iter(check_name(metadata));
    for (key, value) in metadata.as_object().into_iter().flatten() {
        if !KEYS.contains(&key.as_str()) {
            violations.push(violation_at(&[key], "is not a field of metadata"));
        } else if key == "labels" || key == "annotations" {
            violations.extend(check_strings(key, value));
        }
    }
    violations
}

fn check_name(metadata: &Value) -> Option<Violation> {
    let message = match &metadata["name"] {
        Value::Null if metadata["generateName"].is_string() => return None,
        Value::Null => "is required",
        Value::String(name) if formats::is_object_name(name) => return None,
        _ => "must be a string of lower-case letters, digits, `-` and `.`",
    };
    Some(violation_at(&["name"], message))
}

fn check_strings(key: &str, map: &Value) -> Vec<Violation> {
    let mut violations = Vec::new();
    for (name, value) in map.as_object().into_iter().flatten() {
        if !value.is_string() && !value.is_null() {
            violations.push(violation_at(&[key, name], "must be a string, in quotes"));
        }
    }
    violations
}

/// `keys` start below `metadata`.
fn violation_at(keys: &[&str], message: &str) -> Violation {
    let steps = ["metadata"]
        .iter()
        .chain(keys)
        .map(|key| Step::Key((*key).to_owned()))
        .collect();
    Violation {
        steps,
        ..Violation::certain(message)
    }
}
