//! How `diff` shows witnesses, and the changes that a project accepts.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_in_order, pair, widget};

fn with_field(old: &Value, new: &Value) -> Sandbox {
    pair(&widget(json!({"v": old})), &widget(json!({"v": new})))
}

fn first_change(sandbox: &Sandbox) -> Value {
    sandbox.ok("diff old new --format json").json()["changes"][0].clone()
}

fn lower_maximum() -> Sandbox {
    with_field(
        &json!({"type": "integer", "maximum": 9}),
        &json!({"type": "integer", "maximum": 8}),
    )
}

#[test]
fn each_report_says_that_no_witness_was_found() {
    let rule = json!([{"rule": "self.lowerAscii().size() == self.size()"}]);
    let sandbox = with_field(
        &json!({"type": "string"}),
        &json!({"type": "string", "x-kubernetes-validations": rule}),
    );

    let change = first_change(&sandbox);

    assert_eq!(change["impact"], "breaking");
    assert_eq!(change["note"], "no failing manifest was found");
    assert_eq!(change.get("witness"), None);
    for format in ["text", "markdown"] {
        sandbox
            .ok(&format!("diff old new --format {format}"))
            .prints(&["(no failing manifest was found)"]);
    }
}

#[test]
fn text_shows_a_witness_on_request_and_markdown_folds_it() {
    let sandbox = lower_maximum();

    sandbox.ok("diff old new").never_mentions(&["v: 9"]);
    sandbox
        .ok("diff old new --witness")
        .prints(&["# After the change, `spec.v` must be at most 8", "v: 9"]);
    assert_in_order(
        &sandbox.ok("diff old new --format markdown").stdout,
        &[
            "<details><summary>A manifest that fails",
            "```yaml",
            "v: 9",
            "</details>",
        ],
    );
}

#[test]
fn an_accepted_change_is_reported_with_its_reason_and_passes_the_gate() {
    let sandbox = lower_maximum();
    sandbox.write(
        "crdbook.yaml",
        "diff: {accept: [{field: 'Widget:spec.v', change: bound-tightened, reason: Nine never worked.}]}",
    );

    for format in ["text", "markdown"] {
        sandbox
            .ok(&format!("diff old new --fail-on risky --format {format}"))
            .prints(&["Breaking (1)", "(accepted: Nine never worked.)"])
            .never_mentions(&["warning"]);
    }
    assert_eq!(first_change(&sandbox)["accepted"], "Nine never worked.");
}

#[test]
fn an_entry_that_matches_nothing_gets_a_warning_and_opens_no_gate() {
    let sandbox = lower_maximum();
    for key in [
        "kind: Gadget",
        "version: v2",
        "field: spec.w",
        "change: field-removed",
    ] {
        sandbox.write(
            "crdbook.yaml",
            format!("diff:\n  accept:\n  - {key}\n    reason: Known.\n"),
        );

        sandbox
            .run("diff old new --fail-on breaking")
            .exits(1)
            .says(&["crdbook.yaml:3", "`diff.accept` matches no change"]);
    }
}

#[test]
fn an_entry_must_name_a_change_and_give_a_reason() {
    let sandbox = lower_maximum();
    let entries = [
        ("{kind: Widget}", "reason"),
        ("{kind: Widget, reason: ' '}", "must give a `reason`"),
        ("{reason: Known.}", "must name a `kind`"),
        (
            "{change: bound-tightned, reason: Known.}",
            "bound-tightened",
        ),
    ];
    for (entry, words) in entries {
        sandbox.write("crdbook.yaml", format!("diff:\n  accept:\n  - {entry}\n"));

        sandbox.refuses("diff old new", &["crdbook.yaml:3", words]);
    }
}

fn only_change_in(case: &str) -> serde_json::Value {
    let report = Sandbox::project(case)
        .ok("diff old.yaml new.yaml --format json")
        .json();
    report["changes"][0].clone()
}

#[test]
fn a_witness_leaves_a_status_alone_that_has_its_own_subresource() {
    let update = &only_change_in("diff-witness-status")["witness_update"];

    assert_eq!(update["from"]["status"], update["to"]["status"]);
    assert_eq!(update["from"]["spec"].get("glaze"), None);
    assert!(update["to"]["spec"]["glaze"].is_string());
}

#[test]
fn a_witness_takes_the_place_of_the_one_key_that_an_object_may_have() {
    let witness = &only_change_in("diff-one-key-union")["witness"];

    assert_eq!(
        witness["spec"]["fuel"],
        serde_json::json!({"wood": {"species": ""}})
    );
}

#[test]
fn a_set_and_a_rule_against_repeats_can_replace_each_other() {
    let sandbox = Sandbox::project("diff-set-to-rule");

    sandbox.ok("diff old.yaml new.yaml --fail-on breaking");
    sandbox.ok("diff new.yaml old.yaml --fail-on breaking");
}

/// Returns the case, with another rule in the place of the set.
fn set_replaced_by(rule: &str) -> Sandbox {
    let sandbox = Sandbox::project("diff-set-to-rule");
    let usual = "self.all(a, self.exists_one(b, a == b))";
    let text = sandbox.read("new.yaml");
    sandbox.write("new.yaml", text.replace(usual, &format!("'{rule}'")));
    sandbox
}

#[test]
fn a_rule_against_repeats_is_known_however_it_counts() {
    for rule in [
        "size(self.filter(a, size(self.filter(b, b == a)) > 1)) == 0",
        "self.all(a, self.filter(b, a == b).size() < 2)",
        "!self.exists(a, 2 <= self.filter(b, a == b).size())",
        "self.filter(a, !self.exists_one(b, a == b)).size() < 1",
    ] {
        let sandbox = set_replaced_by(rule);

        sandbox.ok("diff old.yaml new.yaml --fail-on breaking");
        sandbox.ok("diff new.yaml old.yaml --fail-on breaking");
    }
}

#[test]
fn a_rule_that_counts_otherwise_is_no_set() {
    for demands_a_repeat in [
        "self.exists(a, self.filter(b, a == b).size() > 1)",
        "self.all(a, !self.exists_one(b, a == b))",
    ] {
        set_replaced_by(demands_a_repeat)
            .run("diff old.yaml new.yaml --fail-on breaking")
            .exits(1);
    }
    for allows_a_repeat in [
        "self.all(a, self.filter(b, a == b).size() <= 2)",
        "self.all(a, self.filter(b, a == b).size() != 3)",
        "self.filter(a, !self.exists_one(b, a == b)).size() <= 2",
    ] {
        set_replaced_by(allows_a_repeat)
            .run("diff new.yaml old.yaml --fail-on breaking")
            .exits(1);
    }
}

#[test]
fn a_rule_cannot_replace_a_set_that_is_too_long_for_it_to_finish() {
    let sandbox = Sandbox::project("diff-set-to-rule");
    for file in ["old.yaml", "new.yaml"] {
        sandbox.write(
            file,
            sandbox.read(file).replace("maxItems: 8", "maxItems: 700"),
        );
    }

    sandbox
        .run("diff old.yaml new.yaml --fail-on breaking")
        .exits(1);
}
