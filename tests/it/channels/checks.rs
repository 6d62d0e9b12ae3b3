//! `diff` and `lint` look at channels too.

use serde_json::{Value, json};

use super::{CONFIG, preview, standard, with_a_channel};
use crate::support::{Sandbox, gadget, spec_schema, yaml};

/// Returns the channel, the class and the path of each change since the tag `v1`.
fn changes_since_v1(sandbox: &Sandbox) -> Vec<String> {
    let report = sandbox.ok("diff --since v1 --format json").json();
    let changes = report["changes"].as_array().unwrap().iter();
    let words = |change: &Value| {
        ["channel", "change", "path"].map(|key| change[key].as_str().unwrap_or("main").to_owned())
    };
    changes.map(|change| words(change).join(" ")).collect()
}

#[test]
fn a_field_that_leaves_a_channel_stops_the_gate_unless_it_is_accepted() {
    let sandbox = with_a_channel();
    sandbox.tag("v1");
    let without = yaml(&preview()).replace("attempts", "tries");
    sandbox.write("preview/widget.yaml", without);

    sandbox
        .run("diff --since v1 --fail-on breaking")
        .exits(1)
        .prints(&["spec.retry.attempts", "in the preview channel"]);

    let accept = "diff: {accept: [{channel: preview, reason: It is a preview.}]}";
    sandbox.write("crdbook.yaml", format!("{CONFIG}{accept}"));
    sandbox.ok("diff --since v1 --fail-on breaking");
}

#[test]
fn a_change_to_all_sets_is_reported_once() {
    let sandbox = with_a_channel();
    sandbox.tag("v1");
    for file in ["crds/widget.yaml", "preview/widget.yaml"] {
        sandbox.write(file, sandbox.read(file).replace("A Widget.", "A thing."));
    }

    assert_eq!(changes_since_v1(&sandbox), ["main description-changed "]);
}

#[test]
fn a_channel_that_comes_or_goes_is_compared_with_the_main_set() {
    let sandbox = Sandbox::with(&standard());
    sandbox.write("crdbook.yaml", "sources: crds");
    sandbox.tag("v1");
    sandbox.write("preview/gadget.yaml", yaml(&gadget()));
    sandbox.write("crdbook.yaml", CONFIG);
    assert_eq!(changes_since_v1(&sandbox), ["preview kind-added "]);

    sandbox.git("tag --delete v1");
    sandbox.tag("v1");
    sandbox.write("crdbook.yaml", "sources: crds");
    assert_eq!(changes_since_v1(&sandbox), ["preview kind-removed "]);
}

#[test]
fn lint_judges_what_only_a_channel_has_and_repeats_nothing() {
    let sandbox = with_a_channel();
    let mut broken = preview();
    spec_schema(&mut broken)["properties"]["retry"]["properties"]["attempts"] =
        json!({"type": "array"});
    sandbox.write("preview/widget.yaml", yaml(&broken));

    let report = sandbox.run("lint --format json").exits(1).json();

    let findings = report["findings"].as_array().unwrap();
    let files_about = |path: &str| {
        let about = findings.iter().filter(|finding| finding["path"] == path);
        std::collections::BTreeSet::from_iter(
            about.map(|finding| finding["file"].as_str().unwrap()),
        )
    };
    assert_eq!(
        files_about("spec.retry.attempts"),
        ["preview/widget.yaml"].into()
    );
    assert_eq!(files_about("spec.mode"), ["crds/widget.yaml"].into());
    assert_eq!(report["coverage"]["kinds"].as_array().unwrap().len(), 2);
}

#[test]
fn a_channel_that_cannot_be_loaded_at_the_old_commit_stops_the_comparison() {
    let sandbox = with_a_channel();
    sandbox.write("preview/Chart.yaml", "not a chart");
    sandbox.tag("v1");
    sandbox.remove("preview/Chart.yaml");

    sandbox.refuses("diff --since v1", &["in the preview channel"]);
}

#[test]
fn a_channel_outside_the_repository_is_named_as_not_compared() {
    let elsewhere = Sandbox::with(&preview());
    let sandbox = Sandbox::with(&standard());
    let config = json!({"sources": "crds", "channels": {"preview": elsewhere.path("crds")}});
    sandbox.write("crdbook.yaml", config.to_string());
    sandbox.tag("v1");

    sandbox
        .ok("diff --since v1")
        .prints(&["No changes"])
        .says(&["the preview channel is not compared"]);
}
