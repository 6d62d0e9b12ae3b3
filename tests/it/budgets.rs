//! Input that could keep crdbook busy for minutes gets a true answer.
//!
//! `cargo bench -- hard` and `cargo bench -- scaling` time it.

use serde_json::{Value, json};

use crate::support::{
    Sandbox, assert_has, assert_lacks, crd_of, object, pair, parse_yaml, spec_schema, widget,
};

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

fn changes_between(old: &Value, new: &Value) -> Vec<Value> {
    let report = pair(old, new).ok("diff old new --format json").json();
    report["changes"].as_array().unwrap().clone()
}

/// Returns a Widget whose `spec` has the integers `f0`, `f1` and so on, and these rules.
fn with_integers_and_rules(rules: impl Iterator<Item = Value>) -> Value {
    let rules = Vec::from_iter(rules);
    let fields = (0..=rules.len()).map(|number| (format!("f{number}"), json!({"type": "integer"})));
    let mut spec = object(fields.collect());
    spec["x-kubernetes-validations"] = rules.into();
    crd_of("Widget", spec)
}

fn with_bounded_fields(count: usize, bound: usize) -> Value {
    with_integers_and_rules((0..count).map(
        |number| json!({"rule": format!("!has(self.f{number}) || self.f{number} <= {bound}")}),
    ))
}

#[test]
fn of_many_tightened_rules_all_are_breaking_and_the_first_get_a_witness() {
    let changes = changes_between(&with_bounded_fields(100, 9), &with_bounded_fields(100, 5));

    let breaking = changes
        .iter()
        .filter(|change| change["impact"] == "breaking");
    let proved = changes
        .iter()
        .filter(|change| change["witness"].is_object());
    assert_eq!((breaking.count(), proved.count()), (100, 50));
}

#[track_caller]
fn assert_all_compatible(changes: &[Value]) {
    assert!(!changes.is_empty());
    for change in changes {
        assert_eq!(change["impact"], "compatible", "{change}");
    }
}

#[test]
fn many_loosened_rules_are_all_proved_harmless() {
    let changes = changes_between(&with_bounded_fields(300, 5), &with_bounded_fields(300, 9));

    assert_all_compatible(&changes);
}

#[test]
fn among_many_rules_on_one_field_a_proof_finds_the_one_with_the_same_message() {
    let with_gaps = |width: usize| {
        with_integers_and_rules((0..60).map(|number| {
            let (start, end) = (number * 100, number * 100 + width);
            let rule = format!("!has(self.f0) || self.f0 < {start} || self.f0 > {end}");
            json!({"rule": rule, "message": format!("gap {number}")})
        }))
    };

    assert_all_compatible(&changes_between(&with_gaps(9), &with_gaps(5)));
}

#[test]
fn among_many_rules_a_proof_follows_those_that_share_a_field() {
    let needs = |a: usize, b: usize| json!({"rule": format!("!has(self.f{a}) || has(self.f{b})")});
    let chain = || (0..200).map(|number| needs(number, number + 1));
    let mut new = with_integers_and_rules(chain());
    let rules = &mut spec_schema(&mut new)["x-kubernetes-validations"];
    rules.as_array_mut().unwrap().push(needs(150, 155));

    assert_all_compatible(&changes_between(&with_integers_and_rules(chain()), &new));
}

#[test]
fn a_long_enum_that_is_halved_gets_a_witness() {
    let with_values = |count: usize| {
        let values = Vec::from_iter((0..count).map(|number| format!("v{number}")));
        widget(json!({"v": {"type": "string", "enum": values}}))
    };

    let changes = changes_between(&with_values(20_000), &with_values(10_000));

    assert_eq!(changes.len(), 1);
    assert_eq!(changes[0]["impact"], "breaking");
    assert_eq!(changes[0]["witness"]["spec"]["v"], "v10000");
}

/// Validates a Widget whose `spec` has the keys `feild0` and so on, where `field0` is meant.
fn validate_misspelt(count: usize) -> Value {
    let fields = (0..count).map(|number| (format!("field{number}"), json!({"type": "integer"})));
    let sandbox = Sandbox::with(&widget(fields.collect()));
    let spec = Value::from_iter((0..count).map(|number| (format!("feild{number}"), 1)));
    let sample = json!({
        "apiVersion": "example.com/v1",
        "kind": "Widget",
        "metadata": {"name": "a"},
        "spec": spec,
    });
    sandbox.write("sample.txt", format!("{sample:#}"));

    let run = sandbox.run("validate sample.txt --format json");
    run.exits(1).json()
}

#[test]
fn all_of_many_unknown_fields_are_reported_and_the_first_get_a_suggestion() {
    let report = validate_misspelt(1000);

    let findings = report["findings"].as_array().unwrap();
    assert_eq!(findings.len(), 1000);
    assert_eq!(findings[0]["help"], "did you mean `field0`?");
    assert_eq!(report.to_string().matches("did you mean").count(), 20);
}
