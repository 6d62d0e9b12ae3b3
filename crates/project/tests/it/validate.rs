//! What is found in files of manifests.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_testing::{crd_of, parse_yaml, read, widget};

use crate::support::{Checked, Folder};

const HEADER: &str = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n";
const DEPLOYMENT: &str = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\n";

fn crd() -> Value {
    widget(json!({
        "size": {"type": "integer"},
        "mode": {"type": "string", "enum": ["Fast", "Safe"]},
        "podMetricsEndpoints": {"type": "array", "items": {"type": "string"}},
        "tls": {"type": "object", "required": ["key"], "properties": {"key": {"type": "string"}}},
    }))
}

fn with_spec(spec: &str) -> String {
    format!("{HEADER}spec: {spec}\n")
}

fn check(crd: &Value, text: &str) -> Checked {
    Folder::with_file("a.yaml", text).check("a.yaml", crd)
}

fn findings(text: &str) -> String {
    check(&crd(), text).findings
}

#[test]
fn the_help_says_what_was_meant() {
    assert_snapshot!(findings(&with_spec("{endpoints: []}")), @"
    error[invalid-example]: in this Widget, `spec.endpoints` is not a field of the schema
      --> a.yaml:4:8
      help: did you mean `podMetricsEndpoints`?
    ");
    assert_snapshot!(findings(&with_spec("{key: a}")), @"
    error[invalid-example]: in this Widget, `spec.key` is not a field of the schema
      --> a.yaml:4:8
      help: `tls` has a field `key`; move it there
    ");
    assert_snapshot!(findings(&with_spec("{tls: {key: a, size: 1}}")), @"
    error[invalid-example]: in this Widget, `spec.tls.size` is not a field of the schema
      --> a.yaml:4:22
      help: `size` is a field one level further out; check its indentation
    ");
    assert_snapshot!(findings(&with_spec("{mode: fast}")), @r#"
    error[invalid-example]: in this Widget, `spec.mode` must be one of "Fast", "Safe", not "fast"
      --> a.yaml:4:8
      help: did you mean `Fast`?
    "#);
    assert_snapshot!(findings(&with_spec("{mode: 1}")), @"
    error[invalid-example]: in this Widget, `spec.mode` must be of type string, not integer
      --> a.yaml:4:8
      help: put it in quotes
    ");
    assert_snapshot!(findings(&with_spec("{size: '1'}")), @"
    error[invalid-example]: in this Widget, `spec.size` must be of type integer, not string
      --> a.yaml:4:8
      help: write it without quotes
    ");
}

#[test]
fn a_field_that_is_set_already_is_not_suggested() {
    assert_snapshot!(findings(&with_spec("{size: 1, sizes: 2}")), @"
    error[invalid-example]: in this Widget, `spec.sizes` is not a field of the schema
      --> a.yaml:4:17
      help: see `crdbook explain widget.spec`
    ");
}

#[test]
fn a_header_that_is_meant_for_our_kind_is_never_skipped_in_silence() {
    let findings_for = |header| findings(&format!("{header}\nspec: {{}}"));

    assert_snapshot!(findings_for("apiVersion: example.com/v2\nkind: Widget"), @"
    error[invalid-example]: Widget is not served as v2
      --> a.yaml:1:1
      help: use example.com/v1
    ");
    assert_snapshot!(findings_for("apiVersion: example.com\nkind: Widget"), @"
    error[invalid-example]: `example.com` lacks its version
      --> a.yaml:1:1
      help: use example.com/v1
    ");
    assert_snapshot!(findings_for("apiVersion: example.com/v1\nkind: Widgit"), @"
    error[invalid-example]: example.com has no kind Widgit
      --> a.yaml:2:1
      help: did you mean `Widget`?
    ");
    assert_snapshot!(findings_for("apiVersion: v1\nkind: Widget"), @"
    error[invalid-example]: `v1` lacks its group
      --> a.yaml:1:1
      help: use example.com/v1
    ");
    assert_snapshot!(findings_for("apiVersion: apps/v1\nkind: Widget"), @"
    error[invalid-example]: apps has no kind Widget
      --> a.yaml:1:1
      help: use example.com/v1
    ");
    assert_snapshot!(findings_for("apiVersion: example.com/v1"), @"
    error[invalid-example]: this object of example.com has no `kind`
      --> a.yaml:1:1
      help: name one of the group's kinds, or add its CRD to the sources
    ");
    assert_snapshot!(findings_for("apiversion: example.com/v1\nkind: Widget"), @"
    error[invalid-example]: this Widget has no `apiVersion`
      --> a.yaml:1:1
      help: use example.com/v1
    ");
    assert_snapshot!(findings_for("apiVersion: exmaple.com/v1\nkind: Widget"), @"
    warning[doubtful-example]: this Widget is not checked, since its group is exmaple.com
      --> a.yaml:1:1
      help: use example.com/v1, unless it is another project's kind of the same name
    ");
    assert_snapshot!(findings_for("apiVersion: old.example.com/v1\nkind: Widget"), @"
    warning[doubtful-example]: this Widget is not checked, since its group is old.example.com
      --> a.yaml:1:1
      help: use example.com/v1, unless it is another project's kind of the same name
    ");
}

#[test]
fn a_version_without_its_group_is_an_error() {
    let mut crd = widget(json!({}));
    crd["spec"]["versions"][0]["name"] = json!("v2");

    assert_snapshot!(check(&crd, "apiVersion: v2\nkind: Widget\nspec: {}").findings, @"
    error[invalid-example]: `v2` lacks its group
      --> a.yaml:1:1
      help: use example.com/v2
    ");
}

#[test]
fn a_reference_to_an_object_is_no_manifest() {
    let text = "- {apiVersion: example.com/v1, kind: Widget, name: a}";

    assert_eq!(check(&crd(), text), Checked::NOTHING);
}

#[test]
fn a_kind_of_kubernetes_is_not_taken_for_our_namesake() {
    let crd = crd_of("Service", json!({"type": "object"}));
    let text = "{apiVersion: v1, kind: Service, metadata: {name: a}}";

    assert_eq!(check(&crd, text), Checked::NOTHING);
}

#[test]
fn an_object_is_not_lost_to_a_forgotten_separator() {
    assert_snapshot!(findings(&format!("{HEADER}{DEPLOYMENT}")), @"
    error[invalid-example]: this sample cannot be read: it has a second `kind`
      --> a.yaml:5:1
      help: put a line `---` between the two objects
    ");
}

#[test]
fn a_broken_manifest_is_known_as_ours_however_it_is_written() {
    assert_snapshot!(findings(r#"{"apiVersion": "example.com/v1", "kind": "Widget", "spec": ["#), @"
    error[invalid-example]: this sample cannot be read: invalid JSON: expected a value
      --> a.yaml:1:61
      help: the file is cut short
    ");
    assert_snapshot!(findings(r#"{"metadata": {}, "kind": "Widget", "apiVersion": "example.com/v1", "spec": ["#), @"
    error[invalid-example]: this sample cannot be read: invalid JSON: expected a value
      --> a.yaml:1:77
      help: the file is cut short
    ");
    assert_snapshot!(findings("apiVersion: example.com/v1\nKind: Widget\n"), @"
    error[invalid-example]: this object of example.com has no `kind`
      --> a.yaml:1:1
      help: name one of the group's kinds, or add its CRD to the sources
    ");
    assert_snapshot!(findings("{apiVersion: example.com/v1, kind: WidgetList, items: [{spec: {size: a}}]}"), @"
    error[invalid-example]: in this Widget, `metadata.name` is required
      --> a.yaml:1:56
      help: see `kubectl explain pod.metadata`, which holds for every kind
    error[invalid-example]: in this Widget, `spec.size` must be of type integer, not string
      --> a.yaml:1:64
      help: see `crdbook explain widget.spec.size`
    ");
    assert_snapshot!(findings("apiVersion: {{ .group }}\nkind: 'Widget'\n"), @"
    error[unchecked-example]: this sample cannot be read: a key must be a string, not a mapping
      --> a.yaml:1:14
      help: kubectl cannot read `{{ }}`, and the file is in no chart; check what is made of it, and list the template under `excludeFiles`
    ");
}

/// Checks the value as that of the field `spec.v`, which has this schema.
fn findings_in_value(schema: Value, value: &str) -> String {
    let crd = widget(json!({"v": schema}));
    check(&crd, &with_spec(&format!("{{v: {value}}}"))).findings
}

#[test]
fn what_kubernetes_lets_pass_for_now_is_a_warning() {
    let int32 = json!({"type": "integer", "format": "int32"});
    let short_name = json!({"type": "string", "format": "k8s-short-name"});
    let date = json!({"type": "string", "format": "date"});

    assert_snapshot!(findings_in_value(int32, "2147483648"), @"
    warning[doubtful-example]: in this Widget, `spec.v` must fit in 32 bits, which only Kubernetes after 1.34 checks
      --> a.yaml:4:8
      help: try it with `kubectl create --dry-run=server`
    ");
    assert_snapshot!(findings_in_value(short_name, "A"), @"
    warning[doubtful-example]: in this Widget, `spec.v` must have the format k8s-short-name, which only Kubernetes after 1.34 checks
      --> a.yaml:4:8
      help: try it with `kubectl create --dry-run=server`
    ");
    assert_snapshot!(findings_in_value(date, "[]"), @"
    warning[doubtful-example]: in this Widget, `spec.v` is a list, which the server lets pass, but must be of type string
      --> a.yaml:4:8
      help: try it with `kubectl create --dry-run=server`
    ");
}

#[test]
fn a_rule_that_cannot_be_evaluated_fails() {
    let rules = json!([{"rule": "isFromTheFuture(self)"}]);
    let schema = json!({"type": "integer", "x-kubernetes-validations": rules});

    assert_snapshot!(findings_in_value(schema, "1"), @"
    error[unchecked-example]: in this Widget, `spec.v` has a rule that crdbook cannot evaluate: `isFromTheFuture(self)`
      --> a.yaml:4:8
      help: try it with `kubectl create --dry-run=server`
    ");
}

#[test]
fn a_deprecated_version_gets_the_servers_warning() {
    let folder = "tests/projects/validate-deprecated-version";
    let crd = parse_yaml(&read(&format!("{folder}/crd.yaml"))).remove(0);
    let manifest = read(&format!("{folder}/repo/m.yaml"));

    assert_snapshot!(check(&crd, &manifest).findings, @"
    warning[deprecated-example]: shop.example.com/v1beta1 Widget is deprecated: use v1
      --> a.yaml:1:1
      help: use shop.example.com/v1
    ");
}
