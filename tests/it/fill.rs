//! What `crdbook fill` says, and the files that it may replace.

use serde_json::json;

use crate::support::{GO_FILE, Sandbox, assert_has, assert_lacks, object, with_go};

const SPEC: &str = r#"type WidgetSpec struct {
	Parts []Part 'json:"parts"'
	// Anything at all.
	Extra any 'json:"extra"'
}
// A Part can be replaced.
type Part struct{}"#;

const WRITTEN: &str = "# A comment that must stay.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              parts: {type: array, items: {type: object}}
              extra: {}
";

fn sandbox() -> Sandbox {
    let sandbox = with_go(json!({}), SPEC);
    sandbox.write("crdbook.yaml", "sources: written\ngo: {sources: api}\n");
    sandbox.write("written/widget.yaml", WRITTEN);
    sandbox
}

fn reword(sandbox: &Sandbox) {
    sandbox.write(
        GO_FILE,
        sandbox
            .read(GO_FILE)
            .replace("Anything at all.", "Reworded."),
    );
}

#[test]
fn it_prints_the_crd_and_counts_what_it_added() {
    let expected = WRITTEN
        .replace(
            "items: {",
            "items: {description: \"A Part can be replaced.\", ",
        )
        .replace("extra: {}", "extra: {description: \"Anything at all.\"}");

    let run = sandbox().ok("fill").says(&["2 descriptions added"]);

    assert_eq!(run.stdout, format!("---\n{expected}"));
}

#[test]
fn filling_again_changes_nothing() {
    let sandbox = sandbox();
    sandbox.ok("fill -o once.yaml");

    sandbox.ok("fill once.yaml -o twice.yaml");

    assert_eq!(sandbox.read("twice.yaml"), sandbox.read("once.yaml"));
}

#[test]
fn it_needs_the_go_types() {
    let sandbox = sandbox();
    sandbox.remove("crdbook.yaml");

    sandbox.refuses("fill written", &["fill needs the Go types", "--go"]);
}

#[test]
fn it_replaces_no_file_but_its_own_output() {
    let sandbox = sandbox();
    let described_by_hand = WRITTEN.replace("parts: {", "parts: {description: By hand, ");
    sandbox.write("by-hand.yaml", format!("---\n{described_by_hand}"));
    sandbox.write("plain-copy.yaml", format!("---\n{WRITTEN}"));

    for file in [
        "written/widget.yaml",
        "crdbook.yaml",
        GO_FILE,
        "by-hand.yaml",
        "plain-copy.yaml",
    ] {
        let before = sandbox.read(file);

        sandbox.refuses(
            &format!("fill -o {file}"),
            &["would be lost", "--overwrite"],
        );

        assert_eq!(sandbox.read(file), before);
    }
}

#[test]
fn an_input_is_overwritten_when_asked() {
    let sandbox = sandbox();

    sandbox.ok("fill -o written/widget.yaml --overwrite");

    assert_has(&sandbox.read("written/widget.yaml"), &["Anything at all."]);
    assert_lacks(&sandbox.read("written/widget.yaml"), &["checksum"]);
}

#[test]
fn its_own_output_is_replaced_after_a_comment_changes() {
    for output in ["dist/crds.yaml", "written/filled.yaml"] {
        let sandbox = sandbox();
        sandbox.ok(&format!("fill -o {output}"));
        reword(&sandbox);

        sandbox.ok(&format!("fill -o {output}"));

        assert_has(&sandbox.read(output), &["Reworded."]);
        assert_lacks(&sandbox.read(output), &["Anything at all."]);
    }
}

#[test]
fn what_grows_too_large_gets_a_warning_and_strip_fits_it() {
    let comment = "// Many words.\n".repeat(25_000);
    let declarations =
        format!("type WidgetSpec struct {{\n{comment}Big struct{{}} 'json:\"big\"'\n}}");
    let sandbox = with_go(json!({"big": object(json!({}))}), &declarations);

    sandbox
        .ok("fill -o filled.yaml")
        .says(&["too large for client-side apply", "--fit"]);

    sandbox
        .ok("strip filled.yaml --fit")
        .says(&["1 of 3 descriptions removed"]);
}

#[test]
fn its_own_output_is_replaced_after_a_comment_is_deleted() {
    let sandbox = sandbox();
    sandbox.ok("fill -o out.yaml");
    sandbox.write(
        GO_FILE,
        sandbox.read(GO_FILE).replace("// Anything at all.", ""),
    );

    sandbox.ok("fill -o out.yaml");

    assert_lacks(&sandbox.read("out.yaml"), &["Anything at all."]);
}

#[test]
fn an_input_with_a_version_of_its_own_is_not_taken_for_a_copy() {
    for command in ["fill", "strip"] {
        let sandbox = sandbox();
        let with_v2 = sandbox.ok(command).stdout + "  - name: v2\n";
        sandbox.write("written/whole.yaml", &with_v2);

        sandbox.run(&format!("{command} -o written/whole.yaml"));

        assert_eq!(sandbox.read("written/whole.yaml"), with_v2);
    }
}

#[test]
fn a_document_that_someone_added_to_the_output_is_not_lost() {
    for command in ["fill", "strip"] {
        let sandbox = sandbox();
        let added = "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: mine}}\n";
        sandbox.ok(&format!("{command} -o out.yaml"));
        sandbox.write("out.yaml", sandbox.read("out.yaml") + added);

        sandbox.refuses(
            &format!("{command} -o out.yaml"),
            &["was edited after crdbook wrote it"],
        );
    }
}

#[test]
fn a_conversion_that_was_added_by_hand_is_not_lost() {
    for command in ["fill", "strip"] {
        let sandbox = sandbox();
        let arguments = format!("{command} -o out.yaml");
        sandbox.ok(&arguments);
        let conversion = "  conversion: {strategy: None}\n  versions:";
        let edited = sandbox
            .read("out.yaml")
            .replacen("  versions:", conversion, 1);
        sandbox.write("out.yaml", &edited);

        sandbox.refuses(&arguments, &["was edited", "--overwrite"]);
        assert_eq!(sandbox.read("out.yaml"), edited);

        sandbox.ok(&format!("{arguments} --overwrite"));
        assert_lacks(&sandbox.read("out.yaml"), &["conversion"]);
    }
}

#[test]
fn the_crd_of_another_release_is_not_taken_for_an_earlier_output() {
    for command in ["fill", "strip"] {
        let sandbox = sandbox();
        let released = sandbox
            .ok(command)
            .stdout
            .replace("name: v1", "name: v1beta1");
        sandbox.write("v0.9.yaml", &released);

        sandbox.refuses(&format!("{command} -o v0.9.yaml"), &["would be lost"]);

        assert_eq!(sandbox.read("v0.9.yaml"), released);
    }
}

#[test]
fn its_own_output_is_known_with_the_line_ends_of_windows() {
    let sandbox = sandbox();
    sandbox.ok("fill -o out.yaml");
    sandbox.write("out.yaml", sandbox.read("out.yaml").replace('\n', "\r\n"));
    reword(&sandbox);

    sandbox.ok("fill -o out.yaml");

    assert_has(&sandbox.read("out.yaml"), &["Reworded."]);
}
