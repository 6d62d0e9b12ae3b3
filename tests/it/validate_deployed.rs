//! `validate` on a repository as it is deployed, as far as that needs no other program.

use serde_json::json;

use crate::support::{Sandbox, widget};

fn sandbox() -> Sandbox {
    let crd = widget(json!({
        "size": {"type": "integer", "minimum": 1},
        "host": {"type": "string", "pattern": "^[a-z.]+$"},
        "ports": {"type": "array", "maxItems": 1, "items": {"type": "integer"}},
        "tls": {
            "type": "object",
            "required": ["key"],
            "properties": {"key": {"type": "string"}, "mode": {"type": "string"}},
            "x-kubernetes-validations": [{"rule": "!has(self.mode) || self.mode == 'strict'"}],
        },
    }));
    let sandbox = Sandbox::with_file("crds/widget.json", crd.to_string());
    sandbox.write("crdbook.yaml", "sources: crds");
    sandbox
}

fn with_spec(spec: &str) -> String {
    format!("apiVersion: example.com/v1\nkind: Widget\nmetadata: {{name: a}}\nspec: {spec}\n")
}

#[test]
fn a_kustomization_that_only_lists_files_needs_no_program() {
    let sandbox = sandbox();
    sandbox.write(
        "app/kustomization.yaml",
        "kind: Kustomization\nresources: [a.yaml, ../base]",
    );
    sandbox.write("app/a.yaml", with_spec("{size: 1}"));
    sandbox.write("base/Kustomization", "resources: [b.yaml]");
    sandbox.write("base/b.yaml", with_spec("{size: 0}"));

    for path in [
        "app",
        "kustomize:app",
        "app base",
        "app/kustomization.yaml app/a.yaml",
    ] {
        sandbox
            .run_without_programs(&format!("validate {path}"))
            .exits(1)
            .prints(&["base/b.yaml:4:8"])
            .says(&["Checked 2 manifests in 2 files: found 1 error"]);
    }
}

#[test]
fn any_other_kustomization_says_that_the_program_is_missing() {
    let sandbox = Sandbox::project("validate-overlay-completes");
    let run =
        |arguments| sandbox.run_without_programs(&format!("validate -f crd.yaml {arguments}"));

    run("repo")
        .exits(1)
        .prints(&[
            "unchecked-example",
            "repo/prod/kustomization.yaml",
            "`kustomize` is not on the PATH",
        ])
        .never_mentions(&["is required"]);
    run("repo --allow-unchecked --allow-empty").exits(0);
    run("kustomize:repo/prod")
        .exits(2)
        .says(&["`kustomize` is not on the PATH"]);
}

#[test]
fn what_cannot_be_rendered_is_only_a_warning_if_it_names_none_of_our_groups() {
    let sandbox = sandbox();
    sandbox.write("in/a.yaml", with_spec("{}"));
    sandbox.write("in/chart/Chart.yaml", "name: chart");
    sandbox.write(
        "in/chart/templates/a.yaml",
        "apiVersion: v1\nkind: Service\nspec: {{ .Values.a }}",
    );
    sandbox.write("in/library/Chart.yaml", "{name: library, type: library}");

    sandbox.run_without_programs("validate in").exits(0).says(&[
        "in/chart/Chart.yaml",
        "`helm` is not on the PATH",
        "could not read 1",
    ]);

    sandbox.write("in/chart/templates/b.yaml", with_spec("{{ .Values.spec }}"));
    sandbox
        .run_without_programs("validate in")
        .exits(1)
        .prints(&["`helm` is not on the PATH"]);
}

#[test]
fn a_kustomization_that_does_not_parse_may_hold_our_objects() {
    let sandbox = sandbox();
    sandbox.write("in/base/a.yaml", with_spec("{}"));
    sandbox.write("in/base/kustomization.yaml", "resources: [a.yaml]");
    sandbox.write("in/prod/kustomization.yaml", "resources:\n\t- ../base");

    sandbox
        .run_without_programs("validate in")
        .exits(1)
        .prints(&["in/prod/kustomization.yaml:2", "invalid YAML"]);
}

#[test]
fn the_patch_of_a_component_that_nothing_uses_may_leave_fields_out() {
    let sandbox = sandbox();
    sandbox.write("in/patch.yaml", with_spec("{tls: {}}"));
    sandbox.run_without_programs("validate in").exits(1);

    sandbox.write(
        "in/kustomization.yaml",
        "kind: Component\npatches: [{path: patch.yaml}]",
    );

    sandbox.run_without_programs("validate in").exits(0);
}

#[test]
fn a_file_named_for_fluxs_kustomization_is_a_manifest() {
    let sandbox = sandbox();
    let of_flux = "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nspec: {}";
    sandbox.write(
        "in/kustomization.yaml",
        format!("{of_flux}\n---\n{}", with_spec("{size: 0}")),
    );

    sandbox
        .run_without_programs("validate in")
        .exits(1)
        .prints(&["must be at least 1"]);
}

#[test]
fn variables_of_flux_and_encrypted_values_are_counted_and_not_judged() {
    let sandbox = sandbox();
    let secret = "'ENC[AES256_GCM,data:eA==,iv:eA==,tag:eA==,type:int]'";
    sandbox.write(
        "in/a.yaml",
        with_spec(
            "\n  size: ${SIZE:=3}\n  host: a.${DOMAIN}\n  tls:\n    key: a\n    mode: ${MODE}",
        ),
    );
    sandbox.write(
        "in/b.yaml",
        with_spec(&format!("{{size: {secret}}}\nsops: {{mac: {secret}}}")),
    );

    sandbox.ok("validate in").says(&["Left 4 values unchecked"]);
}

