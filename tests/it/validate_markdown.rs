//! The YAML in Markdown files, for `validate`, `lint` and `examples`.

use serde_json::json;

use crate::support::{PAGE, Sandbox, assert_has, assert_lacks, object, text_of, widget};

const HEADER: &str = "apiVersion: example.com/v1\nkind: Widget\n";

fn with_guide(markdown: &str) -> Sandbox {
    let mut source = object(json!({"url": {"type": "string"}, "path": {"type": "string"}}));
    source["x-kubernetes-validations"] = json!([{"rule": "has(self.url) != has(self.path)"}]);
    let mut ports = json!({"type": "array", "minItems": 1, "items": {"type": "integer"}});
    ports["x-kubernetes-validations"] = json!([{"rule": "80 in self"}]);
    let crd = widget(json!({
        "size": {"type": "integer", "maximum": 5},
        "host": {"type": "string", "pattern": "^[a-z]+$"},
        "source": source,
        "ports": ports,
    }));

    let sandbox = Sandbox::with_file("crds/widget.json", crd.to_string());
    sandbox.write("crdbook.yaml", "sources: crds");
    sandbox.write("docs/guide.md", markdown);
    sandbox
}

fn fenced(info: &str, body: &str) -> String {
    format!("```{info}\n{HEADER}{body}\n```\n")
}

/// Returns the line and the column of each finding, and demands that one manifest was checked.
#[track_caller]
fn places_in(markdown: &str) -> Vec<(u64, u64)> {
    let run = with_guide(markdown).run("validate docs --format json");
    let report = run.says(&["Checked 1 manifest"]).json();
    let findings = report["findings"].as_array().unwrap().iter();
    findings
        .map(|finding| {
            (
                finding["line"].as_u64().unwrap(),
                finding["column"].as_u64().unwrap(),
            )
        })
        .collect()
}

fn prefixed(prefix: &str, text: &str) -> String {
    text.lines()
        .map(|line| format!("{prefix}{line}\n"))
        .collect()
}

#[test]
fn a_finding_is_at_its_place_in_the_markdown_wherever_the_block_stands() {
    let block = fenced("yaml", "spec:\n  siez: 1");

    assert_eq!(places_in(&format!("# A\n\n{block}")), [(7, 3)]);
    assert_eq!(
        places_in(&format!("1. A\n\n{}", prefixed("   ", &block))),
        [(7, 6)]
    );
    assert_eq!(
        places_in(&format!("A\n\n{}", prefixed("> ", &block))),
        [(7, 5)]
    );
    assert_eq!(
        places_in(&format!("!!! note\n\n{}", prefixed("    ", &block))),
        [(7, 7)]
    );
    assert_eq!(
        places_in(&format!("!!! note\n{}", prefixed("    ", &block))),
        [(6, 7)]
    );
    assert_eq!(
        places_in(&format!("<TabItem>\n{block}</TabItem>")),
        [(6, 3)]
    );
    assert_eq!(
        places_in(&format!("# A\n\n{block}").replace('\n', "\r\n")),
        [(7, 3)]
    );
}

#[test]
fn yaml_is_found_under_each_name_and_in_a_here_document() {
    for info in [
        "",
        "YML",
        "yaml title=\"a.yaml\"",
        "{ .yaml .copy }",
        "yaml{2}",
    ] {
        assert_eq!(
            places_in(&fenced(info, "spec: {size: 6}")),
            [(4, 8)],
            "{info}"
        );
    }
    for info in ["sh", "console", "yaml"] {
        let command = format!("$ cat <<'EOF' | kubectl apply -f -\n{HEADER}spec: {{size: 6}}\nEOF");
        assert_eq!(
            places_in(&format!("```{info}\n{command}\n```")),
            [(5, 8)],
            "{info}"
        );
    }
}

