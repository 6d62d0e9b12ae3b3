//! Junctors in plain words, and the fields among which a manifest must choose.

use serde_json::{Value, json};

use crate::support::{Docs, Sandbox, crd_of, object, widget, yaml};

fn sandbox_of(crd: &Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("crds/widget.yaml", yaml(crd));
    sandbox
}

fn docs_of(crd: &Value) -> Docs {
    Docs::of(&sandbox_of(crd), "example.com/Widget/v1")
}

/// Documents a `spec` with the strings `a`, `b` and `c`, and these further keywords.
fn docs_of_abc(keywords: Value) -> Docs {
    let text = json!({"type": "string"});
    let mut spec = object(json!({"a": text, "b": text, "c": text}));
    for (key, value) in keywords.as_object().unwrap() {
        spec[key] = value.clone();
    }
    docs_of(&crd_of("Widget", spec))
}

fn required_choices(docs: &Docs) -> Vec<&str> {
    let rows = docs.html.rows.iter();
    let marked = rows.filter(|(_, row)| row.text.contains("required choice"));
    marked.map(|(path, _)| path.as_str()).collect()
}

#[test]
fn branches_that_exclude_each_other_read_as_one_choice() {
    Docs::case("schema-choice-with-not", "Truck")
        .shows(
            "spec.depotRef",
            &["set exactly one of name, address; zone only with name"],
        )
        .reads(
            "spec.token",
            "token object The gate token. Choice set exactly one of text, fromSecret",
        )
        .hides("spec.depotRef", &["("]);

    Sandbox::case("schema-choice-with-not.yaml")
        .ok("explain truck.spec.token")
        .prints(&["set exactly one of `text`, `fromSecret`"]);
}

#[test]
fn an_empty_schema_in_a_branch_demands_nothing() {
    Docs::case("schema-choice-empty-properties", "Cupboard")
        .reads("spec.shelf", "shelf object What the shelf is made of.")
        .shows("spec.label", &["set exactly one of text, image"]);
}

#[test]
fn a_branch_of_two_fields_says_what_the_other_forbids() {
    docs_of_abc(json!({"oneOf": [
        {"required": ["a", "b"], "not": {"required": ["c"]}},
        {"required": ["c"], "not": {"anyOf": [{"required": ["a"]}, {"required": ["b"]}]}},
    ]}))
    .shows(
        "spec",
        &["set exactly one of a with b, or c; no a or b beside c"],
    );
}

#[test]
fn branches_that_can_be_set_together_are_not_called_exclusive() {
    docs_of_abc(json!({"oneOf": [
        {"required": ["a"], "not": {"required": ["b"]}},
        {"required": ["b"]},
    ]}))
    .shows(
        "spec",
        &["exactly one must hold: a is set and b is not set; or b is set"],
    );
}

