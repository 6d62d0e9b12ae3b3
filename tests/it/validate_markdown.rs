//! The YAML in Markdown files, for `validate`, `lint` and `examples`.

use serde_json::json;

use crate::support::{PAGE, Sandbox, assert_has, assert_lacks, text_of, widget};

const HEADER: &str = "apiVersion: example.com/v1\nkind: Widget\n";

fn with_guide(markdown: &str) -> Sandbox {
    let crd = widget(json!({
        "size": {"type": "integer", "maximum": 5},
        "host": {"type": "string"},
    }));

    let sandbox = Sandbox::with_file("crds/widget.json", crd.to_string());
    sandbox.write("crdbook.yaml", "sources: crds");
    sandbox.write("docs/guide.md", markdown);
    sandbox
}

fn fenced(info: &str, body: &str) -> String {
    format!("```{info}\n{HEADER}{body}\n```\n")
}

#[test]
fn lint_checks_the_guides_of_the_site() {
    let sandbox = with_guide(&fenced("yaml", "spec: {size: 6}"));
    sandbox.ok("lint");

    sandbox.write("crdbook.yaml", "{sources: crds, site: {pages: docs}}");

    sandbox.run("lint").exits(1).prints(&["docs/guide.md:4:8"]);
}

#[test]
fn a_markdown_file_among_the_examples_is_shown_as_written_and_checked_once() {
    let blocks = [
        fenced("yaml", "spec:\n  ...\n  size: 6"),
        fenced("yaml", "spec:\n  ...\n  size: 4"),
        fenced("yaml crdbook-skip", "spec: {host: skipped}"),
        "```\nnot: yaml: at all\n```".to_owned(),
    ];
    let sandbox = with_guide(&blocks.join("\n"));
    sandbox.write(
        "crdbook.yaml",
        "{sources: crds, examples: docs/guide.md, site: {pages: docs}}",
    );

    sandbox.ok("build").never_mentions(&["skipped"]);
    sandbox.run("lint").says(&["found 1 error"]);

    let page = text_of(&sandbox.read(PAGE));
    assert_has(&page, &["# An excerpt", "spec: ... size: 4"]);
    assert_lacks(&page, &["skipped", "size: 6"]);
}

#[test]
fn a_manifest_that_guides_include_is_checked_once_at_its_own_line() {
    let include = "```yaml\n--8<-- \"snippets/widget.txt\"\n```\n";
    let sandbox = with_guide(include);
    sandbox.write("docs/other.md", include);
    sandbox.write("snippets/widget.txt", format!("{HEADER}spec: {{size: 6}}"));
    sandbox.write("crdbook.yaml", "{sources: crds, site: {pages: docs}}");

    for command in ["validate", "validate docs", "lint"] {
        sandbox
            .run(command)
            .exits(1)
            .prints(&["snippets/widget.txt:3:8"])
            .says(&["found 1 error"]);
    }
}

#[test]
fn an_include_that_cannot_be_followed_is_named() {
    let markdown = fenced("yaml", "spec: {}") + "```yaml\n--8<-- \"gone.yaml\"\n```";

    with_guide(&markdown)
        .ok("validate docs")
        .says(&["cannot include `gone.yaml`", "could not read 1"]);
}

#[test]
fn our_own_reference_does_not_pass_for_the_projects_manifests() {
    let sandbox = with_guide("Only words.");
    sandbox.ok("markdown -o docs/api.md");

    sandbox
        .run("validate docs")
        .exits(1)
        .says(&["found no manifest"]);
    sandbox
        .ok("validate docs --allow-empty")
        .says(&["Checked 0 manifests"]);
}

#[test]
fn what_a_page_adds_to_an_included_manifest_is_checked() {
    let sandbox = with_guide("```yaml\n--8<-- \"head.yaml\"\nspec: {size: 6}\n```");
    sandbox.write("docs/head.yaml", format!("{HEADER}metadata: {{name: a}}"));
    let config = "{sources: crds, examples: docs/head.yaml, site: {pages: docs}}";
    sandbox.write("crdbook.yaml", config);

    for command in ["validate docs", "lint"] {
        sandbox.run(command).exits(1).prints(&["spec.size"]);
    }
}
