//! The layout of api.md that heads each entry by the name of its type.

use crdbook_testing::output::Entries;
use crdbook_testing::{GO_FILE, crd_of, go_file, label_selector, object, widget, yaml};
use insta::assert_snapshot;
use serde_json::{Value, json};

use super::{markdown_of, under};
use crate::test_project::TestProject;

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

fn typed_widget() -> TestProject {
    let part = object(json!({"weight": {"type": "integer", "description": "In grams."}}));
    let fields = json!({
        "paused": {"type": "boolean", "description": "Stops it."},
        "mode": {"type": "string", "enum": ["Fast", "Safe"]},
        "front": part,
        "spare": {"type": "array", "maxItems": 4, "items": part},
        "short": {"type": "string", "maxLength": 8},
        "long": {"type": "string", "maxLength": 253},
    });
    TestProject::with_go(fields, DECLARATIONS)
}

fn by_types(project: &TestProject) -> Entries {
    Entries::read(&markdown_of(project, "layout: types"))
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
    let markdown = markdown_of(&typed_widget(), "layout: types");
    let reference = Entries::read(&markdown);

    assert_eq!(reference.follow("WidgetSpec", "front"), "Part");
    assert_eq!(reference.follow("WidgetSpec", "spare"), "Part");
    assert_snapshot!(under(&markdown, "Part"), @"
    Part is one piece.

    Appears in: [WidgetSpec](#widgetspec)

    | Field | Type | Description |
    | --- | --- | --- |
    | `weight` | integer | In grams. |
    ");
}

#[test]
fn a_named_scalar_explains_its_values() {
    let markdown = markdown_of(&typed_widget(), "layout: types");

    assert_snapshot!(under(&markdown, "Mode"), @r#"
    Mode says how to run.

    Type: string

    Appears in: [WidgetSpec](#widgetspec)

    | Values | Meaning |
    | --- | --- |
    | `"Fast"` | Fast skips the checks. |
    | `"Safe"` | Safe makes every check. |
    "#);
}

#[test]
fn a_fields_own_constraints_stay_on_its_row() {
    let reference = by_types(&typed_widget());

    let rows = ["short", "long", "spare"].map(|name| reference.row("WidgetSpec", name));
    assert_snapshot!(rows.join("\n"), @"
    short Name (string) Name is what a thing goes by. Length: at most 8 characters
    long Name (string) Name is what a thing goes by. Length: at most 253 characters
    spare list of Part Part is one piece. Size: at most 4 items
    ");
    assert_eq!(
        reference.text_under("Name"),
        "Name is what a thing goes by. Type: string Appears in: WidgetSpec"
    );
}

#[test]
fn an_inline_struct_keeps_its_name_and_comment() {
    let markdown = markdown_of(&typed_widget(), "layout: types");

    assert_snapshot!(under(&markdown, "WidgetSpec"), @r#"
    WidgetSpec is what the widget should be.

    Appears in: [Widget](#widget)

    Includes the fields of [Common](#common).

    | Field | Type | Description |
    | --- | --- | --- |
    | `paused` | boolean | Stops it. |
    | `mode` | [Mode](#mode) (string) | Mode says how to run.<br>*Allowed:* `"Fast"`, `"Safe"` |
    | `front` | [Part](#part) | Part is one piece. |
    | `spare` | list of [Part](#part) | Part is one piece.<br>*Size:* at most 4 items |
    | `short` | [Name](#name) (string) | Name is what a thing goes by.<br>*Length:* at most 8 characters |
    | `long` | [Name](#name) (string) | Name is what a thing goes by.<br>*Length:* at most 253 characters |
    "#);
    assert_snapshot!(under(&markdown, "Common"), @"
    Common is what every kind has.

    Appears in: [WidgetSpec](#widgetspec)

    Its fields are described there, beside the others: `paused`.
    ");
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

    let reference = by_types(&TestProject::with(&crd));

    assert_snapshot!(reference.row("Widget", "apiVersion"), @"apiVersion string, required Always example.com/v1.");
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
    let project = TestProject::with_go(json!({}), declarations);
    project.crd(&widget_in(&[("v1", true), ("v1beta1", true)]));
    let older = go_file(declarations).replace("package v1", "package v1beta1");
    project.write(&GO_FILE.replace("v1", "v1beta1"), &older);

    let reference = by_types(&project);

    assert_eq!(reference.follow("WidgetSpec", "front"), "Part");
    assert_eq!(
        reference.follow("WidgetSpec (v1beta1)", "front"),
        "Part (v1beta1)"
    );
}

#[test]
fn kinds_of_one_name_are_told_apart_by_their_group() {
    let crd = widget(json!({"size": {"type": "integer"}}));
    let project = TestProject::with(&crd);
    let namesake = yaml(&crd).replace("example.com", "example.org");
    project.write("crds/other.yaml", &namesake);

    let reference = by_types(&project);

    assert_eq!(reference.follow("Widget", "spec"), "WidgetSpec");
    assert_eq!(
        reference.follow("Widget (example.org)", "spec"),
        "WidgetSpec (example.org)"
    );
}

fn two_kinds_with(fields: &Value) -> TestProject {
    let project = TestProject::with(&widget(fields.clone()));
    let gadget = crd_of("Gadget", object(fields.clone()));
    project.write("crds/gadget.yaml", &yaml(&gadget));
    project
}

#[test]
fn a_structure_of_several_kinds_belongs_to_none() {
    let retry = object(json!({"attempts": {"type": "integer"}}));

    let reference = by_types(&two_kinds_with(&json!({"retry": retry})));

    assert_eq!(reference.follow("WidgetSpec", "retry"), "retry");
    assert_eq!(reference.follow("GadgetSpec", "retry"), "retry");
    assert_snapshot!(reference.headings().join("\n"), @"
    API reference
    example.com
    Gadget
    GadgetSpec
    Widget
    WidgetSpec
    Shared types
    retry
    ");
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

    let project = TestProject::with(&widget(json!({"token": selector, "vault": look_alike})));
    let reference = by_types(&project);

    assert_eq!(reference.follow("WidgetSpec", "token"), "SecretKeySelector");
    assert_eq!(reference.follow("WidgetSpec", "vault"), "WidgetSpec.vault");
}

#[test]
fn a_structure_of_one_table_is_named_after_that() {
    let side = object(json!({"colour": {"type": "string"}}));

    let reference = by_types(&TestProject::with(&widget(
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
    let project = TestProject::with_go(
        json!({"route": object(json!({"fallback": any_value}))}),
        r#"type WidgetSpec struct { Route Route 'json:"route"' }
        type Route struct { Fallback *Route 'json:"fallback"' }"#,
    );

    let reference = by_types(&project);

    assert_eq!(reference.follow("WidgetSpec", "route"), "Route");
    assert_eq!(reference.follow("Route", "fallback"), "Route");
}

#[test]
fn a_rule_on_one_use_of_a_kubernetes_type_makes_no_second_table() {
    let mut frozen = label_selector();
    frozen["x-kubernetes-validations"] = json!([{"rule": "self == oldSelf"}]);
    let project = TestProject::with_go(
        json!({"frozen": frozen, "plain": label_selector()}),
        r#"type WidgetSpec struct {
            Frozen metav1.LabelSelector 'json:"frozen"'
            Plain metav1.LabelSelector 'json:"plain"'
        }"#,
    );

    let reference = Entries::read(&markdown_of(
        &project,
        "layout: types, kubernetesTypes: expand",
    ));

    assert_eq!(reference.follow("WidgetSpec", "frozen"), "LabelSelector");
    assert_eq!(reference.follow("WidgetSpec", "plain"), "LabelSelector");
    assert_snapshot!(reference.row("WidgetSpec", "frozen"), @"frozen LabelSelector, immutable Rule: self == oldSelf");
}

#[test]
fn an_inline_struct_with_unknown_fields_says_where_they_are() {
    let project = TestProject::with_go(
        json!({"maxSkew": {"type": "integer"}}),
        r#"type WidgetSpec struct { Spread 'json:",inline"' }
        type Spread corev1.TopologySpreadConstraint"#,
    );

    assert_snapshot!(by_types(&project).text_under("Spread"), @"Appears in: WidgetSpec Its fields are described there, beside the others.");
}
