//! What `crdbook markdown` writes, in one file or in several, and how it checks them.

use serde_json::json;

use crate::support::{
    Page, Run, Sandbox, assert_lacks, crd_of, label_selector, object, plain_widget, project,
    widget, yaml,
};

#[test]
fn the_sample_api_md_is_fresh() {
    let mut check = Sandbox::new().command("markdown --check");

    let run = Run::of(check.current_dir(project("")), b"");

    assert_eq!(
        run.status,
        Some(0),
        "run `cargo run -- markdown`\n{}",
        run.stdout
    );
}

/// Returns the plain Widget with a fresh `api.md` beside it.
fn documented() -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.ok("markdown");
    sandbox
}

#[test]
fn check_fails_on_a_missing_file() {
    let sandbox = Sandbox::with(&plain_widget());

    sandbox
        .run("markdown --check")
        .exits(1)
        .prints(&["api.md is missing"]);
}

#[test]
fn check_accepts_the_line_endings_of_windows() {
    let sandbox = documented();
    sandbox.write("api.md", sandbox.read("api.md").replace('\n', "\r\n"));

    sandbox.ok("markdown --check");
}

#[test]
fn check_shows_a_short_diff_and_writes_nothing() {
    let sandbox = documented();
    let before = sandbox.read("api.md");
    let reworded = json!({"type": "integer", "description": "How big."});
    sandbox.crd(&widget(json!({"size": reworded})));

    let run = sandbox.run("markdown --check");

    run.exits(1).prints(&[
        "-| `size` | integer | How large. |",
        "+| `size` | integer | How big. |",
    ]);
    assert_eq!(sandbox.read("api.md"), before);
}

#[test]
fn a_flag_decides_whether_kubernetes_types_are_written_out() {
    let sandbox = Sandbox::with(&widget(json!({"plain": label_selector()})));

    for (how, has_fields) in [("link", false), ("expand", true)] {
        let run = sandbox.ok(&format!("markdown -o - --kubernetes-types {how}"));
        let page = Page::from_markdown(&run.stdout, "example.com/v1", "Widget");
        assert_eq!(page.has_row("spec.plain.matchLabels"), has_fields, "{how}");
    }
}

/// Returns two kinds that share a structure, written into `api/` beside a foreign file.
fn split_into_files() -> Sandbox {
    let spec = object(json!({"endpoint": object(json!({"host": {"type": "string"}}))}));
    let sandbox = Sandbox::with(&crd_of("Widget", spec.clone()));
    sandbox.write("crds/gadget.yaml", yaml(&crd_of("Gadget", spec)));
    sandbox.write("api/notes.md", "Mine.");

    sandbox.ok("markdown --split");
    sandbox
}

#[test]
fn check_accepts_fresh_split_files() {
    split_into_files().ok("markdown --split --check");
}

#[test]
fn check_fails_on_a_stale_split_file() {
    let sandbox = split_into_files();
    sandbox.remove("crds/gadget.yaml");

    sandbox
        .run("markdown --split --check")
        .exits(1)
        .prints(&["Gadget.md is left over"]);
}

#[test]
fn a_stale_split_file_goes_and_a_foreign_one_stays() {
    let sandbox = split_into_files();
    sandbox.remove("crds/gadget.yaml");

    sandbox.ok("markdown --split");

    assert!(!sandbox.has("api/example.com/Gadget.md"));
    assert!(sandbox.has("api/notes.md"));
}

#[test]
fn front_matter_opens_each_file() {
    let config = "markdown: {split: true, index: _index.md, frontMatter: {weight: 4, title: 'on'}}";
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", config);

    sandbox.ok("markdown");

    for (file, front_matter) in [
        ("_index.md", "---\ntitle: \"on\"\nweight: 4\n---\n"),
        (
            "example.com/Widget.md",
            "---\ntitle: Widget\nweight: 4\n---\n",
        ),
    ] {
        let text = sandbox.read(&format!("api/{file}"));
        assert!(text.starts_with(front_matter), "{file} reads:\n{text}");
    }
}

#[test]
fn a_small_file_gets_no_warning_about_github() {
    let run = Sandbox::with(&plain_widget()).ok("markdown");

    assert_lacks(&run.stderr, &["GitHub"]);
}

#[test]
fn a_file_too_large_for_github_gets_a_warning() {
    let field = json!({"type": "string", "description": "word ".repeat(420_000)});
    let sandbox = Sandbox::with(&widget(json!({"size": field})));

    sandbox
        .ok("markdown")
        .says(&["too large for GitHub", "--split"]);
}
