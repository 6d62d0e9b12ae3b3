use serde_json::{Value, json};

use crate::site::assert_links_resolve;
use crate::support::{
    PAGE, Page, Sandbox, assert_has, assert_lacks, object, text_of, widget, yaml,
};

fn with_fields(names: &[&str]) -> Value {
    widget(
        names
            .iter()
            .map(|name| {
                (
                    (*name).to_owned(),
                    object(json!({"inner": {"type": "string"}})),
                )
            })
            .collect(),
    )
}

fn tagged() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("README.md", "No CRDs yet.");
    sandbox.tag("v0.1.0");
    for (tag, names) in [
        ("v1.2.0", &["a", "gone"][..]),
        ("v1.9.0", &["a", "b"]),
        ("v1.9.1", &["a", "b"]),
        ("v1.10.0-rc.1", &["a", "b", "c"]),
    ] {
        sandbox.crd(&with_fields(names));
        sandbox.tag(tag);
    }
    let mut crd = with_fields(&["a", "b", "c"]);
    crate::support::root_schema(&mut crd)["properties"]["spec"]["properties"]["a"]["maxProperties"] =
        json!(1);
    sandbox.crd(&crd);
    sandbox.tag("v1.10.0");
    sandbox
}

fn releases_with_pages(sandbox: &Sandbox) -> Vec<String> {
    sandbox
        .files("site/releases")
        .into_keys()
        .filter_map(|path| {
            path.strip_suffix("/index.html")
                .filter(|name| !name.contains('/'))
                .map(str::to_owned)
        })
        .collect()
}

#[test]
fn fields_say_since_when_they_exist() {
    let sandbox = tagged();
    sandbox
        .ok("build crds --tags v*")
        .says(&["skipped the tag v0.1.0", "with 4 releases"]);
    assert_links_resolve(&sandbox);
    let page = Page::from_html(&sandbox.read(PAGE));
    assert_eq!(page.row("spec.a.inner").text, "inner string");
    assert_has(&page.row("spec.a").text, &["a object changed in v1.10.0"]);
    assert_eq!(page.row("spec.b.inner").text, "inner string since v1.9.0");
    assert_eq!(page.row("spec.c").text, "c object since v1.10.0");
    assert_has(&text_of(&sandbox.read(PAGE)), &["spec.gone field removed"]);
}

#[test]
fn changes_lists_every_release_newest_and_breaking_first() {
    let sandbox = tagged();
    sandbox.crd(&with_fields(&["b", "c"]));
    sandbox.ok("build crds --tags v*");
    let html = sandbox.read("site/changes/index.html");
    let order = [
        "id=\"Unreleased\"",
        "id=\"v1.10.0\"",
        "maxProperties added",
        "#spec.c\"",
        "id=\"v1.9.1\"",
        "id=\"v1.9.0\"",
        "id=\"v1.2.0\"",
    ];
    assert!(order.map(|part| html.find(part).expect(part)).is_sorted());
    assert_has(
        &html,
        &["../releases/v1.2.0/example.com/Widget/v1/index.html#spec.gone"],
    );
    assert_lacks(&html, &["rc.1"]);
}

#[test]
fn only_the_newest_patch_of_recent_lines_keeps_its_pages() {
    let sandbox = tagged();
    sandbox.ok("build crds --tags v*");
    assert_eq!(
        releases_with_pages(&sandbox),
        ["v1.10.0", "v1.2.0", "v1.9.1"]
    );
    let page = |release| sandbox.read(&PAGE.replace("site/", &format!("site/releases/{release}/")));
    assert_has(&page("v1.9.1"), &["Old release", "Go to v1.10.0"]);
    assert_lacks(&page("v1.9.1"), &["spec.c", "changed in"]);
    assert_lacks(&page("v1.10.0"), &["Old release"]);
    sandbox.write(
        "crdbook.yaml",
        "sources: crds\nreleases: {tags: 'v*', keep: 1, prereleases: true}",
    );
    sandbox.ok("build");
    assert_eq!(releases_with_pages(&sandbox), ["v1.10.0"]);
    assert_has(&sandbox.read(PAGE), &["since v1.10.0-rc.1"]);
}

#[test]
fn former_paths_are_tried_at_old_tags() {
    let sandbox = Sandbox::new();
    sandbox.write("deploy/widget.yaml", yaml(&with_fields(&["a"])));
    sandbox.tag("v1.0.0");
    sandbox.git("rm -r deploy");
    sandbox.crd(&with_fields(&["a", "b"]));
    sandbox.tag("v1.1.0");
    sandbox
        .ok("build crds --tags v*")
        .says(&["skipped the tag v1.0.0", "releases.paths"]);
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
    let (origin, clone) = (tagged(), Sandbox::new());
    let mut git = clone.program("git");
    assert!(
        git.args(["clone", "--quiet", "--no-local", "--depth=1"])
            .arg(origin.path(""))
            .arg(".")
            .status()
            .unwrap()
            .success()
    );
    clone
        .ok("build crds --tags v*")
        .says(&["shallow", "fetch-depth: 0"]);
}

#[test]
fn without_a_source_the_root_shows_the_newest_named_release() {
    let sandbox = Sandbox::with(&with_fields(&["current"]));
    sandbox.write("old.txt", yaml(&with_fields(&["a"])));
    sandbox.write("new.txt", yaml(&with_fields(&["a", "b"])));
    sandbox.ok("build --release v2=new.txt --release v1=old.txt");
    assert_has(&sandbox.read(PAGE), &["id=\"spec.b\"", "since v2"]);
    sandbox.ok("build crds --release v2=new.txt --release v1=old.txt");
    assert_has(&sandbox.read(PAGE), &["id=\"spec.current\""]);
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
