//! Each class of change to a kind or to one of its versions.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_testing::{gadget, plain_widget};

use crate::support::changes::changes;

/// Lists the changes from the plain Widget to `edited`, and then those on the way back.
fn forth_and_back(edited: &Value) -> String {
    let forth = changes(&plain_widget(), edited);
    let back = changes(edited, &plain_widget());
    format!("forth: {forth}back: {back}")
}

/// Returns the plain Widget with this key set in `spec.names`.
fn with_name(key: &str, value: Value) -> Value {
    let mut crd = plain_widget();
    crd["spec"]["names"][key] = value;
    crd
}

/// Returns the plain Widget with this key set in its version.
fn with_version_key(key: &str, value: Value) -> Value {
    let mut crd = plain_widget();
    crd["spec"]["versions"][0][key] = value;
    crd
}

fn with_a_second_version() -> Value {
    let mut crd = plain_widget();
    let versions = crd["spec"]["versions"].as_array_mut().unwrap();
    versions.push(json!({
        "name": "v2",
        "served": true,
        "storage": false,
        "schema": {"openAPIV3Schema": {"type": "object"}},
    }));
    crd
}

#[test]
fn another_scope_is_breaking() {
    let mut crd = plain_widget();
    crd["spec"]["scope"] = json!("Cluster");

    assert_snapshot!(forth_and_back(&crd), @"
    forth: breaking scope-changed Widget: scope changed from Namespaced to Cluster
    back: breaking scope-changed Widget: scope changed from Cluster to Namespaced
    ");
}

#[test]
fn another_plural_is_breaking() {
    let crd = with_name("plural", json!("widgetz"));

    assert_snapshot!(forth_and_back(&crd), @"
    forth: breaking plural-changed Widget: plural changed from widgets to widgetz
    back: breaking plural-changed Widget: plural changed from widgetz to widgets
    ");
}

#[test]
fn another_singular_is_risky() {
    let crd = with_name("singular", json!("w"));

    assert_snapshot!(forth_and_back(&crd), @"
    forth: risky singular-changed Widget: singular changed from widget to w
    back: risky singular-changed Widget: singular changed from w to widget
    ");
}

#[test]
fn a_short_name_is_safe_to_add_and_risky_to_remove() {
    let crd = with_name("shortNames", json!(["w"]));

    assert_snapshot!(forth_and_back(&crd), @"
    forth: compatible short-name-added Widget: short name added: w
    back: risky short-name-removed Widget: short name removed: w
    ");
}

#[test]
fn a_category_is_safe_to_add_and_risky_to_remove() {
    let crd = with_name("categories", json!(["all"]));

    assert_snapshot!(forth_and_back(&crd), @"
    forth: compatible category-added Widget: category added: all
    back: risky category-removed Widget: category removed: all
    ");
}

#[test]
fn a_version_that_is_no_longer_served_is_breaking() {
    let crd = with_version_key("served", json!(false));

    assert_snapshot!(forth_and_back(&crd), @"
    forth: breaking version-unserved Widget v1: no longer served
    back: compatible version-served Widget v1: now served
    ");
}

#[test]
fn deprecating_a_version_changes_only_the_documentation() {
    let crd = with_version_key("deprecated", json!(true));

    assert_snapshot!(forth_and_back(&crd), @"
    forth: docs deprecated Widget v1: now deprecated
    back: docs undeprecated Widget v1: no longer deprecated
    ");
}

#[test]
fn a_subresource_is_risky_to_add_or_remove() {
    let crd = with_version_key("subresources", json!({"status": {}}));

    assert_snapshot!(forth_and_back(&crd), @"
    forth: risky subresource-changed Widget v1: status subresource added
    back: risky subresource-changed Widget v1: status subresource removed
    ");
}

#[test]
fn a_selectable_field_is_safe_to_add_and_risky_to_remove() {
    let crd = with_version_key("selectableFields", json!([{"jsonPath": ".a"}]));

    assert_snapshot!(forth_and_back(&crd), @"
    forth: compatible selectable-field-added Widget v1: selectable field added: .a
    back: risky selectable-field-removed Widget v1: selectable field removed: .a
    ");
}

#[test]
fn a_printer_column_is_safe_to_add_or_remove() {
    let crd = with_version_key("additionalPrinterColumns", json!([{"name": "A"}]));

    assert_snapshot!(forth_and_back(&crd), @"
    forth: compatible printer-column-changed Widget v1: printer column added: A
    back: compatible printer-column-changed Widget v1: printer column removed: A
    ");
}

#[test]
fn a_version_is_safe_to_add_and_breaking_to_remove() {
    let crd = with_a_second_version();

    assert_snapshot!(forth_and_back(&crd), @"
    forth: compatible version-added Widget v2: version added
    back: breaking version-removed Widget v2: version removed
    ");
}

#[test]
fn a_kind_is_safe_to_add_and_breaking_to_remove() {
    let crds = json!([plain_widget(), gadget()]);

    assert_snapshot!(forth_and_back(&crds), @"
    forth: compatible kind-added Gadget: kind added
    back: breaking kind-removed Gadget: kind removed
    ");
}

#[test]
fn another_storage_version_is_risky() {
    let old = with_a_second_version();
    let mut new = old.clone();
    new["spec"]["versions"][0]["storage"] = json!(false);
    new["spec"]["versions"][1]["storage"] = json!(true);

    assert_snapshot!(
        changes(&old, &new),
        @"risky storage-version-changed Widget: storage version changed from v1 to v2"
    );
}

fn widget_in_the_old_format() -> Value {
    let mut crd = plain_widget();
    crd["apiVersion"] = json!("apiextensions.k8s.io/v1beta1");
    crd["spec"]["validation"] = crd["spec"]["versions"][0]["schema"].take();
    crd
}

#[test]
fn moving_to_crd_v1_is_breaking_if_pruning_starts() {
    let old = widget_in_the_old_format();

    assert_snapshot!(
        changes(&old, &plain_widget()),
        @"breaking pruning-started Widget v1: unknown fields are now pruned"
    );
}

#[test]
fn moving_to_crd_v1_is_no_change_if_fields_were_pruned_already() {
    let mut old = widget_in_the_old_format();
    old["spec"]["preserveUnknownFields"] = json!(false);

    assert_eq!(changes(&old, &plain_widget()), "");
}

#[test]
fn a_schema_that_goes_loses_its_descriptions() {
    let bare = with_version_key("schema", Value::Null);

    assert_snapshot!(changes(&plain_widget(), &bare), @"
    risky schema-removed Widget v1: schema removed
    docs description-lost Widget v1: description lost
    docs description-lost Widget v1 spec: description lost
    docs description-lost Widget v1 spec.size: description lost
    ");
}

#[test]
fn a_first_schema_is_breaking() {
    let bare = with_version_key("schema", Value::Null);

    assert_snapshot!(
        changes(&bare, &plain_widget()),
        @"breaking schema-added Widget v1: schema added"
    );
}

fn with_columns_named_age(paths: &[&str]) -> Value {
    let columns = paths
        .iter()
        .map(|path| json!({"name": "Age", "type": "string", "jsonPath": path}))
        .collect();
    with_version_key("additionalPrinterColumns", columns)
}

#[test]
fn columns_of_one_name_do_not_differ_from_themselves() {
    let crd = with_columns_named_age(&[".a", ".b"]);

    assert_eq!(changes(&crd, &crd), "");
}

#[test]
fn a_change_to_one_of_two_columns_of_one_name_is_reported_once() {
    let both = with_columns_named_age(&[".a", ".b"]);

    assert_snapshot!(
        changes(&both, &with_columns_named_age(&[".a", ".c"])),
        @"compatible printer-column-changed Widget v1: printer column Age changed"
    );
    assert_snapshot!(
        changes(&both, &with_columns_named_age(&[".b"])),
        @"compatible printer-column-changed Widget v1: printer column removed: Age"
    );
}
