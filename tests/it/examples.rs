//! What examples hold. The end-to-end suite has a real API server judge them.

use regex::Regex;
use serde_json::{Value, json};

use crate::support::{
    Docs, Sandbox, assert_has, assert_lacks, crd_of, object, parse_yaml, spec_schema, widget,
};

/// Returns a Widget whose `spec` requires all these fields.
fn requiring(fields: Value) -> Sandbox {
    let mut spec = object(fields.clone());
    spec["required"] = fields.as_object().unwrap().keys().cloned().collect();
    Sandbox::with(&crd_of("Widget", spec))
}

/// Returns the kind's example, which must carry no warning.
#[track_caller]
fn example(sandbox: &Sandbox, kind: &str) -> Value {
    let text = sandbox.ok(&format!("example {kind}")).stdout;
    assert_lacks(&text, &["WARNING"]);
    parse_yaml(&text).remove(0)
}

fn with_rules(mut schema: Value, rules: &[&str]) -> Value {
    schema["x-kubernetes-validations"] = rules.iter().map(|rule| json!({"rule": rule})).collect();
    schema
}

#[test]
fn values_read_as_a_person_would_write_them() {
    let sandbox = requiring(json!({
        "host": {"type": "string"},
        "timeout": {"type": "string"},
        "cidr": {"type": "string"},
        "port": {"type": "integer"},
        "stated": {"type": "string", "example": "mine", "default": "other"},
        "mode": {"type": "string", "enum": ["Fast", "Safe"]},
        "even": {"type": "integer", "minimum": 11, "multipleOf": 4},
        "code": {"type": "string", "pattern": "^[A-Z]{2}-[0-9]{3}$"},
    }));

    let spec = &example(&sandbox, "widget")["spec"];

    let expected = json!({
        "host": "example.com",
        "timeout": "30s",
        "cidr": "10.0.0.0/24",
        "port": 8080,
        "stated": "mine",
        "mode": "Fast",
        "even": 12,
        "code": "EX-123",
    });
    assert_eq!(spec, &expected);
}

