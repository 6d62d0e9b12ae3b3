//! The verdicts that were recorded from a real API server. `tests/conformance` describes the files.

use rayon::prelude::*;
use serde_json::{Value, json};

use crdbook_analysis::diff::Impact;
use crdbook_analysis::lint::{self, Level};
use crdbook_core::model::Catalog;
use crdbook_testing::{read, read_definitions};

use crate::support::changes::between;
use crate::support::findings::lint_all;
use crate::support::manifests::{Verdict, manifest, verdict};
use crate::support::{catalog, with_large_stack};

fn rows(file: &str) -> Vec<Value> {
    let text = read(&format!("tests/conformance/{file}"));
    let rows: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    assert!(rows.len() > 20, "{file} has only {} rows", rows.len());
    rows
}

fn crd_from(parts: &Value, kind: &str) -> Value {
    let plural = format!("{}s", kind.to_lowercase());
    let field = parts
        .get("field")
        .cloned()
        .unwrap_or(json!({"type": "string"}));
    let spec = json!({"type": "object", "properties": {"v": field}});
    let root = json!({"type": "object", "properties": {"spec": spec}});
    let version = json!({
        "name": "v1",
        "served": true,
        "storage": true,
        "schema": {"openAPIV3Schema": with_keys(root, &parts["root"])},
    });
    let spec = json!({
        "group": "example.com",
        "scope": "Namespaced",
        "names": with_keys(json!({"kind": kind, "plural": plural}), &parts["names"]),
        "versions": [with_keys(version, &parts["version"])],
    });
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": with_keys(json!({"name": format!("{plural}.example.com")}), &parts["metadata"]),
        "spec": with_keys(spec, &parts["spec"]),
    })
}

fn with_keys(mut object: Value, replacements: &Value) -> Value {
    for (key, value) in replacements.as_object().into_iter().flatten() {
        object[key] = value.clone();
    }
    object
}

fn judge_object(catalog: &Catalog, object: &Value) -> &'static str {
    match verdict(catalog, object) {
        Verdict::Accepted => "accepted",
        Verdict::InDoubt => "in doubt",
        Verdict::Refused => "refused",
    }
}

/// A definition is refused if it cannot be read, or if `lint` finds an error in it.
fn judge_definition(crd: &Value) -> &'static str {
    let reading = read_definitions("crd.json", crd.to_string(), lint::inspect);
    if !reading.errors.is_empty() || !reading.incomplete.is_empty() {
        return "refused";
    }
    assert_eq!(reading.kinds.len(), 1, "{crd}");

    let settings = "rules: {undescribed-kind: 'off', undescribed-section: 'off'}";
    let findings = lint_all(&Catalog::new(reading.kinds), settings);
    let is_refused = findings.iter().any(|finding| finding.level == Level::Error);
    if is_refused { "refused" } else { "accepted" }
}

#[track_caller]
fn assert_all_agree(rows: &[Value], agrees: impl Fn(&Value) -> bool + Sync) {
    let wrong: Vec<String> = with_large_stack(|| {
        let wrong = rows.par_iter().filter(|row| !agrees(row));
        wrong.map(Value::to_string).collect()
    });
    assert!(
        wrong.is_empty(),
        "crdbook disagrees on:\n{}",
        wrong.join("\n")
    );
}

#[test]
fn manifests_get_the_servers_verdict() {
    assert_all_agree(&rows("manifests.jsonl"), |row| {
        row["server"] == judge_object(&catalog(&row["crd"]), &row["object"])
    });
}

#[test]
fn values_get_the_servers_verdict() {
    assert_all_agree(&rows("values.jsonl"), |row| {
        let catalog = catalog(&crd_from(row, "Thing"));
        ["accepted", "refused"].into_iter().all(|expected| {
            let values = row[expected].as_array().unwrap().iter();
            let mut objects = values.map(|value| manifest("Thing", json!({"v": value})));
            objects.all(|object| judge_object(&catalog, &object) == expected)
        })
    });
}

#[test]
fn definitions_get_the_servers_verdict() {
    assert_all_agree(&rows("definitions.jsonl"), |row| {
        row["server"] == judge_definition(&row["crd"])
    });
}

#[test]
fn costly_rules_get_the_servers_verdict() {
    assert_all_agree(&rows("costs.jsonl"), |row| {
        row["server"] == judge_definition(&row["crd"])
    });
}

#[test]
fn changed_definitions_get_the_servers_verdict() {
    assert_all_agree(&rows("installs.jsonl"), |row| {
        row["server"] == judge_definition(&crd_from(row, "Thing"))
    });
}

#[test]
fn an_upgrade_is_breaking_just_where_the_server_refuses_an_old_manifest() {
    assert_all_agree(&rows("changes.jsonl"), |row| {
        let changes = between(&row["old"], &row["new"]);

        let is_breaking = changes
            .iter()
            .any(|change| change.impact == Impact::Breaking);
        let mut witnesses = changes
            .iter()
            .filter_map(|change| change.evidence.witness());
        let has_witness = witnesses.any(|witness| witness.stored.is_none());
        is_breaking == (row["server"] == "refused") && has_witness == is_breaking
    });
}
