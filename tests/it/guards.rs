//! No command writes over a file that it should not.

use std::fs::File;

use serde_json::json;

use crate::support::{Run, Sandbox, assert_has, assert_lacks, gadget, plain_widget, widget, yaml};

const DEPLOYMENT: &str = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: operator}\n";

/// Expects a refusal with these words, and that no file has changed.
#[track_caller]
fn assert_protected(sandbox: &Sandbox, arguments: &str, words: &str) {
    let before = sandbox.files("");
    sandbox.refuses(arguments, &[words]);
    assert!(sandbox.files("") == before, "`{arguments}` changed a file");
}

#[test]
fn strip_spares_another_manifest_in_its_source_folder() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crds/deploy.yaml", DEPLOYMENT);

    assert_protected(
        &sandbox,
        "strip crds -o crds/deploy.yaml",
        "one of the inputs",
    );
}

#[test]
fn strip_spares_the_config() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "title: Mine");
    sandbox.write("other.yaml", "title: Other");

    assert_protected(&sandbox, "strip crds -o crdbook.yaml", "crdbook's config");
    assert_protected(
        &sandbox,
        "strip crds --config other.yaml -o other.yaml",
        "crdbook's config",
    );
    assert_protected(
        &sandbox,
        "strip crds --config other.yaml -o crdbook.yaml",
        "crdbook's config",
    );
}

#[test]
fn strip_spares_samples_and_helm_values() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(
        "crdbook.yaml",
        "examples: samples\nhelm: {values: values.yaml}",
    );
    sandbox.write("samples/a.yaml", DEPLOYMENT);
    sandbox.write("values.yaml", "replicas: 1");

    assert_protected(
        &sandbox,
        "strip crds -o samples/a.yaml",
        "one of the inputs",
    );
    assert_protected(&sandbox, "strip crds -o values.yaml", "one of the inputs");
}

#[test]
fn strip_spares_what_it_did_not_write() {
    let sandbox = Sandbox::with(&plain_widget());
    let original = format!("---\n{}", yaml(&plain_widget()));
    let other_kind = format!("---\n{}", yaml(&gadget()));
    for (name, text) in [
        ("main.go", "package main\n"),
        ("package.json", "{}"),
        ("deploy.yaml", DEPLOYMENT),
        ("original.yaml", &original),
        ("gadget.yaml", &other_kind),
    ] {
        sandbox.write(name, text);

        assert_protected(
            &sandbox,
            &format!("strip crds -o {name}"),
            "does not look like an earlier output of strip",
        );
    }
    assert_protected(
        &sandbox,
        "strip crds --fit -o gadget.yaml",
        "does not look like an earlier output of strip",
    );
}

#[test]
fn strip_spares_the_configs_sources_while_it_reads_others() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "sources: crds");
    sandbox.write("other/widget.yaml", yaml(&widget(json!({}))));

    assert_protected(
        &sandbox,
        "strip other -o crds/widget.yaml",
        "one of the inputs",
    );
}

#[test]
fn strip_spares_the_file_that_was_piped_into_it() {
    let sandbox = Sandbox::new();
    let text = format!("---\n{}", yaml(&plain_widget()));
    sandbox.write("widget.yaml", &text);

    Run::of(
        &mut sandbox.command("strip - -o widget.yaml"),
        text.as_bytes(),
    )
    .exits(2);

    assert_eq!(sandbox.read("widget.yaml"), text);
}

#[test]
fn strip_spares_the_work_trees_copy_of_what_it_read_from_git() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.tag("v1");

    assert_protected(
        &sandbox,
        "strip git:v1:crds -o crds/widget.yaml",
        "one of the inputs",
    );
}

#[test]
fn strip_spares_the_file_on_its_standard_input() {
    let sandbox = Sandbox::with(&plain_widget());
    let input = File::open(sandbox.path("crds/widget.yaml")).unwrap();

    let output = sandbox
        .command("strip - -o crds/widget.yaml")
        .stdin(input)
        .output()
        .unwrap();

    Run::from(output).exits(2).says(&["one of the inputs"]);
    assert_has(&sandbox.read("crds/widget.yaml"), &["How large."]);
}

