//! The project's links, images and footer, the warnings about a theme, and `crdbook theme`.

use serde_json::json;

use crate::support::{
    GO_FILE, PAGE, Sandbox, assert_has, assert_links_resolve, attributes_at, built_pages, captures,
    line_number, plain_widget, read, texts_at, with_go, with_pages,
};

const GUIDE: [(&str, &str); 1] = [("docs/how to.md", "# How")];

#[test]
fn each_host_has_its_own_addresses() {
    for (repository, edit, source) in [
        (
            "https://github.com/a/b.git",
            "edit/next",
            "blob/next/crds/widget.yaml#L1",
        ),
        (
            "https://gitlab.example.com/a/b/",
            "-/edit/next",
            "-/blob/next/crds/widget.yaml#L1",
        ),
        (
            "https://codeberg.org/a/b",
            "_edit/next",
            "src/branch/next/crds/widget.yaml#L1",
        ),
        (
            "https://bitbucket.org/a/b",
            "src/next",
            "src/next/crds/widget.yaml#lines-1",
        ),
    ] {
        let sandbox = built_pages(&format!("repository: '{repository}', branch: next"), &GUIDE);

        let edit = format!("/a/b/{edit}/docs/how%20to.md");
        let guide = sandbox.read("site/guides/how to.html");
        assert_has(&attributes_at(&guide, ".edit a", "href")[0], &[&edit]);
        let files = attributes_at(&sandbox.read(PAGE), ".resource a", "href");
        assert_has(files.last().unwrap(), &[&format!("/a/b/{source}")]);
    }
}

#[test]
fn paths_start_at_the_root_of_the_repository_and_name_its_branch() {
    let sandbox = with_pages("", &GUIDE);
    sandbox.write(
        "website/crdbook.yaml",
        "{sources: ../crds, site: {pages: ../docs}}",
    );
    sandbox.git("init --initial-branch=trunk");

    sandbox.ok("build --config website/crdbook.yaml --repository https://github.com/a/b");

    let guide = sandbox.read("website/site/guides/how to.html");
    assert_eq!(
        attributes_at(&guide, ".edit a", "href"),
        ["https://github.com/a/b/edit/trunk/docs/how%20to.md"]
    );
    assert_eq!(texts_at(&guide, ".top-links a"), ["GitHub"]);
}

#[test]
fn a_go_type_links_to_its_line() {
    let sandbox = with_go(json!({}), "type WidgetSpec struct {}");

    sandbox.ok("build --repository https://github.com/a/b");

    let line = line_number(&sandbox.read(GO_FILE), "type WidgetSpec");
    let page = sandbox.read("site/types/example.com/operator/api/v1/WidgetSpec.html");
    assert_eq!(
        attributes_at(&page, ".source", "href"),
        [format!(
            "https://github.com/a/b/blob/main/{GO_FILE}#L{line}"
        )]
    );
}

#[test]
fn a_repository_with_a_token_is_refused() {
    let sandbox = with_pages("repository: 'https://token@github.com/a/b'", &GUIDE);

    sandbox.refuses("build", &["crdbook.yaml:2:", "web page"]);
}

#[test]
fn the_links_of_the_header_and_the_footer_work_on_every_page() {
    let settings = "links: {Start: how to.md, Blog: 'https://example.com'}, \
        footer: '© Us, [widgets](crd:Widget)'";

    let sandbox = built_pages(settings, &GUIDE);

    assert_eq!(
        texts_at(&sandbox.read(PAGE), ".top-links a, body > footer"),
        ["Start", "Blog", "© Us, widgets"]
    );
    assert_links_resolve(&sandbox);
}

#[test]
fn each_scheme_has_its_logo_and_the_tab_its_icon() {
    let files = [GUIDE[0], ("a.svg", "a"), ("b.svg", "b"), ("c.ico", "c")];

    let sandbox = built_pages("logo: a.svg, logoDark: b.svg, favicon: c.ico", &files);

    let home = sandbox.read("site/index.html");
    assert_eq!(
        attributes_at(&home, ".brand source", "srcset"),
        ["assets/logo-dark.svg"]
    );
    assert_eq!(
        attributes_at(&home, "[rel=icon]", "href"),
        ["assets/favicon.ico"]
    );
    assert_eq!(sandbox.read("site/assets/logo-dark.svg"), "b");
}

