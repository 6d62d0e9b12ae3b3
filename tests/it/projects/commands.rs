//! The commands that make no site, with many projects.

use super::{platform, replace_in, widget_with};
use crate::support::{Sandbox, assert_has, assert_lacks};

#[test]
fn validate_explain_and_example_use_the_pinned_releases_of_all_projects() {
    let sandbox = platform();

    sandbox.ok("validate manifests").says(&["2 manifests"]);
    sandbox.ok("validate").says(&["1 manifest"]);
    sandbox
        .ok("explain certificate.spec")
        .prints(&["commonName"])
        .never_mentions(&["algorithm"]);
    sandbox.ok("example topic").prints(&["partitions"]);

    let on_next = sandbox.run("validate manifests --project certificates --pinned v2.0.0");
    on_next
        .exits(1)
        .prints(&["commonName"])
        .says(&["Pinned: certificates v2.0.0"]);
}

#[test]
fn project_narrows_a_command_and_spares_it_the_faults_of_the_others() {
    let sandbox = platform();
    sandbox.write("vendor/certificates/v1.1.0/crds.yaml", "");

    sandbox.refuses(
        "validate manifests",
        &["in the project certificates: found no CRD"],
    );
    sandbox
        .ok("validate manifests --project queues")
        .says(&["1 manifest", "skipped 1"]);
    sandbox
        .ok("lint --project queues --project ours")
        .says(&["2 kinds in 2 projects"]);
    sandbox.refuses("explain app --project queues", &["app"]);
    sandbox
        .ok("strip --project ours")
        .prints(&["apps.platform.example.com"]);
}

#[test]
fn what_fits_only_one_project_asks_which() {
    let sandbox = platform();

    for arguments in [
        "diff --to v2.0.0",
        "build --pinned v1.0.0",
        "build --tags v*",
        "lint --go .",
        "strip",
    ] {
        sandbox.refuses(
            arguments,
            &["one project at a time", "certificates, queues"],
        );
    }
    sandbox.refuses("build queues", &["write --project queues"]);
    sandbox.refuses("markdown -o all.md", &["must name a folder"]);
    sandbox.refuses("lint --project queue", &["did you mean `queues`?"]);
    sandbox.refuses("strip --project queues", &["not on a release"]);
    Sandbox::new().refuses("lint --project a", &["needs a config that has `projects`"]);
}

#[test]
fn a_source_on_the_command_line_replaces_the_projects() {
    let sandbox = platform();
    sandbox.write("other.yaml", widget_with(&["size"]));

    sandbox.ok("explain widget -f other.yaml");
    sandbox.ok("explain widget -f other.yaml --project certificates");
    sandbox
        .ok("diff other.yaml other.yaml")
        .prints(&["No changes"]);
}

#[test]
fn markdown_writes_a_folder_for_each_project_and_checks_them_all() {
    let sandbox = platform();

    sandbox.ok("markdown");
    sandbox.ok("markdown --check");
    sandbox.ok("markdown --split -o split");

    assert_has(
        &sandbox.read("api/certificates/api.md"),
        &["# certificates v1.1.0", "commonName"],
    );
    assert_lacks(&sandbox.read("api/certificates/api.md"), &["Topic"]);
    assert!(sandbox.has("split/queues/messaging.example.com/Topic.md"));
    sandbox
        .ok("markdown --project ours -o -")
        .prints(&["# Our platform"]);

    replace_in(&sandbox, "crdbook.yaml", "pinned: v1.1.0", "pinned: v1.2.0");
    sandbox
        .run("markdown --check")
        .exits(1)
        .says(&["api/certificates/api.md is not up to date"]);
}

#[test]
fn lint_holds_each_project_to_the_minimum() {
    let sandbox = platform();
    replace_in(
        &sandbox,
        "apis/apps.yaml",
        "description: How many copies run.",
        "",
    );

    replace_in(
        &sandbox,
        "crdbook.yaml",
        "projects:",
        "lint: {minCoverage: 90}\nprojects:",
    );
    replace_in(
        &sandbox,
        "crdbook.yaml",
        "sources: apis",
        "sources: apis\n    lint: {ignore: []}",
    );

    let run = sandbox.run("lint").exits(1);

    run.says(&["in the project ours: 75% of the fields"])
        .never_mentions(&["in the project queues"]);
}

#[test]
fn diff_compares_the_pinned_release_or_any_other() {
    let sandbox = platform();
    let diff = |arguments: &str| {
        sandbox.run(&format!(
            "diff --project certificates --fail-on breaking {arguments}"
        ))
    };

    diff("--to v2.0.0").exits(1).prints(&["spec.commonName"]);
    diff("--to v1.2.0")
        .exits(0)
        .prints(&["spec.algorithm"])
        .never_mentions(&["renewBefore"]);
    diff("--from v1.0.0 --to v1.2.0")
        .exits(0)
        .prints(&["renewBefore"]);
    diff("--to 2.0.0")
        .exits(2)
        .says(&["did you mean `v2.0.0`?"]);
    diff("--to v3")
        .exits(2)
        .says(&["no release named \"v3\"", "v2.0.0, v1.2.0"]);
}

