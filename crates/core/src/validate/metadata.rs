//! What the API server demands of any object's header, whatever its schema says.

use serde_json::Value;

use super::budget::Budget;
use super::formats::names::{
    self, LABEL_IN_WORDS, LABEL_VALUE_IN_WORDS, QUALIFIED_NAME_IN_WORDS, SUBDOMAIN_IN_WORDS,
};
use super::validator::judge_part;
use super::violation::{Cause, Violation};
use crate::known_types::builtin::METADATA;
use crate::model::{Keyword, Schema, Scope, Size, Step};

/// Checks the `metadata` of a whole manifest.
pub fn of_root(object: &Value, scope: Scope, budget: &Budget) -> Vec<Violation> {
    let metadata = &object["metadata"];
    let name = text_of(metadata, "name");
    let prefix = text_of(metadata, "generateName");

    let mut violations = in_any_object(metadata, budget);
    violations.extend(check_has_name(metadata));
    if name.is_some_and(|name| !names::is_subdomain(name)) {
        violations.push(must_be(SUBDOMAIN_IN_WORDS, &["name"]));
    }
    if prefix.is_some_and(|prefix| !is_prefix_of_name(prefix, name.is_none())) {
        violations.push(must_be(SUBDOMAIN_IN_WORDS, &["generateName"]));
    }
    // The server drops the namespace of a kind that has none.
    if scope == Scope::Namespaced {
        violations.extend(check_namespace(metadata));
    }
    below_metadata(violations)
}

/// Does what [`of_root`] does, for a kind that has its own rule for names, as a Role has.
pub fn of_any_stored(object: &Value, scope: Scope, budget: &Budget) -> Vec<Violation> {
    let metadata = &object["metadata"];

    let mut violations = in_any_object(metadata, budget);
    violations.extend(check_has_name(metadata));
    violations.extend(check_names_in_path(metadata));
    if scope == Scope::Namespaced {
        violations.extend(check_namespace(metadata));
    }
    below_metadata(violations)
}

fn check_has_name(metadata: &Value) -> Option<Violation> {
    let name = text_of(metadata, "name").or(text_of(metadata, "generateName"));
    name.is_none()
        .then(|| Violation::missing().at(Step::keys(["name"])))
}

fn is_prefix_of_name(prefix: &str, is_used: bool) -> bool {
    names::is_subdomain(&names::prefix_as_name(prefix))
        && (!is_used || names::is_subdomain(&name_from(prefix)))
}

/// Gives the object a name as the server would, if it asks for one. Its schema may limit that name.
pub fn generate_name(object: &mut Value) {
    let metadata = &object["metadata"];
    if let (None, Some(prefix)) = (text_of(metadata, "name"), text_of(metadata, "generateName")) {
        object["metadata"]["name"] = name_from(prefix).into();
    }
}

/// The server adds five random characters, and keeps the name to 63.
fn name_from(prefix: &str) -> String {
    format!("{}x7k2p", &prefix[..prefix.floor_char_boundary(58)])
}

/// Checks the header of each value whose schema has `x-kubernetes-embedded-resource`.
pub fn of_embedded_resources(schema: &Schema, value: &Value, budget: &Budget) -> Vec<Violation> {
    let mut violations = Vec::new();
    if value.is_object() && schema.flag(&Keyword::EmbeddedResource) {
        violations.extend(check_type(value, schema));
        violations.extend(below_metadata(of_embedded(&value["metadata"], budget)));
    }

    for (name, field) in value.as_object().into_iter().flatten() {
        if let Some(field_schema) = schema.for_key(name) {
            let found = of_embedded_resources(field_schema, field, budget);
            violations.extend(found.into_iter().map(|inner| inner.at(Step::keys([name]))));
        }
    }
    if let (Some(item_schema), Some(items)) = (&schema.items, value.as_array()) {
        for (index, item) in items.iter().enumerate() {
            let found = of_embedded_resources(item_schema, item, budget);
            violations.extend(
                found
                    .into_iter()
                    .map(|inner| inner.at(vec![Step::Index(index)])),
            );
        }
    }
    violations
}

/// Checks `apiVersion` and `kind`. If the schema requires them, it reports their absence itself.
fn check_type(resource: &Value, schema: &Schema) -> Vec<Violation> {
    let mut violations = Vec::new();
    for key in ["apiVersion", "kind"] {
        let violation = match resource.get(key) {
            None if schema.requires(key) => continue,
            None => Violation::missing(),
            Some(Value::String(kind)) if key == "kind" && !names::is_kind(kind) => {
                Violation::certain("must be the name of a kind, such as `ConfigMap`")
            }
            Some(Value::String(text)) if text.is_empty() || text.matches('/').count() > 1 => {
                Violation::certain("must be a version, perhaps after a group, such as `apps/v1`")
            }
            Some(Value::String(_)) => continue,
            Some(_) => Violation::certain("must be of type string").because(Cause::WrongType),
        };
        violations.push(violation.at(Step::keys([key])));
    }
    violations
}

