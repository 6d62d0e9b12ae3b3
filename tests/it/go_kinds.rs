//! Kinds that have no CRD, and are documented from their Go types alone.

use serde_json::{Value, json};

use crate::support::{
    GO_FILE, PAGE, Sandbox, assert_has, assert_lacks, go_file, parse_yaml, plain_widget, text_of,
    with_backticks, without_crd,
};

/// Returns the JSON Schema that the site exports for Widget's `spec`.
fn spec_schema(declarations: &str) -> Value {
    let sandbox = without_crd(declarations);
    sandbox.ok("build");
    let schema: Value =
        serde_json::from_str(&sandbox.read("site/schemas/example.com/widget_v1.json")).unwrap();
    schema["properties"]["spec"].clone()
}

#[test]
fn the_page_says_that_there_is_no_crd() {
    let sandbox =
        without_crd("type WidgetSpec struct {\n// How large.\nSize int 'json:\"size\"'\n}");

    sandbox.ok("build").never_mentions(&["found no CRD"]);

    assert_has(&text_of(&sandbox.read(PAGE)), &["No CRD.", "How large."]);
}

#[test]
fn a_field_is_required_unless_its_tag_or_a_marker_says_otherwise() {
    let schema = spec_schema(
        r#"type WidgetSpec struct {
	A int 'json:"a"'
	B int 'json:"b,omitempty"'
	// +optional
	C int 'json:"c"'
	// +kubebuilder:validation:Required
	D int 'json:"d,omitempty"'
	E int 'json:"-"'
	f int
}"#,
    );

    assert_eq!(schema["required"], json!(["a", "d"]));
    assert_eq!(schema["properties"].as_object().unwrap().len(), 4);
}

#[test]
fn markers_on_a_field_and_on_its_type_set_the_constraints() {
    let schema = spec_schema(
        r#"type WidgetSpec struct {
	// +kubebuilder:validation:Maximum=9
	// +kubebuilder:default:=3
	Size Size 'json:"size"'
	// +kubebuilder:validation:Enum=Fast;"1.0";2
	Mode string 'json:"mode"'
	// +kubebuilder:validation:MaxItems=2
	// +kubebuilder:validation:items:Pattern='^a,b$'
	// +kubebuilder:default={"a,b"}
	Names []string 'json:"names"'
}

// +kubebuilder:validation:Minimum=1
// +kubebuilder:validation:Maximum=99

type Size int32"#,
    );

    assert_eq!(
        schema["properties"],
        json!({
            "size": {"type": ["integer", "null"], "minimum": 1, "maximum": 9, "default": 3},
            "mode": {"type": "string", "enum": ["Fast", "1.0", "2"]},
            "names": {
                "type": ["array", "null"],
                "maxItems": 2,
                "default": ["a,b"],
                "items": {"type": "string", "pattern": "^a,b$"},
            },
        })
    );
}

#[test]
fn a_rule_is_shown_and_the_example_satisfies_it() {
    let sandbox = without_crd(
        r#"// +kubebuilder:validation:XValidation:rule="has(self.size)",message="set a size, please"
type WidgetSpec struct { Size int 'json:"size,omitempty"' }"#,
    );

    sandbox
        .ok("explain widget.spec")
        .prints(&["set a size, please `has(self.size)`"]);
    sandbox
        .ok("example widget")
        .prints(&["  size: "])
        .never_mentions(&["WARNING"]);
}

#[test]
fn an_inline_kubernetes_type_brings_its_fields() {
    let schema = spec_schema("type WidgetSpec struct { metav1.LabelSelector 'json:\",inline\"' }");

    assert_eq!(schema["properties"]["matchLabels"]["type"][0], "object");
}

#[test]
fn a_type_that_holds_itself_is_named_and_not_unrolled() {
    let sandbox =
        without_crd("type WidgetSpec struct { Children []WidgetSpec 'json:\"children\"' }");

    let text = sandbox.ok("explain widget --recursive").stdout;

    assert_eq!(
        text.matches("children\t<[]WidgetSpec>").count(),
        1,
        "{text}"
    );
}

#[test]
fn types_that_double_at_each_level_meet_the_field_limit() {
    let mut declarations = "type WidgetSpec T0\ntype T40 struct{}\n".to_owned();
    for level in 0..40 {
        declarations += &format!("type T{level} struct {{ A, B T{} }}\n", level + 1);
    }

    without_crd(&declarations).refuses("markdown", &["field limit", GO_FILE]);
}

