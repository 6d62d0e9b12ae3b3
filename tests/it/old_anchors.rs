//! The warnings about anchors of other tools that `--anchors` cannot keep.

use serde_json::json;

use crate::support::{Sandbox, with_go};

fn typed_widget() -> Sandbox {
    with_go(
        json!({"size": {"type": "integer"}}),
        r#"type WidgetSpec struct { Size int 'json:"size"' }"#,
    )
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
fn the_comment_on_a_package_is_kept_and_a_licence_is_not() {
    let sandbox = typed_widget();
    sandbox.write(
        "api/v1/a.go",
        "// Copyright 2024 The Authors.\npackage v1\n",
    );
    sandbox.write(
        "api/v1/doc.go",
        "// Package v1 is about widgets.\n// +groupName=example.com\npackage v1\n",
    );

    sandbox
        .ok("markdown -o - --layout types --anchors crd-ref-docs")
        .prints(&["## example.com\n\nPackage v1 is about widgets.\n\n"])
        .never_mentions(&["Copyright"]);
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
