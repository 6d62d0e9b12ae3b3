//! What a site shows of earlier releases, from git tags and from named sources.

use serde_json::{Value, json};

use crate::support::{
    PAGE, Page, Run, Sandbox, assert_has, assert_in_order, assert_lacks, assert_links_resolve,
    object, spec_schema, text_of, texts_at, widget, yaml,
};

/// Returns a Widget with these fields, each of which has the field `inner`.
fn with_fields(names: &[&str]) -> Value {
    let field = object(json!({"inner": {"type": "string"}}));
    widget(names.iter().map(|name| (*name, field.clone())).collect())
}

/// Returns a repository with four releases, a pre-release, and a first tag that has no CRDs.
fn tagged() -> Sandbox {
    let sandbox = Sandbox::with_file("README.md", "No CRDs yet.");
    sandbox.tag("v0.1.0");

    sandbox.crd(&with_fields(&["a", "gone"]));
    sandbox.tag("v1.2.0");

    sandbox.crd(&with_fields(&["a", "b"]));
    sandbox.tag("v1.9.0");
    sandbox.tag("v1.9.1");

    let mut crd = with_fields(&["a", "b", "c"]);
    sandbox.crd(&crd);
    sandbox.tag("v1.10.0-rc.1");

    spec_schema(&mut crd)["properties"]["a"]["maxProperties"] = json!(1);
    sandbox.crd(&crd);
    sandbox.tag("v1.10.0");
    sandbox
}

fn built_with_tags() -> Sandbox {
    let sandbox = tagged();
    sandbox.ok("build crds --tags v*");
    sandbox
}

fn releases_with_pages(sandbox: &Sandbox) -> Vec<String> {
    let mut releases = Vec::new();
    for path in sandbox.files("site/releases").keys() {
        if let Some((release, "index.html")) = path.split_once('/') {
            releases.push(release.to_owned());
        }
    }
    releases
}

fn widget_page_at(sandbox: &Sandbox, release: &str) -> String {
    sandbox.read(&format!(
        "site/releases/{release}/example.com/Widget/v1/index.html"
    ))
}

#[test]
fn a_tag_without_crds_is_skipped() {
    tagged()
        .ok("build crds --tags v*")
        .says(&["skipped the tag v0.1.0", "with 4 releases"]);
}

#[test]
fn tags_that_are_skipped_for_one_reason_get_one_warning() {
    let sandbox = tagged();
    for tag in ["v0.2.0", "v0.3.0", "very-old", "vintage"] {
        sandbox.git(&format!("tag {tag} v0.1.0"));
    }

    let run = sandbox.ok("build crds --tags v*").says(&[
        "skipped the 3 tags from v0.1.0 to v0.3.0",
        "skipped the tags very-old, vintage",
    ]);

    assert_eq!(run.both_streams().matches("warning").count(), 2);
}

#[test]
fn a_site_with_releases_has_no_broken_link() {
    assert_links_resolve(&built_with_tags());
}

#[test]
fn fields_say_since_when_they_exist() {
    let page = Page::from_html(&built_with_tags().read(PAGE));

    assert_eq!(page.row("spec.a.inner").text, "inner string");
    assert_eq!(page.row("spec.b.inner").text, "inner string since v1.9.0");
    assert_eq!(page.row("spec.c").text, "c object since v1.10.0");
}

#[test]
fn a_kinds_page_tells_of_changed_and_removed_fields() {
    let html = built_with_tags().read(PAGE);

    let page = Page::from_html(&html);
    assert_has(&page.row("spec.a").text, &["a object changed in v1.10.0"]);
    assert_has(&text_of(&html), &["spec.gone field removed"]);
}

/// Returns the page of changes, built from sources that differ from the newest tag.
fn changes_page() -> String {
    let sandbox = tagged();
    sandbox.crd(&with_fields(&["b", "c"]));
    sandbox.ok("build crds --tags v*");
    sandbox.read("site/changes/index.html")
}

#[test]
fn changes_lists_every_release_newest_and_breaking_first() {
    assert_in_order(
        &changes_page(),
        &[
            r#"id="Unreleased""#,
            r#"id="v1.10.0""#,
            "maxProperties added",
            r#"#spec.c""#,
            r#"id="v1.9.1""#,
            r#"id="v1.9.0""#,
            r#"id="v1.2.0""#,
        ],
    );
}

#[test]
fn changes_links_a_removed_field_to_the_last_release_that_had_it() {
    let link = "../releases/v1.2.0/example.com/Widget/v1/index.html#spec.gone";

    assert_has(&changes_page(), &[link]);
}

#[test]
fn changes_leaves_out_pre_releases() {
    assert_lacks(&changes_page(), &["rc.1"]);
}

#[test]
fn only_the_newest_patch_of_recent_lines_keeps_its_pages() {
    let releases = releases_with_pages(&built_with_tags());

    assert_eq!(releases, ["v1.10.0", "v1.2.0", "v1.9.1"]);
}

#[test]
fn only_an_old_releases_page_points_to_the_newest() {
    let sandbox = built_with_tags();

    let old = widget_page_at(&sandbox, "v1.9.1");
    let newest = widget_page_at(&sandbox, "v1.10.0");

    assert_has(&old, &["Old release", "Go to v1.10.0"]);
    assert_lacks(&newest, &["Old release"]);
}

#[test]
fn an_old_releases_page_knows_nothing_of_later_changes() {
    let page = widget_page_at(&built_with_tags(), "v1.9.1");

    assert_lacks(&page, &["spec.c", "changed in"]);
}

