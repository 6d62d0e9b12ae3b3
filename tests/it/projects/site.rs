//! What a site of many projects holds.

use super::{CERTIFICATE, WIDGET, platform, replace_in, widget_with, words_at};
use crate::support::{Sandbox, assert_has, assert_in_order, assert_lacks, assert_links_resolve};

#[test]
fn each_project_has_the_whole_layout_and_every_link_resolves() {
    let sandbox = platform();

    sandbox
        .ok("build")
        .says(&["4 kinds in 3 projects, with 6 releases"])
        .never_mentions(&["warning"]);

    for file in [
        "index.html",
        "404.html",
        "llms.txt",
        "changes/index.html",
        "certs.example.com/index.html",
        CERTIFICATE,
        "certs.example.com/Certificate/v1/example.yaml",
        "schemas/certs.example.com/certificate_v1.json",
        "releases/v2.0.0/certs.example.com/Certificate/v1/index.md",
    ] {
        assert!(sandbox.has(&format!("site/certificates/{file}")), "{file}");
    }
    assert!(sandbox.has("site/ours/guides/first-app.html"));
    assert!(!sandbox.has("site/ours/assets"));
    assert_links_resolve(&sandbox);
}

#[test]
fn the_home_page_counts_what_diff_counts() {
    let sandbox = platform();
    sandbox.ok("build");

    let cells = words_at(&sandbox, "site/index.html", ".project-list td");
    assert_eq!(
        cells,
        [
            "Release v1.1.0 pinned",
            "Newest v2.0.0 2 breaking changes in certificates",
            "Release v0.4.0 pinned",
            "Up to date",
            "",
            ""
        ]
    );
    let upgrade = "site/certificates/changes/upgrade/index.html";
    assert_eq!(words_at(&sandbox, upgrade, "h3.breaking"), ["Breaking 2"]);
    sandbox
        .ok("diff --project certificates --to v2.0.0")
        .prints(&["Breaking (2)"]);
}

#[test]
fn a_change_that_was_taken_back_does_not_count_as_breaking() {
    let sandbox = Sandbox::with_file(
        "crdbook.yaml",
        "projects: {a: {releases: {folders: 'v*'}, pinned: v1}}",
    );
    sandbox.write("v1/crd.yaml", widget_with(&["size"]));
    sandbox.write("v2/crd.yaml", widget_with(&["other"]));
    sandbox.write("v3/crd.yaml", widget_with(&["size", "other"]));

    sandbox.ok("build");

    assert_has(&sandbox.read("site/index.html"), &["no breaking changes"]);
}

#[test]
fn the_root_pages_show_the_pinned_release_and_the_picker_leads_on() {
    let sandbox = platform();
    sandbox.ok("build");
    let root = format!("site/certificates/{CERTIFICATE}");
    let notice_of = |release: &str| {
        let page = format!("site/certificates/releases/{release}/{CERTIFICATE}");
        words_at(&sandbox, &page, ".notice").concat()
    };

    assert_has(
        &sandbox.read(&root),
        &["spec.renewBefore", "index.html?from=v1.1.0&amp;to=v2.0.0"],
    );
    assert_lacks(&sandbox.read(&root), &["spec.algorithm", "Unreleased"]);
    assert_eq!(
        words_at(&sandbox, &root, ".pin"),
        ["Pinned. We run v1.1.0. The newest is v2.0.0: 2 breaking changes."]
    );
    assert_eq!(
        words_at(&sandbox, &root, ".picker .keeps-field"),
        ["v2.0.0", "v1.2.0", "v1.1.0 pinned", "v1.0.0"]
    );
    assert!(
        notice_of("v1.2.0").starts_with("Newer release. This page is about v1.2.0. Go to v1.1.0")
    );
    assert!(
        notice_of("v1.0.0").starts_with("Old release. This page is about v1.0.0. Go to v1.1.0")
    );
}

