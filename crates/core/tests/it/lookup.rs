//! How the kind, version and field that someone typed are found.

use insta::assert_snapshot;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Catalog, FieldPath, lookup};

use crate::support::{case, sample_crds};

/// Returns the kind, version and field that were found, or else the error.
fn look_up(catalog: &Catalog, typed: &str, version: Option<&str>) -> String {
    find(catalog, typed, version).unwrap_or_else(|error| error.to_string())
}

fn find(catalog: &Catalog, typed: &str, version: Option<&str>) -> Result<String, Diagnostic> {
    let names = FieldPath::split(typed);
    let found = lookup::kind(catalog, &names, None)?;
    let version = lookup::version(found.kind, version)?;
    lookup::check_field(found.kind, version, found.path)?;

    let path = FieldPath::from_names(found.path);
    Ok(format!("{} {} {path}", found.kind.name, version.name))
}

#[test]
fn a_kind_goes_by_any_of_its_names() {
    let catalog = sample_crds();

    for name in [
        "BackupPlan",
        "backupplan",
        "BACKUPPLANS",
        "bp",
        "backupplans.backup.example.com",
    ] {
        let found = look_up(&catalog, &format!("{name}.spec.target"), None);

        assert_eq!(found, "BackupPlan v1 spec.target", "{name}");
    }
}

#[test]
fn the_stable_version_is_the_default() {
    let catalog = sample_crds();

    assert_eq!(look_up(&catalog, "bp.spec", None), "BackupPlan v1 spec");
    assert_eq!(
        look_up(&catalog, "bp.spec", Some("v1beta1")),
        "BackupPlan v1beta1 spec"
    );
}

#[test]
fn a_misspelt_kind_gets_a_suggestion() {
    assert_snapshot!(look_up(&sample_crds(), "backuplan", None), @"
    error: no kind is named `backuplan`
      help: did you mean `BackupPlan`?
    ");
}

#[test]
fn both_kinds_of_one_name_are_offered() {
    let catalog = case("names-same-kind-two-groups.yaml");

    assert_snapshot!(look_up(&catalog, "bucket", None), @"
    error: `bucket` names more than one kind
      help: name one of: buckets.rate.example.com, buckets.store.example.com
    ");
}

#[test]
fn a_misspelt_field_gets_a_suggestion() {
    assert_snapshot!(look_up(&sample_crds(), "bp.spec.shedule", None), @"
    error: BackupPlan v1 has no field `spec.shedule`
      help: did you mean `schedule`?
    ");
}

#[test]
fn a_field_at_the_wrong_level_gets_its_path() {
    assert_snapshot!(look_up(&sample_crds(), "bp.schedule", None), @"
    error: BackupPlan v1 has no field `schedule`
      help: did you mean `spec.schedule`?
    ");
}

#[test]
fn a_field_of_another_version_gets_that_version() {
    assert_snapshot!(look_up(&sample_crds(), "bp.spec.paused", None), @"
    error: BackupPlan v1 has no field `spec.paused`
      help: backup.example.com/v1beta1 has it
    ");
}

#[test]
fn an_unknown_version_gets_the_known_ones() {
    assert_snapshot!(look_up(&sample_crds(), "bp", Some("v9")), @"
    error: BackupPlan has no version `v9`
      help: it has v1, v1beta1, v1alpha1
    ");
}
