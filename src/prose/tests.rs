//! Checks how descriptions are parsed.

use super::*;

fn paragraph(text: &str) -> Block {
    Block::Paragraph(vec![Inline::text(text)])
}

fn item(number: u64, text: &str) -> Item {
    Item {
        number: Some(number),
        blocks: vec![paragraph(text)],
    }
}

#[test]
fn symbols_that_markdown_would_swallow_stay() {
    for text in [
        "* matches anything",
        "* * * * *",
        "> 5 is slow",
        "[ref]: target",
        "[a](b.md) and ![c](d.png)",
        r"\* &amp; <b> ~~x~~ _y_ *z*",
        "#hashtag",
        "--- ---",
        "**/*.yaml or a/**/b/**",
        "1.5 times",
    ] {
        assert_eq!(blocks(text), [paragraph(text)]);
    }
}

#[test]
fn numbered_items_keep_their_own_numbers() {
    assert_eq!(
        blocks("1. a\n5. - b"),
        [Block::List(vec![item(1, "a"), item(5, "- b")])]
    );
}

#[test]
fn indented_lines_after_a_colon_are_code() {
    let expected = [
        paragraph("Like so:"),
        Block::Code("a:\n  b: 1".into()),
        paragraph("Done."),
    ];
    assert_eq!(blocks("Like so:\n  a:\n    b: 1\nDone."), expected);
}

#[test]
fn bare_urls_lose_only_trailing_punctuation() {
    let expected = vec![
        Inline::text("See ("),
        Inline::Url("https://example.com/a_(b)".into()),
        Inline::text(")."),
    ];
    assert_eq!(
        blocks("See (https://example.com/a_(b))."),
        [Block::Paragraph(expected)]
    );
    assert_eq!(
        blocks("https://example.com/<name>"),
        [paragraph("https://example.com/<name>")]
    );
}

#[test]
fn markers_go_but_look_alikes_stay() {
    assert_eq!(
        blocks("A\n+optional\n+k8s:deepcopy-gen=true\n+Inf\n+plus"),
        [paragraph("A +Inf +plus")]
    );
    assert_eq!(
        blocks("A <gateway:standard:validation:rule=\"a > b\"> <gateway:port>"),
        [paragraph("A  <gateway:port>")]
    );
    assert_eq!(
        blocks("```\n+optional\n```"),
        [Block::Code("+optional".into())]
    );
}

#[test]
fn a_summary_is_the_first_sentence() {
    assert_eq!(
        summary("Uses a `port`, e.g. 80. More\ntext."),
        "Uses a port, e.g. 80."
    );
}

#[test]
fn deprecation_must_be_about_the_field_itself() {
    assert!(declares_deprecation("size", "Size is deprecated."));
    assert!(declares_deprecation("size", "Bytes. Deprecated in v2."));
    assert!(!declares_deprecation(
        "size",
        "Length is deprecated, so use this."
    ));
    assert!(!declares_deprecation(
        "size",
        "Deprecated endpoints to report."
    ));
}
