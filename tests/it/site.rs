use scraper::Html;
use serde_json::json;

use crate::support::{
    PAGE, Page, Sandbox, assert_has, assert_lacks, crd_of, object, plain_widget, project, select,
    widget, yaml,
};

/// Every link and image of every page is relative, and leads to a file and an anchor that exist.
pub fn assert_links_resolve(sandbox: &Sandbox) {
    let files = sandbox.files("site");
    let pages = files
        .iter()
        .filter(|(name, _)| name.ends_with(".html") && *name != "404.html");
    let pages: std::collections::BTreeMap<_, _> = pages
        .map(|(name, bytes)| {
            (
                name.clone(),
                Html::parse_document(str::from_utf8(bytes).unwrap()),
            )
        })
        .collect();
    for (name, page) in &pages {
        for element in select(page.root_element(), "[href], [src]") {
            let link = element.attr("href").or(element.attr("src")).unwrap();
            if link.starts_with("https://") && element.value().name() == "a" {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let decode = |text| {
                percent_encoding::percent_decode_str(text)
                    .decode_utf8()
                    .unwrap()
                    .into_owned()
            };
            let mut path: Vec<_> = name.split('/').map(str::to_owned).collect();
            if !file.is_empty() {
                path.pop();
                file.split('/').for_each(|part| {
                    if part == ".." {
                        drop(path.pop().unwrap())
                    } else {
                        path.push(decode(part))
                    }
                });
            }
            let has_anchor = || {
                select(pages[&path.join("/")].root_element(), "[id]")
                    .iter()
                    .any(|target| target.attr("id") == Some(&decode(anchor)))
            };
            assert!(
                files.contains_key(&path.join("/")) && (anchor.is_empty() || has_anchor()),
                "{name} links to {link}"
            );
        }
    }
}

#[test]
fn the_projects_own_site_builds_without_a_warning_or_a_broken_link() {
    let sandbox = Sandbox::new();
    let run = crate::support::Run::of(
        sandbox
            .command("build -o site --config")
            .arg(project("crdbook.yaml")),
        b"",
    )
    .exits(0);
    assert_lacks(&run.stderr, &["warning"]);
    assert_links_resolve(&sandbox);
    let page = Page::from_html(&sandbox.read("site/backup.example.com/BackupPlan/v1/index.html"));
    assert_has(
        &page.about,
        &[
            "Plural backupplans",
            "Short names bp, plan",
            "Categories backups",
            "Subresources status",
            "Selectable fields .spec",
            "Last success",
        ],
    );
    assert!(
        page.about.find("# Backs up the orders database").unwrap()
            < page.about.find("Minimal example").unwrap()
    );
    assert_has(&sandbox.read("site/coverage/badge.svg"), &["100%"]);
}

#[test]
fn the_layout_is_as_documented() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.ok("build");
    let files: Vec<_> = sandbox
        .files("site")
        .into_keys()
        .filter(|name| !name.starts_with("assets/") && !name.starts_with("search/"))
        .collect();
    let of_kind = [
        "Widget/index.html",
        "Widget/v1/example.yaml",
        "Widget/v1/index.html",
        "Widget/v1/index.md",
        "index.html",
    ];
    let expected = [
        ".crdbook-files.json .nojekyll 404.html",
        &of_kind.map(|name| format!("example.com/{name}")).join(" "),
        "index.html llms.txt schemas/example.com/widget_v1.json",
    ];
    assert_eq!(files.join(" "), expected.join(" "));
    Page::from_markdown(
        &sandbox.read("site/example.com/Widget/v1/index.md"),
        "example.com/v1",
        "Widget",
    )
    .row("spec.size");
}

#[test]
fn a_base_url_reaches_the_files_that_need_it() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.ok("build --base-url https://example.com/a&b");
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

#[test]
fn no_keyword_is_dropped_in_silence() {
    let docs = json!({"url": "https://example.com/more", "description": "The guide"});
    let field = json!({"type": "string", "title": "Only a title", "example": "abc", "externalDocs": docs, "x-future": {"a": 1}});
    crate::support::Docs::of(
        &Sandbox::with(&widget(json!({"size": field}))),
        "example.com/Widget/v1",
    )
    .shows(
        "spec.size",
        &[
            "Only a title",
            r#"Example "abc""#,
            "See also The guide",
            r#"x-future: {"a":1}"#,
        ],
    );
}

