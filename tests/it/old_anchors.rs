//! The anchors of other tools, which `--anchors` keeps working.

use serde_json::json;

use crate::support::{
    Reference, Sandbox, assert_has, assert_lacks, object, plain_widget, with_go, yaml,
};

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

type Watcher interface{ Watch() }
"#;

fn typed_widget() -> Sandbox {
    let part = object(json!({"weight": {"type": "integer"}}));
    let fields = json!({
        "parts": {"type": "array", "items": part},
        "byName": {"type": "object", "additionalProperties": part},
        "mode": {"type": "string"},
    });
    with_go(fields, DECLARATIONS)
}

#[track_caller]
fn assert_lead_to(reference: &Reference, anchors_and_headings: &[(&str, &str)]) {
    for (anchor, heading) in anchors_and_headings {
        assert_eq!(reference.heading_at(anchor), *heading, "for #{anchor}");
    }
}

#[test]
fn those_of_crd_ref_docs() {
    let reference = Reference::of(&typed_widget(), "--layout types --anchors crd-ref-docs");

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
    let arguments = "--layout types --anchors gen-crd-api-reference-docs";

    let reference = Reference::of(&typed_widget(), arguments);

    assert_lead_to(
        &reference,
        &[
            ("example.com/v1", "Widget"),
            ("example.com/v1.Widget", "Widget"),
            ("example.com/v1.Part", "Part"),
            ("example.com/v1.Mode", "Mode"),
        ],
    );
}

#[test]
fn that_tool_also_showed_the_types_that_no_kind_has() {
    let sandbox = typed_widget();
    let arguments = "--layout types --anchors gen-crd-api-reference-docs";

    let reference = Reference::of(&sandbox, arguments);

    assert!(reference.headings().ends_with(&["Other types", "Report"]));
    assert_eq!(reference.heading_at("example.com/v1.Report"), "Report");
    assert_has(&reference.row("Report", "count"), &["Count is how many."]);
    assert_lacks(
        &sandbox.ok("markdown -o - --layout types").stdout,
        &["Report"],
    );
}

#[test]
fn those_of_crdoc() {
    let reference = Reference::of(&typed_widget(), "--layout types --anchors crdoc");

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
    let reference = Reference::of(&typed_widget(), "--anchors crd-ref-docs");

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

#[test]
fn a_flavour_that_cannot_carry_them_says_so() {
    let sandbox = typed_widget();

    for flavor in ["portable", "asciidoc"] {
        let arguments = format!("--anchors gen-crd-api-reference-docs --flavor {flavor}");
        sandbox.ok(&format!("markdown -o - {arguments}")).says(&[
            &format!("the {flavor} flavour cannot carry"),
            "#example.com/v1",
        ]);
    }
}

#[test]
fn those_that_are_names_of_go_types_ask_for_these() {
    let sandbox = typed_widget();
    sandbox.write("crdbook.yaml", "sources: crds");

    sandbox
        .ok("markdown --anchors crd-ref-docs")
        .says(&["--go"]);
    sandbox
        .ok("markdown --anchors crdoc")
        .never_mentions(&["warning"]);
}

fn other_types(declarations: &str) -> Reference {
    let sandbox = with_go(json!({}), declarations);
    Reference::of(
        &sandbox,
        "--layout types --anchors gen-crd-api-reference-docs",
    )
}

#[test]
fn other_types_that_hold_each_other_have_one_entry_each() {
    let reference = other_types(
        r#"type Tree struct { Kids []Tree 'json:"kids"'; Root *Forest 'json:"root"' }
        type Forest struct { First Tree 'json:"first"' }"#,
    );

    assert!(
        reference
            .headings()
            .ends_with(&["Other types", "Forest", "Tree"])
    );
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

    assert_has(&reference.row("Pairs item", "key"), &["string"]);
}

#[test]
fn none_takes_the_anchor_of_a_group() {
    let sandbox = Sandbox::new();
    let crd = yaml(&plain_widget()).replace("example.com", "widget.spec");
    sandbox.write("crds/widget.yaml", crd);

    let reference = Reference::of(&sandbox, "--anchors crdoc");

    assert_eq!(reference.heading_at("widgetspec"), "widget.spec");
}
