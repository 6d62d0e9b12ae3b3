//! A small OpenAPI document in the manner of Kubernetes' own.

use serde_json::{Value, json};

use crate::parse_yaml;

const QUANTITY: &str = "io.k8s.apimachinery.pkg.api.resource.Quantity";
const INT_OR_STRING: &str = "io.k8s.apimachinery.pkg.util.intstr.IntOrString";

/// It has the kinds Pod, Namespace, ClusterRoleBinding and Form.
pub fn swagger() -> Value {
    parse_yaml(include_str!("swagger.yaml")).remove(0)
}

/// Returns the same API as version 3 of OpenAPI has it.
pub fn openapi_v3() -> Value {
    let mut document = swagger();
    let mut schemas = document["definitions"].take();
    wrap_references(&mut schemas);
    schemas[QUANTITY] =
        json!({"description": "An amount.", "oneOf": [{"type": "string"}, {"type": "number"}]});
    schemas[INT_OR_STRING] =
        json!({"format": "int-or-string", "oneOf": [{"type": "integer"}, {"type": "string"}]});

    json!({
        "openapi": "3.0.0",
        "info": document["info"],
        "paths": document["paths"],
        "components": {"schemas": schemas},
    })
}

fn wrap_references(value: &mut Value) {
    let Value::Object(fields) = value else {
        return;
    };
    for field in fields.values_mut() {
        wrap_references(field);
    }
    if let Some(Value::String(target)) = fields.remove("$ref") {
        let target = target.replace("definitions", "components/schemas");
        fields.insert("allOf".to_owned(), json!([{"$ref": target}]));
    }
}
