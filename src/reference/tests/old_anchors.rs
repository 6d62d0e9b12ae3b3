//! The anchors of other tools, which `--anchors` keeps working.

use crdbook_testing::output::{Entries, captures};
use crdbook_testing::{object, plain_widget, yaml};
use insta::assert_snapshot;
use serde_json::json;

use super::markdown_of;
use crate::test_project::TestProject;

const DECLARATIONS: &str = r#"
type WidgetSpec struct {
	Parts  []Part          'json:"parts"'
	ByName map[string]Part 'json:"byName"'
	Mode   Mode            'json:"mode"'
}

type Part struct {
	Weight int 'json:"weight"'
}

type Mode string

// Report is sent to a webhook.
type Report struct {
	// Count is how many.
	Count int 'json:"count"'
}

// Watcher is told of each change.
type Watcher interface{ Watch() }
"#;

fn typed_widget() -> TestProject {
    let part = object(json!({"weight": {"type": "integer"}}));
    let fields = json!({
        "parts": {"type": "array", "items": part},
        "byName": {"type": "object", "additionalProperties": part},
        "mode": {"type": "string"},
    });
    TestProject::with_go(fields, DECLARATIONS)
}

fn entries_of(project: &TestProject, settings: &str) -> Entries {
    Entries::read(&markdown_of(project, settings))
}

#[track_caller]
fn assert_lead_to(reference: &Entries, anchors_and_headings: &[(&str, &str)]) {
    for (anchor, heading) in anchors_and_headings {
        assert_eq!(reference.heading_at(anchor), *heading, "for #{anchor}");
    }
}

#[test]
fn those_of_crd_ref_docs() {
    let reference = entries_of(&typed_widget(), "layout: types, anchors: crd-ref-docs");

    assert_lead_to(
        &reference,
        &[
            ("examplecomv1", "Widget"),
            ("widget", "Widget"),
            ("widgetspec", "WidgetSpec"),
            ("part", "Part"),
            ("mode", "Mode"),
        ],
    );
}

#[test]
fn those_of_gen_crd_api_reference_docs() {
    let settings = "layout: types, anchors: gen-crd-api-reference-docs";

    let reference = entries_of(&typed_widget(), settings);

    assert_lead_to(
        &reference,
        &[
            ("example.com/v1", "Widget"),
            ("example.com/v1.Widget", "Widget"),
            ("example.com/v1.Part", "Part"),
            ("example.com/v1.Mode", "Mode"),
            ("example.com/v1.WidgetList", "Widget"),
            ("example.com/v1.Watcher", "Watcher"),
        ],
    );
}

#[test]
fn that_tool_also_showed_the_types_that_no_kind_has() {
    let project = typed_widget();
    let settings = "layout: types, anchors: gen-crd-api-reference-docs";

    let reference = entries_of(&project, settings);

    assert_snapshot!(reference.headings().join(", "), @"API reference, example.com, Widget, WidgetSpec, Part, Mode, Other types, Report, Watcher");
    assert_eq!(reference.heading_at("example.com/v1.Report"), "Report");
    assert_snapshot!(reference.row("Report", "count"), @"count integer, required Count is how many.");

    let without_anchors = markdown_of(&project, "layout: types");
    assert_eq!(captures("(Report)", &without_anchors), [""; 0]);
}

#[test]
fn an_interface_keeps_its_comment_and_says_what_it_is() {
    let reference = entries_of(
        &typed_widget(),
        "layout: types, anchors: gen-crd-api-reference-docs",
    );

    assert_snapshot!(reference.text_under("Watcher"), @"Watcher is told of each change. Only Go programs use this type. No manifest can hold it.");
}

#[test]
fn those_of_genref() {
    let reference = entries_of(&typed_widget(), "layout: types, anchors: genref");

    assert_lead_to(
        &reference,
        &[
            ("example-com-v1-Widget", "Widget"),
            ("example-com-v1-Mode", "Mode"),
        ],
    );
}

