//! No description panics, loses a letter, or gets a link that is not to the web or to mail.
#![no_main]

use crdbook_core::markdown::prose::{self, Block, Inline};
use crdbook_core::util::text::is_steering;

libfuzzer_sys::fuzz_target!(|description: &str| check(description));

fn check(description: &str) {
    let mut shown = String::new();
    push_blocks(&prose::blocks(description), &mut shown);

    assert!(
        !shown.contains(is_steering),
        "{shown:?} can steer a terminal"
    );
    if !may_lose_words(description) {
        assert_nothing_is_lost(description, &shown);
    }

    // Either answer is right, as long as there is one.
    prose::declares_deprecation("name", description);
}

/// Appends the text that a reader sees, and asserts that each link is safe.
fn push_blocks(blocks: &[Block], shown: &mut String) {
    for block in blocks {
        match block {
            Block::Paragraph(inlines) => push_inlines(inlines, shown),
            Block::Code(code) => shown.push_str(code),
            Block::List(items) => {
                for item in items {
                    push_blocks(&item.blocks, shown);
                }
            }
        }
    }
}

fn push_inlines(inlines: &[Inline], shown: &mut String) {
    for inline in inlines {
        match inline {
            Inline::Text(text) | Inline::Code(text) => shown.push_str(text),
            Inline::Strong(inner) => push_inlines(inner, shown),
            Inline::Url(target) => push_target(target, shown),
            Inline::Link { label, target } => {
                push_inlines(label, shown);
                push_target(target, shown);
            }
        }
    }
}

fn push_target(target: &str, shown: &mut String) {
    assert!(prose::is_safe_target(target), "{target} is not safe");
    shown.push_str(target);
}

/// Tells whether words may rightly go: a generator's marker, a link's label, or a fence's language.
fn may_lose_words(description: &str) -> bool {
    description.contains('+')
        || description.contains("gateway:")
        || description.contains("]:")
        || description.lines().any(has_language_after_a_fence)
}

fn has_language_after_a_fence(line: &str) -> bool {
    line.split("```").skip(1).any(is_language)
}

fn is_language(after_fence: &str) -> bool {
    let word = after_fence.trim_matches([' ', '\t', '`']);
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// Asserts that the description's letters and plain symbols are all shown, in their order.
fn assert_nothing_is_lost(description: &str, shown: &str) {
    // The angle brackets around an address are markup.
    let symbols = if description.contains("://") {
        r"&\_~|${}@"
    } else {
        r"&\_~|${}@<>"
    };

    let mut rest = shown.chars();
    for typed in description.chars() {
        if typed.is_alphabetic() || symbols.contains(typed) {
            assert!(
                rest.any(|found| found == typed),
                "{description:?} lost {typed:?} and became {shown:?}"
            );
        }
    }
}
