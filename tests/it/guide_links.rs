//! Where the links of guides lead, and the links that crdbook adds to their manifests.

use crate::support::{
    PAGE, Sandbox, assert_has, assert_lacks, assert_links_resolve, attributes_at, built_pages,
    guide_from, texts_at, with_pages,
};

const REPOSITORY: &str = "repository: 'https://github.com/example/operator', branch: main";

/// Returns a project in which `docs/use/a.md` has this text.
fn project(settings: &str, text: &str) -> Sandbox {
    let files = [
        ("docs/use/a.md", text),
        (
            "docs/use/b.md",
            "# B\n\n## Tips & tricks\n\n<a name=\"Old\"></a>",
        ),
        ("docs/install/README.md", "# Install"),
        ("docs/install/Helm Chart.md", "# Helm"),
        ("docs/install/map.svg", "<svg/>"),
        ("docs/more/z.md", "# Z"),
        (".github/logo.png", "a logo"),
        ("static/img/plan.png", "a plan"),
        ("config/samples/widget.yaml", ""),
    ];
    with_pages(settings, &files)
}

/// Returns where the links and images of a text lead, from the site's root.
#[track_caller]
fn targets(settings: &str, text: &str) -> Vec<String> {
    let sandbox = project(settings, text);
    sandbox.ok("build").never_mentions(&["warning"]);

    let page = sandbox.read("site/guides/use/a.html");
    let links = attributes_at(&page, ".prose a", "href").into_iter();
    let all = links.chain(attributes_at(&page, ".prose img", "src"));
    all.map(|link| link.replace("../../", "")).collect()
}

#[test]
fn a_page_is_found_by_each_name_that_generators_give_it() {
    let links = [
        "../install/Helm%20Chart.md",
        "../install/helm-chart",
        "../install/helm-chart.html",
        "../../install/helm-chart/",
        "/install/helm-chart.md",
        "/docs/install/helm-chart/",
        r#"{{< ref "helm chart.md" >}}"#,
    ];
    let text = String::from_iter(links.map(|link| format!("[a]({link})\n")));

    assert_eq!(targets("", &text), ["guides/install/Helm%20Chart.html"; 7]);
}

#[test]
fn a_folder_leads_to_its_index_or_its_first_page() {
    assert_eq!(
        targets("", "[a](../install/) [b](../more) [c](..)"),
        [
            "guides/install/README.html",
            "guides/more/z.html",
            "index.html"
        ]
    );
}

#[test]
fn links_in_html_are_resolved_too() {
    let html = "<p><a href='b.md#Old'>b</a>\n<img\n  src=../install/map.svg></p>";

    assert_eq!(
        targets("", html),
        ["guides/use/b.html#Old", "guides/install/map.svg"]
    );
}

#[test]
fn what_the_host_has_beside_the_site_is_left_alone() {
    let text = "[a](/) [b](/other/install/) [c](//example.com/a.md) [d](/operator/llms.txt)";

    assert_eq!(
        targets("baseUrl: 'https://example.com/operator/'", text),
        [
            "/",
            "/other/install/",
            "//example.com/a.md",
            "/operator/llms.txt"
        ]
    );
}

#[test]
fn a_folder_of_the_host_is_not_taken_for_one_of_ours() {
    let settings = format!("{REPOSITORY}, baseUrl: 'https://example.com/operator/'");

    assert_eq!(
        targets(&settings, "[a](/install/) [b](/config)"),
        ["/install/", "/config"]
    );
}

#[test]
fn html_that_is_written_for_the_built_site_keeps_working() {
    let html = "<a href='../../'>a</a> <a href='../../example.com/Widget/'>b</a>";
    let home = [
        ("docs/index.md", "<a href='guides/a.html'>a</a>"),
        ("docs/a.md", ""),
    ];

    assert_eq!(
        targets(REPOSITORY, html),
        ["index.html", "example.com/Widget/"]
    );
    assert_links_resolve(&built_pages("", &home));
}

