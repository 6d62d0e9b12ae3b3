//! What `crdbook init` takes over from the generator of a project's site.

use insta::assert_snapshot;

use crate::support::{Run, Sandbox, links_in, parse_yaml, plain_widget, redirect_at, yaml};

/// Runs `init` and `build` on a Widget with these files.
#[track_caller]
fn moved(files: &[(&str, &str)]) -> (Sandbox, Run) {
    let sandbox = Sandbox::with(&plain_widget());

    for (name, text) in files {
        sandbox.write(name, text);
    }

    let run = sandbox.ok("init");
    sandbox.ok("build -o site");
    (sandbox, run)
}

fn settings_of(sandbox: &Sandbox) -> String {
    let mut config = parse_yaml(&sandbox.read("crdbook.yaml")).remove(0);
    config["site"]["title"] = config["title"].take();
    yaml(&config["site"])
}

fn to_do(run: &Run) -> &str {
    run.stderr.split_once("Left to do by hand:\n").unwrap().1
}

const OLD_REFERENCE: &str = "# Widget API\n\n#### Widget\n\n| `apiVersion` _string_ | `example.com/v1` |\n| `kind` _string_ | `Widget` |\n\n#### WidgetSpec\n\n_Appears in:_\n";

#[test]
fn from_mkdocs() {
    let config = "site_name: Widgets\ndocs_dir: ../manual\ntheme: {name: material, logo: logo.svg}\nextra: {version: {provider: mike}, tag: v1, unused: 1}\n\
        markdown_extensions:\n- pymdownx.emoji: {emoji_index: !!python/name:material.emoji.twemoji ''}\nplugins: [macros: {include_dir: manual/parts}]\nnav: [a.md, API: api.md]\n";

    let (sandbox, run) = moved(&[
        ("hack/mkdocs.yml", config),
        ("manual/a.md", "{{ tag }} [spec](api.md#widgetspec)"),
        ("manual/api.md", OLD_REFERENCE),
        ("manual/logo.svg", ""),
        ("manual/parts/a.txt", ""),
    ]);

    assert_snapshot!(settings_of(&sandbox), @"
    deadLinks: warning
    includePaths:
    - manual/parts
    logo: manual/logo.svg
    movedFrom:
      generator: mkdocs
      path:
      - /latest/
      - /{release}/
      reference:
      - api.md
    nav: hack/mkdocs.yml
    output: site
    pages: manual
    params:
      tag: v1
    title: Widgets
    ");
    assert_snapshot!(to_do(&run), @"
    - Check `site.movedFrom.path` against the names and aliases that you give mike.
    - To keep the guides of old releases, uncomment `releases`.
    - Run `crdbook build`, mend what it warns of, and then remove `site.deadLinks`.
    ");
    assert_eq!(
        links_in(&sandbox, "a.html"),
        ["../example.com/Widget/v1/index.html#spec"]
    );
    assert!(
        sandbox
            .ok("markdown -o -")
            .stdout
            .contains("\n# Widget API\n")
    );
}

#[test]
fn from_hugo() {
    let config = "baseURL = '/'\ntitle = 'Widgets'\n[languages.en]\ncontentDir = 'content/en'\n[languages.de]\n[params]\nversion = 'v2'\nunused = 1\n\
        [[module.mounts]]\nsource = '../plans'\ntarget = 'content/plans'\n";

    let (sandbox, run) = moved(&[
        ("web/hugo.toml", config),
        (
            "web/content/en/_index.html",
            "---\ntitle: Home\n---\n{{< cover >}}",
        ),
        (
            "web/content/en/docs/a.md",
            "{{< state >}} {{< param \"version\" >}} [kind](/docs/api/#widget)\n\n```mermaid\ngraph\n```",
        ),
        ("web/content/en/v1.0/docs/a.md", ""),
        ("web/assets/icons/logo.svg", ""),
        ("web/static/_redirects", "/old /docs/a"),
        ("web/data/a.yaml", ""),
        ("plans/one.md", ""),
    ]);

    assert_snapshot!(settings_of(&sandbox), @"
    data: web/data
    deadLinks: warning
    excludePages:
    - /_index.html
    - /v1.0
    includePaths:
    - web/static
    logo: web/assets/icons/logo.svg
    mounts:
      plans: plans
    movedFrom:
      generator: hugo
      path:
      - /
      - /v{line}/
      reference:
      - docs/api.md
    output: site
    pages: web/content/en
    params:
      version: v2
    redirects: web/static/_redirects
    static: web/static
    title: Widgets
    ");
    assert_snapshot!(to_do(&run), @"
    - Write web/content/en/_index.html as Markdown. A page in HTML is left out.
    - Only the language in web/content/en is moved. Give each other one a config of its own.
    - To keep the guides of old releases, uncomment `releases`.
    - Write a template in THEME/shortcodes/ for state, and name THEME under `site.theme`.
    - To draw the diagrams, name your copy of mermaid.min.js under `site.mermaid`.
    - Run `crdbook build`, mend what it warns of, and then remove `site.deadLinks`.
    ");
    assert_eq!(
        redirect_at(&sandbox, "old/index.html"),
        "guides/docs/a.html"
    );
}

#[test]
fn from_docusaurus() {
    let config = "const config = {\n  // title: 'No',\n  title: 'Widgets',\n  presets: [['classic', {docs: {\n    routeBasePath: \"/manual\",\n  }}]],\n\
        navbar: {title: 'W', logo: {alt: 'W', src: 'img/logo.svg'}},\n};";

    let (sandbox, run) = moved(&[
        ("web/docusaurus.config.js", config),
        ("web/sidebars.js", "module.exports = {docs: ['a']};"),
        ("web/versions.json", "[]"),
        ("web/docs/01-a.md", "<Chart />"),
        ("web/static/img/logo.svg", ""),
    ]);

    assert_snapshot!(settings_of(&sandbox), @"
    deadLinks: warning
    logo: web/static/img/logo.svg
    movedFrom:
      generator: docusaurus
      path:
      - /manual/
      - /manual/next/
      - /manual/{version}/
    output: site
    pages: web/docs
    static: web/static
    title: Widgets
    ");
    assert_snapshot!(to_do(&run), @"
    - The addresses below /manual/ were those of a release, and now lead to the current pages.
    - Write the order of web/sidebars.js under `site.nav`.
    - To keep the guides of old releases, uncomment `releases`.
    - Write a template in THEME/shortcodes/ for Chart, and name THEME under `site.theme`.
    - Run `crdbook build`, mend what it warns of, and then remove `site.deadLinks`.
    ");
    assert_eq!(
        redirect_at(&sandbox, "manual/next/a/index.html"),
        "guides/01-a.html"
    );
}

#[test]
fn from_mdbook() {
    let (sandbox, _) = moved(&[
        ("book/book.toml", "[book]\ntitle = 'Widgets'"),
        ("book/src/SUMMARY.md", "- [A](a.md)"),
        ("book/src/a.md", ""),
    ]);

    assert_snapshot!(settings_of(&sandbox), @"
    deadLinks: warning
    excludePages:
    - /SUMMARY.md
    movedFrom:
      generator: mdbook
      path:
      - /
    nav: book/src/SUMMARY.md
    output: site
    pages: book/src
    title: Widgets
    ");
}

#[test]
fn a_folder_with_only_a_reference_has_no_guides() {
    let (with_guide, run) = moved(&[("docs/api.md", OLD_REFERENCE), ("docs/a.md", "")]);
    let (without, _) = moved(&[("docs/api.md", OLD_REFERENCE)]);

    assert!(with_guide.has("site/guides/a.html") && !with_guide.has("site/guides/api.html"));
    assert!(to_do(&run).contains("every page in docs/"));
    assert!(!without.has("site/guides"));
}

#[test]
fn what_the_old_generator_did_not_publish_stays_unpublished() {
    let of_mkdocs = "plugins: [exclude: {glob: '*/inner/*', regex: '.*\\.tmp\\.md'}]";
    let sites: [&[(&str, &str)]; 4] = [
        &[
            ("mkdocs.yml", of_mkdocs),
            ("docs/a.md", ""),
            ("docs/x/y/inner/b.md", ""),
            ("docs/c.tmp.md", ""),
        ],
        &[
            ("hugo.toml", "ignoreFiles = ['content/notes/']"),
            ("content/a.md", ""),
            ("content/notes/b.md", ""),
            ("content/c.md", "---\nheadless: true\n---"),
            ("content/d.md", "---\nbuild: {render: never}\n---"),
        ],
        &[
            (
                "docusaurus.config.js",
                "docs: {versions: {a: {path: 'a'}}, exclude: ['**/*.test.{md,mdx}']}",
            ),
            ("docs/a.md", ""),
            ("docs/_inner/b.md", ""),
            ("docs/c.test.md", ""),
        ],
        &[
            ("book.toml", "[book]"),
            ("src/SUMMARY.md", "- [A](a.md)"),
            ("src/a.md", ""),
            ("src/b.md", ""),
        ],
    ];

    for files in sites {
        let (sandbox, _) = moved(files);

        assert_eq!(
            Vec::from_iter(sandbox.files("site/guides").into_keys()),
            ["a.html"],
            "{}",
            files[0].0
        );
    }
}

#[test]
fn what_cannot_be_taken_over_is_on_the_list() {
    let (sandbox, of_hugo) = moved(&[
        ("hugo.toml", ""),
        ("content/a.md", ""),
        ("layouts/shortcodes/readfile.html", ""),
        (
            "assets/icons/logo.svg",
            "<svg><image href=\"/white.png\" /></svg>",
        ),
        ("static/.well-known/security.txt", ""),
    ]);
    let (_, of_antora) = moved(&[("docs/antora.yml", "")]);

    of_hugo.says(&[
        "Look at the pages that call readfile",
        "logo.svg only wraps another",
    ]);
    of_antora.says(&["The site of docs/antora.yml stays as it is"]);
    assert!(sandbox.has("site/.well-known/security.txt"));
}
