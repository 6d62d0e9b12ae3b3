//! `validate` on files, folders and standard input.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, crd_of, plain_widget, widget};

const HEADER: &str = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n";
const DEPLOYMENT: &str = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\n";

fn sandbox() -> Sandbox {
    let crd = widget(json!({
        "size": {"type": "integer"},
        "mode": {"type": "string", "enum": ["Fast", "Safe"]},
        "podMetricsEndpoints": {"type": "array", "items": {"type": "string"}},
        "tls": {"type": "object", "required": ["key"], "properties": {"key": {"type": "string"}}},
    }));
    let sandbox = Sandbox::with_file("crds/widget.json", crd.to_string());
    sandbox.write("crdbook.yaml", "sources: crds");
    sandbox
}

fn with_spec(spec: &str) -> String {
    format!("{HEADER}spec: {spec}\n")
}

fn validate(text: &str) -> Run {
    let sandbox = sandbox();
    sandbox.write("a.yaml", text);
    sandbox.run("validate a.yaml")
}

#[test]
fn a_finding_has_the_files_own_line_and_the_keys_of_lint() {
    let sandbox = sandbox();
    sandbox.write(
        "manifests/a.yaml",
        format!("{DEPLOYMENT}---\n{HEADER}spec:\n  siez: 1\n"),
    );

    let report = sandbox
        .run("validate manifests --format json")
        .exits(1)
        .json();

    let finding = json!({
        "rule": "invalid-example",
        "level": "error",
        "file": "manifests/a.yaml",
        "line": 9,
        "column": 3,
        "group": "example.com",
        "kind": "Widget",
        "version": "v1",
        "path": "spec",
        "message": "in this Widget, `spec.siez` is not a field of the schema",
        "help": "did you mean `size`?",
        "count": 1,
    });
    assert_eq!(report, json!({"findings": [finding]}));
}

#[test]
fn objects_of_other_groups_are_counted_and_skipped() {
    let text = format!("{DEPLOYMENT}---\n{HEADER}---\napiVersion: v1\nkind: Secret\n");

    validate(&text)
        .exits(0)
        .says(&["Checked 1 manifest in 1 file, and skipped 2 of other groups"]);
}

#[test]
fn a_run_that_checks_nothing_fails() {
    validate(DEPLOYMENT)
        .exits(1)
        .says(&["found no manifest of example.com"]);
}

#[test]
fn the_help_says_what_was_meant() {
    for (spec, help) in [
        ("{endpoints: []}", "did you mean `podMetricsEndpoints`?"),
        ("{key: a}", "`tls` has a field `key`; move it there"),
        (
            "{tls: {key: a, size: 1}}",
            "`size` is a field one level further out",
        ),
        ("{mode: fast}", "did you mean `Fast`?"),
        ("{mode: 1}", "put it in quotes"),
        ("{size: '1'}", "write it without quotes"),
    ] {
        validate(&with_spec(spec)).exits(1).prints(&[help]);
    }
}

#[test]
fn a_wrong_type_is_one_finding_whatever_the_value_holds() {
    validate(&with_spec("{size: {a: 1, b: 2}}"))
        .exits(1)
        .says(&["found 1 error"]);
}

#[test]
fn a_header_that_is_meant_for_our_kind_is_never_skipped_in_silence() {
    for (header, status, words) in [
        (
            "apiVersion: example.com/v2\nkind: Widget",
            1,
            "is not served as v2",
        ),
        (
            "apiVersion: example.com\nkind: Widget",
            1,
            "lacks its version",
        ),
        (
            "apiVersion: example.com/v1\nkind: Widgit",
            1,
            "did you mean `Widget`?",
        ),
        ("apiVersion: v1\nkind: Widget", 1, "`v1` lacks its group"),
        (
            "apiVersion: apps/v1\nkind: Widget",
            1,
            "apps has no kind Widget",
        ),
        ("apiVersion: example.com/v1", 1, "has no `kind`"),
        (
            "apiversion: example.com/v1\nkind: Widget",
            1,
            "has no `apiVersion`",
        ),
        (
            "apiVersion: exmaple.com/v1\nkind: Widget",
            1,
            "is not checked",
        ),
        (
            "apiVersion: old.example.com/v1\nkind: Widget",
            1,
            "is not checked",
        ),
    ] {
        validate(&format!("{header}\nspec: {{}}"))
            .exits(status)
            .prints(&[words]);
    }
}

