use serde_json::{Value, json};

use crate::support::{
    Sandbox, assert_has, assert_lacks, object, parse_yaml, plain_widget, root_schema, widget, yaml,
};

fn described(words: &str, mut schema: Value) -> Value {
    schema["description"] = json!(words);
    schema
}

#[test]
fn only_schema_descriptions_go() {
    let fields = json!({
        "description": {"type": "string", "enum": ["on", "1.0", "0644"]},
        "policy": {"type": "object", "default": {"description": "kept"}, "additionalProperties": {"type": "string"}},
    });
    let mut expected = widget(fields);
    expected["spec"]["versions"][0]["additionalPrinterColumns"] =
        json!([{"name": "A", "type": "string", "jsonPath": ".a", "description": "kept"}]);
    let mut input = expected.clone();
    for pointer in [
        "/properties/spec/properties/description",
        "/properties/spec/properties/policy/additionalProperties",
    ] {
        root_schema(&mut input).pointer_mut(pointer).unwrap()["description"] =
            json!("Goes.\n\nWith all its lines.");
    }
    for pointer in ["", "/properties/spec"] {
        root_schema(&mut expected)
            .pointer_mut(pointer)
            .unwrap()
            .as_object_mut()
            .unwrap()
            .remove("description");
    }
    let other = json!({"kind": "ConfigMap", "data": {"description": "kept"}});
    let in_yaml = format!(
        "# A comment.\n{}---\n{}",
        yaml(&input).replace("- on\n", "- 'on'\n"),
        yaml(&other)
    );
    for text in [in_yaml, format!("{input}{other}")] {
        let sandbox = Sandbox::new();
        sandbox.write("bundle.yaml", &text);
        let run = sandbox.ok("strip bundle.yaml").says(&[
            "widgets.example.com: ",
            " -> ",
            "4 of 4 descriptions removed",
        ]);
        assert_eq!(parse_yaml(&run.stdout), [expected.clone(), other.clone()]);
        assert_eq!(run.stdout.contains("# A comment."), text.starts_with('#'));
        assert_lacks(&run.stdout, &["- on\n"]);
    }
}

#[test]
fn keep_depth_keeps_the_top_levels() {
    let sandbox = Sandbox::with(&plain_widget());
    let kept = |depth| {
        sandbox
            .ok(&format!("strip --keep-depth {depth}"))
            .stdout
            .matches("description:")
            .count()
    };
    assert_eq!([0, 1, 2].map(kept), [1, 2, 3]);
}

#[test]
fn fit_drops_the_deepest_and_no_more_than_it_must() {
    let long = |word: &str| format!("{word} ").repeat(20_000);
    let inner = json!({"a": {"type": "string", "description": long("deeper")}, "b": {"type": "string", "description": "Short."}});
    let sandbox = Sandbox::with(&widget(
        json!({"outer": described(&long("shallow"), object(inner))}),
    ));
    sandbox.ok("lint").prints(&["too-large-for-apply"]);
    sandbox
        .ok("strip --fit -o .fitted.yaml")
        .says(&["1 of 5 descriptions removed"]);
    assert_has(&sandbox.read(".fitted.yaml"), &["shallow", "Short."]);
    assert_lacks(&sandbox.ok("lint .fitted.yaml").stdout, &["too-large"]);

    sandbox.crd(&widget(
        json!({"a": {"type": "string", "default": "x".repeat(270_000)}}),
    ));
    sandbox
        .run("strip --fit")
        .exits(1)
        .says(&["still too large"]);
}

#[test]
fn an_input_is_overwritten_only_when_asked() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.refuses(
        "strip crds -o ./crds/../crds/widget.yaml",
        &["one of the inputs"],
    );
    assert_has(&sandbox.read("crds/widget.yaml"), &["How large."]);
    sandbox.ok("strip crds -o crds/widget.yaml --overwrite");
    assert_lacks(&sandbox.read("crds/widget.yaml"), &["How large."]);
}

#[test]
fn a_definition_found_twice_is_written_once() {
    assert_eq!(
        parse_yaml(&Sandbox::case("file-kustomize-folder").ok("strip").stdout).len(),
        1
    );
    Sandbox::case("file-helm-guards.yaml").refuses("strip", &["Helm template"]);
}

#[test]
fn the_losing_copy_goes_from_a_list_too_and_is_still_an_input() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(
        "crds/z.json",
        json!({"kind": "List", "items": [widget(json!({})), {"kind": "Secret"}]}).to_string(),
    );
    assert_eq!(
        sandbox
            .ok("strip crds/widget.yaml crds/z.json")
            .stdout
            .matches("kind: Widget")
            .count(),
        1
    );
    sandbox.refuses("strip crds -o crds/z.json", &["one of the inputs"]);
}

#[test]
fn comments_stay_where_a_description_was_all_that_a_schema_had() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "widget.yaml",
        format!(
            "# Licence.\n{}",
            yaml(&widget(
                json!({"a": {"type": "array", "items": {"description": "Goes."}}})
            ))
        ),
    );
    sandbox.ok("strip").prints(&["# Licence.", "items: {}\n"]);
}
