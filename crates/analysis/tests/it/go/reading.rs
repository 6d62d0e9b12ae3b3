//! Parsing Go, and following a kind's types beside its schema.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_analysis::go;
use crdbook_testing::{GO_FILE, go_file, object, widget, with_backticks};

use crate::support::go::{Module, go_outline};
use crate::support::with_large_stack;

const SIZE: &str = r#"type WidgetSpec struct {
	// How large it is.
	Size int 'json:"size"'
}"#;

fn named() -> Value {
    object(json!({"name": {"type": "string"}}))
}

/// Returns the outline of a Widget with these fields in `spec`, and these Go types.
#[track_caller]
fn with_go(fields: Value, declarations: &str) -> String {
    with_module(fields, &Module::of_widget(declarations))
}

#[track_caller]
fn with_module(fields: Value, module: &Module) -> String {
    go_outline(&module.annotate(&widget(fields)).kinds()[0])
}

#[test]
fn types_are_followed_through_pointers_lists_and_maps() {
    let list = json!({"type": "array", "items": named()});
    let found = with_go(
        json!({"parts": {"type": "object", "additionalProperties": list}}),
        r#"type WidgetSpec struct { Parts *map[string][]*Part 'json:"parts,omitempty"' }
type (
	Part struct {
		Name string 'json:"name"' // What the part is called.
	}
)"#,
    );

    assert_snapshot!(found, @r#"
    spec <example.com/operator/api/v1.WidgetSpec> "What it should be."
    spec.parts
    spec.parts.*
    spec.parts.*[] <example.com/operator/api/v1.Part>
    spec.parts.*[].name "What the part is called."
    "#);
}

#[test]
fn an_embedded_struct_gives_its_fields_unless_the_outer_one_has_them() {
    let found = with_go(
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

    assert_snapshot!(found, @r#"
    spec <example.com/operator/api/v1.WidgetSpec> "What it should be."
    spec.name "The inner name."
    spec.size "The outer size."
    "#);
}

#[test]
fn a_generic_type_stands_for_its_argument() {
    let found = with_go(
        json!({"boxed": object(json!({"value": named()}))}),
        r#"type WidgetSpec struct { Boxed Box[string, Part] 'json:"boxed"' }
type Box[K comparable, V any] struct { Value V 'json:"value"' }
type Part struct { Name string 'json:"name"' }"#,
    );

    assert_snapshot!(found, @r#"
    spec <example.com/operator/api/v1.WidgetSpec> "What it should be."
    spec.boxed <example.com/operator/api/v1.Box>
    spec.boxed.value <example.com/operator/api/v1.Part>
    spec.boxed.value.name
    "#);
}

#[test]
fn each_use_of_a_generic_type_has_its_own_argument() {
    let boxed = object(json!({"value": named()}));
    let found = with_go(
        json!({"a": boxed, "b": boxed}),
        r#"type WidgetSpec struct {
	A Box[Part] 'json:"a"'
	B Box[Tool] 'json:"b"'
}
type Box[V any] struct { Value V 'json:"value"' }
type Part struct { Name string 'json:"name"' }
type Tool struct { Name string 'json:"name"' }"#,
    );

    assert_snapshot!(found, @r#"
    spec <example.com/operator/api/v1.WidgetSpec> "What it should be."
    spec.a <example.com/operator/api/v1.Box>
    spec.a.value <example.com/operator/api/v1.Part>
    spec.a.value.name
    spec.b <example.com/operator/api/v1.Box>
    spec.b.value <example.com/operator/api/v1.Tool>
    spec.b.value.name
    "#);
}

fn with_shared_part(declaration: &str) -> String {
    let spec = r#"type WidgetSpec struct { Part Local 'json:"part"' }"#;
    let shared = r#"package shared

// A Part is shared.
type Part struct {
	// What the part is called.
	Name string 'json:"name"'
}"#;
    let module = Module::of_widget(&format!("{spec}\n{declaration}"))
        .with_file("api/shared/part.go", &with_backticks(shared));
    with_module(json!({"part": named()}), &module)
}

#[test]
fn an_alias_shows_the_type_that_it_names() {
    let found = with_shared_part("type Local = shared.Part");

    assert_snapshot!(found, @r#"
    spec <example.com/operator/api/v1.WidgetSpec> "What it should be."
    spec.part <example.com/operator/api/shared.Part> "A Part is shared."
    spec.part.name "What the part is called."
    "#);
}

#[test]
fn a_type_defined_from_another_keeps_its_own_name() {
    let found = with_shared_part("type Local shared.Part");

    assert_snapshot!(found, @r#"
    spec <example.com/operator/api/v1.WidgetSpec> "What it should be."
    spec.part <example.com/operator/api/v1.Local> "A Part is shared."
    spec.part.name "What the part is called."
    "#);
}

#[test]
fn a_type_from_outside_keeps_its_name_its_import_path_and_the_crds_text() {
    let key = json!({"type": "string", "description": "Which entry."});
    let found = with_go(
        json!({"secret": object(json!({"key": key}))}),
        r#"type WidgetSpec struct { Secret *corev1.SecretKeySelector 'json:"secret"' }"#,
    );

    assert_snapshot!(found, @r#"
    spec <example.com/operator/api/v1.WidgetSpec> "What it should be."
    spec.secret <k8s.io/api/core/v1.SecretKeySelector>
    spec.secret.key "Which entry."
    "#);
}

/// `Module::annotate` asserts that the keywords stay those of the CRD.
#[test]
fn the_crd_decides_which_fields_exist_and_what_they_take() {
    let found = with_go(
        json!({"size": {"type": "integer", "maximum": 9}, "extra": {"type": "string"}}),
        r#"type WidgetSpec struct {
	// +kubebuilder:validation:Maximum=77
	Size int 'json:"size"'
	Future string 'json:"future"'
}"#,
    );

    assert_snapshot!(found, @r#"
    spec <example.com/operator/api/v1.WidgetSpec> "What it should be."
    spec.extra
    spec.size
    "#);
}

#[test]
fn a_struct_that_does_not_fit_its_schema_is_not_forced_on_it() {
    let found = with_go(
        json!({"part": named()}),
        r#"type WidgetSpec struct { Part Other 'json:"part"' }
// Something else altogether.
type Other struct { Colour string 'json:"colour"' }"#,
    );

    assert_snapshot!(found, @r#"
    spec <example.com/operator/api/v1.WidgetSpec> "What it should be."
    spec.part
    spec.part.name
    "#);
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
    let found = with_go(
        json!({"size": {"type": "integer"}}),
        &format!("{other_code}{SIZE}"),
    );

    assert_snapshot!(found, @r#"
    spec <example.com/operator/api/v1.WidgetSpec> "What it should be."
    spec.size "How large it is."
    "#);
}

#[test]
fn types_that_name_each_other_in_a_circle_end() {
    let found = with_go(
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

    assert_snapshot!(found, @r#"
    spec <example.com/operator/api/v1.WidgetSpec> "What it should be."
    spec.a <example.com/operator/api/v1.First>
    spec.size "How large it is."
    "#);
}

#[test]
fn a_variable_for_another_group_does_not_set_that_of_the_package() {
    let code = go_file(SIZE).replace("+groupName=example.com", "");
    let other = "var apps = schema.GroupVersion{Group: \"apps\", Version: \"v1\"}";
    let module = Module::default().with_file(GO_FILE, &format!("{code}{other}\n"));

    assert_snapshot!(with_module(json!({"size": {"type": "integer"}}), &module), @r#"
    spec <example.com/operator/api/v1.WidgetSpec> "What it should be."
    spec.size "How large it is."
    "#);
}

#[test]
fn a_huge_expression_is_passed_over() {
    let brackets = 50_000;
    let value = format!("{}1{}", "(".repeat(brackets), ")".repeat(brackets));
    let declarations = format!("var a = {value}\nconst b = {value}\n{SIZE}");

    let found = with_large_stack(|| with_go(json!({"size": {"type": "integer"}}), &declarations));

    assert_snapshot!(found, @r#"
    spec <example.com/operator/api/v1.WidgetSpec> "What it should be."
    spec.size "How large it is."
    "#);
}

#[track_caller]
fn fault_in(code: &str) -> String {
    let Err(error) = go::parse(code, &"broken.go".into()) else {
        panic!("this parses: {code}");
    };
    error.to_string()
}

#[test]
fn a_file_that_does_not_parse_is_named_with_its_line() {
    assert_snapshot!(fault_in("package v1\n\ntype Broken struct {\n\tA int\n"), @"
    error: this bracket is never closed
      --> broken.go:3:20
    ");
    assert_snapshot!(fault_in("package v1\n\ntype Broken struct {\n\tA int int\n}\n"), @"
    error: expected the end of the line
      --> broken.go:4:8
    ");
    assert_snapshot!(fault_in("package v1\n\nconst A = \"never ends\n\nconst B = 1\n"), @"
    error: unexpected character
      --> broken.go:3:11
    ");
    assert_snapshot!(fault_in("package v1\n\nfunc a() {}\n\n<<<<<<< HEAD\n"), @"
    error: expected a declaration
      --> broken.go:5:1
    ");
    assert_snapshot!(fault_in("package \"v1\n"), @"
    error: unexpected character
      --> broken.go:1:9
    ");
    assert_snapshot!(fault_in("package v1\nconst A = \"open\n"), @"
    error: unexpected character
      --> broken.go:2:11
    ");
    assert_snapshot!(fault_in("package v1\ntype A struct {\n\tB map[string\n}\n"), @"
    error: this bracket is never closed
      --> broken.go:3:7
    ");
}

#[test]
fn a_type_that_is_nested_too_deeply_is_a_fault() {
    let code = format!("package v1\ntype Deep {}int\n", "[]*".repeat(100_000));

    assert_snapshot!(with_large_stack(|| fault_in(&code)), @"
    error: the document is deeper than the nesting limit of 200 levels
      --> broken.go:2:313
    ");
}