/// An embedded object needs no name, and any will do that can stand in a URL's path.
fn of_embedded(metadata: &Value, budget: &Budget) -> Vec<Violation> {
    let mut violations = in_any_object(metadata, budget);
    violations.extend(check_names_in_path(metadata));
    violations.extend(check_namespace(metadata));
    if metadata["generation"]
        .as_i64()
        .is_some_and(i64::is_negative)
    {
        violations.push(must_be("at least 0", &["generation"]));
    }
    violations
}

fn check_names_in_path(metadata: &Value) -> Vec<Violation> {
    let mut violations = Vec::new();
    for key in ["name", "generateName"] {
        let name = text_of(metadata, key).unwrap_or_default();
        if name.contains(['/', '%']) || (key == "name" && [".", ".."].contains(&name)) {
            violations.push(must_be(
                "a name without `/` and `%`, and not only dots",
                &[key],
            ));
        }
    }
    violations
}

/// The steps of these violations start inside `metadata`.
fn in_any_object(metadata: &Value, budget: &Budget) -> Vec<Violation> {
    if metadata.is_null() {
        return Vec::new();
    }
    let mut violations = judge_part(&METADATA, metadata, budget);
    violations.extend(check_labels(&metadata["labels"]));
    violations.extend(check_annotations(&metadata["annotations"]));
    violations.extend(check_finalizers(&metadata["finalizers"]));
    violations.extend(check_owners(&metadata["ownerReferences"]));
    violations
}

fn check_namespace(metadata: &Value) -> Option<Violation> {
    let namespace = text_of(metadata, "namespace")?;
    (!names::is_label(namespace)).then(|| must_be(LABEL_IN_WORDS, &["namespace"]))
}

fn check_labels(labels: &Value) -> Vec<Violation> {
    let mut violations = Vec::new();
    for (key, value) in labels.as_object().into_iter().flatten() {
        if !names::is_qualified_name(key) {
            violations.push(wrong_key("labels", key));
        }
        if value
            .as_str()
            .is_some_and(|value| !names::is_label_value(value))
        {
            violations.push(must_be(LABEL_VALUE_IN_WORDS, &["labels", key]));
        }
    }
    violations
}

fn check_annotations(annotations: &Value) -> Vec<Violation> {
    let mut violations = Vec::new();
    let mut bytes = 0;
    for (key, value) in annotations.as_object().into_iter().flatten() {
        if !names::is_qualified_name(&key.to_lowercase()) {
            violations.push(wrong_key("annotations", key));
        }
        bytes += key.len() + value.as_str().map_or(0, str::len);
    }
    if bytes > Size::APPLY_LIMIT {
        violations.push(must_be("at most 256 KiB in all", &["annotations"]));
    }
    violations
}

fn check_finalizers(finalizers: &Value) -> Vec<Violation> {
    let finalizers = finalizers.as_array().map_or(&[][..], Vec::as_slice);

    let mut violations = Vec::new();
    for (index, finalizer) in finalizers.iter().enumerate() {
        if finalizer
            .as_str()
            .is_some_and(|name| !names::is_qualified_name(name))
        {
            let steps = vec![Step::Key("finalizers".to_owned()), Step::Index(index)];
            violations.push(must_be(QUALIFIED_NAME_IN_WORDS, &[]).at(steps));
        }
    }
    if finalizers.contains(&"orphan".into()) && finalizers.contains(&"foregroundDeletion".into()) {
        let violation = Violation::certain("must not have both `orphan` and `foregroundDeletion`");
        violations.push(violation.at(Step::keys(["finalizers"])));
    }
    violations
}

fn check_owners(owners: &Value) -> Option<Violation> {
    let owners = owners.as_array()?;
    let controllers = owners.iter().filter(|owner| owner["controller"] == true);
    let message = if controllers.count() > 1 {
        "must have at most one controller"
    } else if owners
        .iter()
        .any(|owner| owner["apiVersion"] == "v1" && owner["kind"] == "Event")
    {
        "must not name an Event"
    } else {
        return None;
    };
    Some(Violation::certain(message).at(Step::keys(["ownerReferences"])))
}

/// To the server, an empty string is not set.
fn text_of<'a>(metadata: &'a Value, key: &str) -> Option<&'a str> {
    metadata[key].as_str().filter(|text| !text.is_empty())
}

fn must_be(expected: &str, keys: &[&str]) -> Violation {
    Violation::certain(format!("must be {expected}")).at(Step::keys(keys))
}

fn wrong_key(map: &str, key: &str) -> Violation {
    let message = format!("must have as its key {QUALIFIED_NAME_IN_WORDS}");
    Violation::certain(message).at(Step::keys([map, key]))
}

fn below_metadata(violations: Vec<Violation>) -> Vec<Violation> {
    let inner = violations.into_iter();
    inner
        .map(|violation| violation.at(Step::keys(["metadata"])))
        .collect()
}
