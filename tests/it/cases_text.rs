//! The `text-` cases. Each file states its right result at its top.

use crate::support::{Docs, Sandbox, assert_has, assert_lacks, parse_yaml, read, spec_schema};

/// This selector finds what a description's text must never turn into by accident.
const MARKUP: &str = "h1, h2, hr, del, strong, img, script, style, .math";

/// Asserts that each named field of the case shows its description exactly as it was typed.
#[track_caller]
fn assert_verbatim(case: &str, kind: &str, names: &[&str]) -> Docs {
    let mut crd = parse_yaml(&read(&format!("tests/cases/{case}.yaml"))).remove(0);
    let fields = &spec_schema(&mut crd)["properties"];
    let docs = Docs::case(case, kind);

    for name in names {
        let path = format!("spec.{name}");
        let typed = fields[name]["description"].as_str().unwrap();
        let words: Vec<&str> = typed.split_whitespace().collect();

        docs.shows(&path, &[&words.join(" ")]);
        docs.marks(&path, MARKUP, &[]);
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
}

#[test]
fn placeholders_stay_visible_in_explain() {
    let sandbox = Sandbox::case("text-angle-brackets.yaml");

    sandbox.ok("explain mount.spec").prints(&[
        "/data/<volume-name>/",
        "<namespace>/<name>, or as `uid:<id>`",
        "<100ms when a && b",
    ]);
}

#[test]
fn lists_keep_their_structure() {
    Docs::case("text-blocks", "Recipe")
        .lists("spec.", &["method", "layout", "script", "legacy"])
        .shows(
            "spec.method",
            &["Method says how the dish is cooked. It is one of:"],
        )
        .marks(
            "spec.method",
            "ul li",
            &["Bake: uses the oven and needs a tray.", "Boil: uses a pot."],
        )
        .marks("spec.method", "ol li", &["Wait.", "Serve."]);
}

#[test]
fn code_keeps_its_lines() {
    Docs::case("text-blocks", "Recipe")
        .marks("spec.layout", "pre", &["shelf:\n  height: 2"])
        .marks("spec.script", "pre", &["# first step\nstir:\n  times: 3"]);
}

#[test]
fn paragraphs_stay_apart() {
    let docs = Docs::case("text-blocks", "Recipe");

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
fn a_field_that_says_so_of_itself_is_deprecated() {
    Docs::case("text-deprecated", "Archive")
        .shows("spec.oldParagraph", &["oldParagraph string deprecated "])
        .shows("spec.oldUpper", &["oldUpper string deprecated "])
        .shows("spec.oldUpper", &["DEPRECATED - use current."])
        .shows("spec.oldInline", &["oldInline string deprecated "])
        .shows("spec.oldBold", &["oldBold string deprecated "])
        .shows("spec.oldSentence", &["oldSentence string deprecated "]);
}

#[test]
fn a_field_that_only_mentions_the_word_is_not_deprecated() {
    Docs::case("text-deprecated", "Archive")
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
    let names = ["hosts", "schedule", "label", "files", "escape"];

    assert_verbatim("text-emphasis", "Glob", &names).marks("spec.hosts", "em", &[]);
}

#[test]
fn bold_text_and_code_are_marked() {
    let code_in_the_description = "code:last-of-type:not(:first-child)";

    Docs::case("text-emphasis", "Glob")
        .marks("spec.note", "strong", &["never"])
        .marks("spec.note", code_in_the_description, &["kubectl get"]);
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
}

/// Returns the path of each finding of this rule in `text-markers.yaml`.
fn paths_that_break(rule: &str) -> Vec<String> {
    let sandbox = Sandbox::case("text-markers.yaml");
    let report = sandbox.run("lint --format json").json();

    let findings = report["findings"].as_array().unwrap();
    findings
        .iter()
        .filter(|finding| finding["rule"] == rule)
        .map(|finding| finding["path"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_marker_or_a_blank_is_no_description() {
    let paths = paths_that_break("undescribed-field");

    assert_eq!(paths, ["spec.onlyMarker", "spec.blank", "spec.missing"]);
}

#[test]
fn a_note_for_later_is_a_placeholder() {
    assert_eq!(paths_that_break("placeholder-description"), ["spec.later"]);
}

#[test]
fn text_beyond_ascii_is_intact() {
    let names = ["latin", "japanese", "arabic", "emoji"];

    assert_verbatim("text-non-ascii", "Greeting", &names)
        .shows("spec.escaped", &["café 🚀"])
        .shows("spec.emoji", &[r#""✓", "✗""#]);
}

#[test]
fn text_beyond_ascii_is_intact_in_explain() {
    let sandbox = Sandbox::case("text-non-ascii.yaml");

    sandbox.ok("explain greeting.spec").prints(&[
        "Größe in µm — “rounded”, ≤ 5 °C.",
        "نص التحية",
        "👩‍🔧",
        "この項目は挨拶の文面を指定します。",
    ]);
}

#[test]
fn text_beyond_ascii_is_intact_in_the_search_index() {
    let sandbox = Sandbox::case("text-non-ascii.yaml");

    sandbox.ok("build");

    let index = sandbox.read("site/search/entries-0.js");
    assert_has(&index, &["この項目は挨拶の文面を指定します。", "café 🚀"]);
}

#[test]
fn a_page_declares_its_encoding() {
    let sandbox = Sandbox::case("text-non-ascii.yaml");

    sandbox.ok("build");

    assert_has(
        &sandbox.read("site/index.html"),
        &[r#"<meta charset="utf-8">"#],
    );
}

#[test]
fn bars_add_no_column() {
    let mode = concat!(
        r"mode string One of fast|safe, or a|b for both. Write \| for a literal bar. ",
        r"Pattern ^(fast|safe)(\|[a-z]*-[a-z]*){0,2}$",
    );

    Docs::case("text-pipes", "Filter")
        .reads("spec.mode", mode)
        .shows(
            "spec.separator",
            &[r#"default "|""#, r"Ends in a backslash \"],
        )
        .reads(
            "spec.quote",
            "quote string A lone ` is allowed here. Pattern ^[^`]+`$",
        )
        .reads("spec.after", "after string This row is intact.");
}

#[test]
fn html_is_text() {
    let names = ["body", "picture", "footer", "last"];

    assert_verbatim("text-raw-html", "Banner", &names)
        .shows("spec.body", &[r#"default "</script><b>hello</b>""#])
        .marks("spec.picture", "a[href^=javascript]", &[]);
}

#[test]
fn html_is_escaped_on_every_page_and_in_the_search_index() {
    let sandbox = Sandbox::case("text-raw-html.yaml");

    sandbox.ok("build");

    for (name, bytes) in sandbox.files("site") {
        if name.ends_with(".html") || name.starts_with("search/") {
            let text = String::from_utf8(bytes).unwrap();
            for html in ["<script>document", "<img src=\"logo", "<b>hello", "<!-- is"] {
                assert!(!text.contains(html), "{html} is in {name}");
            }
        }
    }
}

#[test]
fn braces_are_visible() {
    let names = ["body", "route", "transfer"];
    let subject = "such as {{ .Name }} or {{ .Labels.team | upper }}; a lone {{ is";

    assert_verbatim("text-template-braces", "Notice", &names)
        .shows("spec.subject", &[subject, r#"default "{{ .Name }}""#])
        .shows("spec.route", &["^[a-z]{1,8}$"]);
}

#[test]
fn portable_markdown_holds_nothing_that_a_template_engine_would_read() {
    let sandbox = Sandbox::case("text-template-braces.yaml");

    let markdown = sandbox.ok("markdown -o - --flavor portable").stdout;

    assert_lacks(&markdown, &["{{", "{%", "{#", "<"]);
}

#[test]
fn a_deprecated_value_does_not_mark_its_field() {
    let docs = Docs::case("text-deprecated-value", "Stove");

    for page in docs.all() {
        assert_has(&page.row("spec.oldFuel").text, &["string deprecated"]);
        for path in ["spec.fuel", "spec.route"] {
            assert_eq!(page.row(path).text.matches("deprecated").count(), 1);
        }
    }
}

#[test]
fn links_in_the_style_of_asciidoc_lead_to_their_address() {
    Docs::case("text-asciidoc-links", "Stencil")
        .marks(
            "spec.guide",
            "a[href='https://example.com/guide.html']",
            &["Cutting guide"],
        )
        .marks(
            "spec.shapes",
            "a[href*='/wiki/Shape_']:not([href*='['])",
            &["shape notation"],
        )
        .shows("spec.guide", &["See the Cutting guide first."])
        .shows("spec.proxy", &["https://proxy.example.com[:port] for"])
        .marks("spec.proxy", "a[href^='http']", &[]);
}

#[test]
fn yaml_without_a_fence_keeps_its_lines() {
    let docs = Docs::case("text-unfenced-yaml", "Recipe");

    let lines = "kind: ConfigMap\nmetadata:\n  name: pantry\ndata:\n  flour: |\n    two cups";
    docs.marks("spec.bare", "pre", &[lines]);
}

#[test]
fn a_reference_is_a_link_and_its_definition_goes() {
    let link = "a[href='https://example.com/zones']";
    Docs::case("text-reference-links", "Dial")
        .shows("spec.zone", &["The zone, as named in the list of zones."])
        .hides("spec.zone", &["[", "https:"])
        .marks("spec.zone", link, &["the list of zones"]);

    Sandbox::case("text-reference-links.yaml")
        .ok("explain dial.spec.zone")
        .prints(&["[the list of zones](https://example.com/zones)."])
        .never_mentions(&["]:"]);
}
