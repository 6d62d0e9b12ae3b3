//! Input that could keep crdbook busy for minutes gets a true answer.
//!
//! `cargo bench -- hard` times it.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has, assert_lacks, crd_of, object, parse_yaml, widget};

/// Returns a Widget whose `spec` has the fields `f0`, `f1` and so on, and one rule about each.
fn with_a_rule_for_each_field(fields: usize, rule_about: fn(&str) -> String) -> Sandbox {
    let names: Vec<String> = (0..fields).map(|number| format!("f{number}")).collect();
    let mut spec = object(
        names
            .iter()
            .map(|name| (name, json!({"type": "string"})))
            .collect(),
    );
    spec["x-kubernetes-validations"] = names
        .iter()
        .map(|name| json!({"rule": rule_about(name)}))
        .collect();
    Sandbox::with(&crd_of("Widget", spec))
}

/// Lints a sample whose `spec.list` holds these items, and returns the findings on it.
fn findings_on_list(list_schema: Value, items: Value) -> Vec<Value> {
    let sandbox = Sandbox::with(&widget(json!({"list": list_schema})));
    let sample = json!({
        "apiVersion": "example.com/v1",
        "kind": "Widget",
        "metadata": {"name": "a"},
        "spec": {"list": items},
    });
    sandbox.write("sample.json", sample.to_string());
    sandbox.write("crdbook.yaml", "examples: sample.json");

    let report = sandbox.run("lint crds --format json").json();
    let mut findings = report["findings"].as_array().unwrap().clone();
    findings.retain(|finding| finding["file"] == "sample.json");
    findings
}

#[test]
fn an_example_satisfies_a_thousand_rules() {
    let sandbox = with_a_rule_for_each_field(1000, |name| format!("has(self.{name})"));

    let example = sandbox.ok("example widget").stdout;

    assert_lacks(&example, &["WARNING"]);
    assert_eq!(
        parse_yaml(&example)[0]["spec"].as_object().unwrap().len(),
        1000
    );
}

#[test]
fn rules_that_no_value_satisfies_end_in_a_warning() {
    let sandbox = with_a_rule_for_each_field(300, |name| {
        format!("has(self.{name}) && self.{name}.size() < 0")
    });

    let example = sandbox.ok("example widget").stdout;

    assert_has(
        &example,
        &["could not make this example valid", "self.f299.size() < 0"],
    );
}

#[test]
fn ten_thousand_faulty_items_are_one_finding() {
    let numbers = json!({"type": "array", "items": {"type": "integer"}});
    let words: Value = (0..10_000).map(|number| format!("word{number}")).collect();

    let findings = findings_on_list(numbers, words);

    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0]["count"], 10_000);
    assert_has(
        findings[0]["message"].as_str().unwrap(),
        &["`spec.list[0]`", "the same in 9,999 more places"],
    );
}

fn list_with_three_loops() -> Value {
    let rule = "self.all(a, self.all(b, self.all(c, a + b + c < 3000)))";
    json!({
        "type": "array",
        "items": {"type": "integer"},
        "x-kubernetes-validations": [{"rule": rule}],
    })
}

#[test]
fn nested_loops_over_a_long_list_are_left_unchecked() {
    let findings = findings_on_list(list_with_three_loops(), (0..600).collect());

    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0]["rule"], "unchecked-example");
}

#[test]
fn nested_loops_over_a_short_list_are_judged() {
    let findings = findings_on_list(list_with_three_loops(), json!([1, 2, 1000]));

    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0]["rule"], "invalid-example");
}

#[test]
fn defaults_reach_the_last_item_of_a_long_list() {
    let item = json!({
        "type": "object",
        "required": ["mode"],
        "properties": {"mode": {"type": "string", "default": "auto"}},
    });

    let findings = findings_on_list(
        json!({"type": "array", "items": item}),
        vec![json!({}); 25_000].into(),
    );

    assert_eq!(findings, Vec::<Value>::new());
}
