//! What markers make of a kind without a CRD, and what is said of those that cannot be used.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_testing::{GO_FILE, read, yaml};

use crate::support::go::{Generated, Module, go_outline, spec_of, without_crd};

/// Declares a `spec` with the one field `v`. Each marker is without its `+`.
fn spec_with(markers: &[&str], go_type: &str) -> String {
    let comment: String = markers.iter().map(|one| format!("// +{one}\n")).collect();
    format!("type WidgetSpec struct {{\n{comment}V {go_type} 'json:\"v\"'\n}}\n")
}

fn with_field(markers: &[&str], go_type: &str, declarations: &str) -> Generated {
    without_crd(&(spec_with(markers, go_type) + declarations))
}

/// Returns the schema of `spec.v`, whatever the warnings.
fn field_of(generated: &Generated) -> Value {
    spec_of(&generated.kind).to_json()["properties"]["v"].take()
}

/// Returns the schema of `spec.v` as YAML. All markers must have been used.
#[track_caller]
fn schema_of(markers: &[&str], go_type: &str, declarations: &str) -> String {
    yaml(&with_field(markers, go_type, declarations).spec()["properties"]["v"])
}

/// Returns the schema of a kind's `spec` as YAML, given its file under `tests/cases/`.
fn case(file: &str, group: &str, name: &str) -> String {
    let module = Module::default().with_file(GO_FILE, &read(&format!("tests/cases/{file}")));
    yaml(&module.generate(group, name).spec())
}

