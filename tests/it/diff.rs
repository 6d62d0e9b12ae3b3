//! What `crdbook diff` compares, its reports and its gates.

use serde_json::json;

use crate::support::{Sandbox, assert_has, assert_lacks, gadget, pair, plain_widget, widget, yaml};

/// Returns a pair in which 30 fields lose their description, and `spec.f7` gains a maximum.
fn with_one_breaking_change_among_many() -> Sandbox {
    let mut old = json!({});
    let mut new = json!({});
    for number in 0..30 {
        let name = format!("f{number}");
        old[&name] = json!({"type": "integer", "description": "Words."});
        new[&name] = json!({"type": "integer"});
    }
    new["f7"]["maximum"] = json!(3);

    pair(&widget(old), &widget(new))
}

#[test]
fn the_text_report_puts_breaking_first_and_folds_lost_descriptions() {
    let sandbox = with_one_breaking_change_among_many();

    let report = sandbox.ok("diff old new").stdout;

    let expected = "\
Breaking (1)
  Widget v1
    spec.f7: maximum added: 3

Documentation (30)
  30 descriptions lost, in Widget (30)
";
    assert_eq!(report, expected);
}

#[test]
fn the_markdown_report_lists_changes_under_their_impact() {
    let sandbox = with_one_breaking_change_among_many();

    sandbox
        .ok("diff old new --format markdown")
        .prints(&["### Breaking (1)\n\n- **Widget v1** `spec.f7`: maximum added: `3`\n"]);
}

#[test]
fn the_json_report_puts_breaking_first_and_folds_nothing() {
    let sandbox = with_one_breaking_change_among_many();

    let report = sandbox.ok("diff old new --format json").json();

    assert_eq!(report["changes"].as_array().unwrap().len(), 31);
    assert_eq!(report["changes"][0]["new"], 3);
}

#[test]
fn a_gate_fails_only_on_what_it_names() {
    let sandbox = with_one_breaking_change_among_many();

    for gate in ["breaking", "risky", "lost-descriptions", "breaking,risky"] {
        sandbox
            .run(&format!("diff old new --fail-on {gate}"))
            .exits(1);
        sandbox.ok(&format!("diff new old --fail-on {gate}"));
    }
}

#[test]
fn a_risky_change_fails_only_the_gate_for_risky_ones() {
    let old = widget(json!({"a": {"type": "boolean"}}));
    let new = widget(json!({"a": {"type": "boolean", "default": true}}));
    let sandbox = pair(&old, &new);

    sandbox.run("diff old new --fail-on risky").exits(1);
    sandbox.ok("diff old new --fail-on breaking");
}

#[test]
fn the_gates_hold_between_two_api_versions() {
    Sandbox::case("diff-no-old-manifest-fails.yaml")
        .ok("diff v1 v2 --kind Oven -f crds --fail-on risky");
    Sandbox::case("diff-field-still-kept.yaml")
        .ok("diff v1 v2 --kind Drawer -f crds --fail-on breaking")
        .prints(&["no longer declared, but still kept", "spec.notes.title"]);
}

#[test]
fn two_api_versions_can_be_compared() {
    let sandbox = Sandbox::with_copy("sample-crds");

    let report = sandbox.ok("diff v1beta1 v1 --kind bp").stdout;

    assert_has(&report, &["spec.paused"]);
    assert_has(&report, &["spec.repository: required field added"]);
    assert_has(&report, &[r#"no longer allows "Gzip""#]);
    assert_lacks(&report, &["storage version"]);
}

#[test]
fn a_version_that_the_kind_lacks_is_named() {
    let sandbox = Sandbox::with_copy("sample-crds");
    sandbox.write("other.yaml", yaml(&plain_widget()));

    sandbox.refuses(
        "diff v1 v2 --kind widget -f other.yaml",
        &["no version `v2`"],
    );
}

#[test]
fn since_compares_all_of_the_configs_sources_with_their_past() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "sources: [crds, more]");
    sandbox.tag("v1");
    sandbox.crd(&widget(json!({})));
    sandbox.write("more/gadget.yaml", yaml(&gadget()));

    let report = sandbox
        .run("diff --since main --fail-on breaking --format json")
        .exits(1)
        .json();

    let changes = report["changes"].as_array().unwrap().iter();
    let kinds = Vec::from_iter(changes.map(|change| &change["kind"]));
    assert_eq!(kinds, ["Widget", "Gadget"]);
    sandbox.refuses("diff --since nowhere", &["nowhere"]);
}

#[test]
fn since_sees_a_source_that_the_config_no_longer_names() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("more/gadget.yaml", yaml(&gadget()));
    sandbox.write("crdbook.yaml", "sources: [crds, more]");
    sandbox.tag("v1");
    sandbox.rename("crds", "moved");
    sandbox.write("crdbook.yaml", "sources: moved");

    sandbox
        .run("diff --since v1 --fail-on breaking")
        .exits(1)
        .prints(&["Gadget"])
        .never_mentions(&["Widget"]);
}

#[test]
fn a_comparison_of_no_kind_is_refused() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "kinds: Wigdet");

    sandbox.refuses("diff crds crds --fail-on breaking", &["no kind to compare"]);
}

#[test]
fn a_release_that_cannot_be_read_keeps_the_warnings_of_the_listing() {
    let config = "releases: {folders: 'gone/*', named: {v1: old.yaml, v2: new.yaml}}";
    let sandbox = Sandbox::with_file("crdbook.yaml", config);
    sandbox.write("old.yaml", yaml(&plain_widget()));
    sandbox.write("new.yaml", "a: 1");

    sandbox.refuses(
        "diff --from v1 --to v2",
        &["nothing matches `gone/*`", "found no CRD"],
    );
}
