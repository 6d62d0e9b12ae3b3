//! The schemas of kinds that have no CRD.

use insta::assert_snapshot;

use crdbook_core::example::Example;
use crdbook_testing::yaml;

use crate::support::go::{go_outline, without_crd};

fn spec_schema(declarations: &str) -> String {
    yaml(&without_crd(declarations).spec())
}

fn example_of(declarations: &str) -> String {
    let kind = without_crd(declarations).kind;
    Example::of(&kind, kind.default_version()).to_yaml()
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

    assert_snapshot!(schema, @"
    properties:
      a:
        type: integer
      b:
        type: integer
      c:
        type: integer
      d:
        type: integer
    required:
    - a
    - d
    type: object
    ");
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

    assert_snapshot!(schema, @"
    properties:
      mode:
        enum:
        - Fast
        - '1.0'
        - '2'
        type: string
      names:
        default:
        - a,b
        items:
          pattern: ^a,b$
          type: string
        maxItems: 2
        type: array
      size:
        default: 3
        format: int32
        maximum: 9
        minimum: 1
        type: integer
    required:
    - mode
    - names
    - size
    type: object
    ");
}

#[test]
fn a_rule_is_read_and_the_example_satisfies_it() {
    let declarations = r#"// +kubebuilder:validation:XValidation:rule="has(self.size)",message="set a size, please"
type WidgetSpec struct { Size int 'json:"size,omitempty"' }"#;

    assert_snapshot!(spec_schema(declarations), @"
    properties:
      size:
        type: integer
    type: object
    x-kubernetes-validations:
    - message: set a size, please
      rule: has(self.size)
    ");
    assert_snapshot!(example_of(declarations), @"
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: my-widget
    spec:
      size: 10
    ");
}

#[test]
fn an_inline_kubernetes_type_brings_its_fields() {
    let schema = spec_schema("type WidgetSpec struct { metav1.LabelSelector 'json:\",inline\"' }");

    assert_snapshot!(schema, @"
    properties:
      matchExpressions:
        items:
          properties:
            key:
              type: string
            operator:
              type: string
            values:
              items:
                type: string
              type: array
          required:
          - key
          - operator
          type: object
        type: array
      matchLabels:
        additionalProperties:
          type: string
        type: object
    type: object
    ");
}

#[test]
fn a_type_that_holds_itself_is_named_and_not_unrolled() {
    let widget =
        without_crd("type WidgetSpec struct { Children []WidgetSpec 'json:\"children\"' }");

    assert_snapshot!(yaml(&widget.spec()), @"
    properties:
      children:
        items:
          x-kubernetes-preserve-unknown-fields: true
        type: array
    required:
    - children
    type: object
    ");
    assert_snapshot!(go_outline(&widget.kind), @"
    spec <example.com/operator/api/v1.WidgetSpec>
    spec.children
    spec.children[] <example.com/operator/api/v1.WidgetSpec>
    ");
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

    assert_snapshot!(spec, @"
    properties:
      release:
        default: '1.10'
        enum:
        - '1.10'
        - '2.0'
        - 'true'
        type: string
    required:
    - release
    type: object
    ");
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

    assert_snapshot!(spec, @"
    properties:
      bytes:
        format: byte
        type: string
      four:
        items:
          type: integer
        type: array
      half:
        items:
          type: string
        type: array
      level:
        type: string
      pull:
        type: string
      wait:
        x-kubernetes-int-or-string: true
    required:
    - bytes
    - four
    - half
    - level
    - pull
    - wait
    type: object
    ");
}

#[test]
fn types_that_all_hold_each_other_are_spelt_out_once() {
    let fields: String = (0..12)
        .map(|index| format!("F{index} *T{index} 'json:\"f{index},omitempty\"'\n"))
        .collect();
    let types: String = (0..12)
        .map(|index| format!("type T{index} struct {{\n{fields}}}\n"))
        .collect();

    let outline = go_outline(&without_crd(&format!("type WidgetSpec T0\n{types}")).kind);

    // Each struct that is spelt out has the field `f11`.
    let holders = outline.lines().filter_map(|line| line.split_once(".f11 <"));
    let mut spelt_out = Vec::from_iter(holders.map(|(path, _)| path));
    spelt_out.sort();
    assert_snapshot!(spelt_out.join("\n"), @"
    spec
    spec.f1
    spec.f1.f10
    spec.f1.f10.f11
    spec.f1.f10.f11.f2
    spec.f1.f10.f11.f2.f3
    spec.f1.f10.f11.f2.f3.f4
    spec.f1.f10.f11.f2.f3.f4.f5
    spec.f1.f10.f11.f2.f3.f4.f5.f6
    spec.f1.f10.f11.f2.f3.f4.f5.f6.f7
    spec.f1.f10.f11.f2.f3.f4.f5.f6.f7.f8
    spec.f1.f10.f11.f2.f3.f4.f5.f6.f7.f8.f9
    ");
}

#[test]
fn an_example_takes_a_known_value() {
    let example = example_of(
        r#"type WidgetSpec struct { Mode Mode 'json:"mode"' }
type Mode string
const Packed Mode = "Packed""#,
    );

    assert_snapshot!(example, @"
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: my-widget
    spec:
      mode: Packed
    ");
}
