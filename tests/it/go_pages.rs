//! What the Go types add to pages, Markdown and `explain`.

use serde_json::{Value, json};

use crate::support::{
    GO_FILE, PAGE, Sandbox, Server, assert_has, assert_in_order, assert_lacks,
    assert_links_resolve, captures, label_selector, object, text_of, with_backticks, with_go,
};

/// Returns the words of Widget's HTML page, its Markdown, and `explain` of one field of `spec`.
fn all_outputs(sandbox: &Sandbox, field: &str) -> [String; 3] {
    sandbox.ok("build");
    [
        text_of(&sandbox.read(PAGE)),
        sandbox.ok("markdown -o -").stdout,
        sandbox.ok(&format!("explain widget.spec.{field}")).stdout,
    ]
}

fn with_mode(schema: Value) -> Sandbox {
    with_go(
        json!({"mode": schema}),
        r#"type WidgetSpec struct {
	// The words from Go.
	Mode Mode 'json:"mode"'
}

// A Mode trades speed for safety.
type Mode string

const (
	// Skips all checks.
	ModeFast Mode = "Fast"
	ModeSafe = Mode("Safe") // Checks twice.
	// Comes in a later release.
	ModeFuture Mode = future
	// Is for tests.
	modePrivate Mode = "Private"
	future = "Future"
)"#,
    )
}

#[test]
fn an_undescribed_field_shows_its_go_comment() {
    for output in all_outputs(&with_mode(json!({"type": "string"})), "mode") {
        assert_has(&output, &["Mode (string)", "The words from Go."]);
    }
}

#[test]
fn the_crds_description_wins_and_the_types_comment_adds_to_it() {
    let sandbox = with_mode(json!({"type": "string", "description": "The words of the CRD."}));

    for output in all_outputs(&sandbox, "mode") {
        assert_in_order(
            &output,
            &["The words of the CRD.", "A Mode trades speed for safety."],
        );
        assert_lacks(&output, &["The words from Go."]);
    }
}

#[test]
fn a_types_comment_is_not_repeated_where_the_description_has_it() {
    let sandbox =
        with_mode(json!({"type": "string", "description": "A Mode trades\nspeed for safety."}));

    for output in all_outputs(&sandbox, "mode") {
        assert_eq!(output.matches("speed for safety").count(), 1, "{output}");
    }
}

#[test]
fn each_value_of_an_enum_has_its_constants_comment() {
    let sandbox = with_mode(json!({"type": "string", "enum": ["Fast", "Safe"]}));

    for output in all_outputs(&sandbox, "mode") {
        let (_, after_fast) = output.split_once("Skips all checks.").unwrap();
        assert_in_order(after_fast, &["Safe", "Checks twice."]);
        assert_lacks(&output, &["Future", "Known values", "KNOWN"]);
    }
}

#[test]
fn without_an_enum_the_exported_constants_are_known_values() {
    for output in all_outputs(&with_mode(json!({"type": "string"})), "mode") {
        let lower_case = output.to_lowercase();
        let (_, values) = lower_case.split_once("known values").unwrap();
        assert_in_order(values, &["fast", "safe", "future", "comes in a later"]);
        assert_lacks(&output, &["Private"]);
    }
}

fn with_level(json_type: &str) -> Sandbox {
    with_go(
        json!({"level": {"type": json_type}}),
        r#"type WidgetSpec struct { Level Level 'json:"level"' }
type Level int
const (
	Low Level = iota + 1 // The lowest.
	High                 // The highest.
)"#,
    )
}

#[test]
fn constants_count_with_iota() {
    let text = with_level("integer").ok("explain widget.spec.level").stdout;

    assert_has(&text, &["  1\n    The lowest.\n  2\n    The highest."]);
}

#[test]
fn numbers_are_no_values_of_a_field_that_holds_strings() {
    assert_lacks(
        &with_level("string").ok("explain widget.spec.level").stdout,
        &["The lowest."],
    );
}

fn with_conditions(constants: &str) -> Sandbox {
    let condition = object(json!({"type": {"type": "string"}, "reason": {"type": "string"}}));
    let spec = r#"type WidgetSpec struct { Conditions []metav1.Condition 'json:"conditions"' }
type Gadget struct { metav1.TypeMeta 'json:",inline"'; Spec WidgetSpec 'json:"spec"' }
type Backup struct { metav1.TypeMeta 'json:",inline"' }"#;
    with_go(
        json!({"conditions": {"type": "array", "items": condition}}),
        &format!("{spec}\n{constants}"),
    )
}

