//! Where `lint` points, once it knows the Go types.

use serde_json::{Value, json};

use crate::support::{GO_FILE, Sandbox, assert_has, line_number, widget, with_go};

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

#[track_caller]
fn finding_on(sandbox: &Sandbox, path: &str) -> Value {
    let report = sandbox.run("lint --format json").json();
    let mut findings = report["findings"].as_array().unwrap().iter();
    findings
        .find(|finding| finding["path"] == path)
        .expect(path)
        .clone()
}

#[test]
fn a_generated_crds_finding_is_at_the_go_declaration() {
    let sandbox = generated();

    for (path, declaration) in [
        ("", "type Widget struct"),
        ("spec.size", "Size int"),
        ("spec.colour", "Colour string"),
    ] {
        let finding = finding_on(&sandbox, path);

        assert_eq!(finding["file"], GO_FILE, "{path}");
        assert_eq!(
            finding["line"],
            line_number(&sandbox.read(GO_FILE), declaration),
            "{path}"
        );
    }
}

#[test]
fn a_handwritten_crds_finding_stays_in_the_crd() {
    let finding = finding_on(&with_go(fields(), SPEC), "spec.size");

    assert_has(finding["file"].as_str().unwrap(), &["crds/"]);
}

#[test]
fn a_comment_that_only_go_has_suggests_fill() {
    let finding = finding_on(&generated(), "spec.name");

    assert_has(finding["file"].as_str().unwrap(), &["crds/"]);
    assert_has(
        finding["message"].as_str().unwrap(),
        &["its Go type has a comment"],
    );
    assert_has(finding["help"].as_str().unwrap(), &["crdbook fill"]);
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
