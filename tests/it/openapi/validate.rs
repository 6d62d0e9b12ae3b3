//! Manifests of built-in kinds. `tests/e2e/cluster-built-in.test.js` asks the real server too.

use super::with_swagger;
use crate::support::{plain_widget, yaml};

/// Returns each finding as its level and its message.
fn findings(manifest: &str) -> Vec<String> {
    let sandbox = with_swagger();
    sandbox.write("object.yaml", manifest);

    let report = sandbox
        .run("validate object.yaml -f swagger.json --format json")
        .json();
    let all = report["findings"].as_array().unwrap().iter();
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    all.map(|own| format!("{}: {}", text(&own["level"]), text(&own["message"])))
        .collect()
}

fn pod(spec: &str) -> String {
    format!("{{apiVersion: v1, kind: Pod, metadata: {{name: a}}, spec: {spec}}}")
}

#[test]
fn what_the_server_takes_passes_although_a_crd_with_that_schema_would_refuse_it() {
    for manifest in [
        pod("{containers: [{name: a}, {name: a}]}"),
        pod(
            "{containers: [{name: a, port: 2147483647, limits: {cpu: 0.5, storage: 2147483648, memory: 1Gi}}]}",
        ),
        pod("{containers: [{name: a, image: null, extra: {any: [1]}}], dnsPolicy: ''}"),
        "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, \
         metadata: {name: 'system:a'}, roleRef: {kind: ClusterRole, name: view}}"
            .to_owned(),
    ] {
        assert_eq!(findings(&manifest), [""; 0], "{manifest}");
    }
}

#[test]
fn what_the_server_refuses_is_an_error() {
    for (spec, fault) in [
        (
            "{containers: [{name: a, imag: b}]}",
            "`spec.containers[0].imag` is not a field of the schema",
        ),
        (
            "{containers: [{name: 1}]}",
            "`spec.containers[0].name` must be of type string, not integer",
        ),
        (
            "{containers: [{name: a, port: 2147483648}]}",
            "`spec.containers[0].port` must fit in 32 bits",
        ),
        ("{containers: null}", "`spec.containers` is required"),
        (
            "{containers: [], dnsPolicy: Some}",
            r#"`spec.dnsPolicy` must be one of "Default", "None", not "Some""#,
        ),
        (
            "{containers: [{name: a, limits: {memory: 1GB}}]}",
            r#"`spec.containers[0].limits.memory` must be a quantity such as 500m or 2Gi, not "1GB""#,
        ),
    ] {
        assert_eq!(
            findings(&pod(spec)),
            [format!("error: in this Pod, {fault}")]
        );
    }
}

#[test]
fn a_spec_that_is_left_out_lacks_its_required_fields() {
    assert_eq!(
        findings("{apiVersion: v1, kind: Pod, metadata: {name: a}}"),
        ["error: in this Pod, `spec.containers` is required"]
    );
}

#[test]
fn what_only_the_server_can_tell_is_a_warning() {
    assert_eq!(
        findings(&pod("{containers: [{name: a, imagePullPolicy: always}]}")),
        [
            "warning: in this Pod, `spec.containers[0].imagePullPolicy` must be one of \
          Always, IfNotPresent, Never in Kubernetes 1.34, not \"always\""
        ]
    );
    assert_eq!(
        findings("{apiVersion: forms/v1, kind: Form, metadata: {name: a}, body: {}}"),
        [
            "warning: in this Form, `body.title` is required by the schema, \
          though the server may do without it"
        ]
    );
}

#[test]
fn a_version_or_a_group_that_is_gone_is_an_error_and_another_projects_namesake_is_not() {
    for (api_version, kind, expected) in [
        (
            "forms/v1alpha1",
            "Form",
            &["error: Form is not served as v1alpha1"][..],
        ),
        (
            "extensions/v1beta1",
            "Form",
            &["error: Form is not served as extensions/v1beta1"],
        ),
        ("v1", "Form", &["error: Form is not served as v1"]),
        (
            "core/v1",
            "Pod",
            &["error: the core group has no name in an `apiVersion`"],
        ),
        ("v1", "Pdo", &["error: core has no kind Pdo"]),
        ("v1", "Config", &[]),
        ("sea.example.com/v1", "Pod", &[]),
    ] {
        let manifest =
            format!("{{apiVersion: {api_version}, kind: {kind}, metadata: {{name: a}}}}");
        assert_eq!(findings(&manifest), expected);
    }
}

#[test]
fn with_the_key_kubernetes_a_guides_built_in_manifests_are_checked_and_get_no_pages() {
    let sandbox = with_swagger();
    sandbox.write("crds/widget.yaml", yaml(&plain_widget()));
    sandbox.write(
        "docs/run.md",
        format!("# Run\n\n```yaml\n{}\n```\n", pod("{dnsPolici: None}")),
    );
    sandbox.write("crdbook.yaml", "sources: crds\nsite: {pages: docs}\n");
    sandbox.ok("validate --allow-empty").says(&["skipped 1"]);

    sandbox.write(
        "crdbook.yaml",
        "sources: crds\nkubernetes: swagger.json\nsite: {pages: docs}\n",
    );

    for command in ["validate", "lint"] {
        let run = sandbox.run(command).exits(1);
        run.prints(&["docs/run.md:4", "did you mean `dnsPolicy`?"])
            .never_mentions(&["is required"]);
    }
    sandbox.ok("build").says(&["1 kind in 1 group"]);
}
