use serde_json::json;

use crate::support::{Run, Sandbox, assert_lacks, widget};

#[test]
fn the_layout_is_kubectls_with_constraints_added() {
    let size = json!({"type": "integer", "description": "How large.", "default": 0, "maximum": 9});
    let sandbox = Sandbox::with(&widget(
        json!({"size": size, "tags": {"type": "array", "items": {"type": "string"}}}),
    ));
    let expected = "GROUP:      example.com\nKIND:       Widget\nVERSION:    v1\n\nFIELD: spec <Object>\n\nDESCRIPTION:\n    What it should be.\n\n\
        FIELDS:\n  size\t<integer>\n    How large.\n    [default: 0]\n    [range: at most 9]\n\n  tags\t<[]string>\n    <no description>\n";
    assert_eq!(sandbox.ok("explain widget.spec").stdout, expected);
}

#[test]
fn a_kind_goes_by_any_of_its_names() {
    let sandbox = Sandbox::with_copy("sample-crds");
    let expected = sandbox
        .ok("explain BackupPlan.spec.target -f crds")
        .prints(&["VERSION:    v1\n", "-required-", "[immutable]"])
        .stdout;
    for name in [
        "backupplan",
        "BACKUPPLANS",
        "bp",
        "backupplans.backup.example.com",
    ] {
        assert_eq!(
            sandbox.ok(&format!("explain {name}.spec.target")).stdout,
            expected
        );
    }
    sandbox
        .ok("explain bp --api-version backup.example.com/v1beta1")
        .prints(&["VERSION:    v1beta1", "DEPRECATED"]);
    let recursive = sandbox
        .ok("explain --recursive bp")
        .prints(&["\n      tlsConfig\t<Object>\n        ca\t<Object>\n"]);
    assert_lacks(&recursive.stdout, &["Encrypts"]);
}

#[test]
fn a_misspelling_gets_a_suggestion() {
    let sandbox = Sandbox::with_copy("sample-crds");
    sandbox.refuses("explain backuplan", &["did you mean `BackupPlan`"]);
    sandbox.refuses(
        "explain bp.spec.shedule",
        &["no field `spec.shedule`", "did you mean `schedule`"],
    );
    sandbox.refuses("explain bp.schedule", &["did you mean `spec.schedule`"]);
    sandbox.refuses(
        "explain bp.spec.paused",
        &["backup.example.com/v1beta1 has it"],
    );
    sandbox.refuses(
        "explain bp --api-version backup.example.com/v9",
        &["it has v1, v1beta1, v1alpha1"],
    );
}

#[test]
fn text_wraps_to_the_terminal() {
    let sandbox = Sandbox::with(&widget(
        json!({"size": {"type": "string", "description": "word ".repeat(60)}}),
    ));
    let text = Run::of(
        sandbox.command("explain widget.spec").env("COLUMNS", "40"),
        b"",
    )
    .stdout;
    assert!(
        text.lines().all(|line| line.len() <= 40) && text.matches("word").count() == 60,
        "{text}"
    );
}
