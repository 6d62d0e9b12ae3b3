//! Only what was meant for readers is published.

use serde_json::{Value, json};

use crate::support::{
    PAGE, Sandbox, Server, assert_has, assert_lacks, gadget, object, plain_widget, spec_schema,
    text_of, widget, with_pages, yaml,
};

const SECRET: &str = "hunter2";

/// Each of these files holds the secret, and is private for another reason.
const PRIVATE: [&str; 4] = [".env", ".git/token", "local/key", "config/a.secret"];

/// Returns a repository in `project/`. Beside it lies the private file `outside/key`.
fn with_private_files(settings: &str, extension: &str) -> Sandbox {
    let sandbox = with_pages(settings, &[("docs/index.md", "# Home")]);
    sandbox.write("project/.gitignore", "/local\n*.secret*\n");
    for name in ["crds", "docs", "crdbook.yaml"] {
        sandbox.rename(name, &format!("project/{name}"));
    }
    sandbox.git("init project");
    for name in private_names(extension) {
        sandbox.write(&format!("project/{name}"), SECRET);
    }
    sandbox
}

/// Lists the private files by their paths from `project/`.
fn private_names(extension: &str) -> Vec<String> {
    let names = PRIVATE.into_iter().chain(["../outside/key"]);
    names.map(|name| format!("{name}{extension}")).collect()
}

#[track_caller]
fn assert_withheld(sandbox: &Sandbox, secret: &str) {
    let files = sandbox.files("site");
    assert!(files.contains_key("index.html"));
    for (name, bytes) in files {
        assert!(
            !String::from_utf8_lossy(&bytes).contains(secret),
            "{name} has it"
        );
    }
}

#[track_caller]
fn assert_built_without_the_secret(sandbox: &Sandbox) {
    sandbox
        .ok("build --config project/crdbook.yaml -o site")
        .says(&["is not published"]);
    assert_withheld(sandbox, SECRET);
}

#[cfg(unix)]
#[test]
fn a_link_among_the_pages_or_in_a_theme_publishes_nothing_private() {
    let folders = [".git", "local", "../outside"].map(str::to_owned);
    for target in private_names("").into_iter().chain(folders) {
        for link in ["docs/link", "theme/assets/link"] {
            let sandbox = with_private_files("theme: theme", "");
            sandbox.write("project/theme/assets/font.woff2", "font");
            sandbox.link(
                &format!("project/{link}"),
                sandbox.path(&format!("project/{target}")),
            );

            assert_built_without_the_secret(&sandbox);
        }
    }
}

#[test]
fn an_include_an_image_and_a_style_sheet_publish_nothing_private() {
    for name in private_names(".png") {
        for (file, text) in [
            ("docs/a.md", format!("--8<-- \"{name}\"")),
            ("docs/a.md", format!("![a](../{name})")),
            ("extra.css", format!("@import \"{name}\";")),
        ] {
            let sandbox = with_private_files("css: extra.css, deadLinks: warning", ".png");
            sandbox.write("project/extra.css", "a {}");
            sandbox.write(&format!("project/{file}"), text);

            sandbox
                .ok("build --config project/crdbook.yaml -o site")
                .says(&["warning", &name]);
            assert_withheld(&sandbox, SECRET);
        }
    }
}

#[test]
fn a_mount_publishes_nothing_private() {
    for path in [".env", "local", "config", "../outside"] {
        let sandbox = with_private_files(&format!("mounts: {{more: {path}}}"), "");

        assert_built_without_the_secret(&sandbox);
    }
}

#[test]
fn the_config_can_name_what_is_meant_for_readers_apart_from_gits_own_files() {
    let mounts = "mounts: {a: .env, b: local, c: ../outside, d: .git}";
    let sandbox = with_private_files(
        &format!("{mounts}, alsoPublish: [.env, local, ../outside, .git]"),
        "",
    );

    sandbox.ok("build --config project/crdbook.yaml -o site");

    let published = Vec::from_iter(sandbox.files("site/guides").into_keys());
    assert_eq!(published, ["a", "b/key", "c/key"]);
}

#[test]
fn pages_that_a_program_generates_into_an_ignored_folder_are_published() {
    let sandbox = with_pages("", &[("docs/a.md", "# Made"), (".gitignore", "/docs")]);
    sandbox.tag("v1");

    sandbox.ok("build").never_mentions(&["warning"]);

    assert!(sandbox.has("site/guides/a.html"));
}

#[cfg(unix)]
#[test]
fn a_link_to_an_ordinary_file_of_the_repository_works() {
    let sandbox = with_pages("", &[("CHANGES.md", "# News"), ("art/a.png", "pixels")]);
    sandbox.link("docs/news.md", "../CHANGES.md");
    sandbox.link("docs/art", "../art");
    sandbox.tag("v1");

    sandbox.ok("build").never_mentions(&["warning"]);

    assert_has(&sandbox.read("site/guides/news.html"), &["News"]);
    assert_eq!(sandbox.read("site/guides/art/a.png"), "pixels");
}

