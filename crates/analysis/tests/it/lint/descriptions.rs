//! Descriptions that are missing, are scaffolding, or make a CRD too large.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_testing::{object, plain_widget, read, spec_schema, undescribed, widget};

use crate::support::findings::{findings, inspected, lint_all};

#[test]
fn a_described_crd_passes() {
    assert_eq!(findings(&plain_widget()), "");
}

#[test]
fn a_kind_a_section_and_a_field_each_need_a_description() {
    assert_snapshot!(findings(&undescribed()), @"
    error undescribed-kind Widget v1
      Widget v1 has no description, so `kubectl explain` prints <empty>
      at crds/widget.yaml:14:7: openAPIV3Schema:
      help: add a `description` key under `openAPIV3Schema`, beside its `type`
    error undescribed-section Widget v1 spec
      `spec` of Widget v1 has no description
      at crds/widget.yaml:17:11: spec:
      help: add a `description` key under `spec`, beside its `type`
    warning undescribed-field Widget v1 spec.size
      `spec.size` of Widget v1 has no description, only a title, which kubectl does not show
      at crds/widget.yaml:23:15: size:
      help: add a `description` key under `size`, beside its `type`
    ");
}

#[test]
fn findings_in_a_generated_crd_point_to_the_go_source() {
    let mut crd = undescribed();
    crd["metadata"]["annotations"] = json!({"controller-gen.kubebuilder.io/version": "v0.19.0"});

    assert_snapshot!(findings(&crd), @r#"
    error undescribed-kind Widget v1
      Widget v1 has no description, so `kubectl explain` prints <empty>
      at crds/widget.yaml:16:7: openAPIV3Schema:
      help: controller-gen wrote this file: put a doc comment above `type Widget struct`
    error undescribed-section Widget v1 spec
      `spec` of Widget v1 has no description
      at crds/widget.yaml:19:11: spec:
      help: controller-gen wrote this file: put a doc comment above the Go field tagged `json:"spec"`
    warning undescribed-field Widget v1 spec.size
      `spec.size` of Widget v1 has no description, only a title, which kubectl does not show
      at crds/widget.yaml:25:15: size:
      help: controller-gen wrote this file: put a doc comment above the Go field tagged `json:"size"`
    "#);
}

#[test]
fn a_repeated_structure_is_reported_once() {
    let endpoint = json!({
        "type": "object",
        "description": "An end.",
        "properties": {"host": {"type": "string"}},
    });
    let crd = widget(json!({"a": endpoint, "b": endpoint, "c": endpoint}));

    assert_snapshot!(findings(&crd), @"
    warning undescribed-field Widget v1 spec.a.host (3 times)
      `spec.a.host` of Widget v1 has no description (the same in 2 more places)
      at crds/widget.yaml:23:19: host:
      help: add a `description` key under `host`, beside its `type`
    ");
}

#[test]
fn a_crd_without_any_description_gets_one_finding_for_all_its_fields() {
    let fields = (0..50)
        .map(|number| (format!("f{number}"), json!({"type": "string"})))
        .collect();
    let mut crd = undescribed();
    *spec_schema(&mut crd) = object(fields);

    assert_snapshot!(findings(&crd), @"
    error undescribed-kind Widget v1
      Widget v1 has no description, so `kubectl explain` prints <empty>
      at crds/widget.yaml:14:7: openAPIV3Schema:
      help: add a `description` key under `openAPIV3Schema`, beside its `type`
    error undescribed-section Widget v1 spec
      `spec` of Widget v1 has no description
      at crds/widget.yaml:17:11: spec:
      help: add a `description` key under `spec`, beside its `type`
    warning undescribed-field Widget v1 spec.f0 (50 times)
      none of the 50 fields of Widget has a description, starting with `spec.f0`
      at crds/widget.yaml:19:15: f0:
      help: add a `description` key under `f0`, beside its `type`
    ");
}

/// Returns a Widget whose field `spec.foo` has this description.
fn with_description(words: &str) -> Value {
    widget(json!({"foo": {"type": "string", "description": words}}))
}

#[test]
fn scaffolding_is_found() {
    let crd = with_description("Foo is an example field of Widget.");

    assert_snapshot!(findings(&crd), @r#"
    warning placeholder-description Widget v1 spec.foo
      the description of `spec.foo` of Widget v1 is unfinished: it says "Foo is an example field"
      at crds/widget.yaml:20:15: foo:
      help: replace the note with what the field does
    "#);
}

#[test]
fn a_crd_too_large_for_apply_gets_the_ways_out() {
    let crd = with_description(&"word ".repeat(53_000));

    assert_snapshot!(findings(&crd), @"
    warning too-large-for-apply Widget
      Widget takes 265,539 bytes, but client-side `kubectl apply` allows 262,144; descriptions are 99% of it
      at crds/widget.yaml:1:1: apiVersion: apiextensions.k8s.io/v1
      help: install it with `kubectl apply --server-side` or `kubectl create`, or ship the output of `crdbook strip --fit`
    ");
}

#[test]
fn a_crd_too_large_to_store_is_found() {
    let crd = with_description(&"word ".repeat(320_000));

    assert_snapshot!(findings(&crd), @"
    error too-large-to-store Widget
      Widget takes 1,600,473 bytes, but etcd by default stores 1,572,864; descriptions are 99% of it
      at crds/widget.yaml:1:1: apiVersion: apiextensions.k8s.io/v1
      help: ship the output of `crdbook strip --keep-depth 3`, retire old versions, or make large embedded types free-form
    warning too-large-for-apply Widget
      Widget takes 1,600,539 bytes, but client-side `kubectl apply` allows 262,144; descriptions are 99% of it
      at crds/widget.yaml:1:1: apiVersion: apiextensions.k8s.io/v1
      help: install it with `kubectl apply --server-side` or `kubectl create`, or ship the output of `crdbook strip --fit`
    ");
}

/// Returns the path of each finding of this rule in `text-markers.yaml`.
fn paths_that_break(rule: &str) -> Vec<String> {
    let catalog = inspected(&read("tests/cases/text-markers.yaml"));

    let findings = lint_all(&catalog, "{}").into_iter();
    findings
        .filter(|finding| finding.rule == rule)
        .map(|finding| finding.path.as_str().to_owned())
        .collect()
}

#[test]
fn a_marker_or_a_blank_is_no_description() {
    let paths = paths_that_break("undescribed-field");

    assert_eq!(paths, ["spec.onlyMarker", "spec.blank", "spec.missing"]);
}

#[test]
fn a_note_for_later_is_a_placeholder() {
    assert_eq!(paths_that_break("placeholder-description"), ["spec.later"]);
}
