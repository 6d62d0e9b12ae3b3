//! The addresses of the site that crdbook's takes the place of: their redirects, and links to them.

use serde_json::json;

use crate::support::{
    Sandbox, assert_has, assert_lacks, assert_links_resolve, attributes_at, built_pages, links_in,
    object, parse_yaml, redirect_at, with_go, with_pages,
};

/// Asserts for each page that the generator's address of it leads there.
#[track_caller]
fn assert_addresses(moved_from: &str, pages: &[(&str, &str, &str)]) {
    let sandbox = with_pages(&format!("movedFrom: {{{moved_from}}}"), &[]);
    for (name, front_matter, _) in pages {
        sandbox.write(
            &format!("docs/{name}"),
            format!("---\n{front_matter}\n---\nText."),
        );
    }

    sandbox.ok("build").never_mentions(&["warning"]);

    for (name, _, address) in pages {
        let guide = format!(
            "guides/{}",
            name.replace(".md", ".html").replace(' ', "%20")
        );
        assert_eq!(redirect_at(&sandbox, address), guide);
    }
    assert_links_resolve(&sandbox);
}

#[test]
fn those_of_mkdocs_and_mdbook() {
    assert_addresses(
        "generator: mkdocs, path: /latest/",
        &[
            ("A/Set Up.md", "", "latest/A/Set Up/index.html"),
            ("b/README.md", "", "latest/b/index.html"),
        ],
    );
    assert_addresses(
        "generator: mdbook",
        &[
            ("a/b.md", "", "a/b.html"),
            ("c/README.md", "", "c/index.html"),
        ],
    );
}

#[test]
fn those_of_hugo() {
    assert_addresses(
        "generator: hugo, path: docs",
        &[
            ("A/Set Up.md", "", "docs/a/set-up/index.html"),
            ("b/_index.md", "", "docs/b/index.html"),
            ("b/c/index.md", "slug: see", "docs/b/see/index.html"),
            ("d.md", "url: /else/where.html", "else/where.html"),
            ("b/e.md", "aliases: [near]", "docs/b/near/index.html"),
        ],
    );
}

#[test]
fn those_of_docusaurus() {
    assert_addresses(
        "generator: docusaurus, path: /docs",
        &[
            (
                "01-start/02-install.md",
                "",
                "docs/start/install/index.html",
            ),
            ("01-start/start.md", "", "docs/start/index.html"),
            ("01-start/a.md", "id: first", "docs/start/first/index.html"),
            ("01-start/b.md", "slug: /top", "docs/top/index.html"),
            ("1.2-notes.md", "", "docs/1.2-notes/index.html"),
        ],
    );
}

#[test]
fn an_alias_needs_no_setting() {
    let sandbox = Sandbox::project("guide-aliases");

    sandbox.ok("build").never_mentions(&["warning"]);

    assert_eq!(
        links_in(&sandbox, "fire.html"),
        ["../guides/start/setup.html"]
    );
    assert_eq!(
        redirect_at(&sandbox, "docs/setup/index.html"),
        "guides/start/setup.html"
    );
}

#[test]
fn a_link_may_leave_out_the_numbers_and_a_partial_gets_no_page() {
    let sandbox = Sandbox::project("guide-docusaurus-addresses");

    sandbox.ok("build").never_mentions(&["warning"]);

    assert_eq!(
        links_in(&sandbox, "intro.html"),
        ["../guides/01-getting-started/02-install.html"; 2]
    );
    assert!(!sandbox.has("site/guides/_partial.html") && !sandbox.has("site/guides/_partial.md"));
}

#[test]
fn a_link_may_start_at_the_old_address_of_its_page() {
    let sandbox = built_pages(
        "baseUrl: 'https://example.com/op/', movedFrom: {generator: hugo, path: /manual/}",
        &[
            (
                "docs/x/a.md",
                "---\nurl: /manual/a/\n---\n[1](../bee/#part) [2](/op/manual/bee) [3](b)",
            ),
            ("docs/b.md", "---\nslug: bee\n---\nText.\n## Part"),
        ],
    );

    assert_eq!(
        links_in(&sandbox, "x/a.html"),
        [
            "../../guides/b.html#part",
            "../../guides/b.html",
            "../../guides/b.html"
        ]
    );
    assert_eq!(
        redirect_at(&sandbox, "manual/bee/index.html"),
        "guides/b.html"
    );
}

