//! What examples hold. The end-to-end suite has a real API server judge them.

use serde_json::{Value, json};

use crate::support::{Docs, Sandbox, assert_has, assert_lacks, crd_of, object, parse_yaml};

/// A Widget whose `spec` requires all these fields.
fn requiring(fields: Value) -> Sandbox {
    let mut spec = object(fields.clone());
    spec["required"] = fields.as_object().unwrap().keys().cloned().collect();
    Sandbox::with(&crd_of("Widget", spec))
}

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
    let text = json!({"type": "string"});
    let sandbox = requiring(json!({
        "host": text, "timeout": text, "cidr": text, "port": {"type": "integer"},
        "stated": {"type": "string", "example": "mine", "default": "other"},
        "mode": {"type": "string", "enum": ["Fast", "Safe"]},
        "even": {"type": "integer", "minimum": 11, "multipleOf": 4},
        "code": {"type": "string", "pattern": "^[A-Z]{2}-[0-9]{3}$"},
    }));
    let expected = json!({"host": "example.com", "timeout": "30s", "cidr": "10.0.0.0/24", "port": 8080, "stated": "mine", "mode": "Fast", "even": 12, "code": "EX-123"});
    assert_eq!(example(&sandbox, "widget")["spec"], expected);
}

#[test]
fn strings_that_yaml_would_misread_are_quoted() {
    let sandbox = Sandbox::new();
    let spec = json!({"type": "object", "required": ["y"], "properties": {"y": {"type": "string", "enum": ["no"]}}});
    sandbox.write("widget.json", crd_of("Widget", spec).to_string());
    sandbox.ok("example widget").prints(&[r#""y": "no""#]);
}

#[test]
fn items_differ_where_the_list_demands_it() {
    let item =
        json!({"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}}});
    let keyed = json!({"type": "array", "minItems": 2, "items": item, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"]});
    let set = json!({"type": "array", "minItems": 2, "items": {"type": "integer"}, "x-kubernetes-list-type": "set"});
    let spec = &example(&requiring(json!({"keyed": keyed, "set": set})), "widget")["spec"];
    assert!(
        spec["keyed"][1].is_object()
            && spec["keyed"][0] != spec["keyed"][1]
            && spec["set"][1].is_number()
            && spec["set"][0] != spec["set"][1]
    );
}

#[test]
fn the_cases_get_what_kubernetes_demands() {
    let template =
        &example(&Sandbox::case("schema-embedded-resource.yaml"), "wrapper")["spec"]["template"];
    assert!(template["apiVersion"].is_string() && template["kind"].is_string());
    assert_eq!(
        example(&Sandbox::case("schema-junctors.yaml"), "feed")["spec"]["source"]
            .as_object()
            .unwrap()
            .len(),
        1
    );
    let expected = json!({"apiVersion": "schema.example.com/v1", "kind": "Rank", "metadata": {"name": "my-rank"}, "value": 1});
    assert_eq!(
        example(&Sandbox::case("schema-no-spec.yaml"), "rank"),
        expected
    );
    Sandbox::case("schema-required-scope.yaml")
        .ok("example parcel")
        .prints(&["# WARNING", "`spec.ghost` is required"]);
}

#[test]
fn rules_are_satisfied_after_defaults_and_mark_what_they_demand() {
    let policies = json!({"type": "array", "items": {"type": "string"}, "default": ["*"]});
    let fields = json!({"policies": policies, "settings": object(json!({"zone": {"type": "string"}})), "low": {"type": "integer"}, "high": {"type": "integer"}});
    let rules = [
        "!('*' in self.policies) || has(self.settings) && has(self.settings.zone)",
        "has(self.low) && has(self.high) && self.low < self.high",
    ];
    let sandbox = Sandbox::with(&crd_of("Widget", with_rules(object(fields), &rules)));
    let spec = &example(&sandbox, "widget")["spec"];
    assert!(
        spec["settings"]["zone"].is_string()
            && spec["policies"].is_null()
            && spec["low"].as_i64().unwrap() < spec["high"].as_i64().unwrap(),
        "{spec}"
    );
    Docs::of(&sandbox, "example.com/Widget/v1")
        .shows("spec.settings.zone", &["required by a rule"])
        .hides("spec.policies", &["required"]);
}

#[test]
fn an_example_never_passes_for_valid_in_silence() {
    for (rule, verdict) in [
        ("self.size() < 0", "could not make this example valid"),
        ("isSemver(self)", "could not check"),
    ] {
        let sandbox = requiring(json!({"name": with_rules(json!({"type": "string"}), &[rule])}));
        let text = sandbox
            .ok("example widget")
            .prints(&[verdict, &format!("`{rule}`")])
            .says(&["may refuse"])
            .stdout;
        Docs::of(&sandbox, "example.com/Widget/v1").about(&[verdict]);
        assert_eq!(
            sandbox.read("site/example.com/Widget/v1/example.yaml"),
            text
        );
    }
}

#[test]
fn full_adds_only_comments_which_can_be_uncommented() {
    let sandbox = Sandbox::with_copy("sample-crds");
    let full = sandbox.ok("example backupplan --full").stdout;
    assert_has(&full, &["  # suspend: false  # Holds back new runs.\n"]);
    assert_lacks(&full, &["status:"]);
    assert_eq!(parse_yaml(&full)[0], example(&sandbox, "backupplan"));
    let uncommented = regex::Regex::new(r"(?m)^( *)# ")
        .unwrap()
        .replace_all(&full, "$1");
    assert!(parse_yaml(&uncommented)[0]["spec"]["target"]["tlsConfig"]["ca"]["name"].is_string());
}
