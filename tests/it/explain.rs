//! What `crdbook explain` prints.

use serde_json::json;

use crate::support::{Run, Sandbox, assert_has, assert_lacks, widget};

fn samples() -> Sandbox {
    Sandbox::with_copy("sample-crds")
}

#[test]
fn the_layout_is_kubectls_with_constraints_added() {
    let sandbox = Sandbox::with(&widget(json!({
        "size": {"type": "integer", "description": "How large.", "default": 0, "maximum": 9},
        "tags": {"type": "array", "items": {"type": "string"}},
    })));

    let text = sandbox.ok("explain widget.spec").stdout;

    let expected = "\
GROUP:      example.com
KIND:       Widget
VERSION:    v1

FIELD: spec <Object>

DESCRIPTION:
    What it should be.

FIELDS:
  size\t<integer>
    How large.
    [default: 0]
    [range: at most 9]

  tags\t<[]string>
    <no description>
";
    assert_eq!(text, expected);
}

#[test]
fn required_and_immutable_fields_are_marked() {
    samples()
        .ok("explain BackupPlan.spec.target -f crds")
        .prints(&["-required-", "[immutable]"]);
}

#[test]
fn another_version_can_be_chosen() {
    samples()
        .ok("explain bp --api-version backup.example.com/v1beta1")
        .prints(&["VERSION:    v1beta1", "DEPRECATED"]);
}

#[test]
fn recursive_gives_the_tree_without_descriptions() {
    let tree = samples().ok("explain --recursive bp").stdout;

    assert_has(
        &tree,
        &["\n      tlsConfig\t<Object>\n        ca\t<Object>\n"],
    );
    assert_lacks(&tree, &["Encrypts"]);
}

#[test]
fn an_unknown_kind_field_or_version_is_bad_usage() {
    let sandbox = samples();

    sandbox.refuses("explain backuplan", &["did you mean `BackupPlan`"]);
    sandbox.refuses("explain bp.spec.shedule", &["did you mean `schedule`"]);
    sandbox.refuses(
        "explain bp --api-version backup.example.com/v9",
        &["it has v1, v1beta1, v1alpha1"],
    );
}

#[test]
fn text_wraps_to_the_terminal() {
    let field = json!({"type": "string", "description": "word ".repeat(60)});
    let sandbox = Sandbox::with(&widget(json!({"size": field})));

    let mut explain = sandbox.command("explain widget.spec");
    let text = Run::of(explain.env("COLUMNS", "40"), b"").exits(0).stdout;

    for line in text.lines() {
        assert!(line.len() <= 40, "{line:?} is too long");
    }
    assert_eq!(text.matches("word").count(), 60, "{text}");
}
