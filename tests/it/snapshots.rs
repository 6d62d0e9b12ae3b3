//! Whole outputs for the sample CRDs, so that no change to them goes unseen.
//!
//! To accept a change, run `INSTA_UPDATE=always cargo test snapshots` and read the diff.

use regex::Regex;
use serde_json::json;

use crate::support::{COMMANDS, Sandbox, parse_yaml, project, root_schema, yaml};

const RETENTION_POLICIES: &str = "crds/storage.example.com_retentionpolicies.yaml";

#[track_caller]
fn assert_snapshot(name: &str, text: &str) {
    // The digest in an asset's name changes with each edit of the theme.
    let digest = Regex::new(r"\.[0-9a-f]{8}\.(css|js)").unwrap();
    let text = digest.replace_all(text, ".DIGEST.$1");
    let text = text.replace(env!("CARGO_PKG_VERSION"), "VERSION");

    let mut settings = insta::Settings::clone_current();
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

/// Returns the sample CRDs with their samples, and in `old/` an earlier state of them.
fn samples() -> Sandbox {
    let sandbox = Sandbox::with_copy("sample-crds");
    sandbox.write("crdbook.yaml", "sources: crds\nexamples: crds/examples\n");

    let plans = sandbox.read("crds/backup.example.com_backupplans.yaml");
    let earlier_plans = plans
        .replace("suspend:", "halted:")
        .replace("default: false", "default: true")
        .replace("maxLength: ", "maxLength: 1")
        .replace("Zstd", "Lz4");
    sandbox.write("old/plans.yaml", earlier_plans);

    let mut policies = parse_yaml(&sandbox.read(RETENTION_POLICIES)).remove(0);
    policies["spec"]["names"]["shortNames"] = json!(["keep"]);
    let spec = &mut root_schema(&mut policies)["properties"]["spec"];
    spec["description"] = json!("Earlier words.");
    spec["x-kubernetes-validations"] = json!([]);
    sandbox.write("old/policies.yaml", yaml(&policies));
    sandbox
}

fn built_site() -> Sandbox {
    let sandbox = samples();
    sandbox.ok("build crds --release v1.0.0=old --release v1.1.0=crds");
    sandbox
}

/// Returns a sample CRD without its deeper descriptions, a stale sample, and a CRD with slips.
fn faulty_project() -> Sandbox {
    let sandbox = Sandbox::with_copy("sample-crds");
    let stripped = sandbox.ok(&format!("strip {RETENTION_POLICIES} --keep-depth 1"));
    sandbox.write("faulty/policies.yaml", stripped.stdout);

    let slips = std::fs::read(project("tests/cases/file-plain-scalars.yaml")).unwrap();
    sandbox.write("faulty/slips.yaml", slips);

    let sample = sandbox.read("crds/examples/retentionpolicy.yaml");
    sandbox.write("stale.yaml", sample + "  unheardOf: 1\n");
    sandbox.write("crdbook.yaml", "sources: faulty\nexamples: stale.yaml\n");
    sandbox
}

#[test]
fn a_kinds_page() {
    let page = built_site().read("site/backup.example.com/BackupPlan/v1/index.html");

    assert_snapshot("kind-page", &page);
}

#[test]
fn the_index() {
    assert_snapshot("index", &built_site().read("site/index.html"));
}

#[test]
fn the_changes_page() {
    assert_snapshot("changes", &built_site().read("site/changes/index.html"));
}

#[test]
fn each_flavour_of_markdown() {
    let sandbox = samples();
    for flavor in ["github", "portable", "asciidoc"] {
        let run = sandbox.ok(&format!("markdown -o - --flavor {flavor}"));

        assert_snapshot(&format!("markdown-{flavor}"), &run.stdout);
    }
}

#[test]
fn the_layout_by_types() {
    let run = samples().ok("markdown -o - --layout types");

    assert_snapshot("markdown-types", &run.stdout);
}

#[test]
fn an_explanation() {
    assert_snapshot("explain", &samples().ok("explain backupplan.spec").stdout);
}

#[test]
fn a_full_example() {
    let run = samples().ok("example backupplan --full");

    assert_snapshot("example-full", &run.stdout);
}

#[test]
fn each_format_of_lint() {
    let sandbox = faulty_project();
    for format in ["text", "json", "github", "sarif"] {
        let run = sandbox.run(&format!("lint --format {format}")).exits(1);

        assert_snapshot(&format!("lint-{format}"), &run.stdout);
    }
}

#[test]
fn each_format_of_diff() {
    let sandbox = samples();
    for format in ["text", "markdown", "json"] {
        let run = sandbox.ok(&format!("diff old crds --format {format}"));

        assert_snapshot(&format!("diff-{format}"), &run.stdout);
    }
}

#[test]
fn the_help() {
    let sandbox = Sandbox::new();

    let mut help = sandbox.ok("--help").stdout;
    for command in COMMANDS {
        help += &format!("\n$ crdbook {command} --help\n");
        help += &sandbox.ok(&format!("{command} --help")).stdout;
    }

    assert_snapshot("help", &help.replace("crdbook.exe", "crdbook"));
}
