//! Descriptions that are only a name, or only the start of the Go comment.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_analysis::lint::Coverage;
use crdbook_core::model::Catalog;
use crdbook_testing::{GO_FILE, catalog_of, read, widget, yaml};

use crate::support::catalog;
use crate::support::findings::{findings, findings_in_text};
use crate::support::go::{Module, fill, findings_with_go, go_outline};

fn with_size(description: &str) -> Value {
    widget(json!({"size": {"type": "integer", "description": description}}))
}

fn spec_with(comment: &str) -> String {
    format!("type WidgetSpec struct {{\n{comment}\nSize int 'json:\"size\"'\n}}")
}

/// Returns a CRD whose descriptions are only names.
fn kiln() -> String {
    read("tests/cases/go-comment-longer/crd.yaml")
}

fn coverage(catalog: &Catalog) -> String {
    let coverage = Coverage::of(&catalog.kinds()[0], &[]);
    format!("{} of {}", coverage.described, coverage.fields)
}

#[test]
fn what_a_generator_was_told_to_leave_out_stays_out() {
    let comment = "// How large.\n// <gateway:experimental:description>\n// In trial.\n\
                   // </gateway:experimental:description>";

    let catalog = Module::of_widget(&spec_with(comment)).annotate(&with_size("How large."));

    assert_snapshot!(go_outline(&catalog.kinds()[0]), @r#"
    spec <example.com/operator/api/v1.WidgetSpec> "What it should be."
    spec.size "How large."
    "#);
}

#[test]
fn lint_does_not_count_a_name_as_a_description() {
    let field = |description: &str| json!({"type": "integer", "description": description});
    let crd = widget(json!({
        "maxSize": field("Max size."),
        "minSize": field("Min size, in metres."),
        "parts": {"type": "array", "description": "Parts", "items": field("PartSpec")},
        "tags": {"type": "array", "description": "Tags", "items": field("One tag.")},
    }));

    assert_eq!(coverage(&catalog(&crd)), "3 of 5");
    assert_snapshot!(findings(&crd), @"
    warning undescribed-field Widget v1 spec.maxSize
      `spec.maxSize` of Widget v1 has no description, only a name
      at crds/widget.yaml:20:15: maxSize:
      help: add a `description` key under `maxSize`, beside its `type`
    warning undescribed-field Widget v1 spec.parts
      `spec.parts` of Widget v1 has no description, only a name
      at crds/widget.yaml:26:15: parts:
      help: add a `description` key under `parts`, beside its `type`
    ");
}

#[test]
fn lint_advises_fill_only_if_the_go_comment_says_more() {
    assert_eq!(coverage(&catalog_of(&kiln())), "0 of 3");
    assert_snapshot!(findings_in_text(&kiln(), "{}"), @"
    error undescribed-section Kiln v1 spec
      `spec` of Kiln v1 has no description, only a name
      at crds/widget.yaml:18:11: spec:
      help: add a `description` key under `spec`, beside its `type`
    warning undescribed-field Kiln v1 spec.cone (2 times)
      none of the 2 fields of Kiln has a description, starting with `spec.cone`
      at crds/widget.yaml:22:15: cone: {type: integer, description: Cone}
      help: add a `description` key under `cone`, beside its `type`
    ");

    let with_comment = |comment| findings_with_go(&with_size("Size"), &spec_with(comment));
    assert_snapshot!(with_comment("// Size in metres."), @"
    warning undescribed-field Widget v1 spec.size
      `spec.size` of Widget v1 has no description, only a name, though its Go type has a comment for it
      at crds/widget.yaml:20:15: size:
      help: run `crdbook fill` to copy the Go comments into the CRD
    ");
    assert_snapshot!(with_comment("// Size"), @"
    warning undescribed-field Widget v1 spec.size
      `spec.size` of Widget v1 has no description, only a name
      at crds/widget.yaml:20:15: size:
      help: add a `description` key under `size`, beside its `type`
    ");
}

#[test]
fn fill_replaces_a_name_and_keeps_the_rest_of_its_line() {
    let code = read("tests/cases/go-comment-longer/api/v1/types.go");
    let soak = "soak: {type: integer, description: Soak}";
    let in_block =
        "soak:\n                description: 'Soak'  # Must stay.\n                type: integer";
    let written = kiln().replace(soak, in_block);

    let filled = fill(&written, &Module::default().with_file(GO_FILE, &code));

    let cone = r#"description: "Cone sets the peak temperature, on the Orton scale.""#;
    let expected = written.replace("description: Cone", cone).replace(
        "'Soak'",
        r#""Minutes to hold the peak before cooling starts.""#,
    );
    assert_eq!(filled, format!("---\n{expected}"));
}

#[test]
fn fill_keeps_a_description_that_was_cut_after_a_sentence() {
    let written = yaml(&with_size("How large."));

    let filled = fill(
        &written,
        &Module::of_widget(&spec_with("// How large. In metres.")),
    );

    assert_eq!(filled, format!("---\n{written}"));
}
