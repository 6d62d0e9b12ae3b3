//! `markdown.files`, and patterns of kinds that name a version.

use serde_json::json;

use crate::support::{Entries, Sandbox, assert_has, assert_lacks, gadget, plain_widget, yaml};

/// Returns Widget v1 and v1alpha1, and Gadget v1, with these settings.
fn two_versions(settings: &str) -> Sandbox {
    let mut widget = plain_widget();
    let mut alpha = widget["spec"]["versions"][0].clone();
    alpha["name"] = json!("v1alpha1");
    alpha["storage"] = json!(false);
    widget["spec"]["versions"]
        .as_array_mut()
        .unwrap()
        .push(alpha);

    let sandbox = Sandbox::with(&widget);
    sandbox.write("crds/gadget.yaml", yaml(&gadget()));
    sandbox.write("crdbook.yaml", format!("sources: crds\n{settings}\n"));
    sandbox
}

fn versions_shown(settings: &str) -> String {
    let reference = two_versions(settings).ok("markdown -o -").stdout;
    let all = ["Gadget v1", "Widget v1", "Widget v1alpha1"].into_iter();
    let shown = all.filter(|heading| reference.contains(&format!("# {heading}\n")));
    Vec::from_iter(shown).join(", ")
}

#[test]
fn a_pattern_may_name_a_version() {
    for (settings, shown) in [
        ("kinds: Widget/v1alpha1", "Widget v1alpha1"),
        ("kinds: example.com/Widget/v1", "Widget v1"),
        ("kinds: example.com/v1/Widget", "Widget v1"),
        ("kinds: example.com/v1", "Gadget v1, Widget v1"),
        ("excludeKinds: '*/v*alpha*'", "Gadget v1, Widget v1"),
        ("excludeKinds: Widget/v1", "Gadget v1, Widget v1alpha1"),
    ] {
        assert_eq!(versions_shown(settings), shown, "{settings}");
    }
}

#[test]
fn a_version_that_is_left_out_gets_no_page() {
    let sandbox = two_versions("excludeKinds: Widget/v1");

    sandbox.ok("build").never_mentions(&["warning"]);

    assert!(!sandbox.has("site/example.com/Widget/v1/index.html"));
    assert_has(
        &sandbox.read("site/example.com/Widget/index.html"),
        &["v1alpha1"],
    );
}

#[test]
fn a_wrong_version_gets_a_list_of_the_right_ones() {
    two_versions("excludeKinds: Widget/v2")
        .ok("markdown")
        .says(&[
            "`Widget/v2` under `excludeKinds` matches no kind",
            "has v1, v1alpha1",
        ]);
}

const FILES: &str = "markdown:
  frontMatter: {layout: api}
  files:
  - {output: stable.md, kinds: example.com/v1, frontMatter: {title: Stable, weight: 1}}
  - {output: alpha.md, kinds: example.com/v1alpha1, title: Alpha}";

#[test]
fn one_command_writes_and_checks_every_file() {
    let sandbox = two_versions(FILES);

    sandbox.ok("markdown").never_mentions(&["warning"]);

    let (stable, alpha) = (sandbox.read("stable.md"), sandbox.read("alpha.md"));
    assert!(stable.starts_with("---\nlayout: api\ntitle: Stable\nweight: 1\n---"));
    assert!(alpha.starts_with("---\nlayout: api\ntitle: Alpha\n---"));
    assert_lacks(&stable, &["v1alpha1"]);
    assert_lacks(&alpha, &["Gadget"]);

    sandbox.ok("markdown --check");
    sandbox.remove("alpha.md");
    sandbox
        .run("markdown --check")
        .exits(1)
        .says(&["alpha.md is not up to date"]);
}

#[test]
fn a_version_in_no_file_is_named_and_a_file_without_kinds_is_refused() {
    two_versions("markdown: {files: [{output: a.md, kinds: example.com/v1}]}")
        .ok("markdown")
        .says(&["no entry of `markdown.files` has Widget v1alpha1"]);
    two_versions("markdown: {files: [{output: a.md, kinds: Gizmo}]}")
        .refuses("markdown", &["the `kinds` of a.md", "match no kind"]);
    two_versions(
        "markdown: {files: [{output: a.md, kinds: Widget}, {output: a.md, kinds: Gadget}]}",
    )
    .refuses("markdown", &["would both be written to a.md"]);
}

#[test]
fn an_old_anchor_leads_to_the_version_that_it_led_to() {
    for tool in ["crd-ref-docs", "crdoc"] {
        let sandbox = two_versions(&format!("markdown: {{layout: types, anchors: {tool}}}"));
        let crd = sandbox.read("crds/widget.yaml");
        sandbox.write(
            "crds/widget.yaml",
            crd.replace("name: v1\n", "name: v1beta1\n"),
        );

        let reference = Entries::read(&sandbox.ok("markdown -o -").stdout);

        assert_has(
            &reference.text_under(reference.heading_at("widget")),
            &["example.com/v1alpha1"],
        );
        assert_eq!(reference.heading_at("widget-1"), "Widget (v1beta1)");
        assert_eq!(reference.heading_at("widgetspec-1"), "WidgetSpec (v1beta1)");
    }
}
