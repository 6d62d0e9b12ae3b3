//! The syntax of MkDocs, Hugo and Docusaurus that goes beyond notes and tabs.

use crate::support::{
    Sandbox, assert_has, assert_in_order, assert_lacks, attributes_at, built_pages, guide_from,
    texts_at, with_pages,
};

#[track_caller]
fn built_case(name: &str) -> Sandbox {
    let sandbox = Sandbox::project(name);
    sandbox.ok("build").never_mentions(&["warning"]);
    sandbox
}

/// Returns the lines of the first block of code as a reader would copy them.
fn code_in(html: &str) -> String {
    let document = scraper::Html::parse_document(html);
    let blocks = crate::support::select(document.root_element(), ".prose pre");
    blocks[0].text().collect()
}

#[track_caller]
fn guide_for(generator: &str, files: &[(&str, &str)]) -> String {
    built_pages(&format!("movedFrom: {{generator: {generator}}}"), files).read("site/guides/a.html")
}

#[test]
fn a_tab_of_docsy_is_code_character_for_character() {
    let page = built_case("guide-docsy-code-tabs").read("site/guides/a.html");

    assert_eq!(
        code_in(&page),
        "# get it\nkubectl get pod <name> -o jsonpath='{.a[*].b[*].c}' \\\n  --all\n"
    );
    assert_eq!(
        attributes_at(&page, ".tab code", "class"),
        ["language-shell"]
    );
}

#[test]
fn a_tab_of_docsy_may_stand_on_one_line_or_hold_text() {
    let text = r#"{{< tabpane langEqualsHeader=true >}}
  {{< tab header="Bash" >}} get {{< param "v" >}} {: .a} *b* {{< /tab >}}
  {{% tab header="Words" text=true %}}Some *words*.{{% /tab %}}
{{< /tabpane >}}
"#;

    let page = built_pages("params: {v: v2}", &[("docs/a.md", text)]).read("site/guides/a.html");

    assert_eq!(code_in(&page), "get v2 {: .a} *b*\n");
    assert_eq!(
        attributes_at(&page, ".tab code", "class"),
        ["language-bash"]
    );
    assert_eq!(texts_at(&page, ".tab em"), ["words"]);
    assert_eq!(texts_at(&page, ".tab-set").len(), 1);
}

#[test]
fn a_fence_right_after_a_summary_is_code() {
    let sandbox = Sandbox::project("guide-fence-after-summary");

    sandbox.ok("build");

    let page = sandbox.read("site/guides/sample.html");
    assert_has(&code_in(&page), &["\n  name: <your-name>\n"]);
    assert_lacks(&page, &["```"]);
    sandbox
        .run("validate docs")
        .exits(1)
        .prints(&["sample.mdx:12:"]);
}

#[test]
fn markdown_in_html_is_read_where_the_generator_reads_it() {
    let html = |attribute: &str| {
        format!(
            "<div{attribute}>\n    <div>\n        Some *words*.\n\n        - One\n          - Two\n    </div>\n</div>\n"
        )
    };

    for page in [
        guide_from(&html(" markdown")),
        guide_for("docusaurus", &[("docs/a.md", &html(""))]),
    ] {
        assert_eq!(texts_at(&page, ".prose div div em"), ["words"]);
        assert_eq!(texts_at(&page, ".prose li li"), ["Two"]);
        assert_lacks(&page, &["<pre"]);
    }
    assert_has(&guide_from(&html("")), &["Some *words*."]);
}

#[test]
fn a_figure_and_the_blocks_of_mkdocs_are_read() {
    let page = built_case("guide-mkdocs-blocks").read("site/guides/a.html");

    assert_eq!(
        attributes_at(&page, "figure img", "src"),
        ["../guides/f.svg"]
    );
    assert_eq!(texts_at(&page, ".alert"), ["Title Body"]);
}

#[test]
fn blocks_of_mkdocs_nest_and_take_options() {
    let page = guide_from(
        "//// details | More\n    type: warning\n    open: True\n\n/// tab | A\nOne\n///\n\n/// tab | B\nTwo\n///\n////\n",
    );

    assert_eq!(
        texts_at(&page, "details[open].markdown-alert-warning .tab-set .tab"),
        ["A One", "B Two"]
    );
}

