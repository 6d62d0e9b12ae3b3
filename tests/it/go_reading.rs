//! Finding the Go files of a kind, on disk and in git.

use serde_json::{Value, json};

use crate::support::{
    GO_FILE, Sandbox, assert_has, assert_lacks, go_file, object, with_backticks, with_go,
};

const SIZE: &str = r#"type WidgetSpec struct {
	// How large it is.
	Size int 'json:"size"'
}"#;

fn sized() -> Sandbox {
    with_go(json!({"size": {"type": "integer"}}), SIZE)
}

fn named() -> Value {
    object(json!({"name": {"type": "string"}}))
}

/// Explains a field of Widget's `spec`, and demands that this gives no warning.
#[track_caller]
fn explain(sandbox: &Sandbox, path: &str) -> String {
    let run = sandbox.ok(&format!("explain widget.spec{path}"));
    assert_eq!(run.stderr, "");
    run.stdout
}

#[test]
fn without_the_setting_go_files_change_nothing() {
    let sandbox = sized();
    sandbox.write("crdbook.yaml", "sources: crds\n");

    assert_lacks(&explain(&sandbox, ""), &["How large", "WidgetSpec"]);
}

#[test]
fn the_flag_does_what_the_setting_does() {
    let sandbox = sized();
    sandbox.write("crdbook.yaml", "sources: crds\n");

    assert_has(
        &explain(&sandbox, " --go ."),
        &["<WidgetSpec>", "How large it is."],
    );
}

#[test]
fn explain_names_the_types_in_lists_and_maps_and_those_from_outside() {
    let list = json!({"type": "array", "items": named()});
    let key = json!({"type": "string", "description": "Which entry."});
    let sandbox = with_go(
        json!({
            "parts": {"type": "object", "additionalProperties": list},
            "secret": object(json!({"key": key})),
        }),
        r#"type WidgetSpec struct {
	Parts map[string][]Part 'json:"parts"'
	Secret *corev1.SecretKeySelector 'json:"secret"'
}
// A Part can be replaced.
type Part struct { Name string 'json:"name"' }"#,
    );

    assert_has(&explain(&sandbox, ""), &["secret\t<SecretKeySelector>"]);
    assert_has(
        &explain(&sandbox, ".parts"),
        &["parts <map[string][]Part>", "A Part can be replaced."],
    );
    assert_has(
        &explain(&sandbox, ".secret"),
        &[
            "<SecretKeySelector>",
            "k8s.io/api/core/v1.SecretKeySelector",
            "Which entry.",
        ],
    );
}

fn with_shared_part(declaration: &str) -> Sandbox {
    let spec = r#"type WidgetSpec struct { Part Local 'json:"part"' }"#;
    let sandbox = with_go(json!({"part": named()}), &format!("{spec}\n{declaration}"));
    let shared = r#"package shared

// A Part is shared.
type Part struct {
	// What the part is called.
	Name string 'json:"name"'
}"#;
    sandbox.write("api/shared/part.go", with_backticks(shared));
    sandbox
}

#[test]
fn an_import_leads_out_of_the_named_folder() {
    let sandbox = with_shared_part("type Local = shared.Part");

    assert_has(
        &explain(&sandbox, ".part --go api/v1"),
        &["A Part is shared."],
    );
}

#[test]
fn an_import_leads_into_a_nested_module() {
    let sandbox = with_shared_part("type Local = shared.Part");
    sandbox.rename("api/shared", "api/elsewhere");
    sandbox.write(
        "api/elsewhere/go.mod",
        "module example.com/operator/api/shared // kept\n",
    );

    assert_has(&explain(&sandbox, ".part"), &["A Part is shared."]);
}

#[test]
fn a_namesake_in_another_group_a_client_or_vendor_is_not_taken() {
    let sandbox = sized();
    let namesake = go_file(SIZE).replace("How large it is.", "The wrong one.");
    sandbox.write(
        "api/aaa/v1/types.go",
        namesake.replace("=example.com", "=other.example.com"),
    );
    sandbox.write(
        "api/a_client/v1/widget.go",
        "package v1\ntype Widget struct{ client any }\n",
    );
    sandbox.write("api/a/vendor/v1/types.go", &namesake);
    sandbox.write("api/v1/a_test.go", &namesake);

    assert_has(&explain(&sandbox, ".size"), &["How large it is."]);
}

