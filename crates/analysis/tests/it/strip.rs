//! What `strip` removes and what it keeps.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_analysis::rewrite::strip::{self, Keep};
use crdbook_testing::{parse_yaml, plain_widget, root_schema, spec_schema, widget, yaml};

use crate::support::findings::{inspected, lint_all};

/// Strips a text with one definition, and asserts how many of its descriptions go.
#[track_caller]
fn strip(text: &str, keep: Keep, expected: &str) -> String {
    let stripped = strip::file(text, keep, &[]).unwrap();

    let counts = stripped
        .summaries
        .iter()
        .map(|savings| format!("{} of {}", savings.removed, savings.total));
    assert_eq!(Vec::from_iter(counts), [expected]);
    stripped.bundle()
}

/// Returns a Widget with a field, a default and a column that only look like descriptions.
fn with_look_alikes() -> Value {
    let mut crd = widget(json!({
        "description": {"type": "string", "enum": ["on", "1.0", "0644"]},
        "policy": {
            "type": "object",
            "default": {"description": "kept"},
            "additionalProperties": {"type": "string"},
        },
    }));
    crd["spec"]["versions"][0]["additionalPrinterColumns"] =
        json!([{"name": "A", "type": "string", "jsonPath": ".a", "description": "kept"}]);
    crd
}

fn before_stripping() -> Value {
    let words = "Goes.\n\nWith all its lines.";
    let mut crd = with_look_alikes();
    let fields = &mut spec_schema(&mut crd)["properties"];
    fields["description"]["description"] = json!(words);
    fields["policy"]["additionalProperties"]["description"] = json!(words);
    crd
}

fn after_stripping() -> Value {
    let mut crd = with_look_alikes();
    remove_description(root_schema(&mut crd));
    remove_description(spec_schema(&mut crd));
    crd
}

fn remove_description(schema: &mut Value) {
    schema.as_object_mut().unwrap().remove("description");
}

fn config_map() -> Value {
    json!({"kind": "ConfigMap", "data": {"description": "kept"}})
}

/// Without its quotes, kubectl would read `on` as a boolean.
fn with_quotes(crd: &Value) -> String {
    yaml(crd).replace("- on\n", "- 'on'\n")
}

#[test]
fn only_schema_descriptions_go_from_yaml() {
    let written = |crd| {
        format!(
            "# A comment.\n{}---\n{}",
            with_quotes(&crd),
            yaml(&config_map())
        )
    };

    let stripped = strip(&written(before_stripping()), Keep::Nothing, "4 of 4");

    assert_eq!(stripped, format!("---\n{}", written(after_stripping())));
}

#[test]
fn only_schema_descriptions_go_from_json() {
    let written = format!("{}{}", before_stripping(), config_map());

    let stripped = strip(&written, Keep::Nothing, "4 of 4");

    assert_eq!(parse_yaml(&stripped), [after_stripping(), config_map()]);
    assert_snapshot!(stripped, @r#"
    ---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      names:
        kind: Widget
        plural: widgets
      scope: Namespaced
      versions:
      - additionalPrinterColumns:
        - description: kept
          jsonPath: ".a"
          name: A
          type: string
        name: v1
        schema:
          openAPIV3Schema:
            properties:
              spec:
                properties:
                  description:
                    enum:
                    - "on"
                    - "1.0"
                    - "0644"
                    type: string
                  policy:
                    additionalProperties:
                      type: string
                    default:
                      description: kept
                    type: object
                type: object
            type: object
        served: true
        storage: true
    ---
    data:
      description: kept
    kind: ConfigMap
    "#);
}

#[test]
fn keep_depth_keeps_the_top_levels() {
    let written = yaml(&plain_widget());
    let at_depth =
        |depth, counts| parse_yaml(&strip(&written, Keep::Depth(depth), counts)).remove(0);

    let mut expected = plain_widget();
    assert_eq!(at_depth(2, "0 of 3"), expected);

    remove_description(&mut spec_schema(&mut expected)["properties"]["size"]);
    assert_eq!(at_depth(1, "1 of 3"), expected);

    remove_description(spec_schema(&mut expected));
    assert_eq!(at_depth(0, "2 of 3"), expected);
}

fn broken_rules(text: &str) -> Vec<&'static str> {
    let findings = lint_all(&inspected(text), "{}");
    findings.iter().map(|finding| finding.rule).collect()
}

#[test]
fn fit_drops_the_deepest_and_no_more_than_it_must() {
    let mut crd = widget(json!({"outer": {
        "type": "object",
        "description": "shallow ".repeat(20_000),
        "properties": {
            "a": {"type": "string", "description": "deeper ".repeat(20_000)},
            "b": {"type": "string", "description": "Short."},
        },
    }}));
    assert_eq!(broken_rules(&yaml(&crd)), ["too-large-for-apply"]);

    let fitted = strip(&yaml(&crd), Keep::WhatFits, "1 of 5");

    remove_description(&mut spec_schema(&mut crd)["properties"]["outer"]["properties"]["a"]);
    assert_eq!(parse_yaml(&fitted), [crd]);
    assert_eq!(broken_rules(&fitted), ["undescribed-field"]);
}

#[test]
fn comments_stay_where_a_description_was_all_that_a_schema_had() {
    let crd = widget(json!({"a": {"type": "array", "items": {"description": "Goes."}}}));

    let stripped = strip(
        &format!("# Licence.\n{}", yaml(&crd)),
        Keep::Nothing,
        "3 of 3",
    );

    assert_snapshot!(stripped, @"
    ---
    # Licence.
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      names:
        kind: Widget
        plural: widgets
      scope: Namespaced
      versions:
      - name: v1
        schema:
          openAPIV3Schema:
            properties:
              spec:
                properties:
                  a:
                    items: {}
                    type: array
                type: object
            type: object
        served: true
        storage: true
    ");
}
