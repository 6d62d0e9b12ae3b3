//! Proofs that a change is harmless, and witnesses that it is not.

use insta::assert_snapshot;
use serde::Deserialize;
use serde_json::{Value, json};

use crdbook_analysis::diff::{self, Change, Impact};
use crdbook_testing::{catalog_of, read, root_schema, spec_schema, widget};

use crate::support::catalog;
use crate::support::changes::{between, with_evidence};
use crate::support::manifests::{Verdict, manifest, verdict};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Upgrade {
    name: String,
    old: Value,
    new: Value,
    #[serde(default)]
    is_update: bool,
    #[serde(default)]
    value: Value,
}

fn upgrades(file: &str) -> Vec<Upgrade> {
    serde_yaml::from_str(&read(&format!("tests/upgrades/{file}"))).unwrap()
}

fn with_field(schema: &Value) -> Value {
    widget(json!({"v": schema}))
}

impl Upgrade {
    fn changes(&self) -> Vec<Change> {
        between(&with_field(&self.old), &with_field(&self.new))
    }
}

/// Lists the changes of each upgrade under its name.
fn report(upgrades: &[Upgrade]) -> String {
    let blocks = upgrades.iter().map(|upgrade| {
        format!(
            "# {}\n{}\n",
            upgrade.name,
            with_evidence(&upgrade.changes())
        )
    });
    blocks.collect()
}

/// Returns the first of the changes that have the worst impact.
fn worst(changes: &[Change]) -> &Change {
    changes.iter().min_by_key(|change| change.impact).unwrap()
}

#[test]
fn a_change_that_no_old_manifest_fails_is_compatible() {
    let upgrades = upgrades("harmless.yaml");

    for upgrade in &upgrades {
        let impact = worst(&upgrade.changes()).impact;
        assert_eq!(impact, Impact::Compatible, "{}", upgrade.name);
    }
    assert_snapshot!("harmless", report(&upgrades));
}

#[test]
fn a_change_that_an_old_manifest_fails_comes_with_one() {
    let upgrades = upgrades("breaking.yaml");

    for upgrade in &upgrades {
        let change = json!(worst(&upgrade.changes()));

        let case = format!("{}: {change}", upgrade.name);
        assert_eq!(change["impact"], "breaking", "{case}");
        let witness = match upgrade.is_update {
            true => &change["witness_update"]["to"],
            false => &change["witness"],
        };
        assert_eq!(witness["kind"], "Widget", "{case}");
        let old = catalog(&with_field(&upgrade.old));
        assert_eq!(verdict(&old, witness), Verdict::Accepted, "{case}");
    }
    assert_snapshot!("breaking", report(&upgrades));
}

/// Asserts that `new` alone refuses a Widget with this `spec`, and that a change is at least risky.
#[track_caller]
fn assert_is_not_compatible(old: &Value, new: &Value, spec: Value) {
    let manifest = manifest("Widget", spec);

    assert_eq!(verdict(&catalog(old), &manifest), Verdict::Accepted);
    assert_eq!(verdict(&catalog(new), &manifest), Verdict::Refused);
    assert!(worst(&between(old, new)).impact <= Impact::Risky);
}