#[test]
fn gaps_and_placeholders_are_no_errors() {
    for body in [
        "...\nspec:\n  ...\n  size: 1\n...",
        "metadata:\n  name: <your name>\nspec:\n  size: <number>\n  host: ${HOST}",
        "spec:\n  [...]\n  <field>: 1\n  size: [...]\n  source: {...}",
        "spec:\n  size: {{ .Values.size }}\n  {{- end }}\n  host: @HOST@",
        "spec:\n  host: |\n    ...\n  size:\n  ports:\n  - ...\n  - # a port",
        "metadata:\n  name: a\n[...]\n  size: 1",
        "spec:\n  ...\n      url: a",
        "spec:\n  source: {}\n  ports: [443]",
    ] {
        assert_eq!(places_in(&fenced("yaml", body)), [], "{body}");
    }
}

#[test]
fn what_an_excerpt_does_say_must_be_right() {
    for body in [
        "spec:\n...\n  siez: <number>",
        "spec:\n  ...\n  size: many",
        "spec:\n  ...\n  host: A",
        "spec:\n  ...\n  ports: {port: <number>}",
        "spec:\n  ...\n  source: {url: a, path: b}",
    ] {
        assert_eq!(places_in(&fenced("yaml", body)), [(6, 3)], "{body}");
    }
}

#[test]
fn an_excerpt_may_leave_out_its_api_version_or_stand_for_any_kind() {
    assert_eq!(
        places_in("```yaml\nkind: Widget\nspec: {size: 6}\n```"),
        [(3, 8)]
    );

    let any_kind = "```yaml\napiVersion: example.com/v1\nkind: <kind>\nspec: {}\n```";
    with_guide(any_kind).ok("validate docs --allow-empty");
}

#[test]
fn a_block_that_does_not_parse_is_invalid_or_with_a_placeholder_unchecked() {
    let broken = with_guide(&fenced("yaml", "spec: a: b")).run("validate docs");
    let unclear = with_guide(&fenced("yaml", "spec: [...].a")).run("validate docs");

    broken.exits(1).prints(&["docs/guide.md:4", "crdbook-skip"]);
    unclear
        .exits(1)
        .prints(&["error[unchecked-example]", "cannot be read"]);
}

