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
fn the_exported_schema_allows_null_for_a_field_that_may_be_left_out() {
    let schema = spec_schema(
        r#"type WidgetSpec struct {
	metav1.LabelSelector 'json:",inline"'
	// +kubebuilder:validation:Enum=Fast;Slow
	Mode string 'json:"mode"'
	// +kubebuilder:validation:Enum=1.10;2.0
	// +kubebuilder:default=1.10
	Release string 'json:"release"'
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=9
	// +kubebuilder:default=3
	Size int32 'json:"size"'
	// +kubebuilder:validation:MaxItems=2
	// +kubebuilder:validation:items:Pattern=^a
	Names []string 'json:"names,omitempty"'
}"#,
    );

    let fields = &schema["properties"];
    assert_eq!(fields["matchLabels"]["type"], json!(["object", "null"]));
    assert_eq!(
        fields["mode"],
        json!({"type": "string", "enum": ["Fast", "Slow"]})
    );
    assert_eq!(fields["release"]["enum"], json!(["1.10", "2.0", null]));
    assert_eq!(
        fields["size"],
        json!({"type": ["integer", "null"], "minimum": 1, "maximum": 9, "default": 3})
    );
    assert_eq!(
        fields["names"],
        json!({"type": ["array", "null"], "maxItems": 2, "items": {"type": "string", "pattern": "^a"}})
    );
    assert_eq!(schema["required"], json!(["mode"]));
}

#[test]
fn explain_names_a_type_that_holds_itself() {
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
