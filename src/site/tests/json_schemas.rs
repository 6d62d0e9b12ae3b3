//! What a JSON Schema writes only once.

use crdbook_testing::{object, root_schema, widget};
use serde_json::{Value, json};

use super::{site_of, text_at};
use crate::test_project::TestProject;

fn schema_of(fields: Value) -> Value {
    schema_of_crd(&widget(fields))
}

fn schema_of_crd(crd: &Value) -> Value {
    let site = site_of(&TestProject::with(crd));
    serde_json::from_str(&text_at(&site, "schemas/example.com/widget_v1.json")).unwrap()
}

fn fields_in(schema: &Value) -> &Value {
    &schema["properties"]["spec"]["properties"]
}

fn address() -> Value {
    object(json!({"host": {"type": "string"}, "port": {"type": "integer"}}))
}

#[test]
fn an_object_that_repeats_is_defined_once() {
    let schema = schema_of(json!({"from": address(), "to": address()}));

    let reference = json!({"$ref": "#/definitions/object-1"});
    assert_eq!(
        *fields_in(&schema),
        json!({"from": reference, "to": reference})
    );
    assert_eq!(
        schema["definitions"],
        json!({"object-1": {
            "type": ["object", "null"],
            "properties": {
                "host": {"type": ["string", "null"]},
                "port": {"type": ["integer", "null"]},
            },
            "additionalProperties": false,
        }})
    );
}

#[test]
fn what_stands_once_or_is_short_stays_in_place() {
    let port = json!({"type": "integer", "description": "A port."});

    let schema = schema_of(json!({"from": address(), "in": port, "out": port}));

    assert_eq!(schema.get("definitions"), None);
    assert_eq!(fields_in(&schema)["out"]["description"], "A port.");
}

#[test]
fn a_use_that_takes_no_null_has_its_own_definition() {
    let list = json!({"type": "array", "items": address()});

    let schema = schema_of(json!({"one": address(), "several": list}));

    assert_eq!(fields_in(&schema)["one"]["$ref"], "#/definitions/object-1");
    assert_eq!(
        fields_in(&schema)["several"]["items"]["$ref"],
        "#/definitions/object-2"
    );
    assert_eq!(
        schema["definitions"]["object-1"]["type"],
        json!(["object", "null"])
    );
    assert_eq!(schema["definitions"]["object-2"]["type"], "object");
}

#[test]
fn a_use_in_an_ignored_status_requires_nothing() {
    let mut with_host = address();
    with_host["required"] = json!(["host"]);
    let mut crd = widget(json!({"wanted": with_host}));
    root_schema(&mut crd)["properties"]["status"] = object(json!({"found": with_host}));
    crd["spec"]["versions"][0]["subresources"] = json!({"status": {}});

    let definitions = &schema_of_crd(&crd)["definitions"];

    assert_eq!(definitions["object-1"]["required"], json!(["host"]));
    assert_eq!(definitions["object-2"]["type"], json!(["object", "null"]));
    assert_eq!(definitions["object-2"].get("required"), None);
}

#[test]
fn a_use_in_a_list_that_keeps_unknown_fields_takes_any() {
    let closed = json!({"type": "array", "items": address()});
    let mut open = closed.clone();
    open["x-kubernetes-preserve-unknown-fields"] = json!(true);

    let definitions = &schema_of(json!({"closed": closed, "open": open}))["definitions"];

    assert_eq!(definitions["object-1"]["additionalProperties"], false);
    assert_eq!(definitions["object-2"]["type"], "object");
    assert_eq!(definitions["object-2"].get("additionalProperties"), None);
}