#[test]
fn nothing_that_a_constraint_or_a_sentence_says_is_lost() {
    let map =
        json!({"type": "object", "required": ["zone"], "additionalProperties": {"type": "string"}});
    let rules = json!([{"rule": "self != 'a' // not a\n&& self != 'b'"}]);
    let ruled = json!({"type": "string", "description": "Write\n+key=value to add one.", "x-kubernetes-validations": rules});
    crate::support::Docs::of(
        &Sandbox::with(&widget(json!({"map": map, "ruled": ruled}))),
        "example.com/Widget/v1",
    )
    .shows("spec.map", &["Required keys zone"])
    .shows(
        "spec.ruled",
        &["Write +key=value to add one.", "// not a ␊ && self"],
    );
}

#[test]
fn no_page_grows_with_the_catalog() {
    let size = |kinds: usize| {
        let sandbox = Sandbox::with(&plain_widget());
        let others: Vec<_> = (0..kinds)
            .map(|number| yaml(&crd_of(&format!("Other{number:03}"), object(json!({})))))
            .collect();
        sandbox.write("crds/others.yaml", others.join("---\n"));
        sandbox.ok("build");
        sandbox.read(PAGE).len()
    };
    assert!(size(300) <= size(100) + 10);
}

#[test]
fn pages_join_the_site() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "site: {pages: docs}");
    sandbox.write(
        "docs/index.md",
        "# Welcome\n\nSee [the guide](how%20to/install.md#with-helm).",
    );
    sandbox.write("docs/how to/install.md", "# Install\n\n## With Helm\n\n![A map](../map.svg) [Size](crd:widget#spec.size)\n\n| a |\n| - |\n| b |\n\n```yaml\na: 1\n```");
    sandbox.write(
        "docs/z.md",
        "---\ntitle: First\norder: 1\n---\n[Widget](crd:example.com/Widget/v1)",
    );
    sandbox.write(
        "docs/kinds/Widget.md",
        "# Spec\n\nMind the [size](crd:Widget#spec.size).[^1]\n\n[^1]: Footnote.",
    );
    sandbox.write("docs/map.svg", "<svg/>");
    sandbox.ok("build");
    assert_links_resolve(&sandbox);
    let home = sandbox.read("site/index.html");
    assert_has(&home, &["<h1>Welcome</h1>", "A Widget."]);
    assert!(home.find(">First<").unwrap() < home.find(">Install<").unwrap());
    assert_has(
        &sandbox.read("site/guides/how to/install.html"),
        &["<table>", "hl-constant", "Widget/v1/index.html#spec.size"],
    );
    assert_has(
        &Page::from_html(&sandbox.read(PAGE)).about,
        &["Spec Mind the size.", "Footnote."],
    );
}

#[test]
fn a_link_to_what_does_not_exist_is_an_error() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "site: {pages: docs}");
    sandbox.write(
        "docs/guide.md",
        "[a](crd:Wigdet)\n[b](crd:Widget#spec.siez)\n[c](crd:Widget/v2)\n[d](guid.md)",
    );
    sandbox.write("docs/kinds/Gone.md", "Notes");
    sandbox.refuses(
        "build",
        &[
            "guide.md:1:",
            "`Widget`?",
            "guide.md:2:",
            "`size`?",
            "guide.md:3:",
            "it has v1",
            "guide.md:4:",
            "kinds/Gone.md",
        ],
    );
}

#[test]
fn a_theme_overrides_file_by_file() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(
        "crdbook.yaml",
        "site: {theme: mine, logo: Logo.SVG, accent: '#0a7c66', css: extra.css}",
    );
    sandbox.write(
        "mine/templates/base.html",
        r#"{% extends "default/base.html" %}{% block footer %}<footer>{{ site.title }}!</footer>{% endblock %}"#,
    );
    [
        "mine/assets/style.css",
        "mine/assets/fonts/a.woff2",
        "extra.css",
        "Logo.SVG",
    ]
    .iter()
    .for_each(|name| sandbox.write(name, name));
    sandbox.ok("build");
    assert_links_resolve(&sandbox);
    assert_has(
        &sandbox.read(PAGE),
        &[
            "<footer>API reference!</footer>",
            "--accent: #0a7c66",
            "assets/logo.svg",
            "assets/extra-1.",
            "How large.",
        ],
    );
    let assets = sandbox.files("site/assets");
    assert!(
        assets
            .iter()
            .any(|(name, bytes)| name.starts_with("style.") && bytes == b"mine/assets/style.css")
            && assets.contains_key("fonts/a.woff2")
    );
    sandbox.refuses("build --theme plian", &["not a theme"]);
}

#[test]
fn the_plain_theme_has_no_script() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.ok("build --theme plain");
    assert_links_resolve(&sandbox);
    assert_lacks(&sandbox.read(PAGE), &["<script"]);
    assert!(
        sandbox
            .files("site")
            .keys()
            .all(|name| !name.ends_with(".js"))
    );
}