#[test]
fn an_image_from_elsewhere_in_the_repository_is_copied() {
    let sandbox = project("", "![a](../../.github/logo.png) ![b](/img/plan.png)");

    sandbox.ok("build").never_mentions(&["warning"]);

    assert_eq!(sandbox.read("site/media/_.github/logo.png"), "a logo");
    assert_eq!(sandbox.read("site/media/static/img/plan.png"), "a plan");
    assert_links_resolve(&sandbox);
}

#[test]
fn nothing_outside_the_repository_is_published() {
    let sandbox = with_pages("", &[]);
    sandbox.write("secret.png", "secret");
    sandbox.write("inner/.git/token.png", "secret");
    sandbox.write(
        "inner/crdbook.yaml",
        "{sources: ../crds, site: {pages: docs}}",
    );
    let text = "![a](../../secret.png) ![b](../.git/token.png)\n\n--8<-- \"secret.png\"";
    sandbox.write("inner/docs/a.md", text);

    sandbox
        .ok("build --config inner/crdbook.yaml")
        .says(&["leads to no file", "cannot include"]);

    assert!(!sandbox.has("inner/site/media"));
}

#[test]
fn another_file_of_the_repository_leads_to_its_page_there() {
    let text = "[a](../../config/samples/widget.yaml#L2) [b](../../config/samples/) [c](../..)";
    let blob = "https://github.com/example/operator/blob/main";

    assert_eq!(
        targets(REPOSITORY, text),
        [
            &format!("{blob}/config/samples/widget.yaml#L2"),
            &format!("{blob}/config/samples"),
            "https://github.com/example/operator"
        ]
    );
}

#[test]
fn without_a_repository_such_a_link_gets_a_warning() {
    project(
        "",
        "[a](../../config/samples/widget.yaml) [b](../../config)",
    )
    .ok("build")
    .says(&[
        "leaves the pages folder",
        "a.md:1:1",
        "`site.repository`",
        "1 other link",
    ]);
}

#[test]
fn a_mounted_file_keeps_its_links_from_where_it_stands() {
    let sandbox = project("mounts: {helm.md: chart/README.md}", "[a](../../chart/)");
    sandbox.write("chart/README.md", "[b](../docs/use/b.md)");

    sandbox.ok("build").never_mentions(&["warning"]);

    assert_has(
        &sandbox.read("site/guides/use/a.html"),
        &["guides/helm.html\">a<"],
    );
    assert_has(
        &sandbox.read("site/guides/helm.html"),
        &["guides/use/b.html\">b<"],
    );
}

#[test]
fn a_missing_heading_gets_a_warning_with_its_line() {
    project(
        "",
        "# A\n\n!!! note\n    See [b](b.md#tips--trucks), and [a](#nowhere).",
    )
    .ok("build")
    .says(&[
        "use/b.md has no heading `#tips--trucks`",
        "a.md:4:9",
        "`tips--tricks`?",
    ])
    .says(&["use/a.md has no heading `#nowhere`"]);
}

#[test]
fn the_anchor_of_another_generator_is_respelled() {
    assert_eq!(
        targets("", "[a](b.md#tips-tricks) [b](b.md#b)"),
        ["guides/use/b.html#tips--tricks", "guides/use/b.html#b"]
    );
}

#[test]
fn notes_link_to_their_own_headings_and_to_fields() {
    let notes = (
        "docs/kinds/Widget.md",
        "## Sizing\n\n[a](#sizing) [b](#spec.size)",
    );

    assert_links_resolve(&built_pages("", &[notes]));
}

#[test]
fn a_page_full_of_faults_gets_ten_warnings_and_a_count() {
    let run = project("", &"[a](#nowhere)\n".repeat(25)).ok("build");

    assert_eq!(run.stderr.matches("has no heading").count(), 10);
    run.says(&["15 more warnings"]);
}