#[test]
fn a_mark_skips_a_block_or_makes_it_strict() {
    let wrong = "spec: {size: 6}";
    let skipped = [
        fenced("yaml crdbook-skip", wrong),
        format!("<!-- crdbook-skip -->\n\n{}", fenced("yaml", wrong)),
    ];
    let strict = fenced("yaml crdbook-strict", "spec: {}");

    let run = with_guide(&(skipped.join("\n") + &strict)).run("validate docs");

    run.exits(1)
        .prints(&["`metadata.name` is required"])
        .says(&["found 1 error"]);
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
fn yaml_is_found_in_the_forms_of_other_site_generators() {
    let body = format!("{HEADER}spec: {{size: 6}}\n");
    for (markdown, line) in [
        (
            format!("{{{{< highlight yaml >}}}}\n{body}{{{{< /highlight >}}}}"),
            4,
        ),
        (
            format!("{{{{< tab header=\"A\" lang=\"yaml\" >}}}}\n{body}{{{{< /tab >}}}}"),
            4,
        ),
        (format!("```{{code-block}} yaml\n{body}```"), 4),
        (
            format!("<details>\n<summary>A</summary>\n```yaml\n{body}```\n</details>"),
            6,
        ),
    ] {
        assert_eq!(places_in(&markdown), [(line, 8)], "{markdown}");
    }
}

#[test]
fn a_mark_may_stand_in_a_comment_of_mdx() {
    let markdown = format!(
        "{{/* crdbook-skip */}}\n\n{}",
        fenced("yaml", "spec: {size: 6}")
    );

    with_guide(&markdown)
        .ok("validate docs --allow-empty")
        .says(&["Checked 0 manifests"]);
}

#[test]
fn a_strict_block_cannot_pass_unchecked() {
    for (markdown, words) in [
        (
            "```yaml crdbook-strict\nspec: {}\n```".to_owned(),
            "is no manifest",
        ),
        (
            "```yaml crdbook-strict\na: b: c\n```".to_owned(),
            "cannot be read",
        ),
        (
            fenced("text crdbook-strict", "spec: {}"),
            "`metadata.name` is required",
        ),
    ] {
        with_guide(&markdown)
            .run("validate docs")
            .exits(1)
            .prints(&[words]);
    }
}

#[test]
fn a_broken_block_of_our_kind_is_an_error_even_without_an_api_version() {
    with_guide("```yaml\nkind: Widget\n  spec:\n    size: 1\n```")
        .run("validate docs")
        .exits(1)
        .prints(&["docs/guide.md:3", "cannot be read"]);
}

#[test]
fn the_tabs_of_a_here_document_count_as_columns() {
    let body = prefixed("\t", &format!("{HEADER}spec: {{size: 6}}"));

    let places = places_in(&format!("```sh\ncat <<-EOF\n{body}\tEOF\n```"));

    assert_eq!(places, [(5, 9)]);
}

#[test]
fn a_block_is_found_in_any_tab_and_at_any_depth_that_the_site_renders() {
    let block = fenced("yaml", "spec: {size: 6}");
    let chosen_tab = format!("===+ \"A\"\n{}", prefixed("    ", &block));
    let mut deep = block.clone();
    for _ in 0..6 {
        deep = format!("!!! note\n\n{}", prefixed("    ", &deep));
    }
    let indented = prefixed("    ", &format!("{HEADER}spec: {{size: 6}}"));

    assert_eq!(places_in(&chosen_tab), [(5, 12)]);
    assert_eq!(places_in(&deep), [(16, 32)]);
    assert_eq!(places_in(&indented), [(3, 12)]);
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
fn a_fault_in_an_included_part_of_a_manifest_stands_at_the_key_above_it() {
    let sandbox = with_guide(&fenced("yaml", "spec:\n  --8<-- \"size.txt\""));
    sandbox.write("size.txt", "size: 6");

    sandbox
        .run("validate docs")
        .exits(1)
        .prints(&["docs/guide.md:4:1", "spec.size"]);
}

#[test]
fn an_include_that_cannot_be_followed_is_named() {
    let markdown = fenced("yaml", "spec: {}") + "```yaml\n--8<-- \"gone.yaml\"\n```";

    with_guide(&markdown)
        .ok("validate docs")
        .says(&["cannot include `gone.yaml`", "could not read 1"]);
}

#[test]
fn the_raw_tags_of_a_site_generator_hide_no_manifest() {
    let wrapped = format!("{{% raw %}}\n{HEADER}spec: {{size: 6}}\n{{% endraw %}}\n");
    assert_eq!(places_in(&format!("```yaml\n{wrapped}```")), [(5, 8)]);

    let sandbox = with_guide("");
    sandbox.write("docs/snippet.yaml", wrapped);
    sandbox
        .run("validate docs")
        .exits(1)
        .prints(&["docs/snippet.yaml:4:8"]);
}

#[test]
fn what_kubectl_describes_is_no_manifest() {
    let output = r#"Name: a
Annotations: last-applied={"apiVersion":"example.com/v1","kind":"Widget",
"spec":{},...
API Version: example.com/v1"#;
    let markdown = format!("{}```\n{output}\n```", fenced("yaml", "spec: {}"));

    assert_eq!(places_in(&markdown), []);
}

#[test]
fn a_misspelt_mark_is_an_error() {
    with_guide(&fenced("yaml crdbook-stirct", "spec: {}"))
        .run("validate docs")
        .exits(1)
        .prints(&["its mark is misspelt", "docs/guide.md:2"]);
}

#[test]
fn our_own_reference_does_not_pass_for_the_projects_manifests() {
    let sandbox = with_guide("Only words.");
    sandbox.ok("markdown -o docs/api.md");

    sandbox
        .run("validate docs")
        .exits(1)
        .says(&["found no manifest"]);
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
