//! A definition with a slip in it gets a message, and a real patch stays quiet.

use insta::assert_snapshot;

use crdbook_testing::{gadget, plain_widget, yaml};

use crate::support::Folder;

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
fn beside_a_gadget(text: &str) -> Folder {
    let folder = Folder::with_file("crds/gadget.yaml", yaml(&gadget()));
    folder.write("crds/widget.yaml", text);
    folder
}

fn with_typo(right: &str, wrong: &str) -> String {
    format!("{HEADER}{BODY}").replacen(right, wrong, 1)
}

#[track_caller]
fn errors_for(right: &str, wrong: &str) -> String {
    beside_a_gadget(&with_typo(right, wrong)).errors()
}

#[test]
fn a_misspelt_key_is_named() {
    assert_snapshot!(errors_for("spec:", "spce:"), @"
    error: this definition has `spce` where `spec` belongs
      --> crds/widget.yaml:5:1
      help: write `spec:`
    ");
    assert_snapshot!(errors_for("spec:", "Spec:"), @"
    error: this definition has `Spec` where `spec` belongs
      --> crds/widget.yaml:5:1
      help: write `spec:`
    ");
    assert_snapshot!(errors_for("  group:", "  grup:"), @"
    error: this definition has `grup` where `group` belongs
      --> crds/widget.yaml:6:3
      help: write `group:`
    ");
    assert_snapshot!(errors_for("  names:", "  name:"), @"
    error: this definition has `name` where `names` belongs
      --> crds/widget.yaml:7:3
      help: write `names:`
    ");
    assert_snapshot!(errors_for("  versions:", "  versoins:"), @"
    error: this definition has `versoins` where `versions` belongs
      --> crds/widget.yaml:11:3
      help: write `versions:`
    ");
    assert_snapshot!(errors_for("kind: Custom", "knid: Custom"), @"
    error: this definition has `knid` where `kind` belongs
      --> crds/widget.yaml:2:1
      help: write `kind: CustomResourceDefinition`
    ");
}

#[test]
fn a_misspelt_kind_or_api_version_is_named() {
    assert_snapshot!(errors_for("Definition", "Defintion"), @"
    error: this looks like a definition, but its `kind` is `CustomResourceDefintion`
      --> crds/widget.yaml:2:7
      help: write `kind: CustomResourceDefinition`
    ");
    assert_snapshot!(errors_for("CustomResourceDefinition", "CRD"), @"
    error: this looks like a definition, but its `kind` is `CRD`
      --> crds/widget.yaml:2:7
      help: write `kind: CustomResourceDefinition`
    ");
    assert_snapshot!(errors_for("apiextensions", "apiextentions"), @"
    error: this looks like a definition, but its `apiVersion` is `apiextentions.k8s.io/v1`
      --> crds/widget.yaml:1:13
      help: write `apiVersion: apiextensions.k8s.io/v1`
    ");
    assert_snapshot!(errors_for("apiextensions.k8s.io/v1", "v1"), @"
    error: this looks like a definition, but its `apiVersion` is `v1`
      --> crds/widget.yaml:1:13
      help: write `apiVersion: apiextensions.k8s.io/v1`
    ");
}

#[test]
fn an_indented_spec_is_named() {
    let indented_body: String = BODY.lines().map(|line| format!("  {line}\n")).collect();

    assert_snapshot!(errors_for(BODY, &indented_body), @"
    error: this definition has its `spec` inside `metadata`
      --> crds/widget.yaml:5:3
      help: indent `spec:` as far as `kind:`
    ");
    assert_snapshot!(errors_for("spec:", "  spec:"), @"
    error: this definition has its `spec` inside `metadata`
      --> crds/widget.yaml:5:3
      help: indent `spec:` as far as `kind:`
    ");
}

#[test]
fn a_missing_spec_is_named() {
    assert_snapshot!(errors_for("spec:\n", ""), @"
    error: this definition has its group, names and versions inside `metadata`, not inside `spec`
      --> crds/widget.yaml:5:3
      help: put a line `spec:` above them, indented as far as `kind:`, and indent them further
    ");
    assert_snapshot!(beside_a_gadget(HEADER).errors(), @"
    error: this definition has no `spec`
      --> crds/widget.yaml:1:1
      help: the file may be cut short or wrongly indented; if it is a patch or a test, list it under `excludeFiles`
    ");
}

#[test]
fn a_name_that_only_holds_the_letters_of_patch_is_no_patch() {
    let folder = Folder::with(&plain_widget());
    folder.write(
        "crds/dispatchers.yaml",
        HEADER.replace("widgets", "dispatchers") + "  labels: {a: b}\n",
    );

    assert_snapshot!(folder.errors(), @"
    error: this definition has no `spec`
      --> crds/dispatchers.yaml:1:1
      help: the file may be cut short or wrongly indented; if it is a patch or a test, list it under `excludeFiles`
    ");
}

/// Returns the findings of `lint` for a Widget that loads in spite of the typo.
#[track_caller]
fn findings_for(right: &str, wrong: &str) -> String {
    let folder = Folder::with_file(
        "crds/widget.yaml",
        yaml(&plain_widget()).replacen(right, wrong, 1),
    );
    folder.lint()
}

#[test]
fn a_misspelt_optional_key_fails_lint() {
    assert_snapshot!(findings_for("scope", "scpoe"), @"
    error[invalid-definition]: Widget cannot be installed: `spec.scope` is required
      --> crds/widget.yaml:5:1
      help: add `scope: Namespaced` or `scope: Cluster`
    error[not-structural]: Widget has the unknown key `scpoe`, which kubectl refuses
      --> crds/widget.yaml:10:3
      help: did you mean `scope`?
    ");
    assert_snapshot!(findings_for("served", "serve"), @"
    error[not-structural]: Widget has the unknown key `serve`, which kubectl refuses
      --> crds/widget.yaml:25:5
      help: did you mean `served`?
    ");
    assert_snapshot!(findings_for("metadata", "metdata"), @"
    error[invalid-definition]: Widget cannot be installed: `metadata.name` is required
      --> crds/widget.yaml:1:1
      help: see `kubectl explain crd.metadata`
    error[not-structural]: Widget has the unknown key `metdata`, which kubectl refuses
      --> crds/widget.yaml:3:1
      help: did you mean `metadata`?
    ");
}

#[test]
fn a_slip_in_what_helm_rendered_names_the_template() {
    let rendered = format!(
        "---\n# Source: op/templates/widget.yaml\n{}",
        with_typo("spec:", "spce:")
    );

    assert_snapshot!(beside_a_gadget(&rendered).errors(), @"
    error: this definition has `spce` where `spec` belongs
      --> crds/widget.yaml:7:1
      help: write `spec:`
      help: Helm made this part from op/templates/widget.yaml
    ");
}

#[test]
fn a_test_that_names_another_projects_crd_fails_nothing() {
    let reference = HEADER.replace("widgets.example.com", "certificates.cert-manager.io");

    assert_snapshot!(beside_a_gadget(&reference).warnings(), @"
    warning: this definition has no `spec`
      --> crds/widget.yaml:1:1
      help: the file may be cut short or wrongly indented; if it is a patch or a test, list it under `excludeFiles`
      help: it was skipped
    ");
    for rest in [
        "status: {acceptedNames: {kind: Certificate}}\n",
        "$patch: delete\n",
    ] {
        let folder = beside_a_gadget(&format!("{reference}{rest}"));

        assert_eq!(folder.warnings(), "", "{rest}");
    }
}

#[test]
fn a_slip_in_a_second_copy_is_only_a_warning() {
    let folder = beside_a_gadget(&with_typo("spec:", "spce:"));
    folder.write("bundle/widget.yaml", yaml(&plain_widget()));

    assert_snapshot!(folder.warnings(), @"
    warning: this definition has `spce` where `spec` belongs
      --> crds/widget.yaml:5:1
      help: write `spec:`
      help: it was skipped, for the copy in bundle/widget.yaml
    ");
}

#[test]
fn a_patch_beside_its_base_is_quiet() {
    let annotation = "  annotations:\n    cert-manager.io/inject-ca-from: a/b\n";
    let versions = "spec:\n  versions:\n  - name: v1\n    served: false\n";
    for change in [CONVERSION, annotation, versions] {
        let folder = Folder::with(&plain_widget());
        folder.write("overlay/webhook.yaml", format!("{HEADER}{change}"));

        assert_eq!(folder.warnings(), "", "{change}");
    }
}

#[test]
fn a_patch_that_a_kustomization_lists_is_quiet_without_its_base() {
    let folder = beside_a_gadget(&format!("{HEADER}{CONVERSION}"));
    folder.write("crds/kustomization.yaml", "patches:\n- path: widget.yaml\n");

    assert_eq!(folder.warnings(), "");
}

#[test]
fn what_only_mentions_a_definition_is_quiet() {
    let role = "kind: ClusterRole\nrules:\n- apiGroups: [apiextensions.k8s.io]\n";
    let composition =
        "apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nspec: {mode: Pipeline}\n";
    let name_reference =
        "nameReference:\n- kind: CustomResourceDefinition\n  group: apiextensions.k8s.io\n";
    for text in [role, composition, name_reference] {
        assert_eq!(beside_a_gadget(text).warnings(), "", "{text}");
    }
}