#[test]
fn the_type_of_a_config_file_has_no_header_and_requires_only_what_is_marked() {
    let sandbox = Sandbox::new();
    let code = r#"package config
type Settings struct {
	// +required
	Port int 'yaml:"port"'
	Verbose bool 'yaml:"verbose"'
}"#;
    sandbox.write("config/settings.go", with_backticks(code));
    sandbox.write(
        "crdbook.yaml",
        "go: {sources: config, kinds: example.com/Settings}\n",
    );

    let example = sandbox.ok("example settings").stdout;
    let markdown = sandbox.ok("markdown -o -").stdout;

    assert_eq!(
        parse_yaml(&example)[0]
            .as_object()
            .unwrap()
            .keys()
            .collect::<Vec<_>>(),
        ["port"]
    );
    assert_lacks(&markdown, &["apiVersion", "metadata", "Scope", "WARNING"]);
}

#[test]
fn a_named_kind_without_a_struct_is_a_warning() {
    let sandbox = without_crd("type WidgetSpec struct{}");
    sandbox.write(
        "crdbook.yaml",
        "go: {sources: api, kinds: [example.com/Widget, example.com/Gone]}\n",
    );

    sandbox
        .ok("markdown")
        .says(&["found no Go struct for `example.com/Gone`"]);
}

#[test]
fn a_crd_wins_over_the_go_type() {
    let sandbox = without_crd("type WidgetSpec struct{}");
    sandbox.crd(&plain_widget());

    sandbox
        .ok("markdown -o -")
        .says(&["has a CRD, which is used instead"])
        .never_mentions(&["No CRD"]);
}

#[test]
fn a_kind_that_could_leave_the_output_folder_is_refused() {
    let sandbox = without_crd("");
    sandbox.write(
        "crdbook.yaml",
        "go:\n  sources: api\n  kinds: [../Widget]\n",
    );

    sandbox.refuses("build", &["must be GROUP/Kind", "crdbook.yaml:3"]);
}

#[test]
fn diff_compares_such_a_kind_between_two_refs() {
    let spec = "type WidgetSpec struct { Size int 'json:\"size,omitempty\"' }";
    let sandbox = without_crd(spec);
    sandbox.tag("v1");
    sandbox.write(GO_FILE, go_file(&spec.replace(",omitempty", "")));

    sandbox
        .ok("diff git:v1 .")
        .prints(&["spec.size: now required"]);
}

#[test]
fn a_marker_on_a_string_keeps_what_looks_like_a_number() {
    let spec = spec_schema(
        r#"type WidgetSpec struct {
	// +kubebuilder:validation:Enum=1.10;2.0;true
	// +kubebuilder:default=1.10
	Release string 'json:"release"'
}"#,
    );

    let release = &spec["properties"]["release"];
    assert_eq!(release["enum"], json!(["1.10", "2.0", "true", null]));
    assert_eq!(release["default"], "1.10");
}

#[test]
fn each_type_is_what_json_makes_of_it() {
    let spec = spec_schema(
        r#"type WidgetSpec struct {
	Bytes []uint8 'json:"bytes"'
	Four [4]byte 'json:"four"'
	Half Half 'json:"half"'
	Level Level 'json:"level"'
	Pull corev1.PullPolicy 'json:"pull"'
	Wait Wait 'json:"wait"'
}
type Half [size/2]string
type Level int
func (l Level) MarshalText() ([]byte, error) { return nil, nil }
// +kubebuilder:validation:XIntOrString
type Wait struct { Duration metav1.Duration }"#,
    );

    let fields = &spec["properties"];
    for (name, json_type) in [
        ("bytes", "string"),
        ("four", "array"),
        ("half", "array"),
        ("level", "string"),
        ("pull", "string"),
    ] {
        assert_eq!(fields[name]["type"], json_type, "{name}");
    }
    assert_lacks(&fields["wait"].to_string(), &["Duration"]);
}

#[test]
fn types_that_all_hold_each_other_are_spelt_out_once() {
    let fields: String = (0..12)
        .map(|index| format!("F{index} *T{index} 'json:\"f{index},omitempty\"'\n"))
        .collect();
    let types: String = (0..12)
        .map(|index| format!("type T{index} struct {{\n{fields}}}\n"))
        .collect();

    let spec = spec_schema(&format!("type WidgetSpec T0\n{types}"));

    assert_has(&spec["properties"]["f1"].to_string(), &["f11"]);
}

#[test]
fn an_example_takes_a_known_value() {
    let sandbox = without_crd(
        r#"type WidgetSpec struct { Mode Mode 'json:"mode"' }
type Mode string
const Packed Mode = "Packed""#,
    );

    sandbox.ok("example widget").prints(&["mode: Packed"]);
}

#[test]
fn lint_asks_for_no_comment_on_a_field_of_another_module() {
    let sandbox = without_crd(
        r#"type WidgetSpec struct {
	metav1.LabelSelector 'json:",inline"'
	// How large.
	Size int 'json:"size"'
	Name string 'json:"name"'
}"#,
    );

    sandbox.run("lint").prints(&["spec.name"]).never_mentions(&[
        "matchLabels",
        ":0:0",
        "kubectl explain",
    ]);
}
