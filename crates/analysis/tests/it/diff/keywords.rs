//! Each class of change to the keywords of one field, as a table of old and new schemas.

use serde::Deserialize;
use serde_json::{Value, json};

use crdbook_testing::widget;

use crate::support::changes::changes;

/// An edit gives the field `spec.a` another schema.
#[derive(Deserialize)]
struct Edit {
    old: Value,
    new: Value,
    /// These are all the changes that `diff` should report, each on a line without its place.
    changes: String,
}

/// Asserts that `diff` reports what each edit in this YAML list expects.
#[track_caller]
fn assert_edits(table: &str) {
    let edits: Vec<Edit> = serde_yaml::from_str(table).unwrap();
    for edit in edits {
        let old = widget(json!({"a": edit.old}));
        let new = widget(json!({"a": edit.new}));

        let found = changes(&old, &new).replace(" Widget v1 spec.a:", ":");

        assert_eq!(found, edit.changes, "from {} to {}", edit.old, edit.new);
    }
}

#[test]
fn a_type_may_widen_but_not_change() {
    assert_edits(
        "
        - old: {type: string}
          new: {type: integer}
          changes: |
            breaking type-changed: type changed from string to integer

        - old: {type: integer}
          new: {type: number}
          changes: |
            compatible type-changed: type changed from integer to number
        ",
    );
}

#[test]
fn a_tighter_bound_is_breaking() {
    assert_edits(
        "
        - old: {type: integer, maximum: 9}
          new: {type: integer, maximum: 8}
          changes: |
            breaking bound-tightened: maximum changed from 9 to 8

        - old: {type: integer}
          new: {type: integer, minimum: 0}
          changes: |
            breaking bound-tightened: minimum added: 0

        - old: {type: integer, minimum: 0}
          new: {type: integer, minimum: 0, exclusiveMinimum: true}
          changes: |
            breaking bound-tightened: exclusiveMinimum added: true
        ",
    );
}

#[test]
fn a_looser_bound_is_compatible() {
    assert_edits(
        "
        - old: {type: integer, maximum: 9}
          new: {type: integer, maximum: 10}
          changes: |
            compatible bound-loosened: maximum changed from 9 to 10

        - old: {type: integer, multipleOf: 4}
          new: {type: integer, multipleOf: 2}
          changes: |
            compatible bound-loosened: multipleOf changed from 4 to 2

        - old: {type: string, minLength: 1}
          new: {type: string}
          changes: |
            compatible bound-loosened: minLength removed: 1
        ",
    );
}

#[test]
fn a_tighter_bound_on_an_enum_is_breaking_only_if_it_excludes_a_value() {
    assert_edits(
        "
        - old: {type: string, enum: [ab]}
          new: {type: string, enum: [ab], maxLength: 2}
          changes: |
            compatible bound-tightened: maxLength added: 2

        - old: {type: string, enum: [ab]}
          new: {type: string, enum: [ab], maxLength: 1}
          changes: |
            breaking bound-tightened: maxLength added: 1
        ",
    );
}

#[test]
fn an_enum_that_allows_less_is_breaking() {
    assert_edits(
        r#"
        - old: {type: string}
          new: {type: string, enum: [a]}
          changes: |
            breaking enum-introduced: enum added: ["a"]

        - old: {type: string, enum: [a, b]}
          new: {type: string, enum: [a]}
          changes: |
            breaking enum-value-removed: no longer allows "b"
        "#,
    );
}

#[test]
fn an_enum_that_allows_more_is_compatible() {
    assert_edits(
        r#"
        - old: {type: string, enum: [a]}
          new: {type: string, enum: [b, a]}
          changes: |
            compatible enum-value-added: now also allows "b"

        - old: {type: string, enum: [a]}
          new: {type: string}
          changes: |
            compatible enum-dropped: enum removed: ["a"]
        "#,
    );
}

