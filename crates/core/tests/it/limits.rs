//! Each limit is refused by its name. Those that guard memory or the stack need the binary.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_core::example::Example;
use crdbook_testing::{nested_widget, object, spec_schema, widget, yaml};

use crate::support::{defined_by, errors_in};

#[test]
fn deep_nesting_is_refused_in_block_style() {
    assert_snapshot!(errors_in(yaml(&nested_widget(100))), @"
    error: the document is deeper than the nesting limit of 200 levels
      --> widget.yaml:212:399
    ");
}

#[test]
fn deep_nesting_is_refused_in_json() {
    assert_snapshot!(errors_in(nested_widget(100).to_string()), @"
    error: the document is deeper than the nesting limit of 200 levels
      --> widget.yaml:1:2187
    ");
}

#[test]
fn a_long_path_is_refused() {
    let crd = widget(json!({"a".repeat(5000): {"type": "string"}}));

    assert_snapshot!(errors_in(crd.to_string()), @"
    error: this field's path is longer than the path limit of 4,096 bytes
      --> widget.yaml:1:364
    ");
}

/// Returns a string whose rule has eleven loops of ten rounds, one inside the other.
fn with_nested_loops() -> Value {
    let mut rule = "true".to_owned();
    for level in 0..11 {
        rule = format!("[0,1,2,3,4,5,6,7,8,9].all(v{level}, {rule})");
    }
    json!({"type": "string", "x-kubernetes-validations": [{"rule": rule}]})
}

/// Returns nine lists, one inside the other, that each default to ten items.
fn with_nested_defaults() -> Value {
    let mut schema = json!({"type": "string"});
    for _ in 0..9 {
        schema = json!({
            "type": "array",
            "default": vec![json!({}); 10],
            "items": object(json!({"a": schema})),
        });
    }
    schema
}

/// Returns the example of a Widget with these fields, of which it requires `ruled`.
fn example_with(fields: Value) -> String {
    let mut crd = widget(fields);
    spec_schema(&mut crd)["required"] = json!(["ruled"]);

    let catalog = defined_by(&crd);
    let kind = &catalog.kinds()[0];
    Example::of(kind, kind.default_version()).to_yaml()
}

#[test]
fn small_schemas_that_multiply_their_work_are_cut_short() {
    let loops = json!({"ruled": with_nested_loops()});
    let both = json!({"ruled": with_nested_loops(), "defaulted": with_nested_defaults()});

    assert_snapshot!(example_with(loops), @"
    # WARNING: crdbook could not make this example valid, so expect the API server to refuse it.
    #   `spec.ruled` is too large for the rule `[0,1,2,3,4,5,6,7,8,9].all(v10, [0,1,2,3,4,5,6,7,8,9].all(v9, [0,1,2,3,4,5,6,7,8,9].all(v8, [0,1,2,3,4,5,6,7,8,9].all(v7, [0,1,2,3,4,5,6,7,8,9].all(v6, [0,1,2,3,4,5,6,7,8,9].all(v5, [0,1,2,3,4,5,6,7,8,9].all(v4, [0,1,2,3,4,5,6,7,8,9].all(v3, [0,1,2,3,4,5,6,7,8,9].all(v2, [0,1,2,3,4,5,6,7,8,9].all(v1, [0,1,2,3,4,5,6,7,8,9].all(v0, true)))))))))))`, which costs more than the server's limit of 1,000,000
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: my-widget
    spec:
      ruled: example
    ");
    assert_snapshot!(example_with(both), @"
    # WARNING: crdbook could not check all of this example, so the API server may refuse it.
    #   the object has defaults that multiply so much that crdbook cannot evaluate it
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: my-widget
    spec:
      ruled: example
    ");
}
