//! A baseline lets the known errors pass, and no others.

use insta::assert_snapshot;

use crate::support::{Run, Sandbox, plain_widget};

fn block(spec: &str) -> String {
    format!(
        "```yaml\napiVersion: example.com/v1\nkind: Widget\nmetadata: {{name: a}}\nspec: {spec}\n```\n"
    )
}

fn adopted() -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(
        "crdbook.yaml",
        "{sources: crds, validate: {baseline: ci/known.yaml}}",
    );
    sandbox.write("docs/a.md", block("{sise: 1}") + &block("{size: large}"));
    sandbox.write("docs/b.md", block("{sise: 1}"));
    sandbox.ok("validate docs --update-baseline");
    sandbox
}

#[test]
fn the_file_has_no_lines_and_no_wording() {
    assert_snapshot!(adopted().read("ci/known.yaml"), @"
    # Errors that `crdbook validate` lets pass. `--update-baseline` writes this file.
    knownErrors:
    - file: ../docs/a.md
      object: Widget/a
      field: spec.sise
      check: unknown-field
      count: 1
    - file: ../docs/a.md
      object: Widget/a
      field: spec.size
      check: type
      count: 1
    - file: ../docs/b.md
      object: Widget/a
      field: spec.sise
      check: unknown-field
      count: 1
    ");
}

#[test]
fn known_errors_pass_after_their_lines_have_moved_and_from_any_folder() {
    let sandbox = adopted();
    sandbox.write(
        "docs/a.md",
        format!(
            "# A\n\n{}\nText.\n\n{}",
            block("{size: large}"),
            block("{sise: 1}")
        ),
    );

    sandbox
        .ok("validate docs")
        .says(&["The baseline lets 3 errors pass"]);

    let mut inside = sandbox.command("validate . --config ../crdbook.yaml");
    Run::of(inside.current_dir(sandbox.path("docs")), b"").exits(0);
}

#[test]
fn a_new_error_fails_even_in_place_of_an_old_one() {
    for (file, text, reported) in [
        ("docs/b.md", block("{siez: 1}"), 1),
        ("docs/b.md", block("{sise: 1}").repeat(2), 2),
        ("docs/c.md", block("{sise: 1}"), 1),
    ] {
        let sandbox = adopted();
        sandbox.write(file, text);

        let report = sandbox.run("validate docs --format json").exits(1).json();

        let findings = report["findings"].as_array().unwrap();
        assert_eq!(findings.len(), reported);
        assert!(findings.iter().all(|finding| finding["file"] == file));
    }
}

#[test]
fn an_update_takes_off_what_is_mended_and_keeps_what_it_did_not_look_at() {
    let sandbox = adopted();
    sandbox.write("docs/a.md", block("{size: 1}"));
    sandbox
        .ok("validate docs/a.md")
        .says(&["takes 2 mended ones off"]);

    sandbox.ok("validate docs/a.md --update-baseline");

    let baseline = sandbox.read("ci/known.yaml");
    assert!(
        baseline.contains("b.md") && !baseline.contains("a.md"),
        "{baseline}"
    );
}

#[test]
fn a_file_that_is_no_baseline_is_never_replaced() {
    let sandbox = adopted();
    let config = sandbox.read("crdbook.yaml");

    sandbox.refuses(
        "validate docs --baseline crdbook.yaml --update-baseline",
        &["this is no baseline", "crdbook.yaml:1"],
    );
    sandbox.refuses(
        "validate docs --baseline none.yaml",
        &["does not exist", "--update-baseline"],
    );

    assert_eq!(sandbox.read("crdbook.yaml"), config);
}

#[test]
fn an_overlay_that_cannot_be_rendered_is_never_a_known_error() {
    let sandbox = Sandbox::project("validate-overlay-breaks");

    sandbox
        .run_without_programs("validate repo -f crd.yaml --baseline known.yaml --update-baseline")
        .exits(1);

    assert!(!sandbox.read("known.yaml").contains("prod"));
}