#[test]
fn those_of_crdoc() {
    let reference = entries_of(&typed_widget(), "layout: types, anchors: crdoc");

    assert_lead_to(
        &reference,
        &[
            ("widget", "Widget"),
            ("widgetspec", "WidgetSpec"),
            ("widgetspecpartsindex", "Part"),
            ("widgetspecbynamekey", "Part"),
        ],
    );
}

#[test]
fn the_layout_by_paths_keeps_its_own_beside_them() {
    let reference = entries_of(&typed_widget(), "anchors: crd-ref-docs");

    assert_lead_to(
        &reference,
        &[
            ("widget", "Widget v1"),
            ("widget-v1", "Widget v1"),
            ("widgetspec", "Widget v1: spec"),
            ("mode", "Widget v1: spec"),
        ],
    );
}

fn other_types(declarations: &str) -> Entries {
    let project = TestProject::with_go(json!({}), declarations);
    entries_of(
        &project,
        "layout: types, anchors: gen-crd-api-reference-docs",
    )
}

#[test]
fn other_types_that_hold_each_other_have_one_entry_each() {
    let reference = other_types(
        r#"type Tree struct { Kids []Tree 'json:"kids"'; Root *Forest 'json:"root"' }
        type Forest struct { First Tree 'json:"first"' }"#,
    );

    assert_snapshot!(reference.headings().join(", "), @"API reference, example.com, Widget, Other types, Forest, Tree");
    assert_eq!(reference.follow("Tree", "kids"), "Tree");
    assert_eq!(reference.follow("Tree", "root"), "Forest");
    assert_eq!(reference.follow("Forest", "first"), "Tree");
}

#[test]
fn other_types_are_not_spelt_out_along_every_path() {
    let mut declarations = r#"type T40 struct { End int 'json:"end"' }"#.to_owned();
    for number in 0..40 {
        let next = number + 1;
        let fields = format!(r#"A T{next} 'json:"a"'; B T{next} 'json:"b"'"#);
        declarations += &format!("\ntype T{number} struct {{ {fields} }}");
    }

    let reference = other_types(&declarations);

    assert_eq!(reference.follow("T0", "b"), "T1");
    assert_eq!(reference.follow("T39", "a"), "T40");
}

#[test]
fn an_other_type_may_be_a_list_of_unnamed_structs() {
    let reference = other_types(r#"type Pairs []struct { Key string 'json:"key"' }"#);

    assert_snapshot!(reference.row("Pairs item", "key"), @"key string, required");
}

#[test]
fn none_takes_the_anchor_of_a_group() {
    let project = TestProject::new("sources: crds");
    let crd = yaml(&plain_widget()).replace("example.com", "widget.spec");
    project.write("crds/widget.yaml", &crd);

    let reference = entries_of(&project, "anchors: crdoc");

    assert_eq!(reference.heading_at("widgetspec"), "widget.spec");
}

#[test]
fn asciidoc_keeps_the_ids_of_crd_ref_docs() {
    let project = TestProject::with_go(
        json!({"size": {"type": "integer"}}),
        r#"type WidgetSpec struct { Size int 'json:"size"' }"#,
    );

    let asciidoc = markdown_of(
        &project,
        "flavor: asciidoc, layout: types, anchors: crd-ref-docs",
    );

    let headings = captures(r"(?m)^(=+ .*|\[[#\[].*)$", &asciidoc);
    assert_snapshot!(headings.join("\n"), @"
    = API reference
    [#examplecom]
    == example.com
    [#widget]
    === [[k8s-api-example-com-v1]][[k8s-api-example-com-operator-api-v1-widget]][[k8s-api-example-com-operator-api-v1-widgetlist]]Widget
    [#widgetspec]
    ==== [[k8s-api-example-com-operator-api-v1-widgetspec]]WidgetSpec
    ");
}
