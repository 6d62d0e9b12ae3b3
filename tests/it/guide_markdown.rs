//! Markdown as it is written for GitHub, MkDocs, Hugo, Docusaurus and mdBook.

use crate::support::{
    assert_has, assert_lacks, attributes_at, built_pages, guide_from, texts_at, with_pages,
};

fn texts(markdown: &str, selector: &str) -> Vec<String> {
    texts_at(&guide_from(markdown), &format!(".prose {selector}"))
}

#[test]
fn each_dialect_has_its_notes() {
    for text in [
        "> [!WARNING]\n> Mind *this*.",
        "!!! warning\n    Mind *this*.",
        "!!!warning \"Warning\"\n\n\tMind *this*.",
        ":::warning\nMind *this*.\n:::",
        ":::warning[Warning]\n\nMind *this*.\n\n:::",
        "{{% alert title=\"Warning\" color=\"warning\" %}}\nMind *this*.\n{{% /alert %}}",
        "1. Step\n\n    !!! warning\n        Mind *this*.",
    ] {
        let page = guide_from(&format!("{text}\n\nAfter."));

        assert_eq!(
            texts_at(&page, ".markdown-alert-warning"),
            ["Warning Mind this."],
            "{text}"
        );
        assert_eq!(texts_at(&page, ".prose > p"), ["After."], "{text}");
    }
}

#[test]
fn a_note_can_fold() {
    let text = "??? tip \"Closed\"\n    A\n\n???+ tip \"Open\"\n    B";

    assert_eq!(texts(text, "details:not([open]) summary"), ["Closed"]);
    assert_eq!(texts(text, "details[open] summary"), ["Open"]);
}

#[test]
fn an_alert_keeps_its_label_in_the_plain_theme() {
    let sandbox = built_pages("theme: plain", &[("docs/a.md", "> [!CAUTION]\n> Hot.")]);

    assert_eq!(
        texts_at(&sandbox.read("site/guides/a.html"), ".alert"),
        ["Caution Hot."]
    );
}

#[test]
fn each_dialect_has_its_tabs() {
    for text in [
        "=== \"Helm\"\n    One\n=== \"Kustomize\"\n\n    Two",
        "import Tabs from '@theme/Tabs';\n\n<Tabs>\n  <TabItem value=\"a\" label=\"Helm\">One</TabItem>\n  \
            <TabItem value=\"Kustomize\">\n\nTwo\n\n  </TabItem>\n</Tabs>",
        "{{< tabs >}}\n{{% tab name=\"Helm\" %}}\nOne\n{{% /tab %}}\n\
            {{% tab \"Kustomize\" %}}Two{{% /tab %}}\n{{< /tabs >}}",
    ] {
        assert_eq!(
            texts(text, ".tab-set"),
            ["Helm One Kustomize Two"],
            "{text}"
        );
    }
}

#[test]
fn what_only_looks_like_a_dialect_stays() {
    for text in [
        "rate(x){job=a} and {:a 1 :b 2} in image:simple-app:v1",
        "    sum(rate(x[5m])){job=a}",
        "<style>\n@media (width: 1px){.a{color:red}}\n</style>",
        "<script type=module>\nimport mermaid from 'mermaid';\nif (x){a=1}\n</script>",
        "<!-- Soon:\n:::note\n--> Later.",
        "+++\nThis is prose.\n+++",
    ] {
        assert_has(
            &guide_from(&format!("{text}\n\nEnd.")),
            &[text.trim(), "<p>End.</p>"],
        );
    }
    assert_has(
        &guide_from("\n---\nNote: read this\n\n---"),
        &["Note: read this"],
    );
    assert_eq!(
        texts("```\n{% include 'a.html' %}\n```", "pre"),
        ["{% include 'a.html' %}"]
    );
}