#[test]
fn a_pattern_is_judged_by_the_strings_that_it_keeps_out() {
    assert_edits(
        "
        - old: {type: string}
          new: {type: string, pattern: a}
          changes: |
            breaking pattern-added: pattern added: a

        - old: {type: string, pattern: a}
          new: {type: string, pattern: b}
          changes: |
            breaking pattern-changed: pattern changed from a to b

        - old: {type: string, pattern: '^[a-z]+$'}
          new: {type: string, pattern: '^[a-z0-9]*$'}
          changes: |
            compatible pattern-changed: pattern changed from ^[a-z]+$ to ^[a-z0-9]*$

        - old: {type: string, minLength: 1}
          new: {type: string, minLength: 1, pattern: '(?s).'}
          changes: |
            compatible pattern-added: pattern added: (?s).

        - old: {type: string, pattern: '^[ab]*a[ab]{30}$'}
          new: {type: string, pattern: '^[abc]*a[ab]{30}$'}
          changes: |
            risky pattern-changed: pattern changed from ^[ab]*a[ab]{30}$ to ^[abc]*a[ab]{30}$

        - old: {type: string, pattern: a}
          new: {type: string}
          changes: |
            compatible pattern-removed: pattern removed: a
        ",
    );
}

#[test]
fn any_other_new_constraint_is_breaking() {
    assert_edits(
        r#"
        - old: {type: string}
          new: {type: string, format: ipv4}
          changes: |
            breaking format-changed: format added: ipv4

        - old: {type: string, nullable: true}
          new: {type: string}
          changes: |
            breaking nullable-changed: nullable removed: true

        - old: {type: string}
          new: {type: string, not: {enum: [a]}}
          changes: |
            breaking junctor-changed: not added: [{"enum":["a"]}]

        - old: {type: object}
          new: {type: object, x-kubernetes-embedded-resource: true}
          changes: |
            breaking embedded-resource-changed: x-kubernetes-embedded-resource added: true
        "#,
    );
}

#[test]
fn any_change_to_a_default_is_risky() {
    assert_edits(
        "
        - old: {type: boolean}
          new: {type: boolean, default: false}
          changes: |
            risky default-added: default added: false

        - old: {type: boolean, default: true}
          new: {type: boolean, default: false}
          changes: |
            risky default-changed: default changed from true to false

        - old: {type: boolean, default: true}
          new: {type: boolean}
          changes: |
            risky default-removed: default removed: true
        ",
    );
}

#[test]
fn a_rule_is_breaking_to_add_and_risky_to_change() {
    assert_edits(
        r#"
        - old: {type: string}
          new: {type: string, x-kubernetes-validations: [{rule: "self != ''"}]}
          changes: |
            breaking rule-added: rule added: self != ''

        - old: {type: string, x-kubernetes-validations: [{rule: a}]}
          new: {type: string, x-kubernetes-validations: [{rule: b}]}
          changes: |
            risky rule-changed: rule changed from a to b

        - old: {type: string, x-kubernetes-validations: [{rule: a}]}
          new: {type: string}
          changes: |
            compatible rule-removed: rule removed: a
        "#,
    );
}

#[test]
fn another_message_for_a_rule_changes_only_the_documentation() {
    assert_edits(
        r#"
        - old: {type: string, x-kubernetes-validations: [{rule: a}]}
          new: {type: string, x-kubernetes-validations: [{rule: a, message: m}]}
          changes: |
            docs rule-message-changed: rule message changed from {} to {"message":"m"}
        "#,
    );
}

#[test]
fn a_rule_with_other_text_and_another_message_is_a_new_rule() {
    assert_edits(
        r#"
        - old: {type: string, x-kubernetes-validations: [{rule: a, message: m}]}
          new: {type: string, x-kubernetes-validations: [{rule: b, message: "n"}]}
          changes: |
            breaking rule-added: rule added: “n” b
            compatible rule-removed: rule “m” removed: a
        "#,
    );
}