const ONE_LINE_WITH_PRE_RELEASES: &str = "\
sources: crds
releases: {tags: 'v*', keep: 1, prereleases: true}
";

#[test]
fn keeping_fewer_lines_removes_the_older_pages() {
    let sandbox = built_with_tags();
    sandbox.write("crdbook.yaml", ONE_LINE_WITH_PRE_RELEASES);

    sandbox.ok("build");

    assert_eq!(releases_with_pages(&sandbox), ["v1.10.0"]);
}

#[test]
fn pre_releases_count_if_the_config_says_so() {
    let sandbox = tagged();
    sandbox.write("crdbook.yaml", ONE_LINE_WITH_PRE_RELEASES);

    sandbox.ok("build");

    assert_has(&sandbox.read(PAGE), &["since v1.10.0-rc.1"]);
}

/// Returns a repository whose CRD was in `deploy/` at v1.0.0, and is in `crds/` since v1.1.0.
fn with_a_moved_folder() -> Sandbox {
    let sandbox = Sandbox::with_file("deploy/widget.yaml", yaml(&with_fields(&["a"])));
    sandbox.tag("v1.0.0");

    sandbox.git("rm -r deploy");
    sandbox.crd(&with_fields(&["a", "b"]));
    sandbox.tag("v1.1.0");
    sandbox
}

#[test]
fn a_tag_with_its_crds_elsewhere_gets_a_hint() {
    with_a_moved_folder()
        .ok("build crds --tags v*")
        .says(&["skipped the tag v1.0.0", "releases.paths"]);
}

#[test]
fn former_paths_are_tried_at_old_tags() {
    let sandbox = with_a_moved_folder();
    sandbox.write("crdbook.yaml", "releases: {paths: deploy}");

    sandbox.ok("build crds --tags v*");

    assert_has(&sandbox.read(PAGE), &["since v1.1.0"]);
}

#[test]
fn a_bare_tag_as_a_source_gets_a_hint() {
    tagged().refuses("diff v1.2.0 crds", &["git:v1.2.0"]);
}

#[test]
fn a_shallow_clone_gets_a_hint() {
    let origin = tagged();
    let clone = Sandbox::new();
    let mut git = clone.program("git");
    git.args(["clone", "--quiet", "--no-local", "--depth=1"])
        .arg(origin.path(""))
        .arg(".");
    Run::of(&mut git, b"").exits(0);

    clone
        .ok("build crds --tags v*")
        .says(&["shallow", "fetch-depth: 0"]);
}

fn with_two_releases_in_files() -> Sandbox {
    let sandbox = Sandbox::with(&with_fields(&["current"]));
    sandbox.write("old.txt", yaml(&with_fields(&["a"])));
    sandbox.write("new.txt", yaml(&with_fields(&["a", "b"])));
    sandbox
}

#[test]
fn without_a_source_the_root_shows_the_newest_named_release() {
    let sandbox = with_two_releases_in_files();

    sandbox.ok("build --release v2=new.txt --release v1=old.txt");

    assert_has(&sandbox.read(PAGE), &[r#"id="spec.b""#, "since v2"]);
}

#[test]
fn with_a_source_the_root_shows_that_source() {
    let sandbox = with_two_releases_in_files();

    sandbox.ok("build crds --release v2=new.txt --release v1=old.txt");

    assert_has(&sandbox.read(PAGE), &[r#"id="spec.current""#]);
}

#[test]
fn tags_with_a_date_are_releases() {
    let sandbox = Sandbox::with(&with_fields(&["a"]));
    sandbox.tag("release-2024-01-15");
    sandbox.crd(&with_fields(&["a", "b"]));
    sandbox.tag("release-2024-10-02");

    sandbox
        .ok("build crds --tags release-*")
        .says(&["with 2 releases"]);

    assert_has(&sandbox.read(PAGE), &["since release-2024-10-02"]);
}

#[test]
fn a_history_of_only_pre_releases_gets_a_warning() {
    let sandbox = Sandbox::with(&with_fields(&["a"]));
    sandbox.tag("v1.0.0-alpha.1");

    sandbox
        .ok("build crds --tags v*")
        .says(&["the history is empty", "releases.prereleases"]);
}

#[test]
fn sources_that_equal_an_older_release_are_that_release() {
    let sandbox = Sandbox::project("history-pinned");

    sandbox.ok("build v1.yaml --release v1.0.0=v1.yaml --release v2.0.0=v2.yaml");

    let changes = text_of(&sandbox.read("site/changes/index.html"));
    assert_lacks(&changes, &["Unreleased", "removed"]);
    let current = texts_at(&sandbox.read("site/index.html"), "header summary");
    assert_has(&current.concat(), &["v1.0.0"]);
}

#[test]
fn no_field_has_an_age_where_any_field_was_kept_before() {
    let sandbox = Sandbox::project("history-before-schema");
    let free = sandbox.read("free.yaml");
    let (without_schema, _) = free.split_once("    schema:").unwrap();
    sandbox.write(
        "none.yaml",
        format!("{without_schema}    served: true\n    storage: true\n"),
    );

    for old in ["free.yaml", "none.yaml"] {
        sandbox.ok(&format!(
            "build --release v1.0.0={old} --release v1.1.0=crd.yaml"
        ));

        let page = text_of(&sandbox.read("site/pots.example.com/Kiln/v1/index.html"));
        assert_has(&page, &["shelves"]);
        assert_lacks(&page.to_lowercase(), &["since v1.1.0"]);
    }
}