#[test]
fn a_box_loses_no_word_of_its_title_or_its_cell() {
    assert_eq!(
        texts("??? What is this\n    A", "summary"),
        ["What is this"]
    );
    assert_eq!(
        texts(":::tip{title=\"A b\"}\nC\n:::", ".alert-label"),
        ["A b"]
    );
    assert_eq!(
        texts("| A |\n| - |\n| {{< tip >}}b{{< /tip >}} |", "td"),
        ["b"]
    );
}

#[test]
fn task_lists_and_bare_addresses_work() {
    let page = guide_from("- [x] See https://example.com/a_b.\n- [ ] Rest");

    assert_eq!(
        attributes_at(&page, ".prose a", "href"),
        ["https://example.com/a_b"]
    );
    assert_eq!(
        texts_at(&page, ".prose li:has([checked])"),
        ["See https://example.com/a_b."]
    );
    assert_eq!(
        attributes_at(&page, ".prose input", "type"),
        ["checkbox"; 2]
    );
}

#[test]
fn text_after_a_leading_comment_stays() {
    assert_eq!(texts("<!-- generated --> Keep *this*.", "em"), ["this"]);
}

#[test]
fn code_has_a_title_and_marked_lines() {
    let page = guide_from("```yaml title=\"<a>.yaml\" hl_lines=\"2-3\"\na: 1\nb: 2\nc: 3\n```");

    assert_eq!(texts_at(&page, "figcaption"), ["<a>.yaml"]);
    assert_eq!(texts_at(&page, ".marked-line").len(), 2);
}

#[test]
fn the_languages_of_operators_have_colour() {
    for (language, code, selector, expected) in [
        ("diff", "-old\n+new", ".hl-markup.hl-inserted", "+new"),
        ("toml", "[a]\nb = \"c\" # d", ".hl-string", "\"c\""),
        ("Dockerfile", "FROM scratch", ".hl-keyword", "FROM"),
        (
            "console",
            "$ ls \\\n  -l\ntotal 0",
            ".hl-command",
            "ls \\ -l",
        ),
    ] {
        assert_eq!(
            texts(&format!("```{language}\n{code}\n```"), selector),
            [expected]
        );
    }
}

#[test]
fn files_and_their_parts_are_included() {
    let text = "--8<-- \"parts/a.md\"\n\n```go\n{{#include ../main.go:run}}\n{{#include ../main.go:1}}\n```";
    let files = [
        ("docs/a.md", text),
        ("parts/a.md", "---\ntitle: Unseen\n---\nIncluded *words*."),
        (
            "main.go",
            "package main\n// ANCHOR: run\nrun()\n// ANCHOR_END: run\nrest()",
        ),
    ];

    let page = built_pages("", &files).read("site/guides/a.html");

    assert_eq!(
        texts_at(&page, ".prose > *"),
        ["Included words.", "run() package main"]
    );
}

#[test]
fn a_parameter_comes_from_the_config() {
    let files = [(
        "docs/a.md",
        "```sh\nhelm install --version {{< param version >}}\n```",
    )];

    let page = built_pages("params: {version: 1.10}", &files).read("site/guides/a.html");

    assert_eq!(texts_at(&page, "pre"), ["helm install --version 1.10"]);
}

#[test]
fn what_cannot_be_rendered_gets_a_warning_with_its_line() {
    let text = "---\ntitle: A\n---\nimport Map from './map';\n\n{{< youtube abc >}}\n\n{% if x %}\n\n<Map />";
    let sandbox = with_pages("", &[("docs/a.md", text)]);

    sandbox
        .ok("build")
        .says(&["the component `Map`", "a.md:10:"])
        .says(&["the shortcode `youtube`", "a.md:6:"])
        .says(&["the template tag `if`", "a.md:8:"]);

    let page = sandbox.read("site/guides/a.html");
    assert_has(&page, &["youtube abc"]);
    assert_lacks(&page, &["import Map"]);
}

#[test]
fn code_on_the_line_of_its_fence_is_shown() {
    assert_eq!(
        texts("```example.com/mode: none\n```", "pre"),
        ["example.com/mode: none"]
    );
}
