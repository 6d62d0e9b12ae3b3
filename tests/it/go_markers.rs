//! What markers make of a kind without a CRD, and what is said of those that cannot be used.

use serde_json::{Value, json};

use crate::support::{
    GO_FILE, Sandbox, assert_has, assert_lacks, go_file, line_number, with_go, without_crd,
};

fn case(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&format!("tests/cases/{name}"), ".");
    sandbox
}

/// Returns a sandbox whose `spec` has the one field `v`. Each marker is without its `+`.
fn with_field(markers: &[&str], go_type: &str, declarations: &str) -> Sandbox {
    let comment: String = markers.iter().map(|one| format!("// +{one}\n")).collect();
    without_crd(&format!(
        "type WidgetSpec struct {{\n{comment}V {go_type} 'json:\"v\"'\n}}\n{declarations}"
    ))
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
fn the_newer_markers_are_read() {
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
fn a_default_may_name_a_constant_and_gives_way_to_kubebuilders() {
    let sandbox = case("go-default-markers");

    assert_explains(&sandbox, "loom.spec.threads", &["[default: 40]"]);
    assert_explains(&sandbox, "loom.spec.weave", &[r#"[default: "twill"]"#]);
}

#[test]
fn a_default_may_name_a_constant_of_another_package() {
    for name in ["shared.IsOn", "example.com/operator/api/shared.IsOn"] {
        let sandbox = with_field(&[&format!("default=ref({name})")], "bool", "");
        sandbox.write("go.mod", "module example.com/operator\n");
        sandbox.write("api/shared/on.go", "package shared\nconst IsOn = true\n");

        assert_eq!(exported(&sandbox)["default"], true, "{name}");
    }
}

#[test]
fn the_order_of_markers_means_nothing() {
    let markers = [
        "kubebuilder:validation:Enum=1;2",
        "kubebuilder:validation:Type=string",
    ];
    assert_eq!(
        exported(&with_field(&markers, "int", ""))["enum"],
        json!(["1", "2"])
    );

    let markers = ["listMapKey=a", "k8s:listMapKey=a", "listType=map"];
    let sandbox = with_field(&markers, "[]struct{}", "");
    assert_explains(&sandbox, "widget.spec.v", &["[keyed by: a]"]);
}

#[test]
fn the_limits_of_a_field_and_of_its_type_both_hold() {
    let markers = [
        "kubebuilder:validation:MaxLength=99",
        "kubebuilder:validation:Pattern=b$",
    ];
    let name = "// +kubebuilder:validation:MaxLength=9 // to fit a label\n\
                // +kubebuilder:validation:Pattern=^a\ntype Name string";

    let sandbox = with_field(&markers, "Name", name);

    assert_explains(
        &sandbox,
        "widget.spec.v",
        &["at most 9 characters", "^a", "b$"],
    );
}

#[test]
fn the_markers_on_an_inline_field_and_its_type_are_about_the_outer_struct() {
    let sandbox = without_crd(
        r#"type WidgetSpec struct {
	// +kubebuilder:validation:XValidation:rule="true",message=404
	Base 'json:",inline"'
}
// +kubebuilder:validation:MinProperties=1
type Base struct { A int 'json:"a,omitempty"' }"#,
    );

    assert_explains(
        &sandbox,
        "widget.spec",
        &["at least 1 key", "[rule: 404 true]"],
    );
}

#[test]
fn a_link_and_the_limits_of_map_values_are_read() {
    let markers = [
        r#"kubebuilder:externalDocs:url="https://example.com/v",description="The guide""#,
        "k8s:eachVal=+k8s:maxLength=5",
    ];

    let sandbox = with_field(&markers, "map[string]string", "");

    let shown = [
        "The guide https://example.com/v",
        "each value: length: at most 5",
    ];
    assert_explains(&sandbox, "widget.spec.v", &shown);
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

#[test]
fn a_marker_between_declarations_makes_the_packages_fields_optional() {
    let sandbox = with_field(&[], "int", "\n// +kubebuilder:validation:Optional\n");

    sandbox
        .ok("explain widget.spec")
        .never_mentions(&["-required-"]);
}

#[test]
fn a_type_that_writes_its_own_json_is_only_what_its_markers_say() {
    let own = "// +kubebuilder:validation:Type=object\ntype Own struct { Inner int }\n\
               func (o *Own) MarshalJSON() ([]byte, error) { return nil, nil }";

    assert_lacks(
        &exported(&with_field(&[], "Own", own)).to_string(),
        &["Inner"],
    );
}

const MODE: &str = "// +enum\ntype Mode string\nconst Fast Mode = \"Fast\"\n";

#[test]
fn an_enum_has_the_constants_that_are_not_exported_too() {
    let sandbox = with_field(
        &[],
        "Mode",
        &format!("{MODE}const slow Mode = \"Sl\\x6fw\""),
    );

    assert_eq!(exported(&sandbox)["enum"], json!(["Fast", "Slow"]));
}

#[test]
fn an_enum_with_a_constant_that_cannot_be_read_stays_open() {
    for constant in [
        r#"const Slow Mode = prefix + "Slow""#,
        "const Slow = Mode(corev1.ProtocolTCP)",
        r#"const Faster = Fast + "er""#,
    ] {
        let sandbox = with_field(&[], "Mode", &format!("{MODE}{constant}"));

        assert_eq!(exported(&sandbox), json!({"type": "string"}), "{constant}");
        sandbox
            .ok("explain widget.spec.v")
            .prints(&["KNOWN VALUES:\n  Fast"])
            .says(&["`+enum` is left out", "cannot read all constants"]);
    }
}

#[test]
fn an_enum_stays_open_if_a_file_of_its_package_does_not_parse() {
    let sandbox = with_field(&[], "Mode", MODE);
    sandbox.write(
        "api/v1/more.go",
        "package v1\nconst (\nSlow Mode = \"Slow\"\n",
    );

    assert_eq!(exported(&sandbox), json!({"type": "string"}));
}

#[test]
fn a_bad_marker_gets_a_warning_at_its_line() {
    for (marker, go_type, fault) in [
        (
            "kubebuilder:validation:Maximum=ten",
            "int",
            "must be a number",
        ),
        (
            "kubebuilder:validation:Maximum=NaN",
            "int",
            "must be a number",
        ),
        (
            "kubebuilder:validation:MaxLength=-1",
            "string",
            "zero or more",
        ),
        (
            "kubebuilder:validation:MaxLength=3",
            "[]int",
            "only for a string",
        ),
        (
            "kubebuilder:validation:Maximun=3",
            "int",
            "did you mean `Maximum`?",
        ),
        ("kubebuilder:validation:Enum=a,b", "string", "such as `a;b`"),
        (
            "kubebuilder:validation:UniqueItems=no",
            "[]int",
            "true or false",
        ),
        (
            "kubebuilder:validation:Type=text",
            "int",
            "object, array, string",
        ),
        (
            "kubebuilder:validation:items:Minimum=1",
            "int",
            "only for a list",
        ),
        (
            "kubebuilder:validation:XValidation:message=a",
            "int",
            "lacks `rule`",
        ),
        (
            "kubebuilder:validation:Pattern=\"^a",
            "string",
            "must be a string",
        ),
        ("kubebuilder:default=many", "int", "a whole number"),
        ("kubebuilder:default={a: 1", "any", "`{name: value}`"),
        ("kubebuilder:defualt=1", "int", "does not know it"),
        ("default=ref(Gone)", "int", "cannot read the constant"),
        ("listType=bag", "[]int", "atomic, set or map"),
        ("k8s:maxBytes=3", "string", "does not know it"),
    ] {
        let sandbox = with_field(&[marker], go_type, "");
        let line = line_number(&sandbox.read(GO_FILE), marker);

        sandbox
            .ok("explain widget.spec.v")
            .says(&[marker, fault, &format!("{GO_FILE}:{line}:1")])
            .never_mentions(&["CONSTRAINTS", "ENUM"]);
    }
}

#[test]
fn markers_with_one_fault_share_a_warning() {
    let sandbox = without_crd(
        "type WidgetSpec struct {\n// +kubebuilder:validation:Minimum=one\nA, B Size\n}\n\
         // +kubebuilder:validation:Maximum=ten\ntype Size int",
    );
    let line = line_number(&sandbox.read(GO_FILE), "Maximum=ten");

    let said = sandbox.ok("explain widget").stderr;

    assert_eq!(said.matches("is left out").count(), 1, "{said}");
    assert_has(
        &said,
        &["Minimum=one", &format!("1 more marker: {GO_FILE}:{line}")],
    );
}

#[test]
fn a_marker_that_changes_nothing_gets_no_warning() {
    let of_other_tools = [
        "k8s:conversion-gen=false",
        "kubebuilder:object:generate=true",
        "mine:a=b",
    ];
    let said = with_field(&of_other_tools, "int", "").ok("build").stderr;
    assert_lacks(&said, &["marker"]);

    let beside_a_crd = with_go(
        json!({"v": {"type": "integer"}}),
        "type WidgetSpec struct {\n// +kubebuilder:validation:Maximum=ten\nV int 'json:\"v\"'\n}",
    );
    beside_a_crd.ok("build").never_mentions(&["marker"]);
}
