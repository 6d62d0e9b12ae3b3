//! The settings, reports and exit statuses of `crdbook lint`, and the lines of its samples.

use crdbook_testing::undescribed;
use serde_json::{Value, json};

use crate::support::{Run, Sandbox, assert_has, line_number, plain_widget, widget};

/// Returns each finding as its rule and path, such as `undescribed-field spec.size`.
fn findings(sandbox: &Sandbox) -> Vec<String> {
    let report = sandbox.run("lint crds --format json").json();
    let findings = report["findings"].as_array().unwrap();
    findings.iter().map(summary).collect()
}

fn summary(finding: &Value) -> String {
    let rule = finding["rule"].as_str().unwrap();
    let path = finding["path"].as_str().unwrap();
    format!("{rule} {path}").trim_end().to_owned()
}

#[test]
fn the_sample_crds_are_fully_described() {
    let sandbox = Sandbox::with_copy("sample-crds");

    sandbox.ok("lint --min-coverage 100").prints(&["100.0%"]);
}

#[test]
fn each_finding_says_where_the_description_goes() {
    let sandbox = Sandbox::with(&undescribed());
    let line = line_number(&sandbox.read("crds/widget.yaml"), " size:\n");

    sandbox.run("lint").exits(1).prints(&[
        &format!("crds/widget.yaml:{line}:"),
        "under `openAPIV3Schema`",
        "only a title",
        "^^^^",
    ]);
}

#[test]
fn the_report_gives_the_coverage() {
    Sandbox::with(&undescribed()).run("lint").prints(&["33.3%"]);
}

/// Returns the undescribed Widget with a config that leaves one warning, and half of it covered.
fn with_a_lenient_config() -> Sandbox {
    let config = "\
lint:
  rules: {undescribed-kind: off, undescribed-section: warning}
  ignore: spec.size
";
    let sandbox = Sandbox::with(&undescribed());
    sandbox.write("crdbook.yaml", config);
    sandbox
}

#[test]
fn the_config_sets_levels_and_ignores_paths() {
    let sandbox = with_a_lenient_config();

    assert_eq!(findings(&sandbox), ["undescribed-section spec"]);
    sandbox.ok("lint");
}

#[test]
fn an_ignored_path_does_not_count_towards_coverage() {
    let report = with_a_lenient_config().ok("lint --format json").json();

    assert_eq!(report["coverage"]["fields"], 2);
}

#[test]
fn only_coverage_below_the_minimum_fails() {
    let sandbox = with_a_lenient_config();

    sandbox.ok("lint --min-coverage 50");
    sandbox
        .run("lint --min-coverage 50.1")
        .exits(1)
        .says(&["less than the minimum"]);
}

fn first_finding(sandbox: &Sandbox) -> Value {
    let mut report = sandbox.run("lint --format json").exits(1).json();
    report["findings"][0].take()
}

#[test]
fn the_json_format_carries_the_place() {
    let finding = first_finding(&Sandbox::with(&undescribed()));

    assert_eq!(finding["level"], "error");
    assert_eq!(finding["file"], "crds/widget.yaml");
    assert_eq!(finding["group"], "example.com");
    assert_eq!(finding["kind"], "Widget");
    assert_eq!(finding["version"], "v1");
}

#[test]
fn the_github_format_carries_the_place() {
    let sandbox = Sandbox::with(&undescribed());
    let line = &first_finding(&sandbox)["line"];

    sandbox
        .run("lint --format github")
        .exits(1)
        .prints(&[&format!("::error file=crds/widget.yaml,line={line},")]);
}

#[test]
fn the_sarif_format_carries_the_place() {
    let sandbox = Sandbox::with(&undescribed());
    let line = &first_finding(&sandbox)["line"];

    let sarif = sandbox.run("lint --format sarif").exits(1).json();

    let location = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(&location["region"]["startLine"], line);
}

const STALE_SAMPLE: &str = "\
apiVersion: example.com/v1
kind: Widget
metadata: {name: a}
spec:
  size: 6
  siez: 1
  'on': maybe
  user: root
---
apiVersion: apps/v1
kind: Deployment
";

