//! Where `lint` points, once it knows the Go types.

use std::sync::Arc;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_core::model::Catalog;
use crdbook_testing::{GO_FILE, go_file, root_schema, widget};

use crate::support::findings::{lint_all, report};
use crate::support::go::{findings_with_go, without_crd};

const SPEC: &str = r#"type WidgetSpec struct {
	Size int 'json:"size"'
	// What it is called.
	Name string 'json:"name"'
	Colour string 'json:"colour"'
}"#;

fn fields() -> Value {
    json!({
        "size": {"type": "integer"},
        "colour": {"type": "string", "description": "TODO"},
    })
}

fn generated(fields: Value) -> Value {
    let mut crd = widget(fields);
    crd["metadata"]["annotations"] = json!({"controller-gen.kubebuilder.io/version": "v0.19.0"});
    crd
}

#[test]
fn a_generated_crds_finding_is_at_the_go_declaration() {
    let mut crd = generated(fields());
    root_schema(&mut crd)["description"] = json!("");

    assert_snapshot!(findings_with_go(&crd, SPEC), @r#"
    error undescribed-kind Widget v1
      Widget v1 has no description, so `kubectl explain` prints <empty>
      at api/v1/types.go:11:6: type Widget struct {
      help: put a doc comment directly above `Widget`, and generate the CRD again
    warning undescribed-field Widget v1 spec.size
      `spec.size` of Widget v1 has no description
      at api/v1/types.go:17:2: Size int `json:"size"`
      help: put a doc comment directly above `Size`, and generate the CRD again
    warning placeholder-description Widget v1 spec.colour
      the description of `spec.colour` of Widget v1 is unfinished: it says "TODO"
      at api/v1/types.go:20:2: Colour string `json:"colour"`
      help: rewrite the Go doc comment; controller-gen leaves out what follows a line of `---`
    "#);
}

#[test]
fn a_handwritten_crds_finding_stays_in_the_crd() {
    assert_snapshot!(findings_with_go(&widget(fields()), SPEC), @r#"
    warning placeholder-description Widget v1 spec.colour
      the description of `spec.colour` of Widget v1 is unfinished: it says "TODO"
      at crds/widget.yaml:20:15: colour:
      help: replace the note with what the field does
    warning undescribed-field Widget v1 spec.size
      `spec.size` of Widget v1 has no description
      at crds/widget.yaml:23:15: size:
      help: add a `description` key under `size`, beside its `type`
    "#);
}

#[test]
fn a_comment_that_only_go_has_suggests_fill() {
    let mut fields = fields();
    fields["name"] = json!({"type": "string"});

    assert_snapshot!(findings_with_go(&generated(fields), SPEC), @r#"
    warning undescribed-field Widget v1 spec.size
      `spec.size` of Widget v1 has no description
      at api/v1/types.go:17:2: Size int `json:"size"`
      help: put a doc comment directly above `Size`, and generate the CRD again
    warning placeholder-description Widget v1 spec.colour
      the description of `spec.colour` of Widget v1 is unfinished: it says "TODO"
      at api/v1/types.go:20:2: Colour string `json:"colour"`
      help: rewrite the Go doc comment; controller-gen leaves out what follows a line of `---`
    warning undescribed-field Widget v1 spec.name
      `spec.name` of Widget v1 has no description, though its Go type has a comment for it
      at crds/widget.yaml:25:15: name:
      help: run `crdbook fill` to copy the Go comments into the CRD, or generate it again without `maxDescLen=0`
    "#);
}

#[test]
fn lint_asks_for_no_comment_on_a_field_of_another_module() {
    let declarations = r#"type WidgetSpec struct {
	metav1.LabelSelector 'json:",inline"'
	// How large.
	Size int 'json:"size"'
	Name string 'json:"name"'
}"#;
    let catalog = Catalog::new(vec![Arc::new(without_crd(declarations).kind)]);

    let findings = lint_all(&catalog, "{}");

    assert_snapshot!(report(&findings, &[(GO_FILE, &go_file(declarations))]), @r#"
    error undescribed-kind Widget v1
      Widget v1 has no description
      at api/v1/types.go:11:6: type Widget struct {
      help: put a doc comment directly above `Widget`
    error undescribed-section Widget v1 spec
      `spec` of Widget v1 has no description
      at api/v1/types.go:14:2: Spec WidgetSpec `json:"spec"`
      help: put a doc comment directly above `Spec`
    warning undescribed-field Widget v1 spec.name
      `spec.name` of Widget v1 has no description
      at api/v1/types.go:20:2: Name string `json:"name"`
      help: put a doc comment directly above `Name`
    "#);
}
