//! The titles, sections and order of guides, and the ways from one to another.

use crate::support::{
    PAGE, Sandbox, assert_has, assert_lacks, assert_links_resolve, attributes_at, built_pages,
    guide_from, plain_widget, select, texts_at, with_pages,
};

const SECTIONS: [(&str, &str); 7] = [
    ("docs/index.md", "# Welcome"),
    ("docs/faq.md", "# Questions"),
    (
        "docs/install/_index.md",
        "---\nweight: 1\n---\n# Installing",
    ),
    (
        "docs/install/helm.md",
        "---\nsidebar_position: 2\ndescription: With a chart.\n---\n# Helm",
    ),
    (
        "docs/install/olm.md",
        "+++\ntitle = 'OLM'\nweight = 1\n+++\n",
    ),
    ("docs/day-two/step-10.md", "# Ten"),
    ("docs/day-two/step-2.md", "# Two"),
];

/// Lists the guides and sections in the sidebar of the home page, with a `-` for each level.
fn outline(sandbox: &Sandbox) -> Vec<String> {
    let page = scraper::Html::parse_document(&sandbox.read("site/index.html"));
    let entries = select(
        page.root_element(),
        ".sidebar > ul:first-child li:not(:has(> [href='use-these-schemas.html']))",
    );
    let lines = entries.into_iter().skip(1).map(|entry| {
        let is_item =
            |node: &scraper::Node| node.as_element().is_some_and(|tag| tag.name() == "li");
        let depth = entry
            .ancestors()
            .filter(|above| is_item(above.value()))
            .count();
        let label = select(entry, "a, summary")[0];
        "-".repeat(depth) + &label.text().collect::<String>()
    });
    lines.collect()
}

fn title_of(markdown: &str) -> String {
    texts_at(&guide_from(markdown), "h1").concat()
}

#[test]
fn folders_are_sections_with_an_order_of_their_own() {
    let sandbox = built_pages("", &SECTIONS);

    assert_eq!(
        outline(&sandbox),
        [
            "Installing",
            "-OLM",
            "-Helm",
            "Day two",
            "-Two",
            "-Ten",
            "Questions"
        ]
    );
    assert_links_resolve(&sandbox);
}

#[test]
fn a_guide_has_breadcrumbs_and_leads_on_across_sections() {
    let page = built_pages("", &SECTIONS).read("site/guides/install/helm.html");

    assert_eq!(texts_at(&page, ".breadcrumbs a"), ["Installing"]);
    assert_eq!(
        attributes_at(&page, "[rel=prev]", "href"),
        ["../../guides/install/olm.html"; 2]
    );
    assert_eq!(
        attributes_at(&page, "[rel=next]", "href"),
        ["../../guides/day-two/step-2.html"; 2]
    );
    assert_eq!(texts_at(&page, ".sidebar [open] a"), ["OLM", "Helm"]);
}

#[test]
fn the_page_of_a_section_lists_what_is_in_it() {
    let page = built_pages("", &SECTIONS).read("site/guides/install/_index.html");

    assert_eq!(
        texts_at(&page, ".children li"),
        ["OLM", "Helm With a chart."]
    );
}

#[test]
fn a_category_file_names_and_places_its_folder() {
    let category = (
        "docs/day-two/_category_.json",
        r#"{"label": "Running", "position": 0}"#,
    );

    let sandbox = built_pages("", &[&SECTIONS[..], &[category]].concat());

    assert_eq!(outline(&sandbox)[..2], ["Running", "-Two"]);
}

#[test]
fn an_unlisted_page_is_built_but_not_listed() {
    let sandbox = built_pages("", &[("docs/a.md", "---\nunlisted: true\n---\n# Soon")]);

    assert_eq!(outline(&sandbox), [""; 0]);
    assert!(sandbox.has("site/guides/a.html"));
}

