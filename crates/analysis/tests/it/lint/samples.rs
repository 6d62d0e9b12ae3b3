//! What is found in a sample. Its lines come from the reader, which the binary's tests cover.

use insta::assert_snapshot;
use serde_json::json;

use crdbook_testing::plain_widget;

use crate::support::catalog;
use crate::support::findings::report;
use crate::support::manifests::findings_in;

#[test]
fn a_samples_metadata_is_checked() {
    let sample = json!({
        "apiVersion": "example.com/v1",
        "kind": "Widget",
        "metadata": {"name": "A_b", "label": {}, "labels": {"a": 1}},
    });

    let findings = findings_in(&catalog(&plain_widget()), &sample);

    assert_snapshot!(report(&findings, &[]), @"
    error invalid-example Widget v1
      in this Widget, `metadata.label` is not a field of the schema
      help: see `kubectl explain pod.metadata`, which holds for every kind
    error invalid-example Widget v1
      in this Widget, `metadata.labels.a` must be of type string, not integer
      help: put it in quotes
    error invalid-example Widget v1
      in this Widget, `metadata.name` must be at most 253 lower-case letters, digits, `-` and `.`, with a letter or digit at each end
      help: see `kubectl explain pod.metadata`, which holds for every kind
    ");
}
