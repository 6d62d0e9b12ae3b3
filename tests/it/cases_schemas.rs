//! The warnings and arguments that the `schema-` and `names-` cases call for.

use crate::support::Sandbox;

/// Returns the path of the innermost field of `schema-deep.yaml`.
fn deepest_path() -> String {
    let levels: Vec<String> = (1..=30).map(|level| format!("level{level:02}")).collect();
    format!("spec.{}.bottom", levels.join("."))
}

#[test]
fn explain_reaches_any_depth() {
    let sandbox = Sandbox::case("schema-deep.yaml");

    sandbox
        .ok(&format!("explain well.{}", deepest_path()))
        .prints(&["The innermost field."]);
}

#[test]
fn a_schema_that_kubernetes_refuses_gets_a_warning_for_each_field() {
    let sandbox = Sandbox::case("schema-not-structural.yaml");
    let fields = [
        "`spec.bare`",
        "`spec.untyped`",
        "`spec.linked`",
        "`spec.tuple`",
        "`spec.blank`",
    ];

    sandbox.ok("build").says(&fields);
    sandbox.ok("markdown").says(&fields);
}

#[test]
fn a_required_name_that_is_no_field_gets_a_warning() {
    let sandbox = Sandbox::case("schema-required-scope.yaml");

    sandbox.ok("build").says(&["requires `ghost`"]);
}

#[test]
fn explain_tells_a_dot_in_a_name_from_a_dot_between_names() {
    let sandbox = Sandbox::case("names-punctuation.yaml");

    sandbox
        .ok(r"explain panel.spec.log\.level")
        .prints(&["log.level <integer>"]);
    sandbox
        .ok("explain panel.spec.log.level")
        .prints(&["level <string>"]);
}

#[test]
fn diff_escapes_a_dot_in_a_name() {
    let sandbox = Sandbox::case("names-punctuation.yaml");
    let old = sandbox.read("crds/names-punctuation.yaml");
    let new = old.replace("log.level: {type: integer}", "log.level: {type: boolean}");
    sandbox.write("new.yaml", new);

    let report = sandbox.ok("diff crds new.yaml --format json").json();

    assert_eq!(report["changes"][0]["path"], r"spec.log\.level");
}
