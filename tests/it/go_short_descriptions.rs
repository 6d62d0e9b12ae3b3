//! Descriptions that are only a name, or only the start of the Go comment.

use serde_json::json;

use crate::support::{PAGE, Sandbox, assert_has, text_of, with_go};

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
