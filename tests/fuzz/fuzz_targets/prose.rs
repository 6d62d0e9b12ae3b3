//! No description panics, loses a letter, or gets a link that is not to the web or to mail.
#![no_main]

use crdbook_fuzz::prose::{self, Block, Inline};

fn push_blocks(blocks: &[Block], shown: &mut String) {
    for block in blocks {
        match block {
            Block::Paragraph(inlines) => push_inlines(inlines, shown),
            Block::Code(code) => shown.push_str(code),
            Block::List(items) => items
                .iter()
                .for_each(|item| push_blocks(&item.blocks, shown)),
        }
    }
}

fn push_inlines(inlines: &[Inline], shown: &mut String) {
    for inline in inlines {
        match inline {
            Inline::Text(text) | Inline::Code(text) => shown.push_str(text),
            Inline::Strong(inner) => push_inlines(inner, shown),
            Inline::Url(target) | Inline::Link { target, .. } => {
                assert!(prose::is_safe_target(target), "{target}");
                if let Inline::Link { label, .. } = inline {
                    push_inlines(label, shown);
                }
                shown.push_str(target);
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|description: &str| {
    let mut shown = String::new();
    push_blocks(&prose::blocks(description), &mut shown);
    assert!(!shown.contains(crdbook_fuzz::text::is_steering));
    prose::declares_deprecation("name", description);
    // A marker may go, and so may the language after a fence.
    let has_language = description.lines().any(|line| {
        line.split("```").skip(1).any(|rest| {
            rest.trim_matches([' ', '\t', '`'])
                .bytes()
                .all(|b| b.is_ascii_alphabetic())
                && rest.contains(char::is_alphabetic)
        })
    });
    if !description.contains('+') && !description.contains("gateway:") && !has_language {
        let mut rest = shown.chars();
        let is_kept = |c: &char| c.is_alphabetic() || "<>&\\_~|${}@".contains(*c);
        let kept = description
            .chars()
            .filter(is_kept)
            .filter(|c| !"<>".contains(*c) || !description.contains("://"));
        assert!(
            kept.into_iter().all(|c| rest.any(|found| found == c)),
            "{description:?} became {shown:?}"
        );
    }
});
