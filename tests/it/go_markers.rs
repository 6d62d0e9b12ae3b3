//! How the commands show what markers say, and the warnings about those that cannot be used.

use serde_json::{Value, json};

use crate::support::{GO_FILE, Sandbox, go_file, line_number, with_go, without_crd};

fn case(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&format!("tests/cases/{name}"), ".");
    sandbox
}

/// Returns the JSON Schema of `spec.v`.
fn exported(sandbox: &Sandbox) -> Value {
    sandbox.ok("build");
    let text = sandbox.read("site/schemas/example.com/widget_v1.json");
    let schema: Value = serde_json::from_str(&text).unwrap();
    schema["properties"]["spec"]["properties"]["v"].clone()
}

#[track_caller]
fn assert_explains(sandbox: &Sandbox, path: &str, parts: &[&str]) {
    let run = sandbox.ok(&format!("explain {path}"));
    run.prints(parts).never_mentions(&["left out"]);
}

#[test]
fn explain_shows_what_the_newer_markers_say() {
    let sandbox = case("go-newer-markers");

    for (field, shown) in [
        ("ports", "[keyed by: name]"),
        ("id", "[immutable]"),
        ("raw", "[embedded: a Kubernetes object"),
        ("count", "[range: at least 1]"),
        ("min", "[range: at least 0]"),
        ("l", r#"[default: ["a","b"]]"#),
        ("p", r"[pattern: ^\d+A$]"),
        ("q", "FIELD: q <string>"),
        ("mode", "ENUM:\n    Fast\n\n"),
    ] {
        assert_explains(&sandbox, &format!("policy.spec.{field}"), &[shown]);
    }
    let in_spec = ["count\t<integer> -required-", "id cannot be removed"];
    assert_explains(&sandbox, "policy.spec", &in_spec);
}

#[test]
fn explain_shows_rules_links_and_the_limits_of_types_and_of_map_values() {
    let sandbox = without_crd(
        r#"// +kubebuilder:validation:XValidation:rule="true",message=404
// +kubebuilder:validation:MinProperties=1
type WidgetSpec struct {
	// +kubebuilder:validation:MaxLength=99
	// +kubebuilder:validation:Pattern=b$
	Name Name 'json:"name"'
	// +kubebuilder:externalDocs:url="https://example.com/v",description="The guide"
	// +k8s:eachVal=+k8s:maxLength=5
	Tags map[string]string 'json:"tags"'
}
// +kubebuilder:validation:MaxLength=9
// +kubebuilder:validation:Pattern=^a
type Name string"#,
    );

    assert_explains(
        &sandbox,
        "widget.spec",
        &["at least 1 key", "[rule: 404 true]"],
    );
    assert_explains(
        &sandbox,
        "widget.spec.name",
        &["at most 9 characters", "^a", "b$"],
    );
    assert_explains(
        &sandbox,
        "widget.spec.tags",
        &[
            "The guide https://example.com/v",
            "each value: length: at most 5",
        ],
    );
}

#[test]
fn the_markers_of_the_kind_give_its_names_and_its_state() {
    let sandbox = without_crd("");
    let markers = r#"// +kubebuilder:resource:shortName=wd;wg
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:unservedversion
// +kubebuilder:deprecatedversion:warning="Use a Gadget."
// +kubebuilder:printcolumn:name="Girth",type=integer,JSONPath=`.spec.size`
type Widget struct"#;
    let code = go_file("type WidgetSpec struct{}").replace("type Widget struct", markers);
    sandbox.write(GO_FILE, code);

    assert_explains(&sandbox, "wg", &["NOT SERVED", "DEPRECATED: Use a Gadget."]);
    sandbox.ok("markdown -o -").prints(&["Cluster", "Girth"]);
}

/// Returns a sandbox in which `spec.v` is an enum with the value `Fast`, and these declarations.
fn with_mode(declarations: &str) -> Sandbox {
    let spec = r#"type WidgetSpec struct { V Mode 'json:"v"' }
// +enum
type Mode string
const Fast Mode = "Fast""#;
    without_crd(&format!("{spec}\n{declarations}"))
}

#[test]
fn an_enum_stays_open_if_a_file_of_its_package_does_not_parse() {
    let sandbox = with_mode("");
    sandbox.write(
        "api/v1/more.go",
        "package v1\nconst (\nSlow Mode = \"Slow\"\n",
    );

    assert_eq!(exported(&sandbox), json!({"type": "string"}));
}

#[test]
fn a_marker_that_is_left_out_gets_a_warning_at_its_line() {
    let sandbox = with_mode(r#"const Faster = Fast + "er""#);
    let line = line_number(&sandbox.read(GO_FILE), "+enum");

    sandbox
        .ok("explain widget.spec.v")
        .says(&["`+enum` is left out", &format!("{GO_FILE}:{line}:1")])
        .prints(&["KNOWN VALUES:\n  Fast"])
        .never_mentions(&["CONSTRAINTS", "ENUM"]);
}

#[test]
fn a_bad_marker_beside_a_crd_gets_no_warning() {
    let beside_a_crd = with_go(
        json!({"v": {"type": "integer"}}),
        "type WidgetSpec struct {\n// +kubebuilder:validation:Maximum=ten\nV int 'json:\"v\"'\n}",
    );
    beside_a_crd.ok("build").never_mentions(&["marker"]);
}
