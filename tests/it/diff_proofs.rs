//! Proofs that a change is harmless, witnesses that it is not, and changes that a project accepts.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{
    Sandbox, assert_in_order, changes, pair, read, root_schema, spec_schema, widget,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Upgrade {
    name: String,
    old: Value,
    new: Value,
    #[serde(default)]
    fault: String,
    #[serde(default)]
    is_update: bool,
    #[serde(default)]
    value: Value,
}

fn upgrades(file: &str) -> Vec<Upgrade> {
    serde_yaml::from_str(&read(&format!("tests/upgrades/{file}"))).unwrap()
}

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
fn a_change_that_no_old_manifest_fails_is_compatible() {
    for upgrade in upgrades("harmless.yaml") {
        let change = first_change(&with_field(&upgrade.old, &upgrade.new));

        assert_eq!(change["impact"], "compatible", "{}: {change}", upgrade.name);
    }
}

#[test]
fn a_change_that_an_old_manifest_fails_comes_with_one() {
    for upgrade in upgrades("breaking.yaml") {
        let sandbox = with_field(&upgrade.old, &upgrade.new);

        let change = first_change(&sandbox);

        let case = format!("{}: {change}", upgrade.name);
        assert_eq!(change["impact"], "breaking", "{case}");
        let fault = change["witness_fault"].as_str().expect(&case);
        assert!(fault.contains(&upgrade.fault), "{case}");
        let manifest = match upgrade.is_update {
            true => &change["witness_update"]["to"],
            false => &change["witness"],
        };
        assert_eq!(manifest["kind"], "Widget", "{case}");
        sandbox.write("witness.json", manifest.to_string());
        sandbox.ok("validate witness.json -f old");
    }
}

/// Asserts that `new` alone refuses a Widget with this `spec`, and that the gate stops the change.
#[track_caller]
fn assert_is_not_compatible(sandbox: &Sandbox, spec: &Value) {
    let metadata = json!({"name": "a"});
    let manifest = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": metadata, "spec": spec});
    sandbox.write("widget.json", manifest.to_string());

    sandbox.ok("validate widget.json -f old");
    sandbox.run("validate widget.json -f new").exits(1);
    sandbox.run("diff old new --fail-on risky").exits(1);
}

#[test]
fn a_change_that_fails_a_manifest_in_a_roundabout_way_is_not_compatible() {
    for upgrade in upgrades("indirect.yaml") {
        println!("{}", upgrade.name);
        let sandbox = with_field(&upgrade.old, &upgrade.new);

        assert_is_not_compatible(&sandbox, &json!({"v": upgrade.value}));
    }
}

#[test]
fn where_nothing_was_pruned_an_old_manifest_may_have_a_new_field() {
    let unpruned = |fields: Value| {
        let mut crd = widget(fields);
        crd["apiVersion"] = json!("apiextensions.k8s.io/v1beta1");
        crd
    };
    let old = unpruned(json!({"a": {"type": "string"}}));
    let new = unpruned(json!({"a": {"type": "string"}, "b": {"type": "integer"}}));

    assert_is_not_compatible(&pair(&old, &new), &json!({"b": "x"}));
}

#[test]
fn a_rule_of_an_xrd_may_name_the_fields_that_crossplane_adds() {
    let composite = |rules: Value| {
        let mut xrd = widget(json!({"a": {"type": "string"}}));
        spec_schema(&mut xrd)["x-kubernetes-validations"] = rules;
        xrd["apiVersion"] = json!("apiextensions.crossplane.io/v1");
        xrd["kind"] = json!("CompositeResourceDefinition");
        xrd["spec"]["versions"][0]["referenceable"] = json!(true);
        xrd["spec"]["scope"] = json!("LegacyCluster");
        xrd
    };
    let old = composite(json!([]));
    let new = composite(json!([{"rule": "!has(self.compositionRef)"}]));

    assert_is_not_compatible(&pair(&old, &new), &json!({"compositionRef": {"name": "a"}}));
}

#[test]
fn the_cases_of_harmless_changes_pass_the_gate() {
    Sandbox::case("diff-no-old-manifest-fails.yaml")
        .ok("diff v1 v2 --kind Oven -f crds --fail-on risky");
    Sandbox::case("diff-field-still-kept.yaml")
        .ok("diff v1 v2 --kind Drawer -f crds --fail-on breaking")
        .prints(&["no longer declared, but still kept", "spec.notes.title"]);
}

#[test]
fn a_constraint_on_the_name_is_breaking() {
    let old = widget(json!({}));
    let mut new = old.clone();
    root_schema(&mut new)["properties"]["metadata"] = json!({
        "type": "object",
        "properties": {"name": {"type": "string", "maxLength": 20}},
    });

    let change = first_change(&pair(&old, &new));

    assert_eq!(
        changes(&old, &new),
        ["breaking bound-tightened metadata.name"]
    );
    assert_eq!(
        change["witness"]["metadata"]["name"]
            .as_str()
            .unwrap()
            .len(),
        21
    );
}

#[test]
fn a_rule_at_the_root_gets_a_witness() {
    let old = widget(json!({}));
    let mut new = old.clone();
    root_schema(&mut new)["x-kubernetes-validations"] =
        json!([{"rule": "self.metadata.name.size() <= 30"}]);

    let change = first_change(&pair(&old, &new));

    assert_eq!(
        change["witness"]["metadata"]["name"]
            .as_str()
            .unwrap()
            .len(),
        31
    );
}

#[test]
fn any_manifest_is_a_witness_against_a_version_that_is_no_longer_served() {
    let old = widget(json!({}));
    let mut new = old.clone();
    new["spec"]["versions"][0]["served"] = false.into();

    let change = first_change(&pair(&old, &new));

    assert_eq!(change["witness"]["apiVersion"], "example.com/v1");
}

#[test]
fn a_constraint_that_is_neither_proved_nor_disproved_stays_breaking_and_says_so() {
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

#[test]
fn a_looser_rule_is_compatible_beside_a_change_that_it_does_not_read() {
    let field = |rule: &str, other: Value| {
        json!({
            "type": "object",
            "x-kubernetes-validations": [{"rule": rule}],
            "properties": {
                "count": {"type": "integer", "default": 1},
                "strict": {"type": "boolean"},
                "other": other,
            },
        })
    };
    let old = field("self.count % 2 == 1", json!({"type": "boolean"}));
    let new = field(
        "!has(self.strict) || self.count % 2 == 1",
        json!({"type": "boolean", "default": true}),
    );

    let report = with_field(&old, &new)
        .ok("diff old new --format json --fail-on breaking")
        .json();

    let changes = report["changes"].as_array().unwrap().iter();
    let of_rule = changes.filter(|change| change["path"] == "spec.v");
    assert_eq!(
        Vec::from_iter(of_rule.map(|change| &change["impact"])),
        ["compatible"]
    );
}