#[test]
fn a_variable_excuses_nothing_beside_itself() {
    for (spec, fault) in [
        ("{host: '${HOST}', size: 0}", "at least 1"),
        ("{hots: '${HOST}'}", "not a field"),
        ("{ports: ['${PORT}', 2]}", "at most 1 item"),
        ("{tls: {key: '${KEY}', mode: lax}}", "breaks the rule"),
        ("{host: '$${HOST}'}", "must match"),
        ("{host: '${schema.spec.host}'}", "must match"),
    ] {
        let sandbox = sandbox();
        sandbox.write("a.yaml", with_spec(spec));

        sandbox.run("validate a.yaml").exits(1).prints(&[fault]);
    }
}

#[test]
fn a_variable_that_flux_is_told_to_leave_is_a_value() {
    let sandbox = sandbox();
    let metadata = "{name: a, labels: {kustomize.toolkit.fluxcd.io/substitute: disabled}}";
    sandbox.write(
        "a.yaml",
        with_spec("{size: '${SIZE}'}").replace("{name: a}", metadata),
    );

    sandbox.run("validate a.yaml").exits(1);
}

#[test]
fn kinds_without_a_schema_are_named_and_can_be_a_failure() {
    let sandbox = sandbox();
    let service = "---\napiVersion: v1\nkind: Service\nmetadata: {name: a}\n";
    sandbox.write("a.yaml", with_spec("{}") + &service.repeat(2));

    sandbox
        .ok("validate a.yaml")
        .says(&["No schema for v1 Service (2)"]);
    sandbox
        .run("validate a.yaml --fail-on missing-schemas --allow-unchecked")
        .exits(1)
        .prints(&[
            "there is no schema for v1 Service",
            "a.yaml:7",
            "--kubernetes",
        ]);

    sandbox.write(
        "crdbook.yaml",
        "{sources: crds, validate: {failOn: missing-schemas}}",
    );
    sandbox.run("validate a.yaml").exits(1);
}

#[test]
fn a_deprecated_version_can_be_a_failure() {
    let sandbox = Sandbox::project("validate-deprecated-version");

    sandbox.ok("validate . -f crd.yaml");
    sandbox
        .run("validate . -f crd.yaml --fail-on deprecated")
        .exits(1)
        .prints(&["error[deprecated-example]"]);
}

#[test]
fn a_listed_file_is_checked_even_if_it_is_hidden_unless_it_is_excluded() {
    let sandbox = sandbox();
    sandbox.write("in/kustomization.yaml", "resources: [a.yaml, .made/b.yaml]");
    sandbox.write("in/a.yaml", with_spec("{}"));
    sandbox.write("in/.made/b.yaml", with_spec("{size: 0}"));
    sandbox
        .run_without_programs("validate in")
        .exits(1)
        .prints(&["in/.made/b.yaml"]);

    sandbox.write("crdbook.yaml", "{sources: crds, excludeFiles: b.yaml}");

    sandbox.run_without_programs("validate in").exits(0);
}

#[test]
fn a_list_that_kustomize_would_refuse_is_left_to_it() {
    for resources in [
        "a.yaml",
        "[a.yaml, a.yaml]",
        "[a.yaml, ../other]",
        "[a.yaml, none.yaml]",
    ] {
        let sandbox = sandbox();
        sandbox.write(
            "in/own/kustomization.yaml",
            format!("resources: {resources}"),
        );
        sandbox.write("in/own/a.yaml", with_spec("{}"));
        if resources.contains("other") {
            sandbox.write("in/other/kustomization.yaml", "resources: [../own]");
        }

        sandbox
            .run_without_programs("validate in")
            .exits(1)
            .prints(&["`kustomize` is not on the PATH"]);
    }
}

#[test]
fn a_patch_that_is_commented_out_may_leave_fields_out() {
    let sandbox = sandbox();
    sandbox.write(
        "in/kustomization.yaml",
        "resources: []\npatches:\n#- path: patches/a.yaml\n",
    );
    sandbox.write("in/patches/a.yaml", with_spec("{tls: {}}"));

    sandbox.run_without_programs("validate in").exits(0);
}

#[test]
fn a_variable_of_the_wrong_type_hides_no_rule_that_fails() {
    let mut crd = widget(json!({"size": {"type": "integer"}, "mode": {"type": "string"}}));
    crdbook_testing::spec_schema(&mut crd)["x-kubernetes-validations"] =
        json!([{"rule": "self.mode == 'a'"}]);
    let sandbox = Sandbox::with(&crd);
    sandbox.write("a.yaml", with_spec("{size: '${SIZE}'}"));

    sandbox
        .run("validate a.yaml -f crds")
        .exits(1)
        .prints(&["`mode` is not set"]);
}

#[test]
fn a_file_that_is_encrypted_whole_is_no_kind_without_a_schema() {
    let sandbox = sandbox();
    let secret = "'ENC[AES256_GCM,data:eA==]'";
    sandbox.write("in/a.yaml", with_spec("{}"));
    sandbox.write(
        "in/b.yaml",
        format!("{{apiVersion: {secret}, kind: {secret}, sops: {{mac: {secret}}}}}"),
    );

    sandbox
        .ok("validate in --fail-on missing-schemas")
        .never_mentions(&["ENC["]);
}