#[test]
fn a_note_of_mkdocs_needs_only_a_title() {
    let page = guide_from("??? \"Why so\"\n    Because.\n\n???\n");

    assert_eq!(texts_at(&page, "details.alert"), ["Why so Because."]);
    assert_has(&page, &["<p>???</p>"]);
}

#[test]
fn a_block_of_snippets_includes_each_file() {
    let text = "--8<--\nb.txt\n; gone.txt\nc.txt\n--8<--\n";
    let files = [
        ("docs/a.md", text),
        ("parts/b.txt", "First"),
        ("parts/c.txt", "second."),
    ];

    let page = built_pages("includePaths: parts", &files).read("site/guides/a.html");

    assert_eq!(texts_at(&page, ".prose"), ["First second."]);
}

#[test]
fn a_comment_gives_a_heading_its_id() {
    let page = built_case("guide-heading-ids").read("site/guides/a.html");

    assert_has(
        &page,
        &[
            r#"<h2 id="setup">Install it<"#,
            r#"<h2 id="teardown">Remove it<"#,
        ],
    );
}

#[test]
fn headings_keep_the_ids_of_the_old_generator() {
    let files = [("docs/a.md", "# Usage\n\n## Usage\n\n## Café & tea\n")];
    let ids = |generator| attributes_at(&guide_for(generator, &files), "h1, .prose h2", "id");

    assert_eq!(ids("mkdocs"), ["usage", "usage_1", "cafe-tea"]);
    assert_eq!(ids("hugo"), ["usage", "usage-1", "café--tea"]);
}

#[test]
fn front_matter_is_read_as_hugo_reads_it() {
    let sandbox = built_case("guide-hugo-front-matter");

    let page = sandbox.read("site/guides/z.html");
    assert_eq!(texts_at(&page, "h1"), ["Real title"]);
    assert_in_order(&page, &[">Short<", ">Bshort<", ">Json title<"]);
    assert_eq!(
        texts_at(&sandbox.read("site/guides/j.html"), ".prose"),
        ["Text"]
    );
    assert!(!sandbox.has("site/guides/d.html"));
}

#[test]
fn front_matter_in_a_comment_counts_and_a_slip_there_stops_nothing() {
    let sandbox = with_pages(
        "",
        &[
            (
                "docs/a.md",
                "<!--\n---\ntitle: Last\nweight: 9\n---\n-->\nText",
            ),
            (
                "docs/b.md",
                "<!--\n---\ntitle: First\nweight: 1\nabout: a: b\n---\n-->\nText",
            ),
            ("docs/c.md", "<!--\n---\ndraft: true\n---\n-->\nText"),
        ],
    );

    sandbox
        .ok("build")
        .says(&["invalid front matter", "b.md:5:"]);

    assert_in_order(&sandbox.read("site/index.html"), &[">First<", ">Last<"]);
    assert!(!sandbox.has("site/guides/c.html"));
}

#[test]
fn the_tags_of_a_raw_block_are_neither_shown_nor_judged() {
    let sandbox = Sandbox::project("guide-raw-blocks");

    sandbox.ok("build");

    assert_lacks(&sandbox.read("site/guides/fire.html"), &["raw"]);
    sandbox
        .run("validate")
        .exits(1)
        .prints(&["shelfs"])
        .never_mentions(&["invalid YAML"]);
}

#[test]
fn a_raw_block_shields_what_it_holds_and_is_text_to_hugo() {
    let files = [(
        "docs/a.md",
        "```\n{% raw %}\n{% include \"b.txt\" %}\n{% endraw %}\n```\n\n`{% raw %}{{ a }}{% endraw %}` or `{% raw %}`",
    )];

    let page = guide_for("mkdocs", &files);

    assert_eq!(
        texts_at(&page, ".prose code"),
        ["{% include \"b.txt\" %}", "{{ a }}", "{% raw %}"]
    );
    assert_eq!(
        code_in(&guide_for("hugo", &[("docs/a.md", "```\n{% raw %}\n```")])),
        "{% raw %}\n"
    );
}