#[test]
fn a_reference_to_an_object_is_no_manifest() {
    validate("- {apiVersion: example.com/v1, kind: Widget, name: a}")
        .says(&["Checked 0 manifests"]);
}

#[test]
fn standard_input_and_the_items_of_a_list_are_checked() {
    let item = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {}});
    let list = json!({"apiVersion": "v1", "kind": "List", "items": [item]});

    let run = Run::of(
        &mut sandbox().command("validate -"),
        list.to_string().as_bytes(),
    );

    run.exits(1)
        .prints(&["<stdin>:1", "`metadata.name` is required"]);
}

#[test]
fn standard_input_cannot_be_the_source_too() {
    sandbox().refuses("validate - -f -", &["both the manifests and the CRDs"]);
}

#[test]
fn a_path_that_does_not_exist_is_bad_usage() {
    sandbox().refuses("validate crdz", &["crdz", "did you mean `crds`?"]);
}

#[test]
fn a_file_that_several_paths_lead_to_is_checked_once() {
    let sandbox = sandbox();
    sandbox.write("in/a.yaml", HEADER);

    sandbox
        .ok("validate in in/a.yaml ./in")
        .says(&["Checked 1 manifest"]);
}

#[test]
fn a_file_that_does_not_parse_counts_if_it_is_named_or_names_our_group() {
    let sandbox = sandbox();
    sandbox.write("in/other.yaml", "a: [");
    sandbox.write("in/sound.yaml", with_spec("{}"));
    sandbox.write("in/deployment.yaml", format!("{DEPLOYMENT}\nspec: ["));

    sandbox
        .ok("validate in")
        .says(&["in/deployment.yaml", "could not read 1"]);
    sandbox
        .run("validate in/other.yaml")
        .exits(1)
        .prints(&["cannot be read"]);

    sandbox.write("in/ours.yaml", with_spec("["));
    sandbox
        .run("validate in")
        .exits(1)
        .prints(&["in/ours.yaml"])
        .never_mentions(&["other.yaml"]);
}

#[test]
fn a_patch_of_a_kustomization_may_leave_fields_out() {
    let sandbox = sandbox();
    sandbox.write("in/patch.yaml", with_spec("{tls: {}}"));
    sandbox.run("validate in").exits(1);

    sandbox.write("in/kustomization.yaml", "patches: [{path: patch.yaml}]");

    sandbox.ok("validate in");
}

#[test]
fn findings_can_be_annotations_or_sarif() {
    let sandbox = sandbox();
    sandbox.write("a.yaml", with_spec("{siez: 1}"));

    let github = sandbox.run("validate a.yaml --format github");
    let sarif = sandbox
        .run("validate a.yaml --format sarif")
        .exits(1)
        .json();

    github
        .exits(1)
        .prints(&["::error file=a.yaml,line=4,col=8,"]);
    assert_eq!(sarif["runs"][0]["results"][0]["ruleId"], "invalid-example");
}

fn validate_value(schema: Value, value: &str) -> Run {
    let sandbox = Sandbox::with(&widget(json!({"v": schema})));
    sandbox.write("a.yaml", with_spec(&format!("{{v: {value}}}")));
    sandbox.run("validate a.yaml")
}

#[test]
fn a_rule_is_reported_with_its_computed_message_or_with_why_it_fails() {
    let rule = json!({"rule": "int(self) > 5", "messageExpression": "'%s is few'.format([self])"});
    let schema = json!({"type": "string", "x-kubernetes-validations": [rule]});

    validate_value(schema.clone(), "'4'")
        .exits(1)
        .prints(&["`int(self) > 5`: 4 is few"]);
    validate_value(schema, "four")
        .exits(1)
        .prints(&["fails since \"four\" is not an int"]);
}