#[test]
fn a_package_is_found_in_a_folder_of_any_name() {
    let sandbox = sized();
    sandbox.rename("api/v1", "api/types");

    assert_has(&explain(&sandbox, ".size"), &["How large it is."]);
}

#[test]
fn a_kind_without_a_struct_gets_one_warning() {
    let sandbox = sized();
    sandbox.write(
        GO_FILE,
        go_file(SIZE).replace("type Widget struct", "type Gadget struct"),
    );

    let run = sandbox
        .ok("markdown -o -")
        .says(&["no Go struct that fits Widget v1"]);

    assert_eq!(run.stderr.matches("warning").count(), 1, "{}", run.stderr);
}

#[test]
fn a_missing_folder_is_an_error() {
    sized().refuses("markdown --go apis", &["apis", "did you mean `api`?"]);
}

#[test]
fn a_file_that_does_not_parse_is_named_with_its_line_and_skipped() {
    let sandbox = sized();
    sandbox.write(
        "api/v1/broken.go",
        "package v1\n\ntype Broken struct {\n\tA int\n",
    );

    sandbox
        .ok("markdown -o -")
        .says(&["warning", "api/v1/broken.go:3:"])
        .prints(&["How large it is."]);
}

#[test]
fn only_the_packages_that_the_kinds_lead_to_are_parsed() {
    let sandbox = sized();
    sandbox.write("api/unrelated/broken.go", "this is not Go {");

    assert_has(&explain(&sandbox, ".size"), &["How large it is."]);
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let sandbox = sized();
    let expected = explain(&sandbox, "");

    sandbox.write(
        GO_FILE,
        format!("\u{feff}{}", go_file(SIZE).replace('\n', "\r\n")),
    );

    assert_eq!(explain(&sandbox, ""), expected);
}

/// Tags the first comment as v1.0.0, and leaves another in the work tree.
fn with_reworded_comment() -> Sandbox {
    let sandbox = sized();
    sandbox.tag("v1.0.0");
    sandbox.write(
        GO_FILE,
        go_file(&SIZE.replace("How large it is.", "The newer words.")),
    );
    sandbox
}

#[test]
fn a_git_source_gets_the_go_files_of_its_ref() {
    let sandbox = with_reworded_comment();

    assert_has(
        &explain(&sandbox, ".size -f git:v1.0.0:crds"),
        &["How large it is."],
    );
}

#[test]
fn another_repository_gets_its_own_go_files() {
    let other = with_reworded_comment();
    let source = format!("git+{}@v1.0.0#crds", other.path("").display());

    let text = explain(&Sandbox::new(), &format!(".size -f {source} --go api"));

    assert_has(&text, &["How large it is."]);
}

#[test]
fn each_release_gets_the_go_files_of_its_tag() {
    let sandbox = with_reworded_comment();

    sandbox.ok("build --tags v*");

    let page = "example.com/Widget/v1/index.html";
    assert_has(
        &sandbox.read(&format!("site/releases/v1.0.0/{page}")),
        &["How large it is."],
    );
    assert_has(
        &sandbox.read(&format!("site/{page}")),
        &["The newer words."],
    );
}

#[test]
fn a_changed_go_comment_is_no_change_to_the_api() {
    let sandbox = with_reworded_comment();

    sandbox.ok("build --tags v*");

    assert_lacks(&sandbox.read("site/changes/index.html"), &["Unreleased"]);
}

#[test]
fn init_names_the_folder_of_the_go_types() {
    let sandbox = sized();
    sandbox.remove("crdbook.yaml");

    sandbox.ok("init").says(&["Found their Go types in api"]);

    assert_has(&explain(&sandbox, ".size"), &["How large it is."]);
}

#[test]
fn the_same_broken_file_is_named_at_each_ref() {
    let sandbox = sized();
    sandbox.write("api/v1/broken.go", "package v1\ntype (");
    sandbox.tag("v1");
    sandbox.write("notes.txt", "More.");
    sandbox.tag("v2");

    sandbox
        .ok("markdown git:v1:crds git:v2:crds -o -")
        .says(&["git:v1:api/v1/broken.go", "git:v2:api/v1/broken.go"]);
}
