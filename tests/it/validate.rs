//! `validate` on files, folders and standard input.

use serde_json::json;

use crate::support::{Run, Sandbox, plain_widget, widget};

const HEADER: &str = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n";
const DEPLOYMENT: &str = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\n";

fn sandbox() -> Sandbox {
    let crd = widget(json!({
        "size": {"type": "integer"},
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
        "count": 1, "name": "a", "namespace": "",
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
    validate("apiVersion: exmaple.com/v1\nkind: Widget\nspec: {}")
        .exits(1)
        .prints(&["is not checked"]);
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
