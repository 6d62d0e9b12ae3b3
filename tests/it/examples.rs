//! What the pages and `crdbook example` say of an example's rules.

use serde_json::{Value, json};

use crate::support::{Docs, Sandbox, crd_of, object};

/// Returns a Widget whose `spec` requires all these fields.
fn requiring(fields: Value) -> Sandbox {
    let mut spec = object(fields.clone());
    spec["required"] = fields.as_object().unwrap().keys().cloned().collect();
    Sandbox::with(&crd_of("Widget", spec))
}

fn with_rules(mut schema: Value, rules: &[&str]) -> Value {
    schema["x-kubernetes-validations"] = rules.iter().map(|rule| json!({"rule": rule})).collect();
    schema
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
