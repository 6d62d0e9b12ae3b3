//! Junctors in plain words, and the fields among which a manifest must choose.

use crdbook_core::markdown::prose;
use crdbook_testing::{catalog_of, crd_of, object, yaml};
use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::view::fields::Node;
use crate::view::levels::Levels;
use crate::view::row::Need::{self, ByRule, Optional, OrAnother, Required};

/// Returns a `spec` with the strings `a`, `b` and `c`, and these further keywords.
fn abc(keywords: Value) -> Node {
    let text = json!({"type": "string"});
    let mut spec = object(json!({"a": text, "b": text, "c": text}));
    for (key, value) in keywords.as_object().unwrap() {
        spec[key] = value.clone();
    }

    let catalog = catalog_of(&yaml(&crd_of("Widget", spec)));
    let kind = &catalog.kinds()[0];
    let root = Node::root(kind, kind.default_version());
    root.field("spec").unwrap().node
}

/// Writes a line for each fact about the node.
fn facts(node: &Node) -> String {
    let facts = Levels::of(&node.schema).own.facts.into_iter();
    let lines =
        facts.map(|fact| format!("{}: {}\n", fact.label.as_str(), prose::plain(&fact.value)));
    lines.collect()
}

/// Returns the needs of `a`, `b` and `c`, in that order.
fn needs(node: &Node) -> [Need; 3] {
    ["a", "b", "c"].map(|name| node.field(name).unwrap().row.need)
}

#[test]
fn a_branch_of_two_fields_says_what_the_other_forbids() {
    let spec = abc(json!({"oneOf": [
        {"required": ["a", "b"], "not": {"required": ["c"]}},
        {"required": ["c"], "not": {"anyOf": [{"required": ["a"]}, {"required": ["b"]}]}},
    ]}));

    assert_snapshot!(facts(&spec), @"Choice: set exactly one of a with b, or c; no a or b beside c");
}

#[test]
fn branches_that_can_be_set_together_are_not_called_exclusive() {
    let spec = abc(json!({"oneOf": [
        {"required": ["a"], "not": {"required": ["b"]}},
        {"required": ["b"]},
    ]}));

    assert_snapshot!(facts(&spec), @"Choice: exactly one must hold: a is set and b is not set; or b is set");
}

#[test]
fn a_choice_by_value_needs_no_brackets() {
    let address = json!({"anyOf": [{"format": "ipv4"}, {"format": "ipv6"}]});

    let spec = abc(json!({"oneOf": [
        {"properties": {"a": {"enum": ["IP"]}, "b": address}},
        {"properties": {"a": {"not": {"enum": ["IP"]}}}},
    ]}));

    assert_snapshot!(facts(&spec), @r#"Choice: exactly one must hold: a is "IP" and b either has format ipv4 or has format ipv6; or a is not "IP""#);
}

#[test]
fn the_fields_of_a_demanded_choice_are_marked() {
    let by_junctor = abc(json!({"anyOf": [{"required": ["a"]}, {"required": ["b"]}]}));
    assert_eq!(needs(&by_junctor), [OrAnother, OrAnother, Optional]);

    for rule in [
        "has(self.a) || has(self.b)",
        "has(self.a) != has(self.b)",
        "[has(self.a), has(self.b)].exists_one(x, x)",
        "(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) == 1",
        "(has(self.a) && !has(self.b)) || (!has(self.a) && has(self.b))",
        "(has(self.a) && self.a != '') || has(self.b)",
    ] {
        let spec = abc(json!({"x-kubernetes-validations": [{"rule": rule}]}));
        assert_eq!(needs(&spec), [OrAnother, OrAnother, Optional], "{rule}");
    }
}

#[test]
fn a_choice_that_may_be_left_open_marks_nothing() {
    let either = json!([{"required": ["a"]}, {"required": ["b"]}]);
    for keywords in [
        json!({"oneOf": [{"not": {"anyOf": either}}, either[0], either[1]]}),
        json!({"x-kubernetes-validations": [{"rule": "!(has(self.a) && has(self.b))"}]}),
        json!({"x-kubernetes-validations": [{"rule": "!has(self.c) || has(self.a) || has(self.b)"}]}),
    ] {
        let spec = abc(keywords.clone());
        assert_eq!(needs(&spec), [Optional; 3], "{keywords}");
    }
}

#[test]
fn what_is_demanded_anyway_is_no_choice() {
    let either = json!([{"required": ["a"]}, {"required": ["b"]}]);
    for keywords in [
        json!({"required": ["a"], "anyOf": either}),
        json!({"required": ["a"], "allOf": [{"anyOf": either}]}),
        json!({"allOf": [{"required": ["a"]}], "anyOf": either}),
    ] {
        assert_eq!(needs(&abc(keywords)), [Required, Optional, Optional]);
    }

    let spec = abc(json!({"oneOf": [{"required": ["a", "b"]}, {"required": ["a", "c"]}]}));
    assert_eq!(needs(&spec), [ByRule, OrAnother, OrAnother]);
}

#[test]
fn alternatives_beside_another_clause_get_brackets() {
    let either = json!([{"required": ["a"]}, {"required": ["b"]}]);

    let spec = abc(json!({"oneOf": [
        {"anyOf": either, "not": {"required": ["c"]}},
        {"properties": {"a": {"not": {}}, "b": {"not": {"enum": ["x", "y"], "allOf": [{"enum": ["x"]}]}}}},
    ]}));

    assert_snapshot!(facts(&spec), @r#"Choice: exactly one must hold: (either a is set or b is set) and c is not set; or a is not set and b is not "x""#);
}

#[test]
fn junctors_nested_thirty_deep_are_worded() {
    let mut branch = json!({"required": ["a"]});
    for _ in 0..30 {
        branch = json!({"anyOf": [branch, {"required": ["b"]}]});
    }

    let mut inner = "either a is set or b is set".to_owned();
    for _ in 0..28 {
        inner = format!("either ({inner}) or b is set");
    }
    assert_eq!(
        facts(&abc(branch)),
        format!("Choice: at least one must hold: {inner}; or b is set\n")
    );
}

#[test]
fn a_field_that_all_of_requires_is_required() {
    let spec = abc(json!({"allOf": [{"required": ["a"]}]}));

    assert_eq!(needs(&spec), [Required, Optional, Optional]);
    assert_eq!(facts(&spec), "");
}
