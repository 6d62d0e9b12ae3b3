//! The key `projects`.

use super::{platform, widget_with};
use crate::support::{Sandbox, assert_has, assert_lacks};

#[test]
fn a_faulty_config_is_refused_with_its_line() {
    for (config, place, cause) in [
        (
            "sources: crds\nprojects: {a: {sources: crds}}",
            "1:1",
            "`sources` belongs in one of the `projects`",
        ),
        (
            "projects:\n  a:\n    sources: crds\n    site: {theme: plain}",
            "4:12",
            "`site.theme` belongs at the top level",
        ),
        (
            "projects:\n  a:\n    projects: {b: {}}",
            "3:5",
            "`projects` belongs at the top level",
        ),
        (
            "projects:\n  a:\n    source: crds",
            "3:5",
            "did you mean `sources`?",
        ),
        ("projects:\n  a:\n", "2:3", "the project a names no CRDs"),
        ("projects: {}", "1:1", "`projects` names no project"),
        (
            "projects: [a]",
            "1:11",
            "a mapping from the name of each project",
        ),
        (
            "projects:\n  ../up: {sources: crds}",
            "2:3",
            "not a valid name for a project",
        ),
        (
            "projects:\n  Search: {sources: crds}",
            "2:3",
            "the site needs that name itself",
        ),
        (
            "projects:\n  a: {sources: crds}\n  A: {sources: crds}",
            "3:3",
            "two projects are named A",
        ),
        (
            "releases:\n  pinned: v1",
            "2:3",
            "it belongs outside any section",
        ),
        ("releases:\n  folders: vendor", "2:3", "must have a `*`"),
        (
            "releases:\n  url: https://example.com/a.yaml",
            "2:3",
            "must have `{release}`",
        ),
        (
            "releases:\n  url: https://example.com/{release}",
            "2:3",
            "needs `releases.names` or `releases.tags`",
        ),
        ("releases:\n  names: [v1]", "2:3", "needs `releases.url`"),
    ] {
        let sandbox = Sandbox::with_file("crdbook.yaml", config);

        sandbox.refuses("build", &[&format!("crdbook.yaml:{place}"), cause]);
    }
}

#[test]
fn no_project_can_take_a_name_that_the_root_needs() {
    let sandbox = platform();
    sandbox.write(
        "crdbook.yaml",
        sandbox.read("crdbook.yaml") + "site: {pages: handbook}\n",
    );
    sandbox.write("logo.png", "");
    for number in 0..130 {
        sandbox.write(&format!("handbook/{number}.md"), "![Logo](../logo.png)\n");
    }
    sandbox.ok("build --base-url https://example.com/");

    let entries = sandbox.path("site").read_dir().unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.retain(|name| !["certificates", "queues", "ours"].contains(&&**name));

    assert!(names.len() > 10, "{names:?}");
    for name in names {
        sandbox.write(
            "crdbook.yaml",
            format!("projects:\n  {name}: {{sources: apis}}"),
        );
        sandbox.refuses("lint", &["crdbook.yaml:2:3", "name"]);
    }
}

#[test]
fn a_project_takes_the_top_levels_settings_unless_it_states_its_own() {
    let config = "releases: {keep: 1}\nmarkdown: {flavor: asciidoc}\nprojects:\n  \
        a: {releases: {folders: 'v*'}}\n  \
        b: {releases: {folders: 'v*', keep: 2}, markdown: {layout: types}}\n";
    let sandbox = Sandbox::with_file("docs/crdbook.yaml", config);
    sandbox.write("docs/v1.0/crd.yaml", widget_with(&["old"]));
    sandbox.write("docs/v2.0/crd.yaml", widget_with(&["new"]));

    sandbox.ok("build --config docs/crdbook.yaml");
    sandbox.ok("markdown --config docs/crdbook.yaml");

    assert!(!sandbox.has("docs/site/a/releases/v1.0"));
    assert!(sandbox.has("docs/site/b/releases/v1.0"));
    assert_lacks(&sandbox.read("docs/api/a/api.adoc"), &["WidgetSpec"]);
    assert_has(&sandbox.read("docs/api/b/api.adoc"), &["WidgetSpec"]);
}

#[test]
fn names_that_yaml_takes_for_numbers_stay_as_typed() {
    let sandbox = Sandbox::with_file(
        "crdbook.yaml",
        "projects:\n  a:\n    releases: {folders: '1.*'}\n    pinned: 1.30\n",
    );
    sandbox.write("1.3/crd.yaml", widget_with(&["ofThree"]));
    sandbox.write("1.30/crd.yaml", widget_with(&["ofThirty"]));

    sandbox.ok("explain widget.spec").prints(&["ofThirty"]);
}
