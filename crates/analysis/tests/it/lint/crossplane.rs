//! XRDs, and the manifests of the kinds that Crossplane makes of them.

use insta::assert_snapshot;
use serde_json::json;

use crdbook_testing::{catalog_of, parse_yaml, read};

use crate::support::findings::{findings, report};
use crate::support::manifests::findings_in;
use crate::support::{catalog, composite};

/// Judges an App with this body, by an XRD of this API version that declares no fields.
fn findings_in_app(api_version: &str, body: &str) -> String {
    let catalog = catalog(&composite(api_version, json!({})));
    let header = "apiVersion: example.com/v1\nkind: App\nmetadata: {name: a}";
    let app = parse_yaml(&format!("{header}\n{body}")).remove(0);
    report(&findings_in(&catalog, &app), &[])
}

#[test]
fn crossplanes_own_fields_stand_where_the_xrds_format_puts_them() {
    let nested = "spec: {crossplane: {compositionRef: {name: a}}}";
    let direct = "spec: {compositionRef: {name: a}}";
    let nameless = "spec: {crossplane: {compositionRef: {}}}";

    assert_eq!(findings_in_app("v2", nested), "");
    assert_eq!(findings_in_app("v1", direct), "");

    assert_snapshot!(findings_in_app("v2", direct), @"
    error invalid-example App v1 spec
      in this App, `spec.compositionRef` is not a field of the schema
      help: `crossplane` has a field `compositionRef`; move it there
    ");
    assert_snapshot!(findings_in_app("v1", nested), @"
    error invalid-example App v1 spec
      in this App, `spec.crossplane` is not a field of the schema
      help: Crossplane adds `spec`, and its manual describes that
    ");
    assert_snapshot!(findings_in_app("v2", nameless), @"
    error invalid-example App v1 spec.crossplane.compositionRef.name
      in this App, `spec.crossplane.compositionRef.name` is required
      help: Crossplane adds `spec.crossplane.compositionRef.name`, and its manual describes that
    ");
}

#[test]
fn a_composite_needs_a_spec_and_may_have_a_status_even_if_its_xrd_has_neither() {
    assert_eq!(
        findings_in_app("v2", "spec: {}\nstatus: {conditions: []}"),
        ""
    );

    assert_snapshot!(findings_in_app("v2", ""), @"
    error invalid-example App v1 spec
      in this App, `spec` is required
      help: Crossplane adds `spec`, and its manual describes that
    ");
}

#[test]
fn an_xrd_needs_no_type_that_crossplane_supplies_and_its_rules_see_the_added_fields() {
    let rules = json!([{"rule": "has(self.crossplane)"}]);
    let spec = json!({"spec": {"description": "The spec.", "x-kubernetes-validations": rules}});

    assert_eq!(findings(&composite("v2", spec.clone())), "");
    assert_snapshot!(findings(&composite("v1", spec)), @"
    error invalid-rule App v1 spec
      `spec` of App v1 has a rule that names the unknown field `crossplane`
      at crds/widget.yaml:20:15: - rule: has(self.crossplane)
      help: declare the field, or move the rule to the object that has it
    ");
}

#[test]
fn an_xrd_of_which_crossplane_can_make_no_crd_is_an_error() {
    let mut misnamed = composite("v2", json!({}));
    misnamed["metadata"]["name"] = json!("app.example.com");
    let mut unstored = composite("v2", json!({}));
    unstored["spec"]["versions"][0]["referenceable"] = json!(false);
    let mut with_claim = composite("v2", json!({}));
    with_claim["spec"]["claimNames"] = json!({"kind": "Claim", "plural": "claims"});
    let mut with_clash = composite("v1", json!({}));
    with_clash["spec"]["claimNames"] = json!({"kind": "Claim", "plural": "apps"});

    assert_snapshot!(findings(&misnamed), @"
    error invalid-definition App
      App cannot be installed: `metadata.name` must be the plural, a dot and the group
      at crds/widget.yaml:4:9: name: app.example.com
      help: name it `apps.example.com`
    ");
    assert_snapshot!(findings(&unstored), @"
    error invalid-definition App
      App cannot be installed: no version is the storage version
      at crds/widget.yaml:10:3: versions:
      help: give exactly one version `referenceable: true`
    ");
    assert_snapshot!(findings(&with_claim), @"
    error invalid-definition App
      App cannot be installed: only an XRD with the scope `LegacyCluster` can have a claim
      at crds/widget.yaml:6:3: claimNames:
      help: remove `claimNames`, or use apiextensions.crossplane.io/v1 without a `scope`
    ");
    assert_snapshot!(findings(&with_clash), @"
    error invalid-definition App
      App cannot be installed: the claim has the `plural` of its composite resource
      at crds/widget.yaml:6:3: claimNames:
      help: give the claim names of its own
    ");
}

#[test]
fn the_help_for_a_field_that_crossplane_adds_does_not_lead_to_explain() {
    let found = findings_in_app("v2", "spec: {crossplane: {compositionRef: 1}}");

    assert_snapshot!(found, @"
    error invalid-example App v1 spec.crossplane.compositionRef
      in this App, `spec.crossplane.compositionRef` must be of type object, not integer
      help: Crossplane adds `spec.crossplane.compositionRef`, and its manual describes that
    ");
}

#[test]
fn a_claim_may_set_the_fields_that_crossplane_adds() {
    let catalog = catalog_of(&read("tests/cases/versions-xrd-claim.yaml"));
    let claim = json!({
        "apiVersion": "platform.example.com/v1alpha1",
        "kind": "Queue",
        "metadata": {"name": "a"},
        "spec": {"depth": 1, "compositionRef": {"name": "b"}, "other": 1},
    });

    assert_snapshot!(report(&findings_in(&catalog, &claim), &[]), @"
    error invalid-example Queue v1alpha1 spec
      in this Queue, `spec.other` is not a field of the schema
      help: see `crdbook explain queue.spec`
    ");
}
