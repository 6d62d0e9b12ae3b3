use serde_json::{Value, json};

use crate::support::{
    Page, Sandbox, assert_has, assert_lacks, crd_of, object, plain_widget, project, widget, yaml,
};

fn label_selector() -> Value {
    let (text, texts) = (
        json!({"type": "string"}),
        json!({"type": "array", "items": {"type": "string"}}),
    );
    let expression = object(json!({"key": text, "operator": text, "values": texts}));
    object(
        json!({"matchLabels": {"type": "object", "additionalProperties": text}, "matchExpressions": {"type": "array", "items": expression}}),
    )
}

#[test]
fn the_sample_api_md_is_fresh() {
    let mut check = Sandbox::new().command("markdown --check");
    let output = check.current_dir(project("")).output().unwrap();
    assert!(
        output.status.success(),
        "run `cargo run -- markdown`\n{}",
        String::from_utf8_lossy(&output.stdout)
    );
}

#[test]
fn check_shows_a_short_diff_and_writes_nothing() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox
        .run("markdown --check")
        .exits(1)
        .prints(&["api.md is missing"]);
    sandbox.ok("markdown");
    let before = sandbox.read("api.md");
    sandbox.write("api.md", before.replace('\n', "\r\n"));
    sandbox.ok("markdown --check");
    sandbox.write("api.md", &before);
    sandbox.crd(&widget(
        json!({"size": {"type": "integer", "description": "How big."}}),
    ));
    sandbox.run("markdown --check").exits(1).prints(&[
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
    crate::support::root_schema(&mut crd)["properties"]["spec"]["properties"]["added"] =
        json!({"type": "string"});
    sandbox.crd(&crd);
    let after = sandbox.ok("markdown -o -").stdout;
    assert!(after != before && after.replacen("| `added` | string |  |\n", "", 1) == before);
}

#[test]
fn a_repeated_structure_is_headed_by_its_shallowest_path() {
    let endpoint = object(json!({"host": {"type": "string", "description": "Said once."}}));
    let sandbox = Sandbox::with(&widget(
        json!({"a": object(json!({"deep": endpoint})), "z": endpoint}),
    ));
    let text = sandbox
        .ok("markdown -o -")
        .prints(&["#### Widget v1: spec.z\n\nAppears in: [Widget v1: spec](#widget-v1-spec),\n[Widget v1: spec.a]"])
        .stdout;
    assert_eq!(text.matches("Said once.").count(), 1);
}

#[test]
fn kubernetes_types_are_linked_and_look_alikes_are_written_out() {
    let (mut extended, mut ruled) = (label_selector(), label_selector());
    extended["properties"]["own"] = json!({"type": "string"});
    ruled["x-kubernetes-validations"] = json!([{"rule": "has(self.matchLabels)"}]);
    let mut narrowed = label_selector();
    narrowed["properties"]["matchExpressions"]["items"]["properties"]["operator"]["enum"] =
        json!(["In"]);
    let sandbox = Sandbox::with(&widget(
        json!({"narrowed": narrowed, "plain": label_selector(), "extended": extended, "ruled": ruled}),
    ));
    let page = |mode| {
        Page::from_markdown(
            &sandbox
                .ok(&format!("markdown -o - --kubernetes-types {mode}"))
                .stdout,
            "example.com/v1",
            "Widget",
        )
    };
    let linked = page("link");
    assert_has(
        &linked.row("spec.plain").html,
        &["kubernetes-api/latest/#labelselector-v1-meta\">LabelSelector"],
    );
    assert!(!linked.rows.contains_key("spec.plain.matchLabels"));
    assert!(
        linked.rows.contains_key("spec.extended.own")
            && linked.rows.contains_key("spec.ruled.matchLabels")
    );
    assert_has(
        &linked.row("spec.narrowed.matchExpressions.operator").text,
        &[r#""In""#],
    );
    assert!(
        page("expand")
            .rows
            .contains_key("spec.plain.matchExpressions.key")
    );
}

#[test]
fn split_files_stand_alone_and_stale_ones_go() {
    let shared = object(json!({"endpoint": object(json!({"host": {"type": "string"}}))}));
    let sandbox = Sandbox::with(&crd_of("Widget", shared.clone()));
    sandbox.write("crds/gadget.yaml", yaml(&crd_of("Gadget", shared)));
    sandbox.write("api/notes.md", "Mine.");
    sandbox.ok("markdown --split");
    assert_has(
        &sandbox.read("api/README.md"),
        &["(example.com/Gadget.md)", "(example.com/Widget.md)"],
    );
    for kind in ["Widget", "Gadget"] {
        Page::from_markdown(
            &sandbox.read(&format!("api/example.com/{kind}.md")),
            "example.com/v1",
            kind,
        )
        .row("spec.endpoint.host");
    }
    sandbox.ok("markdown --split --check");
    std::fs::remove_file(sandbox.path("crds/gadget.yaml")).unwrap();
    sandbox
        .run("markdown --split --check")
        .exits(1)
        .prints(&["Gadget.md is left over"]);
    sandbox.ok("markdown --split");
    assert!(!sandbox.has("api/example.com/Gadget.md") && sandbox.has("api/notes.md"));
}

#[test]
fn front_matter_opens_each_file() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(
        "crdbook.yaml",
        "markdown: {split: true, index: _index.md, frontMatter: {weight: 4, title: 'on'}}",
    );
    sandbox.ok("markdown");
    assert!(
        sandbox
            .read("api/_index.md")
            .starts_with("---\ntitle: \"on\"\nweight: 4\n---\n")
    );
    assert!(
        sandbox
            .read("api/example.com/Widget.md")
            .starts_with("---\ntitle: Widget\nweight: 4\n---\n")
    );
}

#[test]
fn a_file_too_large_for_github_gets_a_warning() {
    let sandbox = Sandbox::with(&plain_widget());
    assert_lacks(&sandbox.ok("markdown").stderr, &["GitHub"]);
    sandbox.crd(&widget(
        json!({"size": {"type": "string", "description": "word ".repeat(420_000)}}),
    ));
    sandbox
        .ok("markdown")
        .says(&["too large for GitHub", "--split"]);
}

#[test]
fn github_gets_no_address_to_link_on_sight_and_no_fences_to_join() {
    let words = "https://example.com/<name>/x www.example.org/<img> https://example.com/a.`<b>` **`a`**`` `<i>` ``";
    let mut crd = widget(
        json!({"設定": {"type": "object", "description": words, "properties": {"a": {"type": "string"}}}}),
    );
    crd["spec"]["versions"][0]["additionalPrinterColumns"] =
        json!([{"name": "# Big", "type": "string", "jsonPath": ".a"}]);
    let expected = [
        r"https\://example.com/\<name>/x www\.example.org/\<img> [https://example.com/a](https://example.com/a).`<b>` `a`<code>",
        "- &#35; Big",
        "Path: `spec.設定`",
    ];
    Sandbox::with(&crd).ok("markdown -o -").prints(&expected);
}