#[test]
fn backups_and_the_sources_of_templates_are_not_published() {
    let names = ["a.md~", "#a.md#", "a.md.orig", "a.md.bak", "a.md.gotmpl"];
    let sandbox = with_pages("", &[("docs/a.md", "# A")]);
    for name in names {
        sandbox.write(&format!("docs/{name}"), SECRET);
    }

    sandbox.ok("build");

    assert_withheld(&sandbox, SECRET);
}

fn with_drafts() -> Sandbox {
    let manifest = "apiVersion: example.com/v1\nkind: Widget\nspec: {size: 4711}";
    let body = format!("# Plan\n\n{SECRET}\n\n```yaml\n{manifest}\n```\n");
    let draft = format!("---\ndraft: true\n---\n{body}");
    with_pages(
        "usage: docs",
        &[
            ("docs/a.md", &draft),
            ("docs/b.mdx", &draft),
            (
                "docs/c/index.md",
                &format!("+++\ndraft = true\n+++\n{body}"),
            ),
            ("docs/c/plan.png", SECRET),
            ("docs/c/plan.yaml", manifest),
            ("docs/e.html", &draft),
            ("docs/f.md", &draft.replace("draft", "Draft")),
            ("docs/g/_index.md", "---\ncascade: {draft: true}\n---\n"),
            ("docs/g/a.md", &body),
            ("docs/_drafts/a.md", &body),
            ("docs/h.md", "--8<-- \"a.md\""),
            ("docs/d.md", &format!("---\npublished: false\n---\n{body}")),
            ("docs/kinds/Widget.md", &draft),
            ("docs/index.md", "# Home\n\n[Soon](a.md)"),
        ],
    )
}

#[test]
fn nothing_of_a_draft_is_built() {
    let sandbox = with_drafts();

    sandbox.ok("build").says(&[
        "leads to a draft",
        "docs/index.md:3",
        "cannot include `a.md`",
    ]);

    assert_withheld(&sandbox, SECRET);
    assert_lacks(&sandbox.read(PAGE), &["4711"]);

    sandbox.write("crdbook.yaml", "{sources: crds, examples: docs/a.md}");
    sandbox.ok("markdown -o -").never_mentions(&["4711"]);
}

#[test]
fn a_preview_shows_a_draft_with_a_mark() {
    let sandbox = with_drafts();
    let server = Server::start(&sandbox, "");

    let page = text_of(&server.get("/guides/a.html"));

    assert_has(&page, &[SECRET, "Draft. Only this preview", "Plan (draft)"]);
}

#[test]
fn a_pattern_that_excludes_no_page_gets_a_warning() {
    let files = [("docs/internal/a.md", "# A"), ("docs/b.md", "# B")];
    let sandbox = with_pages("excludePages: [interal, '*.md', '!b.md']", &files);

    let run = sandbox.ok("build");

    assert_eq!(run.stderr.matches("matches no file").count(), 1);
    run.says(&["`interal` under `site.excludePages`"]);
}

fn with_a_hidden_field(required: &[&str]) -> Sandbox {
    let token = json!({"type": "string", "description": format!("It is {SECRET}.")});
    let mut login = object(json!({"user": {"type": "string"}, "token": token}));
    login["default"] = json!({"user": "ada", "token": SECRET});
    let mut crd = widget(json!({
        "logins": {"type": "object", "additionalProperties": login},
        "token": token,
    }));
    spec_schema(&mut crd)["required"] = json!(required);

    let sandbox = Sandbox::with(&crd);
    let config = "{sources: crds, examples: samples, site: {usage: more}, hide: '**.token'}";
    sandbox.write("crdbook.yaml", config);
    for folder in ["samples", "more"] {
        let header =
            format!("apiVersion: example.com/v1\nkind: Widget\nmetadata: {{name: {folder}}}");
        let logins = format!("logins: {{token: {{user: bob, token: {SECRET}}}}}");
        let spec = format!("spec:\n  # It is {SECRET}.\n  token: {SECRET}\n  {logins}\n");
        sandbox.write(&format!("{folder}/a.yaml"), format!("{header}\n{spec}"));
    }
    sandbox
}

#[test]
fn a_hidden_field_shows_in_no_sample_default_or_schema() {
    let sandbox = with_a_hidden_field(&[]);

    sandbox.ok("build");
    let markdown = sandbox.ok("markdown -o -").never_mentions(&[SECRET]).stdout;

    assert_withheld(&sandbox, SECRET);
    assert_has(&markdown, &["  logins:\n    token:\n      user: bob\n```"]);
    assert_lacks(&markdown, &["excerpt"]);

    let schema = sandbox.read("site/schemas/example.com/widget_v1.json");
    let schema: Value = serde_json::from_str(&schema).unwrap();
    assert_eq!(
        schema["properties"]["spec"]["properties"]["token"],
        json!({})
    );
}

#[test]
fn a_sample_that_needs_its_hidden_field_is_marked_as_an_excerpt() {
    let sandbox = with_a_hidden_field(&["token"]);

    sandbox
        .ok("markdown -o -")
        .prints(&["```yaml\n# An excerpt"]);
}