#[test]
fn the_newer_markers_are_read() {
    let spec = case("go-newer-markers/api/v1/t.go", "example.com", "Policy");

    assert_snapshot!(spec, @r"
    properties:
      count:
        format: int32
        minimum: 1
        type: integer
      e:
        default: a
        enum:
        - a
        - b
        type: string
      i:
        default:
        - a
        items:
          enum:
          - a
          - b
          type: string
        type: array
      id:
        type: string
        x-kubernetes-validations:
        - message: cannot be changed
          rule: self == oldSelf
      l:
        default:
        - a
        - b
        items:
          type: string
        type: array
      min:
        format: int32
        minimum: 0
        type: integer
      mode:
        enum:
        - Fast
        type: string
      names:
        items:
          type: string
        maxItems: 3
        type: array
      p:
        pattern: ^\d+A$
        type: string
      ports:
        items:
          properties:
            name:
              type: string
          required:
          - name
          type: object
        type: array
        x-kubernetes-list-map-keys:
        - name
        x-kubernetes-list-type: map
      q:
        format: int64
        type: string
      raw:
        type: object
        x-kubernetes-embedded-resource: true
        x-kubernetes-preserve-unknown-fields: true
      res:
        additionalProperties:
          x-kubernetes-int-or-string: true
        type: object
    required:
    - count
    type: object
    x-kubernetes-validations:
    - message: id cannot be removed once it is set
      rule: has(self.id) || !has(oldSelf.id)
    ");
}

#[test]
fn a_default_may_name_a_constant_and_gives_way_to_kubebuilders() {
    let spec = case(
        "go-default-markers/api/v1/types.go",
        "reports.example.com",
        "Loom",
    );

    assert_snapshot!(spec, @"
    description: Spec is what is wanted.
    properties:
      threads:
        default: 40
        description: Threads is how many there are.
        format: int32
        type: integer
      weave:
        default: twill
        description: Weave is the pattern.
        type: string
    type: object
    ");
}

#[test]
fn a_default_may_name_a_constant_of_another_package() {
    for name in ["shared.IsOn", "example.com/operator/api/shared.IsOn"] {
        let module = Module::of_widget(&spec_with(&[&format!("default=ref({name})")], "bool"))
            .with_file("api/shared/on.go", "package shared\nconst IsOn = true\n");

        let spec = module.generate("example.com", "Widget").spec();

        assert_eq!(
            spec["properties"]["v"],
            json!({"type": "boolean", "default": true}),
            "{name}"
        );
    }
}

#[test]
fn the_order_of_markers_means_nothing() {
    let markers = [
        "kubebuilder:validation:Enum=1;2",
        "kubebuilder:validation:Type=string",
    ];
    assert_snapshot!(schema_of(&markers, "int", ""), @"
    enum:
    - '1'
    - '2'
    type: string
    ");

    let markers = ["listMapKey=a", "k8s:listMapKey=a", "listType=map"];
    assert_snapshot!(schema_of(&markers, "[]struct{}", ""), @"
    items:
      type: object
    type: array
    x-kubernetes-list-map-keys:
    - a
    x-kubernetes-list-type: map
    ");
}

#[test]
fn the_limits_of_a_field_and_of_its_type_both_hold() {
    let markers = [
        "kubebuilder:validation:MaxLength=99",
        "kubebuilder:validation:Pattern=b$",
    ];
    let name = "// +kubebuilder:validation:MaxLength=9 // to fit a label\n\
                // +kubebuilder:validation:Pattern=^a\ntype Name string";

    assert_snapshot!(schema_of(&markers, "Name", name), @"
    allOf:
    - pattern: b$
    maxLength: 9
    pattern: ^a
    type: string
    ");
}

#[test]
fn the_markers_on_an_inline_field_and_its_type_are_about_the_outer_struct() {
    let widget = without_crd(
        r#"type WidgetSpec struct {
	// +kubebuilder:validation:XValidation:rule="true",message=404
	Base 'json:",inline"'
}
// +kubebuilder:validation:MinProperties=1
type Base struct { A int 'json:"a,omitempty"' }"#,
    );

    assert_snapshot!(yaml(&widget.spec()), @"
    minProperties: 1
    properties:
      a:
        type: integer
    type: object
    x-kubernetes-validations:
    - message: '404'
      rule: 'true'
    ");
}

#[test]
fn a_link_and_the_limits_of_map_values_are_read() {
    let markers = [
        r#"kubebuilder:externalDocs:url="https://example.com/v",description="The guide""#,
        "k8s:eachVal=+k8s:maxLength=5",
    ];

    assert_snapshot!(schema_of(&markers, "map[string]string", ""), @"
    additionalProperties:
      maxLength: 5
      type: string
    externalDocs:
      description: The guide
      url: https://example.com/v
    type: object
    ");
}

#[test]
fn a_marker_between_declarations_makes_the_packages_fields_optional() {
    let widget = with_field(&[], "int", "\n// +kubebuilder:validation:Optional\n");

    assert_snapshot!(yaml(&widget.spec()), @"
    properties:
      v:
        type: integer
    type: object
    ");
}

#[test]
fn a_type_that_writes_its_own_json_is_only_what_its_markers_say() {
    let own = "// +kubebuilder:validation:Type=object\ntype Own struct { Inner int }\n\
               func (o *Own) MarshalJSON() ([]byte, error) { return nil, nil }";

    assert_snapshot!(schema_of(&[], "Own", own), @"type: object");
}

const MODE: &str = "// +enum\ntype Mode string\nconst Fast Mode = \"Fast\"\n";

#[test]
fn an_enum_has_the_constants_that_are_not_exported_too() {
    let constants = format!("{MODE}const slow Mode = \"Sl\\x6fw\"");

    assert_snapshot!(schema_of(&[], "Mode", &constants), @"
    enum:
    - Fast
    - Slow
    type: string
    ");
}

#[test]
fn an_enum_with_a_constant_that_cannot_be_read_stays_open() {
    for constant in [
        r#"const Slow Mode = prefix + "Slow""#,
        "const Slow = Mode(corev1.ProtocolTCP)",
        r#"const Faster = Fast + "er""#,
    ] {
        let widget = with_field(&[], "Mode", &format!("{MODE}{constant}"));

        assert_eq!(field_of(&widget), json!({"type": "string"}), "{constant}");
        insta::allow_duplicates! {
            assert_snapshot!(go_outline(&widget.kind), @r#"
            spec <example.com/operator/api/v1.WidgetSpec>
            spec.v <example.com/operator/api/v1.Mode> | "Fast"
            "#);
            assert_snapshot!(widget.warnings, @"
            warning: the marker `+enum` is left out: crdbook cannot read all constants of the type
              --> api/v1/types.go:19:1
              help: any value is taken for allowed; list them with `+kubebuilder:validation:Enum`
            ");
        }
    }
}

#[test]
fn a_bad_marker_gets_a_warning_at_its_line() {
    let mut warnings = String::new();
    for (marker, go_type) in [
        ("kubebuilder:validation:Maximum=ten", "int"),
        ("kubebuilder:validation:Maximum=NaN", "int"),
        ("kubebuilder:validation:MaxLength=-1", "string"),
        ("kubebuilder:validation:MaxLength=3", "[]int"),
        ("kubebuilder:validation:Maximun=3", "int"),
        ("kubebuilder:validation:Enum=a,b", "string"),
        ("kubebuilder:validation:UniqueItems=no", "[]int"),
        ("kubebuilder:validation:Type=text", "int"),
        ("kubebuilder:validation:items:Minimum=1", "int"),
        ("kubebuilder:validation:XValidation:message=a", "int"),
        ("kubebuilder:validation:Pattern=\"^a", "string"),
        ("kubebuilder:default=many", "int"),
        ("kubebuilder:default={a: 1", "any"),
        ("kubebuilder:defualt=1", "int"),
        ("default=ref(Gone)", "int"),
        ("listType=bag", "[]int"),
        ("k8s:maxBytes=3", "string"),
    ] {
        let widget = with_field(&[marker], go_type, "");

        let unmarked = with_field(&[], go_type, "");
        assert_eq!(field_of(&widget), field_of(&unmarked), "{marker}");
        warnings += &widget.warnings;
    }

    assert_snapshot!(warnings, @r#"
    warning: the marker `+kubebuilder:validation:Maximum=ten` is left out: its value must be a number
      --> api/v1/types.go:17:1
    warning: the marker `+kubebuilder:validation:Maximum=NaN` is left out: its value must be a number
      --> api/v1/types.go:17:1
    warning: the marker `+kubebuilder:validation:MaxLength=-1` is left out: its value must be a whole number, zero or more
      --> api/v1/types.go:17:1
    warning: the marker `+kubebuilder:validation:MaxLength=3` is left out: it is only for a string
      --> api/v1/types.go:17:1
    warning: the marker `+kubebuilder:validation:Maximun=3` is left out: crdbook does not know it
      --> api/v1/types.go:17:1
      help: did you mean `Maximum`?
    warning: the marker `+kubebuilder:validation:Enum=a,b` is left out: its value must be a list, such as `a;b` or `{a, b}`
      --> api/v1/types.go:17:1
    warning: the marker `+kubebuilder:validation:UniqueItems=no` is left out: its value must be true or false
      --> api/v1/types.go:17:1
    warning: the marker `+kubebuilder:validation:Type=text` is left out: its value must be object, array, string, integer, number or boolean
      --> api/v1/types.go:17:1
    warning: the marker `+kubebuilder:validation:items:Minimum=1` is left out: it is only for a list
      --> api/v1/types.go:17:1
    warning: the marker `+kubebuilder:validation:XValidation:message=a` is left out: it lacks `rule`
      --> api/v1/types.go:17:1
    warning: the marker `+kubebuilder:validation:Pattern="^a` is left out: its value must be a string
      --> api/v1/types.go:17:1
    warning: the marker `+kubebuilder:default=many` is left out: its value must be a whole number
      --> api/v1/types.go:17:1
    warning: the marker `+kubebuilder:default={a: 1` is left out: its value must be `{a, b}` or `{name: value}`
      --> api/v1/types.go:17:1
    warning: the marker `+kubebuilder:defualt=1` is left out: crdbook does not know it
      --> api/v1/types.go:17:1
    warning: the marker `+default=ref(Gone)` is left out: crdbook cannot read the constant that it names
      --> api/v1/types.go:17:1
    warning: the marker `+listType=bag` is left out: its value must be atomic, set or map
      --> api/v1/types.go:17:1
    warning: the marker `+k8s:maxBytes=3` is left out: crdbook does not know it
      --> api/v1/types.go:17:1
    "#);
}

#[test]
fn markers_with_one_fault_share_a_warning() {
    let widget = without_crd(
        "type WidgetSpec struct {\n// +kubebuilder:validation:Minimum=one\nA, B Size\n}\n\
         // +kubebuilder:validation:Maximum=ten\ntype Size int",
    );

    assert_snapshot!(widget.warnings, @"
    warning: the marker `+kubebuilder:validation:Minimum=one` is left out: its value must be a number
      --> api/v1/types.go:17:1
      help: the same goes for 1 more marker: api/v1/types.go:20
    ");
}

#[test]
fn a_marker_that_changes_nothing_gets_no_warning() {
    let of_other_tools = [
        "k8s:conversion-gen=false",
        "kubebuilder:object:generate=true",
        "mine:a=b",
    ];

    assert_snapshot!(schema_of(&of_other_tools, "int", ""), @"type: integer");
}
