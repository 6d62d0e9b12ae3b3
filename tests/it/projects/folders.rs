//! Releases in folders, and a pinned one, for a project that stands alone.

use super::{WIDGET, widget_with, words_at};
use crate::support::{Sandbox, assert_has, assert_lacks, assert_links_resolve, gadget, yaml};

fn releases_in_picker(sandbox: &Sandbox) -> Vec<String> {
    words_at(sandbox, "site/index.html", ".picker .keeps-field")
}

#[test]
fn each_match_is_a_release_and_the_root_shows_the_newest_that_has_crds() {
    let sandbox = Sandbox::with_file("crdbook.yaml", "releases: {folders: 'vendor/*'}");
    for (name, field) in [
        ("v1.9.0", "old"),
        ("v1.10.0", "newest"),
        ("v0.1.0-rc.1", "first"),
    ] {
        sandbox.write(&format!("vendor/{name}/crd.yaml"), widget_with(&[field]));
    }
    sandbox.write("vendor/v1.11.0/deployment.yaml", "kind: Deployment\n");
    sandbox.write("vendor/README.md", "");
    sandbox.write("vendor/.hidden/crd.yaml", widget_with(&["hidden"]));

    let run = sandbox
        .ok("build")
        .says(&["skipped the release v1.11.0: found no CRD in vendor/v1.11.0"]);

    run.never_mentions(&["README"]);
    assert_eq!(
        releases_in_picker(&sandbox),
        ["v1.10.0", "v1.9.0", "v0.1.0-rc.1"]
    );
    assert_has(&sandbox.read(&format!("site/{WIDGET}")), &["spec.newest"]);
    sandbox.ok("explain widget.spec.newest");
    assert_links_resolve(&sandbox);
}

#[test]
fn the_last_part_with_a_wildcard_names_the_release() {
    for (pattern, file) in [
        ("vendor/*/crds", "vendor/NAME/crds/a.yaml"),
        ("vendor/*.yaml", "vendor/NAME.yaml"),
        ("vendor/*/", "vendor/NAME/a.yaml"),
    ] {
        let sandbox = Sandbox::with_file(
            "[ours]/crdbook.yaml",
            format!("releases: {{folders: '{pattern}'}}"),
        );
        for name in ["v1.0.0", "v2.0.0"] {
            sandbox.write(
                &format!("[ours]/{}", file.replace("NAME", name)),
                widget_with(&["size"]),
            );
        }

        sandbox.ok("build --config [ours]/crdbook.yaml -o site");

        assert_eq!(
            releases_in_picker(&sandbox),
            ["v2.0.0", "v1.0.0"],
            "{pattern}"
        );
    }
}

#[test]
fn a_pattern_that_finds_nothing_fails_and_reads_no_other_folder() {
    let sandbox = Sandbox::with_file("crdbook.yaml", "releases: {folders: 'vendr/*'}");
    sandbox.write("vendor/v1/crd.yaml", widget_with(&["size"]));

    sandbox.refuses(
        "build",
        &["nothing matches `vendr/*`", "no release to show"],
    );
}

#[test]
fn a_pinned_tag_replaces_the_sources_for_all_but_lint() {
    let sandbox = Sandbox::new();
    for (tag, field) in [
        ("v1.0.0", "pinned"),
        ("v1.0.1", "patched"),
        ("v2.0.0-rc.1", "candidate"),
    ] {
        sandbox.write("crds/crd.yaml", widget_with(&[field]));
        sandbox.tag(tag);
    }
    sandbox.write(
        "crds/crd.yaml",
        widget_with(&["unreleased"]).replace("description: A setting.", ""),
    );
    sandbox.write(
        "crdbook.yaml",
        "sources: crds\nreleases: {tags: 'v*'}\npinned: v1.0.0",
    );

    sandbox.ok("build");
    assert_eq!(releases_in_picker(&sandbox), ["v1.0.1", "v1.0.0 pinned"]);
    assert_lacks(&sandbox.read("site/changes/index.html"), &["Unreleased"]);
    assert_links_resolve(&sandbox);
    sandbox.ok("markdown -o -").prints(&["`pinned`"]);
    sandbox.ok("lint").prints(&["unreleased"]);
    sandbox.ok("explain widget.spec.unreleased -f crds");

    sandbox.ok("build --pinned v2.0.0-rc.1");
    assert_eq!(
        releases_in_picker(&sandbox),
        ["v2.0.0-rc.1 pinned", "v1.0.1"]
    );
    sandbox.refuses("build --pinned v3.0.0", &["no release named \"v3.0.0\""]);
}

#[test]
fn where_a_release_has_differing_copies_its_bundle_counts() {
    let sandbox = Sandbox::with_file("crdbook.yaml", "releases: {folders: 'v*'}");
    for release in ["v1", "v2"] {
        sandbox.write(&format!("{release}/a.yaml"), widget_with(&["generated"]));
        sandbox.write(&format!("{release}/b.yaml"), widget_with(&["installed"]));
    }
    sandbox.write(
        "v2/b.yaml",
        widget_with(&["installed"]) + "\n---\n" + &yaml(&gadget()),
    );

    sandbox.ok("build").says(&[
        "using the one in v2/b.yaml",
        "skipped the release v1: Widget (example.com) is defined differently",
    ]);

    assert_has(
        &sandbox.read(&format!("site/{WIDGET}")),
        &["spec.installed"],
    );
}

#[test]
fn a_pin_without_any_releases_says_where_they_come_from() {
    for source in ["crds", "cluster:unused"] {
        let sandbox =
            Sandbox::with_file("crdbook.yaml", format!("sources: {source}\npinned: v1.0.0"));

        sandbox.refuses(
            "build",
            &["no release named", "`releases.url`", "needs no `pinned`"],
        );
    }
}
