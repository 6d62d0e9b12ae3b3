//! What `crdbook strip` removes and what it keeps. `guards.rs` has the files that it must spare.

use serde_json::{Value, json};

use crate::support::{
    Sandbox, assert_has, assert_lacks, parse_yaml, plain_widget, root_schema, spec_schema, widget,
    yaml,
};

/// Returns a Widget with a field, a default and a column that only look like descriptions.
fn with_look_alikes() -> Value {
    let mut crd = widget(json!({
        "description": {"type": "string", "enum": ["on", "1.0", "0644"]},
        "policy": {
            "type": "object",
            "default": {"description": "kept"},
            "additionalProperties": {"type": "string"},
        },
    }));
    crd["spec"]["versions"][0]["additionalPrinterColumns"] =
        json!([{"name": "A", "type": "string", "jsonPath": ".a", "description": "kept"}]);
    crd
}

fn before_stripping() -> Value {
    let words = "Goes.\n\nWith all its lines.";
    let mut crd = with_look_alikes();
    let fields = &mut spec_schema(&mut crd)["properties"];
    fields["description"]["description"] = json!(words);
    fields["policy"]["additionalProperties"]["description"] = json!(words);
    crd
}

fn after_stripping() -> Value {
    let mut crd = with_look_alikes();
    remove_description(root_schema(&mut crd));
    remove_description(spec_schema(&mut crd));
    crd
}

fn remove_description(schema: &mut Value) {
    schema.as_object_mut().unwrap().remove("description");
}

fn config_map() -> Value {
    json!({"kind": "ConfigMap", "data": {"description": "kept"}})
}

/// Asserts that the bundle loses its four descriptions and nothing else, and returns what is left.
#[track_caller]
fn assert_only_descriptions_go(bundle: &str) -> String {
    let sandbox = Sandbox::with_file("bundle.yaml", bundle);

    let run = sandbox.ok("strip bundle.yaml").says(&[
        "widgets.example.com: ",
        " -> ",
        "4 of 4 descriptions removed",
    ]);

    assert_eq!(parse_yaml(&run.stdout), [after_stripping(), config_map()]);
    // Without its quotes, kubectl would read this string as a boolean.
    assert_lacks(&run.stdout, &["- on\n"]);
    run.stdout
}

#[test]
fn only_schema_descriptions_go_from_yaml() {
    let crd = yaml(&before_stripping()).replace("- on\n", "- 'on'\n");
    let bundle = format!("# A comment.\n{crd}---\n{}", yaml(&config_map()));

    let stripped = assert_only_descriptions_go(&bundle);

    assert_has(&stripped, &["# A comment."]);
}

#[test]
fn only_schema_descriptions_go_from_json() {
    let bundle = format!("{}{}", before_stripping(), config_map());

    let stripped = assert_only_descriptions_go(&bundle);

    assert_lacks(&stripped, &["# A comment."]);
}

#[test]
fn keep_depth_keeps_the_top_levels() {
    let sandbox = Sandbox::with(&plain_widget());

    for (depth, expected) in [(0, 1), (1, 2), (2, 3)] {
        let stripped = sandbox.ok(&format!("strip --keep-depth {depth}")).stdout;

        let kept = stripped.matches("description:").count();
        assert_eq!(kept, expected, "at the depth {depth}");
    }
}

#[test]
fn fit_drops_the_deepest_and_no_more_than_it_must() {
    let sandbox = Sandbox::with(&widget(json!({"outer": {
        "type": "object",
        "description": "shallow ".repeat(20_000),
        "properties": {
            "a": {"type": "string", "description": "deeper ".repeat(20_000)},
            "b": {"type": "string", "description": "Short."},
        },
    }})));
    sandbox.ok("lint").prints(&["too-large-for-apply"]);

    sandbox
        .ok("strip --fit -o .fitted.yaml")
        .says(&["1 of 5 descriptions removed"]);

    assert_has(&sandbox.read(".fitted.yaml"), &["shallow", "Short."]);
    assert_lacks(&sandbox.ok("lint .fitted.yaml").stdout, &["too-large"]);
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
fn comments_stay_where_a_description_was_all_that_a_schema_had() {
    let crd = widget(json!({"a": {"type": "array", "items": {"description": "Goes."}}}));
    let sandbox = Sandbox::with_file("widget.yaml", format!("# Licence.\n{}", yaml(&crd)));

    sandbox.ok("strip").prints(&["# Licence.", "items: {}\n"]);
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