#[test]
fn the_root_has_the_schemas_and_the_list_of_all_pinned_releases() {
    let sandbox = platform();
    sandbox.ok("build --base-url https://example.com/apis");

    for (project, schema) in [
        ("certificates", "certs.example.com/certificate_v1.json"),
        ("queues", "messaging.example.com/topic_v1.json"),
        ("ours", "platform.example.com/app_v1.json"),
    ] {
        assert_eq!(
            sandbox.read(&format!("site/schemas/{schema}")),
            sandbox.read(&format!("site/{project}/schemas/{schema}"))
        );
    }
    assert_in_order(
        &sandbox.read("site/llms.txt"),
        &[
            "## certificates v1.1.0",
            "(https://example.com/apis/certificates/certs.example.com/Certificate/v1/index.md)",
            "## Our platform",
            "(https://example.com/apis/ours/guides/first-app.html)",
        ],
    );
    assert_has(
        &sandbox.read("site/sitemap.xml"),
        &["https://example.com/apis/queues/sitemap.xml"],
    );
    assert_has(
        &sandbox.read("site/queues/sitemap.xml"),
        &["https://example.com/apis/queues/messaging.example.com/Topic/v1/"],
    );
}

#[test]
fn of_two_projects_with_one_kind_the_first_gives_the_schema() {
    let sandbox = Sandbox::with_file(
        "crdbook.yaml",
        "projects: {zeta: {sources: z}, alpha: {sources: a}}",
    );
    sandbox.write("z/crd.yaml", widget_with(&["ofZeta"]));
    sandbox.write("a/crd.yaml", widget_with(&["ofZeta"]));
    sandbox.ok("build").never_mentions(&["warning"]);

    sandbox.write("a/crd.yaml", widget_with(&["ofAlpha"]));
    let warning = "the projects zeta and alpha define Widget (example.com) differently";
    sandbox.ok("build").says(&[warning]);

    assert_has(
        &sandbox.read("site/schemas/example.com/widget_v1.json"),
        &["ofZeta"],
    );
    assert_has(&sandbox.read(&format!("site/alpha/{WIDGET}")), &["ofAlpha"]);
    sandbox
        .ok("explain widget.spec")
        .prints(&["ofZeta"])
        .says(&[warning]);
}

#[test]
fn what_a_project_hides_reaches_no_file_of_the_root_either() {
    let sandbox = platform();
    replace_in(
        &sandbox,
        "crdbook.yaml",
        "pinned: v1.1.0",
        "pinned: v1.1.0\n    hide: spec.commonName\n    excludeKinds: Issuer",
    );

    sandbox.ok("build");

    for (path, bytes) in sandbox.files("site") {
        let text = String::from_utf8(bytes).unwrap();
        assert_lacks(&text, &["common name of its subject", "caSecretName"]);
        assert!(
            path.contains("schemas/") || !text.contains("commonName"),
            "{path}"
        );
    }
    assert_has(&sandbox.read("site/index.html"), &["1 breaking change"]);
}

#[test]
fn the_root_has_guides_links_and_a_footer_that_work_from_every_project() {
    let sandbox = platform();
    let top = "site:\n  pages: handbook\n  links: {Help: help.md}\n  footer: Ask [us](help.md)\n";
    sandbox.write("crdbook.yaml", sandbox.read("crdbook.yaml") + top);
    sandbox.write(
        "handbook/index.md",
        "# Welcome\n\nStart with [queues](queues/).\n",
    );
    sandbox.write(
        "handbook/help.md",
        "# Help\n\nSee [Topic](/queues/messaging.example.com/Topic/).\n",
    );

    sandbox.ok("build").never_mentions(&["warning"]);

    assert_links_resolve(&sandbox);
    assert_has(
        &sandbox.read("site/index.html"),
        &["Welcome", "project-list"],
    );
    let page = format!("site/certificates/{CERTIFICATE}");
    assert_eq!(
        words_at(&sandbox, &page, "footer, .top-links"),
        ["Help", "Ask us"]
    );

    sandbox.write("handbook/help.md", "[Topic](crd:Topic)\n");
    sandbox.refuses("build", &["help.md:1", "only in the pages of a project"]);
}

