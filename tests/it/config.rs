use serde_json::json;

use crate::support::{
    Docs, PAGE, Sandbox, assert_has, assert_lacks, crd_of, object, plain_widget, widget, yaml,
};

#[test]
fn paths_are_relative_to_the_config_and_flags_win() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(
        "docs/settings.yaml",
        "title: From the file\nsources: ../crds\nsite: {output: public}\nmarkdown: {output: reference.md}\n",
    );
    sandbox.ok("build --config docs/settings.yaml");
    sandbox.ok("markdown --config docs/settings.yaml");
    assert_has(&sandbox.read("docs/public/index.html"), &["From the file"]);
    assert_has(&sandbox.read("docs/reference.md"), &["# From the file"]);
    sandbox.ok("build --config docs/settings.yaml --title Flag -o here");
    assert_has(&sandbox.read("here/index.html"), &["<title>Flag</title>"]);
}

#[test]
fn mistakes_are_named_with_their_line() {
    let sandbox = Sandbox::with(&plain_widget());
    for (text, words) in [
        (
            "title: a\nsourcse: crds\n",
            ["crdbook.yaml:2", "did you mean `sources`"],
        ),
        (
            "site:\n  baseURL: a\n",
            ["crdbook.yaml:2", "did you mean `baseUrl`"],
        ),
        ("theme: plain\n", ["crdbook.yaml:1", "belongs under `site`"]),
        (
            "lint:\n  rules:\n    undescribed-feild: off\n",
            ["crdbook.yaml:3", "undescribed-field"],
        ),
        (
            "site:\n  accent: #123456\n",
            ["crdbook.yaml:2", "in quotes"],
        ),
        (
            "site:\n  accent: \"red} body {\"\n",
            ["crdbook.yaml:2", "CSS colour"],
        ),
        (
            "kinds: [Wigdet]\n",
            ["did you mean `Widget`", "no kind to document"],
        ),
    ] {
        sandbox.write("crdbook.yaml", text);
        sandbox.refuses("build", &words);
    }
}

#[test]
fn kinds_are_chosen_and_ordered() {
    let sandbox = Sandbox::new();
    for kind in ["Anvil", "Bolt", "Clamp", "Drill"] {
        sandbox.write(
            &format!("crds/{kind}.yaml"),
            yaml(&crd_of(kind, object(json!({})))),
        );
    }
    sandbox.write(
        "crdbook.yaml",
        "kinds: [Drill, example.com/*]\nexcludeKinds: B*\n",
    );
    let text = sandbox.ok("markdown -o -").stdout;
    assert_eq!(
        text.lines()
            .filter_map(|line| line.strip_prefix("### "))
            .collect::<Vec<_>>(),
        ["Drill v1", "Anvil v1", "Clamp v1"]
    );
}

#[test]
fn a_hidden_field_leaves_the_pages_but_not_the_schema_or_the_example() {
    let inner = object(json!({"secretRef": {"type": "string"}, "host": {"type": "string"}}));
    let mut crd = widget(json!({"size": {"type": "integer"}, "target": inner}));
    crate::support::root_schema(&mut crd)["properties"]["spec"]["required"] = json!(["size"]);
    let sandbox = Sandbox::with(&crd);
    sandbox.write("crdbook.yaml", "hide: ['Widget:spec.size', '**.*Ref']\n");
    Docs::of(&sandbox, "example.com/Widget/v1").lists("spec.", &["target", "target.host"]);
    assert_lacks(&sandbox.read(PAGE), &["#spec.size"]);
    assert_has(
        &sandbox.read("site/schemas/example.com/widget_v1.json"),
        &["secretRef"],
    );
    assert_has(
        &sandbox.read("site/example.com/Widget/v1/example.yaml"),
        &["size:"],
    );
}

#[test]
fn a_pattern_that_names_nothing_gets_a_warning() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(
        "crdbook.yaml",
        "hide: [Widget.spec.size, spec.size]\nexcludeKinds: Wigdet",
    );
    let run = sandbox.ok("build").says(&[
        "`Widget.spec.size` under `hide` matches no field",
        "`Wigdet` under `excludeKinds`",
    ]);
    assert_eq!(run.stderr.matches("warning").count(), 2);
}

#[test]
fn exclusions_do_not_match_folders_above_the_project() {
    let sandbox = Sandbox::new();
    sandbox.write("test/operator/crds/widget.yaml", yaml(&plain_widget()));
    sandbox.write(
        "test/operator/crds/test/gadget.yaml",
        yaml(&crd_of("Gadget", object(json!({})))),
    );
    sandbox.write("test/operator/crdbook.yaml", "excludeFiles: test");
    let mut build = sandbox.command("build");
    build
        .current_dir(sandbox.path("test/operator"))
        .arg(sandbox.path("test/operator/crds"));
    crate::support::Run::of(&mut build, b"")
        .exits(0)
        .says(&["1 kind"]);
}
