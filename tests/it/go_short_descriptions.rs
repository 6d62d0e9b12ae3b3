//! Descriptions that are only a name, or only the start of the Go comment.

use serde_json::{Value, json};

use crate::support::{PAGE, Sandbox, assert_has, assert_lacks, text_of, widget, with_go};

const CONE: &str = "Cone sets the peak temperature, on the Orton scale.";
const SOAK: &str = "Minutes to hold the peak before cooling starts.";

fn kiln() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/cases/go-comment-longer", ".");
    sandbox
}

fn with_size(description: &str, comment: &str) -> Sandbox {
    with_go(
        json!({"size": {"type": "integer", "description": description}}),
        &format!("type WidgetSpec struct {{\n{comment}\nSize int 'json:\"size\"'\n}}"),
    )
}

fn findings(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let report = sandbox
        .run(&format!("lint --format json {arguments}"))
        .json();
    report["findings"].as_array().unwrap().clone()
}

#[test]
fn the_go_comment_stands_in_for_a_name() {
    let sandbox = kiln();

    sandbox.ok("build crd.yaml --go .");

    let page = sandbox.read("site/pots.example.com/Kiln/v1/index.html");
    assert_has(&text_of(&page), &[CONE, SOAK]);
    for layout in ["types", "paths"] {
        sandbox
            .ok(&format!("markdown crd.yaml --go . --layout {layout} -o -"))
            .prints(&[&format!("| {CONE} |"), &format!("| {SOAK} |")]);
    }
    sandbox.ok("explain kiln.spec --go .").prints(&[CONE, SOAK]);
}

#[test]
fn the_go_comment_stands_in_for_its_own_start() {
    for start in ["How large\nit is.", "How large it..."] {
        let sandbox = with_size(start, "// How large it is. In metres.");

        sandbox.ok("build");

        let text = text_of(&sandbox.read(PAGE));
        assert_has(&text, &["How large it is. In metres."]);
        assert_eq!(text.matches("How large it").count(), 1, "{text}");
    }
}

#[test]
fn what_a_generator_was_told_to_leave_out_stays_out() {
    let comment = "// How large.\n// <gateway:experimental:description>\n// In trial.\n\
                   // </gateway:experimental:description>";

    with_size("How large.", comment)
        .ok("explain widget.spec.size")
        .never_mentions(&["In trial."]);
}

#[test]
fn lint_does_not_count_a_name_as_a_description() {
    let field = |description: &str| json!({"type": "integer", "description": description});
    let sandbox = Sandbox::with(&widget(json!({
        "maxSize": field("Max size."),
        "minSize": field("Min size, in metres."),
        "parts": {"type": "array", "description": "Parts", "items": field("PartSpec")},
        "tags": {"type": "array", "description": "Tags", "items": field("One tag.")},
    })));

    let found = findings(&sandbox, "");

    let paths: Vec<&Value> = found.iter().map(|finding| &finding["path"]).collect();
    assert_eq!(paths, ["spec.maxSize", "spec.parts"]);
    assert_has(found[0]["message"].as_str().unwrap(), &["only a name"]);
    sandbox.run("lint").prints(&["3 of 5 fields"]);
}

#[test]
fn lint_advises_fill_only_if_the_go_comment_says_more() {
    kiln()
        .run("lint crd.yaml")
        .exits(1)
        .prints(&["0 of 3 fields"]);

    let help = |comment: &str| findings(&with_size("Size", comment), "")[0]["help"].to_string();
    assert_has(&help("// Size in metres."), &["crdbook fill"]);
    assert_lacks(&help("// Size"), &["crdbook fill"]);
}

#[test]
fn fill_replaces_a_name_and_keeps_the_rest_of_its_line() {
    let sandbox = kiln();
    let soak = "soak: {type: integer, description: Soak}";
    let in_block =
        "soak:\n                description: 'Soak'  # Must stay.\n                type: integer";
    let written = sandbox.read("crd.yaml").replace(soak, in_block);
    sandbox.write("crd.yaml", &written);

    let filled = sandbox.ok("fill crd.yaml --go .").stdout;

    let expected = written
        .replace("description: Cone", &format!("description: \"{CONE}\""))
        .replace("'Soak'", &format!("\"{SOAK}\""));
    assert_eq!(filled, format!("---\n{expected}"));
}

#[test]
fn fill_keeps_a_description_that_was_cut_after_a_sentence() {
    with_size("How large.", "// How large. In metres.")
        .ok("fill")
        .never_mentions(&["In metres."]);
}
