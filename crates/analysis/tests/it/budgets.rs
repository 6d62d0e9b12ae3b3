//! Input that could keep crdbook busy for minutes gets a true answer.
//!
//! `cargo bench -- hard` and `cargo bench -- scaling` time it.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_analysis::diff::Change;
use crdbook_core::example::Example;
use crdbook_testing::{crd_of, object, spec_schema, widget};

use crate::support::catalog;
use crate::support::changes::{between, with_evidence};
use crate::support::findings::report;
use crate::support::manifests::{findings_in, manifest};

/// Returns the example of a Widget with the fields `f0`, `f1` and so on, and a rule about each.
fn example_with_a_rule_for_each_field(fields: usize, rule_about: fn(&str) -> String) -> Example {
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

    let catalog = catalog(&crd_of("Widget", spec));
    let kind = &catalog.kinds()[0];
    Example::of(kind, kind.default_version())
}

/// Judges a sample whose `spec.list` holds these items.
fn findings_on_list(list_schema: Value, items: Value) -> String {
    let catalog = catalog(&widget(json!({"list": list_schema})));
    let sample = manifest("Widget", json!({"list": items}));
    report(&findings_in(&catalog, &sample), &[])
}

#[test]
fn an_example_satisfies_a_thousand_rules() {
    let example = example_with_a_rule_for_each_field(1000, |name| format!("has(self.{name})"));

    let spec = Value::from_iter((0..1000).map(|number| (format!("f{number}"), "example")));
    assert_eq!(example.warnings, [""; 0]);
    assert_eq!(example.value["spec"], spec);
}

#[test]
fn rules_that_no_value_satisfies_end_in_a_warning() {
    let example = example_with_a_rule_for_each_field(300, |name| {
        format!("has(self.{name}) && self.{name}.size() < 0")
    });

    let heading = "# WARNING: crdbook could not make this example valid, \
                   so expect the API server to refuse it.";
    let breaches = (0..300).map(|number| {
        format!("#   `spec` breaks the rule `has(self.f{number}) && self.f{number}.size() < 0`")
    });
    assert_eq!(example.warnings[0], heading);
    assert_eq!(example.warnings[1..], Vec::from_iter(breaches));
}

#[test]
fn ten_thousand_faulty_items_are_one_finding() {
    let numbers = json!({"type": "array", "items": {"type": "integer"}});
    let words: Value = (0..10_000).map(|number| format!("word{number}")).collect();

    let findings = findings_on_list(numbers, words);

    assert_snapshot!(findings, @"
    error invalid-example Widget v1 spec.list (10000 times)
      in this Widget, `spec.list[0]` must be of type integer, not string (the same in 9,999 more places)
      help: see `crdbook explain widget.spec.list`
    ");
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
fn nested_loops_over_a_long_list_cost_more_than_the_server_allows() {
    let findings = findings_on_list(list_with_three_loops(), (0..600).collect());

    assert_snapshot!(findings, @"
    error invalid-example Widget v1 spec.list
      in this Widget, `spec.list` is too large for the rule `self.all(a, self.all(b, self.all(c, a + b + c < 3000)))`, which costs more than the server's limit of 1,000,000
      help: make its lists and strings shorter, or split it into several objects
    ");
}

#[test]
fn nested_loops_over_a_short_list_are_judged() {
    let findings = findings_on_list(list_with_three_loops(), json!([1, 2, 1000]));

    assert_snapshot!(findings, @"
    error invalid-example Widget v1 spec.list
      in this Widget, `spec.list` breaks the rule `self.all(a, self.all(b, self.all(c, a + b + c < 3000)))`
      help: see `crdbook explain widget.spec.list`
    ");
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

    assert_eq!(findings, "");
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

/// Counts each run of changes that have the same impact and class, and a witness or none.
fn tally(changes: &[Change]) -> String {
    let sort_of = |change: &Change| {
        let witness = change.evidence.witness().map_or("", |_| ", with a witness");
        format!("{:?} {:?}{witness}", change.impact, change.class)
    };
    let sorts = Vec::from_iter(changes.iter().map(sort_of));
    let runs = sorts.chunk_by(|a, b| a == b);
    runs.map(|run| format!("{} {}\n", run.len(), run[0]))
        .collect()
}

#[test]
fn of_many_tightened_rules_all_are_breaking_and_the_first_get_a_witness() {
    let changes = between(&with_bounded_fields(100, 9), &with_bounded_fields(100, 5));

    assert_snapshot!(tally(&changes), @"
    50 Breaking RuleAdded, with a witness
    50 Breaking RuleAdded
    100 Compatible RuleRemoved
    ");
}

#[test]
fn many_loosened_rules_are_all_proved_harmless() {
    let changes = between(&with_bounded_fields(300, 5), &with_bounded_fields(300, 9));

    assert_snapshot!(tally(&changes), @"
    300 Compatible RuleAdded
    300 Compatible RuleRemoved
    ");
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

    let changes = between(&with_gaps(9), &with_gaps(5));

    assert_snapshot!(tally(&changes), @"
    60 Compatible RuleAdded
    60 Compatible RuleRemoved
    ");
}

#[test]
fn among_many_rules_a_proof_follows_those_that_share_a_field() {
    let needs = |a: usize, b: usize| json!({"rule": format!("!has(self.f{a}) || has(self.f{b})")});
    let chain = || (0..200).map(|number| needs(number, number + 1));
    let mut new = with_integers_and_rules(chain());
    let rules = &mut spec_schema(&mut new)["x-kubernetes-validations"];
    rules.as_array_mut().unwrap().push(needs(150, 155));

    let changes = between(&with_integers_and_rules(chain()), &new);

    assert_snapshot!(
        with_evidence(&changes),
        @"compatible rule-added Widget v1 spec: rule added: !has(self.f150) || has(self.f155)"
    );
}

#[test]
fn a_long_enum_that_is_halved_gets_a_witness() {
    let with_values = |count: usize| {
        let values = Vec::from_iter((0..count).map(|number| format!("v{number}")));
        widget(json!({"v": {"type": "string", "enum": values}}))
    };

    let changes = between(&with_values(20_000), &with_values(10_000));

    assert_snapshot!(tally(&changes), @"1 Breaking EnumValueRemoved, with a witness");
    let witness = changes[0].evidence.witness().unwrap();
    assert_eq!(witness.manifest["spec"], json!({"v": "v10000"}));
}

#[test]
fn all_of_many_unknown_fields_are_reported_and_the_first_get_a_suggestion() {
    let mut numbers = Vec::from_iter((0..1000).map(|number| number.to_string()));
    // Keys are judged in the order of their names.
    numbers.sort();
    let fields = numbers
        .iter()
        .map(|number| (format!("field{number}"), json!({"type": "integer"})));
    let spec = numbers.iter().map(|number| (format!("feild{number}"), 1));

    let findings = findings_in(
        &catalog(&widget(fields.collect())),
        &manifest("Widget", spec.collect()),
    );

    let suggestions = numbers[..20]
        .iter()
        .map(|number| format!("did you mean `field{number}`?"));
    let mut expected = Vec::from_iter(suggestions);
    expected.resize(1000, "see `crdbook explain widget.spec`".to_owned());
    assert!(
        findings
            .iter()
            .all(|finding| finding.rule == "invalid-example")
    );
    assert_eq!(
        Vec::from_iter(findings.into_iter().map(|finding| finding.help)),
        expected
    );
}
