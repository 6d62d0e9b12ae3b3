//! The layout of api.md that heads each entry by the name of its type.

use serde_json::{Value, json};

use crate::support::{
    GO_FILE, Reference, Sandbox, assert_has, assert_lacks, crd_of, go_file, label_selector, object,
    widget, with_go, yaml,
};

const DECLARATIONS: &str = r#"
// WidgetSpec is what the widget should be.
type WidgetSpec struct {
	Common 'json:",inline"'
	Mode  Mode   'json:"mode"'
	Front Part   'json:"front"'
	Spare []Part 'json:"spare"'
	Short Name   'json:"short"'
	Long  Name   'json:"long"'
}

// Common is what every kind has.
type Common struct {
	Paused bool 'json:"paused"'
}

// Part is one piece.
type Part struct {
	Weight int 'json:"weight"'
}

// Name is what a thing goes by.
type Name string

// Mode says how to run.
type Mode string

const (
	// Fast skips the checks.
	Fast Mode = "Fast"
	// Safe makes every check.
	Safe Mode = "Safe"
)
"#;

fn typed_widget() -> Sandbox {
    let part = object(json!({"weight": {"type": "integer", "description": "In grams."}}));
    let fields = json!({
        "paused": {"type": "boolean", "description": "Stops it."},
        "mode": {"type": "string", "enum": ["Fast", "Safe"]},
        "front": part,
        "spare": {"type": "array", "maxItems": 4, "items": part},
        "short": {"type": "string", "maxLength": 8},
        "long": {"type": "string", "maxLength": 253},
    });
    with_go(fields, DECLARATIONS)
}

fn by_types(sandbox: &Sandbox) -> Reference {
    Reference::of(sandbox, "--layout types")
}

#[test]
fn entries_go_by_their_types_in_the_order_of_the_fields() {
    let reference = by_types(&typed_widget());

    assert_eq!(
        reference.headings()[2..],
        ["Widget", "WidgetSpec", "Mode", "Part", "Name", "Common"]
    );
}

#[test]
fn a_type_has_its_comment_and_its_users() {
    let reference = by_types(&typed_widget());

    assert_eq!(reference.follow("WidgetSpec", "front"), "Part");
    assert_eq!(reference.follow("WidgetSpec", "spare"), "Part");
    assert_has(
        &reference.text_under("Part"),
        &["Part is one piece.", "Appears in: WidgetSpec", "In grams."],
    );
}

