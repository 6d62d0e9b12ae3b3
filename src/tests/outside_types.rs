//! Links to the types that a project takes from Kubernetes and from other modules.

use std::collections::BTreeSet;

use crdbook_testing::output::{Entries, captures};
use crdbook_testing::{GO_FILE, go_file, label_selector, object, with_backticks};
use insta::assert_snapshot;
use serde_json::json;

use crate::reference::tests::markdown_of;
use crate::site::tests::{PAGE, site_of, text_at};
use crate::test_project::TestProject;

const DECLARATIONS: &str = r#"
type WidgetSpec struct {
	Issuer   certs.IssuerRef      'json:"issuer"'
	Selector metav1.LabelSelector 'json:"selector"'
}
"#;

/// Returns a project with a type of another module and one of Kubernetes, and these `links`.
fn with_links(links: &str) -> TestProject {
    let fields = json!({
        "issuer": object(json!({"issuerName": {"type": "string"}})),
        "selector": label_selector(),
    });

    let project = TestProject::with_go(fields, "");
    let import = "import (\n\tcerts \"example.org/certs/apis/meta/v2\"";
    project.write(GO_FILE, &go_file(DECLARATIONS).replace("import (", import));
    let config = format!("sources: crds\ngo: {{sources: api}}\nlinks:\n  {links}\n");
    project.configure(&config);
    project
}

/// Lists the web addresses in both layouts of api.md, the AsciiDoc and the page. All must agree.
#[track_caller]
fn addresses(project: &TestProject) -> String {
    let in_markdown = addresses_in(&markdown_of(project, ""));
    for other in [
        markdown_of(project, "layout: types"),
        markdown_of(project, "flavor: asciidoc"),
        text_at(&site_of(project), PAGE).replace("&#x2F;", "/"),
    ] {
        assert_eq!(addresses_in(&other), in_markdown);
    }
    in_markdown
}

fn addresses_in(text: &str) -> String {
    let distinct = BTreeSet::from_iter(captures(r#"(https://[^\s"+)\[]+)"#, text));
    Vec::from_iter(distinct).join("\n")
}

#[test]
fn a_pattern_covers_a_package_and_those_below_it() {
    let project = with_links(
        "example.org/certs: https://example.org/{package}/{group}/{version}#{type}-{lowerType}",
    );

    assert_snapshot!(addresses(&project), @"
    https://example.org/example.org/certs/apis/meta/v2/meta/v2#IssuerRef-issuerref
    https://kubernetes.io/docs/reference/generated/kubernetes-api/latest/#labelselector-v1-meta
    https://kubernetes.io/docs/reference/generated/kubernetes-api/latest/#objectmeta-v1-meta
    ");
}

#[test]
fn a_type_goes_before_its_package() {
    let project = with_links(
        "example.org/certs: https://example.org/package\n  \
         example.org/certs/apis/meta/v2.IssuerRef: https://example.org/type",
    );

    assert_snapshot!(addresses(&project), @"
    https://example.org/type
    https://kubernetes.io/docs/reference/generated/kubernetes-api/latest/#labelselector-v1-meta
    https://kubernetes.io/docs/reference/generated/kubernetes-api/latest/#objectmeta-v1-meta
    ");
}

#[test]
fn the_kubernetes_reference_can_be_pinned_to_a_version_that_ends_in_zero() {
    assert_snapshot!(addresses(&with_links("kubernetes: 1.30")), @"
    https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.30/#labelselector-v1-meta
    https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.30/#objectmeta-v1-meta
    ");
}

#[test]
fn a_type_that_is_declared_as_a_vendored_one_has_its_comments() {
    let declarations = r#"
        type WidgetSpec struct { Issuer Issuer 'json:"issuer"' }
        type Issuer certs.IssuerRef
    "#;
    let vendored = r#"package v2
        type IssuerRef struct {
            // IssuerName names who signs.
            IssuerName string 'json:"issuerName"'
        }
    "#;
    let project = with_links("kubernetes: 1.34");
    let import = "import (\n\tcerts \"example.org/certs/apis/meta/v2\"";
    project.write(GO_FILE, &go_file(declarations).replace("import (", import));
    project.write(
        "vendor/example.org/certs/apis/meta/v2/types.go",
        &with_backticks(vendored),
    );
    project.configure("sources: crds\ngo: {sources: .}");

    let entries = Entries::read(&markdown_of(&project, ""));

    assert_snapshot!(entries.row("Widget v1: spec.issuer", "issuerName"), @"issuerName string IssuerName names who signs.");
}

#[test]
fn any_go_type_of_kubernetes_is_a_link() {
    let project = TestProject::with_go(
        json!({
            "policy": {"type": "string"},
            "service": object(json!({"spec": {"type": "object"}})),
        }),
        r#"type WidgetSpec struct {
            Policy corev1.PullPolicy 'json:"policy"'
            Service corev1.Service 'json:"service"'
        }"#,
    );

    let by_paths = addresses_in(&markdown_of(&project, "layout: paths"));
    let by_types = addresses_in(&markdown_of(&project, "layout: types"));

    assert_snapshot!(by_paths, @"
    https://kubernetes.io/docs/reference/generated/kubernetes-api/latest/#objectmeta-v1-meta
    https://pkg.go.dev/k8s.io/api/core/v1#PullPolicy
    https://pkg.go.dev/k8s.io/api/core/v1#Service
    ");
    assert_eq!(by_types, by_paths);
}