#[test]
fn a_dead_link_in_html_or_mdx_does_not_stop_the_build() {
    let sandbox = project("", "<img src=\"gone.png\">");
    sandbox.write("docs/c.mdx", "[a](gone.md)");

    sandbox.ok("build").says(&["`use/gone.png`", "`gone.md`"]);

    assert!(sandbox.has("site/guides/c.html") && !sandbox.has("site/guides/c.mdx"));
}

const MANIFEST: &str = "\
apiVersion: example.com/v1
kind: Widget
spec:
  \"size\": 3
  unknown: true
";

#[test]
fn each_key_of_a_manifest_links_to_its_field_with_its_first_sentence() {
    let page = guide_from(&format!(
        "```yaml\nkind: Secret\nspec: {{}}\n---\n{MANIFEST}```"
    ));

    let widget = "../example.com/Widget/v1/index.html";
    assert_eq!(
        attributes_at(&page, "pre a", "href"),
        [
            widget,
            &format!("{widget}#spec"),
            &format!("{widget}#spec.size")
        ]
    );
    assert_eq!(
        attributes_at(&page, "pre a", "title"),
        ["A Widget.", "What it should be.", "How large."]
    );
}

#[test]
fn a_manifest_is_linked_wherever_it_stands() {
    let indented = MANIFEST.replace('\n', "\n    ");
    for text in [
        format!("```sh\nkubectl apply -f - <<EOF\n{MANIFEST}EOF\n```"),
        format!("```console\n$ cat <<EOF | kubectl apply -f -\n{MANIFEST}EOF\ncreated\n```"),
        format!("=== \"Tab\"\n\n    ```yaml\n    {indented}```"),
        format!("```\n{MANIFEST}```"),
        "```yaml\nkind: Widget\n...\nspec:\n  size: 3\n```".to_owned(),
    ] {
        assert_eq!(
            texts_at(&guide_from(&text), "pre a"),
            ["kind", "spec", "size"],
            "{text}"
        );
    }
}

#[test]
fn a_kind_lists_the_guides_that_use_it() {
    let files = [
        (
            "docs/a.md",
            "# By manifest\n\n{{< readfile file=\"w.yaml\" code=\"true\" >}}",
        ),
        ("docs/w.yaml", MANIFEST),
        ("docs/b.md", "# By link\n\n[size](crd:Widget#spec.size)"),
        ("docs/c.md", "# By word\n\nA Widget."),
    ];

    let page = built_pages("", &files).read(PAGE);

    assert_eq!(texts_at(&page, ".related a"), ["By manifest", "By link"]);
    assert_lacks(&built_pages("", &files[3..]).read(PAGE), &["In the guides"]);
}

#[test]
fn the_config_can_make_dead_links_warnings() {
    let text = "[a](install/README.md) [b](crd:Gone)";

    project("", text).refuses("build", &["`/install/README.md`?", "`site.deadLinks`"]);
    project("deadLinks: warning", text)
        .ok("build")
        .says(&["`use/install/README.md`", "`Gone`"]);
}

#[test]
fn a_dead_link_from_the_root_into_a_section_gets_a_warning() {
    project("", "[a](/install/api/#widget)")
        .ok("build")
        .says(&["`/install/api/` leads to no file"]);
}

#[test]
fn a_refresh_and_a_shortened_address_lead_to_the_page_of_a_section() {
    let sandbox = project("", "<meta http-equiv=refresh content='0; url=/install/'>");

    sandbox.ok("build");

    for page in ["site/guides/use/a.html", "site/guides/install/index.html"] {
        assert_has(
            &sandbox.read(page),
            &["url=../../guides/install/README.html"],
        );
    }
}

#[test]
fn a_dead_link_is_not_sent_to_the_page_that_holds_it() {
    let sandbox = with_pages("", &[("docs/a.md", "[b](b.md)")]);

    sandbox
        .refuses("build", &["has no `b.md`"])
        .never_mentions(&["did you mean"]);
}
