//! The `text-` cases. Each file states its right result at its top.

use crate::support::{Docs, Sandbox, assert_has, assert_lacks, parse_yaml};

/// Each named field of the case shows its description exactly as it was typed.
#[track_caller]
fn assert_verbatim(case: &str, kind: &str, names: &[&str]) -> Docs {
    let docs = Docs::case(case, kind);
    let crd =
        &parse_yaml(&Sandbox::case(&format!("{case}.yaml")).read(&format!("crds/{case}.yaml")))[0];
    let fields = &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"];
    for name in names {
        let typed = fields[name]["description"]
            .as_str()
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        docs.shows(&format!("spec.{name}"), &[&typed]).marks(
            &format!("spec.{name}"),
            "h1, h2, hr, del, strong, img, script, style, .math",
            &[],
        );
    }
    docs
}

#[test]
fn placeholders_stay_visible() {
    assert_verbatim("text-angle-brackets", "Mount", &["path", "target"])
        .shows(
            "spec.owner",
            &["Written as <namespace>/<name>, or as uid:<id>."],
        )
        .shows("spec.delay", &["Keep it <100ms when a && b hold"])
        .marks(
            "spec.delay",
            "a[href='https://example.com/mounts']",
            &["https://example.com/mounts"],
        );
    let explained = Sandbox::case("text-angle-brackets.yaml").ok("explain mount.spec");
    explained.prints(&[
        "/data/<volume-name>/",
        "<namespace>/<name>, or as `uid:<id>`",
        "<100ms when a && b",
    ]);
}

#[test]
fn lists_code_and_paragraphs_keep_their_structure() {
    let docs = Docs::case("text-blocks", "Recipe");
    docs.lists("spec.", &["method", "layout", "script", "legacy"])
        .shows(
            "spec.method",
            &["Method says how the dish is cooked. It is one of:"],
        )
        .marks(
            "spec.method",
            "ul li",
            &["Bake: uses the oven and needs a tray.", "Boil: uses a pot."],
        )
        .marks("spec.method", "ol li", &["Wait.", "Serve."])
        .marks("spec.layout", "pre", &["shelf:\n  height: 2"])
        .marks("spec.script", "pre", &["# first step\nstir:\n  times: 3"]);
    assert_has(
        &docs.html.row("spec.legacy").html,
        &["<p>First paragraph.</p><p>Second paragraph.</p>"],
    );
    assert_has(
        &docs.github.row("spec.legacy").html,
        &["First paragraph.<br><br>Second paragraph."],
    );
}

#[test]
fn dashes_split_nothing() {
    let names = ["style", "width", "certificate", "last"];
    assert_verbatim("text-dashes", "Divider", &names).lists("spec.", &names);
}

#[test]
fn only_a_field_that_says_so_of_itself_is_deprecated() {
    let docs = Docs::case("text-deprecated", "Archive");
    for name in [
        "oldParagraph",
        "oldUpper",
        "oldInline",
        "oldBold",
        "oldSentence",
    ] {
        docs.shows(
            &format!("spec.{name}"),
            &[&format!("{name} string deprecated ")],
        );
    }
    docs.shows("spec.oldUpper", &["DEPRECATED - use current."])
        .reads(
            "spec.current",
            "current string Replaces the deprecated oldUpper field.",
        )
        .reads(
            "spec.report",
            "report boolean Warn when a client calls a deprecated endpoint.",
        )
        .reads("spec.stable", "stable string This field is not deprecated.");
}

#[test]
fn globs_and_underscores_are_no_emphasis() {
    assert_verbatim(
        "text-emphasis",
        "Glob",
        &["hosts", "schedule", "label", "files", "escape"],
    )
    .marks("spec.hosts", "em", &[])
    .marks("spec.note", "strong", &["never"])
    .marks(
        "spec.note",
        "code:last-of-type:not(:first-child)",
        &["kubectl get"],
    );
}

#[test]
fn generator_markers_go_and_prose_stays() {
    Docs::case("text-markers", "Draft")
        .reads("spec.size", "size integer required Size of the draft.")
        .reads(
            "spec.step",
            "step integer Direction of travel: +1 moves forward.",
        )
        .reads(
            "spec.preview",
            "preview string Preview address. Only some builds honour it.",
        )
        .hides("spec.onlyMarker", &["listType"]);
    let report = Sandbox::case("text-markers.yaml")
        .run("lint --format json")
        .json();
    let paths = |rule| {
        report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|found| found["rule"] == rule)
            .map(|found| &found["path"])
            .collect::<Vec<_>>()
    };
    assert_eq!(
        paths("undescribed-field"),
        ["spec.onlyMarker", "spec.blank", "spec.missing"]
    );
    assert_eq!(paths("placeholder-description"), ["spec.later"]);
}

#[test]
fn text_beyond_ascii_is_intact() {
    assert_verbatim(
        "text-non-ascii",
        "Greeting",
        &["latin", "japanese", "arabic", "emoji"],
    )
    .shows("spec.escaped", &["café 🚀"])
    .shows("spec.emoji", &[r#""✓", "✗""#]);
    let sandbox = Sandbox::case("text-non-ascii.yaml");
    sandbox.ok("explain greeting.spec").prints(&[
        "Größe in µm — “rounded”, ≤ 5 °C.",
        "نص التحية",
        "👩‍🔧",
        "この項目は挨拶の文面を指定します。",
    ]);
    sandbox.ok("build");
    assert_has(
        &sandbox.read("site/search/entries-0.js"),
        &["この項目は挨拶の文面を指定します。", "café 🚀"],
    );
    assert_has(
        &sandbox.read("site/index.html"),
        &[r#"<meta charset="utf-8">"#],
    );
}

#[test]
fn bars_add_no_column() {
    Docs::case("text-pipes", "Filter")
        .reads("spec.mode", r"mode string One of fast|safe, or a|b for both. Write \| for a literal bar. Pattern ^(fast|safe)(\|[a-z]*-[a-z]*){0,2}$")
        .shows("spec.separator", &[r#"default "|""#, r"Ends in a backslash \"])
        .reads("spec.quote", "quote string A lone ` is allowed here. Pattern ^[^`]+`$")
        .reads("spec.after", "after string This row is intact.");
}

#[test]
fn html_is_text() {
    assert_verbatim(
        "text-raw-html",
        "Banner",
        &["body", "picture", "footer", "last"],
    )
    .shows("spec.body", &[r#"default "</script><b>hello</b>""#])
    .marks("spec.picture", "a[href^=javascript]", &[]);
    let sandbox = Sandbox::case("text-raw-html.yaml");
    sandbox.ok("build");
    for (_, bytes) in sandbox
        .files("site")
        .iter()
        .filter(|(name, _)| name.ends_with(".html") || name.starts_with("search/"))
    {
        assert_lacks(
            str::from_utf8(bytes).unwrap(),
            &["<script>document", "<img src=\"logo", "<b>hello", "<!-- is"],
        );
    }
}

#[test]
fn braces_are_visible_and_no_template() {
    assert_verbatim(
        "text-template-braces",
        "Notice",
        &["body", "route", "transfer"],
    )
    .shows(
        "spec.subject",
        &[
            "such as {{ .Name }} or {{ .Labels.team | upper }}; a lone {{ is",
            r#"default "{{ .Name }}""#,
        ],
    )
    .shows("spec.route", &["^[a-z]{1,8}$"]);
    assert_lacks(
        &Sandbox::case("text-template-braces.yaml")
            .ok("markdown -o - --flavor portable")
            .stdout,
        &["{{", "{%", "{#", "<"],
    );
}
