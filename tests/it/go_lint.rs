//! What `lint` reports, once it knows the Go types.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has, widget, with_go};

const SPEC: &str = r#"type WidgetSpec struct {
	Size int 'json:"size"'
	// What it is called.
	Name string 'json:"name"'
	Colour string 'json:"colour"'
}"#;

fn fields() -> Value {
    json!({
        "size": {"type": "integer"},
        "name": {"type": "string"},
        "colour": {"type": "string", "description": "TODO"},
    })
}

fn generated() -> Sandbox {
    let sandbox = with_go(fields(), SPEC);
    sandbox.crd(&from_controller_gen(fields()));
    sandbox
}

fn from_controller_gen(fields: Value) -> Value {
    let mut crd = widget(fields);
    crd["metadata"]["annotations"] = json!({"controller-gen.kubebuilder.io/version": "v0.19.0"});
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["description"] = json!("");
    crd
}

#[test]
fn an_annotation_names_the_file_without_its_git_ref() {
    let sandbox = generated();
    sandbox.tag("v1");

    let annotations = sandbox.run("lint git:v1:crds --format github");

    annotations
        .prints(&["file=crds/", "file=api/v1/types.go,"])
        .never_mentions(&["file=git"]);
}

#[test]
fn a_field_that_the_go_types_do_not_declare_is_not_sent_there_for_a_comment() {
    let sandbox = generated();
    let mut fields = fields();
    fields["labels"] = json!({"type": "string"});
    sandbox.crd(&from_controller_gen(fields));

    let run = sandbox.run("lint --format json");
    let report = run.says(&["Rules that fail: undescribed-kind\n"]).json();

    let findings = report["findings"].as_array().unwrap();
    let help_for = |path: &str| {
        let finding = findings.iter().find(|finding| finding["path"] == path);
        finding.unwrap()["help"].as_str().unwrap()
    };
    assert_has(
        help_for("spec.labels"),
        &["no Go declaration of this field", "`lint.ignore`"],
    );
    assert_has(
        help_for("spec.size"),
        &["put a doc comment directly above `Size`"],
    );
}
