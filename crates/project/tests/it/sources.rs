//! Which files of a folder are read, and what is said of those that are broken or disagree.

use insta::assert_snapshot;
use serde_json::json;

use crdbook_project::config::Config;
use crdbook_project::load::LoadedSources;
use crdbook_testing::{catalog_of, outline, plain_widget, widget, yaml};

use crate::support::Folder;

fn widget_text() -> String {
    yaml(&plain_widget())
}

#[track_caller]
fn assert_is_the_widget(loaded: LoadedSources) {
    assert_eq!(
        outline(&loaded.catalog),
        outline(&catalog_of(&widget_text()))
    );
}

#[test]
fn a_path_may_have_capitals_spaces_and_accents() {
    for name in ["UPPER.YML", "my crds/café é.yaml"] {
        assert_is_the_widget(Folder::with_file(name, widget_text()).load().unwrap());
    }
}

#[test]
fn a_json_file_is_found_too() {
    let folder = Folder::with_file("widget.json", plain_widget().to_string());

    assert_is_the_widget(folder.load().unwrap());
}

#[test]
fn a_named_file_needs_no_extension() {
    let folder = Folder::with_file("bare", widget_text());

    assert_is_the_widget(folder.load_source("bare", &Config::default()).unwrap());
}

#[test]
fn a_helm_value_in_a_schema_is_named() {
    let text = widget_text().replace("type: integer", "type: {{ .Values.type }}");

    assert_snapshot!(Folder::with_file("widget.yaml", text).errors(), @"
    error: this is a Helm template, and templating shapes the definition itself
      --> widget.yaml:22:1
      help: point crdbook at the chart, the folder with Chart.yaml, so that Helm renders it
    ");
}

#[test]
fn every_broken_definition_is_reported_in_one_run() {
    let broken = widget_text() + "x: [\n";
    let folder = Folder::with(&plain_widget());
    folder.write("a.yaml", &broken);
    folder.write("b.yaml", &broken);

    assert_snapshot!(folder.errors(), @"
    error: invalid YAML: unclosed bracket '['
      --> a.yaml:27:4
      help: check the indentation here and just above, and quote text that holds `: ` or starts with a symbol
    error: invalid YAML: unclosed bracket '['
      --> b.yaml:27:4
      help: check the indentation here and just above, and quote text that holds `: ` or starts with a symbol
    ");
}

#[test]
fn of_two_copies_the_described_one_wins() {
    let undescribed = widget(json!({"size": {"type": "integer"}}));
    let folder = Folder::with(&plain_widget());
    folder.write("a.yaml", yaml(&undescribed));

    assert_is_the_widget(folder.load().unwrap());
    assert_snapshot!(folder.warnings(), @"
    warning: Widget (example.com) is defined with other descriptions in crds/widget.yaml and a.yaml
      --> a.yaml:1:1
      help: using the one in crds/widget.yaml; name only the source that you mean, or set `excludeFiles` or `channels`
    ");
}

#[test]
fn a_file_among_the_crds_that_was_emptied_is_named() {
    let expected = "\
warning: this file is empty, so any CRD that it held is missing
  --> crds/gadget.yaml
  help: generate it again, or delete it
";
    for emptied in ["", "---\n", "# Generated.\n"] {
        let folder = Folder::with(&plain_widget());
        folder.write("crds/gadget.yaml", emptied);
        folder.write("chart/values.yaml", emptied);

        assert_eq!(folder.warnings(), expected, "{emptied:?}");
    }
}
