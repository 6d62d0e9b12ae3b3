//! What the loader makes of the `file-` cases. Each states its right result in or beside its file.

use insta::assert_snapshot;

use crdbook_testing::outline;

use crate::support::Folder;

/// Returns what was noted while the case's only kind was read.
fn notes_on(case: &str) -> String {
    let folder = Folder::case(case);
    let catalog = folder.load().unwrap().catalog;

    let origin = &catalog.kinds()[0].origin;
    let notes = origin.notes.iter();
    let warnings = Vec::from_iter(notes.map(|note| note.to_warning(&origin.file)));
    folder.messages(&warnings)
}

#[test]
fn helm_guards_get_a_warning() {
    assert_snapshot!(Folder::case("file-helm-guards.yaml").warnings(), @"
    warning: this file is a Helm template, and was read without rendering it
      --> file-helm-guards.yaml
      help: point crdbook at the chart, the folder with Chart.yaml, to have Helm render it
    ");
}

#[test]
fn patches_and_copies_add_no_kind() {
    let loaded = Folder::case("file-kustomize-folder").load().unwrap();

    assert_snapshot!(outline(&loaded.catalog), @r#"
    Loom file.example.com/v1 (looms, Namespaced, served, storage)
      . {"type":"object"}
      spec {"type":"object"}
      spec.threads {"type":"integer"}
    "#);
}

#[test]
fn a_duplicate_key_gets_a_warning() {
    assert_snapshot!(notes_on("file-lenient-yaml.yaml"), @"
    warning: `spec.size` of Swatch v1 has the duplicate key `size`, so the one on line 23 is lost
      --> file-lenient-yaml.yaml:24:15
      help: keep one of the two
    ");
}

#[test]
fn words_that_become_booleans_get_a_warning_at_their_line() {
    assert_snapshot!(notes_on("file-plain-scalars.yaml"), @r#"
    warning: `spec.power` of Plot v1 is a string, but Kubernetes reads the unquoted `on` as the boolean true
      --> file-plain-scalars.yaml:38:24
      help: quote it: "on"
    warning: `spec.power` of Plot v1 is a string, but Kubernetes reads the unquoted `off` as the boolean false
      --> file-plain-scalars.yaml:38:28
      help: quote it: "off"
    warning: `spec.true` of Plot v1 has the unquoted key `y`, which Kubernetes reads as `true`
      --> file-plain-scalars.yaml:40:15
      help: quote it: "y"
    "#);
}
