//! The annotations of `lint`, once it knows the Go types.

use serde_json::{Value, json};

use crate::support::{Sandbox, widget, with_go};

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
    let mut crd = widget(fields());
    crd["metadata"]["annotations"] = json!({"controller-gen.kubebuilder.io/version": "v0.19.0"});
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["description"] = json!("");
    sandbox.crd(&crd);
    sandbox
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
