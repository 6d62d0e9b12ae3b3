//! Each limit is refused by its name. Those that guard memory or the stack need the binary.

use insta::assert_snapshot;
use serde_json::json;

use crdbook_core::diagnostic::Failure;
use crdbook_testing::widget;

use crate::support::Folder;

#[test]
fn a_deep_key_for_a_chart_is_refused() {
    let folder = Folder::with_file("chart/Chart.yaml", "name: a");
    let key = "a.".repeat(200) + "a";
    let config = folder.config(&format!("helm: {{set: {{{key}: 1}}}}"));

    let Failure(errors) = folder.load_source("chart", &config.unwrap()).err().unwrap();

    assert_snapshot!(folder.messages(&errors), @"error: a key of `helm.set` is deeper than the nesting limit of 200 levels");
}

/// Returns the findings of `lint` for a rule of this many characters, most of which take two bytes.
fn findings_for_a_rule_of(length: usize) -> String {
    let rule = format!("self=='{}'", "é".repeat(length - 8));
    let folder = Folder::with(&widget(json!({"v": {
        "type": "string",
        "description": "A value.",
        "x-kubernetes-validations": [{"rule": rule}],
    }})));
    folder.lint()
}

#[test]
fn a_rule_may_have_a_hundred_thousand_characters() {
    assert_eq!(findings_for_a_rule_of(100_000), "");
    assert_snapshot!(findings_for_a_rule_of(100_001), @"
    error[invalid-rule]: `spec.v` of Widget v1 has a rule that is longer than the server's limit of 100,000 characters
      --> crds/widget.yaml:24:19
      help: shorten it, or split it into several rules
    ");
}