#[test]
fn a_missing_field_is_not_reported_again_by_each_rule_that_reads_it() {
    let schema = json!({
        "type": "object",
        "required": ["a"],
        "properties": {"a": {"type": "integer"}},
        "x-kubernetes-validations": [{"rule": "self.a > 1"}],
    });

    validate_value(schema, "{}")
        .exits(1)
        .says(&["found 1 error and 0 warnings"]);
}

#[test]
fn what_kubernetes_lets_pass_for_now_is_a_warning() {
    for (schema, value, words) in [
        (
            json!({"type": "integer", "format": "int32"}),
            "2147483648",
            "after 1.34",
        ),
        (
            json!({"type": "string", "format": "k8s-short-name"}),
            "A",
            "after 1.34",
        ),
        (
            json!({"type": "string", "format": "date"}),
            "[]",
            "lets pass",
        ),
    ] {
        validate_value(schema, value)
            .exits(0)
            .prints(&["warning", words]);
    }
}

#[test]
fn unknown_fields_count_in_a_status_that_the_server_ignores_and_nothing_else_does() {
    let mut crd = widget(json!({}));
    let version = &mut crd["spec"]["versions"][0];
    version["subresources"] = json!({"status": {}});
    version["schema"]["openAPIV3Schema"]["properties"]["status"] =
        json!({"type": "object", "required": ["a"], "properties": {"a": {"type": "integer"}}});
    let sandbox = Sandbox::with(&crd);
    sandbox.write("empty.yaml", format!("{HEADER}status: {{}}"));
    sandbox.write("unknown.yaml", format!("{HEADER}status: {{b: 1}}"));

    sandbox.ok("validate empty.yaml");
    sandbox
        .run("validate unknown.yaml")
        .exits(1)
        .prints(&["`status.b` is not a field"]);
}

#[test]
fn an_object_is_not_lost_to_a_forgotten_separator() {
    validate(&format!("{HEADER}{DEPLOYMENT}"))
        .exits(1)
        .prints(&["a.yaml:5", "a second `kind`", "put a line `---`"]);
}

#[test]
fn a_field_that_is_set_already_is_not_suggested() {
    validate(&with_spec("{size: 1, sizes: 2}"))
        .exits(1)
        .prints(&["see `crdbook explain widget.spec`"]);
}

#[test]
fn a_version_without_its_group_is_an_error() {
    let mut crd = widget(json!({}));
    crd["spec"]["versions"][0]["name"] = json!("v2");
    let sandbox = Sandbox::with_file("crd.json", crd.to_string());
    sandbox.write("a.yaml", "apiVersion: v2\nkind: Widget\nspec: {}");

    sandbox
        .run("validate a.yaml -f crd.json")
        .exits(1)
        .prints(&["`v2` lacks its group"]);
}

#[test]
fn without_a_path_it_checks_the_configs_samples_and_guides() {
    let manifest =
        "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec: {sise: 1}\n";
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.refuses("validate", &["nothing to validate"]);
    sandbox.write(
        "crdbook.yaml",
        "{sources: crds, examples: samples, site: {pages: docs, excludePages: c.yaml}}",
    );
    sandbox.write("samples/a.yaml", manifest);
    sandbox.write("docs/b.md", format!("```yaml\n{manifest}```"));
    sandbox.write("docs/c.yaml", manifest);
    sandbox.write("test/c.yaml", manifest);

    sandbox
        .run("validate")
        .exits(1)
        .prints(&["a.yaml", "b.md"])
        .never_mentions(&["c.yaml"]);
}

#[test]
fn an_empty_input_fails_even_beside_a_sound_one() {
    let sandbox = sandbox();
    sandbox.write("sound.yaml", with_spec("{}"));

    for input in [
        "",
        "Error: no such chart",
        "---\n# Source: chart/templates/widget.yaml\n",
    ] {
        let run = |arguments| Run::of(&mut sandbox.command(arguments), input.as_bytes());

        run("validate -").exits(1).says(&["is empty"]);
        run("validate - sound.yaml").exits(1).says(&["is empty"]);
        run("validate - --allow-empty").exits(0);
    }
}

