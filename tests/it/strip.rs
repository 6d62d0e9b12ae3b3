//! What `crdbook strip` reads, writes and says. `guards.rs` has the files that it must spare.

use serde_json::json;

use crate::support::{Sandbox, assert_has, assert_lacks, parse_yaml, plain_widget, widget};

#[test]
fn it_says_how_many_descriptions_each_crd_loses() {
    let sandbox = Sandbox::with(&plain_widget());

    for (flags, removed) in [("", 3), ("--keep-depth 0", 2), ("--keep-depth 1", 1)] {
        let counts = format!("{removed} of 3 descriptions removed");

        let run =
            sandbox
                .ok(&format!("strip {flags}"))
                .says(&["widgets.example.com: ", " -> ", &counts]);

        assert_eq!(run.stdout.matches("description:").count(), 3 - removed);
    }
}

#[test]
fn fit_fails_if_a_crd_is_too_large_without_any_description() {
    let field = json!({"type": "string", "default": "x".repeat(270_000)});
    let sandbox = Sandbox::with(&widget(json!({"a": field})));

    sandbox
        .run("strip --fit")
        .exits(1)
        .says(&["still too large"]);
}

#[test]
fn an_input_is_spared_under_another_spelling_of_its_path() {
    let sandbox = Sandbox::with(&plain_widget());

    sandbox.refuses(
        "strip crds -o ./crds/../crds/widget.yaml",
        &["one of the inputs"],
    );

    assert_has(&sandbox.read("crds/widget.yaml"), &["How large."]);
}

#[test]
fn an_input_is_overwritten_when_asked() {
    let sandbox = Sandbox::with(&plain_widget());

    sandbox.ok("strip crds -o crds/widget.yaml --overwrite");

    assert_lacks(&sandbox.read("crds/widget.yaml"), &["How large."]);
}

#[test]
fn a_definition_found_twice_is_written_once() {
    let stripped = Sandbox::case("file-kustomize-folder").ok("strip").stdout;

    assert_eq!(parse_yaml(&stripped).len(), 1, "{stripped}");
}

#[test]
fn a_helm_template_is_refused() {
    Sandbox::case("file-helm-guards.yaml").refuses("strip", &["Helm template"]);
}

/// Returns the plain Widget, and in `crds/z.json` a list with a poorer copy of it.
fn with_a_losing_copy() -> Sandbox {
    let list = json!({"kind": "List", "items": [widget(json!({})), {"kind": "Secret"}]});
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crds/z.json", list.to_string());
    sandbox
}

#[test]
fn the_losing_copy_goes_from_a_list_too() {
    let sandbox = with_a_losing_copy();

    let stripped = sandbox.ok("strip crds/widget.yaml crds/z.json").stdout;

    assert_eq!(stripped.matches("kind: Widget").count(), 1, "{stripped}");
}

#[test]
fn the_losing_copy_is_still_an_input() {
    with_a_losing_copy().refuses(
        "strip crds/widget.yaml crds -o crds/z.json",
        &["one of the inputs"],
    );
}

#[test]
fn overwrite_takes_over_an_output_without_a_checksum_inside_the_source() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crds/z.yaml", sandbox.ok("strip crds").stdout);
    sandbox.crd(&widget(json!({"added": {"type": "string"}})));

    sandbox.ok("strip crds -o crds/z.yaml --overwrite");

    assert_has(
        &sandbox.read("crds/z.yaml"),
        &["added:", "crdbook:checksum"],
    );
}
