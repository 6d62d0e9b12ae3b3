//! What is found in the YAML of Markdown files.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_testing::{object, widget};

use crate::support::{Checked, Folder};

const HEADER: &str = "apiVersion: example.com/v1\nkind: Widget\n";

fn crd() -> Value {
    let mut source = object(json!({"url": {"type": "string"}, "path": {"type": "string"}}));
    source["x-kubernetes-validations"] = json!([{"rule": "has(self.url) != has(self.path)"}]);
    let mut ports = json!({"type": "array", "minItems": 1, "items": {"type": "integer"}});
    ports["x-kubernetes-validations"] = json!([{"rule": "80 in self"}]);
    widget(json!({
        "size": {"type": "integer", "maximum": 5},
        "host": {"type": "string", "pattern": "^[a-z]+$"},
        "source": source,
        "ports": ports,
    }))
}

fn fenced(info: &str, body: &str) -> String {
    format!("```{info}\n{HEADER}{body}\n```\n")
}

fn prefixed(prefix: &str, text: &str) -> String {
    text.lines()
        .map(|line| format!("{prefix}{line}\n"))
        .collect()
}

fn check(markdown: &str) -> Checked {
    Folder::with_file("guide.md", markdown).check("guide.md", &crd())
}

/// Returns the findings, and demands that one manifest was checked.
#[track_caller]
fn findings_in_one(markdown: &str) -> String {
    let checked = check(markdown);
    assert_eq!(checked.manifests, 1, "{markdown}");
    checked.findings
}

/// Asserts that the only finding is that of `size: 6`, at this line and column.
#[track_caller]
fn assert_too_large_at(markdown: &str, place: &str) {
    let expected = format!(
        "error[invalid-example]: in this Widget, `spec.size` must be at most 5\n  \
        --> guide.md:{place}\n  \
        help: see `crdbook explain widget.spec.size`\n"
    );
    assert_eq!(findings_in_one(markdown), expected, "{markdown}");
}

#[test]
fn a_finding_is_at_its_place_in_the_markdown_wherever_the_block_stands() {
    let block = fenced("yaml", "spec:\n  size: 6");

    for (markdown, place) in [
        (format!("# A\n\n{block}"), "7:3"),
        (format!("1. A\n\n{}", prefixed("   ", &block)), "7:6"),
        (format!("A\n\n{}", prefixed("> ", &block)), "7:5"),
        (format!("!!! note\n\n{}", prefixed("    ", &block)), "7:7"),
        (format!("!!! note\n{}", prefixed("    ", &block)), "6:7"),
        (format!("<TabItem>\n{block}</TabItem>"), "6:3"),
        (format!("# A\n\n{block}").replace('\n', "\r\n"), "7:3"),
    ] {
        assert_too_large_at(&markdown, place);
    }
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
        assert_too_large_at(&fenced(info, "spec: {size: 6}"), "4:8");
    }
    for info in ["sh", "console", "yaml"] {
        let command = format!("$ cat <<'EOF' | kubectl apply -f -\n{HEADER}spec: {{size: 6}}\nEOF");
        assert_too_large_at(&format!("```{info}\n{command}\n```"), "5:8");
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
        assert_eq!(findings_in_one(&fenced("yaml", body)), "", "{body}");
    }
}