#[test]
fn braces_outside_a_chart_fail_unless_the_user_allows_it() {
    let sandbox = Sandbox::project("validate-braces");
    let sound = sandbox.read("repo/m.yaml").replace("{{ .user }}", "a");
    sandbox.write("repo/sound.yaml", sound);

    sandbox
        .run("validate repo -f crd.yaml")
        .exits(1)
        .prints(&["error[unchecked-example]", "repo/m.yaml:5"]);
    sandbox
        .ok("validate repo -f crd.yaml --allow-unchecked")
        .prints(&["warning[unchecked-example]"]);

    sandbox.write("crdbook.yaml", "validate: {allowUnchecked: true}");
    sandbox.ok("validate repo -f crd.yaml");
}

#[test]
fn a_template_of_a_chart_is_named_and_left_to_helm() {
    let sandbox = sandbox();
    sandbox.write("in/sound.yaml", with_spec("{}"));
    sandbox.write("in/chart/Chart.yaml", "name: chart");
    sandbox.write("in/chart/templates/a.yaml", with_spec("{{ .Values.spec }}"));

    sandbox
        .ok("validate in")
        .says(&["in/chart/templates/a.yaml", "helm template"]);

    sandbox.write("in/chart/examples/a.yaml", with_spec("{{ .Values.spec }}"));
    sandbox.run("validate in").exits(1);
}

#[test]
fn a_broken_manifest_is_known_as_ours_however_it_is_written() {
    for text in [
        r#"{"apiVersion": "example.com/v1", "kind": "Widget", "spec": ["#,
        r#"{"metadata": {}, "kind": "Widget", "apiVersion": "example.com/v1", "spec": ["#,
        "apiVersion: example.com/v1\nKind: Widget\n",
        "{apiVersion: example.com/v1, kind: WidgetList, items: [{spec: {size: a}}]}",
        "apiVersion: {{ .group }}\nkind: 'Widget'\n",
    ] {
        let sandbox = sandbox();
        sandbox.write("in/sound.yaml", with_spec("{}"));
        sandbox.write("in/broken.yaml", text);

        sandbox
            .run("validate in")
            .exits(1)
            .prints(&["in/broken.yaml"]);
    }
}

#[test]
fn a_rule_that_cannot_be_evaluated_fails() {
    let rules = json!([{"rule": "isFromTheFuture(self)"}]);
    let crd = widget(json!({"size": {"type": "integer", "x-kubernetes-validations": rules}}));
    let sandbox = Sandbox::with(&crd);
    sandbox.write("a.yaml", with_spec("{size: 1}"));

    sandbox
        .run("validate a.yaml")
        .exits(1)
        .prints(&["error[unchecked-example]"]);
}

#[test]
fn a_kind_under_another_group_gets_a_warning_that_names_ours() {
    Sandbox::project("validate-other-group")
        .ok("validate repo -f crd.yaml")
        .prints(&[
            "repo/old.yaml:1",
            "store.example.org",
            "shop.example.com/v1",
        ])
        .says(&["Checked 1 manifest", "skipped 1 of other groups"]);
}

#[test]
fn a_kind_of_kubernetes_is_not_taken_for_our_namesake() {
    let sandbox = Sandbox::with(&crd_of("Service", json!({"type": "object"})));
    sandbox.write(
        "a.yaml",
        "{apiVersion: v1, kind: Service, metadata: {name: a}}",
    );

    sandbox
        .ok("validate a.yaml --allow-empty")
        .says(&["0 errors and 0 warnings"]);
}

#[test]
fn a_deprecated_version_gets_the_servers_warning() {
    Sandbox::project("validate-deprecated-version")
        .ok("validate repo -f crd.yaml")
        .prints(&["shop.example.com/v1beta1 Widget is deprecated: use v1"]);
}
