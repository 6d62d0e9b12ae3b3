//! What is said of mistakes in `crdbook.yaml`.

use insta::assert_snapshot;

use crate::support::Folder;

#[track_caller]
fn error_in(text: &str) -> String {
    let folder = Folder::new();
    folder.messages(&[folder.config(text).unwrap_err()])
}

#[test]
fn a_misspelt_key_gets_a_suggestion() {
    assert_snapshot!(error_in("title: a\nsourcse: crds\n"), @"
    error: unknown key `sourcse`
      --> crdbook.yaml:2:1
      help: did you mean `sources`?
      help: the choices here are title, description, projects, sources, channels, excludeFiles, helm, kustomize, cluster, go, kubernetes, openFields, kinds, excludeKinds, hide, fieldOrder, examples, links, site, markdown, lint, validate, diff, releases, pinned
    ");
}

#[test]
fn a_misspelt_key_in_a_section_gets_a_suggestion() {
    assert_snapshot!(error_in("site:\n  baseURL: a\n"), @"
    error: unknown key `baseURL`
      --> crdbook.yaml:2:3
      help: did you mean `baseUrl`?
      help: the choices here are output, baseUrl, theme, logo, logoDark, favicon, accent, css, repository, branch, links, footer, pages, mounts, excludePages, alsoPublish, nav, deadLinks, params, includePaths, data, static, mermaid, movedFrom, redirects, usage, coverage
    ");
}

#[test]
fn a_key_outside_its_section_is_told_where_it_belongs() {
    assert_snapshot!(error_in("theme: plain\n"), @"
    error: unknown key `theme`
      --> crdbook.yaml:1:1
      help: it belongs under `site`
      help: the choices here are title, description, projects, sources, channels, excludeFiles, helm, kustomize, cluster, go, kubernetes, openFields, kinds, excludeKinds, hide, fieldOrder, examples, links, site, markdown, lint, validate, diff, releases, pinned
    ");
}

#[test]
fn every_section_that_has_the_key_is_named() {
    for (config, places) in [
        ("baseline: a", "it belongs under `validate`\n"),
        ("output: a", "it belongs under `markdown` or under `site`\n"),
        (
            "site: {title: a}",
            "it belongs outside any section or under `markdown`\n",
        ),
    ] {
        let error = error_in(config);
        assert!(error.contains(places), "{error}");
    }
}

#[test]
fn a_slip_that_is_a_key_elsewhere_is_taken_for_a_slip() {
    let error = error_in("diff: {accept: [{kinds: Widget, reason: a}]}");

    assert!(error.contains("did you mean `kind`?"), "{error}");
    assert!(!error.contains("it belongs"), "{error}");
}

#[test]
fn a_repeated_key_is_shown_at_both_places() {
    assert_snapshot!(error_in("title: a\nsite: {}\nhide: []\nsite: {}\n"), @"
    error: the key `site` stands in line 2 already
      --> crdbook.yaml:4:1
      help: merge the two
    ");
}

#[test]
fn a_misspelt_lint_rule_gets_a_suggestion() {
    assert_snapshot!(error_in("lint:\n  rules:\n    undescribed-feild: off\n"), @"
    error: unknown name `undescribed-feild`
      --> crdbook.yaml:3:5
      help: did you mean `undescribed-field`?
      help: the choices here are undescribed-kind, undescribed-section, undescribed-field, placeholder-description, too-large-for-apply, too-large-to-store, not-structural, invalid-definition, invalid-default, invalid-list-type, invalid-pattern, invalid-rule, too-costly-rule, too-new-rule, doubtful-rule, ignored-key, unknown-required, duplicate-key, ambiguous-scalar, legacy-api-version, invalid-example, unchecked-example, doubtful-example, deprecated-example
    ");
}

#[test]
fn a_colour_that_yaml_reads_as_a_comment_is_refused() {
    assert_snapshot!(error_in("site:\n  accent: #123456\n"), @r##"
    error: `site.accent` must be a CSS colour in quotes, such as "#0a7c66"
      --> crdbook.yaml:2:3
    "##);
}

#[test]
fn an_accent_that_is_no_colour_is_refused() {
    assert_snapshot!(error_in("site:\n  accent: \"red} body {\"\n"), @r##"
    error: `site.accent` must be a CSS colour in quotes, such as "#0a7c66"
      --> crdbook.yaml:2:3
    "##);
}