#[test]
fn the_files_that_a_style_sheet_names_are_copied() {
    let css = "@import 'more.css';\n/* url(unused.png) */\n\
        a { b: url(../fonts/a%20b.woff2?v=1), url(\"data:x,url(y)\"), url(https://example.com/c) }\n\
        d { e: url( 'gone.png' ) }";
    let files = [
        GUIDE[0],
        ("css/site.css", css),
        ("css/more.css", "f { g: url(h.png) }"),
        ("css/h.png", "h"),
        ("fonts/a b.woff2", "font"),
    ];
    let sandbox = with_pages("css: css/site.css", &files);

    let run = sandbox.ok("build").says(&["`gone.png`", "site.css:4:14"]);

    assert_eq!(run.stderr.matches("warning").count(), 1);
    let asset = |name: &str| sandbox.read(&format!("site/assets/{}", name.replace("%20", " ")));
    let named_in = |css: &str| captures(r"['(]([0-9a-f]{8}[^')?]+)", css);
    let sheet = &attributes_at(&sandbox.read("site/index.html"), "[href*=extra]", "href")[0];
    let names = named_in(&sandbox.read(&format!("site/{sheet}")));
    assert_eq!(asset(&named_in(&asset(&names[0]))[0]), "h");
    assert_eq!(asset(&names[1]), "font");
}

#[test]
fn a_bad_accent_gets_a_warning() {
    for (accent, words) in [
        ("bluu", "no CSS colour"),
        ("0a7c66", "no CSS colour"),
        ("#ffd700", "contrast is 1.4"),
    ] {
        with_pages(&format!("accent: '{accent}'"), &GUIDE)
            .ok("build")
            .says(&[words, "crdbook.yaml:2:"]);
    }
    for accent in ["teal", "oklch(45% 0.1 200)", "var(--brand)"] {
        built_pages(&format!("accent: '{accent}'"), &GUIDE);
    }
}

#[test]
fn a_template_that_overrides_nothing_gets_a_warning() {
    let files = [
        GUIDE[0],
        ("theme/templates/heder.html", "Mine"),
        (
            "theme/templates/footer.html",
            "{% include \"legal.html\" %}",
        ),
        ("theme/templates/legal.html", "Legal"),
    ];

    with_pages("theme: theme", &files)
        .ok("build")
        .says(&["theme/templates/heder.html", "`header.html`?"])
        .never_mentions(&["legal.html"]);
}

#[test]
fn the_theme_command_copies_files_and_overwrites_none() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("theme/assets/site.js", "mine");

    sandbox
        .ok("theme header.html assets/site.js")
        .says(&["Kept", "`site.theme`"]);

    assert_eq!(
        sandbox.read("theme/templates/header.html"),
        read("templates/header.html")
    );
    assert_eq!(sandbox.read("theme/assets/site.js"), "mine");
    sandbox.refuses("theme heder.html", &["`header.html`?"]);
}

#[test]
fn a_copied_script_is_readable_and_is_published_as_it_was_edited() {
    let sandbox = built_pages("", &GUIDE);
    let script_in = |folder: &str| {
        let mut assets = sandbox.files(&format!("{folder}/assets")).into_iter();
        let (_, bytes) = assets.find(|(name, _)| name.starts_with("site.")).unwrap();
        String::from_utf8(bytes).unwrap()
    };

    sandbox.ok("theme --output mine site.js");
    let edited = sandbox.read("mine/assets/site.js") + "// Mine.\n";
    sandbox.write("mine/assets/site.js", &edited);
    sandbox.ok("build --theme mine --output again");

    assert!(edited.lines().count() > 100, "{edited}");
    assert_eq!(script_in("again"), edited);
    assert!(script_in("site").len() < edited.len() * 2 / 3);
}

#[test]
fn a_copy_of_every_file_gives_the_same_site() {
    let sandbox = built_pages("", &GUIDE);
    let names = sandbox.ok("theme").stdout.replace('\n', " ");

    sandbox.ok(&format!("theme --output mine {names}"));
    sandbox
        .ok("build --theme mine --output again")
        .never_mentions(&["warning"]);

    assert_eq!(sandbox.files("again"), sandbox.files("site"));
}