#[test]
fn what_an_excerpt_does_say_must_be_right() {
    let findings = |body| findings_in_one(&fenced("yaml", body));

    assert_snapshot!(findings("spec:\n...\n  siez: <number>"), @"
    error[invalid-example]: in this Widget, `spec.siez` is not a field of the schema
      --> guide.md:6:3
      help: did you mean `size`?
    ");
    assert_snapshot!(findings("spec:\n  ...\n  size: many"), @"
    error[invalid-example]: in this Widget, `spec.size` must be of type integer, not string
      --> guide.md:6:3
      help: see `crdbook explain widget.spec.size`
    ");
    assert_snapshot!(findings("spec:\n  ...\n  host: A"), @"
    error[invalid-example]: in this Widget, `spec.host` must match `^[a-z]+$`
      --> guide.md:6:3
      help: see `crdbook explain widget.spec.host`
    ");
    assert_snapshot!(findings("spec:\n  ...\n  ports: {port: <number>}"), @"
    error[invalid-example]: in this Widget, `spec.ports` must be of type array, not object
      --> guide.md:6:3
      help: see `crdbook explain widget.spec.ports`
    ");
    assert_snapshot!(findings("spec:\n  ...\n  source: {url: a, path: b}"), @"
    error[invalid-example]: in this Widget, `spec.source` breaks the rule `has(self.url) != has(self.path)`
      --> guide.md:6:3
      help: see `crdbook explain widget.spec.source`
    ");
}

#[test]
fn an_excerpt_may_leave_out_its_api_version_or_stand_for_any_kind() {
    let any_kind = "```yaml\napiVersion: example.com/v1\nkind: <kind>\nspec: {}\n```";

    assert_too_large_at("```yaml\nkind: Widget\nspec: {size: 6}\n```", "3:8");
    assert_eq!(check(any_kind).findings, "");
}

#[test]
fn a_block_that_does_not_parse_is_invalid_or_with_a_placeholder_unchecked() {
    assert_snapshot!(check(&fenced("yaml", "spec: a: b")).findings, @"
    error[invalid-example]: this sample cannot be read: invalid YAML: mapping values are not allowed in this context
      --> guide.md:4:8
      help: check the indentation here and just above, and quote text that holds `: ` or starts with a symbol; if that is on purpose, write `crdbook-skip` after the block's language
    ");
    assert_snapshot!(check(&fenced("yaml", "spec: [...].a")).findings, @"
    error[unchecked-example]: this sample cannot be read: invalid YAML: while parsing a block mapping, did not find expected key
      --> guide.md:4:12
      help: check the indentation here and just above, and quote text that holds `: ` or starts with a symbol; if that is on purpose, write `crdbook-skip` after the block's language
    ");
}

#[test]
fn a_mark_skips_a_block_or_makes_it_strict() {
    let wrong = "spec: {size: 6}";
    let skipped = [
        fenced("yaml crdbook-skip", wrong),
        format!("<!-- crdbook-skip -->\n\n{}", fenced("yaml", wrong)),
    ];
    let strict = fenced("yaml crdbook-strict", "spec: {}");

    assert_snapshot!(findings_in_one(&(skipped.join("\n") + &strict)), @"
    error[invalid-example]: in this Widget, `metadata.name` is required
      --> guide.md:15:1
      help: see `kubectl explain pod.metadata`, which holds for every kind
    ");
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
        assert_too_large_at(&markdown, &format!("{line}:8"));
    }
}

#[test]
fn a_mark_may_stand_in_a_comment_of_mdx() {
    let block = fenced("yaml", "spec: {size: 6}");
    let markdown = format!("{{/* crdbook-skip */}}\n\n{block}");

    assert_eq!(check(&markdown), Checked::NOTHING);
}

#[test]
fn a_strict_block_cannot_pass_unchecked() {
    assert_snapshot!(check("```yaml crdbook-strict\nspec: {}\n```").findings, @"
    error[invalid-example]: this sample cannot be read: it is marked `crdbook-strict`, but is no manifest
      --> guide.md:2:1
      help: give it an `apiVersion` and a `kind`, or remove the mark
    ");
    assert_snapshot!(check("```yaml crdbook-strict\na: b: c\n```").findings, @"
    error[invalid-example]: this sample cannot be read: invalid YAML: mapping values are not allowed in this context
      --> guide.md:2:5
      help: check the indentation here and just above, and quote text that holds `: ` or starts with a symbol
    ");
    assert_snapshot!(check(&fenced("text crdbook-strict", "spec: {}")).findings, @"
    error[invalid-example]: in this Widget, `metadata.name` is required
      --> guide.md:2:1
      help: see `kubectl explain pod.metadata`, which holds for every kind
    ");
}

#[test]
fn a_misspelt_mark_is_an_error() {
    assert_snapshot!(check(&fenced("yaml crdbook-stirct", "spec: {}")).findings, @"
    error[invalid-example]: this sample cannot be read: its mark is misspelt
      --> guide.md:2:1
      help: write `crdbook-skip` or `crdbook-strict`
    ");
}

#[test]
fn a_broken_block_of_our_kind_is_an_error_even_without_an_api_version() {
    assert_snapshot!(check("```yaml\nkind: Widget\n  spec:\n    size: 1\n```").findings, @"
    error[invalid-example]: this sample cannot be read: invalid YAML: mapping values are not allowed in this context
      --> guide.md:3:7
      help: check the indentation here and just above, and quote text that holds `: ` or starts with a symbol; if that is on purpose, write `crdbook-skip` after the block's language
    ");
}

#[test]
fn the_tabs_of_a_here_document_count_as_columns() {
    let body = prefixed("\t", &format!("{HEADER}spec: {{size: 6}}"));

    assert_too_large_at(&format!("```sh\ncat <<-EOF\n{body}\tEOF\n```"), "5:9");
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

    assert_too_large_at(&chosen_tab, "5:12");
    assert_too_large_at(&deep, "16:32");
    assert_too_large_at(&indented, "3:12");
}

#[test]
fn a_fault_in_an_included_part_of_a_manifest_stands_at_the_key_above_it() {
    let folder = Folder::with_file("size.txt", "size: 6");
    folder.write(
        "docs/guide.md",
        fenced("yaml", "spec:\n  --8<-- \"size.txt\""),
    );

    assert_snapshot!(folder.check("docs/guide.md", &crd()).findings, @"
    error[invalid-example]: in this Widget, `spec.size` must be at most 5
      --> docs/guide.md:4:1
      help: see `crdbook explain widget.spec.size`
    ");
}

#[test]
fn the_raw_tags_of_a_site_generator_hide_no_manifest() {
    let wrapped = format!("{{% raw %}}\n{HEADER}spec: {{size: 6}}\n{{% endraw %}}\n");
    let folder = Folder::with_file("snippet.yaml", &wrapped);

    assert_too_large_at(&format!("```yaml\n{wrapped}```"), "5:8");
    assert_snapshot!(folder.check("snippet.yaml", &crd()).findings, @"
    error[invalid-example]: in this Widget, `spec.size` must be at most 5
      --> snippet.yaml:4:8
      help: see `crdbook explain widget.spec.size`
    ");
}

#[test]
fn what_kubectl_describes_is_no_manifest() {
    let output = r#"Name: a
Annotations: last-applied={"apiVersion":"example.com/v1","kind":"Widget",
"spec":{},...
API Version: example.com/v1"#;
    let markdown = format!("{}```\n{output}\n```", fenced("yaml", "spec: {}"));

    assert_eq!(findings_in_one(&markdown), "");
}