#[test]
fn mkdocs_says_where_includes_are() {
    let page = built_case("guide-include-folder").read("site/guides/fire.html");

    assert_has(&code_in(&page), &["kind: Kiln"]);
}

#[test]
fn the_plugins_of_mkdocs_order_and_exclude_pages() {
    let sandbox = built_case("guide-mkdocs-plugins");

    assert_in_order(&sandbox.read("site/index.html"), &[">Start<", ">Advanced<"]);
    assert!(!sandbox.has("site/guides/chart.gotmpl.html"));
}

#[test]
fn each_folder_may_have_its_own_order_and_title() {
    let sandbox = built_pages(
        "movedFrom: {generator: mkdocs}",
        &[
            ("docs/.pages", "nav: [z.md, ..., Last: a.md]"),
            ("docs/a.md", ""),
            ("docs/z.md", ""),
            ("docs/in/.nav.yml", "title: Inside\nnav: [y.md, '*']"),
            ("docs/in/x.md", ""),
            ("docs/in/y.md", ""),
        ],
    );

    assert_in_order(
        &sandbox.read("site/guides/z.html"),
        &[">Z<", ">Inside<", ">Y<", ">X<", ">Last<"],
    );
}

#[test]
fn asciidoc_is_checked_and_not_published() {
    let sandbox = Sandbox::project("guide-asciidoc");

    sandbox
        .run("validate")
        .exits(1)
        .prints(&["shelfs", "fire.adoc:7:"]);
    sandbox
        .ok("build")
        .says(&["makes no pages of AsciiDoc", "docs/fire.adoc"]);

    assert!(!sandbox.has("site/guides/fire.adoc"));
}

#[test]
fn a_listing_of_asciidoc_may_have_callouts_and_includes() {
    let sandbox = Sandbox::project("guide-asciidoc");
    let manifest = "apiVersion: pots.example.com/v1 <1>\nkind: Kiln\nspec: {wrong: 1}\n";
    sandbox.write(
        "docs/examples/a.yaml",
        manifest.replace(" <1>", "").replace("wrong", "included"),
    );
    sandbox.write("docs/fire.adoc", format!(
        "[source,yaml]\n.Title\n----\n{manifest}----\n\n[source,yaml]\n----\ninclude::example$a.yaml[]\n----\n\n\
         // crdbook-skip\n[source,yaml]\n----\n{}----\n",
        manifest.replace("wrong", "skipped")
    ));

    sandbox
        .run("validate docs/fire.adoc")
        .exits(1)
        .prints(&["wrong", "included"])
        .never_mentions(&["skipped`", "<1>\""]);
}

#[test]
fn mdx_brings_in_pages_code_and_images() {
    let text = "import Part from './_part.mdx';\nimport Code from '!!raw-loader!@site/a.sh';\n\n<Part />\n\n\
        <CodeBlock language=\"sh\">\n  {Code}\n</CodeBlock>\n\n\
        <img\n  src={require('@site/static/a.png').default} width={80} />\n\n\
        ![](@site/static/a.png) <code style={{color: 'red'}} className=\"b\">c</code> {/* An aside. */}\n";

    let page = guide_for(
        "docusaurus",
        &[
            ("docs/a.md", text),
            ("docs/_part.mdx", "Shared *words*."),
            ("a.sh", "echo a"),
            ("static/a.png", ""),
        ],
    );

    assert_eq!(texts_at(&page, ".prose"), ["Shared words. echo a c"]);
    assert_eq!(
        attributes_at(&page, ".prose img", "src"),
        ["../media/static/a.png"; 2]
    );
    assert_has(&page, &["<code class=\"b\">c</code>", "width=\"80\""]);
}

#[test]
fn the_name_of_an_emoji_counts_only_as_a_word_of_running_text() {
    let page = guide_from(
        "# Done :tada:\n\n:+1::smile: (:warning:) arn:aws:key:1 :key:1 :none: `:tada:`\n\n    :tada:\n",
    );

    assert_eq!(
        texts_at(&page, "h1, .prose"),
        [
            "Done 🎉",
            "👍😄 (⚠️) arn:aws:key:1 :key:1 :none: :tada: :tada:"
        ]
    );
}

