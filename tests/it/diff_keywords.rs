//! Each class of change to the keywords of one field, as a table of old and new schemas.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{changes, widget};

/// An edit gives the field `spec.a` another schema.
#[derive(Deserialize)]
struct Edit {
    old: Value,
    new: Value,
    /// These are all the changes that `diff` should report, each without its path.
    changes: Vec<String>,
}

/// Asserts that `diff` reports what each edit in this YAML list expects.
#[track_caller]
fn assert_edits(table: &str) {
    let edits: Vec<Edit> = serde_yaml::from_str(table).unwrap();
    for edit in edits {
        let old = widget(json!({"a": edit.old}));
        let new = widget(json!({"a": edit.new}));

        let found = changes(&old, &new);

        let expected: Vec<String> = edit
            .changes
            .iter()
            .map(|change| format!("{change} spec.a"))
            .collect();
        assert_eq!(found, expected, "from {} to {}", edit.old, edit.new);
    }
}

#[test]
fn a_type_may_widen_but_not_change() {
    assert_edits(
        "
        - old: {type: string}
          new: {type: integer}
          changes: [breaking type-changed]

        - old: {type: integer}
          new: {type: number}
          changes: [compatible type-changed]
        ",
    );
}

#[test]
fn a_tighter_bound_is_breaking() {
    assert_edits(
        "
        - old: {type: integer, maximum: 9}
          new: {type: integer, maximum: 8}
          changes: [breaking bound-tightened]

        - old: {type: integer}
          new: {type: integer, minimum: 0}
          changes: [breaking bound-tightened]

        - old: {type: integer, minimum: 0}
          new: {type: integer, minimum: 0, exclusiveMinimum: true}
          changes: [breaking bound-tightened]
        ",
    );
}

#[test]
fn a_looser_bound_is_compatible() {
    assert_edits(
        "
        - old: {type: integer, maximum: 9}
          new: {type: integer, maximum: 10}
          changes: [compatible bound-loosened]

        - old: {type: integer, multipleOf: 4}
          new: {type: integer, multipleOf: 2}
          changes: [compatible bound-loosened]

        - old: {type: string, minLength: 1}
          new: {type: string}
          changes: [compatible bound-loosened]
        ",
    );
}

#[test]
fn a_tighter_bound_on_an_enum_is_breaking_only_if_it_excludes_a_value() {
    assert_edits(
        "
        - old: {type: string, enum: [ab]}
          new: {type: string, enum: [ab], maxLength: 2}
          changes: [compatible bound-tightened]

        - old: {type: string, enum: [ab]}
          new: {type: string, enum: [ab], maxLength: 1}
          changes: [breaking bound-tightened]
        ",
    );
}

#[test]
fn an_enum_that_allows_less_is_breaking() {
    assert_edits(
        "
        - old: {type: string}
          new: {type: string, enum: [a]}
          changes: [breaking enum-introduced]

        - old: {type: string, enum: [a, b]}
          new: {type: string, enum: [a]}
          changes: [breaking enum-value-removed]
        ",
    );
}

#[test]
fn an_enum_that_allows_more_is_compatible() {
    assert_edits(
        "
        - old: {type: string, enum: [a]}
          new: {type: string, enum: [b, a]}
          changes: [compatible enum-value-added]

        - old: {type: string, enum: [a]}
          new: {type: string}
          changes: [compatible enum-dropped]
        ",
    );
}

#[test]
fn a_pattern_is_judged_by_the_strings_that_it_keeps_out() {
    assert_edits(
        "
        - old: {type: string}
          new: {type: string, pattern: a}
          changes: [breaking pattern-added]

        - old: {type: string, pattern: a}
          new: {type: string, pattern: b}
          changes: [breaking pattern-changed]

        - old: {type: string, pattern: '^[a-z]+$'}
          new: {type: string, pattern: '^[a-z0-9]*$'}
          changes: [compatible pattern-changed]

        - old: {type: string, minLength: 1}
          new: {type: string, minLength: 1, pattern: '(?s).'}
          changes: [compatible pattern-added]

        - old: {type: string, pattern: '^[ab]*a[ab]{30}$'}
          new: {type: string, pattern: '^[abc]*a[ab]{30}$'}
          changes: [risky pattern-changed]

        - old: {type: string, pattern: a}
          new: {type: string}
          changes: [compatible pattern-removed]
        ",
    );
}

#[test]
fn any_other_new_constraint_is_breaking() {
    assert_edits(
        "
        - old: {type: string}
          new: {type: string, format: ipv4}
          changes: [breaking format-changed]

        - old: {type: string, nullable: true}
          new: {type: string}
          changes: [breaking nullable-changed]

        - old: {type: string}
          new: {type: string, not: {enum: [a]}}
          changes: [breaking junctor-changed]

        - old: {type: object}
          new: {type: object, x-kubernetes-embedded-resource: true}
          changes: [breaking embedded-resource-changed]
        ",
    );
}

