//! Parses descriptions, which are Go comments that are partly Markdown, into neutral blocks.
//!
//! First the text is tidied. Then everything that CommonMark would swallow is masked. Only then
//! does pulldown-cmark find the structure.

mod bare_yaml;
mod blocks;
mod deprecation;
mod folding;
mod links;
mod markers;
mod mask;
mod mentions;
mod parse;
mod references;
#[cfg(test)]
mod tests;
mod tidy;

use std::sync::LazyLock;

use crate::util::fingerprint::Fingerprint;
use crate::util::memo::Memo;
use crate::util::text;

pub use blocks::{Block, Inline, Item, Prose, plain};
pub use deprecation::declares_deprecation;
pub use folding::start_and_rest;
pub use links::{FoundUrl, find_url, is_safe_target};
pub use markers::{has_gateway_tags, without_markers};
pub use mentions::{Mention, MentionLink, link_mentions, mentions};
pub use references::with_inline_links;

/// A description that comes again mostly does so within its API group.
const RECENT_TEXTS: usize = 4096;
const LONGEST_SUMMARY: usize = 200;
/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: [&str; 6] = ["e.g", "i.e", " vs", "etc", "E.g", "a.k.a"];

/// Returns the blocks of a description. A text that was parsed lately is not parsed again.
pub fn parse(description: &str) -> Prose {
    static PARSED: LazyLock<&Memo<Prose>> =
        LazyLock::new(|| Memo::of_recent(RECENT_TEXTS).into_global());

    PARSED.get_or(Fingerprint::of(description), || blocks(description).into())
}

pub fn blocks(description: &str) -> Vec<Block> {
    let tidied = tidy::tidy(description);
    parse::blocks(&mask::mask(&with_inline_links(&tidied)))
}

/// Whether anything is left to read once the markers for generators are gone.
pub fn has_words(description: &str) -> bool {
    description.starts_with(char::is_alphanumeric)
        || !without_markers(description).trim().is_empty()
}

/// Whether a description is nothing but a name, as "Max size." is for `maxSize`.
pub fn only_repeats(name: &str, description: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        let letters = text.chars().filter(|letter| letter.is_alphanumeric());
        letters.map(|letter| letter.to_ascii_lowercase())
    }

    letters(&without_markers(description)).eq(letters(name))
}

/// Returns the first sentence, as one line of plain text.
pub fn summary(description: &str) -> String {
    let opening = opening_text(&parse(description));
    text::shorten(first_sentence(&opening), LONGEST_SUMMARY)
}

/// Does what [`summary`] does, but passes over kubebuilder's "X is the Schema for the Xs API".
///
/// That sentence stays where there is no other.
pub fn summary_of_kind(description: &str) -> String {
    let blocks = parse(description);
    let opening = opening_text(&blocks);
    let Some(rest) = after_scaffold(&opening) else {
        return summary(description);
    };

    let telling = if rest.is_empty() {
        opening_text(&blocks[1..])
    } else {
        rest.to_owned()
    };
    if telling.is_empty() {
        return summary(description);
    }
    text::shorten(first_sentence(&telling), LONGEST_SUMMARY)
}

/// Returns the text after the scaffold's sentence, which often lacks its full stop.
fn after_scaffold(text: &str) -> Option<&str> {
    let words: Vec<&str> = text.splitn(9, ' ').collect();
    let [
        _,
        "is",
        "the",
        "Schema" | "schema",
        "for",
        "the",
        _,
        api,
        rest @ ..,
    ] = &words[..]
    else {
        return None;
    };
    let rest = rest.first().copied().unwrap_or_default();
    let ends_sentence = *api == "API." || (*api == "API" && !rest.starts_with(char::is_lowercase));
    ends_sentence.then_some(rest)
}

fn opening_text(blocks: &[Block]) -> String {
    match blocks.first() {
        Some(Block::Paragraph(inlines)) => plain(inlines),
        Some(Block::Code(code)) => text::single_spaced(code),
        Some(Block::List(items)) => items
            .first()
            .map(|item| opening_text(&item.blocks))
            .unwrap_or_default(),
        None => String::new(),
    }
}

fn first_sentence(text: &str) -> &str {
    for (offset, stop) in text.match_indices(['.', '。']) {
        let (sentence, rest) = text.split_at(offset + stop.len());
        let follows_abbreviation = ABBREVIATIONS
            .iter()
            .any(|short| text[..offset].ends_with(short));
        if stop == "。" || (rest.starts_with(' ') && !follows_abbreviation) {
            return sentence;
        }
    }
    text
}
