//! Each class of change to the set of fields, and to the rules about it.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_testing::{plain_widget, spec_schema, widget};

use crate::support::changes::changes;

/// Returns a Widget whose `spec` has the one optional field `a`.
fn with_optional(field: Value) -> Value {
    let mut crd = widget(json!({"a": field}));
    spec_schema(&mut crd)["required"] = json!([]);
    crd
}

/// Returns a Widget whose `spec` has the one required field `a`.
fn with_required(field: Value) -> Value {
    let mut crd = widget(json!({"a": field}));
    spec_schema(&mut crd)["required"] = json!(["a"]);
    crd
}

fn without_fields() -> Value {
    widget(json!({}))
}

fn string() -> Value {
    json!({"type": "string"})
}

fn string_with_a_default() -> Value {
    json!({"type": "string", "default": "x"})
}

#[test]
fn an_object_comes_and_goes_as_one_change() {
    let without = without_fields();
    let with = with_optional(json!({
        "type": "object",
        "required": ["b"],
        "properties": {"b": string(), "c": string()},
    }));

    assert_snapshot!(
        changes(&without, &with),
        @"compatible field-added Widget v1 spec.a: field added"
    );
    assert_snapshot!(
        changes(&with, &without),
        @"breaking field-removed Widget v1 spec.a: field removed"
    );
}

#[test]
fn a_new_required_field_is_breaking() {
    let found = changes(&without_fields(), &with_required(string()));

    assert_snapshot!(found, @"breaking field-added Widget v1 spec.a: required field added");
}

#[test]
fn a_field_that_becomes_required_is_breaking() {
    let found = changes(&with_optional(string()), &with_required(string()));

    assert_snapshot!(found, @"breaking required-added Widget v1 spec.a: now required");
}

#[test]
fn a_field_that_becomes_optional_is_compatible() {
    let found = changes(&with_required(string()), &with_optional(string()));

    assert_snapshot!(found, @"compatible required-removed Widget v1 spec.a: no longer required");
}

#[test]
fn a_required_field_that_loses_its_default_is_breaking() {
    let old = with_required(string_with_a_default());
    let new = with_required(string());

    assert_snapshot!(changes(&old, &new), @r#"
    risky default-removed Widget v1 spec.a: default removed: "x"
    breaking required-added Widget v1 spec.a: required, and no longer filled in when absent
    "#);
}

#[test]
fn a_field_with_a_default_that_becomes_required_is_compatible() {
    let old = with_optional(string_with_a_default());
    let new = with_required(string_with_a_default());

    assert_snapshot!(
        changes(&old, &new),
        @"compatible required-added Widget v1 spec.a: now required, but filled in when absent"
    );
}

/// Adds the field `spec.new` and this rule to the plain Widget, and returns the changes.
fn changes_by_rule(rule: &str) -> String {
    let mut crd = plain_widget();
    let spec = spec_schema(&mut crd);
    spec["properties"]["new"] = json!({"type": "integer"});
    spec["x-kubernetes-validations"] = json!([{"rule": rule}]);

    changes(&plain_widget(), &crd)
}

#[test]
fn a_rule_that_no_old_manifest_can_fail_is_compatible() {
    let found = changes_by_rule("!has(self.new) || self.new > 0");

    assert_snapshot!(found, @"
    compatible rule-added Widget v1 spec: rule added: !has(self.new) || self.new > 0
    compatible field-added Widget v1 spec.new: field added
    ");
}

#[test]
fn a_rule_that_an_old_manifest_can_fail_is_breaking() {
    assert_snapshot!(changes_by_rule("has(self.new) || size(self) == 0"), @"
    breaking rule-added Widget v1 spec: rule added: has(self.new) || size(self) == 0
    compatible field-added Widget v1 spec.new: field added
    ");
    assert_snapshot!(changes_by_rule("has(self.new)"), @"
    breaking rule-added Widget v1 spec: rule added: has(self.new)
    compatible field-added Widget v1 spec.new: field added
    ");
    assert_snapshot!(changes_by_rule("!has(self.size) || has(self.new)"), @"
    breaking rule-added Widget v1 spec: rule added: !has(self.size) || has(self.new)
    compatible field-added Widget v1 spec.new: field added
    ");
}

#[test]
fn a_description_that_moves_from_the_items_to_their_list_is_not_lost() {
    let old = json!({"type": "array", "items": {"type": "string", "description": "A."}});
    let new = json!({"type": "array", "items": {"type": "string"}, "description": "A."});

    let found = changes(&with_optional(old), &with_optional(new));

    assert_snapshot!(found, @"docs description-added Widget v1 spec.a: description added");
}

fn with_default(number: &Value) -> Value {
    with_optional(json!({"type": "number", "default": number}))
}

#[test]
fn numbers_with_the_same_bits_differ() {
    for (old, new) in [
        (json!(-1), json!(u64::MAX)),
        (json!(0.5), json!(0.5_f64.to_bits())),
    ] {
        let found = changes(&with_default(&old), &with_default(&new));

        let message = format!("default changed from {old} to {new}");
        assert_eq!(
            found,
            format!("risky default-changed Widget v1 spec.a: {message}\n")
        );
    }
}
