//! The project's own shortcodes, which are templates in its theme.

use crate::support::{Sandbox, assert_has, assert_lacks, links_in, texts_at, with_pages};

const STATE: (&str, &str) = (
    "theme/shortcodes/state.html",
    "<div class=\"state\">\n\n    {{ state }} since {{ version | default(value=params.version) }}\n</div>\n",
);

fn project(page: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = with_pages("theme: theme, params: {version: v2}", files);
    sandbox.write("docs/a.md", page);
    sandbox
}

#[track_caller]
fn built(page: &str, files: &[(&str, &str)]) -> String {
    let sandbox = project(page, files);
    sandbox.ok("build").never_mentions(&["warning"]);
    sandbox.read("site/guides/a.html")
}

#[test]
fn a_template_gets_its_arguments_as_text_and_the_parameters() {
    let page = built(
        "{{< state state=\"<b>\" version=1.10 >}}\nSome *words*.\n\n- {{< state state=beta >}}",
        &[STATE],
    );

    assert_eq!(
        texts_at(&page, ".state"),
        ["<b> since 1.10", "beta since v2"]
    );
    assert_eq!(texts_at(&page, "li .state").len(), 1);
    assert_eq!(texts_at(&page, ".prose em"), ["words"]);
}

#[test]
fn one_template_serves_hugo_mdx_and_the_macros_of_mkdocs() {
    let template = (
        "theme/shortcodes/Hi.md",
        "**{{ args | join(sep=\"+\") }}{{ to }}{% if loud is defined and loud %}!{% endif %}**\n",
    );
    let text = "A {{< Hi to=a loud=false >}}, <Hi to=\"b\" loud=\"true\" /> and {{ Hi(\"x\", \"y\", to=\"c\") }}.\n\n`<Hi />`";

    let page = built(text, &[template]);

    assert_eq!(texts_at(&page, ".prose p"), ["A a, b! and x+yc.", "<Hi />"]);
}

#[test]
fn a_table_is_made_of_a_data_file() {
    let sandbox = project(
        "{{< gates stage=Beta >}}",
        &[
            (
                "theme/shortcodes/gates.md",
                "| Gate | Owner |\n| - | - |\n{% for gate in data.features.gates %}{% if gate.stage == stage %}| `{{ gate.name }}` | {{ data.team.name }} |\n{% endif %}{% endfor %}",
            ),
            (
                "data/features/gates.yaml",
                "[{name: A, stage: Beta}, {name: B, stage: GA}]",
            ),
            ("data/team.toml", "name = 'Core'"),
        ],
    );
    sandbox.write(
        "crdbook.yaml",
        "{sources: crds, site: {pages: docs, theme: theme, data: data}}",
    );

    sandbox.ok("build");
    assert_eq!(
        texts_at(&sandbox.read("site/guides/a.html"), ".prose td"),
        ["A", "Core"]
    );

    sandbox.write("data/team.toml", "name = ");
    sandbox.refuses("build", &["data/team.toml:1:"]);
}

#[test]
fn a_body_is_markdown_whose_links_and_manifests_are_checked() {
    let text = "{{< box >}}\nSee [b](b.md).\n\n{{< box >}}{{< state state=new >}}{{< /box >}}\n\n\
        ```yaml\napiVersion: example.com/v1\nkind: Widget\nspec: {sise: 1}\n```\n{{< /box >}} After.";
    let template = (
        "theme/shortcodes/box.html",
        "<aside>\n  {{ body | markdown }}\n</aside>",
    );
    let sandbox = project(text, &[template, STATE, ("docs/b.md", "")]);

    sandbox.ok("build");

    let page = sandbox.read("site/guides/a.html");
    assert_eq!(links_in(&sandbox, "a.html")[0], "../guides/b.html");
    assert_eq!(
        texts_at(&page, ".prose aside aside .state"),
        ["new since v2"]
    );
    assert_eq!(texts_at(&page, ".prose > p"), ["After."]);
    sandbox
        .run("validate")
        .exits(1)
        .prints(&["sise", "a.md:9:"]);
}

#[test]
fn a_template_replaces_a_built_in_shortcode_and_works_in_code() {
    let files = [
        ("theme/shortcodes/alert.html", "<b>{{ body }}</b>"),
        ("theme/shortcodes/v.md", "{{ page.title }}"),
    ];

    let page = built(
        "---\ntitle: T\n---\n{{< alert >}}a & b{{< /alert >}}\n\n```\nget {{< v >}} {{</* v */>}}\n```",
        &files,
    );

    assert_has(&page, &["<b>a &amp; b</b>", "get T {{&lt; v &gt;}}"]);
    assert_lacks(&page, &["markdown-alert"]);
}

#[test]
fn a_template_that_fails_names_the_page_and_its_own_line() {
    project("Text.\n\n{{< state >}}", &[STATE])
        .refuses("build", &["docs/a.md:3:", "shortcodes/state.html:3:"]);
    project("", &[("theme/shortcodes/a.html", "{% if %}")])
        .refuses("build", &["shortcodes/a.html:1:"]);
}

#[test]
fn one_that_calls_itself_is_stopped() {
    for template in ["{{ '{{< a >}}' }}", "x {{ '{{< a >}}{{< a >}}' }}"] {
        project("{{< a >}}", &[("theme/shortcodes/a.md", template)])
            .refuses("build", &["the shortcodes of this page pass the limit"]);
    }
}

#[test]
fn a_name_may_be_spelt_as_each_syntax_needs() {
    let template = ("theme/shortcodes/new-in.html", "<em>{{ v }}</em>");

    let page = built(
        "Some words\n{{< new-in v=1 >}}\n<NewIn v=\"2\" /> {{ new_in(v=\"3\") }}",
        &[template],
    );

    assert_eq!(texts_at(&page, ".prose p"), ["Some words 1 2 3"]);
}

#[test]
fn output_stays_in_its_item_its_quote_and_its_block_of_code() {
    let files = [
        (
            "theme/shortcodes/box.html",
            "<aside>{{ body | markdown }}</aside>",
        ),
        ("theme/shortcodes/get.html", "get {{ url }}\nrun it"),
    ];
    let text = "{{< box >}}\n\n- {{< box >}}\n  One\n\n  Two\n  {{< /box >}}\n\n> {{< box >}}\n> Three\n>\n> Four\n> {{< /box >}}\n\n\
        1. ```\n   {{< get url=\"a=1&b='<2>'/\" >}}\n   ```\n\nAfter.";

    let page = built(text, &files);

    assert_eq!(texts_at(&page, ".prose li aside p"), ["One", "Two"]);
    assert_eq!(
        texts_at(&page, ".prose blockquote aside > p"),
        ["Three", "Four"]
    );
    assert_eq!(
        texts_at(&page, ".prose li pre"),
        ["get a=1&b='<2>'/ run it"]
    );
    assert_eq!(texts_at(&page, ".prose > p"), ["After."]);
}
