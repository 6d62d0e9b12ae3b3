//! A definition with a slip in it gets a message, and a real patch stays quiet.

use crate::support::{Sandbox, assert_lacks, gadget, plain_widget, yaml};

const HEADER: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
";
const BODY: &str = "\
spec:
  group: example.com
  names:
    kind: Widget
    plural: widgets
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
";
const CONVERSION: &str = "spec:\n  conversion:\n    strategy: Webhook\n";

/// Returns a folder with a sound Gadget, and this text as `crds/widget.yaml`.
fn beside_a_gadget(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("crds/gadget.yaml", yaml(&gadget()));
    sandbox.write("crds/widget.yaml", text);
    sandbox
}

#[track_caller]
fn assert_reported(text: &str, line: usize, cause: &str) {
    let sandbox = beside_a_gadget(text);
    let place = format!("crds/widget.yaml:{line}:");
    for command in ["build", "lint", "markdown"] {
        sandbox.refuses(command, &[&place, cause, "help:"]);
    }
}

fn with_typo(right: &str, wrong: &str) -> String {
    format!("{HEADER}{BODY}").replacen(right, wrong, 1)
}

#[test]
fn a_misspelt_key_is_named() {
    assert_reported(
        &with_typo("spec:", "spce:"),
        5,
        "`spce` where `spec` belongs",
    );
    assert_reported(
        &with_typo("spec:", "Spec:"),
        5,
        "`Spec` where `spec` belongs",
    );
    assert_reported(
        &with_typo("  group:", "  grup:"),
        6,
        "`grup` where `group` belongs",
    );
    assert_reported(
        &with_typo("  names:", "  name:"),
        7,
        "`name` where `names` belongs",
    );
    assert_reported(
        &with_typo("  versions:", "  versoins:"),
        11,
        "`versoins` where `versions` belongs",
    );
    assert_reported(
        &with_typo("kind: Custom", "knid: Custom"),
        2,
        "`knid` where `kind` belongs",
    );
}

#[test]
fn a_misspelt_kind_or_api_version_is_named() {
    assert_reported(
        &with_typo("Definition", "Defintion"),
        2,
        "its `kind` is `CustomResourceDefintion`",
    );
    assert_reported(
        &with_typo("CustomResourceDefinition", "CRD"),
        2,
        "its `kind` is `CRD`",
    );
    assert_reported(
        &with_typo("apiextensions", "apiextentions"),
        1,
        "write `apiVersion: apiextensions.k8s.io/v1`",
    );
    assert_reported(
        &with_typo("apiextensions.k8s.io/v1", "v1"),
        1,
        "its `apiVersion` is `v1`",
    );
}

#[test]
fn an_indented_spec_is_named() {
    let indented_body: String = BODY.lines().map(|line| format!("  {line}\n")).collect();

    assert_reported(
        &format!("{HEADER}{indented_body}"),
        5,
        "its `spec` inside `metadata`",
    );
    assert_reported(
        &with_typo("spec:", "  spec:"),
        5,
        "its `spec` inside `metadata`",
    );
}

#[test]
fn a_missing_spec_is_named() {
    assert_reported(
        &with_typo("spec:\n", ""),
        5,
        "inside `metadata`, not inside `spec`",
    );
    assert_reported(HEADER, 1, "has no `spec`");
}

#[test]
fn a_name_that_only_holds_the_letters_of_patch_is_no_patch() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(
        "crds/dispatchers.yaml",
        HEADER.replace("widgets", "dispatchers") + "  labels: {a: b}\n",
    );

    sandbox.refuses("build", &["crds/dispatchers.yaml:1:", "has no `spec`"]);
}

#[test]
fn a_syntax_error_beside_a_misspelt_kind_is_named() {
    let text = yaml(&plain_widget())
        .replace("Definition", "Defintion")
        .replace("  scope", "\tscope");

    beside_a_gadget(&text).refuses("build", &["crds/widget.yaml:", "invalid YAML"]);
}

#[test]
fn a_misspelt_optional_key_fails_lint() {
    for (right, wrong) in [
        ("scope", "scpoe"),
        ("served", "serve"),
        ("metadata", "metdata"),
    ] {
        let sandbox = beside_a_gadget(&yaml(&plain_widget()).replacen(right, wrong, 1));
        let words = [
            format!("unknown key `{wrong}`"),
            format!("did you mean `{right}`"),
        ];

        sandbox.ok("build").says(&[&words[0], &words[1]]);
        sandbox.run("lint").exits(1).prints(&[&words[0], &words[1]]);
    }
}

#[test]
fn a_slip_in_what_helm_rendered_names_the_template() {
    let rendered = format!(
        "---\n# Source: op/templates/widget.yaml\n{}",
        with_typo("spec:", "spce:")
    );

    beside_a_gadget(&rendered).refuses("build", &["from op/templates/widget.yaml"]);
}

#[test]
fn a_test_that_names_another_projects_crd_fails_nothing() {
    let reference = HEADER.replace("widgets.example.com", "certificates.cert-manager.io");

    beside_a_gadget(&reference)
        .ok("build")
        .says(&["warning", "excludeFiles"]);
    for rest in [
        "status: {acceptedNames: {kind: Certificate}}\n",
        "$patch: delete\n",
    ] {
        assert_lacks(
            &beside_a_gadget(&format!("{reference}{rest}"))
                .ok("build")
                .stderr,
            &["warning"],
        );
    }
}

#[test]
fn a_slip_leaves_the_kinds_pages_in_place() {
    let sandbox = beside_a_gadget(&yaml(&plain_widget()));
    sandbox.ok("build");
    let before = sandbox.files("site");

    sandbox.write("crds/widget.yaml", with_typo("spec:", "spce:"));
    sandbox.run("build").exits(2);

    assert!(sandbox.files("site") == before);
}

#[test]
fn a_slip_in_a_second_copy_is_only_a_warning() {
    let sandbox = beside_a_gadget(&with_typo("spec:", "spce:"));
    sandbox.write("bundle/widget.yaml", yaml(&plain_widget()));

    sandbox
        .ok("build")
        .says(&["warning", "`spce`", "for the copy in bundle/widget.yaml"]);
}

#[test]
fn a_patch_beside_its_base_is_quiet() {
    let annotation = "  annotations:\n    cert-manager.io/inject-ca-from: a/b\n";
    let versions = "spec:\n  versions:\n  - name: v1\n    served: false\n";
    for change in [CONVERSION, annotation, versions] {
        let sandbox = Sandbox::with(&plain_widget());
        sandbox.write("overlay/webhook.yaml", format!("{HEADER}{change}"));

        assert_lacks(&sandbox.ok("build").stderr, &["warning"]);
    }
}

#[test]
fn a_patch_that_a_kustomization_lists_is_quiet_without_its_base() {
    let sandbox = beside_a_gadget(&format!("{HEADER}{CONVERSION}"));
    sandbox.write("crds/kustomization.yaml", "patches:\n- path: widget.yaml\n");

    assert_lacks(&sandbox.ok("build").stderr, &["warning"]);
}

#[test]
fn what_only_mentions_a_definition_is_quiet() {
    let role = "kind: ClusterRole\nrules:\n- apiGroups: [apiextensions.k8s.io]\n";
    let composition =
        "apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nspec: {mode: Pipeline}\n";
    let name_reference =
        "nameReference:\n- kind: CustomResourceDefinition\n  group: apiextensions.k8s.io\n";
    for text in [role, composition, name_reference] {
        assert_lacks(&beside_a_gadget(text).ok("build").stderr, &["warning"]);
    }
}