#[test]
fn no_file_of_a_project_depends_on_another_project() {
    let sandbox = platform();
    sandbox.ok("build");

    sandbox.ok("build --project queues -o alone");

    assert_eq!(sandbox.files("alone/queues"), sandbox.files("site/queues"));
    assert!(!sandbox.has("alone/ours"));
    assert_eq!(
        words_at(&sandbox, "alone/index.html", ".project-list .project-name"),
        ["queues"]
    );
}

#[test]
fn building_one_project_leaves_the_others_in_the_site() {
    let sandbox = platform();
    sandbox.ok("build");
    let before = sandbox.files("site/certificates");
    replace_in(&sandbox, "crdbook.yaml", "pinned: v1.1.0", "pinned: v9");
    std::fs::remove_dir_all(sandbox.path("vendor/queues/v0.3.0")).unwrap();

    sandbox
        .ok("build --project queues")
        .says(&["stay as they are"]);

    assert_eq!(sandbox.files("site/certificates"), before);
    assert!(!sandbox.has("site/queues/releases/v0.3.0"));
    assert_links_resolve(&sandbox);
}

#[test]
fn the_words_of_the_config_stay_text() {
    let sandbox = platform();
    let hostile = "'</script><img src=x onerror=alert(1)> [a](b)'";
    replace_in(&sandbox, "crdbook.yaml", "Our platform", hostile);
    replace_in(
        &sandbox,
        "crdbook.yaml",
        "Topics on the shared brokers",
        hostile,
    );

    sandbox.ok("build");

    for (path, bytes) in sandbox.files("site") {
        let text = String::from_utf8(bytes).unwrap();
        if path.ends_with(".html") || path.ends_with(".js") {
            assert!(!text.contains("<img src=x"), "{path}");
        }
    }
    assert_lacks(&sandbox.read("site/llms.txt"), &["[a](b)"]);
}

#[test]
fn the_addresses_of_the_pinned_release_lead_to_the_root_pages() {
    let sandbox = platform();
    sandbox.ok("build");
    let in_release =
        |path: &str| sandbox.read(&format!("site/certificates/releases/v1.1.0/{path}"));

    assert_has(
        &in_release(CERTIFICATE),
        &[&format!(r#"<a href="../../../../../{CERTIFICATE}">"#)],
    );
    assert_has(
        &in_release("schemas/certs.example.com/certificate_v1.json"),
        &["renewBefore"],
    );
}

#[test]
fn a_missing_description_is_told_only_to_whoever_can_add_it() {
    let sandbox = platform();
    replace_in(
        &sandbox,
        "apis/apps.yaml",
        "description: An App",
        "title: An App",
    );
    replace_in(
        &sandbox,
        "vendor/queues/v0.4.0/crds.yaml",
        "description: A Topic",
        "title: A Topic",
    );

    let run = sandbox
        .ok("build")
        .says(&["in the project ours: no description for App"]);

    run.never_mentions(&["Topic"]);
}

#[test]
fn a_newer_release_without_pages_is_in_the_picker_for_its_changes() {
    let sandbox = platform();
    replace_in(
        &sandbox,
        "crdbook.yaml",
        "projects:",
        "releases: {keep: 1}\nprojects:",
    );

    sandbox.ok("build");

    assert_eq!(
        words_at(
            &sandbox,
            "site/certificates/index.html",
            ".picker:not(.projects) li"
        ),
        [
            "v2.0.0 changes up to v2.0.0",
            "v1.2.0 changes up to v1.2.0",
            "v1.1.0 pinned",
            "All changes"
        ]
    );
    assert_links_resolve(&sandbox);
}