#[test]
fn conditions_show_the_types_and_reasons_of_their_own_family() {
    let sandbox = with_conditions(
        r#"const (
	A WidgetConditionType = "Spinning"
	B WidgetConditionReason = "Jammed" // Something is in the way.
	C GadgetConditionReason = "Unplugged"
)"#,
    );

    let types = sandbox.ok("explain widget.spec.conditions.type").stdout;
    let reasons = sandbox.ok("explain widget.spec.conditions.reason").stdout;

    assert_has(&types, &["Spinning"]);
    assert_has(&reasons, &["Jammed", "Something is in the way."]);
    assert_lacks(&reasons, &["Unplugged", "Spinning"]);
}

#[test]
fn two_kinds_with_one_struct_each_get_their_own_conditions() {
    let sandbox = with_conditions(
        r#"const (
	WidgetConditionSpinning = "Spinning"
	GadgetConditionLit = "Lit"
)"#,
    );
    let as_gadget = sandbox.read("crds/widget.yaml").replace("Widget", "Gadget");
    sandbox.write("crds/gadget.yaml", as_gadget.replace("widget", "gadget"));

    let reference = sandbox.ok("markdown -o -").stdout;

    assert_eq!(reference.matches("Spinning").count(), 1, "{reference}");
    assert_eq!(reference.matches("Lit").count(), 1, "{reference}");
}

#[test]
fn plain_constants_count_for_conditions_unless_they_name_another_kind_that_has_some() {
    let sandbox = with_conditions(
        r#"const (
	ConditionReady = "Ready"
	GadgetConditionLit = "Lit"
	ConditionCharged = "Charged" // The Gadget is full.
	ConditionBackupDone = "BackupDone"
	ConditionReasonJammed = "Jammed"
)"#,
    );

    let types = sandbox.ok("explain widget.spec.conditions.type").stdout;

    assert_has(&types, &["Ready", "BackupDone"]);
    assert_lacks(&types, &["Lit", "Charged", "Jammed"]);
}

#[test]
fn a_plain_constant_in_the_file_of_another_kind_is_for_that_kind() {
    let sandbox = with_conditions(r#"const ConditionReady = "Ready""#);
    let lamp = r#"package v1
type Lamp struct { metav1.TypeMeta 'json:",inline"'; Spec WidgetSpec 'json:"spec"' }
const ConditionLit = "Lit""#;
    sandbox.write("api/v1/lamp_types.go", with_backticks(lamp));

    let types = sandbox.ok("explain widget.spec.conditions.type").stdout;

    assert_has(&types, &["Ready"]);
    assert_lacks(&types, &["Lit"]);
}

fn with_comment(comment: &str) -> Sandbox {
    let declarations =
        format!("type WidgetSpec struct {{\n{comment}\nSize int 'json:\"size\"'\n}}");
    with_go(json!({"size": {"type": "integer"}}), &declarations)
}

#[test]
fn what_controller_gen_leaves_out_stays_out() {
    let comment =
        "// Copyright Example.\n\n// The size.\n// +optional\n// TODO: mend\n// ---\n// Private.";

    for output in all_outputs(&with_comment(comment), "size") {
        assert_has(&output, &["The size."]);
        assert_lacks(&output, &["Copyright", "+optional", "TODO", "Private"]);
    }
}

#[test]
fn go_text_is_as_inert_as_a_description() {
    let hostile = "<script>alert(1)</script> | \u{1b}[31m \u{1}";
    let declarations = format!(
        "type WidgetSpec struct {{\n// {hostile}\nMode Mode 'json:\"mode\"'\n}}\n\
         // Type {hostile}\ntype Mode string\n// Value {hostile}\nconst A Mode = \"<script>|\""
    );
    let sandbox = with_go(json!({"mode": {"type": "string"}}), &declarations);

    let [_, markdown, explanation] = all_outputs(&sandbox, "mode");

    for page in [PAGE, "site/types/example.com/operator/api/v1/Mode.html"] {
        assert_lacks(
            &sandbox.read(page),
            &["<script>alert", "<script>|", "\u{1b}"],
        );
    }
    assert_lacks(&markdown, &[" <script>", "</script> |", "\u{1b}"]);
    assert_lacks(&explanation, &["\u{1b}"]);
}

fn with_parts() -> Sandbox {
    let part = object(json!({"name": {"type": "string"}}));
    with_go(
        json!({"left": part, "spares": {"type": "array", "items": part}, "wrapped": part}),
        r#"type WidgetSpec struct {
	Left Part 'json:"left"'
	Spares []Part 'json:"spares"'
	Wrapped Wrapper 'json:"wrapped"'
}
// A Part can be replaced.
type Part struct { Name string 'json:"name"' }
type Wrapper struct { Part 'json:",inline"' }"#,
    )
}

