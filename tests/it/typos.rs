//! What a slip in a definition does to a command.

use crate::support::{Sandbox, gadget, plain_widget, yaml};

/// Returns a folder with a sound Gadget, and this text as `crds/widget.yaml`.
fn beside_a_gadget(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("crds/gadget.yaml", yaml(&gadget()));
    sandbox.write("crds/widget.yaml", text);
    sandbox
}

fn with_typo(right: &str, wrong: &str) -> String {
    yaml(&plain_widget()).replacen(right, wrong, 1)
}

#[test]
fn a_slip_stops_every_command() {
    let sandbox = beside_a_gadget(&with_typo("spec:", "spce:"));
    let words = [
        "crds/widget.yaml:5:",
        "`spce` where `spec` belongs",
        "help:",
    ];

    for command in ["build", "lint", "markdown"] {
        sandbox.refuses(command, &words);
    }
}

#[test]
fn a_misspelt_optional_key_fails_lint_but_not_the_site() {
    let sandbox = beside_a_gadget(&with_typo("served", "serve"));
    let words = ["unknown key `serve`", "did you mean `served`"];

    sandbox.ok("build").says(&words);
    sandbox.run("lint").exits(1).prints(&words);
}

#[test]
fn a_warning_of_the_loader_is_shown_and_fails_nothing() {
    let sandbox = beside_a_gadget("");

    for command in ["build", "lint", "markdown"] {
        sandbox
            .ok(command)
            .says(&["this file is empty", "crds/widget.yaml"]);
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