#[test]
fn stale_samples_are_caught_at_their_line() {
    let rules = json!([
        {"rule": "self != 'root'", "message": "not root"},
        {"rule": "isFromTheFuture(self)"},
    ]);
    let crd = widget(json!({
        "size": {"type": "integer", "maximum": 5},
        "on": {"type": "boolean"},
        "user": {"type": "string", "x-kubernetes-validations": rules},
    }));
    let sandbox = Sandbox::with_file("crds/widget.json", crd.to_string());
    sandbox.write("crdbook.yaml", "examples: samples");
    sandbox.write("samples/a.yaml", STALE_SAMPLE);

    let report = sandbox.run("lint --format json").exits(1).json();

    let mut found = report["findings"].as_array().unwrap().clone();
    found.retain(|finding| finding["file"] == "samples/a.yaml");
    assert_eq!(found.len(), 5, "{found:#?}");
    assert_finding(&found[0], 5, "invalid-example", "at most 5");
    assert_finding(&found[1], 6, "invalid-example", "not a field");
    assert_finding(&found[2], 7, "invalid-example", "type boolean");
    assert_finding(&found[3], 8, "invalid-example", "not root");
    assert_finding(&found[4], 8, "unchecked-example", "isFromTheFuture");
}

#[track_caller]
fn assert_finding(finding: &Value, line: usize, rule: &str, words: &str) {
    assert_eq!(finding["line"], line, "{finding}");
    assert_eq!(finding["rule"], rule, "{finding}");
    assert_has(finding["message"].as_str().unwrap(), &[words]);
}

fn with_faulty_metadata_in_a_sample() -> Sandbox {
    let sample = "\
apiVersion: example.com/v1
kind: Widget
metadata: {name: A_b, label: {}, labels: {a: 1}}
";
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "examples: sample.yaml");
    sandbox.write("sample.yaml", sample);
    sandbox
}

#[test]
fn build_mentions_a_faulty_sample() {
    let sandbox = with_faulty_metadata_in_a_sample();

    sandbox
        .ok("build")
        .says(&["a sample in sample.yaml is not valid"]);
}

/// Returns an XRD with a claim that sets a field of its own, one of Crossplane's, and a third.
fn with_a_claim() -> Sandbox {
    let claim = "\
apiVersion: platform.example.com/v1alpha1
kind: Queue
metadata: {name: a}
spec: {depth: 1, compositionRef: {name: b}, other: 1}
";
    let sandbox = Sandbox::case("versions-xrd-claim.yaml");
    sandbox.write("crdbook.yaml", "examples: claim.yaml");
    sandbox.write("claim.yaml", claim);
    sandbox
}

#[test]
fn a_claims_schema_allows_the_fields_that_crossplane_adds() {
    let sandbox = with_a_claim();

    sandbox.ok("build");

    let schema = sandbox.read("site/schemas/platform.example.com/queue_v1alpha1.json");
    let schema: serde_json::Value = serde_json::from_str(&schema).unwrap();
    let reference = &schema["properties"]["spec"]["properties"]["compositionRef"];
    assert_eq!(reference["type"], serde_json::json!(["object", "null"]));
}

#[test]
fn an_annotation_names_its_file_from_the_root_of_the_repository() {
    let sandbox = Sandbox::project("lint-config-in-subfolder");
    let command = "lint --config docs/crdbook.yaml --format";

    sandbox
        .ok(&format!("{command} github"))
        .prints(&["file=config/crd/w.yaml"]);
    sandbox
        .ok(&format!("{command} sarif"))
        .prints(&[r#""uri": "config/crd/w.yaml""#]);

    sandbox.tag("v1");
    let mut from_docs = sandbox.command("lint --format github");
    Run::of(from_docs.current_dir(sandbox.path("docs")), b"")
        .exits(0)
        .prints(&["file=config/crd/w.yaml"]);
}

#[test]
fn a_pattern_that_ignores_nothing_gets_a_warning() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "lint: {ignore: spec.siez}");

    sandbox
        .ok("lint")
        .says(&["`spec.siez` under `lint.ignore` matches no field"]);
}
