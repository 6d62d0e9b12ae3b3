//! The files of a built site, its own pages, and its themes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::support::{
    Docs, PAGE, Page, Run, Sandbox, assert_has, assert_in_order, assert_lacks,
    assert_links_resolve, crd_of, object, plain_widget, project, widget, yaml,
};

fn build_own_site(sandbox: &Sandbox) -> Run {
    let mut build = sandbox.command("build -o site --config");
    Run::of(build.arg(project("crdbook.yaml")), b"").exits(0)
}

/// Returns a file of the project's own site, which is built once for all who ask.
fn own_site_file(name: &str) -> &'static str {
    static FILES: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| {
        let sandbox = Sandbox::new();
        build_own_site(&sandbox);
        sandbox.files("site")
    });
    str::from_utf8(&FILES[name]).unwrap()
}

fn backup_plan_page() -> Page {
    Page::from_html(own_site_file("backup.example.com/BackupPlan/v1/index.html"))
}

#[test]
fn the_projects_own_site_builds_without_a_warning_or_a_broken_link() {
    let sandbox = Sandbox::new();

    let run = build_own_site(&sandbox);

    assert_lacks(&run.stderr, &["warning"]);
    assert_links_resolve(&sandbox);
}

#[test]
fn a_page_gives_the_facts_of_its_kind() {
    assert_has(
        &backup_plan_page().about,
        &[
            "Plural backupplans",
            "Short names bp, plan",
            "Categories backups",
            "Subresources status",
            "Selectable fields .spec",
            "Last success",
        ],
    );
}

#[test]
fn a_sample_comes_before_the_generated_example() {
    assert_in_order(
        &backup_plan_page().about,
        &[
            "# Backs up the orders database",
            "Minimal example, made from",
        ],
    );
}

#[test]
fn the_badge_gives_the_coverage() {
    assert_has(own_site_file("coverage/badge.svg"), &["100%"]);
}

fn built_with(flags: &str) -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.ok(&format!("build {flags}"));
    sandbox
}

#[test]
fn the_layout_is_as_documented() {
    let mut files: Vec<String> = built_with("").files("site").into_keys().collect();
    files.retain(|name| !name.starts_with("assets/") && !name.starts_with("search/"));

    let expected = [
        ".crdbook-files.json",
        ".nojekyll",
        "404.html",
        "example.com/Widget/index.html",
        "example.com/Widget/v1/example.yaml",
        "example.com/Widget/v1/index.html",
        "example.com/Widget/v1/index.md",
        "example.com/index.html",
        "index.html",
        "llms.txt",
        "schemas/example.com/widget_v1.json",
        "use-these-schemas.html",
    ];
    assert_eq!(files, expected);
}

#[test]
fn a_kinds_page_has_a_twin_in_markdown() {
    let markdown = built_with("").read("site/example.com/Widget/v1/index.md");

    let page = Page::from_markdown(&markdown, "example.com/v1", "Widget");

    assert!(page.has_row("spec.size"), "{markdown}");
}

