//! How the changes page, and the history on a kind's page, word and arrange the changes.

use crdbook_testing::output::{Page, assert_links_resolve_in, texts_at};
use crdbook_testing::{spec_schema, widget};
use insta::assert_snapshot;
use serde_json::{Value, json};

use super::{PAGE, files_of, site_of, text_at};
use crate::site::Site;
use crate::test_project::TestProject;

const CHANGES: &str = "changes/index.html";

/// Makes a site whose releases v1, v2 and so on hold these CRDs.
fn with_releases(releases: &[&[Value]], config: &str) -> Site {
    let project = TestProject::new("");
    let mut named = Vec::new();
    for (crds, number) in releases.iter().zip(1..) {
        let list = json!({"apiVersion": "v1", "kind": "List", "items": crds});
        project.write(&format!("{number}.json"), &list.to_string());
        named.push(format!("v{number}: {number}.json"));
    }

    let named = named.join(", ");
    project.configure(&format!("releases: {{named: {{{named}}}}}\n{config}"));
    site_of(&project)
}

fn changes_between(old: Value, new: Value) -> String {
    text_at(&with_releases(&[&[old], &[new]], ""), CHANGES)
}

fn strings(names: &[&str]) -> Value {
    let fields = names.iter().map(|name| (*name, json!({"type": "string"})));
    widget(fields.collect())
}

#[test]
fn a_line_starts_with_its_kind_and_field_and_counts_once() {
    let html = changes_between(strings(&["a", "b", "c", "d"]), strings(&["d"]));

    assert_snapshot!(texts_at(&html, ".changes > li").join("\n"), @"Widget v1 spec.a and 2 more: field removed All 3 fields spec.a spec.b spec.c A manifest that fails# After the change, `spec.a` is unknown, so it is refused or pruned apiVersion: example.com/v1 kind: Widget metadata: name: my-widget spec: a: example");
    assert_eq!(texts_at(&html, "h3"), ["Breaking 1"]);
    assert_eq!(texts_at(&html, ".more li"), ["spec.a", "spec.b", "spec.c"]);
}

#[test]
fn kinds_of_one_name_are_told_apart_by_their_groups() {
    let mut other = strings(&["a"]);
    other["spec"]["group"] = json!("other.example.com");
    other["metadata"]["name"] = json!("widgets.other.example.com");
    let old = [strings(&["a"]), other.clone()];
    let new = [strings(&["a", "b"]), other];

    let html = text_at(&with_releases(&[&old, &new], ""), CHANGES);

    assert_eq!(texts_at(&html, ".owner"), ["Widget.example.com"]);
}

#[test]
fn a_rule_and_a_witness_are_folded_behind_the_message() {
    let mut new = strings(&["a"]);
    spec_schema(&mut new)["x-kubernetes-validations"] =
        json!([{"rule": "has(self.a)", "message": "a is <b>needed</b>"}]);

    let html = changes_between(strings(&["a"]), new);

    assert_snapshot!(texts_at(&html, ".changes > li").join("\n"), @"Widget v1 spec rule added: “a is <b>needed</b>” The rule has(self.a) A manifest that fails# After the change, `spec` breaks the rule apiVersion: example.com/v1 kind: Widget metadata: name: my-widget spec: {}");
    assert_eq!(
        texts_at(&html, "details:not([open]) .change-values"),
        ["has(self.a)"]
    );
    assert_snapshot!(texts_at(&html, ".witness pre").join("\n"), @"# After the change, `spec` breaks the rule apiVersion: example.com/v1 kind: Widget metadata: name: my-widget spec: {}");
}

#[test]
fn a_changed_pattern_or_default_marks_what_differs() {
    let with = |pattern: &str, mode: &str| {
        widget(json!({
            "a": {"type": "string", "pattern": pattern},
            "b": {"type": "array", "items": {"type": "string"}, "default": ["on", mode]},
        }))
    };

    let html = changes_between(with("^(ms|s)$", "<slow>"), with("^(ms|s|h)$", "<fast>"));

    assert_eq!(texts_at(&html, "del"), ["slow"]);
    assert_eq!(texts_at(&html, "ins"), ["fast", "|h"]);
}

#[test]
fn many_reworded_descriptions_are_one_line_of_their_kind() {
    let described = |words: &str| {
        let field = |name| (name, json!({"type": "string", "description": words}));
        widget((0..20).map(|number| field(format!("f{number}"))).collect())
    };

    let html = changes_between(described("Old."), described("New."));

    assert_eq!(
        texts_at(&html, ".changes > li"),
        ["Widget v1 20 descriptions reworded"]
    );
}

#[test]
fn releases_without_changes_fold_into_one_line_and_keep_their_anchors() {
    let (one, two) = ([strings(&["a"])], [strings(&["a", "b"])]);

    let html = text_at(&with_releases(&[&one, &one, &one, &two, &two], ""), CHANGES);

    assert_eq!(
        texts_at(&html, ".unchanged"),
        [
            "No changes to the API in v5.",
            "No changes to the API in v3, v2."
        ]
    );
    assert_eq!(texts_at(&html, "#v2, #v3, #v5"), ["v5", "v3", "v2"]);
}

#[test]
fn an_accepted_change_has_its_reason_at_the_newest_release_that_has_it() {
    let (with, without) = ([strings(&["a", "b"])], [strings(&["a"])]);
    let config = "diff: {accept: [{field: spec.b, reason: Nobody used it.}]}";

    let html = text_at(
        &with_releases(&[&with, &without, &with, &without], config),
        CHANGES,
    );

    assert_eq!(texts_at(&html, ".remark").len(), 1);
    assert_eq!(
        texts_at(&html, "[data-release=v4] .remark"),
        ["(accepted: Nobody used it.)"]
    );
}

#[test]
fn changed_in_leads_to_the_worst_line_of_the_last_release_that_changed_the_field() {
    let with = |a: Value| [widget(json!({"a": a}))];
    let site = with_releases(
        &[
            &with(json!({"type": "integer"})),
            &with(json!({"type": "integer", "maximum": 9})),
            &with(json!({"type": "integer", "maximum": 5, "default": 1})),
        ],
        "",
    );

    let html = text_at(&site, PAGE);

    assert_eq!(
        texts_at(&html, r##"a[href="#.changed.spec.a"]"##),
        ["changed in v3"]
    );
    assert_snapshot!(texts_at(&html, r#"li:has([id=".changed.spec.a"])"#).join("\n"), @"spec.a maximum changed from 9 to 5 A manifest that fails# After the change, `spec.a` must be at most 5 apiVersion: example.com/v1 kind: Widget metadata: name: my-widget spec: a: 6");
    assert_links_resolve_in(&files_of(&site));
}

#[test]
fn since_names_the_api_version_if_another_had_the_field_before() {
    let mut old = strings(&["a"]);
    old["spec"]["versions"][0]["name"] = json!("v1beta1");
    let releases: [&[Value]; 3] = [&[old], &[strings(&["a"])], &[strings(&["a", "b"])]];

    let html = text_at(&with_releases(&releases, ""), PAGE);

    let page = Page::from_html(&html);
    assert_eq!(texts_at(&html, ".title .age"), ["v1 since v2"]);
    assert_eq!(page.row("spec.a").text, "a string in v1 since v2");
    assert_eq!(page.row("spec.b").text, "b string since v3");
}