#[test]
fn the_config_sets_the_navigation_by_hand() {
    let nav = "nav: [index.md, {Setup: [install/_index.md, {Chart: install/helm.md}]}, ..., day-two/, \
        {Widgets: 'crd:Widget'}, {Blog: 'https://example.com/blog'}]";

    let sandbox = built_pages(nav, &SECTIONS);

    assert_eq!(
        outline(&sandbox),
        [
            "Setup",
            "-Chart",
            "Questions",
            "Install",
            "-OLM",
            "Day two",
            "-Two",
            "-Ten",
            "Widgets",
            "Blog"
        ]
    );
    assert_links_resolve(&sandbox);
}

#[test]
fn a_dead_entry_of_the_navigation_is_reported_with_its_line() {
    with_pages("nav: [faq.md,\n  fak.md]", &SECTIONS)
        .ok("build")
        .says(&["has no `fak.md`", "crdbook.yaml:3:3", "`faq.md`?"]);
}

#[test]
fn the_navigation_of_mkdocs_is_read_beside_its_python_tags() {
    let mkdocs = "\
site_name: !ENV [NAME, Docs]
nav:
  - Home: index.md
  - Running:
      - day-two/step-10.md
      - Help: faq.md
markdown_extensions:
  - pymdownx.emoji:
      emoji_index: !!python/name:material.extensions.emoji.twemoji
";
    let files = [&SECTIONS[..], &[("mkdocs.yml", mkdocs)]].concat();

    assert_eq!(
        outline(&built_pages("nav: mkdocs.yml", &files)),
        ["Running", "-Ten", "-Help"]
    );
}

#[test]
fn the_summary_of_an_mdbook_is_read() {
    let summary = "\
# Summary

[Start](index.md)
- [Help](./faq.md)

# Setup

- [`install`](install/_index.md)
    - [Chart](install/helm.md)
- [Not written yet]()
";
    let files = [&SECTIONS[..], &[("docs/SUMMARY.md", summary)]].concat();

    let sandbox = built_pages("nav: docs/SUMMARY.md", &files);

    assert_eq!(outline(&sandbox), ["Help", "Setup", "-install", "--Chart"]);
}

#[test]
fn mounts_add_pages_and_exclusions_remove_them() {
    let files = [
        ("docs/a.md", "# A"),
        ("docs/private/b.md", "# B"),
        ("chart/README.md", "# Chart"),
        ("examples/tls/README.md", "# TLS"),
    ];
    let settings = "mounts: {helm.md: chart/README.md, examples: examples}, excludePages: private";

    let sandbox = built_pages(settings, &files);

    assert_eq!(outline(&sandbox), ["A", "Examples", "-TLS", "Chart"]);
    assert!(!sandbox.has("site/guides/private"));
}

#[test]
fn a_home_page_named_for_hugo_keeps_its_address_as_a_guide() {
    let sandbox = built_pages("", &[("docs/_index.md", "# Welcome")]);

    assert_eq!(
        texts_at(&sandbox.read("site/index.html"), "h1"),
        ["Welcome"]
    );
    assert_has(
        &sandbox.read("site/guides/_index.html"),
        &["url=../index.html"],
    );
}

#[test]
fn a_readme_among_the_notes_is_a_page() {
    let sandbox = built_pages("", &[("docs/kinds/README.md", "Put notes here.")]);

    assert_has(
        &sandbox.read("site/guides/kinds/README.html"),
        &["<h1>Kinds</h1>"],
    );
}

#[test]
fn front_matter_is_read_as_people_save_it() {
    for text in [
        "--- \ntitle: Stated\n--- \nText",
        "\u{feff}---\r\ntitle: Stated\r\n---\r\nText",
        "\n---\ntitle: Stated\n---",
    ] {
        assert_eq!(title_of(text), "Stated", "{text:?}");
    }
}

#[test]
fn the_title_is_found_behind_what_a_readme_opens_with() {
    for text in [
        "<div align=\"center\">\n\n# Found\n\n</div>",
        "[![CI](https://example.com/ci.svg)](https://example.com)\n\n# Found",
        "## Found\n\nText\n\n## Other",
        "<h1 align=\"center\">Found</h1>",
    ] {
        assert_eq!(title_of(text), "Found", "{text:?}");
    }
}

