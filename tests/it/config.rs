//! What `crdbook.yaml` sets, and what is said of mistakes in it.

use serde_json::json;

use crate::support::{
    Docs, PAGE, Run, Sandbox, assert_has, assert_lacks, captures, crd_of, gadget, object,
    plain_widget, spec_schema, widget, yaml,
};

const SETTINGS: &str = "\
title: From the file
sources: ../crds
site: {output: public}
markdown: {output: reference.md}
";

fn with_settings_in_a_subfolder() -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("docs/settings.yaml", SETTINGS);
    sandbox
}

#[test]
fn paths_are_relative_to_the_config() {
    let sandbox = with_settings_in_a_subfolder();

    sandbox.ok("build --config docs/settings.yaml");
    sandbox.ok("markdown --config docs/settings.yaml");

    assert_has(&sandbox.read("docs/public/index.html"), &["From the file"]);
    assert_has(&sandbox.read("docs/reference.md"), &["# From the file"]);
}

#[test]
fn flags_win_over_the_config() {
    let sandbox = with_settings_in_a_subfolder();

    sandbox.ok("build --config docs/settings.yaml --title Flag -o here");

    assert_has(&sandbox.read("here/index.html"), &["<title>Flag</title>"]);
}

fn with_config(text: &str) -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", text);
    sandbox
}

#[test]
fn a_mistake_in_the_config_stops_the_command() {
    let sandbox = with_config("title: a\nsourcse: crds\n");

    sandbox.refuses("build", &["crdbook.yaml:2", "did you mean `sources`"]);
}

#[test]
fn a_misspelt_kind_gets_a_suggestion() {
    let sandbox = with_config("kinds: [Wigdet]\n");

    sandbox.refuses("build", &["did you mean `Widget`", "no kind to document"]);
}

#[test]
fn kinds_are_chosen_and_ordered() {
    let sandbox = Sandbox::new();
    for kind in ["Anvil", "Bolt", "Clamp", "Drill"] {
        let crd = crd_of(kind, object(json!({})));
        sandbox.write(&format!("crds/{kind}.yaml"), yaml(&crd));
    }
    sandbox.write(
        "crdbook.yaml",
        "kinds: [Drill, example.com/*]\nexcludeKinds: B*\n",
    );

    let markdown = sandbox.ok("markdown -o -").stdout;

    let headings = captures("(?m)^### (.*)", &markdown);
    assert_eq!(headings, ["Drill v1", "Anvil v1", "Clamp v1"]);
}

/// Returns a project that hides the required `spec.size`, and `spec.target.secretRef`.
fn with_hidden_fields() -> Sandbox {
    let target = object(json!({"secretRef": {"type": "string"}, "host": {"type": "string"}}));
    let mut crd = widget(json!({"size": {"type": "integer"}, "target": target}));
    spec_schema(&mut crd)["required"] = json!(["size"]);

    let sandbox = Sandbox::with(&crd);
    sandbox.write("crdbook.yaml", "hide: ['Widget:spec.size', '**.*Ref']\n");
    sandbox
}

#[test]
fn a_hidden_field_leaves_the_pages() {
    let sandbox = with_hidden_fields();

    let docs = Docs::of(&sandbox, "example.com/Widget/v1");

    docs.lists("spec.", &["target", "target.host"]);
    assert_lacks(&sandbox.read(PAGE), &["#spec.size"]);
}

#[test]
fn a_hidden_field_stays_in_the_schema_and_the_example() {
    let sandbox = with_hidden_fields();

    sandbox.ok("build");

    let schema = sandbox.read("site/schemas/example.com/widget_v1.json");
    let example = sandbox.read("site/example.com/Widget/v1/example.yaml");
    assert_has(&schema, &["secretRef"]);
    assert_has(&example, &["size:"]);
}

#[test]
fn a_pattern_that_names_nothing_gets_a_warning() {
    let sandbox = with_config("hide: [Widget.spec.size, spec.size]\nexcludeKinds: Wigdet");

    let run = sandbox.ok("build");

    assert_eq!(run.stderr.matches("warning").count(), 2, "{}", run.stderr);
    run.says(&[
        "`Widget.spec.size` under `hide` matches no field",
        "`Wigdet` under `excludeKinds`",
    ]);
}

#[test]
fn exclusions_do_not_match_folders_above_the_project() {
    let sandbox = Sandbox::new();
    sandbox.write("test/operator/crds/widget.yaml", yaml(&plain_widget()));
    sandbox.write("test/operator/crds/test/gadget.yaml", yaml(&gadget()));
    sandbox.write("test/operator/crdbook.yaml", "excludeFiles: test");

    let mut build = sandbox.command("build");
    build
        .current_dir(sandbox.path("test/operator"))
        .arg(sandbox.path("test/operator/crds"));

    Run::of(&mut build, b"").exits(0).says(&["1 kind"]);
}

#[test]
fn an_error_about_a_path_names_the_key_that_has_it() {
    for (setting, key, column) in [
        ("examples: nope", "examples", 11),
        ("channels: {a: nope}", "channels.a", 15),
        ("go: {sources: [nope]}", "go.sources", 16),
        ("site: {pages: nope}", "site.pages", 15),
        ("site: {theme: ./nope}", "site.theme", 15),
        ("site: {css: [nope.css]}", "site.css", 14),
    ] {
        let sandbox = Sandbox::with(&plain_widget());
        sandbox.write("crdbook.yaml", format!("sources: crds\n{setting}\n"));

        let place = format!("crdbook.yaml:2:{column}");
        sandbox.refuses("build", &[&place, &format!("`{key}` names this path")]);
    }
}
