//! Links to the types that a project takes from Kubernetes and from other modules.

use serde_json::json;

use crate::support::{
    GO_FILE, PAGE, Sandbox, assert_has, assert_lacks, go_file, label_selector, object,
    with_backticks, with_go,
};

const DECLARATIONS: &str = r#"
type WidgetSpec struct {
	Issuer   certs.IssuerRef      'json:"issuer"'
	Selector metav1.LabelSelector 'json:"selector"'
}
"#;

/// Returns a project with a type of another module and one of Kubernetes, and these `links`.
fn with_links(links: &str) -> Sandbox {
    let fields = json!({
        "issuer": object(json!({"issuerName": {"type": "string"}})),
        "selector": label_selector(),
    });

    let sandbox = with_go(fields, "");
    let import = "import (\n\tcerts \"example.org/certs/apis/meta/v2\"";
    sandbox.write(GO_FILE, go_file(DECLARATIONS).replace("import (", import));
    let config = format!("sources: crds\ngo: {{sources: api}}\nlinks:\n  {links}\n");
    sandbox.write("crdbook.yaml", config);
    sandbox
}

/// Returns api.md in both layouts, the AsciiDoc, and the kind's page.
fn all_outputs(sandbox: &Sandbox) -> [String; 4] {
    sandbox.ok("build");
    [
        sandbox.ok("markdown -o -").stdout,
        sandbox.ok("markdown -o - --layout types").stdout,
        sandbox.ok("markdown -o - --flavor asciidoc").stdout,
        sandbox.read(PAGE).replace("&#x2F;", "/"),
    ]
}

#[test]
fn a_pattern_covers_a_package_and_those_below_it() {
    let sandbox = with_links(
        "example.org/certs: https://example.org/{package}/{group}/{version}#{type}-{lowerType}",
    );

    let address = "https://example.org/example.org/certs/apis/meta/v2/meta/v2#IssuerRef-issuerref";
    for output in all_outputs(&sandbox) {
        assert_has(&output, &[address]);
    }
}

#[test]
fn a_type_goes_before_its_package() {
    let sandbox = with_links(
        "example.org/certs: https://example.org/package\n  \
         example.org/certs/apis/meta/v2.IssuerRef: https://example.org/type",
    );

    for output in all_outputs(&sandbox) {
        assert_has(&output, &["https://example.org/type"]);
        assert_lacks(&output, &["https://example.org/package"]);
    }
}

#[test]
fn the_kubernetes_reference_can_be_pinned_to_a_version_that_ends_in_zero() {
    for output in all_outputs(&with_links("kubernetes: 1.30")) {
        assert_has(&output, &["/kubernetes-api/v1.30/#labelselector-v1-meta"]);
        assert_lacks(&output, &["/latest/"]);
    }
}

#[test]
fn a_faulty_entry_is_refused_at_its_line() {
    for (entry, cause) in [
        ("kubernetes: newest", "a version such as 1.34"),
        ("example.org/certs: javascript:alert(1)", "http or https"),
        ("example.org/certs: https://example.org/{name}", "{type}"),
        ("example.org/*: https://example.org/", "an import path"),
    ] {
        with_links(entry).refuses("markdown", &["crdbook.yaml:4", cause]);
    }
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
    let sandbox = with_links("kubernetes: 1.34");
    let import = "import (\n\tcerts \"example.org/certs/apis/meta/v2\"";
    sandbox.write(GO_FILE, go_file(declarations).replace("import (", import));
    sandbox.write(
        "vendor/example.org/certs/apis/meta/v2/types.go",
        with_backticks(vendored),
    );

    sandbox
        .ok("markdown -o - --go .")
        .prints(&["IssuerName names who signs."]);
}

#[test]
fn any_go_type_of_kubernetes_is_a_link() {
    let sandbox = with_go(
        json!({
            "policy": {"type": "string"},
            "service": object(json!({"spec": {"type": "object"}})),
        }),
        r#"type WidgetSpec struct {
            Policy corev1.PullPolicy 'json:"policy"'
            Service corev1.Service 'json:"service"'
        }"#,
    );

    for layout in ["paths", "types"] {
        sandbox
            .ok(&format!("markdown -o - --layout {layout}"))
            .prints(&[
                "(https://pkg.go.dev/k8s.io/api/core/v1#PullPolicy)",
                "(https://pkg.go.dev/k8s.io/api/core/v1#Service)",
            ]);
    }
}