#[cfg(unix)]
#[test]
fn strip_spares_an_input_behind_a_link() {
    let sandbox = Sandbox::with(&plain_widget());
    std::os::unix::fs::symlink("crds/widget.yaml", sandbox.path("link.yaml")).unwrap();

    assert_protected(&sandbox, "strip crds -o link.yaml", "one of the inputs");
}

#[test]
fn strip_replaces_its_own_earlier_output() {
    let sandbox = Sandbox::with(&plain_widget());
    for output in ["dist/crds.yaml", "dist/crds"] {
        sandbox.crd(&plain_widget());
        sandbox.ok(&format!("strip crds -o {output}"));

        sandbox.crd(&widget(json!({"added": {"type": "string"}})));
        sandbox.ok(&format!("strip crds -o {output}"));

        assert_has(&sandbox.read(output), &["added:"]);
    }
}

#[test]
fn strip_replaces_its_own_earlier_output_inside_a_source() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.ok("strip -o bundle.yaml");

    sandbox.crd(&widget(json!({"added": {"type": "string"}})));
    let run = sandbox.ok("strip -o bundle.yaml");

    assert_has(&sandbox.read("bundle.yaml"), &["added:"]);
    assert_lacks(&run.stderr, &["warning"]);
}

#[test]
fn strip_replaces_its_own_earlier_output_with_a_smaller_one() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.ok("strip crds --keep-depth 1 -o bundle.yaml");

    sandbox.ok("strip crds -o bundle.yaml");

    assert_lacks(&sandbox.read("bundle.yaml"), &["description"]);
}

#[test]
fn strip_spares_a_stripped_input_that_is_the_only_copy_of_its_kind() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.ok("strip crds -o crds/bundle.yaml");
    sandbox.crd(&gadget());

    assert_protected(
        &sandbox,
        "strip crds -o crds/bundle.yaml",
        "one of the inputs",
    );
}

#[test]
fn markdown_spares_a_file_that_is_no_document() {
    let sandbox = Sandbox::with(&plain_widget());
    for (name, text) in [
        ("main.go", "package main\n/*\n**Minimal example**\n*/\n"),
        ("Makefile", "# Targets\nall:\n"),
        ("CMakeLists.txt", "# Build\n"),
        ("report", "#!/bin/sh\ncat <<END\n| --- |\nEND\n"),
        ("logo.png", "\0PNG"),
    ] {
        sandbox.write(name, text);

        assert_protected(
            &sandbox,
            &format!("markdown crds -o {name}"),
            "is not a document",
        );
    }
}

#[cfg(unix)]
#[test]
fn markdown_spares_source_code_behind_a_link() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("main.go", "package main\n");
    std::os::unix::fs::symlink("main.go", sandbox.path("api.md")).unwrap();

    assert_protected(&sandbox, "markdown crds", "is not a document");
}

#[test]
fn markdown_replaces_its_own_document_in_silence() {
    for flavor in ["github", "portable"] {
        let sandbox = Sandbox::with(&plain_widget());
        sandbox.ok(&format!("markdown --flavor {flavor}"));

        sandbox.crd(&widget(json!({})));
        let run = sandbox.ok(&format!("markdown --flavor {flavor}"));

        assert_lacks(&run.stderr, &["warning"]);
    }
}

#[test]
fn a_way_through_a_missing_folder_leads_past_no_guard() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("docs/README.md", "My own words.");
    let before = sandbox.files(".");

    for command in [
        "markdown -o missing/../docs/README.md",
        "markdown --split -o missing/../docs",
        "strip -o missing/../crds/widget.yaml",
        "build -o missing/../docs",
    ] {
        sandbox.refuses(command, &["`..` after a folder that does not exist"]);
    }
    sandbox.refuses("strip -o missing/", &["it is a folder"]);

    assert_eq!(sandbox.files("."), before);
    assert!(!sandbox.has("missing"));
}