#[test]
fn a_choice_by_value_needs_no_brackets() {
    let address = json!({"anyOf": [{"format": "ipv4"}, {"format": "ipv6"}]});

    docs_of_abc(json!({"oneOf": [
        {"properties": {"a": {"enum": ["IP"]}, "b": address}},
        {"properties": {"a": {"not": {"enum": ["IP"]}}}},
    ]}))
    .shows(
        "spec",
        &[r#"a is "IP" and b either has format ipv4 or has format ipv6; or a is not "IP""#],
    );
}

#[test]
fn all_of_combines_into_what_really_holds() {
    let crd = widget(json!({
        "size": {"type": "integer", "minimum": 0, "maximum": 10, "allOf": [
            {"minimum": 2, "maximum": 20},
            {"maximum": 10, "exclusiveMaximum": true},
        ]},
        "name": {"type": "string", "maxLength": 253, "pattern": "^a", "allOf": [
            {"maxLength": 63},
            {"allOf": [{"minLength": 1, "pattern": "z$"}]},
        ]},
        "mode": {"type": "string", "allOf": [{"enum": ["A", "B", "C"]}, {"enum": ["B", "C", "D"]}]},
    }));

    docs_of(&crd)
        .reads(
            "spec.size",
            "size integer Range at least 2 and less than 10",
        )
        .reads(
            "spec.name",
            "name string Length 1 to 63 characters Pattern ^a Pattern z$",
        )
        .reads("spec.mode", r#"mode string Allowed "B", "C""#);
    sandbox_of(&crd)
        .ok("explain widget.spec.mode -f crds")
        .prints(&["ENUM:\n    B\n    C\n"]);
}

#[test]
fn a_field_that_all_of_requires_is_required() {
    docs_of_abc(json!({"allOf": [{"required": ["a"]}]}))
        .reads("spec.a", "a string required")
        .hides("spec", &["Must hold"]);
}

#[test]
fn the_fields_of_a_demanded_choice_are_marked() {
    let by_junctor = docs_of_abc(json!({"anyOf": [{"required": ["a"]}, {"required": ["b"]}]}));
    assert_eq!(required_choices(&by_junctor), ["spec.a", "spec.b"]);

    for rule in [
        "has(self.a) || has(self.b)",
        "has(self.a) != has(self.b)",
        "[has(self.a), has(self.b)].exists_one(x, x)",
        "(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) == 1",
        "(has(self.a) && !has(self.b)) || (!has(self.a) && has(self.b))",
        "(has(self.a) && self.a != '') || has(self.b)",
    ] {
        let docs = docs_of_abc(json!({"x-kubernetes-validations": [{"rule": rule}]}));
        assert_eq!(required_choices(&docs), ["spec.a", "spec.b"], "{rule}");
    }
}

#[test]
fn a_choice_that_may_be_left_open_marks_nothing() {
    let either = json!([{"required": ["a"]}, {"required": ["b"]}]);
    for keywords in [
        json!({"oneOf": [{"not": {"anyOf": either}}, either[0], either[1]]}),
        json!({"required": ["a"], "anyOf": either}),
        json!({"x-kubernetes-validations": [{"rule": "!(has(self.a) && has(self.b))"}]}),
        json!({"x-kubernetes-validations": [{"rule": "!has(self.c) || has(self.a) || has(self.b)"}]}),
    ] {
        let docs = docs_of_abc(keywords.clone());
        assert!(required_choices(&docs).is_empty(), "{keywords}");
    }
}

#[test]
fn what_is_demanded_anyway_is_no_choice() {
    let either = json!([{"required": ["a"]}, {"required": ["b"]}]);
    for keywords in [
        json!({"required": ["a"], "allOf": [{"anyOf": either}]}),
        json!({"allOf": [{"required": ["a"]}], "anyOf": either}),
    ] {
        assert!(required_choices(&docs_of_abc(keywords)).is_empty());
    }

    let docs = docs_of_abc(json!({"oneOf": [{"required": ["a", "b"]}, {"required": ["a", "c"]}]}));
    assert_eq!(required_choices(&docs), ["spec.b", "spec.c"]);
}

#[test]
fn alternatives_beside_another_clause_get_brackets() {
    let either = json!([{"required": ["a"]}, {"required": ["b"]}]);

    docs_of_abc(json!({"oneOf": [
        {"anyOf": either, "not": {"required": ["c"]}},
        {"properties": {"a": {"not": {}}, "b": {"not": {"enum": ["x", "y"], "allOf": [{"enum": ["x"]}]}}}},
    ]}))
    .shows(
        "spec",
        &[r#"(either a is set or b is set) and c is not set; or a is not set and b is not "x""#],
    );
}

#[test]
fn junctors_nested_thirty_deep_are_worded() {
    let mut branch = json!({"required": ["a"]});
    for _ in 0..30 {
        branch = json!({"anyOf": [branch, {"required": ["b"]}]});
    }

    docs_of_abc(branch).shows("spec", &["(either a is set or b is set)"]);
}
