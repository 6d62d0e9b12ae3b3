//! `releases.guides`: the guides and the samples that each release had at its tag.

use crate::support::{
    Sandbox, assert_has, assert_lacks, attributes_at, redirect_at, texts_at, with_pages,
};

const CONFIG: &str = "sources: crds
examples: samples
releases: {tags: 'v*', guides: true}
site:
  pages: docs
  repository: https://example.com/r
  params: {version: 2.0.0}
  movedFrom: {generator: hugo, path: [/, '/v{line}/']}
";

fn sample(name: &str) -> String {
    format!(
        "apiVersion: example.com/v1\nkind: Widget\nmetadata: {{name: {name}}}\nspec: {{size: 1}}\n"
    )
}

/// The tag v1.0.0 is from before the project had a config.
fn released_twice() -> Sandbox {
    let old = "# Install\n\nGet {{< param version >}} of the walrus. [Next](/gone/), [dead](dead.md), [build](../Makefile), \
        [size](crd:Widget#spec.size) ![](../art/a.png)\n\n{{< readfile \"/parts/b.txt\" >}}\n";
    let sandbox = with_pages(
        "",
        &[
            ("docs/install.md", old),
            ("docs/gone.md", "# Gone"),
            ("docs/draft.md", "---\ndraft: true\n---\n"),
            ("docs/.secret.md", ""),
            ("parts/b.txt", "An old part."),
            ("art/a.png", "old image"),
            ("Makefile", ""),
            ("samples/a.yaml", &sample("old-sample")),
        ],
    );
    sandbox.remove("crdbook.yaml");
    sandbox.tag("v1.0.0");

    for name in ["docs/gone.md", "parts/b.txt", "art/a.png"] {
        sandbox.remove(name);
    }
    sandbox.write("docs/install.md", "# Install\n\nThe new way.");
    sandbox.write("samples/a.yaml", sample("new-sample"));
    sandbox.write("crdbook.yaml", CONFIG);
    sandbox.tag("v2.0.0");
    sandbox
}

#[test]
fn a_release_has_the_guides_of_its_tag_and_their_dead_links_stop_nothing() {
    let sandbox = released_twice();

    sandbox.ok("build").never_mentions(&["warning"]);

    let page = sandbox.read("site/releases/v1.0.0/guides/install.html");
    assert_has(
        &page,
        &[
            "Get 1.0.0 of the walrus",
            "An old part.",
            "Old release.",
            ">Gone<",
        ],
    );
    assert_lacks(&page, &["Edit this page"]);
    assert_eq!(
        attributes_at(&page, ".prose a", "href"),
        [
            "../guides/gone.html",
            "dead.md",
            "https://example.com/r/blob/v1.0.0/Makefile",
            "../example.com/Widget/v1/index.html#spec.size"
        ]
    );
    assert_eq!(
        sandbox.read("site/releases/v1.0.0/media/art/a.png"),
        "old image"
    );
    assert!(
        !sandbox.has("site/releases/v1.0.0/guides/draft.html")
            && !sandbox.has("site/releases/v1.0.0/guides/.secret.html")
    );
    assert_eq!(
        redirect_at(&sandbox, "v1.0/gone/index.html"),
        "releases/v1.0.0/guides/gone.html"
    );
}

#[test]
fn they_are_in_its_own_navigation_search_and_pages_of_kinds() {
    let sandbox = released_twice();

    sandbox.ok("build");

    let kind = sandbox.read("site/releases/v1.0.0/example.com/Widget/v1/index.html");
    assert_has(&kind, &["old-sample", "href=\"../../../guides/gone.html\""]);
    assert_lacks(&kind, &["new-sample"]);
    assert_eq!(texts_at(&kind, ".related li"), ["Install"]);

    let mentions = |folder: &str, word: &str| {
        sandbox
            .files(folder)
            .values()
            .any(|bytes| String::from_utf8_lossy(bytes).contains(word))
    };
    assert!(
        mentions("site/releases/v1.0.0/search", "walrus") && !mentions("site/search", "walrus")
    );
    assert!(
        !mentions("site", "crdbook/guides"),
        "the site names the cache"
    );

    let choices = attributes_at(
        &sandbox.read("site/guides/install.html"),
        ".picker a",
        "href",
    );
    assert!(
        choices.contains(&"../releases/v1.0.0/guides/install.html".to_owned()),
        "{choices:?}"
    );
}

#[test]
fn a_tag_with_a_config_says_where_its_pages_are() {
    let sandbox = released_twice();
    sandbox.rename("docs", "manual");
    sandbox.write(
        "crdbook.yaml",
        CONFIG.replace("pages: docs", "pages: manual"),
    );

    sandbox
        .ok("build")
        .says(&["v1.0.0 gets none of the guides in `site.pages`: its tag has no such"]);

    assert_has(
        &sandbox.read("site/releases/v2.0.0/guides/install.html"),
        &["The new way."],
    );
}

#[test]
fn a_shortcode_that_only_an_old_page_uses_is_named_and_can_be_written_today() {
    let sandbox = released_twice();
    sandbox.write("docs/b.md", "{{< badge >}}");
    sandbox.tag("v3.0.0");
    sandbox.remove("docs/b.md");
    sandbox
        .ok("build")
        .says(&["old releases use shortcodes that crdbook cannot render: badge"]);

    sandbox.write("crdbook.yaml", format!("{CONFIG}  theme: theme\n"));
    sandbox.write("theme/shortcodes/badge.md", "A badge.");
    sandbox.ok("build").never_mentions(&["warning"]);

    assert_has(
        &sandbox.read("site/releases/v3.0.0/guides/b.html"),
        &["A badge."],
    );
}

#[test]
fn what_is_private_or_excluded_today_is_not_published_from_a_tag() {
    let sandbox = released_twice();
    sandbox.write("crdbook.yaml", format!("{CONFIG}  nav: mkdocs.yml\n"));
    sandbox.write("mkdocs.yml", "site_name: A");
    sandbox.write(".env", "TOKEN=1");
    sandbox.write("NOTES.md", "--8<-- \"parts/one two.md\"");
    sandbox.write("parts/one two.md", "--8<-- \"three.md\"");
    sandbox.write("parts/three.md", "Public notes.");
    sandbox.write("docs/internal.md", "");
    sandbox.link("docs/env.md", "../.env");
    sandbox.link("docs/notes.md", "../NOTES.md");
    sandbox.tag("v3.0.0");
    sandbox.write("mkdocs.yml", "exclude_docs: internal.md");

    sandbox.ok("build");

    let guides = sandbox.files("site/releases/v3.0.0/guides");
    assert_eq!(guides.len(), 2, "{:?}", guides.keys());
    assert_has(
        &sandbox.read("site/releases/v3.0.0/guides/notes.html"),
        &["Public notes."],
    );
}

#[test]
fn one_project_of_many_has_them_too_and_follows_todays_shortcodes() {
    let sandbox = released_twice();
    sandbox.write("docs/b.md", "{{< badge >}}");
    sandbox.tag("v3.0.0");
    sandbox.remove("docs/b.md");
    let project = "{sources: crds, releases: {tags: 'v*', guides: true}, site: {pages: docs}}";
    sandbox.write(
        "crdbook.yaml",
        format!("{{site: {{theme: theme}}, projects: {{own: {project}}}}}"),
    );

    for words in ["One badge.", "Another badge."] {
        sandbox.write("theme/shortcodes/badge.md", words);
        sandbox.ok("build");

        assert_has(
            &sandbox.read("site/own/releases/v3.0.0/guides/b.html"),
            &[words],
        );
    }
}
