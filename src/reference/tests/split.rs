//! A reference with a file for each kind.

use std::collections::BTreeMap;

use crdbook_project::config::Split;
use crdbook_testing::output::{Page, captures};
use crdbook_testing::{crd_of, object, plain_widget, yaml};
use insta::assert_snapshot;
use serde_json::json;

use super::render;
use crate::test_project::TestProject;

/// Returns the text of each file, by its path.
fn split_files(project: &TestProject, settings: &str) -> BTreeMap<String, String> {
    let files = render(project, settings, |reference, content| {
        reference.split_files(
            Split::Kind,
            "API reference",
            &content.shown,
            &|kind, version| content.extras(kind, version),
        )
    });
    let files = files.unwrap().into_iter();
    files.map(|file| (file.path, file.document.text)).collect()
}

fn two_kinds_that_share_a_structure() -> TestProject {
    let spec = object(json!({"endpoint": object(json!({"host": {"type": "string"}}))}));
    let project = TestProject::with(&crd_of("Widget", spec.clone()));
    project.write("crds/gadget.yaml", &yaml(&crd_of("Gadget", spec)));
    project
}

#[test]
fn the_index_links_to_each_split_file() {
    let files = split_files(&two_kinds_that_share_a_structure(), "");

    assert_snapshot!(files["README.md"], @"
    <!-- Written by `crdbook markdown`. To change it, edit the CRDs and run that again. -->

    # API reference

    | Kind | Group | Versions | Description |
    | --- | --- | --- | --- |
    | [Gadget](example.com/Gadget.md) | example.com | [v1](example.com/Gadget.md) | A Gadget. |
    | [Widget](example.com/Widget.md) | example.com | [v1](example.com/Widget.md) | A Widget. |
    ");
}

#[test]
fn each_split_file_stands_alone() {
    let files = split_files(&two_kinds_that_share_a_structure(), "");

    for kind in ["Widget", "Gadget"] {
        let markdown = &files[&format!("example.com/{kind}.md")];
        let page = Page::from_markdown(markdown, "example.com/v1", kind);
        assert_eq!(
            Vec::from_iter(page.paths_below("spec.")),
            ["endpoint", "endpoint.host"]
        );
    }
}

#[test]
fn the_title_of_a_split_file_takes_no_id() {
    let project = TestProject::with(&plain_widget());

    let files = split_files(&project, "flavor: asciidoc, layout: types");

    let headings = captures(r"(?m)^(=+ .*|\[#.*)$", &files["example.com/Widget.adoc"]);
    assert_snapshot!(headings.join("\n"), @"
    = Widget
    [#widget]
    == Widget
    [#widgetspec]
    === WidgetSpec
    ");
}