#[test]
fn a_change_that_fails_a_manifest_in_a_roundabout_way_is_not_compatible() {
    let upgrades = upgrades("indirect.yaml");

    for upgrade in &upgrades {
        println!("{}", upgrade.name);
        let old = with_field(&upgrade.old);
        let new = with_field(&upgrade.new);

        assert_is_not_compatible(&old, &new, json!({"v": upgrade.value}));
    }
    assert_snapshot!("indirect", report(&upgrades));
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

    assert_is_not_compatible(&old, &new, json!({"b": "x"}));
    assert_snapshot!(
        with_evidence(&between(&old, &new)),
        @"risky field-added Widget v1 spec.b: field added where any value was allowed"
    );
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

    assert_is_not_compatible(&old, &new, json!({"compositionRef": {"name": "a"}}));
    assert_snapshot!(with_evidence(&between(&old, &new)), @r#"
    breaking rule-added Widget v1 spec: rule added: !has(self.compositionRef)
      witness: {"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"my-widget"},"spec":{"compositionRef":{"name":"my-composition"}}}
      fault: `spec` breaks the rule
    "#);
}

/// Lists the changes from v1 to v2 of the one kind in a file of `tests/cases/`.
fn between_versions(case: &str) -> String {
    let catalog = catalog_of(&read(&format!("tests/cases/{case}.yaml")));
    let kind = &catalog.kinds()[0];
    let [old, new] = ["v1", "v2"].map(|name| kind.version(name).unwrap());
    with_evidence(&diff::api_versions(kind, old, new))
}

#[test]
fn the_cases_of_harmless_changes_pass_the_gate() {
    assert_snapshot!(between_versions("diff-no-old-manifest-fails"), @r#"
    compatible rule-added Oven v2 spec: rule added: “a timer stays” has(oldSelf.timer) ? has(self.timer) : true
    compatible junctor-changed Oven v2 spec.door: oneOf changed from [{"required":["hinge"]},{"required":["drop"]}] to [{"required":["hinge"]},{"required":["drop"]},{"required":["slide"]}]
    compatible field-added Oven v2 spec.door.slide: field added
    compatible rule-added Oven v2 spec.heat: rule added: “steam goes with Steam” has(self.type) && self.type == 'Steam' ? has(self.steam) : !has(self.steam)
    compatible field-added Oven v2 spec.heat.steam: field added
    compatible enum-value-added Oven v2 spec.heat.type: now also allows "Steam"
    compatible field-added Oven v2 spec.timer: field added
    "#);
    assert_snapshot!(between_versions("diff-field-still-kept"), @"
    compatible unknown-fields-kept Drawer v2 spec.notes: x-kubernetes-preserve-unknown-fields added: true
    risky field-removed Drawer v2 spec.notes.title: field no longer declared, but still kept
    risky field-removed Drawer v2 spec.tags.owner: field no longer declared, but still kept
    compatible element-schema-added Drawer v2 spec.tags: schema of its values added
    ");
}

#[test]
fn a_constraint_on_the_name_is_breaking() {
    let old = widget(json!({}));
    let mut new = old.clone();
    root_schema(&mut new)["properties"]["metadata"] = json!({
        "type": "object",
        "properties": {"name": {"type": "string", "maxLength": 20}},
    });

    assert_snapshot!(with_evidence(&between(&old, &new)), @r#"
    breaking bound-tightened Widget v1 metadata.name: maxLength added: 20
      witness: {"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"exampleaaaaaaaaaaaaaa"},"spec":{}}
      fault: `metadata.name` must have at most 20 characters
    "#);
}

#[test]
fn a_rule_at_the_root_gets_a_witness() {
    let old = widget(json!({}));
    let mut new = old.clone();
    root_schema(&mut new)["x-kubernetes-validations"] =
        json!([{"rule": "self.metadata.name.size() <= 30"}]);

    assert_snapshot!(with_evidence(&between(&old, &new)), @r#"
    breaking rule-added Widget v1: rule added: self.metadata.name.size() <= 30
      witness: {"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"exampleaaaaaaaaaaaaaaaaaaaaaaaa"},"spec":{}}
      fault: the object breaks the rule
    "#);
}

#[test]
fn any_manifest_is_a_witness_against_a_version_that_is_no_longer_served() {
    let old = widget(json!({}));
    let mut new = old.clone();
    new["spec"]["versions"][0]["served"] = false.into();

    assert_snapshot!(with_evidence(&between(&old, &new)), @r#"
    breaking version-unserved Widget v1: no longer served
      witness: {"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"my-widget"},"spec":{}}
      fault: `example.com/v1` has no kind `Widget`
    "#);
}

#[test]
fn a_constraint_that_is_neither_proved_nor_disproved_stays_breaking_and_says_so() {
    let rule = json!([{"rule": "self.lowerAscii().size() == self.size()"}]);
    let old = with_field(&json!({"type": "string"}));
    let new = with_field(&json!({"type": "string", "x-kubernetes-validations": rule}));

    assert_snapshot!(with_evidence(&between(&old, &new)), @"
    breaking rule-added Widget v1 spec.v: rule added: self.lowerAscii().size() == self.size()
      note: no failing manifest was found
    ");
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

    let changes = between(&with_field(&old), &with_field(&new));

    assert_snapshot!(with_evidence(&changes), @"
    compatible rule-changed Widget v1 spec.v: rule changed from self.count % 2 == 1 to !has(self.strict) || self.count % 2 == 1
    risky default-added Widget v1 spec.v.other: default added: true
    ");
}
