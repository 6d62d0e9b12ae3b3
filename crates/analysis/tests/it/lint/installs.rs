//! How `lint` words and places what the server refuses or misreads.
//!
//! `conformance.rs` has the verdicts.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_testing::{object, read, widget, with_field, with_rule, yaml};

use crate::support::findings::findings_in_text;
use crate::support::with_large_stack;

/// The fields of these definitions have no descriptions, which is beside the point.
const SETTINGS: &str = "rules: {undescribed-field: off}";

fn faults(crd: &Value) -> String {
    findings_in_text(&yaml(crd), SETTINGS)
}

#[test]
fn a_fault_in_a_schema_is_reported_at_its_line_with_the_fix() {
    let default = with_field(json!({"type": "string", "enum": ["Fast"], "default": "fast"}));
    assert_snapshot!(faults(&default), @r#"
    error invalid-default Widget v1 spec.v
      `spec.v` of Widget v1 has a default that Kubernetes refuses: it must be one of "Fast", not "fast"
      at crds/widget.yaml:21:17: default: fast
      help: did you mean `Fast`?
    "#);

    let pattern = with_field(json!({"type": "string", "pattern": "(?!a)"}));
    assert_snapshot!(faults(&pattern), @"
    error invalid-pattern Widget v1 spec.v
      `spec.v` of Widget v1 uses a pattern that Kubernetes refuses, since it looks ahead or behind
      at crds/widget.yaml:21:17: pattern: (?!a)
      help: keep to RE2's syntax; say the rest with `maxLength`, `not` or a CEL rule
    ");

    let list = with_field(json!({
        "type": "array",
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": ["key"],
        "items": object(json!({"key": {"type": "string"}})),
    }));
    assert_snapshot!(faults(&list), @"
    error invalid-list-type Widget v1 spec.v
      `spec.v` of Widget v1 has the key `key`, which may be missing
      at crds/widget.yaml:27:17: x-kubernetes-list-map-keys:
      help: require it, or give it a default
    ");

    let extension = with_field(json!({"type": "string", "x-kubernetes-validation": []}));
    assert_snapshot!(faults(&extension), @"
    error not-structural Widget v1 spec.v
      `spec.v` of Widget v1 has the unknown key `x-kubernetes-validation`, which kubectl refuses
      at crds/widget.yaml:22:17: x-kubernetes-validation: []
      help: did you mean `x-kubernetes-validations`?
    ");
}

#[test]
fn a_fault_in_a_rule_is_reported_at_its_line_with_the_fix() {
    let rules = [
        "self.siez > 1",
        "self.size",
        "self.size == 1.0",
        "string(self.size).startWith('1')",
        "self.size != null",
        "self.size = 1",
        "self.size > 1 and self.size < 3",
        r"'a'.matches('\.')",
        "'a'.length > 1",
        "self.size limit",
    ];

    let reports = rules.map(|rule| faults(&with_rule(rule)));

    assert_snapshot!(reports.join("\n"), @r"
    error invalid-rule Widget v1 spec.v
      `spec.v` of Widget v1 has a rule that names the unknown field `siez`
      at crds/widget.yaml:27:19: rule: self.siez > 1
      help: did you mean `size`?

    error invalid-rule Widget v1 spec.v
      `spec.v` of Widget v1 has a rule that gives a value of type int, not bool
      at crds/widget.yaml:27:19: rule: self.size
      help: compare the value with something

    error invalid-rule Widget v1 spec.v
      `spec.v` of Widget v1 has a rule that applies `==` to (int, double), which it does not take
      at crds/widget.yaml:27:19: rule: self.size == 1.0
      help: CEL converts nothing by itself; use `int()`, `double()` or `string()`

    error invalid-rule Widget v1 spec.v
      `spec.v` of Widget v1 has a rule that calls the unknown function `startWith`
      at crds/widget.yaml:27:19: rule: string(self.size).startWith('1')
      help: did you mean `startsWith`?

    error invalid-rule Widget v1 spec.v
      `spec.v` of Widget v1 has a rule that applies `!=` to (int, null), which it does not take
      at crds/widget.yaml:27:19: rule: self.size != null
      help: test for a field with `has()`

    error invalid-rule Widget v1 spec.v
      `spec.v` of Widget v1 has a rule that does not parse: mismatched input '=' expecting <EOF>
      at crds/widget.yaml:27:19: rule: self.size = 1
      help: compare with `==`

    error invalid-rule Widget v1 spec.v
      `spec.v` of Widget v1 has a rule that does not parse: mismatched input 'and' expecting <EOF>
      at crds/widget.yaml:27:19: rule: self.size > 1 and self.size < 3
      help: write `&&`

    error invalid-rule Widget v1 spec.v
      `spec.v` of Widget v1 has a rule that does not parse: unable to unescape string
      at crds/widget.yaml:27:19: rule: '''a''.matches(''\.'')'
      help: double each backslash, or write a raw string: `r'…'`

    error invalid-rule Widget v1 spec.v
      `spec.v` of Widget v1 has a rule that reads the field `length` of a value of type string
      at crds/widget.yaml:27:19: rule: '''a''.length > 1'
      help: call `size()`

    error invalid-rule Widget v1 spec.v
      `spec.v` of Widget v1 has a rule that does not parse: mismatched input 'limit' expecting <EOF>
      at crds/widget.yaml:27:19: rule: self.size limit
      help: see https://kubernetes.io/docs/reference/using-api/cel/
    ");
}

#[test]
fn a_fault_outside_of_the_schemas_is_reported_at_its_line_with_the_fix() {
    let mut misnamed = widget(json!({}));
    misnamed["metadata"]["name"] = json!("gizmos.example.com");
    assert_snapshot!(faults(&misnamed), @"
    error invalid-definition Widget
      Widget cannot be installed: `metadata.name` must be the plural, a dot and the group
      at crds/widget.yaml:4:9: name: gizmos.example.com
      help: name it `widgets.example.com`
    ");

    let mut old_form = widget(json!({}));
    old_form["spec"]["subresources"] = json!({"status": {}});
    assert_snapshot!(faults(&old_form), @"
    error not-structural Widget
      Widget has the unknown key `subresources`, which kubectl refuses
      at crds/widget.yaml:11:3: subresources:
      help: that is the form of v1beta1; v1 has this key in each version
    ");
}

#[test]
fn a_rule_whose_type_doubles_again_and_again_is_still_checked() {
    let rule = format!("[1]{}.size() == self.siez", ".map(a, {a: a})".repeat(60));

    let found = with_large_stack(|| faults(&with_rule(&rule)));

    assert_snapshot!(found, @"
    error invalid-rule Widget v1 spec.v
      `spec.v` of Widget v1 has a rule that names the unknown field `siez`
      at crds/widget.yaml:27:19: rule: '[1].map(a, {a: a}).map(a, {a: a}).map(a, {a: a}).map(
      help: did you mean `size`?
    ");
}

#[test]
fn items_on_an_object_must_still_be_one_proper_schema() {
    let with_items = |items: Value| {
        let mut schema = object(json!({"a": {"type": "string"}}));
        schema["items"] = items;
        with_field(schema)
    };

    let untyped = with_items(json!({"description": "No type."}));
    assert_snapshot!(faults(&untyped), @"
    error not-structural Widget v1 spec.v
      `spec.v` of Widget v1 has no `type`
      at crds/widget.yaml:21:17: items:
      help: give it one, or set `x-kubernetes-preserve-unknown-fields: true` to take any value
    ");

    let several = with_items(json!([{"type": "string"}]));
    assert_snapshot!(faults(&several), @"
    error not-structural Widget v1 spec.v
      `spec.v` of Widget v1 has `items` that is not the one schema of a list
      at crds/widget.yaml:20:15: v:
      help: give a list one schema for all its items
    ");
}

#[test]
fn a_misspelt_key_that_the_server_drops_is_a_warning() {
    let items = json!({"type": "string", "maxLenght": 1});
    let crd = with_field(json!({"type": "array", "items": items}));

    assert_snapshot!(faults(&crd), @"
    warning ignored-key Widget v1 spec.v
      `spec.v` of Widget v1 has the unknown key `maxLenght`, which has no effect
      at crds/widget.yaml:22:19: maxLenght: 1
      help: did you mean `maxLength`?
    ");
}

#[test]
fn a_misspelt_keyword_is_found() {
    let field = json!({"type": "string", "maxlength": 3});

    assert_snapshot!(faults(&with_field(field)), @"
    error not-structural Widget v1 spec.v
      `spec.v` of Widget v1 has the unknown key `maxlength`, which kubectl refuses
      at crds/widget.yaml:21:17: maxlength: 3
      help: did you mean `maxLength`?
    ");
}

#[test]
fn what_kubernetes_would_misread_is_found() {
    let settings =
        "rules: {undescribed-kind: off, undescribed-section: off, undescribed-field: off}";

    for case in [
        "schema-not-structural",
        "schema-required-scope",
        "file-lenient-yaml",
        "file-plain-scalars",
        "versions-v1beta1",
    ] {
        let text = read(&format!("tests/cases/{case}.yaml"));

        assert_snapshot!(case, findings_in_text(&text, settings));
    }
}

#[test]
fn an_object_with_items_is_no_fault() {
    let text = read("tests/cases/lint-items-on-object.yaml");

    assert_eq!(findings_in_text(&text, SETTINGS), "");
}

/// The server installs each of these, and judges a value by the `type` alone.
#[test]
fn contents_that_do_not_suit_the_type_are_no_fault() {
    let text = json!({"type": "string"});
    let number = json!({"type": "integer"});

    for schema in [
        json!({"type": "object", "items": text}),
        json!({"type": "object", "items": []}),
        json!({"type": "string", "items": number}),
        json!({"type": "string", "additionalProperties": number}),
        json!({"type": "array", "items": text, "properties": {"a": number}}),
        json!({"type": "array", "items": text, "additionalProperties": number}),
        json!({"type": "object", "items": text, "additionalProperties": number}),
    ] {
        assert_eq!(faults(&with_field(schema.clone())), "", "{schema}");
    }
}