#[test]
fn an_invalid_sample_is_named_and_not_shown() {
    let sandbox = Sandbox::project("sample-invalid");

    sandbox.ok("build").says(&["samples/a.yaml is not valid"]);
    sandbox
        .ok("markdown -o -")
        .says(&["samples/a.yaml is not valid"])
        .never_mentions(&["shelfs"]);

    assert_withheld(&sandbox, "shelfs");
}

#[cfg(unix)]
#[test]
fn a_link_among_the_samples_publishes_nothing_private() {
    let sandbox = with_private_files("usage: samples", "");
    let manifest =
        format!("{{apiVersion: example.com/v1, kind: Widget, metadata: {{name: {SECRET}}}}}");
    sandbox.write("project/local/live.yaml", manifest);
    sandbox.link("project/samples/a.yaml", "../local/live.yaml");

    assert_built_without_the_secret(&sandbox);
}

#[cfg(unix)]
#[test]
fn a_logo_or_a_style_sheet_that_links_to_a_private_file_is_refused() {
    for setting in ["logo: link", "css: link"] {
        let sandbox = with_private_files(setting, "");
        sandbox.link("project/link", ".env");

        sandbox.refuses("build --config project/crdbook.yaml", &["a hidden file"]);
    }
}

#[test]
fn an_excluded_page_gives_no_usage() {
    let page = "```yaml\napiVersion: example.com/v1\nkind: Widget\nspec: {size: 4711}\n```";
    let sandbox = with_pages(
        "usage: docs, excludePages: internal",
        &[("docs/internal/a.md", page)],
    );

    sandbox.ok("build");

    assert_lacks(&sandbox.read(PAGE), &["4711"]);
}

#[cfg(unix)]
#[test]
fn a_named_folder_that_is_a_link_opens_nothing() {
    let sandbox = with_private_files("css: ../outside/extra.css", "");
    sandbox.write("outside/extra.css", "a {}");
    std::fs::remove_dir_all(sandbox.path("project/docs")).unwrap();
    sandbox.link("project/docs", "../outside");

    assert_built_without_the_secret(&sandbox);
}

#[test]
fn a_file_that_git_tracks_counts_whatever_the_ignore_files_say() {
    let files = [
        ("docs/secrets.md", "```yaml\n--8<-- \"secret.txt\"\n```"),
        ("secret.txt", "name: tracked"),
        ("docs/index.md", "# Home"),
    ];
    let sandbox = with_pages("", &files);
    sandbox.write("crds/secretstore.yaml", yaml(&gadget()));
    sandbox.tag("v1");
    sandbox.write(".gitignore", "*secret*");
    sandbox.write("docs/secret-plan.md", SECRET);

    sandbox
        .ok("build")
        .says(&["2 kinds"])
        .never_mentions(&["warning"]);

    assert_has(&sandbox.read("site/guides/secrets.html"), &["tracked"]);
    assert_withheld(&sandbox, SECRET);
}

#[test]
fn a_link_to_a_file_that_is_left_out_says_how_to_publish_it() {
    let files = [
        ("docs/index.md", "[a](made.md) [b](alert.tmpl)"),
        ("docs/made.md", "# Made"),
        ("docs/alert.tmpl", "{{ . }}"),
        (".gitignore", "made.md"),
    ];
    with_pages("", &files).ok("build").says(&[
        "a file that git ignores",
        "a backup, a template or a part of another page",
    ]);

    let sandbox = with_pages("alsoPublish: [docs/made.md, docs/alert.tmpl]", &files);
    sandbox.ok("build").never_mentions(&["warning"]);
    assert!(sandbox.has("site/guides/made.html") && sandbox.has("site/guides/alert.tmpl"));
}

#[test]
fn a_hidden_field_shows_in_no_comment_and_no_copy_of_the_manifest() {
    let header = "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: mine\n";
    let copy = "kubectl.kubernetes.io/last-applied-configuration";
    for rest in [
        format!("spec: {{}}\n  # token: {SECRET}\n"),
        format!("  annotations: {{{copy}: {SECRET}}}\nspec: {{}}\n"),
    ] {
        let sandbox = with_a_hidden_field(&[]);
        sandbox.write("samples/a.yaml", format!("{header}{rest}"));

        sandbox
            .ok("markdown -o -")
            .prints(&["mine"])
            .never_mentions(&[SECRET]);
    }
}

#[test]
fn a_draft_with_a_slip_in_its_front_matter_is_not_published() {
    let draft = "+++\ndraft = true\nauthor = Jane\n+++\nThe plan.\n";
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "site: {pages: docs}");
    sandbox.write("docs/index.md", "--8<-- \"part.md\"\n");
    sandbox.write("docs/plan.html", draft);
    sandbox.write("part.md", draft);

    sandbox.ok("build").says(&["it is a draft"]);

    assert_lacks(&sandbox.read("site/index.html"), &["The plan."]);
    assert!(!sandbox.has("site/guides/plan.html"));
}
