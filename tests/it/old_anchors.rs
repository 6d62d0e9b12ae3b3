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
