//! The verdicts that were recorded from a real API server. `tests/conformance` describes the files.

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::support::{Sandbox, read};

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

/// Returns a verdict for each object: `accepted`, `refused` or `unchecked`.
fn judge_objects(crd: &Value, objects: &[Value]) -> Vec<&'static str> {
    let lines: Vec<String> = objects.iter().map(Value::to_string).collect();
    let sandbox = Sandbox::with_file("crd.json", crd.to_string());
    sandbox.write("objects.json", lines.join("\n"));

    let run = sandbox.run("validate objects.json -f crd.json --format json");
    let run = run.says(&[&format!("Checked {} ", objects.len())]);

    let mut verdicts = vec!["accepted"; objects.len()];
    for finding in run.json()["findings"].as_array().unwrap() {
        let verdict = &mut verdicts[finding["line"].as_u64().unwrap() as usize - 1];
        *verdict = if finding["level"] == "error" {
            "refused"
        } else {
            "unchecked"
        };
    }
    assert_eq!(run.has_passed(), !verdicts.contains(&"refused"), "{crd}");
    verdicts
}

fn judge_definition(crd: &Value) -> &'static str {
    let sandbox = Sandbox::with_file("crd.json", crd.to_string());
    sandbox.write(
        "crdbook.yaml",
        "lint: {rules: {undescribed-kind: 'off', undescribed-section: 'off'}}",
    );

    let run = sandbox.run("lint crd.json");

    let is_refused = run
        .both_streams()
        .lines()
        .any(|line| line.starts_with("error"));
    assert_eq!(run.status != Some(0), is_refused, "{}", run.both_streams());
    if is_refused { "refused" } else { "accepted" }
}

#[track_caller]
fn assert_all_agree(rows: &[Value], agrees: impl Fn(&Value) -> bool + Sync) {
    let wrong: Vec<String> = rows
        .par_iter()
        .filter(|row| !agrees(row))
        .map(Value::to_string)
        .collect();
    assert!(
        wrong.is_empty(),
        "crdbook disagrees on:\n{}",
        wrong.join("\n")
    );
}

#[test]
fn manifests_get_the_servers_verdict() {
    assert_all_agree(&rows("manifests.jsonl"), |row| {
        row["server"] == judge_objects(&row["crd"], &[row["object"].clone()])[0]
    });
}

#[test]
fn values_get_the_servers_verdict() {
    assert_all_agree(&rows("values.jsonl"), |row| {
        let mut objects = Vec::new();
        let mut expected = Vec::new();
        for verdict in ["accepted", "refused"] {
            for value in row[verdict].as_array().unwrap() {
                expected.push(verdict);
                objects.push(json!({
                    "apiVersion": "example.com/v1",
                    "kind": "Thing",
                    "metadata": {"name": "a"},
                    "spec": {"v": value},
                }));
            }
        }
        judge_objects(&crd_from(row, "Thing"), &objects) == expected
    });
}

#[test]
fn definitions_get_the_servers_verdict() {
    assert_all_agree(&rows("definitions.jsonl"), |row| {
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
        let sandbox = Sandbox::with_file("old.json", row["old"].to_string());
        sandbox.write("new.json", row["new"].to_string());

        let report = sandbox.ok("diff old.json new.json --format json").json();

        let changes = report["changes"].as_array().unwrap();
        let is_breaking = changes.iter().any(|change| change["impact"] == "breaking");
        let has_witness = changes.iter().any(|change| change["witness"].is_object());
        is_breaking == (row["server"] == "refused") && has_witness == is_breaking
    });
}