#[test]
fn strings_that_yaml_would_misread_are_quoted() {
    let spec = json!({
        "type": "object",
        "required": ["y"],
        "properties": {"y": {"type": "string", "enum": ["no"]}},
    });
    let sandbox = Sandbox::with_file("widget.json", crd_of("Widget", spec).to_string());

    sandbox.ok("example widget").prints(&[r#""y": "no""#]);
}

#[test]
fn the_items_of_a_keyed_list_differ() {
    let item = json!({
        "type": "object",
        "required": ["name"],
        "properties": {"name": {"type": "string"}},
    });
    let sandbox = requiring(json!({"keyed": {
        "type": "array",
        "minItems": 2,
        "items": item,
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": ["name"],
    }}));

    let items = &example(&sandbox, "widget")["spec"]["keyed"];

    assert!(items[1].is_object(), "{items}");
    assert_ne!(items[0], items[1]);
}

#[test]
fn the_items_of_a_set_differ() {
    let sandbox = requiring(json!({"set": {
        "type": "array",
        "minItems": 2,
        "items": {"type": "integer"},
        "x-kubernetes-list-type": "set",
    }}));

    let items = &example(&sandbox, "widget")["spec"]["set"];

    assert!(items[1].is_number(), "{items}");
    assert_ne!(items[0], items[1]);
}

#[test]
fn an_embedded_resource_gets_its_api_version_and_kind() {
    let sandbox = Sandbox::case("schema-embedded-resource.yaml");

    let template = &example(&sandbox, "wrapper")["spec"]["template"];

    assert!(template["apiVersion"].is_string(), "{template}");
    assert!(template["kind"].is_string(), "{template}");
}

#[test]
fn a_choice_of_exactly_one_field_gets_one() {
    let sandbox = Sandbox::case("schema-junctors.yaml");

    let source = &example(&sandbox, "feed")["spec"]["source"];

    assert_eq!(source.as_object().unwrap().len(), 1, "{source}");
}

#[test]
fn a_kind_without_a_spec_gets_none() {
    let sandbox = Sandbox::case("schema-no-spec.yaml");

    let rank = example(&sandbox, "rank");

    let expected = json!({
        "apiVersion": "schema.example.com/v1",
        "kind": "Rank",
        "metadata": {"name": "my-rank"},
        "value": 1,
    });
    assert_eq!(rank, expected);
}

#[test]
fn a_required_name_that_is_no_field_gets_a_warning() {
    let sandbox = Sandbox::case("schema-required-scope.yaml");

    sandbox
        .ok("example parcel")
        .prints(&["# WARNING", "`spec.ghost` is required"]);
}

/// Returns a Widget whose rules demand `low < high`, and a zone while `policies` has its default.
fn with_demanding_rules() -> Sandbox {
    let spec = object(json!({
        "policies": {"type": "array", "items": {"type": "string"}, "default": ["*"]},
        "settings": object(json!({"zone": {"type": "string"}})),
        "low": {"type": "integer"},
        "high": {"type": "integer"},
    }));
    let rules = [
        "!('*' in self.policies) || has(self.settings) && has(self.settings.zone)",
        "has(self.low) && has(self.high) && self.low < self.high",
    ];
    Sandbox::with(&crd_of("Widget", with_rules(spec, &rules)))
}

#[test]
fn a_rule_is_satisfied_after_defaults_apply() {
    let spec = &example(&with_demanding_rules(), "widget")["spec"];

    assert!(spec["policies"].is_null(), "{spec}");
    assert!(spec["settings"]["zone"].is_string(), "{spec}");
}

#[test]
fn a_rule_that_compares_two_fields_is_satisfied() {
    let spec = &example(&with_demanding_rules(), "widget")["spec"];

    let low = spec["low"].as_i64().unwrap();
    let high = spec["high"].as_i64().unwrap();
    assert!(low < high, "{spec}");
}

#[test]
fn a_field_that_a_rule_demands_is_marked() {
    Docs::of(&with_demanding_rules(), "example.com/Widget/v1")
        .shows("spec.settings.zone", &["required by a rule"])
        .hides("spec.policies", &["required"]);
}

/// Asserts that the example for a string with this rule carries the verdict wherever it appears.
#[track_caller]
fn assert_verdict_everywhere(rule: &str, verdict: &str) {
    let sandbox = requiring(json!({"name": with_rules(json!({"type": "string"}), &[rule])}));

    let run = sandbox.ok("example widget");
    let docs = Docs::of(&sandbox, "example.com/Widget/v1");
    let download = sandbox.read("site/example.com/Widget/v1/example.yaml");

    assert_eq!(download, run.stdout);
    run.prints(&[verdict, &format!("`{rule}`")])
        .says(&["may refuse"]);
    docs.about(&[verdict]);
}

#[test]
fn an_example_that_breaks_a_rule_says_so() {
    assert_verdict_everywhere("self.size() < 0", "could not make this example valid");
}

#[test]
fn an_example_with_an_unchecked_rule_says_so() {
    assert_verdict_everywhere("isFromTheFuture(self)", "could not check");
}

fn full_backup_plan() -> String {
    let sandbox = Sandbox::with_copy("sample-crds");
    sandbox.ok("example backupplan --full").stdout
}

#[test]
fn full_shows_an_optional_field_with_its_default_and_summary() {
    let line = "  # suspend: false  # Holds back new runs.\n";

    assert_has(&full_backup_plan(), &[line]);
}

#[test]
fn full_leaves_out_the_status() {
    assert_lacks(&full_backup_plan(), &["status:"]);
}

#[test]
fn full_adds_only_comments() {
    let minimal = example(&Sandbox::with_copy("sample-crds"), "backupplan");

    assert_eq!(parse_yaml(&full_backup_plan())[0], minimal);
}

#[test]
fn what_full_adds_can_be_uncommented() {
    let full = full_backup_plan();

    let comment_sign = Regex::new(r"(?m)^( *)# ").unwrap();
    let uncommented = comment_sign.replace_all(&full, "$1");

    let plan = parse_yaml(&uncommented).remove(0);
    let deep_field = &plan["spec"]["target"]["tlsConfig"]["ca"]["name"];
    assert!(deep_field.is_string(), "{uncommented}");
}

#[test]
fn full_keeps_an_object_whose_fields_are_all_comments_without_a_merge_key() {
    let items = json!({"type": "object", "properties": {"port": {"type": "integer"}}});
    let mut crd =
        widget(json!({"a": items, "b": {"type": "array", "minItems": 1, "items": items}}));
    spec_schema(&mut crd)["required"] = json!(["a", "b"]);

    let full = Sandbox::with(&crd).ok("example widget --full").stdout;

    assert_lacks(&full, &["<<"]);
    assert_eq!(parse_yaml(&full)[0]["spec"], json!({"a": {}, "b": [{}]}));
    let set = full.replace("{}", "").replace("# port", "port");
    assert!(
        parse_yaml(&set)[0]["spec"]["b"][0]["port"].is_number(),
        "{set}"
    );
}