#[test]
fn a_named_scalar_explains_its_values() {
    let reference = by_types(&typed_widget());

    assert_has(
        &reference.text_under("Mode"),
        &["Mode says how to run.", "Type: string"],
    );
    assert_eq!(
        reference.row("Mode", r#""Fast""#),
        r#""Fast" Fast skips the checks."#
    );
}

#[test]
fn a_fields_own_constraints_stay_on_its_row() {
    let reference = by_types(&typed_widget());

    assert_has(&reference.row("WidgetSpec", "short"), &["8"]);
    assert_has(&reference.row("WidgetSpec", "long"), &["253"]);
    assert_has(&reference.row("WidgetSpec", "spare"), &["4"]);
    assert_lacks(&reference.text_under("Name"), &["8", "253"]);
}

#[test]
fn an_inline_struct_keeps_its_name_and_comment() {
    let reference = by_types(&typed_widget());

    assert_has(&reference.row("WidgetSpec", "paused"), &["Stops it."]);
    assert_has(
        &reference.text_under("WidgetSpec"),
        &["Includes the fields of Common."],
    );
    assert_has(
        &reference.text_under("Common"),
        &["Common is what every kind has.", "WidgetSpec", "paused"],
    );
}

#[test]
fn the_config_chooses_the_layout_and_the_flag_overrides_it() {
    let sandbox = Sandbox::with(&widget(json!({"size": {"type": "integer"}})));
    sandbox.write("crdbook.yaml", "markdown: {layout: types}");

    assert_eq!(
        Reference::of(&sandbox, "").follow("Widget", "spec"),
        "WidgetSpec"
    );
    assert_eq!(
        Reference::of(&sandbox, "--layout paths").follow("Widget v1", "spec"),
        "Widget v1: spec"
    );
}

/// Returns a Widget with the same schema in each of these versions, and whether each is served.
fn widget_in(versions: &[(&str, bool)]) -> Value {
    let part = object(json!({"weight": {"type": "integer"}}));
    let mut crd = widget(json!({"front": part}));
    let model = crd["spec"]["versions"][0].clone();

    let mut all = Vec::new();
    for (name, is_served) in versions {
        let mut version = model.clone();
        version["name"] = json!(name);
        version["served"] = json!(is_served);
        version["storage"] = json!(all.is_empty());
        all.push(version);
    }
    crd["spec"]["versions"] = all.into();
    crd
}

#[test]
fn the_highest_served_version_keeps_the_plain_heading() {
    let crd = widget_in(&[("v1alpha1", true), ("v1", true), ("v2", false)]);

    let reference = by_types(&Sandbox::with(&crd));

    assert_has(&reference.row("Widget", "apiVersion"), &["example.com/v1"]);
    assert_eq!(reference.follow("Widget", "spec"), "WidgetSpec");
    assert_eq!(reference.follow("Widget (v2)", "spec"), "WidgetSpec (v2)");
    assert_eq!(
        reference.follow("WidgetSpec (v1alpha1)", "front"),
        "WidgetSpec.front (v1alpha1)"
    );
}

#[test]
fn no_link_leads_to_the_go_type_of_another_version() {
    let declarations = r#"
        type WidgetSpec struct { Front Part 'json:"front"' }
        type Part struct { Weight int 'json:"weight"' }
    "#;
    let sandbox = with_go(json!({}), declarations);
    sandbox.crd(&widget_in(&[("v1", true), ("v1beta1", true)]));
    let older = go_file(declarations).replace("package v1", "package v1beta1");
    sandbox.write(&GO_FILE.replace("v1", "v1beta1"), older);

    let reference = by_types(&sandbox);

    assert_eq!(reference.follow("WidgetSpec", "front"), "Part");
    assert_eq!(
        reference.follow("WidgetSpec (v1beta1)", "front"),
        "Part (v1beta1)"
    );
}

#[test]
fn kinds_of_one_name_are_told_apart_by_their_group() {
    let crd = widget(json!({"size": {"type": "integer"}}));
    let sandbox = Sandbox::with(&crd);
    let namesake = yaml(&crd).replace("example.com", "example.org");
    sandbox.write("crds/other.yaml", namesake);

    let reference = by_types(&sandbox);

    assert_eq!(reference.follow("Widget", "spec"), "WidgetSpec");
    assert_eq!(
        reference.follow("Widget (example.org)", "spec"),
        "WidgetSpec (example.org)"
    );
}

fn two_kinds_with(fields: &Value) -> Sandbox {
    let sandbox = Sandbox::with(&widget(fields.clone()));
    let gadget = crd_of("Gadget", object(fields.clone()));
    sandbox.write("crds/gadget.yaml", yaml(&gadget));
    sandbox
}

#[test]
fn a_structure_of_several_kinds_belongs_to_none() {
    let retry = object(json!({"attempts": {"type": "integer"}}));

    let reference = by_types(&two_kinds_with(&json!({"retry": retry})));

    assert_eq!(reference.follow("WidgetSpec", "retry"), "retry");
    assert_eq!(reference.follow("GadgetSpec", "retry"), "retry");
    assert!(reference.headings().ends_with(&["Shared types", "retry"]));
}

#[test]
fn a_small_kubernetes_type_has_its_name_without_go() {
    let mut selector = object(json!({
        "key": {"type": "string", "description": "The key of the secret to select from."},
        "name": {"type": "string"},
        "optional": {"type": "boolean"},
    }));
    selector["required"] = json!(["key"]);
    let mut look_alike = selector.clone();
    look_alike["properties"]["key"]["description"] = json!("The key in the vault.");

    let sandbox = Sandbox::with(&widget(json!({"token": selector, "vault": look_alike})));
    let reference = by_types(&sandbox);

    assert_eq!(reference.follow("WidgetSpec", "token"), "SecretKeySelector");
    assert_eq!(reference.follow("WidgetSpec", "vault"), "WidgetSpec.vault");
}

#[test]
fn a_structure_of_one_table_is_named_after_that() {
    let side = object(json!({"colour": {"type": "string"}}));

    let reference = by_types(&Sandbox::with(&widget(
        json!({"back": side, "front": side}),
    )));

    assert_eq!(
        reference.follow("WidgetSpec", "front"),
        "WidgetSpec.back or front"
    );
}

#[test]
fn a_type_that_holds_itself_links_to_its_own_table() {
    let any_value = json!({"x-kubernetes-preserve-unknown-fields": true});
    let sandbox = with_go(
        json!({"route": object(json!({"fallback": any_value}))}),
        r#"type WidgetSpec struct { Route Route 'json:"route"' }
        type Route struct { Fallback *Route 'json:"fallback"' }"#,
    );

    let reference = by_types(&sandbox);

    assert_eq!(reference.follow("WidgetSpec", "route"), "Route");
    assert_eq!(reference.follow("Route", "fallback"), "Route");
}

#[test]
fn a_rule_on_one_use_of_a_kubernetes_type_makes_no_second_table() {
    let mut frozen = label_selector();
    frozen["x-kubernetes-validations"] = json!([{"rule": "self == oldSelf"}]);
    let sandbox = with_go(
        json!({"frozen": frozen, "plain": label_selector()}),
        r#"type WidgetSpec struct {
            Frozen metav1.LabelSelector 'json:"frozen"'
            Plain metav1.LabelSelector 'json:"plain"'
        }"#,
    );

    let reference = Reference::of(&sandbox, "--layout types --kubernetes-types expand");

    assert_eq!(reference.follow("WidgetSpec", "frozen"), "LabelSelector");
    assert_eq!(reference.follow("WidgetSpec", "plain"), "LabelSelector");
    assert_has(&reference.row("WidgetSpec", "frozen"), &["self == oldSelf"]);
}

#[test]
fn an_inline_struct_with_unknown_fields_says_where_they_are() {
    let sandbox = with_go(
        json!({"maxSkew": {"type": "integer"}}),
        r#"type WidgetSpec struct { Spread 'json:",inline"' }
        type Spread corev1.TopologySpreadConstraint"#,
    );

    assert_has(
        &by_types(&sandbox).text_under("Spread"),
        &["Its fields are described there"],
    );
}