#[test]
fn a_base_url_reaches_the_files_that_need_it() {
    let sandbox = built_with("--base-url https://example.com/a&b");

    assert_has(
        &sandbox.read("site/sitemap.xml"),
        &["<loc>https://example.com/a&amp;b/example.com/Widget/v1/</loc>"],
    );
    assert_has(&sandbox.read("site/404.html"), &[r#"href="/a&amp;b/""#]);
    assert_has(
        &sandbox.read("site/llms.txt"),
        &["- [Widget v1](https://example.com/a&b/example.com/Widget/v1/index.md): A Widget."],
    );
    assert_has(
        &sandbox.read(PAGE),
        &["$schema=https://example.com/a&amp;b/schemas/example.com/widget_v1.json"],
    );
}

/// Returns the docs of a Widget whose field `spec.a` has this schema.
fn docs_of_field(schema: Value) -> Docs {
    let sandbox = Sandbox::with(&widget(json!({"a": schema})));
    Docs::of(&sandbox, "example.com/Widget/v1")
}

#[test]
fn no_keyword_is_dropped_in_silence() {
    let docs = docs_of_field(json!({
        "type": "string",
        "title": "Only a title",
        "example": "abc",
        "externalDocs": {"url": "https://example.com/more", "description": "The guide"},
        "x-future": {"a": 1},
    }));

    docs.shows("spec.a", &["Only a title"])
        .shows("spec.a", &[r#"Example "abc""#])
        .shows("spec.a", &["See also The guide"])
        .shows("spec.a", &[r#"x-future: {"a":1}"#]);
}

#[test]
fn the_required_keys_of_a_map_are_shown() {
    let docs = docs_of_field(json!({
        "type": "object",
        "required": ["zone"],
        "additionalProperties": {"type": "string"},
    }));

    docs.shows("spec.a", &["Required keys zone"]);
}

#[test]
fn a_line_of_prose_that_looks_like_a_marker_is_shown() {
    let docs = docs_of_field(json!({
        "type": "string",
        "description": "Write\n+key=value to add one.",
    }));

    docs.shows("spec.a", &["Write +key=value to add one."]);
}

#[test]
fn the_end_of_a_comment_in_a_rule_is_shown() {
    let docs = docs_of_field(json!({
        "type": "string",
        "x-kubernetes-validations": [{"rule": "self != 'a' // not a\n&& self != 'b'"}],
    }));

    docs.shows("spec.a", &["// not a ␊ && self"]);
}

/// Returns the size of the Widget's page in a site with this many other kinds.
fn page_size_among(other_kinds: usize) -> usize {
    let others: Vec<String> = (0..other_kinds)
        .map(|number| yaml(&crd_of(&format!("Other{number:03}"), object(json!({})))))
        .collect();
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crds/others.yaml", others.join("---\n"));

    sandbox.ok("build");
    sandbox.read(PAGE).len()
}

#[test]
fn no_page_grows_with_the_catalog() {
    let small = page_size_among(100);
    let large = page_size_among(300);

    assert!(large <= small + 10, "it grew from {small} to {large} bytes");
}

const HOME: &str = "\
# Welcome

See [the guide](how%20to/install.md#with-helm).
";
const GUIDE: &str = "\
# Install

## With Helm

![A map](../map.svg) [Size](crd:widget#spec.size)

| a |
| - |
| b |

```yaml
a: 1
```
";
const GUIDE_WITH_AN_ORDER: &str = "\
---
title: First
order: 1
---
[Widget](crd:example.com/Widget/v1)
";
const NOTES_ON_THE_WIDGET: &str = "\
# Spec

Mind the [size](crd:Widget#spec.size).[^1]

[^1]: Footnote.
";

fn built_with_pages() -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "site: {pages: docs}");
    sandbox.write("docs/index.md", HOME);
    sandbox.write("docs/how to/install.md", GUIDE);
    sandbox.write("docs/z.md", GUIDE_WITH_AN_ORDER);
    sandbox.write("docs/kinds/Widget.md", NOTES_ON_THE_WIDGET);
    sandbox.write("docs/map.svg", "<svg/>");

    sandbox.ok("build");
    sandbox
}

#[test]
fn the_links_of_pages_resolve() {
    assert_links_resolve(&built_with_pages());
}

#[test]
fn the_home_page_has_index_md_and_the_kinds() {
    let home = built_with_pages().read("site/index.html");

    assert_has(&home, &[">Welcome</h1>", "A Widget."]);
}

#[test]
fn a_guide_with_an_order_comes_first() {
    let home = built_with_pages().read("site/index.html");

    assert_in_order(&home, &[">First<", ">Install<"]);
}

#[test]
fn a_guide_has_tables_highlighted_code_and_links_to_fields() {
    let guide = built_with_pages().read("site/guides/how to/install.html");

    assert_has(
        &guide,
        &["<table>", "hl-constant", "Widget/v1/index.html#spec.size"],
    );
}

#[test]
fn notes_on_a_kind_join_its_page() {
    let page = Page::from_html(&built_with_pages().read(PAGE));

    assert_has(&page.about, &["Spec Mind the size.", "Footnote."]);
}

#[test]
fn every_link_to_what_does_not_exist_is_an_error() {
    let guide = "\
[a](crd:Wigdet)
[b](crd:Widget#spec.siez)
[c](crd:Widget/v2)
[d](guid.md)
";
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "site: {pages: docs}");
    sandbox.write("docs/guide.md", guide);
    sandbox.write("docs/kinds/Gone.md", "Notes");

    sandbox
        .run("build")
        .exits(2)
        .says(&["guide.md:1:", "`Widget`?"])
        .says(&["guide.md:2:", "`size`?"])
        .says(&["guide.md:3:", "it has v1"])
        .says(&["guide.md:4:"])
        .says(&["kinds/Gone.md"]);
}

/// Returns a site with a logo, a colour, extra CSS, and a theme that has three files of its own.
fn built_with_a_theme() -> Sandbox {
    let config = "site: {theme: mine, logo: Logo.SVG, accent: '#0a7c66', css: extra.css}";
    let template = concat!(
        r#"{% extends "default/base.html" %}"#,
        "{% block footer %}<footer>{{ site.title }}!</footer>{% endblock %}",
    );
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", config);
    sandbox.write("mine/templates/base.html", template);
    sandbox.write("mine/assets/style.css", "my style");
    sandbox.write("mine/assets/fonts/a.woff2", "my font");
    sandbox.write("extra.css", "my extra style");
    sandbox.write("Logo.SVG", "my logo");

    sandbox.ok("build");
    sandbox
}

#[test]
fn the_links_of_a_themed_site_resolve() {
    assert_links_resolve(&built_with_a_theme());
}

#[test]
fn a_theme_overrides_one_block_and_inherits_the_rest() {
    let page = built_with_a_theme().read(PAGE);

    assert_has(&page, &["<footer>API reference!</footer>", "How large."]);
}

#[test]
fn the_accent_logo_and_extra_css_reach_the_page() {
    let page = built_with_a_theme().read(PAGE);

    assert_has(
        &page,
        &["--accent: #0a7c66", "assets/logo.svg", "assets/extra-1."],
    );
}

#[test]
fn a_theme_overrides_and_adds_assets_file_by_file() {
    let assets = built_with_a_theme().files("site/assets");

    let (_, style) = assets
        .iter()
        .find(|(name, _)| name.starts_with("style."))
        .expect("a style sheet");
    assert_eq!(style, b"my style");
    assert!(assets.contains_key("fonts/a.woff2"));
}

#[test]
fn an_unknown_theme_is_refused() {
    Sandbox::with(&plain_widget()).refuses("build --theme plian", &["not a theme"]);
}

#[test]
fn the_links_of_the_plain_theme_resolve() {
    assert_links_resolve(&built_with("--theme plain"));
}

#[test]
fn the_plain_theme_has_no_script() {
    let sandbox = built_with("--theme plain");

    assert_lacks(&sandbox.read(PAGE), &["<script"]);
    for name in sandbox.files("site").keys() {
        assert!(!name.ends_with(".js"), "{name} is a script");
    }
}

/// Makes a Widget with the field `spec.a b`, and a theme with one template of its own.
fn with_own_template(name: &str, text: &str) -> Sandbox {
    let sandbox = Sandbox::with(&widget(json!({"a b": {"type": "string"}})));
    sandbox.write(&format!("theme/templates/{name}"), text);
    sandbox.write("crdbook.yaml", "site: {theme: theme}");
    sandbox
}

#[test]
fn a_themes_field_template_can_test_the_path() {
    let template =
        r#"{% if path == "spec" %}[the spec: {{ fields }}]{% else %}({{ path }}){% endif %}"#;
    let sandbox = with_own_template("field.html", template);

    sandbox.ok("build crds");

    assert_has(&sandbox.read(PAGE), &["(metadata)[the spec: (spec.a b)]"]);
}

#[test]
fn a_themes_field_template_can_filter_the_anchor() {
    let sandbox = with_own_template("field.html", "({{ anchor | upper }}){{ fields }}");

    sandbox.ok("build crds");

    assert_has(&sandbox.read(PAGE), &["(SPEC)(SPEC.A%20B)"]);
}

#[test]
fn a_themes_details_template_sees_the_real_path() {
    let template = r#"{% if path is defined and path == "spec" %}[details of the spec]{% endif %}"#;
    let sandbox = with_own_template("details.html", template);

    sandbox.ok("build crds");

    assert_has(&sandbox.read(PAGE), &["[details of the spec]"]);
}

#[test]
fn a_field_template_that_includes_the_built_in_one_gives_the_same_page() {
    let sandbox = Sandbox::with_copy("sample-crds");
    sandbox.write(
        "theme/templates/field.html",
        r#"{% include "default/field.html" %}"#,
    );

    sandbox.ok("build crds -o built-in");
    sandbox.ok("build crds -o themed --theme theme");

    assert_eq!(sandbox.files("themed"), sandbox.files("built-in"));
}

#[test]
fn a_theme_can_reword_the_type_and_marks_in_markdown() {
    let sandbox = with_own_template(
        "field-type.md",
        "{{ name }}{% if required %} (Pflicht){% endif %}\n",
    );

    sandbox
        .ok("markdown crds -o -")
        .prints(&["| `kind` | string (Pflicht) |"]);
}

#[test]
fn a_version_that_is_not_served_is_refused_by_its_schema_and_marked_for_models() {
    let sandbox = Sandbox::project("export-unserved");

    sandbox.ok("build crd.yaml");

    let api_version = |version: &str| {
        let text = sandbox.read(&format!(
            "site/schemas/shop.example.com/widget_{version}.json"
        ));
        serde_json::from_str::<serde_json::Value>(&text).unwrap()["properties"]["apiVersion"].take()
    };
    assert_eq!(api_version("v1beta1")["not"], json!({}));
    let page = sandbox.read("site/shop.example.com/Widget/v1beta1/index.html");
    assert_has(&page, &["A cluster refuses it"]);
    assert_eq!(api_version("v1"), json!({"const": "shop.example.com/v1"}));
    assert_has(
        &sandbox.read("site/llms.txt"),
        &["v1beta1/index.md) (not served)"],
    );
}

#[test]
fn a_theme_can_remove_any_asset_with_an_empty_file() {
    let sandbox = Sandbox::with(&plain_widget());
    let listed = sandbox.ok("theme").stdout;

    for asset in listed.lines().filter(|path| path.starts_with("assets/")) {
        sandbox.write(&format!("theme/{asset}"), "");

        sandbox.ok("build --theme theme");

        assert_links_resolve(&sandbox);
        sandbox.remove(&format!("theme/{asset}"));
    }
}
