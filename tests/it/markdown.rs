//! What `crdbook markdown` writes, in one file or in several, and how it checks them.

use serde_json::json;

use crate::support::{
    Page, Run, Sandbox, assert_has, assert_lacks, crd_of, label_selector, object, plain_widget,
    project, spec_schema, widget, yaml,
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
fn adding_a_field_adds_one_line() {
    let sandbox = Sandbox::with_copy("sample-crds");
    let mut crd = plain_widget();
    sandbox.crd(&crd);
    let before = sandbox.ok("markdown -o -").stdout;

    spec_schema(&mut crd)["properties"]["added"] = json!({"type": "string"});
    sandbox.crd(&crd);
    let after = sandbox.ok("markdown -o -").stdout;

    let line = "| `added` | string |  |\n";
    assert_has(&after, &[line]);
    assert_eq!(after.replacen(line, "", 1), before);
}

#[test]
fn a_repeated_structure_is_written_once_under_its_shallowest_path() {
    let endpoint = object(json!({"host": {"type": "string", "description": "Said once."}}));
    let crd = widget(json!({"a": object(json!({"deep": endpoint})), "z": endpoint}));

    let markdown = Sandbox::with(&crd).ok("markdown -o -").stdout;

    let heading = "\
#### Widget v1: spec.z

Appears in: [Widget v1: spec](#widget-v1-spec),
[Widget v1: spec.a]";
    assert_has(&markdown, &[heading]);
    assert_eq!(markdown.matches("Said once.").count(), 1, "{markdown}");
}

/// Returns the page of a Widget with a plain LabelSelector, and four that differ from it.
fn page_of_selectors(kubernetes_types: &str) -> Page {
    let mut extended = label_selector();
    extended["properties"]["own"] = json!({"type": "string"});

    let mut ruled = label_selector();
    ruled["x-kubernetes-validations"] = json!([{"rule": "has(self.matchLabels)"}]);

    let mut narrowed = label_selector();
    let expression = &mut narrowed["properties"]["matchExpressions"]["items"];
    expression["properties"]["operator"]["enum"] = json!(["In"]);

    let mut loosened = label_selector();
    loosened["properties"]["matchExpressions"]["items"]["required"] = json!(["key"]);

    let sandbox = Sandbox::with(&widget(json!({
        "plain": label_selector(),
        "loosened": loosened,
        "extended": extended,
        "ruled": ruled,
        "narrowed": narrowed,
    })));
    let run = sandbox.ok(&format!(
        "markdown -o - --kubernetes-types {kubernetes_types}"
    ));
    Page::from_markdown(&run.stdout, "example.com/v1", "Widget")
}

#[test]
fn a_kubernetes_type_is_a_link_in_place_of_its_fields() {
    let page = page_of_selectors("link");

    let link = r#"kubernetes-api/latest/#labelselector-v1-meta">LabelSelector"#;
    assert_has(&page.row("spec.plain").html, &[link]);
    assert!(!page.has_row("spec.plain.matchLabels"));
}

#[test]
fn a_look_alike_of_a_kubernetes_type_is_written_out() {
    let page = page_of_selectors("link");

    assert!(page.has_row("spec.extended.own"));
    assert!(page.has_row("spec.ruled.matchLabels"));
    assert!(page.has_row("spec.loosened.matchLabels"));
    let operator = page.row("spec.narrowed.matchExpressions.operator");
    assert_has(&operator.text, &[r#""In""#]);
}

#[test]
fn a_kubernetes_type_is_written_out_on_request() {
    let page = page_of_selectors("expand");

    assert!(page.has_row("spec.plain.matchExpressions.key"));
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
fn the_index_links_to_each_split_file() {
    let index = split_into_files().read("api/README.md");

    assert_has(
        &index,
        &["(example.com/Gadget.md)", "(example.com/Widget.md)"],
    );
}

#[test]
fn each_split_file_stands_alone() {
    let sandbox = split_into_files();

    for kind in ["Widget", "Gadget"] {
        let markdown = sandbox.read(&format!("api/example.com/{kind}.md"));
        let page = Page::from_markdown(&markdown, "example.com/v1", kind);
        assert!(page.has_row("spec.endpoint.host"), "{markdown}");
    }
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

#[test]
fn github_gets_no_address_to_link_on_sight_and_no_fences_to_join() {
    let description = concat!(
        "https://example.com/<name>/x www.example.org/<img> ",
        "https://example.com/a.`<b>` ",
        "**`a`**`` `<i>` ``",
    );
    let crd = widget(json!({"a": {"type": "string", "description": description}}));

    let markdown = Sandbox::with(&crd).ok("markdown -o -").stdout;

    let expected = concat!(
        r"https\://example.com/\<name>/x www\.example.org/\<img> ",
        "[https://example.com/a](https://example.com/a).`<b>` ",
        "`a`<code>",
    );
    assert_has(&markdown, &[expected]);
}

#[test]
fn the_name_of_a_column_makes_no_heading() {
    let mut crd = plain_widget();
    crd["spec"]["versions"][0]["additionalPrinterColumns"] =
        json!([{"name": "# Big", "type": "string", "jsonPath": ".a"}]);

    Sandbox::with(&crd)
        .ok("markdown -o -")
        .prints(&["- &#35; Big"]);
}

#[test]
fn a_path_beyond_ascii_is_given_above_its_table() {
    let crd = widget(json!({"設定": object(json!({"a": {"type": "string"}}))}));

    Sandbox::with(&crd)
        .ok("markdown -o -")
        .prints(&["Path: `spec.設定`"]);
}

fn with_code_in_a_description() -> Sandbox {
    let description = "For example:\n\n```\nmatches:\n- path: {value: /a}\n```\n\nThat is all.";
    let field = json!({"type": "string", "description": description});
    Sandbox::with(&widget(json!({"matches": field})))
}

#[test]
fn portable_puts_code_of_several_lines_under_the_table() {
    for layout in ["paths", "types"] {
        with_code_in_a_description()
            .ok(&format!(
                "markdown -o - --flavor portable --layout {layout}"
            ))
            .prints(&[
                "(see code 1 under the table)",
                "|\n\nCode 1 of `matches`:\n\n```\nmatches:\n- path: {value: /a}\n```\n",
            ]);
    }
}