#[test]
fn no_address_leaves_the_site_or_takes_the_place_of_a_page() {
    let aliases = "[/example.com/Widget/v1/, /guides/b.html/x, /shared/]";
    let sandbox = with_pages(
        "",
        &[
            ("docs/a.md", &format!("---\naliases: {aliases}\n---\n")),
            ("docs/b.md", "---\naliases: /Shared\n---\n"),
        ],
    );

    sandbox.ok("build").says(&[
        "/example.com/Widget/v1/ now belongs to another page",
        "/guides/b.html/x/",
        "/Shared/",
    ]);

    assert!(!sandbox.has("out") && !sandbox.has("site/out"));
    assert_lacks(
        &sandbox.read("site/example.com/Widget/v1/index.html"),
        &["location.replace"],
    );
}

const RULES: &str = "# Old pages
/one   /two  301!
/two/  /docs/b/#part
/away  https://example.com/?a=1&b=2 302
/docs/b /one
/was/* /docs/:splat
/api/* https://example.com/:splat 200
/by/:id /docs/b
/dead /docs/none
/round /about
/about /round
";

#[test]
fn rules_come_from_the_config_and_from_a_file() {
    let settings = "movedFrom: {generator: hugo, path: docs}, redirects: [_redirects, {/kind: 'crd:Widget#spec', gone.md: b.md}]";
    let sandbox = with_pages(
        settings,
        &[
            ("_redirects", RULES),
            ("docs/a.md", "[1](/one) [2](gone.md#part)"),
            ("docs/b.md", "Text.\n## Part"),
        ],
    );

    sandbox
        .ok("build")
        .says(&[
            "only a host can follow",
            "_redirects:7:",
            "`/by/:id`",
            "_redirects:8:",
        ])
        .says(&[
            "`/docs/none` leads to no file",
            "_redirects:9:",
            "go round in a circle",
        ]);

    for (path, target) in [
        ("one/index.html", "guides/b.html#part"),
        ("away/index.html", "https://example.com/?a=1&b=2"),
        ("docs/b/index.html", "guides/b.html"),
        ("was/a/index.html", "guides/a.html"),
        ("kind/index.html", "example.com/Widget/v1/index.html#spec"),
        ("docs/gone/index.html", "guides/b.html"),
        ("guides/gone.html", "guides/b.html"),
    ] {
        assert_eq!(redirect_at(&sandbox, path), target);
    }
    assert_eq!(links_in(&sandbox, "a.html"), ["../guides/b.html#part"; 2]);
}

#[test]
fn the_config_of_mkdocs_gives_its_addresses_and_its_redirects() {
    let config = "plugins:\n- redirects:\n    redirect_maps: {old/a.md: a.md}\n";

    let sandbox = built_pages(
        "nav: mkdocs.yml",
        &[("mkdocs.yml", config), ("docs/a.md", "")],
    );

    assert_eq!(redirect_at(&sandbox, "a/index.html"), "guides/a.html");
    assert_eq!(redirect_at(&sandbox, "old/a/index.html"), "guides/a.html");
}

#[test]
fn a_relative_link_starts_inside_the_folder_that_was_the_pages_address() {
    let sandbox = built_pages(
        "static: public, movedFrom: {generator: hugo}",
        &[
            ("public/images/map.svg", "<svg/>"),
            ("docs/a/_index.md", "<img src='../images/map.svg'>"),
            ("docs/a/b.md", "<img src='../../images/map.svg'>"),
        ],
    );

    for page in ["site/guides/a/_index.html", "site/guides/a/b.html"] {
        assert_has(&sandbox.read(page), &["../../images/map.svg"]);
    }
    assert_links_resolve(&sandbox);
}

#[test]
fn static_files_keep_their_addresses_unless_they_are_private_or_in_the_way() {
    let sandbox = with_pages(
        "static: public",
        &[
            ("docs/a.md", "[1](/examples/a.yaml)"),
            ("public/examples/a.yaml", "a: 1"),
            ("public/.env", "secret"),
            ("public/index.html", "Old home"),
        ],
    );

    sandbox
        .ok("build")
        .says(&["the site has its own index.html"]);

    assert_eq!(sandbox.read("site/examples/a.yaml"), "a: 1");
    assert_eq!(links_in(&sandbox, "a.html"), ["../examples/a.yaml"]);
    assert!(!sandbox.has("site/.env"));
}

/// Returns a Widget with Go types, a guide with these links, and these keys of `site`.
fn with_links_to_reference(settings: &str, links: &[&str]) -> Sandbox {
    let part = object(json!({"weight": {"type": "integer"}}));
    let sandbox = with_go(
        json!({"part": part}),
        r#"type WidgetSpec struct { Part Part 'json:"part"' }
        type Part struct { Weight int 'json:"weight"' }"#,
    );
    let config = format!(
        "{}\nsite: {{pages: docs, repository: 'https://example.com/r', {settings}}}\n",
        sandbox.read("crdbook.yaml")
    );
    sandbox.write("crdbook.yaml", config);
    sandbox.write(
        "docs/a.md",
        Vec::from_iter(links.iter().map(|link| format!("[a]({link})"))).join(" "),
    );
    sandbox
}

const PART: &str = "../example.com/Widget/v1/index.html#spec.part";

#[test]
fn a_link_into_the_old_reference_leads_to_the_field() {
    let links = [
        "/docs/api/#part",
        "api.md#example.com%2fv1.Part",
        "api.md#example-com-v1-Part",
        "api.md#widgetspecpart",
        "api.md#widget",
        "api.md",
        "api.md#gone",
    ];
    let sandbox = with_links_to_reference(
        "movedFrom: {generator: hugo, path: docs, reference: api.md}",
        &links,
    );

    sandbox
        .ok("build")
        .says(&["no kind or field has `#gone`", "a.md:1:"]);

    let kinds = "../index.html#.kinds";
    assert_eq!(
        links_in(&sandbox, "a.html"),
        [
            PART,
            PART,
            PART,
            PART,
            "../example.com/Widget/v1/index.html",
            kinds,
            kinds
        ]
    );
    assert_links_resolve(&sandbox);
}

#[test]
fn an_excluded_reference_is_known_by_its_tool_and_its_address_knows_its_anchors() {
    let sandbox = with_links_to_reference(
        "excludePages: api.md, movedFrom: {generator: mkdocs}",
        &["api.md#part"],
    );
    sandbox.write("docs/api.md", "#### Part\n\n_Appears in:_\n");

    sandbox.ok("build").never_mentions(&["warning"]);

    assert_eq!(links_in(&sandbox, "a.html"), [PART]);
    let anchors = attributes_at(&sandbox.read("site/api/index.html"), "a", "data-anchors");
    assert_eq!(parse_yaml(&anchors[0])[0]["part"], PART);
}

#[test]
fn a_home_page_that_only_redirects_gives_way_to_the_kinds() {
    let text = "<meta http-equiv=\"refresh\" content=\"0; url=/a/\">\n<a href=\"/a/\">Go on</a>";

    let home =
        built_pages("", &[("docs/_index.md", text), ("docs/a.md", "")]).read("site/index.html");

    assert_lacks(&home, &["refresh"]);
    assert_has(&home, &["1 kind in 1 group"]);
}

#[test]
fn a_long_home_page_opens_with_links_to_the_kinds() {
    let shortcuts = |text: &str| {
        let home = built_pages("", &[("docs/index.md", text)]).read("site/index.html");
        attributes_at(&home, "h1 + .shortcuts a", "href")
    };

    assert_eq!(
        shortcuts(&"Many words. ".repeat(100)),
        ["example.com/Widget/v1/index.html", "#.kinds"]
    );
    assert_eq!(shortcuts("Few words."), [""; 0]);
}

#[test]
fn an_address_at_which_no_page_can_stand_gets_a_warning() {
    for address in [
        "/../../out/",
        "/.git/hooks/a",
        "/install.sh",
        "/a#b",
        r"/..\a",
        "/schemas/example.com/widget_v1.json",
    ] {
        let page = format!("---\naliases: ['{address}']\n---\n");
        let sandbox = with_pages(
            &format!("redirects: {{'{address}': a.md}}"),
            &[("docs/a.md", &page)],
        );

        sandbox
            .ok("build")
            .says(&["no page can stand at its alias", "only a host can follow"]);

        let redirects = sandbox.files("").into_values().filter(|bytes| {
            String::from_utf8_lossy(bytes).contains("guides/a.html\">A</a>\n<script>")
        });
        assert_eq!(redirects.count(), 0, "{address}");
    }
}

#[test]
fn a_shared_type_leads_into_the_kind_that_the_page_is_about() {
    let sandbox = with_links_to_reference("movedFrom: {reference: api.md}", &["api.md#part"]);
    let as_gadget = |text: String| text.replace("Widget", "Gadget").replace("widget", "gadget");
    sandbox.write(
        "crds/gadget.yaml",
        as_gadget(sandbox.read("crds/widget.yaml")),
    );
    let types = "package v1\ntype Gadget struct { Spec GadgetSpec `json:\"spec\"` }\ntype GadgetSpec struct { Part Part `json:\"part\"` }\n";
    sandbox.write("api/v1/gadget.go", types);
    sandbox.write("docs/widgets.md", "Unlike a Gadget: [a](api.md#part)");
    sandbox.write(
        "docs/b.md",
        "A Widget, and a Widget, or a Gadget: [a](api.md#part)",
    );

    sandbox.ok("build");

    assert_eq!(
        links_in(&sandbox, "a.html"),
        [PART.replace("Widget", "Gadget")]
    );
    assert_eq!(links_in(&sandbox, "widgets.html"), [PART]);
    assert_eq!(links_in(&sandbox, "b.html"), [PART]);
}
