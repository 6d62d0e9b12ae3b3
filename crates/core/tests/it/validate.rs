//! What the validator holds against a manifest.

use serde_json::{Value, json};

use crdbook_core::validate::{self, Budget};
use crdbook_testing::{root_schema, widget};

use crate::support::defined_by;

/// Judges a Widget with this value under one top-level key. Each violation must be certain.
#[track_caller]
fn violations(crd: &Value, key: &str, value: Value) -> Vec<String> {
    let catalog = defined_by(crd);
    let kind = &catalog.kinds()[0];
    let manifest = json!({
        "apiVersion": "example.com/v1",
        "kind": "Widget",
        "metadata": {"name": "a"},
        key: value,
    });

    let budget = Budget::for_value(&manifest);
    let found = validate::manifest(kind, kind.default_version(), &manifest, &budget);
    assert!(found.iter().all(|each| each.is_certain), "{found:?}");
    found.iter().map(|each| each.sentence()).collect()
}

/// Judges the value as that of the field `spec.v`, which has this schema.
#[track_caller]
fn violations_of_value(schema: &Value, value: Value) -> Vec<String> {
    violations(&widget(json!({"v": schema})), "spec", json!({"v": value}))
}

#[test]
fn a_wrong_type_is_one_violation_whatever_the_value_holds() {
    assert_eq!(
        violations_of_value(&json!({"type": "integer"}), json!({"a": 1, "b": 2})),
        ["`spec.v` must be of type integer, not object"]
    );
}

#[test]
fn a_rule_is_reported_with_its_computed_message_or_with_why_it_fails() {
    let rule = json!({"rule": "int(self) > 5", "messageExpression": "'%s is few'.format([self])"});
    let schema = json!({"type": "string", "x-kubernetes-validations": [rule]});

    assert_eq!(
        violations_of_value(&schema, json!("4")),
        ["`spec.v` breaks the rule `int(self) > 5`: 4 is few"]
    );
    assert_eq!(
        violations_of_value(&schema, json!("four")),
        ["`spec.v` breaks the rule `int(self) > 5`, which fails since \"four\" is not an int"]
    );
}

#[test]
fn a_missing_field_is_not_reported_again_by_each_rule_that_reads_it() {
    let schema = json!({
        "type": "object",
        "required": ["a"],
        "properties": {"a": {"type": "integer"}},
        "x-kubernetes-validations": [{"rule": "self.a > 1"}],
    });

    assert_eq!(
        violations_of_value(&schema, json!({})),
        ["`spec.v.a` is required"]
    );
}

#[test]
fn unknown_fields_count_in_a_status_that_the_server_ignores_and_nothing_else_does() {
    let mut crd = widget(json!({}));
    crd["spec"]["versions"][0]["subresources"] = json!({"status": {}});
    root_schema(&mut crd)["properties"]["status"] =
        json!({"type": "object", "required": ["a"], "properties": {"a": {"type": "integer"}}});

    assert_eq!(violations(&crd, "status", json!({})), [""; 0]);
    assert_eq!(
        violations(&crd, "status", json!({"b": 1})),
        ["`status.b` is not a field of the schema"]
    );
}
