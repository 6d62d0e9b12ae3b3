//! Small CRDs as JSON values, and their way to and from YAML.

use serde::Deserialize;
use serde_json::{Value, json};

/// Returns the schema of an object with these fields.
pub fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

/// Returns a CRD of the group example.com with the version v1, whose `spec` has this schema.
pub fn crd_of(kind: &str, mut spec: Value) -> Value {
    spec.as_object_mut()
        .unwrap()
        .entry("description")
        .or_insert(json!("What it should be."));
    let schema = json!({
        "type": "object",
        "description": format!("A {kind}."),
        "properties": {"spec": spec},
    });

    let plural = format!("{}s", kind.to_lowercase());
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.example.com")},
        "spec": {
            "group": "example.com",
            "names": {"kind": kind, "plural": plural},
            "scope": "Namespaced",
            "versions": [{
                "name": "v1",
                "served": true,
                "storage": true,
                "schema": {"openAPIV3Schema": schema},
            }],
        },
    })
}

/// Returns the kind Widget, whose `spec` has these fields.
pub fn widget(fields: Value) -> Value {
    crd_of("Widget", object(fields))
}

/// Returns a Widget with the one field `spec.size`, which is described as "How large."
pub fn plain_widget() -> Value {
    widget(json!({"size": {"type": "integer", "description": "How large."}}))
}

/// Returns a Widget in which only `spec.name` has a description. `spec.size` has a title.
pub fn undescribed() -> Value {
    let mut crd = widget(json!({
        "size": {"type": "integer", "title": "Size"},
        "name": {"type": "string", "description": "Its name."},
    }));
    root_schema(&mut crd)["description"].take();
    spec_schema(&mut crd)["description"].take();
    crd
}

/// Returns a Widget whose one field, `spec.v`, has this schema.
pub fn with_field(schema: Value) -> Value {
    widget(json!({"v": schema}))
}

/// Returns a Widget with this rule on `spec.v`, which has the field `size`.
pub fn with_rule(rule: &str) -> Value {
    let mut schema = object(json!({"size": {"type": "integer"}}));
    schema["x-kubernetes-validations"] = json!([{"message": "No.", "rule": rule}]);
    with_field(schema)
}

/// Returns a second kind, Gadget, whose `spec` has no fields.
pub fn gadget() -> Value {
    crd_of("Gadget", object(json!({})))
}

/// Returns the schema of Kubernetes' LabelSelector, without its descriptions.
pub fn label_selector() -> Value {
    let mut expression = object(json!({
        "key": {"type": "string"},
        "operator": {"type": "string"},
        "values": {"type": "array", "items": {"type": "string"}},
    }));
    expression["required"] = json!(["key", "operator"]);
    object(json!({
        "matchLabels": {"type": "object", "additionalProperties": {"type": "string"}},
        "matchExpressions": {"type": "array", "items": expression},
    }))
}

/// Returns the whole schema of the first version.
pub fn root_schema(crd: &mut Value) -> &mut Value {
    &mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
}

/// Returns the schema of the field `spec` in the first version.
pub fn spec_schema(crd: &mut Value) -> &mut Value {
    &mut root_schema(crd)["properties"]["spec"]
}

pub fn yaml(value: &Value) -> String {
    serde_yaml::to_string(value).unwrap()
}

/// Returns each document of the text that is not empty.
pub fn parse_yaml(text: &str) -> Vec<Value> {
    serde_yaml::Deserializer::from_str(text)
        .map(|document| Value::deserialize(document).unwrap())
        .filter(|value| !value.is_null())
        .collect()
}