#[test]
fn diff_since_sees_a_moved_pin_and_an_edited_source_and_passes_a_new_project() {
    let sandbox = platform();
    sandbox.tag("before");
    sandbox.ok("diff --since before").prints(&["No changes"]);

    replace_in(&sandbox, "crdbook.yaml", "pinned: v1.1.0", "pinned: v2.0.0");
    replace_in(&sandbox, "apis/apps.yaml", "replicas:", "copies:");
    sandbox.write(
        "crdbook.yaml",
        sandbox.read("crdbook.yaml") + "  new: {sources: new}\n",
    );
    sandbox.write("new/crd.yaml", widget_with(&["size"]));
    sandbox
        .run("diff --since before --fail-on breaking")
        .exits(1)
        .prints(&[
            "certificates, from v1.1.0 to v2.0.0",
            "spec.commonName",
            "ours\n",
            "spec.replicas",
        ]);
    assert_eq!(
        sandbox.ok("diff --since before --format json").json()["changes"][0]["project"],
        "certificates"
    );

    replace_in(&sandbox, "crdbook.yaml", "pinned: v0.4.0", "");
    replace_in(
        &sandbox,
        "crdbook.yaml",
        "releases: {folders: \"vendor/queues/*\"}",
        "sources: 'cluster:'",
    );
    sandbox
        .ok("diff --since before")
        .says(&["cannot compare queues with before"]);
    sandbox.refuses(
        "diff --since before --project queues",
        &["cannot compare queues"],
    );
}

#[test]
fn the_workflow_keeps_the_cache_and_has_a_schedule_only_where_those_help() {
    let workflow_of = |sandbox: Sandbox| {
        sandbox.ok("init --github-pages --pull-requests");
        sandbox.read(".github/workflows/crdbook.yml")
    };
    let signs = ["schedule:", "path: ~/.cache/crdbook"];

    assert_has(&workflow_of(platform()), &signs);
    assert_has(
        &workflow_of(Sandbox::with_file(
            "crdbook.yaml",
            "sources: oci://example.com/chart",
        )),
        &signs,
    );
    assert_lacks(
        &workflow_of(Sandbox::with_file("crdbook.yaml", "sources: crds")),
        &signs,
    );
}

#[test]
fn two_projects_cannot_write_the_same_reference() {
    let sandbox = platform();
    replace_in(
        &sandbox,
        "crdbook.yaml",
        "sources: apis",
        "sources: apis\n    markdown: {output: api/queues/api.md}",
    );

    sandbox.refuses(
        "markdown",
        &["two references would both be written to api/queues/api.md"],
    );
    assert!(!sandbox.has("api"));
}

#[test]
fn diff_since_reads_the_release_folders_as_they_were() {
    let sandbox = platform();
    replace_in(&sandbox, "crdbook.yaml", "pinned: v0.4.0", "");
    sandbox.tag("before");
    let diff = || sandbox.run("diff --since before --fail-on breaking");
    diff().exits(0).never_mentions(&["warning"]);

    replace_in(
        &sandbox,
        "vendor/certificates/v1.1.0/crds.yaml",
        "keySize",
        "keyBits",
    );
    sandbox.write(
        "vendor/queues/v0.5.0/crds.yaml",
        sandbox.read("vendor/queues/v0.3.0/crds.yaml"),
    );
    diff()
        .exits(1)
        .prints(&["spec.keySize", "queues, since v0.4.0", "spec.retentionDays"]);

    std::fs::remove_dir_all(sandbox.path("vendor/certificates/v1.1.0")).unwrap();
    replace_in(&sandbox, "crdbook.yaml", "pinned: v1.1.0", "pinned: v2.0.0");
    diff().exits(1).prints(&["spec.commonName"]);
}

#[test]
fn the_reference_of_a_project_that_is_gone_is_stale() {
    for flags in ["", "--split"] {
        let sandbox = platform();
        sandbox.write("api/v1/types.go", "package v1");
        sandbox
            .ok(&format!("markdown {flags}"))
            .never_mentions(&["warning"]);

        replace_in(&sandbox, "crdbook.yaml", "  queues:", "  topics:");

        sandbox
            .ok(&format!("markdown {flags}"))
            .says(&["api/queues is the reference of no project"]);
        sandbox.run(&format!("markdown --check {flags}")).exits(1);
    }
}