#[test]
fn spaces_in_a_rule_matter_inside_a_string() {
    assert_edits(
        r#"
        - old: {type: string, x-kubernetes-validations: [{rule: "self=='a  b'"}]}
          new: {type: string, x-kubernetes-validations: [{rule: "self=='a b'"}]}
          changes: |
            breaking rule-changed: rule changed from self=='a b' to self=='a b'
        "#,
    );
}

#[test]
fn spaces_around_a_rule_and_repeats_of_it_are_no_change() {
    assert_edits(
        r#"
        - old: {type: string, x-kubernetes-validations: [{rule: a}, {rule: a}]}
          new: {type: string, x-kubernetes-validations: [{rule: " a"}]}
          changes: ''
        "#,
    );
}

#[test]
fn another_way_of_merging_is_risky() {
    assert_edits(
        r#"
        - old: {type: array, maxItems: 1}
          new: {type: array, maxItems: 1, x-kubernetes-list-type: set}
          changes: |
            risky list-type-changed: x-kubernetes-list-type added: set

        - old: {type: array, x-kubernetes-list-map-keys: [a]}
          new: {type: array, x-kubernetes-list-map-keys: [b]}
          changes: |
            risky list-keys-changed: x-kubernetes-list-map-keys changed from ["a"] to ["b"]

        - old: {type: object}
          new: {type: object, x-kubernetes-map-type: atomic}
          changes: |
            risky map-type-changed: x-kubernetes-map-type added: atomic
        "#,
    );
}

#[test]
fn a_change_to_items_or_values_is_reported_at_their_field() {
    assert_edits(
        "
        - old: {type: array, items: {type: string}}
          new: {type: array, items: {type: string, maxLength: 1}}
          changes: |
            breaking bound-tightened: each item: maxLength added: 1

        - old: {type: object, additionalProperties: {type: string}}
          new: {type: object, additionalProperties: {type: integer}}
          changes: |
            breaking type-changed: each value: type changed from string to integer

        - old: {type: object, additionalProperties: {type: string}}
          new: {type: object}
          changes: |
            breaking element-schema-removed: schema of its values removed

        - old: {type: object}
          new: {type: object, additionalProperties: {type: string}}
          changes: |
            compatible element-schema-added: schema of its values added
        ",
    );
}

#[test]
fn unknown_fields_are_breaking_to_prune_and_safe_to_keep() {
    assert_edits(
        "
        - old: {type: object, x-kubernetes-preserve-unknown-fields: true}
          new: {type: object}
          changes: |
            breaking unknown-fields-pruned: x-kubernetes-preserve-unknown-fields removed: true

        - old: {type: object}
          new: {type: object, x-kubernetes-preserve-unknown-fields: true}
          changes: |
            compatible unknown-fields-kept: x-kubernetes-preserve-unknown-fields added: true
        ",
    );
}

#[test]
fn an_unknown_keyword_is_risky() {
    assert_edits(
        "
        - old: {type: string}
          new: {type: string, x-future: 1}
          changes: |
            risky keyword-changed: x-future added: 1
        ",
    );
}

#[test]
fn descriptions_and_examples_change_only_the_documentation() {
    assert_edits(
        r#"
        - old: {type: string}
          new: {type: string, example: a}
          changes: |
            docs annotation-changed: example added: a

        - old: {type: string}
          new: {type: string, description: "A."}
          changes: |
            docs description-added: description added

        - old: {type: string, description: "A."}
          new: {type: string, description: "B."}
          changes: |
            docs description-changed: description reworded

        - old: {type: string, description: "A."}
          new: {type: string}
          changes: |
            docs description-lost: description lost

        - old: {type: string, description: "A."}
          new: {type: string, description: "A. Deprecated: use b."}
          changes: |
            docs deprecated: now deprecated
        "#,
    );
}

#[test]
fn rewrapping_and_reordering_are_no_change() {
    assert_edits(
        r#"
        - old: {type: string, description: "A b c.", enum: [a, b]}
          new: {type: string, description: "A b\nc.", enum: [b, a]}
          changes: ''
        "#,
    );
}
