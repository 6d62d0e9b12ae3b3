//! The `names-` cases: names that collide with each other, or with markup.

use crdbook_testing::output::captures;
use crdbook_testing::read;
use insta::assert_snapshot;

use super::outputs::Outputs;
use crate::site::tests::{site_of, text_at};
use crate::test_project::TestProject;

#[test]
fn names_that_would_share_an_anchor_do_not() {
    assert_snapshot!(Outputs::case("names-anchor-collisions", "Route").spec(), @"
    proxy: proxy object
    proxy.url: url object
    proxy.url.four: four string
    proxyURL: proxyURL object
    proxyURL.one: one string
    proxyUrl: proxyUrl object
    proxyUrl.two: two string
    proxy_url: proxy_url object
    proxy_url.three: three string
    proxyurl-1: proxyurl-1 object
    proxyurl-1.seven: seven string
    rules: rules list of object
    rules.five: five string
    rulesindex: rulesindex object
    rulesindex.six: six string
    ");
}

#[test]
fn removing_a_field_leaves_the_anchors_of_similar_names_alone() {
    let project = TestProject::case("names-anchor-collisions");
    let before = Outputs::of(&project, "names.example.com", "Route").github;

    let without_the_field: String = read("tests/cases/names-anchor-collisions.yaml")
        .split_inclusive('\n')
        .filter(|line| !line.contains("proxyURL:"))
        .collect();
    project.write("crds/case.yaml", &without_the_field);
    let after = Outputs::of(&project, "names.example.com", "Route").github;

    for path in ["spec.proxy_url", "spec.proxy.url", "spec.rulesindex"] {
        assert_eq!(after.row(path).html, before.row(path).html, "{path}");
    }
}

#[test]
fn names_are_shown_as_written() {
    let outputs = Outputs::case("names-punctuation", "Panel");

    assert_snapshot!(outputs.spec(), @r"
    $ref: $ref string
    8080: 8080 string
    @type: @type string
    __proto__: __proto__ string
    a|b: a|b string
    example\.com/owner: example.com/owner string
    größe: größe integer
    log: log object
    log.level: level string
    log\.level: log.level integer
    two words: two words string
    ");
    outputs.marks("spec.__proto__", "strong", &[]);
}

#[test]
fn one_name_in_two_groups_gives_two_kinds() {
    let project = TestProject::case("names-same-kind-two-groups");

    let store = Outputs::of(&project, "store.example.com", "Bucket");
    let rate = Outputs::of(&project, "rate.example.com", "Bucket");

    assert_eq!(store.paths_below("spec."), ["region"]);
    assert_eq!(rate.paths_below("spec."), ["tokens"]);
}

#[test]
fn a_kind_named_index_leaves_its_groups_index_alone() {
    let project = TestProject::case("names-same-kind-two-groups");

    let kind = Outputs::of(&project, "store.example.com", "Index");
    let group_index = text_at(&site_of(&project), "store.example.com/index.html");

    assert_eq!(kind.paths_below("spec."), ["shards"]);
    assert_snapshot!(captures(r#"<th scope="row"><a href="([^"]+)""#, &group_index).join("\n"), @"
    ../store.example.com/Bucket/v1/index.html
    ../store.example.com/Index/v1/index.html
    ");
}
