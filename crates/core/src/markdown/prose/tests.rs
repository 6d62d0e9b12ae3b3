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
fn tildes_that_nothing_closes_are_text() {
    assert_eq!(
        blocks("Modes\n~~~~~\n+optional"),
        [paragraph("Modes ~~~~~")]
    );
    assert_eq!(
        blocks("~~~ OLD ~~~\nUse b.\n+optional"),
        [paragraph("~~~ OLD ~~~ Use b.")]
    );
}

#[test]
fn tildes_fence_code_as_backticks_do() {
    assert_eq!(
        blocks("Say:\n~~~yaml\n+optional\n  a: ~\n~~~\n+optional\nAbout ~~3~~."),
        [
            paragraph("Say:"),
            Block::Code("+optional\n  a: ~".into()),
            paragraph("About ~~3~~.")
        ]
    );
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

#[test]
fn a_deprecated_value_does_not_deprecate_its_field() {
    for text in [
        "One of gas, coal (Deprecated).",
        "Valid values: COAL (deprecated), GAS.",
        "Takes precedence over Regex (deprecated) if it is set.",
        "It burns:\n- gas\n- coal. Deprecated: it smokes.",
    ] {
        assert!(!declares_deprecation("fuel", text), "{text}");
    }
    for text in [
        "(Deprecated) What it burns.",
        "Fuel (deprecated) is what it burns.",
        "What it burns (deprecated).",
        "What it burns, in litres (deprecated).",
        "What it burns (deprecated) use energy instead.",
        "Optional: what it burns (Deprecated)",
        "What it burns [Deprecated] Use energy.",
        "What it burns. [Deprecated in v2]",
        "It burns:\n- gas\n- coal\n\nDeprecated: set energy.",
    ] {
        assert!(declares_deprecation("fuel", text), "{text}");
    }
}

#[test]
fn bare_yaml_is_code_but_labelled_prose_is_not() {
    for yaml in [
        "spec:\n  size: 1\nstatus: {}",
        "- name: a\n  port: 80",
        "kind: Pod\napiVersion: v1",
    ] {
        let expected = [
            paragraph("Like so:"),
            Block::Code(yaml.into()),
            paragraph("Done."),
        ];
        assert_eq!(blocks(&format!("Like so:\n{yaml}\nDone.")), expected);
    }

    assert_eq!(
        blocks("default: 5\nmin: 1"),
        [paragraph("default: 5 min: 1")]
    );
    for text in [
        "- gas: comes from the mains of the town\n  note: cheap",
        "- gas: cheap\n- coal: you must fetch it yourself, and\n  store it.\n  Default: gas",
    ] {
        let list = blocks(text);
        assert!(!matches!(list[0], Block::Code(_)), "{list:?}");
    }
}

#[test]
fn square_brackets_belong_to_an_address_only_after_its_path() {
    let url = "https://example.com/?filter[name]=a#items[0]";
    assert_eq!(
        blocks(url),
        [Block::Paragraph(vec![Inline::Url(url.into())])]
    );

    let expected = vec![
        Inline::Url("https://example.com/a".into()),
        Inline::text("[The guide]"),
    ];
    assert_eq!(
        blocks("https://example.com/a[The guide]"),
        [Block::Paragraph(expected)]
    );
}

#[test]
fn an_asciidoc_link_ends_at_its_label_even_after_a_query() {
    let link = Inline::Link {
        label: vec![Inline::text("the guide")],
        target: "https://example.com/a?x=1".into(),
    };
    assert_eq!(
        blocks("link:https://example.com/a?x=1[the guide]"),
        [Block::Paragraph(vec![link])]
    );
}

#[test]
fn each_form_of_reference_becomes_a_link() {
    let text = "[A\nb], [a b][] and [c][A B].\n[a b]: <https://example.com/a_(b)>\n";
    let link = |words: &str| format!("[{words}](https://example.com/a_(b))");

    assert_eq!(
        with_inline_links(text),
        format!("{}, {} and {}.\n", link("A\nb"), link("a b"), link("c"))
    );
}

#[test]
fn a_definition_stays_unless_a_link_uses_it() {
    for text in [
        "Nothing.\n\n[a]: https://example.com",
        "ports[a], `[a]` and [a](b.md)\n\n[a]: https://example.com",
        "[a]\n\n```\n[a]: https://example.com\n```",
        "[a]\n\n[a]: javascript:alert(1)",
        "[a]\n\n[a]: https://example.com and more words",
    ] {
        assert_eq!(with_inline_links(text), text);
    }
}

#[test]
fn references_cannot_blow_a_text_up() {
    let address = format!("https://example.com/{}", "x".repeat(1000));
    let text = format!("{}\n\n[a]: {address}", "[a] ".repeat(1000));

    assert_eq!(with_inline_links(&text), text);
}
