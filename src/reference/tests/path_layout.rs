//! The layout of api.md that heads each table by its path.

use std::collections::BTreeSet;

use crdbook_testing::output::{Page, captures};
use crdbook_testing::{
    files_in, label_selector, object, plain_widget, project, spec_schema, widget,
};
use insta::assert_snapshot;
use serde_json::json;

use super::markdown_of;
use crate::test_project::TestProject;

#[test]
fn adding_a_field_adds_one_line() {
    let mut crd = plain_widget();
    let among_samples = TestProject::with(&crd);
    for (name, bytes) in files_in(&project("sample-crds")) {
        among_samples.write(&format!("crds/{name}"), str::from_utf8(&bytes).unwrap());
    }
    let before = markdown_of(&among_samples, "");

    spec_schema(&mut crd)["properties"]["added"] = json!({"type": "string"});
    among_samples.crd(&crd);
    let after = markdown_of(&among_samples, "");

    let (above, below) = after.split_once("| `added` | string |  |\n").unwrap();
    assert_eq!([above, below].concat(), before);
}

#[test]
fn a_repeated_structure_is_written_once_under_its_shallowest_path() {
    let endpoint = object(json!({"host": {"type": "string", "description": "Said once."}}));
    let crd = widget(json!({"a": object(json!({"deep": endpoint})), "z": endpoint}));

    let markdown = markdown_of(&TestProject::with(&crd), "");

    let nested_tables = &markdown[markdown.find("\n#### ").unwrap()..];
    assert_snapshot!(nested_tables.trim(), @"
    #### Widget v1: spec

    Appears in: [Widget v1](#widget-v1)

    | Field | Type | Description |
    | --- | --- | --- |
    | [`a`](#widget-v1-speca) | object |  |
    | [`z`](#widget-v1-specz) | object |  |

    #### Widget v1: spec.a

    Appears in: [Widget v1: spec](#widget-v1-spec)

    | Field | Type | Description |
    | --- | --- | --- |
    | [`deep`](#widget-v1-specz) | object |  |

    #### Widget v1: spec.z

    Appears in: [Widget v1: spec](#widget-v1-spec),
    [Widget v1: spec.a](#widget-v1-speca)

    | Field | Type | Description |
    | --- | --- | --- |
    | `host` | string | Said once. |
    ");
}

#[test]
fn a_repeated_table_is_written_once() {
    let size = markdown_of(&TestProject::case("schema-wide"), "").len();

    assert!(size < 50 * 1024, "api.md has {size} bytes");
}

#[test]
fn no_heading_is_deeper_than_markdown_allows() {
    let markdown = markdown_of(&TestProject::case("schema-deep"), "");

    let levels = BTreeSet::from_iter(captures("(#+) ", &markdown));
    assert_eq!(Vec::from_iter(levels), ["#", "##", "###", "####"]);
}

/// Returns the page of a Widget with a plain LabelSelector, and four that differ from it.
fn page_of_selectors(kubernetes_types: &str) -> Page {
    let mut extended = label_selector();
    extended["properties"]["own"] = json!({"type": "string"});

    let mut ruled = label_selector();
    ruled["x-kubernetes-validations"] = json!([{"rule": "has(self.matchLabels)"}]);

    let mut narrowed = label_selector();
    let expression = &mut narrowed["properties"]["matchExpressions"]["items"];
    expression["properties"]["operator"]["enum"] = json!(["In"]);

    let mut loosened = label_selector();
    loosened["properties"]["matchExpressions"]["items"]["required"] = json!(["key"]);

    let project = TestProject::with(&widget(json!({
        "plain": label_selector(),
        "loosened": loosened,
        "extended": extended,
        "ruled": ruled,
        "narrowed": narrowed,
    })));
    let markdown = markdown_of(&project, &format!("kubernetesTypes: {kubernetes_types}"));
    Page::from_markdown(&markdown, "example.com/v1", "Widget")
}

#[test]
fn a_kubernetes_type_is_a_link_in_place_of_its_fields() {
    let page = page_of_selectors("link");

    assert_snapshot!(page.row("spec.plain").html, @r#"<code>plain</code> <a href="https://kubernetes.io/docs/reference/generated/kubernetes-api/latest/#labelselector-v1-meta">LabelSelector</a>"#);
    assert_eq!(page.paths_below("spec.plain."), BTreeSet::new());
}

#[test]
fn a_look_alike_of_a_kubernetes_type_is_written_out() {
    let page = page_of_selectors("link");

    assert_snapshot!(Vec::from_iter(page.paths_below("spec.")).join("\n"), @"
    extended
    extended.matchExpressions
    extended.matchExpressions.key
    extended.matchExpressions.operator
    extended.matchExpressions.values
    extended.matchLabels
    extended.own
    loosened
    loosened.matchExpressions
    loosened.matchExpressions.key
    loosened.matchExpressions.operator
    loosened.matchExpressions.values
    loosened.matchLabels
    narrowed
    narrowed.matchExpressions
    narrowed.matchExpressions.key
    narrowed.matchExpressions.operator
    narrowed.matchExpressions.values
    narrowed.matchLabels
    plain
    ruled
    ruled.matchExpressions
    ruled.matchExpressions.key
    ruled.matchExpressions.operator
    ruled.matchExpressions.values
    ruled.matchLabels
    ");
    assert_snapshot!(page.row("spec.narrowed.matchExpressions.operator").text, @r#"operator string required Allowed "In""#);
}

#[test]
fn a_kubernetes_type_is_written_out_on_request() {
    let page = page_of_selectors("expand");

    assert_snapshot!(Vec::from_iter(page.paths_below("spec.plain.")).join("\n"), @"
    matchExpressions
    matchExpressions.key
    matchExpressions.operator
    matchExpressions.values
    matchLabels
    ");
}
