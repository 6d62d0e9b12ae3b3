//! What the rules on samples say of one manifest.

use serde_json::{Value, json};

use crdbook_analysis::lint::{self, Finding};
use crdbook_core::model::{Catalog, Completeness, Outline, Sample, Samples};
use crdbook_core::yaml;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// There is no finding at all.
    Accepted,
    /// No finding is certain, such as one on a rule that could not be evaluated.
    InDoubt,
    Refused,
}

/// Returns a manifest of the group example.com, in the version v1.
pub fn manifest(kind: &str, spec: Value) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": kind, "metadata": {"name": "a"}, "spec": spec})
}

#[track_caller]
pub fn verdict(catalog: &Catalog, manifest: &Value) -> Verdict {
    let findings = findings_in(catalog, manifest);
    if findings.is_empty() {
        Verdict::Accepted
    } else if findings.iter().any(|found| found.rule == "invalid-example") {
        Verdict::Refused
    } else {
        Verdict::InDoubt
    }
}

/// Judges a manifest, which must be of one of the catalog's groups. The findings have no lines.
#[track_caller]
pub fn findings_in(catalog: &Catalog, manifest: &Value) -> Vec<Finding> {
    let sample = sample_of(manifest);
    assert!(!lint::is_foreign(catalog, &sample), "{manifest} is skipped");

    let samples = Samples {
        readable: vec![sample],
        ..Samples::default()
    };
    lint::findings_in_samples(catalog, &samples)
}

fn sample_of(manifest: &Value) -> Sample {
    // The parser has a say in the verdict, since it reads numbers as Kubernetes does.
    let text = manifest.to_string();
    let value = yaml::split(&text)[0].parse().unwrap()[0].root.to_json();

    let api_version = manifest["apiVersion"].as_str().unwrap();
    let (group, version) = api_version.split_once('/').unwrap();
    Sample {
        file: "sample.json".to_owned(),
        group: group.to_owned(),
        version: version.to_owned(),
        kind: manifest["kind"].as_str().unwrap().to_owned(),
        value,
        text,
        outline: Outline::default(),
        completeness: Completeness::Whole,
        is_completed_later: false,
    }
}