#[test]
fn the_page_of_a_type_lists_every_place_where_it_is_used() {
    let sandbox = with_parts();

    sandbox.ok("build");

    let page = sandbox.read("site/types/example.com/operator/api/v1/Part.html");
    assert_in_order(
        &text_of(&page),
        &[
            "A Part can be replaced.",
            "Used by",
            "spec.left",
            "spec.spares",
            "spec.wrapped has its fields",
        ],
    );
    assert_has(
        &sandbox.read(PAGE),
        &["api/v1/Part.html\">list of Part</a>"],
    );
    assert_links_resolve(&sandbox);
}

#[test]
fn explain_names_the_other_fields_of_a_type() {
    let text = with_parts().ok("explain widget.spec.left").stdout;

    assert_has(
        &text,
        &["ALSO OF TYPE Part:\n    spec.spares\n    spec.wrapped\n"],
    );
}

#[test]
fn a_markdown_table_names_its_type() {
    with_parts()
        .ok("markdown -o -")
        .prints(&["spec.left\n\nType: `Part`\n\nAppears in:"]);
}

#[test]
fn a_projects_own_look_alike_is_not_linked_as_a_kubernetes_type() {
    let selector = label_selector();
    let sandbox = with_go(
        json!({"own": selector, "theirs": selector}),
        r#"type WidgetSpec struct {
	Own Selector 'json:"own"'
	Theirs metav1.LabelSelector 'json:"theirs"'
}
type Selector struct { MatchLabels map[string]string 'json:"matchLabels"' }"#,
    );

    let markdown = sandbox.ok("markdown -o -").stdout;

    assert_has(
        &markdown,
        &[
            "(#widget-v1-specown) | Selector |",
            "`theirs` | [LabelSelector](https",
        ],
    );
}

/// The CRD has its fields in the order `c`, `a`, `b`, and Go has `b`, `c`, `a`. It requires `b`.
///
/// Returns their order in the Markdown, and in `explain`.
fn field_order(config: &str) -> [String; 2] {
    let sandbox = with_go(
        json!({}),
        "type WidgetSpec struct { B int 'json:\"b\"'; C int 'json:\"c\"'; A int 'json:\"a\"' }",
    );
    let crd = sandbox.files("crds").into_keys().next().unwrap();
    sandbox.write(
        &format!("crds/{crd}"),
        "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [b]
            properties: {c: {type: integer}, a: {type: integer}, b: {type: integer}}
",
    );
    sandbox.write("crdbook.yaml", format!("sources: crds\n{config}"));

    let markdown = sandbox.ok("markdown -o -").stdout;
    let in_markdown = captures(r"(?m)^\| `(\w)` ", &markdown).concat();
    let explained = sandbox.ok("explain widget.spec").stdout;
    [in_markdown, captures(r"(?m)^  (\w)\t", &explained).concat()]
}

#[test]
fn fields_stand_in_the_order_that_the_config_chooses() {
    for (config, expected) in [
        ("", "abc"),
        ("fieldOrder: source", "cab"),
        ("fieldOrder: required", "bac"),
        ("go: {sources: api}", "bca"),
        ("go: {sources: api}\nfieldOrder: source", "bca"),
        ("go: {sources: api}\nfieldOrder: name", "abc"),
        ("go: {sources: api}\nfieldOrder: required", "bac"),
    ] {
        let order = field_order(config);

        assert_eq!(order, [expected; 2], "{config}");
    }
}

#[test]
fn serve_shows_a_saved_go_file() {
    let sandbox = with_comment("// The first words.");
    let server = Server::start(&sandbox, "");

    sandbox.write(
        GO_FILE,
        sandbox
            .read(GO_FILE)
            .replace("The first words.", "The later words."),
    );

    server.comes_to_say("/example.com/Widget/v1/", "The later words.");
}

#[test]
fn a_go_comment_may_define_its_links_below() {
    let comment = "// See [the guide].\n//\n// [the guide]: https://example.com/guide";

    for output in all_outputs(&with_comment(comment), "size") {
        assert_has(&output, &["the guide"]);
        assert_lacks(&output, &["]:", "[the guide]."]);
    }
}
