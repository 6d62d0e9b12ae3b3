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
    let (metadata, mut violations) = (&object["metadata"], Vec::new());
    let mut fail = |keys: &[&str], message: &str| {
        let steps = ["metadata"]
            .iter()
            .chain(keys)
            .map(|key| Step::Key((*key).to_owned()))
            .collect();
        violations.push(Violation {
            steps,
            ..Violation::certain(message)
        });
    };
    match &metadata["name"] {
        Value::Null if metadata["generateName"].is_string() => {}
        Value::Null => fail(&["name"], "is required"),
        Value::String(name) if formats::is_object_name(name) => {}
        _ => fail(
            &["name"],
            "must be a string of lower-case letters, digits, `-` and `.`",
        ),
    }
    for (key, value) in metadata.as_object().into_iter().flatten() {
        if !KEYS.contains(&key.as_str()) {
            fail(&[key], "is not a field of metadata");
        } else if key == "labels" || key == "annotations" {
            let entries = value.as_object().into_iter().flatten();
            entries
                .filter(|(_, text)| !text.is_string() && !text.is_null())
                .for_each(|(name, _)| fail(&[key, name], "must be a string, in quotes"));
        }
    }
    violations
}
