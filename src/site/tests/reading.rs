//! What helps a reader through a page: links in descriptions, folds, summaries and titles.

use crdbook_testing::output::{Page, assert_links_resolve_in, select, texts_at};
use crdbook_testing::{crd_of, label_selector, object, root_schema, widget, yaml};
use insta::assert_snapshot;
use scraper::Html;
use serde_json::{Value, json};

use super::{PAGE, files_of, site_of, text_at};
use crate::site::Site;
use crate::test_project::TestProject;

fn described(description: &str) -> Value {
    json!({"type": "string", "description": description})
}

fn in_group(mut crd: Value, group: &str) -> Value {
    let plural = crd["spec"]["names"]["plural"].as_str().unwrap();
    crd["metadata"]["name"] = format!("{plural}.{group}").into();
    crd["spec"]["group"] = group.into();
    crd
}

fn built(crds: &[Value]) -> Site {
    let project = TestProject::new("sources: crds");
    for (number, crd) in crds.iter().enumerate() {
        project.write(&format!("crds/{number}.yaml"), &yaml(crd));
    }
    site_of(&project)
}

/// Lists the links in a field's description, as "label -> address".
fn links_of(site: &Site, path: &str) -> Vec<String> {
    let page = Page::from_html(&text_at(site, PAGE));
    let row = Html::parse_fragment(&page.row(path).html);
    let links = select(row.root_element(), "p a").into_iter();
    links
        .map(|link| {
            let label: String = link.text().collect();
            format!("{label} -> {}", link.attr("href").unwrap())
        })
        .collect()
}

#[test]
fn a_sibling_and_a_path_become_links_once() {
    let rule = object(json!({"host": described("")}));
    let site = built(&[widget(json!({
        "size": described("See `limit`, `limit`, spec.rules[0].host and `rules[].host`. No limit."),
        "limit": described("Not `limit` itself, `absent`, spec.absent or example.com/spec.size."),
        "rules": {"type": "array", "items": rule},
    }))]);

    assert_eq!(
        links_of(&site, "spec.size"),
        [
            "limit -> #spec.limit",
            "spec.rules[0].host -> #spec.rules.host",
            "rules[].host -> #spec.rules.host"
        ]
    );
    assert!(links_of(&site, "spec.limit").is_empty());
    assert_links_resolve_in(&files_of(&site));
}

#[test]
fn a_field_that_repeats_links_to_its_own_siblings() {
    let key = described("Goes with `cert`.");
    let pair = object(json!({"key": key, "cert": described("")}));
    let site = built(&[widget(
        json!({"client": pair, "server": pair, "lone": object(json!({"key": key}))}),
    )]);

    assert_eq!(
        links_of(&site, "spec.client.key"),
        ["cert -> #spec.client.cert"]
    );
    assert_eq!(
        links_of(&site, "spec.server.key"),
        ["cert -> #spec.server.cert"]
    );
    assert!(links_of(&site, "spec.lone.key").is_empty());
}

#[test]
fn a_name_that_may_mean_two_things_is_no_link() {
    let mut with_child = object(json!({"s3": described("")}));
    with_child["description"] = "Holds `s3`.".into();
    let mut selector = label_selector();
    selector["properties"]["matchLabels"]["description"] = "Like a pod's `spec.s3`.".into();

    let site = built(&[widget(json!({
        "s3": described(""),
        "backend": {"type": "string", "enum": ["s3"], "description": "Only `s3` so far."},
        "storage": with_child,
        "selector": selector,
    }))]);

    for path in ["spec.backend", "spec.storage", "spec.selector.matchLabels"] {
        assert!(links_of(&site, path).is_empty(), "{path}");
    }
}

#[test]
fn a_kind_of_the_site_becomes_a_link_if_its_name_is_its_alone() {
    let kind = |name: &str| crd_of(name, object(json!({})));
    let site = built(&[
        widget(json!({
            "plan": described("Lists BackupPlans. Gadget is a word, but a Gadget resource is not."),
            "other": described("Names a TwinKind, a ServiceAccount or a `Widget`."),
        })),
        kind("BackupPlan"),
        kind("Gadget"),
        kind("ServiceAccount"),
        kind("TwinKind"),
        in_group(kind("TwinKind"), "other.example.com"),
    ]);

    assert_eq!(
        links_of(&site, "spec.plan"),
        [
            "BackupPlans -> ../../../example.com/BackupPlan/v1/index.html",
            "Gadget -> ../../../example.com/Gadget/v1/index.html"
        ]
    );
    assert!(links_of(&site, "spec.other").is_empty());
}

#[test]
fn only_a_very_long_description_is_folded() {
    let paragraph = "Some words. ".repeat(25);
    let long = format!("{paragraph}\n\n{paragraph}\n\n{paragraph}The end.");
    let site = built(&[widget(json!({
        "long": described(&long),
        "short": described(&format!("{paragraph}\n\nOne more line.")),
        "old": described(&format!("{long}\n\nDeprecated: use long.")),
    }))]);

    let folded = texts_at(&text_at(&site, PAGE), ".rest");

    assert_eq!(folded, [format!("Read on {paragraph}{paragraph}The end.")]);
}

#[test]
fn the_standard_fields_are_brief_unless_the_crd_says_more() {
    let mut crd = widget(json!({}));
    root_schema(&mut crd)["properties"]["kind"] = described("It was Thing in v0.");

    let page = text_at(&built(&[crd]), PAGE);

    assert_eq!(
        texts_at(&page, ".brief"),
        ["apiVersion example.com/v1", "metadata ObjectMeta"]
    );
    assert_snapshot!(Page::from_html(&page).row("kind").text, @"kind string required Always Widget. It was Thing in v0.");
}

#[test]
fn a_summary_passes_over_the_sentence_of_the_scaffold() {
    let kind = |name: &str, description: &str| {
        let mut crd = crd_of(name, object(json!({})));
        root_schema(&mut crd)["description"] = description.into();
        crd
    };
    let site = built(&[
        kind(
            "A",
            "A is the Schema for the As API. Manages a queue. More.",
        ),
        kind("B", "B is the Schema for the bs API\n\nHolds a lock."),
        kind("C", "C is the Schema for the cs API."),
        kind("D", "D is the Schema for the ds API of the old gateway."),
    ]);

    assert_eq!(
        texts_at(&text_at(&site, "index.html"), ".kinds td:nth-child(2)"),
        [
            "Manages a queue.",
            "Holds a lock.",
            "C is the Schema for the cs API.",
            "D is the Schema for the ds API of the old gateway."
        ]
    );
}

#[test]
fn the_title_tells_namesakes_and_releases_apart() {
    let twin = in_group(widget(json!({})), "other.example.com");
    let project = TestProject::with(&widget(json!({})));
    project.write("crds/twin.yaml", &yaml(&twin));
    project.configure("sources: crds\nreleases: {named: {v1.0.0: crds/widget.yaml}}");
    let site = site_of(&project);

    let title = |page: &str| texts_at(&text_at(&site, page), "title").remove(0);

    assert_eq!(title(PAGE), "Widget v1 (example.com) · API reference");
    assert_eq!(
        title("releases/v1.0.0/example.com/Widget/v1/index.html"),
        "Widget v1 · API reference v1.0.0"
    );
}
