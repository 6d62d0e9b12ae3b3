//! Finding the struct of a kind, and following its types beside the schema.

use serde_json::{Value, json};

use crate::support::{
    GO_FILE, Sandbox, assert_has, assert_lacks, go_file, line_number, object, with_backticks,
    with_go,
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
fn types_are_followed_through_pointers_lists_and_maps() {
    let list = json!({"type": "array", "items": named()});
    let sandbox = with_go(
        json!({"parts": {"type": "object", "additionalProperties": list}}),
        r#"type WidgetSpec struct { Parts *map[string][]*Part 'json:"parts,omitempty"' }
type (
	Part struct {
		Name string 'json:"name"' // What the part is called.
	}
)"#,
    );

    assert_has(
        &explain(&sandbox, ".parts"),
        &["<map[string][]Part>", "What the part is called."],
    );
}

#[test]
fn an_embedded_struct_gives_its_fields_unless_the_outer_one_has_them() {
    let sandbox = with_go(
        json!({"name": {"type": "string"}, "size": {"type": "integer"}}),
        r#"type WidgetSpec struct {
	*Base 'json:",inline"'
	// The outer size.
	Size int 'json:"size"'
}
type Base struct {
	// The inner name.
	Name string 'json:"name"'
	// The inner size.
	Size int 'json:"size"'
}"#,
    );

    let text = explain(&sandbox, "");

    assert_has(&text, &["The inner name.", "The outer size."]);
    assert_lacks(&text, &["The inner size."]);
}

#[test]
fn a_generic_type_stands_for_its_argument() {
    let sandbox = with_go(
        json!({"boxed": object(json!({"value": named()}))}),
        r#"type WidgetSpec struct { Boxed Box[string, Part] 'json:"boxed"' }
type Box[K comparable, V any] struct { Value V 'json:"value"' }
type Part struct { Name string 'json:"name"' }"#,
    );

    assert_has(
        &explain(&sandbox, ".boxed"),
        &["boxed <Box>", "value\t<Part>"],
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
fn an_alias_shows_the_type_that_it_names() {
    let sandbox = with_shared_part("type Local = shared.Part");

    assert_has(
        &explain(&sandbox, ".part"),
        &["<Part>", "A Part is shared.", "What the part is called."],
    );
}

#[test]
fn a_type_defined_from_another_keeps_its_own_name() {
    let sandbox = with_shared_part("type Local shared.Part");

    assert_has(
        &explain(&sandbox, ".part"),
        &["<Local>", "What the part is called."],
    );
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
fn a_type_from_outside_keeps_its_name_its_import_path_and_the_crds_text() {
    let key = json!({"type": "string", "description": "Which entry."});
    let sandbox = with_go(
        json!({"secret": object(json!({"key": key}))}),
        r#"type WidgetSpec struct { Secret *corev1.SecretKeySelector 'json:"secret"' }"#,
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

#[test]
fn the_crd_decides_which_fields_exist_and_what_they_take() {
    let sandbox = with_go(
        json!({"size": {"type": "integer", "maximum": 9}, "extra": {"type": "string"}}),
        r#"type WidgetSpec struct {
	// +kubebuilder:validation:Maximum=77
	Size int 'json:"size"'
	Future string 'json:"future"'
}"#,
    );

    let text = explain(&sandbox, "");

    assert_has(&text, &["at most 9", "extra\t<string>"]);
    assert_lacks(&text, &["77", "future"]);
}

#[test]
fn a_struct_that_does_not_fit_its_schema_is_not_forced_on_it() {
    let sandbox = with_go(
        json!({"part": named()}),
        r#"type WidgetSpec struct { Part Other 'json:"part"' }
// Something else altogether.
type Other struct { Colour string 'json:"colour"' }"#,
    );

    assert_lacks(&explain(&sandbox, ".part"), &["Other", "Something else"]);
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
    for (broken, fault) in [
        ("package v1\n\ntype Broken struct {\n\tA int\n", "struct {"),
        (
            "package v1\n\ntype Broken struct {\n\tA int int\n}\n",
            "A int",
        ),
        (
            "package v1\n\nconst A = \"never ends\n\nconst B = 1\n",
            "never ends",
        ),
        ("package v1\n\nfunc a() {}\n\n<<<<<<< HEAD\n", "<<<"),
        ("package \"v1\n", "package"),
        ("package v1\nconst A = \"open\n", "open"),
        ("package v1\ntype A struct {\n\tB map[string\n}\n", "map["),
    ] {
        let sandbox = sized();
        sandbox.write("api/v1/broken.go", broken);

        let place = format!("api/v1/broken.go:{}:", line_number(broken, fault));
        sandbox
            .ok("markdown -o -")
            .says(&["warning", &place])
            .prints(&["How large it is."]);
    }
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

#[test]
fn the_rest_of_go_is_passed_over() {
    let other_code = r#"
type Handler func(a, b int) (c chan<- struct{}, err error)
type Sizes [2 * size]int
type Number interface{ ~int | ~float64 }
type hooks struct {
	a, b func(string) error
	c    <-chan func() map[string]int
	Box[int]
}
var table = map[string]func(){
	"a": func() { switch x := any(1).(type) { default: _ = x } },
}
const mask = 1<<3 |
	1<<4
func (w *Widget) Ready[T any]() interface{ Is() bool } { return nil }
"#;
    let sandbox = with_go(
        json!({"size": {"type": "integer"}}),
        &format!("{other_code}{SIZE}"),
    );

    assert_has(&explain(&sandbox, ".size"), &["How large it is."]);
}

#[test]
fn types_that_name_each_other_in_a_circle_end() {
    let sandbox = with_go(
        json!({"a": {"type": "string"}, "size": {"type": "integer"}}),
        r#"type WidgetSpec struct {
	*WidgetSpec
	A First 'json:"a"'
	Size int 'json:"size"' // How large it is.
}
type First Second
type Second First
const ( X First = Y; Y First = X )"#,
    );

    assert_has(&explain(&sandbox, ""), &["How large it is."]);
}

#[test]
fn a_type_that_is_nested_too_deeply_is_a_warning() {
    let sandbox = sized();
    sandbox.write(
        "api/v1/deep.go",
        format!("package v1\ntype Deep {}int\n", "[]*".repeat(100_000)),
    );

    sandbox
        .ok("markdown -o -")
        .says(&["api/v1/deep.go:2:", "nesting limit"]);
}

#[test]
fn a_huge_expression_is_passed_over() {
    let sandbox = sized();
    let brackets = 50_000;
    let value = format!("{}1{}", "(".repeat(brackets), ")".repeat(brackets));
    sandbox.write(
        "api/v1/huge.go",
        format!("package v1\nvar a = {value}\nconst b = {value}\n"),
    );

    assert_has(&explain(&sandbox, ".size"), &["How large it is."]);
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
fn a_variable_for_another_group_does_not_set_that_of_the_package() {
    let sandbox = sized();
    let code = sandbox.read(GO_FILE).replace("+groupName=example.com", "");
    let other = "var apps = schema.GroupVersion{Group: \"apps\", Version: \"v1\"}";
    sandbox.write(GO_FILE, format!("{code}{other}\n"));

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