#[test]
fn any_change_to_a_default_is_risky() {
    assert_edits(
        "
        - old: {type: boolean}
          new: {type: boolean, default: false}
          changes: [risky default-added]

        - old: {type: boolean, default: true}
          new: {type: boolean, default: false}
          changes: [risky default-changed]

        - old: {type: boolean, default: true}
          new: {type: boolean}
          changes: [risky default-removed]
        ",
    );
}

#[test]
fn a_rule_is_breaking_to_add_and_risky_to_change() {
    assert_edits(
        r#"
        - old: {type: string}
          new: {type: string, x-kubernetes-validations: [{rule: "self != ''"}]}
          changes: [breaking rule-added]

        - old: {type: string, x-kubernetes-validations: [{rule: a}]}
          new: {type: string, x-kubernetes-validations: [{rule: b}]}
          changes: [risky rule-changed]

        - old: {type: string, x-kubernetes-validations: [{rule: a}]}
          new: {type: string}
          changes: [compatible rule-removed]
        "#,
    );
}

#[test]
fn another_message_for_a_rule_changes_only_the_documentation() {
    assert_edits(
        "
        - old: {type: string, x-kubernetes-validations: [{rule: a}]}
          new: {type: string, x-kubernetes-validations: [{rule: a, message: m}]}
          changes: [docs rule-message-changed]
        ",
    );
}

#[test]
fn a_rule_with_other_text_and_another_message_is_a_new_rule() {
    assert_edits(
        r#"
        - old: {type: string, x-kubernetes-validations: [{rule: a, message: m}]}
          new: {type: string, x-kubernetes-validations: [{rule: b, message: "n"}]}
          changes: [breaking rule-added, compatible rule-removed]
        "#,
    );
}

#[test]
fn spaces_in_a_rule_matter_inside_a_string() {
    assert_edits(
        r#"
        - old: {type: string, x-kubernetes-validations: [{rule: "self=='a  b'"}]}
          new: {type: string, x-kubernetes-validations: [{rule: "self=='a b'"}]}
          changes: [breaking rule-changed]
        "#,
    );
}

#[test]
fn spaces_around_a_rule_and_repeats_of_it_are_no_change() {
    assert_edits(
        r#"
        - old: {type: string, x-kubernetes-validations: [{rule: a}, {rule: a}]}
          new: {type: string, x-kubernetes-validations: [{rule: " a"}]}
          changes: []
        "#,
    );
}

#[test]
fn another_way_of_merging_is_risky() {
    assert_edits(
        "
        - old: {type: array, maxItems: 1}
          new: {type: array, maxItems: 1, x-kubernetes-list-type: set}
          changes: [risky list-type-changed]

        - old: {type: array, x-kubernetes-list-map-keys: [a]}
          new: {type: array, x-kubernetes-list-map-keys: [b]}
          changes: [risky list-keys-changed]

        - old: {type: object}
          new: {type: object, x-kubernetes-map-type: atomic}
          changes: [risky map-type-changed]
        ",
    );
}

#[test]
fn a_change_to_items_or_values_is_reported_at_their_field() {
    assert_edits(
        "
        - old: {type: array, items: {type: string}}
          new: {type: array, items: {type: string, maxLength: 1}}
          changes: [breaking bound-tightened]

        - old: {type: object, additionalProperties: {type: string}}
          new: {type: object, additionalProperties: {type: integer}}
          changes: [breaking type-changed]

        - old: {type: object, additionalProperties: {type: string}}
          new: {type: object}
          changes: [breaking element-schema-removed]

        - old: {type: object}
          new: {type: object, additionalProperties: {type: string}}
          changes: [compatible element-schema-added]
        ",
    );
}

#[test]
fn unknown_fields_are_breaking_to_prune_and_safe_to_keep() {
    assert_edits(
        "
        - old: {type: object, x-kubernetes-preserve-unknown-fields: true}
          new: {type: object}
          changes: [breaking unknown-fields-pruned]

        - old: {type: object}
          new: {type: object, x-kubernetes-preserve-unknown-fields: true}
          changes: [compatible unknown-fields-kept]
        ",
    );
}

#[test]
fn an_unknown_keyword_is_risky() {
    assert_edits(
        "
        - old: {type: string}
          new: {type: string, x-future: 1}
          changes: [risky keyword-changed]
        ",
    );
}

#[test]
fn descriptions_and_examples_change_only_the_documentation() {
    assert_edits(
        r#"
        - old: {type: string}
          new: {type: string, example: a}
          changes: [docs annotation-changed]

        - old: {type: string}
          new: {type: string, description: "A."}
          changes: [docs description-added]

        - old: {type: string, description: "A."}
          new: {type: string, description: "B."}
          changes: [docs description-changed]

        - old: {type: string, description: "A."}
          new: {type: string}
          changes: [docs description-lost]

        - old: {type: string, description: "A."}
          new: {type: string, description: "A. Deprecated: use b."}
          changes: [docs deprecated]
        "#,
    );
}

#[test]
fn rewrapping_and_reordering_are_no_change() {
    assert_edits(
        r#"
        - old: {type: string, description: "A b c.", enum: [a, b]}
          new: {type: string, description: "A b\nc.", enum: [b, a]}
          changes: []
        "#,
    );
}
