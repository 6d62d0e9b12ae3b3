//! What `crdbook explain` prints.

use serde_json::json;

use crate::support::{Run, Sandbox, assert_has, assert_lacks, gadget, plain_widget, widget};

fn samples() -> Sandbox {
    Sandbox::with_copy("sample-crds")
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

#[test]
fn a_source_that_has_only_other_kinds_is_not_called_empty() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("more/gadget.json", gadget().to_string());

    sandbox
        .ok("explain widget -f crds -f more")
        .never_mentions(&["warning"]);
}