#[test]
fn a_first_heading_that_differs_from_the_stated_title_stays() {
    let page = guide_from("---\ntitle: Stated\n---\n# Written\n\nText");

    assert_eq!(texts_at(&page, "h1, .prose h2"), ["Stated", "Written"]);
}

#[test]
fn the_links_and_images_of_a_title_stay_on_the_page() {
    let page = guide_from("# [Found](https://example.com) ![CI](https://example.com/ci.svg)");

    assert_eq!(texts_at(&page, "h1, .prose a"), ["Found", "Found"]);
    assert_eq!(attributes_at(&page, ".prose img", "alt"), ["CI"]);
}

#[test]
fn a_section_in_the_middle_is_no_title() {
    assert_eq!(title_of("Words.\n\n## See also"), "A");
}

#[test]
fn a_heading_that_becomes_the_title_keeps_its_id() {
    let ids = |text| attributes_at(&guide_from(text), "h1, .prose h2", "id");

    assert_eq!(ids("## Usage\n## Usage"), ["usage", "usage-1"]);
    assert_eq!(ids("# Usage\n## Usage"), ["usage-1", "usage"]);
    assert_eq!(ids("<h1 id='own'>Usage</h1>"), ["own"]);
}

#[test]
fn a_themes_head_block_reaches_the_guides() {
    let base = "{% extends 'default/base.html' %}{% block head %}<meta name=mine>{% endblock %}";
    let files = [&SECTIONS[..], &[("theme/templates/base.html", base)]].concat();

    let sandbox = built_pages("theme: theme", &files);

    for page in ["site/index.html", "site/guides/faq.html"] {
        assert_has(&sandbox.read(page), &["<meta name=mine>"]);
    }
}

#[test]
fn every_heading_has_an_id_of_its_own_and_a_link() {
    let page = guide_from("# Title\n## A\n## A\n## A-1\n### Lower\n#### Lowest");

    let listed = ["#a", "#a-1", "#a-1-1", "#lower"];
    assert_eq!(attributes_at(&page, ".contents a", "href"), listed);
    assert_eq!(
        attributes_at(&page, ".anchor", "href"),
        [&listed[..], &["#lowest"]].concat()
    );
}

fn with_guides(count: usize) -> Sandbox {
    let sandbox = with_pages("", &[]);
    for number in 0..count {
        let name = format!("docs/part-{}/page-{number}.md", number % 2);
        sandbox.write(&name, "Set up a [Widget](crd:Widget).");
    }
    sandbox.ok("build");
    sandbox
}

#[track_caller]
fn assert_no_larger(page: &str, small: &Sandbox, large: &Sandbox) {
    let (small, large) = (small.read(page).len(), large.read(page).len());
    assert!(
        large < small + small / 20,
        "{page} grew from {small} to {large} bytes"
    );
}

#[test]
fn no_page_grows_with_the_number_of_guides() {
    let (small, large) = (with_guides(130), with_guides(520));

    for page in ["site/guides/part-0/page-64.html", "site/index.html", PAGE] {
        assert_no_larger(page, &small, &large);
    }
    assert_eq!(
        texts_at(&large.read("site/contents/index.html"), ".all-guides a").len(),
        520
    );
    assert_links_resolve(&small);
}

fn with_versions(count: usize) -> Sandbox {
    let mut crd = plain_widget();
    let versions = crd["spec"]["versions"].as_array_mut().unwrap();
    for number in 2..=count {
        let mut version = versions[0].clone();
        version["name"] = format!("v{number}").into();
        version["storage"] = false.into();
        versions.push(version);
    }
    let sandbox = Sandbox::with(&crd);
    sandbox.ok("build");
    sandbox
}

#[test]
fn no_page_grows_with_the_number_of_versions() {
    let (small, large) = (with_versions(25), with_versions(100));

    assert_no_larger(PAGE, &small, &large);
    assert_no_larger("site/example.com/Widget/v1/index.md", &small, &large);
    assert_has(&large.read(PAGE), &[">80 more<", ">v2<"]);
    assert_lacks(&large.read(PAGE), &[">v100<"]);
}
