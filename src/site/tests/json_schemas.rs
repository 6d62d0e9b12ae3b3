//! What a JSON Schema writes only once.

use crdbook_testing::{object, widget};
use serde_json::{Value, json};

use super::{site_of, text_at};
use crate::test_project::TestProject;

fn schema_of(fields: Value) -> Value {
    let site = site_of(&TestProject::with(&widget(fields)));
    serde_json::from_str(&text_at(&site, "schemas/example.com/widget_v1.json")).unwrap()
}

fn fields_in(schema: &Value) -> &Value {
    &schema["properties"]["spec"]["properties"]
}

fn address() -> Value {
    object(json!({"host": {"type": "string"}}))
}

#[test]
fn an_object_that_repeats_is_defined_once() {
    let schema = schema_of(json!({"from": address(), "to": address()}));

    let reference = json!({"$ref": "#/definitions/from"});
    assert_eq!(
        *fields_in(&schema),
        json!({"from": reference, "to": reference})
    );
    assert_eq!(
        schema["definitions"],
        json!({"from": {
            "type": ["object", "null"],
            "properties": {"host": {"type": ["string", "null"]}},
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

    let schema = schema_of(json!({"a/b~": address(), "ab": list}));

    assert_eq!(fields_in(&schema)["a/b~"]["$ref"], "#/definitions/ab");
    assert_eq!(
        fields_in(&schema)["ab"]["items"]["$ref"],
        "#/definitions/ab-2"
    );
    assert_eq!(
        schema["definitions"]["ab"]["type"],
        json!(["object", "null"])
    );
    assert_eq!(schema["definitions"]["ab-2"]["type"], "object");
}