#[test]
fn each_piece_of_foreign_syntax_gets_one_warning_for_the_whole_site() {
    let text = "{{< chart >}}\n\n{{< chart >}}\n\n{{ version }} {{ table(1) }} ++ctrl+c++\n\n*[API]: Words\n\n$$\n\n```mermaid\ngraph\n```\n";
    let sandbox = with_pages(
        "movedFrom: {generator: mkdocs}",
        &[("docs/a.md", text), ("docs/b.md", text)],
    );

    let run = sandbox
        .ok("build")
        .says(&["shortcodes/chart.html", "the same holds for 3 other places"]);

    for what in [
        "shortcode `chart`",
        "parameter `version`",
        "macro `table`",
        "`++`",
        "`*[`",
        "`$$`",
        "`site.mermaid`",
    ] {
        assert_eq!(
            run.stderr.matches(what).count(),
            1,
            "{what}\n{}",
            run.stderr
        );
    }
}

#[test]
fn html_in_a_container_stays_in_its_tab_and_its_item() {
    let page = guide_from(
        "<div markdown>\n<div class=\"a\" />\n\n=== \"A\"\n\n    <table><tr><td>Cell</td></tr></table>\n\n    Text\n\n</div>\n\n\
         <div>\n\n- One\n\n  <details>\n      <summary>More</summary>\n      ```\n      code\n      ```\n  </details>\n- Two\n\n</div>\n\n\
         <details><summary>Log</summary><pre>\n~~~~~\n</pre></details>\n\n<br/>\n*After*\n",
    );

    assert_eq!(
        texts_at(&page, ".tab td, .tab > p:not(.tab-label)"),
        ["Cell", "Text"]
    );
    assert_eq!(texts_at(&page, ".prose li details pre"), ["code"]);
    assert_eq!(texts_at(&page, ".prose ul").len(), 1);
    assert_eq!(texts_at(&page, ".prose em"), ["After"]);
}

#[test]
fn what_only_looks_like_syntax_stays_as_it_was_typed() {
    for code in [
        "--8<--\nmy log line\n--8<--\n",
        "value: |\n  {% raw %}{{ a }}{% endraw %}\n",
    ] {
        assert_eq!(code_in(&guide_from(&format!("```\n{code}```"))), code);
    }

    let page = guide_from(
        "*account*:key:*id* `host`:1234:`target` \\:tada: &#58;smile: `{% filter indent(4) %}`\n\n*end*",
    );

    assert_eq!(
        texts_at(&page, ".prose"),
        ["account:key:id host:1234:target :tada: :smile: {% filter indent(4) %} end"]
    );
}

#[test]
fn an_include_of_jinja_may_be_indented_by_a_filter_or_have_text_after_it() {
    let text = "!!! note\n    ```yaml\n    {% filter indent(width=4) %}\n{% include 'b.yaml' %}\n    {% endfilter %}\n    ```\n\n{% include 'c.txt' %}, too.";

    let page = guide_for(
        "mkdocs",
        &[
            ("docs/a.md", text),
            ("docs/b.yaml", "a:\n  - b\n"),
            ("docs/c.txt", "Words"),
        ],
    );

    assert_eq!(code_in(&page), "a:\n  - b\n");
    assert_eq!(
        texts_at(&page, ".alert pre, .prose > p"),
        ["a: - b", "Words , too."]
    );
}

#[test]
fn no_comment_or_import_of_mdx_shows_however_long_it_is() {
    let text = format!(
        "import {{\n  A,\n}} from 'b';\n\nOne {{/* an\n{}aside */}} two <Link className=\"c\" to=\"#top\">three</Link>",
        "long\n\n".repeat(30)
    );

    let sandbox = built_pages("", &[("docs/a.mdx", &text)]);

    let page = sandbox.read("site/guides/a.html");
    assert_eq!(texts_at(&page, ".prose"), ["One two three"]);
    assert_eq!(attributes_at(&page, ".prose a", "href"), ["#top"]);
    assert_eq!(sandbox.files("site/guides").len(), 1);
}
